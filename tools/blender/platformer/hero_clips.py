"""Pip's clips. A turn about X swings a hanging limb forward, and leans an upright bone back."""

import math

import rig_kit
from rig_kit import Move, Pose, ramp
from scene_kit import Object

SIDES = {"L": -1, "R": 1}


def wave(share: float, cycles: int = 1, delay: float = 0) -> float:
    return math.sin(math.tau * (share * cycles - delay))


def tail(lift: float, wag: float, share: float, cycles: int = 1) -> dict[str, Move]:
    """The tip trails the base."""
    return {
        "Tail": Move((-lift, 0, wag * wave(share, cycles))),
        "TailTip": Move((-lift / 2, 0, wag * wave(share, cycles, 0.2))),
    }


def idle(share: float) -> Pose:
    breath = wave(share, 2)
    pose = tail(20, 22, share, 2) | {
        "Torso": Move((1.5 * breath, 0, 0), (0, 0, 0.008 * breath)),
        "Head": Move((8 - 2 * wave(share, 2, 0.15), 3 * wave(share), 12 * wave(share))),
    }
    twitch = ramp(share, 0.6, 0.63) * ramp(share, 0.68, 0.64)
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((4, -side * 2 * breath, 0))
        pose[f"Paw.{name}"] = Move((12, 0, 0))
        pose[f"Ear.{name}"] = Move((0, 25 * twitch if side > 0 else 0, 0))
    return pose


def gait(share: float, pace: float) -> Pose:
    """Two steps. `pace` is 1 for a full run."""
    swing = wave(share)
    pose = tail(20 - 22 * pace, 20, share) | {
        "Middle": Move((-13 * pace, 0, 0), (0, 0, pace * pace * 0.08 * swing * swing - 0.012 * swing * swing)),
        "Torso": Move((0, 2 * swing, -10 * pace * swing)),
        "Head": Move((5 + 6 * pace + 2 * wave(share, 2), 0, 7 * pace * swing)),
    }
    for name, side in SIDES.items():
        passing = max(side * wave(share, 1, -0.25), 0)  # The knee lifts while its leg comes forward.
        pose[f"Leg.{name}"] = Move((pace * (side * 58 * swing + 18 * passing), 0, 0))
        pose[f"Foot.{name}"] = Move((-65 * pace * passing, 0, 0))
        pose[f"Arm.{name}"] = Move((-side * 62 * pace * swing, 0, 0))
        pose[f"Paw.{name}"] = Move((15 + 40 * pace, 0, 0))
        pose[f"Ear.{name}"] = Move((pace * (20 + 9 * wave(share, 2, 0.2)), 0, 0))
    return pose


def jump(share: float) -> Pose:
    """One paw punches the air, and the opposite knee comes up."""
    out = 0.5 + 0.5 * ramp(share, 0, 0.2)
    return tail(-22 * out, 0, 0) | {
        "Middle": Move((-6, 0, 0)),
        "Head": Move((16 * out, 0, 0)),
        "Arm.R": Move((20, -105 * out, 0)),
        "Arm.L": Move((-45 * out, 25, 0)),
        "Leg.L": Move((60 * out, 0, 0)),
        "Foot.L": Move((-65 * out, 0, 0)),
        "Leg.R": Move((-30 * out, 0, 0)),
        "Foot.R": Move((-25 * out, 0, 0)),
        "Ear.L": Move((25 * out, -18, 0)),
        "Ear.R": Move((25 * out, 18, 0)),
    }


def fall(share: float) -> Pose:
    pose = tail(45, 12, share) | {"Head": Move((-8, 0, 0))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((0, -side * (78 + 14 * wave(share, 2)), 0))
        pose[f"Leg.{name}"] = Move((12 + side * 20 * wave(share), -side * 12, 0))
        pose[f"Foot.{name}"] = Move((-20, 0, 0))
        pose[f"Ear.{name}"] = Move((-6 + 5 * wave(share, 2), -side * 12, 0))
    return pose


def flip(share: float) -> Pose:
    tuck = math.sin(math.pi * share)
    pose = tail(30 * tuck, 0, 0) | {"Middle": Move((360 * (1 - share) ** 1.5, 0, 0)), "Head": Move((-20 * tuck, 0, 0))}
    for name in SIDES:
        pose[f"Arm.{name}"] = Move((60 * tuck, 0, 0))
        pose[f"Leg.{name}"] = Move((75 * tuck, 0, 0))
        pose[f"Foot.{name}"] = Move((-70 * tuck, 0, 0))
    return pose


def cheer(share: float) -> Pose:
    hop = math.sin(math.pi * share)
    pose = tail(35, 30, share) | {"Middle": Move(shift=(0, 0, 0.1 * hop)), "Head": Move((14, 6 * wave(share), 0))}
    for name, side in SIDES.items():
        pose[f"Arm.{name}"] = Move((15, -side * (85 + 25 * hop), 0))
        pose[f"Foot.{name}"] = Move((-25 * hop, 0, 0))
    return pose


def add_clips(rig: Object) -> None:
    rig_kit.clip(rig, "Idle", 4, idle)
    rig_kit.clip(rig, "Walk", 0.53, lambda share: gait(share, 0.55))
    rig_kit.clip(rig, "Run", 0.37, lambda share: gait(share, 1))
    rig_kit.clip(rig, "Jump", 1, jump)
    rig_kit.clip(rig, "Fall", 0.5, fall)
    rig_kit.clip(rig, "Flip", 0.43, flip)
    rig_kit.clip(rig, "Cheer", 0.6, cheer)
