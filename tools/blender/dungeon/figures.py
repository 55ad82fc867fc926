"""The hero, the villagers and the enemies: one skeleton, with parts that each follow one bone. They face +Y."""

import bpy
import rig_kit
import scene_kit as kit
from rig_kit import Bone, Weights
from shape_kit import Paint, Shape

from dungeon.clips import CLIPS, SIDES
from dungeon.palette import BONE, DARK, DARK_WOOD, GOLD, IRON, LEATHER, RED, SKIN, STEEL, WOOD, glowing, metal

FIGHTING = ("Idle", "Run", "Attack", "Die")
TALKING = ("Idle", "Talk")
HEAD = 1.38  # The height of its middle.


class Figure:
    def __init__(self, shoulders: float = 0.3) -> None:
        self.shape, self.shoulders = Shape(), shoulders
        self.weights: list[Weights] = []
        self.bone = "Hips"
        self.bones = [
            Bone("Hips", None, (0, 0, 0.62), (0, 0, 0.7)),
            Bone("Torso", "Hips", (0, 0, 0.7), (0, 0, 1.1)),
            Bone("Head", "Torso", (0, 0, 1.14), (0, 0, 1.6)),
        ]
        for name, side in SIDES.items():
            x, hip = side * shoulders, side * 0.12
            self.bones += [
                Bone(f"Arm.{name}", "Torso", (x, 0, 1.05), (x, 0, 0.84)),
                Bone(f"Forearm.{name}", f"Arm.{name}", (x, 0, 0.84), (x, 0, 0.62)),
                # What is held stands along this bone: a blade points ahead, and a shield is upright.
                Bone(f"Hand.{name}", f"Forearm.{name}", (x, 0, 0.6), (x, 0.1, 0.6) if side > 0 else (x, 0, 0.7)),
                Bone(f"Leg.{name}", "Hips", (hip, 0, 0.62), (hip, 0, 0.33)),
                Bone(f"Shin.{name}", f"Leg.{name}", (hip, 0, 0.33), (hip, 0, 0.02)),
            ]

    def on(self, bone: str) -> Shape:
        """What is added to the shape from now on follows this bone."""
        self.weights += [{self.bone: 1}] * (len(self.shape.corners) - len(self.weights))
        self.bone = bone
        return self.shape

    def arms(self, sleeve: Paint, skin: Paint, thick: float = 0.075) -> None:
        for name, side in SIDES.items():
            x = side * self.shoulders
            upper = [(0, 0.8), (thick, 0.82), (thick * 1.3, 1.05), (0, 1.13)]
            self.on(f"Arm.{name}").lathe(upper, sleeve, (x, 0, 0), sides=6)
            self.on(f"Forearm.{name}").cylinder(thick * 0.9, 0.23, skin, (x, 0, 0.63), sides=6)
            self.shape.ball(thick * 0.8 + 0.03, skin, (x, 0, 0.6), sides=6)

    def legs(self, trousers: Paint, boots: Paint, thick: float = 0.09) -> None:
        for name, side in SIDES.items():
            self.on(f"Leg.{name}").cylinder(thick, 0.36, trousers, (side * 0.12, 0, 0.3), sides=6)
            self.on(f"Shin.{name}").cylinder(thick * 1.08, 0.3, boots, (side * 0.12, 0, 0.04), sides=6)
            self.shape.box((thick + 0.08, 0.27, 0.11), boots, (side * 0.12, 0.05, 0.055), bevel=0)

    def tunic(self, cloth: Paint, hem: float = 0.5, girth: float = 1) -> None:
        skirt = [(0, hem), (0.27 + (0.5 - hem) * 0.2, hem), (0.21, 0.74)]
        self.on("Hips").lathe(skirt, cloth, scale=(girth, girth * 0.85, 1))
        chest = [(0.2, 0.68), (0.26, 1.0), (0.2, 1.12), (0, 1.16)]
        self.on("Torso").lathe(chest, cloth, scale=(girth, girth * 0.8, 1))
        self.shape.cylinder(0.228, 0.08, LEATHER, (0, 0, 0.68), scale=(girth, girth * 0.86, 1))
        self.shape.box((0.1, 0.04, 0.1), GOLD, (0, 0.19 * girth, 0.72), bevel=0)

    def head(self, skin: Paint) -> Shape:
        return self.on("Head").ball(0.27, skin, (0, 0, HEAD)).ball(0.045, skin, (0, 0.27, HEAD - 0.04), sides=6)

    def turning_eyes(self, iris: str) -> None:
        for name, side in SIDES.items():
            x, z = side * 0.1, HEAD + 0.045
            self.bones.append(Bone(f"Eye.{name}", "Head", (x, 0.2, z), (x, 0.3, z)))
            self.on(f"Eye.{name}").ball(0.08, "#ffffff", (x, 0.2, z), sides=9)
            self.shape.ball(0.042, iris, (x, 0.266, z), sides=8, scale=(1, 0.55, 1))

    def glowing_eyes(self, color: str, ahead: float = 0.235) -> None:
        for side in (-1, 1):
            self.on("Head").ball(0.04, color, (side * 0.1, ahead, HEAD + 0.04), sides=6, finish=glowing(color, 4))

    def finish(self, name: str, clips: tuple[str, ...]) -> None:
        self.on("Hips")
        rig = rig_kit.armature(name, self.bones)
        rig_kit.skin(kit.add(f"{name}.Body", self.shape.mesh(name), parent=rig), rig, self.weights)
        bpy.context.scene.render.fps = 15
        for clip in clips:
            rig_kit.clip(rig, clip, *CLIPS[clip])


