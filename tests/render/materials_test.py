"""glTF's materials, and the properties that redgem adds to them."""

import numpy as np
import pytest
from levels import LUX, quad, sphere, turn
from pictures import BLACK_SKY, WHITE_SKY, shoot, stage
from pytest import approx

NEAREST = {"magFilter": 9728, "minFilter": 9728}


def studio(sky=BLACK_SKY, sun=0, **look):
    level = stage(**sky, shadows=0, **look)
    level.camera()
    if sun:
        level.light("Sun", "directional", sun * LUX, rotation=turn(-30, 25))
    return level


def card(level, material, shape=None, name="Card", at=(0, 0, 0), **fields):
    level.node(name, at, mesh=level.mesh(shape or quad(4, 4), material), **fields)
    return level


def test_color_maps_are_srgb_and_multiply_the_factor_the_vertex_color_and_the_tint():
    level = studio()
    material = level.unlit((1, 0.5, 1), texture=level.texture([[(128, 255, 255)]]))
    card(level, material, quad(4, 4) | {"COLOR_0": [(1, 0.5, 1)] * 4}, props={"tint": "#ffff80"})
    assert shoot(level).at(0.5) == approx([0.216, 0.25, 0.216], abs=0.004)


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize(("kind", "full"), [("u1", 255), ("u2", 65535), ("f4", 1)])
def test_vertex_colors_look_the_same_however_they_are_stored(kind, full, channels):
    level = studio()
    colors = level.accessor([np.multiply((1, 0.2, 0.6, 1)[:channels], full)] * 4, kind, normalized=kind != "f4")
    assert shoot(card(level, level.unlit(), quad(4, 4) | {"COLOR_0": colors})).at(0.5) == approx(
        [1, 0.2, 0.6], abs=0.004
    )


def test_emission_is_its_factor_times_its_map_and_strength():
    level = studio()
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    material = level.material(
        emissiveFactor=[1, 0.5, 0], emissiveTexture=level.texture([[(128, 255, 255)]]), extensions=strength
    )
    assert shoot(card(level, material)).at(0.5) == approx([0.864, 2, 0], abs=0.02)


@pytest.mark.parametrize("metallic", [0, 1])
@pytest.mark.parametrize("roughness", [0, 0.5, 1])
def test_a_white_ball_vanishes_against_a_white_sky(roughness, metallic):
    level = studio(WHITE_SKY)
    assert shoot(card(level, level.material((1, 1, 1), roughness, metallic), sphere(2))).pixels == approx(1, abs=0.05)


def test_a_map_s_green_is_roughness_and_its_blue_is_metal():
    def ball(mapped):
        level = studio(sun=3)
        maps = {"metallicRoughnessTexture": level.texture([[(0, 102, 204)]])}
        material = level.material((1, 0.5, 0), 1, 1, pbr=maps) if mapped else level.material((1, 0.5, 0), 0.4, 0.8)
        return shoot(card(level, material, sphere(2))).pixels

    assert ball(True) == approx(ball(False), rel=0.01, abs=0.002)


def test_occlusion_uses_the_uv_map_that_it_names_and_dims_only_indirect_light():
    def shot(sky, sun):
        level = studio(sky, sun)
        occlusion = level.texture([[(255, 0, 0), (51, 0, 0)]], **NEAREST) | {"texCoord": 1}
        mirrored = [(1 - u, v) for u, v in quad()["TEXCOORD_0"]]
        material = level.material(
            occlusionTexture=occlusion, extensions={"KHR_materials_specular": {"specularFactor": 0}}
        )
        return shoot(card(level, material, quad(4, 4) | {"TEXCOORD_1": mirrored}))

    ambient, direct = shot(WHITE_SKY, 0), shot(BLACK_SKY, 3)
    assert [ambient.gray(0.3), ambient.gray(0.7)] == approx([0.1, 0.5], abs=0.005)
    assert direct.gray(0.3) == approx(direct.gray(0.7), rel=0.01) and direct.gray(0.3) > 0.3


def test_a_texture_transform_moves_turns_and_scales_the_map():
    def corners(**transform):
        level = studio()
        texture = level.texture([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]], **NEAREST)
        shot = shoot(card(level, level.unlit(texture=texture | {"extensions": {"KHR_texture_transform": transform}})))
        return "".join(
            "rgb"[shot.at(x, y).argmax()] if shot.gray(x, y) else "." for y in (0.3, 0.7) for x in (0.3, 0.7)
        )

    assert [corners(), corners(offset=[0.5, 0]), corners(scale=[0.5, 1])] == ["rgb.", "gr.b", "rrbb"]
    assert corners(rotation=np.pi / 2) == "br.g"


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1)])
@pytest.mark.parametrize(
    ("uv", "tangent"),
    [
        (lambda u, v: (u, v), (1, 0, 0, 1)),
        (lambda u, v: (1 - u, v), (-1, 0, 0, -1)),
        (lambda u, v: (1 - v, u), (0, 1, 0, 1)),
    ],
)
def test_a_normal_map_looks_the_same_without_tangents(uv, tangent, scale):
    def shot(bent=(190, 170, 230), **attributes):
        level = studio(sun=3)
        shape = quad(4, 4) | {"TEXCOORD_0": [uv(*corner) for corner in quad()["TEXCOORD_0"]], **attributes}
        return shoot(card(level, level.material(normalTexture=level.texture([[bent]])), shape, scale=scale))

    assert shot().differs(shot(TANGENT=[tangent] * 4)) < 0.003
    assert abs(shot().gray() - shot((128, 128, 255)).gray()) > 0.01


