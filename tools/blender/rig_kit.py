"""Builds skeletons, weights and clips from code. Axes and units are scene_kit's."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

import bpy
from mathutils import Vector
from scene_kit import ORIGIN, Object, Triple, add, rotation


class Bone(NamedTuple):
    name: str
    parent: str | None
    head: Triple
    tail: Triple


class Move(NamedTuple):
    """A change from rest, along the armature's axes as the bone's parent carries them."""

    turn: Triple = ORIGIN
    shift: Triple = ORIGIN


Pose: TypeAlias = Mapping[str, Move]  # A bone that is left out is at rest.
Weights: TypeAlias = Mapping[str, float]


def ramp(value: float, start: float, end: float) -> float:
    """Goes smoothly from 0 at `start` to 1 at `end`, which may be the lower."""
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def armature(name: str, bones: Iterable[Bone], at: Triple = ORIGIN, parent: Object = None) -> Object:
    """Parents come before their children."""
    rig = add(name, bpy.data.armatures.new(name), at, parent=parent)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        made = rig.data.edit_bones.new(bone.name)
        made.head, made.tail = bone.head, bone.tail
        made.parent = rig.data.edit_bones[bone.parent] if bone.parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def skin(item: Object, rig: Object, weights: Iterable[Weights]) -> None:
    """Has the rig bend a mesh object, given the weights of each vertex in turn."""
    groups = {bone.name: item.vertex_groups.new(name=bone.name) for bone in rig.data.bones}
    for vertex, shares in enumerate(weights):
        for bone, share in shares.items():
            if share > 0.001:
                groups[bone].add([vertex], share, "REPLACE")
    item.modifiers.new("Armature", "ARMATURE").object = rig


def show(rig: Object, pose: Pose) -> None:
    for bone in rig.pose.bones:
        move, rest = pose.get(bone.name, Move()), bone.bone.matrix_local.to_quaternion()
        turned = rest.inverted() @ rotation(move.turn).to_quaternion() @ rest
        # A rotation and its negative are the same, but Blender's curves go the long way between them.
        bone.rotation_quaternion = -turned if turned.dot(bone.rotation_quaternion) < 0 else turned
        bone.location = rest.inverted() @ Vector(move.shift)


def clip(rig: Object, name: str, seconds: float, pose_at: Callable[[float], Pose]) -> None:
    """Keys every frame with `pose_at(share)`, from 0 to 1, and keeps the action on a muted NLA track of that name."""
    render = bpy.context.scene.render
    frames = max(round(seconds * render.fps / render.fps_base), 1)
    for frame in range(frames + 1):
        show(rig, pose_at(frame / frames))
        for bone in rig.pose.bones:
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            bone.keyframe_insert("location", frame=frame)
    # Keying made the action, with whatever slots this version of Blender wants.
    animation = rig.animation_data
    animation.action.name = name
    track = animation.nla_tracks.new()
    track.name, track.mute = name, True
    track.strips.new(name, 0, animation.action)
    animation.action = None
    show(rig, {})
