"""A bowl of rolling ground inside a ring of cliffs. Rows run from north (-Z) to south, and lengths are in meters."""

from pathlib import Path

import numpy as np
from showroom.pictures import Field, noise, smoothstep
from valley.land import blur, write_png

SIDE, SPACING, TALLEST = 513, 2, 300  # As in the game's scene.json.
CAMP_LEVEL = 20  # The game lowers the terrain by this, so that the camp is at a height of 0.
RIM = 345  # About where the cliffs begin.
X, Z = np.meshgrid(*[(np.arange(SIDE) - SIDE // 2) * float(SPACING)] * 2)
RADIUS, ANGLE = np.hypot(X, Z), np.arctan2(X, -Z)


def rolling(seed: int, slope: float, largest: float) -> Field:
    return noise(640, seed, slope, largest)[:SIDE, :SIDE]


def past_rim() -> Field:
    return RADIUS - RIM - 14 * np.tanh(rolling(1, 3.5, 9)) - 4.5 * np.abs(rolling(2, 4, 34))


def from_trails() -> Field:
    """Three wind outward from the camp, and one runs round."""
    bent = ANGLE + 0.16 * np.sin(RADIUS / 27) * smoothstep(0, 40, RADIUS)
    spokes = np.abs((bent * 3 + np.pi) % (2 * np.pi) - np.pi) / 3 * RADIUS
    return np.minimum(spokes, np.abs(RADIUS - 190 - 18 * np.sin(5 * ANGLE)))


def sculpt() -> Field:
    past = past_rim()
    floor = 4.5 * rolling(3, 4, 9) + 0.45 * rolling(4, 3, 45) * smoothstep(1, 8, from_trails())
    floor = 17 * np.tanh(floor / 17) * smoothstep(14, 110, RADIUS) + 14 * smoothstep(-110, 10, past)
    cliff = (40 + 16 * np.abs(rolling(15, 3.5, 36))) * smoothstep(0, 20, past)
    horns = 95 + 60 * np.abs(np.sin(4.5 * ANGLE + 0.5 * rolling(5, 4, 4))) ** 1.5 + 16 * rolling(6, 3.5, 8)
    ridges = sum((0.8 - np.abs(rolling(10 + i, 6, 14 * 2**i))) * 15 / 2**i for i in range(4))
    return CAMP_LEVEL + floor + cliff + horns * smoothstep(0, 135, past) + ridges * smoothstep(14, 70, past)


def steepness(heights: Field) -> Field:
    return np.degrees(np.arctan(np.hypot(*np.gradient(heights, SPACING))))


def check_enclosed(heights: Field) -> None:
    """Spreads from the camp over all ground under 58 degrees, where a player stops at 45."""
    gentle, reached = steepness(heights) < 58, RADIUS < 3
    while True:
        spread = gentle & (blur(reached.astype(float)) > 0)
        if (spread == reached).all():
            break
        reached = spread
    if past_rim()[reached].max() > 10:
        raise ValueError("the cliffs have a way up; make them steeper in sculpt()")


def clearing(heights: Field) -> Field:
    """From 0 under the trees to 1 in the open."""
    glades = smoothstep(0.75, 1.15, rolling(7, 3.5, 16))
    return np.maximum(glades, smoothstep(30, 20, RADIUS + 3 * rolling(8, 3, 40))) * (heights < 70)


def paint(heights: Field) -> Field:
    """The shares of forest floor, bare earth and rock. Grass has the rest."""
    patchy = rolling(9, 1.4, 60)
    rock = np.maximum(smoothstep(36, 46, steepness(heights) + 2 * patchy), smoothstep(0, 8, past_rim()))
    worn = np.maximum(smoothstep(2.6, 0.8, from_trails() + 0.3 * patchy), smoothstep(7.5, 4, RADIUS + 0.6 * patchy))
    earth = worn * (1 - rock)
    verge = smoothstep(6, 3, from_trails() + patchy)
    return np.dstack([(1 - np.maximum(clearing(heights), verge)) * (1 - rock - earth), earth, rock])


def build(images: Path) -> None:
    heights = np.clip(sculpt(), 0, TALLEST)
    check_enclosed(heights)
    write_png(images / "heights.png", np.round(heights / TALLEST * 65535))
    write_png(images / "paint.png", np.floor(paint(heights) * 15) * 17)
    room = (1 - clearing(heights)) * (from_trails() > 7) * (past_rim() < -6) * (RADIUS > 24)
    write_png(images / "woods.png", np.dstack([(room > 0.5) * 255] * 3))
