"""A player's body. Its tunic and hood are a white mesh of their own, which the game tints.

In the clips, a turn about X swings a hanging limb forward, and leans an upright bone back.
"""

import math
from functools import partial

import scene_kit as kit
from rig_kit import Bone, Move, Pose, ramp
from shape_kit import Paint, Shape

from forest.figure import SIDES, Clips, Figure, wave

CLOTH, SKIN = ("#a8a8a8", "#ffffff"), ("#d89870", "#f2bf98")
LEATHER, TROUSERS, LINEN, HAIR = ("#3e281a", "#6a452a"), ("#3c3a36", "#55524a"), "#e2d6b8", ("#4a2a16", "#7a4622")
HIP, SHOULDER = 0.115, 0.27


def limb(shape: Shape, x: float, low: float, high: float, radii: tuple[float, float], paint: Paint) -> None:
    thin, thick = radii
    profile = [(0, low - thin), (thin * 0.8, low - thin * 0.6), (thin, low), (thick, high)]
    shape.lathe(
        [*profile, (thick * 0.8, high + thick * 0.6), (0, high + thick)], paint, (x, 0, 0), sides=8, smooth=True
    )


def model() -> Figure:
    figure = Figure("Body", "Tunic")
    body, tunic = figure.shapes.values()
    tunic.lathe([(0, 0.74), (0.28, 0.7), (0.21, 0.98)], CLOTH, sides=12, scale=(1, 0.8, 1), smooth=True)
    body.cylinder(0.225, 0.08, LEATHER, (0, 0, 0.94), sides=12, scale=(1, 0.8, 1))
    body.box((0.09, 0.03, 0.09), "#e8b440", (0, 0.18, 0.98), bevel=0.01)
    body.box((0.09, 0.13, 0.14), LEATHER, (0.25, 0, 0.88), bevel=0.03)
    figure.bind("Hips")
    chest = [(0.2, 0.96), (0.245, 1.22), (0.23, 1.36), (0.08, 1.45)]
    tunic.lathe(chest, CLOTH, sides=12, scale=(1, 0.75, 1), smooth=True)
    body.ring(0.115, 0.055, LINEN, (0, 0, 1.44), sides=10, smooth=True)
    body.box((0.3, 0.16, 0.3), LEATHER, (0, -0.23, 1.17), bevel=0.05)
    body.box((0.06, 0.02, 0.06), "#e8b440", (0, -0.315, 1.18), bevel=0)
    body.cylinder(0.07, 0.44, "#b8a070", (-0.22, -0.23, 1.38), sides=8, turn=(0, 90, 0))
    for side in SIDES.values():
        body.box((0.045, 0.37, 0.3), LEATHER, (side * 0.13, -0.005, 1.27), bevel=0.015)
    figure.bind("Chest")
    body.ball(0.17, SKIN, (0, 0.015, 1.62), sides=12, scale=(0.95, 1, 1.05))
    body.ball(0.03, SKIN[0], (0, 0.185, 1.6), sides=6)
    body.ball(0.175, HAIR, (0, -0.025, 1.65), sides=10)
    for side in SIDES.values():
        body.ball(0.02, "#22161a", (side * 0.062, 0.165, 1.64), sides=6, scale=(1, 0.7, 1.4))
        body.ball(0.035, SKIN, (side * 0.168, 0.02, 1.61), sides=6, scale=(0.5, 1, 1.2))
    cap = [(0, 0), (0.235, 0), (0.18, 0.05), (0.12, 0.16), (0, 0.27)]
    tunic.lathe(cap, CLOTH, (0, 0, 1.71), sides=10, turn=(16, 0, 0), scale=(0.92, 1.1, 1), smooth=True)
    body.cone(0.035, 0.3, ("#f0e8d0", "#e8502a"), (0.14, 0, 1.76), sides=4, turn=(42, 18, 0))
    figure.bind("Head")
    for name, side in SIDES.items():
        limb(tunic, side * SHOULDER, 1.24, 1.34, (0.085, 0.095), CLOTH)
        limb(body, side * SHOULDER, 1.09, 1.28, (0.06, 0.07), LINEN)
        figure.bind(f"Arm.{name}")
        limb(body, side * SHOULDER, 0.9, 1.07, (0.055, 0.066), LEATHER)
        body.ball(0.078, SKIN, (side * SHOULDER, 0, 0.81), sides=8)
        figure.bind(f"Forearm.{name}")
        limb(body, side * HIP, 0.48, 0.82, (0.08, 0.105), TROUSERS)
        figure.bind(f"Thigh.{name}")
        limb(body, side * HIP, 0.1, 0.42, (0.068, 0.08), LEATHER)
        body.cylinder(0.098, 0.08, "#8a6440", (side * HIP, 0, 0.32), sides=8)
        body.ball(0.085, LEATHER, (side * HIP, 0.05, 0.06), sides=8, scale=(1, 1.75, 0.8))
        figure.bind(f"Shin.{name}")
    return figure