def hero() -> None:
    figure, hair = Figure(), ("#6b2f16", "#b5562a")
    figure.tunic(("#1f5596", "#3a8ad6"))
    figure.arms(("#1f5596", "#3a8ad6"), SKIN)
    figure.legs("#d9c9a3", LEATHER)
    figure.on("Torso").ring(0.16, 0.065, RED, (0, 0, 1.13), sides=8)
    figure.shape.box((0.42, 0.04, 0.62), RED, (0, -0.27, 0.82), bevel=0, turn=(-12, 0, 0))
    head = figure.head(SKIN).ball(0.28, hair, (0, -0.05, HEAD + 0.05), scale=(1.03, 1, 0.92))
    for side in (-1, 1):
        head.ball(0.036, DARK, (side * 0.1, 0.245, HEAD), sides=6, scale=(1, 0.6, 1.5))
        head.lump(0.1, hair, (side * 0.09, 0.17, HEAD + 0.17), detail=1, scale=(1.3, 1, 0.7))
    figure.finish("Hero", FIGHTING)


def elder() -> None:
    figure, robe, white = Figure(), ("#4a2a78", "#8657b8"), ("#c9c6c4", "#ffffff")
    figure.tunic(robe, hem=0.03)
    figure.arms(robe, SKIN, 0.085)
    head = figure.head(SKIN).ball(0.26, white, (0, -0.08, HEAD - 0.03), scale=(1.12, 1, 0.8))
    head.lathe([(0, -0.48), (0.13, -0.26), (0.19, -0.1), (0, -0.04)], white, (0, 0.17, HEAD - 0.03), sides=8)
    for side in (-1, 1):
        head.box((0.14, 0.05, 0.04), white, (side * 0.11, 0.22, HEAD + 0.15), bevel=0, turn=(0, side * 14, 0))
    figure.turning_eyes("#14305c")
    figure.on("Hand.R").cylinder(0.03, 1.6, WOOD, (0.3, -0.36, -0.05), sides=6, turn=(-30, 0, 0))
    figure.shape.lump(0.09, "#7fe0ff", (0.3, 0.46, 1.37), detail=1, finish=glowing("#40b8ff", 2))
    figure.finish("Elder", TALKING)


def herbalist() -> None:
    figure, dress, hair = Figure(), ("#2c6b3c", "#5aa856"), ("#c98a2a", "#f5cd62")
    figure.tunic(dress, hem=0.05)
    figure.on("Hips").box((0.3, 0.03, 0.5), "#f4ead2", (0, 0.24, 0.44), bevel=0, turn=(11, 0, 0))
    figure.arms("#f4ead2", SKIN)
    head = figure.head(SKIN).ball(0.285, hair, (0, -0.06, HEAD + 0.04)).ball(0.13, hair, (0, -0.16, 1.72), sides=8)
    for side in (-1, 1):
        head.ball(0.07, hair, (side * 0.25, 0.06, 1.16), sides=6, scale=(1, 1, 2.6))
    figure.turning_eyes("#1d4a24")
    figure.finish("Herbalist", TALKING)


def goblin() -> None:
    figure, green = Figure(0.28), ("#2f8a72", "#62cfa0")
    figure.tunic(("#7a1f24", "#c23a30"), girth=0.92)
    figure.arms(green, green, 0.06)
    figure.legs(green, green, 0.065)
    head = figure.on("Head").ball(0.28, green, (0, 0, HEAD - 0.02), scale=(1.15, 1, 0.9))
    head.cone(0.07, 0.22, green, (0, 0.23, HEAD - 0.04), sides=5, turn=(-100, 0, 0))
    head.cone(0.22, 0.4, RED, (0, -0.04, HEAD + 0.15), sides=7, turn=(24, 0, 0))
    for side in (-1, 1):
        head.cone(0.12, 0.4, green, (side * 0.26, 0, HEAD), sides=5, turn=(0, side * 72, 0), scale=(1, 0.4, 1))
        head.cone(0.025, 0.08, BONE, (side * 0.1, 0.235, HEAD - 0.17), sides=4)
    figure.glowing_eyes("#ffd21f", 0.25)
    club = [(0, -0.1), (0.035, -0.1), (0.04, 0.2), (0.11, 0.55), (0, 0.65)]
    figure.on("Hand.R").lathe(club, WOOD, (0.28, 0, 0.6), sides=6, turn=(-90, 0, 0))
    figure.finish("Goblin", FIGHTING)


