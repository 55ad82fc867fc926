"""Terrains as they are drawn, and from Ruby."""

import io

import numpy as np
import pytest
from engine import redgem
from levels import png, turn, write_game
from pictures import BLACK_SKY, WHITE_SKY, plan_camera, shoot, stage, sun
from PIL import Image

MAGENTA_SKY = dict.fromkeys(WHITE_SKY, "#ff00ff")


def heights(shares):
    out = io.BytesIO()
    Image.fromarray((np.asarray(shares) * 65535).round().astype(np.uint16)).save(out, "PNG")
    return out.getvalue()


def flat(**props):
    level = stage(**WHITE_SKY)
    plan_camera(level)
    level.node("Ground", props={"terrain_samples": 33, "terrain_size": 10} | props)
    return level


def test_paint_shows_each_layer_where_its_picture_says():
    paint = np.zeros((33, 33, 3))
    paint[:16, 17:], paint[17:, :16], paint[17:, 17:] = np.eye(3) * 255
    level = flat(
        terrain_paint="paint", terrain_color="#000", terrain_layer_2="red.png", terrain_layer_3_color="#0f0",
        terrain_layer_4="white", terrain_layer_4_color="#00f",
    )  # fmt: skip
    files = {
        "paint.png": png(paint),
        "images/red.png": png([[(255, 0, 0)] * 3] * 5),
        "images/white.png": png([[(255,) * 3]]),
    }
    shot = shoot(level, files)
    for place, color in {
        (0.2, 0.2): (0, 0, 0),
        (0.8, 0.2): (1, 0, 0),
        (0.2, 0.8): (0, 1, 0),
        (0.8, 0.8): (0, 0, 1),
    }.items():
        assert shot.at(*place) == pytest.approx(color, abs=0.15)


def test_a_stand_in_mesh_is_neither_drawn_nor_solid():
    level = stage(**WHITE_SKY)
    plan_camera(level)
    props = {"terrain_samples": 2, "terrain_size": 10, "terrain_color": "#0f0", "collider": "mesh"}
    level.block("Ground", size=(4, 4, 4), props=props, material=level.unlit((1, 0, 0)))
    shot = shoot(
        level, script="raise 'hit the stand-in' if Physics.raycast([0, 9, 0], [0, -1, 0], 20).point.y.abs > 0.001"
    )
    assert shot.at(0.5) == pytest.approx((0, 1, 0), abs=0.1)


def test_brushes_show_in_the_next_frame_with_their_shadows_and_cliffs():
    level = stage(**BLACK_SKY)
    plan_camera(level)
    sun(level, tilt=60)
    props = {"terrain_color": "#fff", "terrain_layer_2_color": "#f00", "terrain_layer_3_color": "#00f"}
    level.node("Ground", props={"terrain_samples": 65, "terrain_size": 10, "terrain_cliff_layer": 3} | props)
    script = """return unless (@n = (@n || 0) + 1) == 3
                Terrain.raise([-2, 0], radius: 1.5, strength: 3).paint([3, -3], layer: 2, radius: 2)"""
    before, after = shoot(level, script=script, frames=2), shoot(level, script=script, frames=3)
    assert np.ptp(before.pixels) < 0.01
    assert after.gray(0.55) < 0.05 * before.gray()
    assert after.at(0.8, 0.2)[1] < 0.1 * after.at(0.8, 0.2)[0]
    assert after.at(0.22)[0] < 0.1 * after.at(0.22)[2]
    assert after.gray(0.5, 0.9) == pytest.approx(before.gray(), rel=0.01)


@pytest.mark.parametrize("east_samples", [257, 65, 50])
def test_no_sky_shows_through_rough_ground_or_its_seams(east_samples):
    random = np.random.default_rng(1)
    west, east = random.random((257, 257)), random.random((east_samples, east_samples))
    west[:, -1] = np.interp(np.arange(257), np.linspace(0, 256, east_samples), east[:, 0])
    level = stage(**MAGENTA_SKY)
    for name, x in (("west", -256), ("east", 256)):
        props = {"terrain": name, "terrain_size": 512, "terrain_height": 2, "terrain_color": "#000"}
        level.node(name, (x, 0, 0), props)
    level.camera(at=(-70, 80, 250), rotation=turn(x=-36))
    shot = shoot(level, {"west.png": heights(west), "east.png": heights(east)}, size=(320, 240))
    assert shot.pixels.max() < 0.9
    assert shot.stats["triangles"] < 256 * 256 * 2 / 2


def test_light_runs_on_across_a_seam():
    z, x = np.mgrid[0:33, 0:65]
    hills = 0.5 + 0.4 * np.cos((x - 32) * 0.5) * np.cos(z * 0.3)

    def picture(**parts):
        level = stage(**WHITE_SKY, shadows=0)
        plan_camera(level, half_width=4)
        sun(level, tilt=50)
        for name, (at, size) in parts.items():
            level.node(name, (at, 0, 0), {"terrain": name, "terrain_size": size, "terrain_height": 2})
        pictures = {"whole": hills, "west": hills[:, :33], "east": hills[:, 32:]}
        return shoot(level, {f"{name}.png": heights(part) for name, part in pictures.items()})

    assert picture(whole=(0, 20)).differs(picture(west=(-5, 10), east=(5, 10))) < 0.003


