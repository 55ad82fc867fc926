"""What baked light looks like, in pictures and to scripts."""

import json
import random

import numpy as np
import pytest
from engine import redgem
from levels import LUX, box, sphere, turn, write_game
from pictures import BLACK_SKY, WHITE_SKY, plan_camera, read, run, sheet, stage, sun
from pytest import approx

QUICK = {"bake_probes": 4000, "bake_quality": 0.25}


def baked(folder, level, files=None):
    game = write_game(folder / "game", level, files)
    redgem("bake", game)
    return game


def scene_script(game, body):
    (game / "scripts").mkdir(exist_ok=True)
    (game / "scripts/main_scene.rb").write_text(f"class MainScene < SceneScript\n{body}\nend\n")


def ask(game, expression, before=""):
    """Evaluates Ruby in the game, with no renderer."""
    scene_script(game, f"def setup\n{before}\nputs(({expression}).inspect)\nend")
    done = redgem("run", game, "--no-render", "--frames", 1)
    assert done.stderr == ""
    (game / "scripts/main_scene.rb").unlink()
    return json.loads(done.stdout)


def sample(game, places, options="", before=""):
    return ask(game, f"{[list(place) for place in places]}.map {{ |at| Light.sample(at{options}) }}", before)


def room(level, size, material, parent=None, without=(), props=None):
    """Walls 20 cm thick around a space whose floor is centered on the origin."""
    for axis, name in enumerate("xyz"):
        for side in (-1, 1):
            if "-+"[side > 0] + name in without:
                continue
            at, extent = [0, size[1] / 2, 0], [length + 0.4 for length in size]
            at[axis] += side * (size[axis] / 2 + 0.1)
            extent[axis] = 0.2
            level.block("Wall", at, extent, props, material, parent=parent)


def tunnel(origin=(0, 0, 0), **look):
    """It opens toward +Z at z = 8, and ends at z = -8."""
    level = stage(**WHITE_SKY | QUICK | look)
    root = level.node("Root", origin)
    room(level, (3, 3, 16), level.material((0.6, 0.6, 0.6)), root, ["+z"])
    level.camera(at=(0, 1.5, 9), parent=root)
    return level, root


def test_a_white_furnace_keeps_its_energy(tmp_path):
    level = stage(**WHITE_SKY | QUICK)
    room(level, (2, 2, 3), level.material((1, 1, 1)), without=["+z"])
    level.block("Block", (0.4, 0.4, 0), (0.8, 0.8, 0.8), material=0)
    level.camera(at=(0, 1, 3))
    game = baked(tmp_path, level)
    assert sample(game, [(0, 1, -1.3), (-0.5, 0.1, 0), (0, 4, 0)]) == approx([1, 1, 1], rel=0.02)
    assert run(game, tmp_path).pixels == approx(1, abs=0.04)


@pytest.mark.parametrize("build", ["slabs", "turned slabs", "sparse probes", "one shell"])
def test_a_sealed_box_under_the_sun_is_black_inside(tmp_path, build):
    level = stage(**WHITE_SKY | QUICK | {"bake_probes": 9000} | ({"bake_spacing": 1.5} if "sparse" in build else {}))
    sun(level, 10, tilt=30)
    sheet(level, "Ground", (0, -0.2, 0), size=12)
    root = level.node("Root", rotation=turn() if build in ("slabs", "one shell") else turn(y=31))
    white = level.material((0.8, 0.8, 0.8), doubleSided=True)
    if build == "one shell":
        level.block("Shell", (0, 1.5, 0), (4, 3, 4), material=white)
    else:
        room(level, (4, 3, 4), white, root)
    level.camera(at=(1.5, 1.5, 1.5), degrees=100, rotation=turn(y=45), parent=root)
    game = baked(tmp_path, level)
    chance = random.Random(1)
    inside = [(chance.uniform(-1.4, 1.4), chance.uniform(0.1, 2.9), chance.uniform(-1.4, 1.4)) for _ in range(200)]
    outside, *within = sample(game, [(0, 5, 0), *inside])
    assert outside > 1.5 and max(within) < 0.002
    # Without the sun, whose shadow maps have seams of their own. Its bounce is in the samples above.
    scene_script(game, 'def setup = find("Sun").light.intensity = 0')
    assert np.percentile(run(game, tmp_path).pixels, 98 if build == "one shell" else 100) < 0.004
    assert run(game, tmp_path, baked_light="false").gray() > 0.5


