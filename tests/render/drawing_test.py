"""What is drawn, from which camera, and in how many draws."""

import itertools
import json
import random

import numpy as np
import pytest
from engine import SHARED, needs_shared
from levels import LUX, Level, box, quad, sphere, turn
from pictures import BLACK_SKY, DOWN, PLAIN, WHITE_SKY, plan_camera, run, sheet, shoot, stage, sun
from pytest import approx

RED, GREEN, BLUE, BLACK = [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]


def shows(pixel, color):
    return pixel == approx(color, abs=0.002)


def dark_stage():
    level = stage(**BLACK_SKY)
    level.camera()
    return level


def test_blender_s_default_export_is_framed_and_lit():
    level = Level()
    level.block("Cube", (30, 5, -70), (8, 8, 8), material=level.material((0.8, 0, 0)))
    pixels = shoot(level).pixels
    cube = pixels[..., 0] > 3 * pixels[..., 1]
    assert (
        0.2 < cube.mean() < 0.7 and not (cube[[0, -1]].any() or cube[:, [0, -1]].any()) and pixels[cube, 0].max() > 0.6
    )


def test_copies_of_a_mesh_are_one_draw_in_any_order_and_tint():
    def stats(count):
        level, rng = dark_stage(), random.Random(2)
        meshes = [level.mesh(box(0.1, 0.1, 0.1), level.unlit()) for _ in range(3)]
        for index in range(count):
            at = [rng.uniform(-1, 1) for _ in range(3)]
            level.node(
                "Box",
                at,
                {"tint": f"#{rng.getrandbits(24):06x}"},
                mesh=meshes[index if index < 3 else rng.randrange(3)],
            )
        return shoot(level).stats

    few, many = stats(3), stats(300)
    assert many["draw_calls"] == few["draw_calls"] and many["triangles"] - few["triangles"] == 297 * 12


@pytest.mark.parametrize(
    ("at", "scale", "props", "drawn"),
    [
        ((0, 0, -5), 1, {}, True),
        ((0, 0, 9), 1, {}, False),
        ((9, 0, -5), 1, {}, False),
        ((0, 0, -600), 50, {}, False),
        ((0, 0, -5), 0.01, {}, False),
        ((0, 0, -5), 1, {"visible": False}, False),
        ((0, 0, -5), 1, {"prefab": True}, False),
        ((0, 0, -5), 1, {"visible_from": 9.9, "visible_to": 10.1}, True),
        ((0, 0, -5), 1, {"visible_from": 10.1}, False),
        ((0, 0, -5), 1, {"visible_to": 9.9}, False),
    ],
)
def test_what_cannot_be_seen_is_not_drawn(at, scale, props, drawn):
    level = dark_stage()
    level.node("Ball", at, props, mesh=level.mesh(sphere(), level.unlit()), scale=[scale] * 3)
    shot = shoot(level)
    assert (shot.stats["triangles"] > 100) == drawn == (shot.gray() > 0)


def test_culling_never_drops_what_is_in_view():
    """A level of loose boxes looks as it does with the same boxes joined into one mesh, which is never culled."""
    rng = random.Random(5)
    boxes = [([rng.uniform(-150, 150) for _ in range(3)], rng.uniform(3, 20)) for _ in range(300)]
    for rotation in (turn(), turn(50, 130, 20)):
        loose, joined = stage(**BLACK_SKY), stage(**BLACK_SKY)
        mesh, cube = loose.mesh(box(), loose.unlit()), box()
        for at, size in boxes:
            loose.node("Box", at, mesh=mesh, scale=[size] * 3)
        positions = np.concatenate([np.multiply(cube["POSITION"], size) + at for at, size in boxes])
        indices = np.concatenate([np.add(cube["indices"], 24 * index) for index in range(len(boxes))])
        joined.node("All", mesh=joined.mesh({"POSITION": positions, "indices": indices}, joined.unlit()))
        for level in (loose, joined):
            level.camera(rotation=rotation)
        ours, whole = shoot(loose), shoot(joined)
        assert (np.abs(ours.pixels - whole.pixels) > 0.1).mean() < 0.002 < ours.pixels.mean()
        assert ours.stats["triangles"] < whole.stats["triangles"] / 4


def test_a_mirrored_copy_shows_its_outside_and_casts_its_shadow():
    level = stage(**BLACK_SKY)
    plan_camera(level)
    sheet(level, "Floor")
    mesh = level.mesh(sphere(1), level.material())
    level.node("Plain", (-2, 3, -2.5), mesh=mesh)
    level.node("Mirrored", (-2, 3, 2.5), mesh=mesh, scale=[-1, 1, 1])
    sun(level, tilt=45)
    shot = shoot(level)
    assert np.abs(shot.pixels[:48] - shot.pixels[48:]).mean() < 0.003
    assert shot.gray(0.27, 0.75) > 0.3 and shot.gray(0.6, 0.75) == 0


