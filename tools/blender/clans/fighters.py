"""Three fighters on one skeleton. What shows a clan's color is a white mesh of its own, which the game tints."""

from collections.abc import Callable

import rig_kit
import scene_kit as kit
from rig_kit import Bone, Pose
from shape_kit import Shape

from clans import clips

CLOTH = ("#b4b4b4", "#ffffff")
SKIN = ("#e29a72", "#f7c39c")
STEEL = ("#8e99a8", "#eef3f8")
LEATHER = ("#4a2f20", "#6d472c")
WOOD = ("#6b4424", "#a06c3a")
BONE = ("#dccfae", "#fffaea")
GOLD = "#f2b632"
DARK = "#22161a"
SIDES = {"L": -1, "R": 1}


class Figure:
    """`plain` and `colors` take solids in the figure's space, and `bind` gives those added so far to a bone."""

    def __init__(self, shoulders: float) -> None:
        self.shoulders = shoulders
        self.plain, self.colors = Shape(), Shape()
        self.bones: dict[Shape, list[str]] = {self.plain: [], self.colors: []}

    def bind(self, bone: str) -> None:
        for shape, bones in self.bones.items():
            bones += [bone] * (len(shape.corners) - len(bones))

    def legs(self, paint: tuple[str, str], girth: float = 1) -> None:
        for name, side in SIDES.items():
            x = side * 0.16 * girth
            self.plain.cylinder(0.11 * girth, 0.42, paint, (x, 0, 0.1), sides=6, smooth=True)
            self.plain.ball(0.14 * girth, LEATHER, (x, 0.05, 0.09), sides=6, scale=(1, 1.4, 0.8))
            self.bind(f"Leg.{name}")

    def arm(self, name: str, skin: tuple[str, str], girth: float = 1) -> float:
        """Returns the hand's x. What it holds goes in before the next `bind`."""
        x = SIDES[name] * self.shoulders
        self.colors.ball(0.15 * girth, CLOTH, (x, 0, 0.98), sides=6)
        self.plain.cylinder(0.085 * girth, 0.36, skin, (x, 0, 0.6), sides=6, smooth=True)
        self.plain.ball(0.115 * girth, skin, (x, 0, 0.58), sides=6)
        return x

    def tunic(self) -> None:
        self.colors.lathe(
            [(0, 0.38), (0.36, 0.38), (0.29, 0.62), (0.33, 0.92), (0.16, 1.1)], CLOTH, sides=8, smooth=True
        )
        self.plain.cylinder(0.32, 0.1, LEATHER, (0, 0, 0.57), sides=8)
        self.plain.box((0.14, 0.06, 0.13), GOLD, (0, 0.3, 0.62), bevel=0)

    def face(self) -> None:
        self.plain.ball(0.3, SKIN, (0, 0.02, 1.3), sides=9)
        self.plain.ball(0.06, SKIN[0], (0, 0.32, 1.27), sides=5)
        for side in SIDES.values():
            self.plain.box((0.06, 0.04, 0.09), DARK, (side * 0.11, 0.29, 1.33), bevel=0)

    def finish(self, name: str, attack: Callable[[float], Pose], scale: float = 1) -> None:
        bones = [
            Bone("Hips", None, (0, 0, 0.5), (0, 0, 0.62)),
            Bone("Torso", "Hips", (0, 0, 0.62), (0, 0, 1.05)),
            Bone("Head", "Torso", (0, 0, 1.05), (0, 0, 1.6)),
        ]
        for letter, side in SIDES.items():
            x = side * self.shoulders
            bones.append(Bone(f"Arm.{letter}", "Torso", (x, 0, 0.98), (x, 0, 0.58)))
            bones.append(Bone(f"Leg.{letter}", "Hips", (side * 0.16, 0, 0.5), (side * 0.16, 0, 0.05)))
        root = kit.add(name, script="fighter.rb", agent=True, hover_outline="#ffffff")
        rig = rig_kit.armature("Rig", bones, parent=root)
        for part, shape in (("Body", self.plain), ("Colors", self.colors)):
            item = kit.add(part, shape.mesh(part), parent=rig)
            rig_kit.skin(item, rig, ({bone: 1.0} for bone in self.bones[shape]))
        clips.add_clips(rig, attack)
        rig.scale = (scale,) * 3


def warrior() -> None:
    figure = Figure(0.39)
    plain, colors = figure.plain, figure.colors
    figure.legs(LEATHER)
    figure.tunic()
    figure.bind("Torso")
    figure.face()
    plain.cone(0.22, 0.38, ("#d9772b", "#a9511b"), (0, 0.17, 1.22), sides=6, turn=(-160, 0, 0))
    colors.lathe([(0.325, 1.4), (0.27, 1.57), (0.13, 1.68), (0, 1.72)], CLOTH, (0, 0.02, 0), sides=9, smooth=True)
    plain.lathe([(0.34, 1.37), (0.335, 1.46), (0.3, 1.47)], STEEL, (0, 0.02, 0), sides=9)
    for side in SIDES.values():
        plain.lathe([(0.085, 0), (0.07, 0.2)], BONE, (side * 0.24, 0, 1.52), sides=5, turn=(0, side * 70, 0))
        plain.cone(0.075, 0.27, BONE, (side * 0.41, 0, 1.56), sides=5, turn=(0, side * 14, 0))
    figure.bind("Head")
    x = figure.arm("R", SKIN)
    plain.box((0.06, 0.06, 0.3), GOLD, (x, 0.14, 0.6), bevel=0)
    blade = [(0.09, 0.15), (0.1, 0.78), (0, 0.98)]
    plain.lathe(blade, STEEL, (x, 0, 0.58), sides=4, turn=(-80, 0, 0), scale=(0.5, 1.1, 1))
    figure.bind("Arm.R")
    x = figure.arm("L", SKIN)
    at, turn = (x - 0.06, 0.12, 0.66), (-105, 0, 38)
    plain.cylinder(0.36, 0.05, WOOD, at, sides=10, turn=turn)
    colors.lathe([(0.3, 0.05), (0, 0.09)], "#ffffff", at, sides=10, turn=turn)
    plain.lathe([(0.1, 0.07), (0.07, 0.13), (0, 0.15)], STEEL, at, sides=6, turn=turn)
    figure.bind("Arm.L")
    figure.finish("Warrior", clips.strike)


