"""A boar, about a meter at the shoulder. It faces +Y, so a turn about X lifts its snout and swings a leg forward."""

import math
from functools import partial

import scene_kit as kit
from rig_kit import Bone, Move, Pose, ramp

from forest.figure import SIDES, Clips, Figure, wave

HIDE, BRISTLE, IVORY = ("#80644e", "#c8a078"), ("#44322a", "#75583f"), ("#d8c8a0", "#fffaea")
LEGS = {f"{end}.{name}": (side * 0.2, y) for end, y in (("Fore", 0.3), ("Hind", -0.45)) for name, side in SIDES.items()}


def model() -> Figure:
    figure = Figure("Hide", "Tusks")  # The game tints the first.
    hide, tusks = figure.shapes.values()
    barrel = [(0, -0.75), (0.19, -0.69), (0.31, -0.52), (0.37, -0.2), (0.44, 0.15), (0.4, 0.4), (0.27, 0.6), (0, 0.66)]
    hide.lathe(barrel, HIDE, (0, 0, 0.64), sides=14, turn=(-88, 0, 0), scale=(0.88, 1, 1), smooth=True)
    for index in range(9):
        y = 0.48 - index * 0.12
        at = (0.025 * (-1) ** index, y, 1.05 - 0.42 * (y - 0.17) ** 2 - 0.02 * (index > 4))
        hide.cone(0.1, 0.25 - 0.014 * index, BRISTLE, at, sides=4, turn=(32, 9 * (-1) ** index, 0), scale=(0.7, 1.2, 1))
    hide.cone(0.03, 0.32, BRISTLE, (0, -0.7, 0.72), sides=4, turn=(135, 0, 0))
    figure.bind("Body")
    hide.ball(0.3, HIDE, (0, 0.62, 0.66), sides=10, scale=(0.92, 1.05, 1))
    hide.lathe([(0.24, 0), (0.14, 0.22), (0.11, 0.36)], "#9a7658", (0, 0.74, 0.62), turn=(-104, 0, 0), smooth=True)
    hide.cylinder(0.12, 0.05, "#e8a898", (0, 1.07, 0.535), turn=(-104, 0, 0), bevel=0.02)
    for side in SIDES.values():
        hide.ball(0.026, "#3a2020", (side * 0.045, 1.115, 0.53), sides=5)
        hide.ball(0.036, "#ffd060", (side * 0.165, 0.85, 0.74), sides=6)
        hide.ball(0.022, "#140c0a", (side * 0.175, 0.872, 0.742), sides=5)
        hide.cone(0.1, 0.24, BRISTLE, (side * 0.18, 0.6, 0.86), sides=4, turn=(8, side * 32, 0), scale=(1, 0.5, 1))
        tusks.lathe([(0.04, 0), (0.036, 0.13)], IVORY, (side * 0.1, 0.95, 0.5), sides=5, turn=(-20, side * 62, 0))
        tusks.cone(0.038, 0.22, IVORY, (side * 0.2, 0.99, 0.545), sides=5, turn=(-8, side * 8, 0))
    figure.bind("Head")
    for name, (x, y) in LEGS.items():
        hide.lathe(
            [(0.052, 0.08), (0.065, 0.25), (0.14, 0.48), (0, 0.66)], (BRISTLE[1], "#9c7a5c"), (x, y, 0), smooth=True
        )
        hide.cylinder(0.065, 0.09, "#1c1614", (x, y + 0.01, 0), sides=6)
        figure.bind(name)
    return figure


def graze(share: float) -> Pose:
    down = ramp(share, 0.05, 0.2) * ramp(share, 0.75, 0.62)
    return {
        "Body": Move((-4 * down, 0, 0), (0, 0, 0.008 * wave(share, 3))),
        "Head": Move((-down * (38 + 5 * wave(share, 9)), 0, 14 * wave(share, 2))),
    }


def bristle(share: float) -> Pose:
    pawing = 28 * wave(share, 3) * ramp(share, 0, 0.15) * ramp(share, 0.7, 0.55)
    return {"Head": Move((-8 + 3 * wave(share, 2), 0, 6 * wave(share))), "Fore.R": Move((pawing, 0, 0))}


def trot(share: float) -> Pose:
    swing = 28 * wave(share)
    pose = {name: Move((swing if (x > 0) == (y > 0) else -swing, 0, 0)) for name, (x, y) in LEGS.items()}
    return pose | {"Body": Move((0, swing / 12, 0), (0, 0, 0.015 * wave(share, 2))), "Head": Move((-8, 0, swing / 7))}


def gallop(share: float) -> Pose:
    pose = {name: Move((50 * wave(share, 1, 0.45 * (y < 0) + 0.08 * (x > 0)), 0, 0)) for name, (x, y) in LEGS.items()}
    body = Move((8 * wave(share, 1, -0.15), 0, 0), (0, 0, 0.06 + 0.07 * wave(share)))
    return pose | {"Body": body, "Head": Move((-14 - 6 * wave(share), 0, 0))}


def gore(share: float) -> Pose:
    """The tusks strike halfway through."""
    back, toss = ramp(share, 0, 0.3) * ramp(share, 0.5, 0.35), ramp(share, 0.35, 0.52) * ramp(share, 1, 0.6)
    pose = {name: Move((25 * back + toss * (35 if y > 0 else -45), 0, 0)) for name, (_, y) in LEGS.items()}
    body = Move((16 * toss - 8 * back, 0, 0), (0, 0.45 * toss - 0.18 * back, 0.08 * toss))
    return pose | {"Body": body, "Head": Move((32 * toss - 28 * back, 18 * toss, 0))}


def die(hop: float, share: float) -> Pose:
    over = ramp(share, 0, 0.6)
    lift = hop * math.sin(math.pi * min(share / 0.6, 1))
    pose = {name: Move((over * (25 if y > 0 else -25), 0, 0)) for name, (_, y) in LEGS.items()}
    return pose | {"Body": Move((0, 96 * over, 0), (0, 0, lift - 0.27 * over)), "Head": Move((14 * over, 0, 0))}


def build() -> None:
    bones = [Bone("Body", None, (0, 0, 0.6), (0, 0.4, 0.6)), Bone("Head", "Body", (0, 0.48, 0.7), (0, 1, 0.6))]
    bones += [Bone(name, "Body", (x, y, 0.5), (x, y, 0)) for name, (x, y) in LEGS.items()]
    clips: Clips = {
        "Idle": (5, graze),
        "Bristle": (1.4, bristle),
        "Trot": (0.62, trot),
        "Gallop": (0.42, gallop),
        "Gore": (0.7, gore),
        "Die": (0.6, partial(die, 0.3)),
    }
    model().finish(kit.add("BoarModel"), bones, clips)
