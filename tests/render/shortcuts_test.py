"""Work that a frame leaves out, which must not show in its picture."""

import random

import numpy as np
import pytest
from levels import box, quad, sphere, turn
from pictures import BLACK_SKY, plan_camera, sheet, shoot, stage, sun

# It draws the same pixels as an opaque material, and hides nothing from the culling.
CUT_OUT = {"alphaMode": "MASK"}


def add_balls(level, rng, count=60):
    ball = level.mesh(sphere(0.3), level.unlit((1, 0, 0)))
    for _ in range(count):
        level.node("Ball", (rng.uniform(-4, 4), rng.uniform(-3, 3), rng.uniform(-20, -6)), mesh=ball)


def walls_and_balls(seed, **material):
    level, rng = stage(**BLACK_SKY), random.Random(seed)
    if seed % 4 == 3:
        lens = {"xmag": 5, "ymag": 4, "znear": 0.1, "zfar": 60}
        level.node("Camera", (0, 0, 5), camera=level.add("cameras", type="orthographic", orthographic=lens))
    else:
        level.camera(rotation=turn(rng.uniform(-8, 8), rng.uniform(-8, 8), rng.uniform(0, 360)))
    add_balls(level, rng)
    for _ in range(14):
        shape = rng.choice([box(rng.uniform(1, 4), rng.uniform(1, 4), 0.2), quad(2, 3), quad(0.4, 30)])
        color = [rng.random() for _ in range(3)]
        level.node(
            "Wall",
            (rng.uniform(-3, 3), rng.uniform(-3, 3), rng.uniform(-8, 1)),
            mesh=level.mesh(shape, level.unlit(color, doubleSided=rng.random() < 0.3, **material)),
            rotation=turn(rng.uniform(-70, 70), rng.choice((0, 180)), rng.uniform(0, 360)),
            scale=[rng.choice((1, -1)), 1, 1],
        )
    return level


@pytest.mark.parametrize("seed", range(8))
def test_what_walls_hide_is_not_drawn_and_the_picture_is_the_same(seed):
    culled, whole = (shoot(walls_and_balls(seed, **m), size=(200, 130)) for m in ({}, CUT_OUT))
    assert culled.differs(whole) == 0 and culled.stats["triangles"] < whole.stats["triangles"]


def test_what_shows_through_a_crack_of_one_pixel_is_drawn():
    level = stage(**BLACK_SKY)
    level.camera()
    ball = level.mesh(sphere(0.3, 120), level.unlit((1, 0, 0)))
    level.node("Ball", (0, 0, -5), mesh=ball)
    for side in (-1, 1):
        level.block("Wall", (side * 5.01, 0, 0), (10, 10, 0.1), material=level.unlit((0, 0, 1)))
    red = shoot(level, size=(95, 95)).pixels[..., 0] > 0.5
    assert red.any(0).sum() == 1


def test_what_a_wall_hid_shows_in_the_frame_that_the_wall_goes():
    level = stage(**BLACK_SKY)
    level.camera()
    add_balls(level, random.Random(1))
    bare = shoot(level)
    level.block("Wall", size=(20, 20, 1), material=level.unlit())
    assert shoot(level).stats["triangles"] < 100
    assert shoot(level, frames=3, script='find("Wall").visible = false if Time.steps == 2').differs(bare) == 0


def yard(walker_at, post=True):
    level = stage(**BLACK_SKY, shadow_cascades=1)
    plan_camera(level)
    sheet(level, "Floor")
    sun(level, tilt=45)
    level.block("Walker", walker_at)
    if post:
        level.node("Post", (-3, 1, -3), mesh=level.mesh(sphere(0.8, 12), level.material()))
    return level


def test_only_what_moves_is_drawn_to_the_sun_s_map_again():
    walk = 'find("Walker").transform.position = [Time.steps * 0.5 - 3.5, 1, 2]'
    moved, placed = shoot(yard((-3, 1, 2)), frames=7, script=walk), shoot(yard((0, 1, 2)))
    assert moved.differs(placed) == 0
    assert moved.stats["triangles"] == placed.stats["triangles"] - len(sphere(rings=12)["indices"]) // 3 - 2

    felled = shoot(yard((-3, 1, 2)), frames=7, script=f'{walk}; find("Post").destroy if Time.steps == 4')
    assert felled.differs(shoot(yard((0, 1, 2), post=False))) == 0


def test_a_crowd_of_fine_meshes_is_lit_as_one_alone_would_be():
    def crowd(metallic):
        level = stage()
        plan_camera(level)
        sheet(level, "Floor")
        sun(level, tilt=30)
        ball = level.mesh(sphere(0.9), level.material((0.9, 0.5, 0.2), 0.8, metallic))
        for index in range(16):
            level.node("Ball", (index % 4 * 2.4 - 3.6, 1, index // 4 * 2.4 - 3.6), mesh=ball)
        return shoot(level)

    # Metal does not fit in what is gathered, so it is lit on the spot.
    gathered, direct = crowd(0), crowd(0.0001)
    assert gathered.stats["draw_calls"] == direct.stats["draw_calls"] + 1
    assert np.abs(gathered.pixels - direct.pixels).mean() < 0.004


def test_a_heavy_mesh_is_drawn_lighter_from_afar_and_looks_the_same():
    def ball(**material):
        level = stage()
        level.camera(at=(0, 0, 6))
        pattern = level.texture([[[255, 0, 0, 255], [0, 0, 255, 255]]] * 2)
        level.node("Ball", mesh=level.mesh(sphere(1, 60), level.material((1, 1, 1), texture=pattern, **material)))
        return shoot(level)

    lighter, full = ball(), ball(**CUT_OUT)  # Foliage keeps all of its vertices.
    assert lighter.stats["triangles"] < full.stats["triangles"] / 8
    assert np.abs(lighter.pixels - full.pixels).mean() < 0.004
