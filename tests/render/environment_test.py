"""Each property of the environment object, by what it does to the picture."""

import re

import numpy as np
import pytest
from engine import ROOT
from levels import LUX, box, png, quad, sphere, turn
from pictures import BLACK_SKY, WHITE_SKY, hdr, plan_camera, sheet, shoot, stage, sun
from pytest import approx


def sky_level(pitch=0, heading=0, degrees=50, **look):
    level = stage(**look)
    level.camera(rotation=turn(pitch, heading), degrees=degrees)
    return level


def floor_level(**look):
    level = stage(**look)
    plan_camera(level)
    sheet(level, "Floor")
    return level


def compass():
    """A sky that is red toward +X, green toward +Z, blue toward -X and black toward -Z."""
    light = np.zeros((32, 64, 3))
    light[:, 24:40, 0] = light[:, 40:56, 1] = light[:, 56:, 2] = light[:, :8, 2] = 2
    return {"images/compass.hdr": hdr(light)}


@pytest.mark.parametrize(("name", "pitch"), [("sky_top", 90), ("sky_horizon", 0), ("ground_color", -90)])
def test_each_color_of_the_gradient_is_seen_where_it_belongs(name, pitch):
    level = sky_level(pitch, degrees=2, **BLACK_SKY | {name: "#ff8000"})
    assert shoot(level).at(0.5) == approx([1, 0.216, 0], abs=0.01)


def test_the_gradient_lights_the_scene_and_ambient_scales_that_light_alone():
    level = floor_level(**WHITE_SKY)
    assert shoot(level).gray() == approx(0.5, abs=0.012)
    assert shoot(level, ambient=0.5).gray() == approx(0.25, abs=0.006)
    red, green, _ = shoot(level, sky_top="#ff0000").at(0.5)
    assert red == approx(0.5, abs=0.012) and green < 0.1
    assert shoot(sky_level(**WHITE_SKY), ambient=0).gray() == approx(1, abs=0.002)


@pytest.mark.parametrize(
    ("heading", "rotation", "color"),
    [(-90, 0, (2, 0, 0)), (180, 0, (0, 2, 0)), (90, 0, (0, 0, 2)), (0, 90, (2, 0, 0))],
)
def test_a_sky_picture_has_its_middle_toward_x_and_turns_counter_clockwise(heading, rotation, color):
    level = sky_level(heading=heading, sky_image="compass", sky_rotation=rotation)
    assert shoot(level, compass()).at(0.5) == approx(color, abs=0.03)


@pytest.mark.parametrize(("roughness", "metallic"), [(1, 0), (0, 1)])
def test_surfaces_take_a_turned_picture_s_light(roughness, metallic):
    level = sky_level(sky_image="compass", sky_rotation=-90, sky_intensity=0.5)
    level.node("Wall", mesh=level.mesh(quad(3, 3), level.material((1, 1, 1), roughness, metallic)))
    # A quarter of the compass, straight ahead, gives a matte wall sin 45 degrees of its light.
    assert shoot(level, compass()).at(0.5) == approx((1, 0, 0) if metallic else (0.707, 0.146, 0), abs=0.03)


def test_rougher_metal_mirrors_a_picture_more_widely():
    def stray_light(roughness):
        level = sky_level(sky_image="compass")
        level.node("Wall", mesh=level.mesh(quad(3, 3), level.material((1, 1, 1), roughness, 1)))
        return shoot(level, compass()).at(0.5)[0]

    assert stray_light(0.1) + 0.03 < stray_light(0.5) < stray_light(0.9) - 0.03


def test_an_eight_bit_sky_is_srgb_and_found_in_any_letter_case():
    level = sky_level(sky_image="Meadow ", sky_intensity=2)
    assert shoot(level, {"images/meadow.PNG": png([[(128, 128, 128)] * 2])}).gray() == approx(0.432, abs=0.01)


def test_a_picture_s_own_sun_is_shown_but_does_not_count_as_light():
    light = np.full((128, 256, 3), 0.5)
    light[30:32, 100:102] = 20000
    files = {"images/noon.hdr": hdr(light)}
    assert shoot(floor_level(sky_image="noon"), files).gray() == approx(0.25, abs=0.02)
    assert shoot(sky_level(46, -52, sky_image="noon"), files).pixels.max() > 1000


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"images/meadow.hdr": hdr([[(1, 1, 1)]])}, 'did you mean "meadow"'),
        ({"images/medow.hdr": b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4500 +X 9000\n"}, "8192"),
        ({"images/medow.png": b"not a picture"}, "medow.png"),
    ],
)
def test_a_sky_picture_that_cannot_be_used_is_reported_and_leaves_the_gradient(files, words):
    shot = shoot(sky_level(sky_image="medow", **WHITE_SKY), files, complains=True)
    assert words in shot.messages and shot.gray() == approx(1, abs=0.002)