def archer() -> None:
    figure = Figure(0.37)
    plain, colors = figure.plain, figure.colors
    figure.legs(("#3d5a34", "#55783f"), 0.9)
    figure.tunic()
    plain.cylinder(0.1, 0.55, LEATHER, (-0.08, -0.34, 0.62), sides=6, turn=(0, 22, 0))
    plain.lathe([(0.03, 0.5), (0.12, 0.74), (0, 0.7)], BONE, (-0.08, -0.34, 0.62), sides=5, turn=(0, 22, 0))
    figure.bind("Torso")
    figure.face()
    hood = [(0.42, 0), (0.43, 0.03), (0.27, 0.08), (0.17, 0.3), (0, 0.52)]
    colors.lathe([(0, 0), *hood], CLOTH, (0, 0, 1.44), sides=8, turn=(14, 0, 0))
    plain.ball(0.28, "#e8c35a", (0, -0.08, 1.28), sides=7)
    plain.cone(0.06, 0.45, BONE, (0.2, 0, 1.54), sides=4, turn=(35, 22, 0))
    figure.bind("Head")
    figure.arm("R", SKIN, 0.9)
    figure.bind("Arm.R")
    x = figure.arm("L", SKIN, 0.9)
    for side in SIDES.values():
        plain.box((0.06, 0.36, 0.07), WOOD, (x, side * 0.16, 0.55), bevel=0, turn=(side * 12, 0, 0))
        plain.box((0.05, 0.34, 0.05), WOOD, (x, side * 0.46, 0.68), bevel=0, turn=(side * 38, 0, 0))
    plain.box((0.015, 1.16, 0.015), BONE, (x, 0, 0.78), bevel=0)
    figure.bind("Arm.L")
    figure.finish("Archer", clips.shoot, 0.95)


def ogre() -> None:
    hide = ("#5d7a3c", "#93b35a")
    figure = Figure(0.55)
    plain, colors = figure.plain, figure.colors
    figure.legs(hide, 1.3)
    plain.ball(0.46, hide, (0, 0.02, 0.82), sides=10, scale=(1.05, 0.92, 0.95))
    colors.lathe([(0.5, 0.3), (0.45, 0.68)], CLOTH, sides=10, smooth=True)
    colors.box((0.8, 0.07, 0.85), CLOTH, (0, -0.43, 0.76), bevel=0, turn=(-14, 0, 0))
    plain.cylinder(0.47, 0.1, LEATHER, (0, 0.01, 0.62), sides=10)
    plain.ball(0.1, BONE, (0, 0.46, 0.67), sides=6)
    figure.bind("Torso")
    plain.ball(0.25, hide, (0, 0.12, 1.34), sides=9)
    plain.box((0.4, 0.3, 0.16), hide, (0, 0.24, 1.2), bevel=0.05)
    colors.lathe([(0.26, 1.43), (0.19, 1.57), (0, 1.63)], CLOTH, (0, 0.11, 0), sides=8, smooth=True)
    for side in SIDES.values():
        plain.cone(0.04, 0.16, BONE, (side * 0.13, 0.37, 1.25), sides=4)
        plain.box((0.07, 0.04, 0.05), "#ffe14a", (side * 0.09, 0.35, 1.38), bevel=0)
        plain.cone(0.07, 0.22, hide, (side * 0.2, 0.1, 1.36), sides=4, turn=(0, side * 80, 0))
    for angle in range(0, 360, 60):
        plain.lathe([(0.06, 0.2), (0, 0.42)], GOLD, (0, 0.11, 1.38), sides=4, turn=(38, 0, angle))
    figure.bind("Head")
    for name, side in SIDES.items():
        x = figure.arm(name, hide, 1.55)
        plain.cone(0.07, 0.24, BONE, (x + side * 0.06, 0, 1.15), sides=5, turn=(0, side * 25, 0))
        if side > 0:
            club = [(0, -0.2), (0.05, -0.2), (0.07, 0.3), (0.19, 0.8), (0.14, 0.98), (0, 1)]
            plain.lathe(club, WOOD, (x, 0, 0.58), sides=7, turn=(-85, 0, 0))
            for angle in range(0, 360, 72):
                plain.lathe([(0.06, 0.14), (0, 0.32)], STEEL, (x, 0.78, 0.65), sides=4, turn=(0, angle, 0))
        figure.bind(f"Arm.{name}")
    figure.finish("Ogre", clips.strike, 2.1)


PREFABS = {"warrior": warrior, "archer": archer, "ogre": ogre}