def coated(coat, **fields):
    level = studio(sun=3, sky={})
    level.light("Lamp", "point", 30 * LUX, (-3, 0, 3), props={"cast_shadow": False})
    coat = {name: level.texture([[value]]) if name.endswith("Texture") else value for name, value in coat.items()}
    return shoot(
        card(level, level.material((0.4, 0, 0), extensions={"KHR_materials_clearcoat": coat}, **fields), sphere(2))
    )


def test_a_clear_coat_adds_highlights_and_with_no_weight_changes_nothing():
    bare, full = coated({}), coated({"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.2})
    assert coated({"clearcoatFactor": 0, "clearcoatRoughnessFactor": 0.2}).differs(bare) == 0
    assert coated({"clearcoatFactor": 1, "clearcoatTexture": (0, 255, 255)}).differs(bare) < 0.002
    shine = full.pixels[..., 1] - bare.pixels[..., 1]
    assert shine[:, :40].max() > 0.5 and shine[:44, 50:].max() > 0.5 and shine[44:52, 44:52].min() > 0.005


def test_a_coat_s_maps_are_linear_and_its_normal_map_leaves_the_base_alone():
    plain = coated({"clearcoatFactor": 0.6, "clearcoatRoughnessFactor": 0.4})
    maps = {"clearcoatTexture": (153, 0, 0), "clearcoatRoughnessTexture": (0, 102, 0)}
    assert coated({"clearcoatFactor": 1, "clearcoatRoughnessFactor": 1, **maps}).differs(plain) < 0.003
    bent = coated({"clearcoatFactor": 0.6, "clearcoatRoughnessFactor": 0.4, "clearcoatNormalTexture": (160, 128, 250)})
    change = (bent.pixels - plain.pixels)[30:66, 30:66]
    assert np.abs(change[..., 1]).max() > 0.05 and np.abs(change[..., 0] - change[..., 1]).max() < 0.04


def test_a_coat_takes_its_share_of_the_emission():
    level = studio()
    material = level.material(emissiveFactor=[1, 1, 1], extensions={"KHR_materials_clearcoat": {"clearcoatFactor": 1}})
    shot = shoot(card(level, material, sphere(2)))
    assert shot.gray() == approx(0.96, abs=0.005) and shot.gray(0.06, reach=0) < 0.9


@pytest.mark.parametrize(
    ("extensions", "reflected"),
    [
        ({}, (0.04, 0.04, 0.04)),
        ({"KHR_materials_ior": {"ior": 2}}, (1 / 9,) * 3),
        ({"KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]}}, (0.04, 0.02, 0)),
    ],
)
def test_ior_and_specular_set_the_head_on_reflection(extensions, reflected):
    level = studio(WHITE_SKY)
    assert shoot(card(level, level.material((0, 0, 0), 0, extensions=extensions))).at(0.5) == approx(
        reflected, abs=0.002
    )


@pytest.mark.parametrize("msaa", [0, 4])
def test_glass_shows_what_is_behind_it_tinted_and_blurred_by_its_roughness(msaa):
    def shot(roughness):
        level = studio(msaa=msaa)
        card(level, level.unlit(), quad(10, 20), at=(-5, 0, -2))
        glass = level.material(
            (1, 0.5, 0), roughness, extensions={"KHR_materials_transmission": {"transmissionFactor": 1}}
        )
        return shoot(card(level, glass))

    clear, frosted = shot(0), shot(0.7)
    assert clear.at(0.45) == approx([0.96, 0.48, 0], abs=0.02) and clear.gray(0.55) == 0
    assert 0.1 < frosted.at(0.54)[0] < frosted.at(0.46)[0] < 0.9


def ramp(level):
    return level.texture([[(255, 255, 255, alpha) for alpha in (0, 64, 128, 242)]], **NEAREST)


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"alphaMode": "OPAQUE"}, [1, 1, 1, 1]),
        ({"alphaMode": "MASK"}, [0, 0, 1, 1]),
        ({"alphaMode": "MASK", "alphaCutoff": 0.2}, [0, 1, 1, 1]),
        ({"alphaMode": "BLEND"}, [0, 0.25, 0.5, 1]),
        ({"alphaMode": "BLEND", "extras": {"transparency": "Dithered"}}, [0, 0.25, 0.5, 0.95]),
    ],
)
def test_alpha_modes(fields, shown):
    level = studio()
    shot = shoot(card(level, level.unlit(texture=ramp(level), **fields)))
    assert [shot.gray(x, reach=7) for x in (0.18, 0.39, 0.61, 0.82)] == approx(shown, abs=0.03)
    assert (len(np.unique(shot.pixels)) == 2) == ("extras" in fields or fields["alphaMode"] != "BLEND")