def test_fog_thickens_with_distance_and_takes_the_horizon_s_color_unless_given_one():
    level = sky_level(sky_horizon="#ff0000")
    level.node("Wall", (0, 0, -45), mesh=level.mesh(quad(20, 20), level.unlit((0, 0, 0))))
    assert shoot(level, fog_density=0.02).at(0.5) == approx([1 - np.exp(-1), 0, 0], abs=0.01)
    assert shoot(level, fog_density=0.01, fog_color="#0000ff").at(0.5) == approx([0, 0, 1 - np.exp(-0.5)], abs=0.01)


def test_exposure_multiplies_the_light_before_a_filmic_curve():
    def shown(light, exposure):
        return shoot(sky_level(**WHITE_SKY), shown=True, sky_intensity=light, exposure=exposure).gray()

    assert shown(0.045, 4) == approx(shown(0.18, 1), abs=1)
    assert 115 < shown(0.18, 1) < 140 < shown(1, 1) < shown(4, 1) - 15 < 240
    assert shoot(sky_level(**WHITE_SKY), exposure=4).gray() == approx(1, abs=0.002)


def spark_level(strength=40):
    level = sky_level(**BLACK_SKY)
    glowing = {"KHR_materials_emissive_strength": {"emissiveStrength": strength}}
    level.node("Spark", mesh=level.mesh(quad(0.4, 0.4), level.material(emissiveFactor=[1, 1, 1], extensions=glowing)))
    return level


def test_bloom_spreads_only_what_is_bright():
    off, some, more = (shoot(spark_level(), shown=True, bloom=bloom).gray(0.62) for bloom in (0, 0.1, 1))
    assert off == 0 and 10 < some < more - 20
    assert shoot(spark_level(0.8), shown=True, bloom=1).gray(0.62) == 0


def test_vignette_darkens_the_corners_and_not_the_middle():
    off, on = (shoot(sky_level(**WHITE_SKY), shown=True, vignette=amount) for amount in (0, 0.8))
    assert on.gray() == approx(off.gray(), abs=1) and on.gray(0.02, 0.02) < off.gray(0.02, 0.02) - 40


def test_sun_glow_draws_a_disc_and_a_halo():
    level = sky_level(90, **BLACK_SKY)
    sun(level)
    assert shoot(level).pixels.max() == 0
    glow = shoot(level, sun_glow=1)
    assert glow.gray(reach=0) > 5 and 1 > glow.gray(0.56) > 2 * glow.gray(0.9) > 0


def test_contrast_and_saturation_grade_the_shown_picture():
    level = sky_level(**dict.fromkeys(WHITE_SKY, "#c04060"))
    plain, gray, hard = (
        shoot(level, shown=True, **grade).at(0.5) for grade in ({}, {"saturation": 0}, {"contrast": 1.4})
    )
    assert np.ptp(gray) <= 1 < np.ptp(plain)
    assert hard - 127.5 == approx((plain - 127.5) * 1.4, abs=2)


def test_grain_is_noise_that_changes_each_frame_and_keeps_the_brightness():
    level = sky_level(sky_intensity=0.2, **WHITE_SKY)
    smooth, first, second = (shoot(level, shown=True, grain=g, frames=n) for g, n in ((0, 1), (0.5, 1), (0.5, 2)))
    assert smooth.pixels.std() == 0 and first.pixels.std() > 4 and first.differs(second) > 10
    assert first.pixels.mean() == approx(smooth.pixels.mean(), abs=1)


def test_aberration_fringes_edges_toward_the_corners_only():
    level = sky_level(**BLACK_SKY)
    for place in (0, 1.8):
        level.node("Tile", (place, place, 0), mesh=level.mesh(quad(0.4, 0.4), level.unlit()))
    fringe = [np.ptp(shoot(level, shown=True, aberration=amount).pixels, axis=2) for amount in (0, 3)]
    assert fringe[0].max() <= 1 and fringe[1][:24, 72:].max() > 100 > 2 * fringe[1][40:56, 40:56].max()