@pytest.mark.parametrize("order", list(itertools.permutations(range(3)))[::2])
@pytest.mark.parametrize("look", [{}, {"ambient_occlusion": 1}])
def test_of_surfaces_that_lie_on_each_other_the_last_in_the_level_shows(order, look):
    """Two of them are copies of one mesh and so one draw; the camera moves, and each is triangulated its own way."""
    level = stage(**BLACK_SKY, **look)
    level.camera(at=(3, 1.5, 6), rotation=turn(-14, 20))
    meshes = [level.mesh(quad(90, 70), level.unlit()), level.mesh(quad(61, 83), level.unlit())]
    for index in order:
        tint = ("#ff0000", "#00ff00", "#0000ff")[index]
        level.node(
            "Sheet",
            (index * 0.7, 0.3, -index * 1.1),
            {"tint": tint},
            mesh=meshes[index % 2],
            rotation=turn(-90, 37 * index),
        )
    for frames in (1, 7):
        pixels = shoot(level, frames=frames, script="Scene.camera.transform.translate([0.13, 0.01, -0.2])").pixels
        assert (pixels[34:].round() == np.eye(3)[order[-1]]).all()


def test_a_surface_just_above_another_shows_whatever_the_order():
    level = stage(**BLACK_SKY)
    level.camera(at=(0, 1.5, 4), rotation=turn(-20))
    sheet(level, "Decal", (0, 0.001, 0), 2, level.unlit(RED))
    sheet(level, "Floor", material=level.unlit(GREEN))
    sheet(level, "Rug", size=9, material=level.unlit(BLUE))
    assert shows(shoot(level).at(0.5), RED)


def test_a_level_far_from_the_origin_looks_the_same():
    def shot(offset):
        level = stage()
        root = level.node("Root", offset)
        level.camera(at=(0.3, 1.5, 3), rotation=turn(-20), parent=root)
        sheet(level, "Floor", parent=root)
        level.node("Ball", (0.01, 0.5, 0.02), mesh=level.mesh(sphere(), level.material()), parent=root)
        level.light("Lamp", "point", 5 * LUX, (1, 2, 1), parent=root)
        return shoot(level)

    assert shot((0, 0, 0)).differs(shot((130560, 0, 130560))) < 0.01


def test_gpu_instances_are_drawn_under_their_node():
    level = dark_stage()
    copies = {"attributes": {"TRANSLATION": level.accessor([(-1.5, 0, 0), (1.5, 0, 0)])}}
    level.node(
        "Pair", (0, 1.5, 0), mesh=level.mesh(quad(), level.unlit()), extensions={"EXT_mesh_gpu_instancing": copies}
    )
    shot = shoot(level)
    assert [shot.gray(x, 0.18) for x in (0.18, 0.5, 0.82)] == [1, 0, 1]


