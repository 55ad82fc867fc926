"""The second level, at dusk, which mixes what the first one taught. It runs along +Y."""

import scene_kit as kit

from platformer import buildings, course, landscape
from platformer.hero import add_hero
from platformer.landscape import Island
from platformer.palette import DUSK


def camp() -> None:
    land = Island("Camp", DUSK, (0, 0, 0), 8.5)
    add_hero(land.at(0, -1.5))
    kit.add("Cottage", buildings.cottage(), land.at(5.4, 2.6, clear=2.6), turn=(0, 0, -45), collider="convex")
    land.path((0, -6), (-0.5, 2), (0, 8))
    land.lanterns((-2.2, 0.8), (2, 6.8))
    land.trees((-5.6, 4.8, 1), (-7, 0.4, -1), (6.6, -3, 0), (-4.8, -5.6, 2))
    land.fence(108, 123)
    course.sign(land.at(2.2, -1), "Climb to the lighthouse before night falls")
    course.coins(land.at(-0.4, 2), land.at(0, 6.5), 3)
    land.overgrow()
    course.crumbling("Slab", (0, 12, 0.3), (-3, 16.3, 0.9), (0, 20.6, 1.5))


def fair() -> None:
    land = Island("Green", DUSK, (1, 30.5, 1.5), 6.5)
    course.checkpoint("GreenFlag", land.at(1.6, -4.6))
    course.slime(land.at(-4, -1), (8, 0, 0), 6)
    course.slime(land.at(4, 2), (-8, 0, 0), 5)
    course.coins(land.at(0, -2.5), land.at(0, 3.5), 4)
    land.lanterns((-2.6, 4.8))
    land.trees((4, 4.2, 0), (-4.6, -3.6, -1))
    land.overgrow()
    course.carousel("Carousel", (1, 46, 1.5), 6, 3, 14)
    course.coin_ring((1, 46, 1.5), 6, 10)
    hub = Island("Hub", DUSK, (1, 46, 4), 2)
    course.gem("HubGem", hub.at(0, 0))
    hub.overgrow()


def springs() -> None:
    land = Island("Traps", DUSK, (1, 61.5, 1.5), 6.5)
    course.checkpoint("TrapsFlag", land.at(2, -4.4))
    for index, x in enumerate((-4, -2, 0, 2, 4)):
        course.spikes(land.at(x, 0, clear=1.3), period=3, phase=index * 0.12)
    course.coins(land.at(-4, 0), land.at(4, 0), 5)
    course.spring("Spring1", land.at(-1, 4.6))
    land.lanterns((2.6, 3.6))
    land.trees((-4.6, 3.4, 1))
    land.overgrow()
    for name, at in (("Spring2", (-4, 72.5, 5.5)), ("Spring3", (2, 78, 10))):
        step = Island(f"{name}Rock", DUSK, at, 2)
        course.spring(name, step.at(0, 0))
        course.coins(step.at(0, 0, 2), step.at(0, 0, 5), 3)
        step.overgrow()
    eyrie = Island("Eyrie", DUSK, (10, 78, 14.5), 2)
    course.gem("EyrieGem", eyrie.at(0, 0))
    eyrie.overgrow()


def depot() -> None:
    land = Island("Depot", DUSK, (2, 91.5, 14.5), 8.5)
    course.checkpoint("DepotFlag", land.at(-2, -6))
    course.crate("Crate", land.at(3, -3))
    land.at(3, 0.5, clear=2)
    course.plate(land.at(3, 4, clear=1.6), "Drawbridge")
    course.slime(land.at(-5, 1), (5, 0, 0), 4.5)
    course.coins(land.at(-5, 1), land.at(-1, 1), 3)
    land.path((0, -7.5), (-0.4, 0), (0, 8))
    land.lanterns((-2.2, 6.6), (5.2, -0.5))
    land.trees((-6.4, 4, 2), (-6.6, -3, -1), (6.4, 4, 0))
    land.fence(0, 15, 60, 120)
    land.overgrow()
    course.bridge("Drawbridge", (2, 99.8, 14.5), 13, body="kinematic", script="drawbridge.rb")
    course.coins((2, 101.5, 14.5), (2, 111, 14.5), 5)


def crossing() -> None:
    land = Island("Ring", DUSK, (2, 119, 14.5), 6.5)
    course.checkpoint("RingFlag", land.at(2, -5.4))
    course.sweeper("Sweeper", land.at(0, 0.4, clear=4.2), 4.2, -95)
    course.coin_ring(land.at(0, 0.4), 2.8, 8)
    land.lanterns((-5.4, -2), (-3.6, 4.6))
    land.overgrow(solid_things=False)
    course.shuttle("Slider1", (-0.5, 129, 14.5), (5, 0, 0), 7)
    course.shuttle("Slider2", (-0.5, 134.2, 15), (5, 0, 0), 7, phase=0.5)
    course.coins((2, 129, 14.5), (2, 134.2, 15), 3, arc=1.5)

    land = Island("Rest", DUSK, (2, 142.5, 15), 4.5)
    course.checkpoint("RestFlag", land.at(1.8, -1))
    land.lanterns((-2, 1.5))
    land.at(0, 3.5, clear=1.5)
    land.at(3.6, 0.5, clear=2)
    land.overgrow()
    course.crumbling("SideSlab", (10, 143, 15.4), (14.5, 145, 16), (18.5, 148, 16.6))
    grotto = Island("Grotto", DUSK, (23.5, 151, 17.2), 2)
    course.gem("GrottoGem", grotto.at(0, 0))
    grotto.overgrow()
    course.shuttle("Lift", (2, 150.3, 15), (0, 0, 5.5), 6)
    course.crumbling("HighSlab", (0, 155.5, 20.5), (-3, 159.8, 21.2))


def beacon() -> None:
    land = Island("Beacon", DUSK, (-5, 172, 22), 8.5)
    course.checkpoint("BeaconFlag", land.at(2.6, -6))
    course.goal(land.at(0, -0.5, clear=3.6))
    kit.add("Lighthouse", buildings.lighthouse(), land.at(0, 5.6, clear=2.8), collider="convex")
    course.coin_ring(land.at(0, -0.5), 4.2, 6)
    land.lanterns((-4.2, -3.6), (4.6, -3))
    land.trees((-5.8, 4, 1), (5.8, 4, 0), (-7.2, 0, -1), (7.2, 0.4, -1))
    land.overgrow()


def build() -> None:
    kit.new_level()
    kit.environment(
        sky_top="#3a46b0",
        sky_horizon="#f09078",
        ground_color="#4a4298",
        ambient=1.2,
        exposure=1.2,
        bloom=0.25,
        saturation=1.1,
        vignette=0.25,
        shadow_cascades=2,
        shadow_distance=60,
        ambient_occlusion=0,
        reflections=0,
        bake_probes=40000,
    )
    kit.sun((0.8, 0.35, -0.38), 2.2, "#ffbf8a")
    course.rules("Lantern Heights", next_level="main", last=True)
    for stage in (camp, fair, springs, depot, crossing, beacon):
        stage()
    far = [(-32, 46, 4, 1.4), (34, 55, 0, 1.7), (-34, 96, 17, 1.6), (42, 108, 19, 1.9), (-52, 150, 14, 2.2)]
    landscape.backdrop(DUSK, [*far, (34, 190, 28, 1.6), (34, 6, -6, 1.3), (-30, -12, -3, 1.2)])
    landscape.balloon((-19, 60, 11))
    landscape.balloon((22, 128, 22))
