"""Pip the fox: one skinned mesh, joined from parts that each have their origin at their joint."""

import bpy
import rig_kit
import scene_kit as kit
from mathutils import Matrix, Vector
from rig_kit import Bone, Weights, ramp
from scene_kit import ORIGIN, Object, Triple
from shape_kit import Shape, shared

from platformer.hero_clips import SIDES, add_clips
from platformer.palette import BLUE, CREAM, GOLD, glossy, glowing

FUR = ("#e8541a", "#ff8a2b")
PAW = "#4a2a26"
SCARF = ("#0f9c9c", "#2fd6c4")


def torso() -> Shape:
    shape = Shape().ball(0.27, FUR, (0, 0, 0.2), scale=(1, 0.9, 1.15))
    shape.ball(0.2, CREAM, (0, 0.1, 0.17), scale=(1, 0.85, 1.15))
    shape.ring(0.18, 0.07, SCARF, (0, 0, 0.43), smooth=True)
    shape.box((0.34, 0.18, 0.3), BLUE, (0, -0.27, 0.26), bevel=0.06)
    shape.box((0.36, 0.2, 0.11), BLUE[1], (0, -0.275, 0.38), bevel=0.04)
    return shape.box((0.08, 0.04, 0.1), GOLD, (0, -0.375, 0.31), bevel=0.015)


def head() -> Shape:
    shape = Shape().ball(0.33, FUR, (0, 0, 0.25), sides=18, scale=(1.12, 1, 0.92))
    shape.ball(0.15, CREAM, (0, 0.27, 0.15), scale=(1.1, 1.15, 0.75))
    shape.ball(0.05, "#22161a", (0, 0.44, 0.19), sides=8, scale=(1.2, 1, 0.9), finish=glossy())
    for side in (-1, 1):
        shape.ball(0.16, CREAM, (side * 0.18, 0.15, 0.13), scale=(1.15, 1, 0.75))
        shape.cone(0.1, 0.2, CREAM, (side * 0.29, 0.06, 0.14), sides=6, turn=(0, side * 105, 0))
        shape.ball(0.055, "#22161a", (side * 0.145, 0.285, 0.3), sides=9, scale=(0.9, 0.6, 1.35), finish=glossy())
        shape.ball(0.018, "#ffffff", (side * 0.145 + 0.012, 0.315, 0.33), sides=6)
    return shape


def ear() -> Shape:
    shape = Shape().lathe([(0.12, -0.05), (0.145, 0.08), (0.09, 0.22)], FUR, sides=8, scale=(1, 0.55, 1), smooth=True)
    shape.cone(0.09, 0.14, PAW, (0, 0, 0.22), sides=8, scale=(1, 0.55, 1), smooth=True)
    return shape.cone(0.09, 0.22, "#ffd9c9", (0, 0.055, 0.03), sides=6, scale=(1, 0.45, 1))


def arm() -> Shape:
    return Shape().ball(0.075, FUR, (0, 0, -0.1), sides=9, scale=(1, 1, 1.9)).ball(0.085, PAW, (0, 0, -0.24), sides=9)


def leg() -> Shape:
    shape = Shape().ball(0.09, FUR, (0, 0, -0.09), sides=9, scale=(1, 1, 1.7))
    return shape.ball(0.1, PAW, (0, 0.04, -0.25), sides=9, scale=(1, 1.45, 0.75))


def tail() -> Shape:
    shape = Shape().lathe([(0.04, 0), (0.12, 0.12), (0.17, 0.28), (0.16, 0.42)], FUR, turn=(75, 0, 0), smooth=True)
    return shape.lathe([(0.16, 0.42), (0.11, 0.55), (0, 0.7)], CREAM, turn=(75, 0, 0), smooth=True)


@shared
def hull() -> Shape:
    return Shape().cylinder(0.35, 1.3, "#ffffff", sides=16)


@shared
def landing_ring() -> Shape:
    return Shape(glowing("#ffffff", 0.6)).ring(0.34, 0.03, "#ffffff")


class Body:
    """Gathers the mesh, its weights and its bones."""

    def __init__(self) -> None:
        self.shape = Shape()
        self.weights: list[Weights] = []
        self.bones = [Bone("Middle", None, (0, 0, 0.65), (0, 0.2, 0.65))]

    def add(
        self,
        part: Shape,
        name: str,
        parent: str,
        at: Triple,
        reach: Triple,
        turn: Triple = ORIGIN,
        tip: str | None = None,
    ) -> None:
        """The part's bone ends at `reach`, in the part's own space. A `tip` bone bends the outer half."""
        place, end = Matrix.LocRotScale(at, kit.rotation(turn), None), Vector(reach)
        self.bones.append(Bone(name, parent, at, place @ (end / 2 if tip else end)))
        if tip:
            self.bones.append(Bone(tip, name, place @ (end / 2), place @ end))
        for corner in part.corners:
            outer = ramp(end.dot(corner) / end.length_squared, 0.25, 0.7)
            self.weights.append({name: 1 - outer, tip: outer} if tip else {name: 1})
        first = len(self.shape.corners)
        self.shape.corners += [place @ corner for corner in part.corners]
        self.shape.colors += part.colors
        self.shape.faces += [([first + i for i in face], finish, smooth) for face, finish, smooth in part.faces]


def add_pip(player: Object) -> None:
    body = Body()
    body.add(torso(), "Torso", "Middle", (0, 0, 0.3), (0, 0, 0.46))
    body.add(head(), "Head", "Torso", (0, 0.02, 0.76), (0, 0, 0.5))
    body.add(tail(), "Tail", "Torso", (0, -0.17, 0.34), (0, -0.68, 0.18), tip="TailTip")
    for name, side in SIDES.items():
        body.add(ear(), f"Ear.{name}", "Head", (side * 0.2, 0, 1.23), (0, 0, 0.36), (0, side * 20, 0))
        shoulder = (side * 0.25, 0.02, 0.66)
        body.add(arm(), f"Arm.{name}", "Torso", shoulder, (0, 0, -0.3), (0, side * -25, 0), f"Paw.{name}")
        body.add(leg(), f"Leg.{name}", "Middle", (side * 0.13, 0, 0.33), (0, 0, -0.3), tip=f"Foot.{name}")
    rig = rig_kit.armature("Pip", body.bones, parent=player)
    rig_kit.skin(kit.add("Pip.Body", body.shape.mesh("Pip"), parent=rig), rig, body.weights)
    bpy.context.scene.render.fps = 30
    add_clips(rig)


def add_hero(at: Triple) -> None:
    """The player's own mesh is hidden and only sizes its capsule, which the tail would otherwise widen."""
    player = kit.add(
        "Player", hull(), at, body="character", visible=False, tag="player", script="player.rb, hero_rig.rb", mass=40
    )
    add_pip(player)
    kit.add("LandingRing", landing_ring(), at, visible=False, cast_shadow=False, script="landing_ring.rb")
    kit.camera((at[0], at[1] - 8, at[2] + 4), (at[0], at[1], at[2] + 1.6), degrees=52, script="follow_camera.rb")