def test_a_ball_carried_down_a_tunnel_darkens_steadily(tmp_path):
    level, root = tunnel()
    carried = level.node("Carried", (0, 1.5, 10), {"body": "kinematic"})
    level.node("Ball", mesh=level.mesh(sphere(0.3), level.material((1, 1, 1))), parent=carried)
    level.camera("Close", (0, 0, 0.8), degrees=30, parent=carried)
    game = baked(tmp_path, level)
    light = sample(game, [(0, 1.5, 9 - step / 4) for step in range(56)])
    assert light[0] > 0.6 and light[-1] < light[0] / 30
    assert all(0.7 < after / before < 1.05 for before, after in zip(light, light[1:], strict=False))

    scene_script(game, 'def update = find("Carried").transform.position += Vector3[0, 0, -1]')
    run(game, tmp_path, 15, options=["--camera", "Close", "--record-frames", tmp_path / "frames"])
    shown = [read(path)[40:56, 40:56].mean() for path in sorted((tmp_path / "frames").glob("*.png"))]
    assert len(shown) == 15 and shown[-1] < shown[0] / 4
    assert all(after < before for before, after in zip(shown[2:], shown[3:], strict=False))


def test_a_red_wall_tints_what_is_near_and_each_source_is_dimmed_alone(tmp_path):
    level = stage(**WHITE_SKY | QUICK)
    sun(level, 6, tilt=-60)
    level.block("Wall", (-1, 0, 0), (0.2, 8, 8), material=level.material((0.9, 0, 0)))
    level.block("Glow", (-1, 0, 12), (2, 2, 2), material=level.material((0, 0, 0), emissiveFactor=[0, 1, 0]))
    game = baked(tmp_path, level)

    def color(at, before=""):
        return np.array(ask(game, f"Light.color_at({at}, direct: false).to_a", before)[:3])

    dusk, dark = "Scene.environment.sky_intensity = 0\n", 'find("Sun").light.intensity = 0\n'
    both, sunlit, skylit = (color([0, 0, 0], before) for before in ("", dusk, dark))
    assert sunlit[0] == approx(0.4 * 0.9 * 6 * 0.866 / np.pi, rel=0.15) and sunlit[2] < sunlit[0] / 10
    assert both == approx(sunlit + skylit, abs=0.01)
    blue = "\n".join(f'Scene.environment.{name} = "#0000ff"' for name in WHITE_SKY)
    assert color([0, 0, 0], dark + blue) == approx(skylit * [0, 0, 1], abs=0.01)
    glow = color([1, 0, 12], dusk + dark)
    assert glow[1] == approx(1 / 6, rel=0.3) and glow[2] == 0
    assert color([1, 0, 12], dusk + dark + "Scene.environment.baked_lamps = 0.5") == approx(glow / 2)


def test_a_picture_follows_a_sky_that_fades(tmp_path):
    game = baked(tmp_path, tunnel(bake_probes=15000)[0])
    day = run(game, tmp_path).pixels
    scene_script(
        game, "def update = Scene.environment.sky_intensity = [Scene.environment.sky_intensity - 0.1, 0.5].max"
    )
    assert run(game, tmp_path, 10).pixels == approx(day / 2, rel=0.03, abs=1e-4)


