"""The first level, which teaches one thing on each island. It runs along +Y."""

import scene_kit as kit

from platformer import buildings, course, landscape
from platformer.hero import add_hero
from platformer.landscape import Island
from platformer.palette import DAY


def home() -> None:
    land = Island("Home", DAY, (0, 0, 0), 8.5)
    add_hero(land.at(0, -1.5))
    kit.add("Cottage", buildings.cottage(), land.at(-5.2, 2.8, clear=2.6), turn=(0, 0, 40), collider="convex")
    land.path((0, -6), (0, 1), (0.6, 4), (1, 8))
    land.path((-3.4, 0.6), (-0.5, -0.6))
    land.trees((5.6, 4.6, 1), (7, 0.5, -1), (-6.9, -2.4, 0), (6.4, -4, 0))
    land.fence(64, 103, 118)
    course.sign(land.at(2.4, 0.6), "WASD to run, Space to jump. Q and E turn the view, or click to use the mouse")
    course.coins(land.at(0.3, 2), land.at(0.9, 6.5), 3)
    course.bridge("Footbridge", (1, 8.2, 0), 6)
    course.coins((1, 9, 0), (1, 13.5, 0), 3)
    land.overgrow()


def orchard() -> None:
    land = Island("Orchard", DAY, (2, 20, 0), 6.5)
    land.path((-1, -5.5), (-1, 0), (-3.4, 5))
    land.trees((4.8, 2.6, 2), (4.8, -2.6, -1))
    course.sign(land.at(-3.2, -3.2), "Hop on slimes. Jump again in the air to go farther")
    course.slime(land.at(-3, 0.5), (4.5, 0, 0), 6)
    course.coins(land.at(-1.6, 2.2), land.at(-3, 4.8), 2)
    land.overgrow()
    last = (-1.0, 25.0, 0.0)
    for index, at in enumerate(((-4.0, 29.5, 0.8), (-8.5, 34.5, 1.6), (-5.0, 40.0, 2.4))):
        Island(f"Stone{index + 1}", DAY, at, 2).overgrow()
        course.coins([(a + b) / 2 for a, b in zip(last, at, strict=True)], at, 2)
        last = at
    nook = Island("Nook", DAY, (-17, 35, 2.6), 2)
    course.gem("NookGem", nook.at(0, 0))
    nook.overgrow()


def mill() -> None:
    land = Island("Mill", DAY, (2, 51.5, 2.4), 8.5)
    course.checkpoint("MillFlag", land.at(-1.2, -6))
    landscape.windmill(land.at(4, 3, clear=2.6), -15)
    course.stairs("Terrace", land.at(-3, -1, clear=2), 8, 4)
    land.at(-3, 2, clear=2)
    land.at(-3, 5, clear=2.8)
    land.path((-4, -6.5), (-3, -1))
    land.trees((-7, -1.5, 1), (-6.6, 2.6, -1))
    course.coins(land.at(-3, -0.5, 0.4), land.at(-3, 3.5, 2.4), 4)
    course.spring("MillSpring", land.at(6, -3.5))
    course.coins(land.at(6, -3.5, 2), land.at(6, -3.5, 5), 3)
    land.overgrow()
    perch = Island("Perch", DAY, (13.5, 46, 8), 2)
    course.gem("PerchGem", perch.at(0, 0))
    perch.overgrow()
    course.shuttle("Ferry", (-1, 61.6, 4.8), (0, 10.4, 0), 8)
    course.coins((-1, 63.5, 4.8), (-1, 70.5, 4.8), 4)


def yard() -> None:
    land = Island("Yard", DAY, (-1, 83.5, 4.8), 8.5)
    course.checkpoint("YardFlag", land.at(1.8, -6))
    course.sign(land.at(-4.6, -4.6), "Push a crate onto the yellow plate")
    course.crate("Crate", land.at(-2.5, -2))
    land.at(-2.5, 0.5, clear=1.5)
    course.plate(land.at(-2.5, 3, clear=1.6), "Drawbridge")
    for x, y, z in ((4.4, 1.4, 0), (5.7, 1.6, 0), (5.05, 1.5, 1.25)):
        course.crate("SpareCrate", land.at(x, y, z))
    course.coins(land.at(5.05, 1.5, 2.6), land.at(5.05, 1.5, 4.4), 3)
    land.path((0, -7.5), (0.6, 0), (0, 8))
    land.trees((-6.8, 1.5, 2), (6, -4, 0), (4.2, 6, -1), (-5.4, 5.4, -1))
    land.fence(0, 15, 30, 108, 72)
    land.overgrow()
    course.bridge("Drawbridge", (-1, 91.8, 4.8), 13, body="kinematic", script="drawbridge.rb")
    course.coins((-1, 93.5, 4.8), (-1, 103, 4.8), 5)


