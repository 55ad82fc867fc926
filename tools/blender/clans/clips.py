"""The fighters' clips. A turn about X swings a hanging limb forward, and leans an upright bone back."""

import math
from collections.abc import Callable

import rig_kit
from rig_kit import Move, Pose, ramp
from scene_kit import Object


def wave(share: float, cycles: int = 1, delay: float = 0) -> float:
    return math.sin(math.tau * (share * cycles - delay))


def idle(share: float) -> Pose:
    breath = wave(share)
    return {
        "Torso": Move((2 * breath - 2, 0, 0), (0, 0, 0.015 * breath)),
        "Head": Move((6, 0, 14 * wave(share, 1, 0.3))),
        "Arm.R": Move((22 + 4 * breath, -12, 0)),
        "Arm.L": Move((18 - 4 * breath, 12, 0)),
    }


def run(share: float) -> Pose:
    swing = wave(share)
    return {
        "Hips": Move((-9, 0, 0), (0, 0, 0.09 * swing * swing)),
        "Torso": Move((0, 3 * swing, -10 * swing)),
        "Head": Move((12, 0, 8 * swing)),
        "Leg.L": Move((-52 * swing, 0, 0)),
        "Leg.R": Move((52 * swing, 0, 0)),
        "Arm.L": Move((25 + 25 * swing, 10, 0)),
        "Arm.R": Move((40 - 32 * swing, -12, 0)),
    }


def strike(share: float) -> Pose:
    """The blow lands halfway through, as it does in each attack."""
    raised = ramp(share, 0, 0.35) * ramp(share, 0.52, 0.38)
    down = ramp(share, 0.38, 0.52) * ramp(share, 1, 0.62)
    return {
        "Hips": Move((8 * raised - 12 * down, 0, 0), (0, 0.2 * down - 0.06 * raised, 0.08 * raised)),
        "Torso": Move((8 * raised - 12 * down, 0, 30 * down - 32 * raised)),
        "Head": Move((6 + 12 * down, 0, 22 * raised - 20 * down)),
        "Arm.R": Move((22 + 125 * raised - 2 * down, -12 - 12 * raised, 0)),
        "Arm.L": Move((18 + 30 * raised - 25 * down, 12, 0)),
        "Leg.L": Move((-14 * down, 0, 0)),
        "Leg.R": Move((34 * down - 12 * raised, 0, 0)),
    }


def shoot(share: float) -> Pose:
    aimed = ramp(share, 0, 0.2) * ramp(share, 1, 0.75)
    drawn = ramp(share, 0.15, 0.42) * ramp(share, 0.54, 0.49)
    return {
        "Torso": Move((6 * aimed, 0, -48 * aimed)),
        "Head": Move((6, 0, 48 * aimed)),
        "Arm.L": Move((18 + 72 * aimed, 12 - 12 * aimed, 48 * aimed)),
        "Arm.R": Move((22 + 68 * aimed, -12, 75 * aimed), (0.1 * drawn, -0.2 * drawn, 0)),
    }


def die(share: float) -> Pose:
    over = ramp(share, 0, 0.6)
    hop = math.sin(math.pi * min(share / 0.6, 1)) + 0.15 * math.sin(math.pi * max(share - 0.6, 0) / 0.4)
    return {
        "Hips": Move((86 * over, 0, 0), (0, -0.45 * over, 0.4 * hop - 0.2 * over)),
        "Head": Move((-10 * over, 0, 30 * over)),
        "Arm.R": Move((22 - 22 * over, -95 * over, -80 * over)),
        "Arm.L": Move((18, 80 * over, 0)),
        "Leg.L": Move((40 * hop, 18 * over, 0)),
        "Leg.R": Move((15 * hop, -18 * over, 0)),
    }


def cheer(share: float) -> Pose:
    leap = abs(wave(share / 2))
    return {
        "Hips": Move(shift=(0, 0, 0.4 * leap)),
        "Head": Move((20 * leap, 0, 0)),
        "Arm.R": Move((60 + 45 * leap, -30, -25)),
        "Arm.L": Move((20, 70 + 70 * leap, 0)),
        "Leg.L": Move((-25 * leap, 10 * leap, 0)),
        "Leg.R": Move((20 * leap, -10 * leap, 0)),
    }


def add_clips(rig: Object, attack: Callable[[float], Pose]) -> None:
    clips = {"Idle": (2, idle), "Run": (0.6, run), "Attack": (1, attack), "Die": (0.7, die), "Cheer": (0.55, cheer)}
    for name, (seconds, pose_at) in clips.items():
        rig_kit.clip(rig, name, seconds, pose_at)