def shadow_level(height=2.0):
    """A roof whose shadow covers the floor from x = 1 to 3."""
    level = floor_level(**BLACK_SKY)
    sheet(level, "Roof", (2 - height, height, 0), 2)
    sun(level, tilt=45)
    return level


def test_shadows_sets_their_darkness():
    for darkness in (0, 0.6, 1):
        shot = shoot(shadow_level(), shadows=darkness)
        assert shot.gray(0.7) / shot.gray(0.7, 0.1) == approx(1 - darkness, abs=0.01)


def blurred_pixels(shot):
    """How many pixels of the middle row, across the shadow's far edge, are neither lit nor dark."""
    row = shot.pixels[len(shot.pixels) // 2, shot.pixels.shape[1] * 7 // 10 :, 0]
    return ((row > 0.05 * row.max()) & (row < 0.95 * row.max())).sum()


def test_shadow_softness_blurs_a_shadow_by_its_caster_s_distance():
    def blur(height, degrees):
        return blurred_pixels(shoot(shadow_level(height), size=(200, 200), shadow_softness=degrees, shadow_distance=30))

    assert blur(1.5, 0) == approx(blur(6, 0), abs=1)
    assert blur(6, 0) < blur(1.5, 4) < blur(6, 4) / 2
    assert blur(6, 4) == approx(6 * 2 * np.radians(4) * 20, rel=0.35)


def street_level(post_at):
    level = stage(**BLACK_SKY)
    level.camera(at=(0, 3, 0), rotation=turn(x=-np.degrees(np.arctan2(3, post_at))))
    sheet(level, "Ground", size=400)
    sheet(level, "Roof", (post_at * 0.1, 30, -post_at), post_at * 0.5)
    sun(level)
    return level


def test_more_cascades_sharpen_near_shadows():
    one, four = (blurred_pixels(shoot(street_level(3), size=(200, 200), shadow_cascades=count)) for count in (1, 4))
    assert four < one / 3


def test_shadows_end_at_shadow_distance():
    near, far = (shoot(street_level(40), shadow_distance=meters).gray(reach=0) for meters in (25, 150))
    assert far < 0.01 < 0.4 < near


def corner_level(**look):
    level = stage(**look)
    level.camera(at=(0, 2, 4), rotation=turn(x=-26.6))
    sheet(level, "Floor")
    level.block("Wall", (0, 2, -0.5), (20, 4, 1), material=level.material())
    return level


def test_ambient_occlusion_darkens_a_crease_and_not_open_floor():
    off, half, full = (shoot(corner_level(**WHITE_SKY), ambient_occlusion=amount) for amount in (0, 0.5, 1))
    crease = [shot.gray(0.5, 0.53) for shot in (off, half, full)]
    assert crease[2] < 0.85 * crease[0] and crease[2] + 0.02 < crease[1] < crease[0] - 0.02
    level = floor_level(**WHITE_SKY)
    assert shoot(level, ambient_occlusion=1).differs(shoot(level)) < 0.005


def test_ambient_occlusion_leaves_a_lamp_s_light_alone():
    level = corner_level(**BLACK_SKY)
    level.light("Lamp", "point", 10 * LUX, (0, 1, 1))
    lit = shoot(level, light_shadows=0)
    assert lit.gray() > 0.2 and shoot(level, light_shadows=0, ambient_occlusion=1).differs(lit) < 0.002


def slanted_level(cut_out=False):
    level = sky_level(**BLACK_SKY)
    fields = {
        "texture": level.texture([[(255, 255, 255, 255)] * 32 + [(255, 255, 255, 0)] * 32], wrapS=33071),
        "alphaMode": "MASK",
    }
    material = level.unlit(**fields if cut_out else {})
    level.node(
        "Card", (0, 0, 0) if cut_out else (-10, 0, 0), mesh=level.mesh(quad(20, 20), material), rotation=turn(z=9)
    )
    return level


def edge_error(shot):
    """How far, in pixels, the edge that each row's light implies lies from a straight line."""
    widths = shot.pixels[8:-8, :, 0].sum(axis=1)
    rows = np.arange(len(widths))
    return (widths - np.polyval(np.polyfit(rows, widths, 1), rows)).std()


@pytest.mark.parametrize("cut_out", [False, True])
@pytest.mark.parametrize("samples", [4, 8])
def test_msaa_smooths_edges_and_cut_outs(samples, cut_out):
    level = slanted_level(cut_out)
    assert edge_error(shoot(level, msaa=samples)) < 0.45 * edge_error(shoot(level))


def test_each_kind_of_antialias_straightens_an_edge():
    level = slanted_level()
    jagged = edge_error(shoot(level))
    assert jagged > 0.25
    assert edge_error(shoot(level, antialias="smooth")) < 0.4 * jagged
    assert edge_error(shoot(level, antialias="fxaa", complains=True)) < 0.4 * jagged
    assert edge_error(shoot(level, antialias="temporal", frames=24)) < 0.3 * jagged
    assert edge_error(shoot(level, antialias="smooth", shown=True)) < 0.4 * edge_error(shoot(level, shown=True))


def test_light_shadows_counts_the_lamps_that_cast_and_favors_the_bright_ones():
    level = floor_level(**BLACK_SKY)
    for x, watts in ((-2.5, 6), (2.5, 12)):
        level.light("Lamp", "point", watts * LUX, (x, 2, -2), {"range": 4.5})
        sheet(level, "Shade", (x, 1, -1), 0.8)

    def shadowed(count):
        shot = shoot(level, light_shadows=count)
        return [shot.gray(x) < 0.005 for x in (0.25, 0.75)]

    assert [shadowed(count) for count in (0, 1, 16)] == [[False, False], [False, True], [True, True]]


def mirror_level(roughness=0, metallic=1):
    level = sky_level(**BLACK_SKY)
    level.node("Ball", mesh=level.mesh(sphere(1), level.material((1, 1, 1), roughness, metallic)))
    level.node("Wall", (0, 0, 8), mesh=level.mesh(box(40, 40, 1), level.unlit((1, 0, 0))))
    return level


@pytest.mark.parametrize("surface", [(0, 1), (1, 0)])
def test_reflections_bring_the_surroundings_to_glossy_and_matte_surfaces(surface):
    assert shoot(mirror_level(*surface), frames=12).gray() == 0
    assert shoot(mirror_level(*surface), frames=12, reflections=1).at(0.5) == approx([1, 0, 0], abs=0.08)


def test_the_capture_is_skipped_while_nothing_would_show_it():
    spin = "Scene.camera.transform.translate([0.01, 0, 0])"
    on, off = (shoot(mirror_level(1, 0), frames=12, script=spin, ambient=0, reflections=amount) for amount in (1, 0))
    assert on.gray() == 0 and on.stats["draw_calls"] == off.stats["draw_calls"]


def test_the_capture_rests_while_nothing_changes_and_follows_what_does():
    def draws(**options):
        return shoot(mirror_level(), frames=30, **options).stats["draw_calls"]

    assert draws(reflections=1) == draws(reflections=0)
    shot = shoot(
        mirror_level(), frames=30, reflections=1, script='find("Wall").material.color = "#00ff00" if Time.steps == 15'
    )
    assert shot.at(0.5) == approx([0, 1, 0], abs=0.05)


def test_a_script_s_change_shows_in_the_next_frame():
    script = 'Scene.environment.sky_top = "#ff0000"; Scene.environment.ambient = 2 if Time.steps >= 2'
    assert shoot(floor_level(**WHITE_SKY), frames=3, script=script).differs(
        shoot(floor_level(**WHITE_SKY), sky_top="#ff0000", ambient=2)
    ) == approx(0)


def documented_properties():
    table = (ROOT / "docs" / "properties.md").read_text().split("## The environment")[1].split("\n## ")[0]
    return re.findall(r"^\| `(\w+)`", table, re.MULTILINE)


def test_a_bad_value_gets_a_message_and_the_default():
    def level(**props):
        made = corner_level()
        made.doc["nodes"][0]["extras"] = {"environment": True, **props}
        sun(made, tilt=30)
        return made

    names = documented_properties()
    assert len(names) >= 28
    default = shoot(level(), shown=True)
    for bad in ("plenty", -1e9):
        spoiled = shoot(level(**dict.fromkeys(names, bad)), shown=True, complains=True)
        assert [
            name for name in names if not re.search(rf'"Environment": {name} is|"{name}": ', spoiled.messages)
        ] == []
        assert spoiled.differs(default) == 0
