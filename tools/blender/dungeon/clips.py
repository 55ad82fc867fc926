"""The clips that all figures share. A turn about X swings a hanging limb forward, and leans an upright bone back."""

import math

from rig_kit import Move, Pose, ramp

SIDES = {"L": -1, "R": 1}


def wave(share: float, delay: float = 0) -> float:
    return math.sin(math.tau * (share - delay))


def idle(share: float) -> dict[str, Move]:
    breath = wave(share)
    pose = {"Torso": Move((2 * breath, 0, 0), (0, 0, 0.012 * breath)), "Head": Move((6 - 2 * wave(share, 0.1), 0, 0))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((2, -side * (6 + 2 * breath), 0))
        pose[f"Forearm.{name}"] = Move((26 + 3 * breath, 0, 0))
        pose[f"Leg.{name}"] = Move((0, -side * 4, 0))
    return pose


def run(share: float) -> Pose:
    swing = wave(share)
    pose = {
        "Hips": Move((-9, 0, 0), (0, 0, 0.07 * swing * swing - 0.03)),
        "Torso": Move((0, 0, -11 * swing)),
        "Head": Move((10, 0, 8 * swing)),
    }
    for name, side in SIDES.items():
        passing = max(side * wave(share, -0.25), 0)  # The knee lifts while its leg comes forward.
        pose[f"Leg.{name}"] = Move((side * 46 * swing + 20 * passing + 6, 0, 0))
        pose[f"Shin.{name}"] = Move((-12 - 70 * passing, 0, 0))
        pose[f"Arm.{name}"] = Move((-side * 36 * swing - 8, -side * 10, 0))
        pose[f"Forearm.{name}"] = Move((55, 0, 0))
    return pose


def attack(share: float) -> Pose:
    """The blow lands halfway."""
    up, down = ramp(share, 0, 0.3) * ramp(share, 0.5, 0.36), ramp(share, 0.36, 0.5) * ramp(share, 1, 0.62)
    return idle(0) | {
        "Hips": Move(shift=(0, 0.2 * down - 0.05 * up, -0.06 * down)),
        "Torso": Move((10 * up - 20 * down, 0, -30 * up + 28 * down)),
        "Head": Move((6 + 10 * down, 0, 22 * up - 20 * down)),
        "Arm.R": Move((135 * up + 58 * down, -6 - 20 * up, 0)),
        "Forearm.R": Move((26 + 20 * up - 22 * down, 0, 0)),
        "Hand.R": Move((-58 * down, 0, 0)),
        "Arm.L": Move((25 * up - 25 * down, 14, 0)),
        "Leg.L": Move((30 * down, 4, 0)),
        "Shin.L": Move((-30 * down, 0, 0)),
        "Leg.R": Move((-28 * down, -4, 0)),
    }


def slam(share: float) -> Pose:
    """A long wind-up with both arms, which lands at three quarters."""
    up, down = ramp(share, 0, 0.4) * ramp(share, 0.75, 0.66), ramp(share, 0.66, 0.75) * ramp(share, 1, 0.86)
    pose = {"Hips": Move(shift=(0, 0, 0.05 * up - 0.12 * down)), "Torso": Move((18 * up - 42 * down, 0, 0))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((160 * up + 70 * down, -side * 6, 0))
        pose[f"Forearm.{name}"] = Move((26 - 20 * down, 0, 0))
        pose[f"Leg.{name}"] = Move((35 * down, -side * 10, 0))
        pose[f"Shin.{name}"] = Move((-60 * down, 0, 0))
    return pose | {"Hand.R": Move((-55 * down, 0, 0))}


def die(share: float) -> Pose:
    fall, flail = min(share / 0.7, 1) ** 2, math.sin(math.pi * share)
    pose = {"Hips": Move((86 * fall, 0, 0), (0, -0.3 * fall, -0.42 * fall + 0.14 * flail))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((60 * flail, -side * 65 * fall, 0))
        pose[f"Leg.{name}"] = Move((30 * flail, -side * 16 * fall, 0))
    return pose | {"Head": Move((-15 * flail, 0, 35 * fall))}


def talk(share: float) -> Pose:
    return idle(share) | {
        "Arm.L": Move((28 + 10 * wave(share), 18, 0)),
        "Forearm.L": Move((60 + 20 * wave(share * 2), 0, 0)),
        "Head": Move((6 + 4 * wave(share * 2), 0, 0)),
    }


# Each clip's seconds and poses.
CLIPS = {
    "Idle": (1.6, idle),
    "Run": (0.6, run),
    "Attack": (0.8, attack),
    "Slam": (1.2, slam),
    "Die": (0.6, die),
    "Talk": (1.6, talk),
}