def bones() -> list[Bone]:
    made = [
        Bone("Hips", None, (0, 0, 0.86), (0, 0, 1)),
        Bone("Chest", "Hips", (0, 0, 1), (0, 0, 1.45)),
        Bone("Head", "Chest", (0, 0, 1.45), (0, 0, 1.8)),
    ]
    for name, side in SIDES.items():
        arm, leg = side * SHOULDER, side * HIP
        made += [
            Bone(f"Arm.{name}", "Chest", (arm, 0, 1.34), (arm, 0, 1.08)),
            Bone(f"Forearm.{name}", f"Arm.{name}", (arm, 0, 1.08), (arm, 0, 0.8)),
            Bone(f"Thigh.{name}", "Hips", (leg, 0, 0.86), (leg, 0, 0.47)),
            Bone(f"Shin.{name}", f"Thigh.{name}", (leg, 0, 0.47), (leg, 0, 0.05)),
        ]
    return made


def idle(share: float) -> Pose:
    breath = wave(share)
    pose = {"Chest": Move((1.5 * breath, 0, 0), (0, 0, 0.006 * breath)), "Head": Move((0, 0, 12 * wave(share, 1, 0.3)))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((-4, -side * (11 + 1.5 * breath), 0))
        pose[f"Forearm.{name}"] = Move((24 + 3 * breath, 0, 0))
        pose[f"Thigh.{name}"] = Move((3, -side * 5, -side * 8))
        pose[f"Shin.{name}"] = Move((-6, 0, 0))
    return pose


def gait(effort: float, share: float) -> Pose:
    """`effort` is 1 for a run."""
    swing = wave(share)
    pose = {
        "Hips": Move((-11 * effort**2, 0, 7 * swing * effort), (0, 0, effort**2 * (0.09 * swing * swing - 0.05))),
        "Chest": Move((-3 * effort, 0, -17 * swing * effort)),
        "Head": Move((11 * effort**2, 0, 9 * swing * effort)),
    }
    for name, side in SIDES.items():
        pose[f"Thigh.{name}"] = Move((effort * (20 + 50 * side * swing), 0, 0))
        pose[f"Shin.{name}"] = Move((-effort * (58 + 48 * side * wave(share, 1, -0.32)), 0, 0))
        pose[f"Arm.{name}"] = Move((-effort * (8 + 50 * side * swing), -side * 10, 0))
        pose[f"Forearm.{name}"] = Move((effort * (82 - 16 * side * swing), 0, 0))
    return pose


def airborne(rising: float, share: float) -> Pose:
    pose = {"Chest": Move((-8 * rising, 0, 0)), "Head": Move((18 * rising - 10, 0, 0))}
    for name, side in SIDES.items():
        pose[f"Thigh.{name}"] = Move((22 + side * (12 + 30 * rising), -side * 5, 0))
        pose[f"Shin.{name}"] = Move((-35 - 45 * rising, 0, 0))
        pose[f"Arm.{name}"] = Move((10 - side * 50 * rising, -side * (75 - 52 * rising + 4 * wave(share)), 0))
        pose[f"Forearm.{name}"] = Move((35 + 35 * rising, 0, 0))
    return pose


def punch(hand: str, share: float) -> Pose:
    """The fist is out a third of the way through."""
    out = ramp(share, 0.08, 0.3) * ramp(share, 0.95, 0.45)
    twist = SIDES[hand] * (42 * out - 14 * ramp(share, 0.25, 0))
    pose = {"Chest": Move((-12 * out, 0, twist)), "Head": Move((8 * out, 0, -twist * 0.85))}
    for name, side in SIDES.items():
        reach = out if name == hand else 0
        pose[f"Arm.{name}"] = Move((20 + 62 * reach, -side * 14 * (1 - reach), -twist * reach * 0.8))
        pose[f"Forearm.{name}"] = Move((112 - 106 * reach, 0, 0))
    return pose


def collapse(share: float) -> Pose:
    over, buckle = ramp(share, 0.1, 0.75), math.sin(math.pi * min(share / 0.8, 1))
    pose = {"Hips": Move((84 * over, 0, 0), (0, -0.4 * over, -0.62 * over)), "Head": Move((0, 0, 40 * over))}
    for name, side in SIDES.items():
        pose[f"Thigh.{name}"] = Move((35 * buckle, -side * 12 * over, 0))
        pose[f"Shin.{name}"] = Move((-70 * buckle - 8, 0, 0))
        pose[f"Arm.{name}"] = Move((60 * buckle - 15 * over, -side * 70 * over, 0))
    return pose


def build() -> None:
    clips: Clips = {
        "Idle": (3, idle),
        "Walk": (0.9, partial(gait, 0.45)),
        "Run": (0.58, partial(gait, 1)),
        "Rise": (0.6, partial(airborne, 1)),
        "Fall": (0.6, partial(airborne, 0)),
        "Jab": (0.42, partial(punch, "L")),
        "Cross": (0.42, partial(punch, "R")),
        "Collapse": (0.8, collapse),
    }
    model().finish(kit.add("Wanderer"), bones(), clips)