@pytest.mark.parametrize("order", [1, -1])
def test_blended_surfaces_are_drawn_far_to_near(order):
    level = studio()
    for z, color in [(1, (1, 0, 0)), (0, (0, 1, 0)), (-1, (0, 0, 1))][::order]:
        card(level, level.unlit((*color, 0.5), alphaMode="BLEND"), at=(0, 0, z))
    assert shoot(level).at(0.5) == approx([0.5, 0.25, 0.125], abs=0.003)


def test_distant_cut_outs_keep_their_cover():
    level = studio()
    holes = np.where(np.random.RandomState(1).rand(512, 512, 1) < 0.25, (255,) * 4, (0,) * 4)
    shot = shoot(card(level, level.unlit(texture=level.texture(holes), alphaMode="MASK")))
    assert 0.1 < shot.gray(reach=30) < 0.4 and shot.pixels.max() == approx(1, abs=0.01)


def test_only_two_sided_materials_and_foliage_show_their_backs():
    def back(textured=False, **fields):
        level = studio()
        material = level.unlit(texture=level.texture([[(255,) * 4]]) if textured else None, **fields)
        return shoot(card(level, material, rotation=turn(y=180))).gray()

    assert [back(), back(True), back(alphaMode="MASK")] == [0, 0, 0]
    assert [back(doubleSided=True), back(True, alphaMode="MASK"), back(True, alphaMode="BLEND")] == approx(
        [1] * 3, abs=0.002
    )


@pytest.mark.parametrize(
    ("wind", "props", "skinned", "sways"),
    [
        (1, {}, False, True),
        (0, {}, False, False),
        (1, {"sway": 0}, False, False),
        (1, {}, True, False),
        (1, {"sway": 1}, True, True),
    ],
)
def test_foliage_sways_in_the_wind_from_its_foot(wind, props, skinned, sways):
    level = studio(wind=wind)
    shape, skin = quad(1, 4), {}
    if skinned:
        shape |= {"JOINTS_0": level.accessor([(0,) * 4] * 4, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 4}
        skin = {"skin": level.add("skins", joints=[level.node("Bone")])}
    card(level, level.unlit(texture=level.texture([[(255,) * 4]]), alphaMode="MASK"), shape, props=props, **skin)
    change = np.abs(shoot(level).pixels - shoot(level, frames=50).pixels)
    assert change[:30].any() == sways and change[-9:].sum() <= change[10:19].sum() / 3


def test_swaying_foliage_moves_its_shadow():
    level = stage(**BLACK_SKY, wind=1)
    level.camera()
    level.light("Sun", "directional", 3 * LUX)
    card(level, level.material(), quad(20, 20))
    card(level, level.material(texture=level.texture([[(255,) * 4]]), alphaMode="MASK"), quad(1, 4), at=(0, 0, 7))
    assert shoot(level).differs(shoot(level, frames=50)) > 0.3


def test_variants_and_scripts_change_one_object_s_material():
    level = studio()
    level.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "Winter"}]}}
    mapping = {"KHR_materials_variants": {"mappings": [{"material": level.unlit((0, 0, 1)), "variants": [0]}]}}
    mesh = level.mesh(quad(), level.unlit((1, 0, 0)), extensions=mapping)
    for name, x, props in (("A", -1.5, {}), ("B", 0, {"variant": "winter"}), ("C", 1.5, {})):
        level.node(name, (x, 0, 0), props, mesh=mesh)
    shot = shoot(level, script='find("C").material.color = "#00ff00"')
    assert [list(shot.at(x)) for x in (0.18, 0.5, 0.82)] == [[1, 0, 0], [0, 0, 1], [0, 1, 0]]


def test_a_missing_or_corrupt_texture_is_named_and_the_level_is_drawn_without_it():
    for files in ({}, {"wall.png": b"\x89PNG\r\n\x1a\n" + bytes(40)}):
        level = studio()
        texture = {"index": level.add("textures", source=level.add("images", uri="wall.png"))}
        shot = shoot(card(level, level.unlit((0, 1, 0), texture=texture)), files, complains=True)
        assert "wall.png" in shot.messages and list(shot.at(0.5)) == [0, 1, 0]


def test_a_glass_ball_bends_what_is_behind_it_and_shows_see_through_surfaces():
    def red(ior):
        level = studio()
        card(level, level.unlit((1, 0, 0, 0.5), alphaMode="BLEND"), quad(0.6, 9), at=(0, 0, -3))
        glass = {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": ior}}
        return shoot(card(level, level.material((1, 1, 1), 0, extensions=glass), sphere(1.5))).pixels[48, :, 0]

    assert red(1.5)[48] == approx(0.48, abs=0.02) and red(1.5).sum() > 1.3 * red(1).sum()
