"""The line that the race follows, clockwise around the town."""

import bisect
import math
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

Point = tuple[float, float]

HALF_WIDTH = 7.0  # of the road
PAVEMENT = 4.0
SHORE = -24.0  # The sea lies west of this.
START = (0.0, -40.0)
# X, Y and the radius that each is rounded to.
CORNERS = [(0, 125, 32), (100, 125, 28), (100, 45, 26), (185, 45, 28), (185, -85, 34), (115, -125, 45), (0, -125, 32)]


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    heading: float  # Degrees counter-clockwise from +Y.
    bend: int = 0  # 1 in a turn to the left, and -1 in one to the right.

    def beside(self, right: float, height: float = 0, ahead: float = 0) -> tuple[float, float, float]:
        sin, cos = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        return (self.x + right * cos - ahead * sin, self.y + right * sin + ahead * cos, height)

    def turn(self, more: float = 0) -> tuple[float, float, float]:
        return (0, 0, self.heading + more)


def heading_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1]))


def rounded(before: Point, corner: Point, after: Point, radius: float) -> list[Spot]:
    heading = heading_of(before, corner)
    angle = (heading_of(corner, after) - heading + 180) % 360 - 180
    bend = 1 if angle > 0 else -1
    x, y, _ = Spot(*corner, heading).beside(-bend * radius, ahead=-radius * math.tan(math.radians(abs(angle) / 2)))
    steps = round(radius * math.radians(abs(angle)) / 3)
    headings = [heading + angle * step / steps for step in range(steps + 1)]
    return [Spot(*Spot(x, y, each).beside(bend * radius)[:2], each, bend) for each in headings]


@cache
def spots() -> list[Spot]:
    """About 3 m apart, from the start line around to it again."""
    points: list[Point] = [START, *((x, y) for x, y, _ in CORNERS), START]
    arcs = [rounded(points[i], points[i + 1], points[i + 2], radius) for i, (_, _, radius) in enumerate(CORNERS)]
    line = [Spot(*START, 0)]
    for arc in [*arcs, [Spot(*START, 0)]]:
        last = line[-1]
        gap = math.dist((last.x, last.y), (arc[0].x, arc[0].y))
        steps = max(round(gap / 3), 1)
        line += [Spot(*last.beside(0, ahead=gap * step / steps)[:2], last.heading) for step in range(1, steps)]
        line += arc
    return line


@cache
def distances() -> list[float]:
    return [0, *accumulate(math.dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(spots()))]


def length() -> float:
    return distances()[-1]


def spot_at(distance: float) -> Spot:
    distance %= length()
    index = bisect.bisect_right(distances(), distance) - 1
    near = spots()[index]
    return Spot(*near.beside(0, ahead=distance - distances()[index])[:2], near.heading, near.bend)


def every(meters: float, first: float = 0) -> list[Spot]:
    count = round(length() / meters)
    return [spot_at(first + length() * step / count) for step in range(count)]


def distance_from_road(x: float, y: float) -> float:
    """From its center line."""
    return min(math.dist((x, y), (spot.x, spot.y)) for spot in spots())