def test_a_level_far_from_the_origin_looks_as_one_at_it(tmp_path):
    near, far = (baked(tmp_path / str(x), tunnel((x, 0, x))[0]) for x in (0, 130560))
    assert run(far, tmp_path).differs(run(near, tmp_path)) < 0.01


def test_in_the_dark_a_torch_shows_true_colors_and_nothing_takes_the_sky(tmp_path):
    level, _ = tunnel()
    moving = level.node("Moving", (0, 1.5, -7), {"body": "kinematic"})
    finishes = {
        -0.9: level.material((0.2, 0.8, 0.4)),
        -0.3: level.material((1, 1, 1), roughness=0.1, metallic=1),
        0.3: level.material((1, 1, 1, 0.8), alphaMode="BLEND"),
    }
    for x, material in finishes.items():
        level.node("Ball", (x, 0, 0), mesh=level.mesh(sphere(0.28), material), parent=moving)
    smoke = {"particles": "smoke", "particle_prewarm": True, "particle_speed": 0, "particle_color": "#ffffff"}
    level.node("Smoke", (0.9, 0, 0), smoke, parent=moving)
    level.camera("Deep", (0, 1.5, -4.4))
    level.light("Torch", "point", 20 * LUX, (0, 0, 2.5), parent=moving)
    game = baked(tmp_path, level)
    lit = run(game, tmp_path, 2, options=["--camera", "Deep"]).at(0.13)
    assert lit / lit[1] == approx([0.25, 1, 0.5], abs=0.06) and lit[1] > 0.3
    scene_script(game, 'def setup = find("Torch").light.intensity = 0')
    assert run(game, tmp_path, 2, options=["--camera", "Deep"]).pixels.max() < 0.03


def test_what_lets_light_through(tmp_path):
    level = stage(**WHITE_SKY | {"ground_color": "#000000", "bake_probes": 12000, "bake_quality": 0.25})
    black = level.material((0, 0, 0), doubleSided=True)
    holes = level.texture([[(0, 0, 0, 255 * ((x + y) % 2)) for x in range(16)] for y in range(16)])
    roofs = {
        "solid": ({}, black),
        "cut out": ({}, level.material((1, 1, 1), texture=holes, alphaMode="MASK")),
        "blended": ({}, level.material((0, 0, 0, 0.5), alphaMode="BLEND")),
        "glass": ({}, level.material((1, 1, 1), extensions={"KHR_materials_transmission": {"transmissionFactor": 1}})),
        "water": ({}, level.material(extras={"water": True, "wave_height": 0})),
        "left out": ({"bake": False}, black),
        "dynamic": ({"body": "dynamic"}, black),
        "hidden": ({"visible": False}, black),
        "animated": ({}, black),
    }
    for index, (name, (props, material)) in enumerate(roofs.items()):
        well = level.node("Well", (index * 4, 0, 0))
        room(level, (3, 1, 3), black, well, ["+y"])
        roof = sheet(level, name, (0, 1.2, 0), 3.4, material, props=props, parent=well)
    level.animation(roof, "scale", [0, 1], [(1, 1, 1), (1.1, 1, 1)])
    light = dict(zip(roofs, sample(baked(tmp_path, level), [(i * 4, 0.5, 0) for i in range(len(roofs))]), strict=True))
    shares = {name: value / light["hidden"] for name, value in light.items()}
    expected = dict.fromkeys(roofs, 1) | {"solid": 0, "cut out": 0.5, "blended": 0.5, "glass": 0.92}
    assert light["hidden"] > 0.2
    assert not {name: share for name, share in shares.items() if abs(share - expected[name]) > 0.1}


def test_a_terrain_bounces_its_color(tmp_path):
    level = stage(**BLACK_SKY | QUICK)
    sun(level, np.pi)
    level.node("Ground", props={"terrain_samples": 33, "terrain_size": 60, "terrain_color": "#00ff00"})
    color = ask(baked(tmp_path, level), "Light.color_at([0, 1, 0], direct: false).to_a")
    assert color[:3] == approx([0.02, 0.49, 0.02], abs=0.03)


