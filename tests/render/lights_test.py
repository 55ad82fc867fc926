"""Suns, lamps and their shadows, against the figures that Cycles gives."""

import math
import random

import numpy as np
import pytest
from levels import LUX, turn
from pictures import BLACK_SKY, DOWN, SIDE, plan_camera, sheet, shoot, stage, sun
from pytest import approx

WATTS_200 = 10870  # candela


def dark_floor(half_width=5, **look):
    level = stage(**BLACK_SKY | look)
    plan_camera(level, half_width)
    sheet(level, "Floor", size=200)
    return level


def add_light(level, kind, at=(0, 2, 0), **fields):
    if kind == "sun":
        return sun(level, **fields)
    cone = {"spot": {"innerConeAngle": 0.9, "outerConeAngle": 1.0}} if kind == "spot" else {}
    return level.light("Lamp", kind, WATTS_200, at, cone, rotation=DOWN, **fields)


@pytest.mark.parametrize(("kind", "pixel"), [("sun", 0.477), ("point", 0.633), ("spot", 0.633)])
def test_a_light_is_as_bright_as_in_blender(kind, pixel):
    level = dark_floor(light_units="auto")
    add_light(level, kind)
    assert shoot(level).gray(reach=0) == approx(pixel, rel=0.025)


def test_unitless_lights_are_told_from_physical_ones_unless_light_units_says():
    level = dark_floor()
    sun(level, 3 / LUX)
    assert shoot(level, light_units="auto").gray() == approx(0.477, rel=0.025)
    assert shoot(level, light_units="physical").gray() == approx(0.477 / LUX, rel=0.025)
    bright = dark_floor()
    sun(bright, 100 / LUX)
    assert shoot(bright, light_units="unitless").gray() == approx(15.9, rel=0.025)


def test_two_suns_add_up():
    level = dark_floor()
    sun(level, 1)
    sun(level, 2)
    assert shoot(level).gray() == approx(0.477, rel=0.025)


@pytest.mark.parametrize("degrees", [10, 40, 65])
def test_a_spot_ends_at_its_cone(degrees):
    level = dark_floor()
    outer = math.radians(degrees)
    cone = {"spot": {"innerConeAngle": outer * 0.9, "outerConeAngle": outer}}
    level.light("Spot", "spot", 20 * WATTS_200, (0, 3 / math.tan(outer), 0), cone, rotation=DOWN)
    radius = np.hypot(*(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2)) * 10 / SIDE
    lit = shoot(level).pixels[..., 0] > 0
    assert lit[radius < 2.9].all() and not lit[radius > 3.1].any()


@pytest.mark.parametrize("orthographic", [False, True])
def test_a_thousand_lamps_each_light_what_they_reach(orthographic):
    rng = random.Random(4)
    level = stage(**BLACK_SKY, light_shadows=0)
    if orthographic:
        plan_camera(level, 20)
    else:
        level.camera(at=(0, 20, 0), rotation=DOWN, degrees=90)
    sheet(
        level, "Floor", size=200, material=level.material(extensions={"KHR_materials_specular": {"specularFactor": 0}})
    )
    z, x = (np.indices((SIDE, SIDE)) - (SIDE - 1) / 2) * 40 / SIDE
    expected = np.zeros((SIDE, SIDE))
    for _ in range(1024):
        at, reach = (rng.uniform(-20, 20), rng.uniform(0.5, 1.5), rng.uniform(-20, 20)), rng.uniform(1.6, 4)
        level.light("Lamp", "point", LUX, at, {"range": reach})
        square = (x - at[0]) ** 2 + at[1] ** 2 + (z - at[2]) ** 2
        expected += 0.5 / np.pi * at[1] / square**1.5 * np.maximum(1 - (square / reach**2) ** 2, 0)
    assert shoot(level).pixels[..., 0] == approx(expected, rel=0.01, abs=0.002)


def test_scripts_change_a_light_s_color_and_intensity():
    level = dark_floor()
    add_light(level, "point")
    script = f'light = find("Lamp").light; light.color = "#00ff00"; light.intensity = {WATTS_200 / 2}'
    assert shoot(level, script=script).at(0.5, reach=0) == approx([0, 0.316, 0], abs=0.01)


def shaded(kind, material=None, light=None, **fields):
    """The camera sees the floor at its middle past a shade that it does not draw."""
    level = stage(**BLACK_SKY)
    plan_camera(level, 2, at=(0, 0.9, 0))
    sheet(level, "Floor")
    sheet(level, "Shade", (0, 1, 0), 1, material(level) if material else None, **fields)
    add_light(level, kind, props=light)
    return level