def test_a_hollow_sees_less_sky_than_a_hill():
    script = (
        "@done ||= Terrain.raise([0, 0], radius: 999, strength: 3).lower([-2, 0], radius: 2).raise([2, 0], radius: 2)"
    )
    shot = shoot(flat(), script=script)
    assert shot.gray(0.3) < 0.6 * shot.gray(0.7)
    assert shot.gray(0.7) == pytest.approx(shot.gray(0.5, 0.03), rel=0.03)


def speckles():
    return png(np.random.default_rng(2).integers(40, 255, (8, 8, 1)).repeat(4, 0).repeat(4, 1).repeat(3, 2))


def test_a_layer_does_not_repeat_in_rows():
    level = flat(terrain_size=40, terrain_layer_1="speckles", terrain_layer_1_size=0.5)
    pixels = shoot(level, {"speckles.png": speckles()}, size=(400, 400)).pixels[..., 1]
    assert pixels.std() > 0.08
    for tiles in (4, 7):
        assert np.corrcoef(pixels.ravel(), np.roll(pixels, 20 * tiles, 1).ravel())[0, 1] < 0.5


def test_a_cliff_is_not_smeared():
    level = stage(**WHITE_SKY)
    props = {"terrain": "wall", "terrain_size": 8, "terrain_height": 60, "terrain_layer_1": "speckles"}
    level.node("Ground", (0, -30, 0), props | {"terrain_layer_1_size": 1})
    level.camera(at=(0, 0, 4))
    pixels = shoot(level, {"wall.png": heights([[1, 1], [0, 0]]), "speckles.png": speckles()}).pixels[..., 1]
    down, across = (np.abs(np.diff(pixels, axis=axis)).mean() for axis in (0, 1))
    assert down == pytest.approx(across, rel=0.5)


RUBY = """
test "a block shapes it and physics agrees" do
  hills = Terrain.create("Hills", size: 64, height: 20, samples: 65, position: [1000, -5, 0]) do |x, _|
    (x - 1000) / 8 + 2
  end
  assert_near 3, hills.height_at(1008, 3), 0.001
  assert_near 3, Physics.raycast([1008, 50, 3], [0, -1, 0], 99).point.y, 0.001
  assert_near(-0.124, Terrain.normal_at(1008, 3).x, 0.001)
  assert_equal nil, hills.height_at(0, 0)
  assert_equal [hills], Terrain.all
  assert_equal hills, find("Hills").terrain
  hills.flatten([1008, 3], radius: 5, height: 7).lower([1008, 3], radius: 5, strength: 0.5)
  assert_near 6.5, Terrain.height_at(1008, 3), 0.001
  hills.smooth([1008, 3], radius: 20).paint([1008, 3], layer: 4, radius: 3)
  assert hills.height_at(1008, 3) < 6
  assert_equal [4, 1], [hills.layer_at(1008, 3), hills.layer_at(1008, 9)]
  hills.destroy
  step
  assert_equal nil, Terrain.height_at(1008, 3)
end

test "properties change it in place" do
  ground = Terrain.create(heights: "ramp", height: 10, layers: [{ color: "#fff", size: 2 }])
  assert_equal [3, 2], ground.samples
  assert_near 10, ground.height_at(50, 0), 0.001
  ground.game_object.props.update(terrain_height: 4, terrain_size: 200)
  assert_near 3, Physics.raycast([50, 50, 0], [0, -1, 0], 99).point.y, 0.02
end

test "mistakes raise and leave nothing" do
  [{ size: 9000 }, { samples: 2050 }, { sise: 3 }, { layers: [{ sheen: 1 }] }].each do |settings|
    assert_raises(ArgumentError) { Terrain.create(**settings) }
  end
  assert_raises(ZeroDivisionError) { Terrain.create { 1 / 0 } }
  step
  assert_equal [], Terrain.all
  assert_raises(ArgumentError) { Terrain.create.paint([0, 0], layer: 5, radius: 1) }
end
"""


def test_from_ruby(tmp_path):
    files = {"tests/terrain_test.rb": RUBY, "images/ramp.png": png([[(0,) * 3, (128,) * 3, (255,) * 3]] * 2)}
    assert "3 passed, 0 failed" in redgem("test", write_game(tmp_path, stage(), files)).stdout


def test_check_names_what_is_wrong(tmp_path):
    level = stage()
    level.node("Lost", props={"terrain": "hils.png"})
    level.node("Bare", props={"terrain": "hills.png", "terrain_layer_2": "rock", "body": "dynamic"})
    level.node("Stepped", (0, 0, 900), {"terrain": "bytes", "terrain_height": 300, "terrain_paint": "hills"})
    level.node("Forgot", props={"terrain_size": 50})
    level.node("Apart", (100, 3, 0), {"terrain": "hills.png"})
    files = {"images/hills.png": heights(np.zeros((9, 9))), "images/bytes.png": png([[(0,) * 3, (99,) * 3]] * 2)}
    done = redgem("check", write_game(tmp_path, level, files), status=1)
    lines = (done.stdout + done.stderr).splitlines()
    expected = [("Lost", '"hills.png"?'), ("Bare", "images/rock"), ("Bare", "static or kinematic"),
                ("Stepped", "16-bit"), ("Forgot", "no terrain"), ("Apart", "3 m")]  # fmt: skip
    for name, words in expected:
        assert any(name in line and words in line for line in lines), (name, words, lines)