def thorns() -> None:
    land = Island("Thorns", DAY, (-1, 111, 4.8), 6.5)
    course.checkpoint("ThornsFlag", land.at(2, -4.6))
    for x in (-4, -2, 0, 2, 4):
        course.spikes(land.at(x, -0.5, clear=1.3))
    course.coins(land.at(0, -2.6), land.at(0, 1.6), 4, arc=1.6)
    course.spring("ThornsSpring", land.at(0.8, 4.6))
    course.coins(land.at(0.8, 4.6, 2.5), land.at(0.8, 4.6, 5.5), 3)
    land.trees((-4, 3.8, 1))
    land.overgrow()

    land = Island("Lookout", DAY, (4, 124, 10), 4.5)
    course.checkpoint("LookoutFlag", land.at(-1, -0.5))
    course.sign(land.at(0.4, 3), "Sandstone crumbles. Keep moving!")
    land.at(2.8, 2.8, clear=1.5)
    land.trees((-2.8, 2.4, -1))
    land.overgrow()
    course.crumbling("Slab", (9.5, 130, 10), (13, 134, 10.4), (15.5, 138.5, 10.8))


def summit() -> None:
    land = Island("Ring", DAY, (17, 148.5, 10.8), 6.5)
    course.sweeper("Sweeper", land.at(0, 0, clear=4.4), 4.6, 60)
    course.coin_ring(land.center, 3, 8)
    land.overgrow(solid_things=False)
    course.crumbling("SideSlab", (27, 149, 11.2), (31.5, 151, 11.8))
    hideout = Island("Hideout", DAY, (37, 153, 12.4), 2)
    course.gem("HideoutGem", hideout.at(0, 0))
    hideout.overgrow()
    course.shuttle("Lift", (17, 158.5, 10.8), (0, 0, 6.2), 7)

    land = Island("Summit", DAY, (17, 170, 17), 8.5)
    course.checkpoint("SummitFlag", land.at(2.2, -6.4))
    course.slime(land.at(-4, -3.6), (8, 0, 0), 7)
    course.goal(land.at(0, 2, clear=3.6))
    land.path((0, -8), (0, -1.5))
    course.coin_ring(land.at(0, 2), 4.4, 8)
    land.trees((-6.2, 4, 1), (6.2, 4, 1), (-3, 7.2, -1), (3, 7.2, -1), (-7.2, -1, 2), (7.2, -1, 2))
    land.overgrow()


def build() -> None:
    kit.new_level()
    kit.environment(
        sky_top="#3d8cf5",
        sky_horizon="#8fd0ff",
        ground_color="#86bdf5",
        fog_density=0.0013,
        ambient=1.0,
        contrast=1.08,
        saturation=1.15,
        shadows=0.88,
        shadow_cascades=2,
        shadow_distance=60,
        ambient_occlusion=0,
        reflections=0,
        bake_probes=40000,
    )
    kit.sun((-0.48, 0.56, -0.72), 4.0, "#ffecc8")
    course.rules("Sunny Meadows", next_level="lantern_heights")
    for stage in (home, orchard, mill, yard, thorns, summit):
        stage()
    far = [(-34, 52, 3, 1.4), (36, 48, -3, 1.6), (30, 92, 11, 1.3), (-40, 108, 13, 2), (62, 125, 4, 2.2)]
    landscape.backdrop(DAY, [*far, (-22, 160, 20, 1.5), (-38, 8, -6, 1.3), (30, -14, -4, 1.2), (50, 210, 22, 2)])
    landscape.balloon((22, 40, 7))
    landscape.balloon((-22, 128, 15))