def skeleton() -> None:
    figure = Figure(0.27)
    figure.on("Hips").lathe([(0.22, 0.48), (0.17, 0.7), (0, 0.7)], ("#2c2440", "#54427a"), sides=7, scale=(1, 0.8, 1))
    figure.on("Torso").cylinder(0.04, 0.5, BONE, (0, -0.05, 0.68), sides=5)
    for radius, height in ((0.13, 0.84), (0.17, 0.94), (0.19, 1.05)):
        figure.shape.ring(radius, 0.03, BONE, (0, 0, height), sides=7, scale=(1.1, 0.8, 1))
    figure.arms(BONE, BONE, 0.04)
    figure.legs(BONE, BONE, 0.042)
    head = figure.on("Head").ball(0.25, BONE, (0, 0, HEAD + 0.03), sides=10)
    head.box((0.24, 0.22, 0.14), BONE, (0, 0.09, HEAD - 0.17), bevel=0.03)
    head.box((0.2, 0.02, 0.025), DARK, (0, 0.2, HEAD - 0.18), bevel=0)
    for side in (-1, 1):
        head.ball(0.08, DARK, (side * 0.1, 0.18, HEAD + 0.04), sides=6)
    figure.glowing_eyes("#58e0ff")
    figure.on("Hand.R").box((0.025, 0.7, 0.09), STEEL, (0.27, 0.42, 0.6), bevel=0, finish=metal())
    figure.shape.box((0.05, 0.04, 0.22), IRON, (0.27, 0.09, 0.6), bevel=0)
    figure.finish("Skeleton", FIGHTING)


def ogre() -> None:
    figure, hide = Figure(0.46), ("#7a4a52", "#bd7f72")
    figure.on("Hips").lathe([(0, 0.42), (0.36, 0.42), (0.33, 0.7)], DARK_WOOD, scale=(1, 0.85, 1))
    figure.on("Torso").ball(0.38, hide, (0, 0.02, 0.9), scale=(1.08, 0.9, 0.92))
    figure.shape.ring(0.33, 0.05, IRON, (0, 0.02, 0.68), sides=10, scale=(1, 0.88, 1))
    figure.shape.box((0.66, 0.05, 0.75), RED, (0, -0.36, 0.78), bevel=0, turn=(-8, 0, 0))
    figure.arms(hide, hide, 0.115)
    figure.legs(hide, LEATHER, 0.115)
    for name, side in SIDES.items():
        figure.on(f"Arm.{name}").ball(0.19, IRON, (side * 0.46, 0, 1.08), sides=8, scale=(1, 1, 0.7), finish=metal())
        figure.shape.cone(0.06, 0.22, BONE, (side * 0.5, 0, 1.17), sides=5, turn=(0, side * 25, 0))
    head = figure.on("Head").ball(0.22, hide, (0, 0.07, HEAD - 0.02), sides=10)
    head.box((0.36, 0.26, 0.15), hide, (0, 0.17, HEAD - 0.14), bevel=0.05)
    head.cylinder(0.17, 0.08, GOLD, (0, 0.06, HEAD + 0.13), sides=6, finish=metal())
    for x, y in ((0.13, 0.13), (-0.13, 0.13), (0, 0.2), (0.12, -0.03), (-0.12, -0.03)):
        head.cone(0.045, 0.15, GOLD, (x, y, HEAD + 0.2), sides=4, finish=metal())
    for side in (-1, 1):
        head.cone(0.035, 0.17, BONE, (side * 0.13, 0.28, HEAD - 0.1), sides=5)
    figure.glowing_eyes("#ff4a1f", 0.245)
    figure.on("Hand.R").cylinder(0.04, 0.9, DARK_WOOD, (0.46, -0.15, 0.6), sides=6, turn=(-90, 0, 0))
    figure.shape.box((0.26, 0.26, 0.44), IRON, (0.46, 0.75, 0.6), bevel=0.04, finish=metal())
    figure.finish("Ogre", (*FIGHTING, "Slam"))


ALL = {build.__name__: build for build in (hero, elder, herbalist, goblin, skeleton, ogre)}