def test_beyond_the_bake_volume_the_sky_takes_over_smoothly(tmp_path):
    level = stage(**WHITE_SKY | QUICK)
    plan_camera(level, 8, at=(0, 2, 0))
    sheet(level, "Floor", size=200)
    level.block("Roof", (0, 3, 0), (200, 0.2, 200))
    level.node("Bounds", (0, 1, 0), {"bake_volume": True}, scale=(2, 2, 2))
    game = baked(tmp_path, level)
    light = sample(game, [(x / 10, 1, 0) for x in range(70)])
    assert light[20] < 0.05 and light[-1] == approx(1, abs=0.01) and np.abs(np.diff(light)).max() < 0.1
    row = run(game, tmp_path).pixels[48, 48:, 0]
    assert row[0] < 0.02 and row[-1] == approx(0.5, abs=0.03) and np.abs(np.diff(row)).max() < 0.15


def test_a_sample_adds_the_lamps_that_no_wall_hides_even_with_no_bake(tmp_path):
    level = stage(**BLACK_SKY)
    level.light("Lamp", "point", 4 * np.pi * LUX, (0, 0, 0))
    level.block("Wall", (1, 0, 0), (0.2, 4, 4), {"collider": "box"})
    level.node("Guard", (-2, 0, 0), {"body": "kinematic"}, mesh=level.mesh(box()))
    game = write_game(tmp_path, level)
    assert sample(game, [(-2, 0, 0), (0, 1, 0), (2, 0, 0)]) == approx([0.25, 1, 0], abs=0.005)
    assert sample(game, [(0, 1, 0)], ", direct: false") == [0]


def test_water_terrain_and_dense_grass_are_dark_under_a_roof(tmp_path):
    level = stage(**WHITE_SKY | QUICK)
    level.node("Ground", props={"terrain_samples": 33, "terrain_size": 20, "terrain_color": "#808080"})
    level.block("Roof", (-10, 3, 0), (20, 0.2, 40))
    level.block("Divide", (0, 1.5, 0), (0.2, 3, 40))
    for x in (-3, 3):
        sheet(level, "Pond", (x, 0.3, 3), 3, level.material(roughness=0.3, extras={"water": True, "wave_height": 0}))
    leaves = level.texture([[(255, 255, 255, 255 * (x % 4 > 0)) for x in range(8)]] * 8)
    sheet(level, "Leaf", (0, 0.5, 0), 1, level.material(texture=leaves, alphaMode="MASK"), props={"prefab": True})
    plan_camera(level, 5, at=(0, 2.5, 0))
    game = baked(tmp_path, level)
    scene_script(game, 'def setup = Scatter.place("Leaf", count: 4000, area: [[-5, 0.5, -5], [5, 1, -1]])')
    shot = run(game, tmp_path, 2)
    assert shot.messages == ""
    for y in (0.2, 0.5, 0.8):
        assert 0 < shot.gray(0.2, y) < shot.gray(0.8, y) / 4


def test_copies_shade_even_past_two_million_triangles(tmp_path):
    level = stage(**WHITE_SKY | QUICK)
    level.node("Bounds", props={"bake_volume": True}, scale=(6, 2, 2))
    places = [(index % 30 * 3, -500, index // 30 * 3) for index in range(900)] + [(-4, 0, 0), (4, 0, 0)]
    copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": level.accessor(places)}}}
    level.node("Balls", mesh=level.mesh(sphere(1), level.material((0, 0, 0))), extensions=copies, scale=(-1, 1, 1))
    light = sample(baked(tmp_path, level), [(-4, 1.3, 0), (4, 1.3, 0), (0, 0, 0)])
    # From 1.3 radii, a ball hides 18% of all directions.
    assert light == approx([0.83, 0.83, 0.97], abs=0.04)