def test_a_clip_that_carries_a_skinned_mesh_far_from_its_rest_pose_is_drawn_there_with_its_shadow():
    level = stage(**BLACK_SKY)
    plan_camera(level, at=(20, 20, 0))
    sheet(level, "Floor", (20, 0, 0))
    bone = level.node("Bone")
    shape = box(2, 0.1, 2) | {"JOINTS_0": level.accessor([(0,) * 4] * 24, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 24}
    level.node("Body", mesh=level.mesh(shape, level.unlit(RED)), skin=level.add("skins", joints=[bone]))
    level.animation(bone, "translation", [0, 0.05, 9], [(0, 3, 0), (20, 3, 0), (20, 3, 0)])
    sun(level, tilt=45)
    shot = shoot(level, frames=5)
    assert shows(shot.at(0.5), RED) and shot.gray(0.8) == 0 < shot.gray(0.2)


def test_shape_keys_move_vertices_by_their_weights():
    level = dark_stage()
    keys = [{"POSITION": level.accessor([offset] * 4)} for offset in ((3, 0, 0), (0, 9, 0), (0, -6, 0))]
    level.node("Card", mesh=level.mesh(quad(), level.unlit(), targets=keys), weights=[0.5, 0, 0.25])
    shot = shoot(level)
    assert shot.gray(0.82, 0.82) == 1 and shot.gray() == 0


def test_debug_lines_are_drawn_for_their_step():
    script = 'Debug.line([-1, 0, 0], [1, 0, 0], color: "#00ff00") if Time.steps < 2'
    assert list(shoot(dark_stage(), script=script).pixels.max(axis=(0, 1))) == GREEN
    assert shoot(dark_stage(), script=script, frames=4).pixels.max() == 0


def test_a_new_level_replaces_the_old_one_s_meshes_and_look():
    first, second = dark_stage(), stage(**BLACK_SKY | {"sky_top": "#0000ff"})
    first.node("Card", mesh=first.mesh(quad(9, 9), first.unlit(RED)))
    second.camera()
    second.node("Card", mesh=second.mesh(quad(), second.unlit(GREEN)))
    shot = shoot(first, {"scenes/next.glb": second}, frames=4, script='Scene.load("next") if Time.steps == 2')
    assert shows(shot.at(0.5), GREEN) and shot.at(0.1, 0.1)[2] > 0.3 and shot.pixels[..., 0].max() == 0


def two_rooms():
    level = stage(**dict.fromkeys(BLACK_SKY, "#0000ff"))
    level.node("Near", mesh=level.mesh(quad(), level.unlit(RED)))
    level.node("Far", (100, 0, 0), mesh=level.mesh(quad(), level.unlit(GREEN)))
    return level


@pytest.mark.parametrize("look", [{}, {"antialias": "temporal", "frames": 3}, {"msaa": 4}])
def test_split_screen_shows_each_camera_in_its_viewport(look):
    level = two_rooms()
    level.camera("Top", props={"camera_viewport": "0, 0, 1, 0.5"})
    level.camera("Bottom", (100, 0, 5), props={"camera_viewport": [0.5, 0.5, 0.5, 0.5]})
    shot = shoot(level, **look)
    places = ((0.5, 0.25), (0.75, 0.75), (0.1, 0.25), (0.25, 0.75))
    assert np.array([shot.at(*place) for place in places]) == approx(np.array([RED, GREEN, BLUE, BLACK]), abs=0.01)


@pytest.mark.parametrize("look", [{}, {"antialias": "temporal", "frames": 3}])
def test_a_weapon_view_draws_its_own_layer_over_the_world(look):
    level = two_rooms()
    level.node("Weapon", (0, 0, -20), {"render_layer": "Hands"}, mesh=level.mesh(quad(2, 2), level.unlit(GREEN)))
    level.camera("Hands", props={"camera_order": 1, "camera_clear": "depth", "camera_layers": "hands"})
    level.camera("Eyes", props={"camera_layers": "default"})
    shot = shoot(level, **look)
    assert np.array([shot.at(x) for x in (0.5, 0.58, 0.9)]) == approx(np.array([GREEN, RED, BLUE]), abs=0.01)
    assert shows(shoot(level, script='find("Hands").props[:camera_order] = -1').at(0.5), RED)


def test_the_first_camera_is_used_until_another_is_chosen():
    level = two_rooms()
    level.camera("First")
    level.camera("Second", (100, 0, 5))
    level.camera("Third", (0, 9, 0), rotation=DOWN)
    assert shows(shoot(level).at(0.5), RED)
    assert shows(shoot(level, options=["--camera", "Second"]).at(0.5), GREEN)
    assert shows(shoot(level, script='Scene.camera = find("Second")').at(0.5), GREEN)
    assert shows(shoot(level, script="Scene.camera.lens.field_of_view = 5").at(0.05), RED)


@needs_shared
def test_every_shared_model_is_drawn(tmp_path):
    look = {name: value for name, value in PLAIN.items() if name not in ("environment", "light_units")}
    for name in json.loads((SHARED / "gltf" / "expected.json").read_text()):
        shot = run(SHARED / "gltf" / name, tmp_path, size=(48, 48), shadows=0, light_shadows=0, **look | WHITE_SKY)
        assert np.abs(shot.pixels - 1).max() > 0.02, name


def test_a_distant_character_is_drawn_lighter_and_looks_the_same():
    def shot(distance, skinned):
        level = stage(**BLACK_SKY)
        level.camera(at=(0, 0, distance))
        shape = sphere(1, 48)
        count = len(shape["POSITION"])
        shape |= (
            {"JOINTS_0": level.accessor([(0,) * 4] * count, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * count}
            if skinned
            else {}
        )
        skin = {"skin": level.add("skins", joints=[level.node("Bone")])} if skinned else {}
        level.node("Body", mesh=level.mesh(shape, level.unlit()), **skin)
        return shoot(level)

    near, far, exact = shot(1.5, True), shot(12, True), shot(12, False)
    assert far.stats["triangles"] < near.stats["triangles"] / 10
    assert far.pixels.sum() == approx(exact.pixels.sum(), rel=0.12)