KINDS = pytest.mark.parametrize("kind", ["sun", "point", "spot"])


@KINDS
def test_cast_shadow_exempts_an_object_or_a_light(kind):
    assert shoot(shaded(kind)).gray() == 0
    assert shoot(shaded(kind, props={"cast_shadow": 0})).gray() > 0.4
    assert shoot(shaded(kind, light={"cast_shadow": "False"})).gray() > 0.4


@KINDS
@pytest.mark.parametrize(
    ("mode", "alphas", "passed"), [("MASK", (100, 200), (1, 0)), ("BLEND", (64, 191), (0.75, 0.25))]
)
def test_a_see_through_surface_casts_the_shape_of_its_alpha(kind, mode, alphas, passed):
    def material(level):
        texture = level.texture([[(255, 255, 255, alpha) for alpha in alphas]], magFilter=9728, minFilter=9728)
        return level.material(texture=texture, alphaMode=mode)

    shot, clear = shoot(shaded(kind, material)), shoot(shaded(kind, props={"visible": False}))
    assert [shot.gray(x, reach=3) / clear.gray(x, reach=3) for x in (0.44, 0.56)] == approx(passed, abs=0.06)


@KINDS
@pytest.mark.parametrize("flipped", [False, True])
def test_a_see_through_surface_takes_shadows_by_its_alpha_and_shadow_strength(kind, flipped):
    def light(strength, **shade):
        level = shaded(kind, **shade)
        glass = level.material(
            (0.5, 0.5, 0.5, 0.5), alphaMode="BLEND", doubleSided=True, extras={"shadow_strength": strength}
        )
        level.doc["meshes"][0]["primitives"][0]["material"] = glass
        next(node for node in level.doc["nodes"] if node["name"] == "Floor")["rotation"] = turn(
            x=90 if flipped else -90
        )
        return shoot(level).gray()

    lit = light(1, props={"visible": False})
    assert lit == approx(0.24 if kind == "sun" else 0.315, rel=0.04)
    assert [light(1), light(0.4)] == approx([0, 0.6 * lit], abs=0.005)


@pytest.mark.parametrize("kind", ["sun", "point"])
def test_shadows_are_kept_while_nothing_moves_and_follow_what_does(kind):
    still, bare = shoot(shaded(kind), frames=3), shoot(shaded(kind, light={"cast_shadow": 0}), frames=3)
    assert still.stats["draw_calls"] == bare.stats["draw_calls"] < shoot(shaded(kind)).stats["draw_calls"]
    for change in ("transform.position = [9, 1, 0]", "destroy", "visible = false"):
        assert shoot(shaded(kind), frames=4, script=f'find("Shade").{change} if Time.steps == 2').gray() > 0.4


def test_a_point_light_casts_in_every_direction_without_striping_what_it_lights():
    for rotation in (turn(), turn(90), turn(40, 70, 10), turn(180, 45)):
        level = dark_floor()
        level.light("Lamp", "point", WATTS_200, (0, 2, 0), rotation=rotation)
        bare = shoot(level, light_shadows=0)
        assert shoot(level).pixels == approx(bare.pixels, rel=0.01)
        for x, z in ((2, 0), (-2, 0), (0, 2), (0, -2)):
            sheet(level, "Shade", (x, 1, z), 0.5)
        shot = shoot(level)
        assert [shot.gray(*place) for place in ((0.9, 0.5), (0.1, 0.5), (0.5, 0.9), (0.5, 0.1))] == [0] * 4


@pytest.mark.parametrize("tilt", [0, 45, 80])
@pytest.mark.parametrize("softness", [0, 5])
def test_the_sun_does_not_stripe_open_ground(tilt, softness):
    level = stage(**BLACK_SKY, shadow_softness=softness)
    level.camera(at=(0, 2, 0), rotation=turn(-20, 30))
    sheet(level, "Ground", size=400)
    sun(level, tilt=tilt)
    assert shoot(level).pixels == approx(shoot(level, shadows=0).pixels, rel=0.02, abs=0.002)


def test_a_shadow_fades_when_its_lamp_gives_way_to_another():
    level = shaded("point")
    level.light("Rival", "point", 0, (1.5, 0.3, 1.5), {"range": 30, "color": [0, 0, 1]})
    script = f'find("Rival").light.intensity = {WATTS_200 * 5} if Time.steps == 2'
    red = [shoot(level, frames=frames, script=script, light_shadows=1).at(0.5)[0] for frames in (1, 6, 14, 30)]
    assert red[0] == 0 < red[1] < 0.25 < red[2] < 0.55 < red[3]
