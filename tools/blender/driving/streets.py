"""The road, and what stands along it."""

from collections.abc import Callable
from itertools import pairwise

import scene_kit as kit
from shape_kit import Shape

from driving import circuit, props
from driving.buildings import CREAM
from driving.circuit import HALF_WIDTH, PAVEMENT, Spot

KERB_HEIGHT = 0.1
Edge = tuple[float, float]  # Meters to the right of the center line, and its height.


def ribbon(shape: Shape, left: Edge, right: Edge, paint: Callable[[int, Spot], str | None]) -> None:
    """A strip around the circuit. `paint` gives each piece's color, or None for a gap."""
    for index, (near, far) in enumerate(pairwise(circuit.spots())):
        if color := paint(index, near):
            corners = [near.beside(*left), near.beside(*right), far.beside(*right), far.beside(*left)]
            shape.solid(corners, [(0, 1, 2, 3)], color)


def kerb_paint(index: int, spot: Spot) -> str:
    return "#b9b2ac" if not spot.bend else CREAM if index % 2 else "#dd2f34"


def pave() -> None:
    road, walks = Shape(kit.material("Asphalt", roughness=0.72)), Shape()
    ribbon(road, (-HALF_WIDTH, 0), (HALF_WIDTH, 0), lambda index, _: ("#5a5658", "#575355")[index // 2 % 2])
    ribbon(road, (-0.12, 0.012), (0.12, 0.012), lambda index, _: None if index % 2 else "#ffd45e")
    for side in (-1, 1):
        line, kerb, walk = (
            sorted([(side * (HALF_WIDTH + inner), low), (side * (HALF_WIDTH + outer), high)])
            for inner, low, outer, high in (
                (-0.6, 0.012, -0.4, 0.012),
                (0, 0, 0.8, KERB_HEIGHT),
                (0.8, KERB_HEIGHT, PAVEMENT + 0.6, KERB_HEIGHT),
            )
        )
        ribbon(road, line[0], line[1], lambda *_: "#e9e6df")
        ribbon(walks, kerb[0], kerb[1], kerb_paint)
        ribbon(walks, walk[0], walk[1], lambda index, _: ("#d8c3a8", "#cdb79c")[index % 2])
    start = circuit.spot_at(0)
    for column in range(14):
        for row in range(3):
            at = start.beside(column - 6.5, 0.01, row - 1)
            road.box((1, 1, 0.02), CREAM if (column + row) % 2 else "#17171c", at, bevel=0)
    kit.add("Road", road.mesh("Road"), cast_shadow=False)
    kit.add("Pavements", walks.mesh("Pavements"), collider="mesh", cast_shadow=False)


def light() -> None:
    for index, spot in enumerate(circuit.every(15, first=8)):
        at = spot.beside((HALF_WIDTH + 1.5) * (-1) ** index, KERB_HEIGHT)
        lamp = kit.add(
            "Street lamp", props.street_lamp(), at, body="dynamic", mass=60, script="street_lamp.rb", tag="lamp"
        )
        kit.lamp("Bulb", (0, 0, 5), 700, "#ffb866", reach=15, parent=lamp, cast_shadow=False)


def mark_bends() -> None:
    for spot in circuit.every(4):
        if spot.bend:
            at = spot.beside(spot.bend * (HALF_WIDTH + 3.2), KERB_HEIGHT)
            kit.add("Barrier", props.barrier(), at, turn=spot.turn(90), collider="box", friction=0.05)


def build() -> None:
    pave()
    light()
    mark_bends()
    for spot in circuit.every(42, first=24):
        if not spot.bend:
            kit.add("Bunting", props.bunting(), spot.beside(0), turn=spot.turn())
