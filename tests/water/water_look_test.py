"""How water is drawn, in linear light."""

import math

import numpy as np
import pytest
from engine import redgem
from levels import LUX, Level, quad, turn, write_game
from pictures import BLACK_SKY, SIDE, WHITE_SKY, hdr, plan_camera, sheet, shoot, stage, sun
from ponds import STILL, absorbing, grid, pond
from pytest import approx

ENTERING = 0.98  # Of light that meets water head on.
FAR = (130560, 0, 130560)


def from_above(depth=2, at=(0, 0, 0), half_width=5, sky=BLACK_SKY, bottom=(1, 1, 1)):
    """With no light but the bottom's own."""
    level = stage(**sky)
    plan_camera(level, half_width, at=(at[0], 20, at[2]))
    sheet(level, "Bottom", (at[0], -depth, at[2]), material=level.unlit(bottom))
    return level


def drawn_heights(shot, depth=2):
    """Inverts the absorption of 0.25 a meter, which acts on the way down and on the way up."""
    return -np.log(shot.pixels[..., 0] / ENTERING) / 0.5 - depth


def gauge(level, **water):
    pond(level, **{"foam_width": 0, "refraction": 0, **absorbing(0.25), **water})
    return level


@pytest.mark.parametrize("depth", [0.5, 3])
def test_light_dims_by_color_on_its_way_down_and_back(depth):
    level = from_above(depth)
    pond(level, color=(0, 0, 0, 0.1), **STILL)
    assert shoot(level).at(0.5) == approx(ENTERING * np.exp(-2 * depth * np.array([0.35, 0.08, 0.035])), rel=0.02)


def test_deep_water_shows_its_base_color_and_foam_has_no_place_on_it():
    level = stage(**WHITE_SKY)
    plan_camera(level)
    pond(level, color=(0.1, 0.2, 0.4), wave_height=0)
    assert shoot(level).pixels == approx(np.zeros((SIDE, SIDE, 3)) + [0.118, 0.216, 0.412], abs=0.01)


@pytest.mark.parametrize(("steps", "at"), [(120, (0, 0, 0)), (5, (70001.5, 0, -333.25))])
def test_the_card_and_the_simulation_agree_on_the_waves(tmp_path, steps, at):
    level = gauge(from_above(at=at), at=at, steps=steps, wave_height=0.3, wavelength=6)
    drawn = drawn_heights(shoot(level, frames=7))
    cells = [(row, column) for row in range(3, SIDE, 15) for column in range(2, SIDE, 13)]
    places = [[at[0] + (column + 0.5) / SIDE * 10 - 5, at[2] + (row + 0.5) / SIDE * 10 - 5] for row, column in cells]
    script = f"def update(dt) = Time.steps == 7 && {places}.each {{ |x, z| puts Water.height_at(x, z) }}"
    game = write_game(tmp_path, level, {"scripts/main_scene.rb": f"class MainScene < SceneScript\n{script}\nend"})
    simulated = [float(line) for line in redgem("run", game, "--no-render", "--frames", 7).stdout.split()]
    assert simulated == approx([drawn[cell] for cell in cells], abs=0.008)
    assert drawn.std() > 0.03 and np.abs(drawn).max() < 0.3


def test_waves_follow_the_clock_unless_their_speed_is_zero():
    moving, still = (gauge(from_above(), steps=40, wave_speed=speed) for speed in (1, 0))
    assert shoot(moving, frames=9).differs(shoot(moving, frames=9)) == 0
    assert shoot(moving, frames=9).differs(shoot(moving)) > 0.005
    assert shoot(still, frames=9).differs(shoot(still)) == 0


def test_patches_join_and_scale_changes_nothing():
    whole, patched = gauge(from_above(), steps=48), from_above()
    for x, z in ((-3, -3), (3, -3), (-3, 3), (3, 3)):
        gauge(patched, at=(x, 0, z), side=2, steps=24, node={"scale": [3, 7, 3]})
    assert shoot(whole).differs(shoot(patched)) < 0.002


def beach(at=(0, 0, 0), **water):
    """The waterline runs down the picture's middle, with the sea on the left. Foam is the only thing with any red."""
    level = stage(**WHITE_SKY)
    plan_camera(level, 1, at=(at[0], 20, at[2]))
    level.node("Beach", at, mesh=level.mesh(grid(10), level.unlit((0, 0, 0))), rotation=turn(z=water.pop("slope", 20)))
    pond(level, at=at, **{"wave_height": 0, "foam_width": 0.4, **water})
    return level


def foam_of(shot):
    return shot.pixels[..., 0] - (1 - ENTERING)


@pytest.mark.parametrize("slope", [4, 60])
def test_foam_is_an_uneven_band_of_its_width_whatever_the_slope(slope):
    foam = foam_of(shoot(beach(slope=slope)))
    from_shore = 1 - (np.arange(SIDE) + 0.5) / SIDE * 2
    band = foam[:, (from_shore > 0) & (from_shore < 0.85 * 0.4)]
    assert foam[:, from_shore > 1.15 * 0.4 + 0.02].max() < 0.01
    assert (foam[:, (from_shore > 0.3) & (from_shore < 0.34)] > 0.05).any()
    assert band.min() < 0.05 and 0.2 < band.mean() < band.max() < 0.75


def test_foam_stays_where_it_is_in_the_world():
    here, there = shoot(beach()), shoot(beach(), script='find("Camera").transform.position = [0, 20, 0.5]', frames=3)
    assert np.abs(here.pixels[24:] - there.pixels[:-24]).max() < 0.02


def test_far_foam_is_averaged():
    level = beach()
    level.doc["cameras"][0]["orthographic"] |= {"xmag": 12, "ymag": 12}
    across = foam_of(shoot(level))[32:64, 44:48].sum(axis=1)
    assert across.mean() > 0.3 and across.std() < 0.12 * across.mean()


def walled(top, bottom):
    level = stage(**WHITE_SKY)
    level.camera(at=(0, 3, 2.2), rotation=turn(x=-55), degrees=30)
    level.block("Wall", (0, (top + bottom) / 2, -0.5), (9, top - bottom, 1), material=level.unlit((0, 0, 0)))
    sheet(level, "Bottom", (0, -5, 0), material=level.unlit((0, 0, 0)))
    pond(level, wave_height=0, foam_width=0.3)
    return foam_of(shoot(level))


def test_foam_lies_along_a_wall_that_breaks_the_surface_and_no_other():
    assert walled(1, -5)[46:56].mean() > 0.15
    assert walled(-0.15, -5).max() < 0.04
    assert walled(1, 0.3).max() < 0.04


def test_a_flat_shallow_has_no_foam():
    level = from_above(0.02, sky=WHITE_SKY, bottom=(0, 0, 0))
    pond(level, wave_height=0, foam_width=1)
    assert foam_of(shoot(level)).max() < 0.01


def marked_bottom(refraction):
    """A camera 2 m up looks down at 45 degrees. Returns where it sees a mark that is 2 m under, on the bent ray."""
    level = stage(**BLACK_SKY)
    level.camera(at=(0, 2, 2), rotation=turn(x=-45), degrees=60)
    sheet(level, "Bottom", (0, -2, 0), material=level.unlit((0, 0, 0)))
    sheet(level, "Mark", (0, -1.99, -2 * math.tan(math.asin(math.sqrt(0.5) / 1.333))), 0.4, level.unlit())
    pond(level, refraction=refraction, **STILL, **absorbing(0))
    light = shoot(level).pixels[..., 0].sum(axis=1)
    return (light * (np.arange(SIDE) + 0.5)).sum() / light.sum()


def test_refraction_follows_snells_law_and_zero_does_not_distort():
    assert marked_bottom(0.035) == approx(SIDE / 2, abs=0.7)
    straight = math.atan2(4, 3.251) - math.radians(45)
    assert marked_bottom(0) == approx(SIDE / 2 * (1 + math.tan(straight) / math.tan(math.radians(30))), abs=0.7)


@pytest.mark.parametrize("msaa", [0, 4])
def test_what_is_in_front_of_water_leaves_no_ghost_or_halo_in_it(msaa):
    level = stage(**BLACK_SKY, msaa=msaa)
    level.camera(at=(0, 2, 3), rotation=turn(x=-35))
    sheet(level, "Bottom", (0, -2, 0), material=level.unlit((0, 1, 0)))
    level.block("Crate", (0, 0.6, 0.5), (0.6, 0.4, 0.6), material=level.unlit((1, 0, 0)), rotation=turn(y=25))
    dry = shoot(level).pixels
    pond(level, side=60, **STILL, **absorbing(0, 1, 0))
    wet = shoot(level).pixels
    assert wet[..., 0][dry[..., 0] == 0].max() < 0.15  # Its reflection.
    assert wet[..., 1].max() < 0.03


def lakeside(roughness=0, sky=BLACK_SKY, **look):
    level = stage(**sky, **look)
    level.camera(at=(0, 1, 10))
    level.node("Sign", (0, 1.5, -5), mesh=level.mesh(quad(4, 1), level.unlit((1, 0, 0))))
    pond(level, side=400, roughness=roughness, **STILL)
    return level


def test_water_mirrors_what_is_on_screen_blurred_by_its_roughness():
    sharp, rough = (shoot(lakeside(roughness)).pixels[SIDE // 2 :, SIDE // 2, 0] for roughness in (0, 0.3))
    focal = SIDE / 2 / math.tan(math.radians(25))
    assert np.flatnonzero(sharp > 0.1)[[0, -1]] == approx([2 / 15 * focal, 3 / 15 * focal - 1], abs=1.1)
    assert sharp[17] == approx(0.02 + 0.98 * (1 - math.sin(math.atan(17.5 / focal))) ** 5, rel=0.1)
    assert rough.max() < 0.8 * sharp.max() and (rough > 0.01).sum() > (sharp > 0.01).sum()


def test_water_mirrors_the_sky_where_the_picture_has_no_answer():
    level = stage(**BLACK_SKY | {"sky_top": "#00ff00"})
    level.camera(at=(0, 3, 0), rotation=turn(x=-80))
    pond(level, **STILL)
    assert shoot(level).at(0.5) == approx([0, 0.02, 0], abs=0.003)


def test_fog_covers_water_once():
    level = stage(**BLACK_SKY, fog_density=0.03, fog_color="#ff0000")
    level.camera(at=(0, 20, 0), rotation=turn(x=-90))
    sheet(level, "Bottom", (0, -0.05, 0), material=level.unlit((0, 1, 0)))
    dry = shoot(level)
    pond(level, side=40, **STILL, **absorbing(0))
    assert shoot(level).at(0.5) == approx(dry.at(0.5), abs=0.02)


def test_water_takes_shadows_and_lamps_and_casts_no_shadow():
    level = stage(**BLACK_SKY)
    plan_camera(level)
    sun(level, tilt=45)
    level.light("Lamp", "point", 3 * LUX, (-3, 1, 3), {"color": [0, 1, 0]})
    sheet(level, "Bottom", (0, -3, 0), material=level.material((1, 0, 0)))
    level.block("Roof", (0, 3, -3), (2, 0.1, 2))
    pond(level, color=(0, 0.5, 0.5), **STILL, **absorbing(0, 10, 10))
    shot = shoot(level)
    lit = 3 * math.sqrt(0.5) / math.pi
    assert shot.at(0.8, 0.6)[[0, 2]] == approx([lit, lit / 2], rel=0.1)
    assert shot.at(0.8, 0.2)[2] < 0.01
    assert shot.at(0.2, 0.8)[1] > shot.at(0.2, 0.8)[2] + 0.3


def test_see_through_things_show_on_both_sides_of_the_surface():
    level = from_above(bottom=(0, 0, 0))
    for x, y in ((-2, -1), (2, 1)):
        sheet(level, "Veil", (x, y, 0), 2, level.unlit((1, 1, 1, 0.5), alphaMode="BLEND"))
    pond(level, **STILL, **absorbing(1, 0, 0))
    shot = shoot(level)
    assert shot.at(0.7) == approx([0.5] * 3, abs=0.02)
    assert shot.at(0.3)[0] < 0.1 and shot.at(0.3)[1] == approx(0.5, abs=0.02)


def test_each_view_is_under_water_or_not_by_itself():
    level = stage(**WHITE_SKY)
    level.camera("Diver", (0, -1, 4), props={"camera_viewport": "0, 0, 0.5, 1"})
    level.camera("Flyer", (0, 1, 4), props={"camera_viewport": "0.5, 0, 0.5, 1"})
    level.node("Wall", mesh=level.mesh(quad(20, 20), level.unlit()))
    pond(level, **STILL)
    shot = shoot(level)
    assert shot.at(0.25) == approx(np.exp(-(3.9 + 1) * np.array([0.35, 0.08, 0.035])), rel=0.03)
    assert shot.at(0.75) == approx([1, 1, 1])


def test_from_below_the_sky_shows_in_a_window_overhead():
    level = stage(**WHITE_SKY)
    level.camera(at=(0, -1, 0), rotation=turn(x=90), degrees=120)
    pond(level, **STILL, **absorbing(0))
    row = shoot(level).pixels[SIDE // 2, :, 0]
    assert row[SIDE // 2] == approx(ENTERING, abs=0.01)
    assert (row > 0.05).sum() == approx(SIDE * math.tan(math.asin(1 / 1.333)) / math.tan(math.radians(60)), abs=2)


def test_a_crest_that_rises_into_view_is_not_culled():
    level = stage(**WHITE_SKY)
    lens = {"xmag": 0.5, "ymag": 0.5, "znear": 0.1, "zfar": 200}
    level.node("Camera", (0, 1.2, 60), camera=level.add("cameras", type="orthographic", orthographic=lens))
    pond(level, side=100, steps=60, wave_height=3, wavelength=30)
    assert shoot(level).pixels.min() < 0.9


def test_rings_move_one_surface_for_three_seconds_within_the_wave_height():
    level = from_above()
    for x, name in ((-3, "Left"), (3, "Right")):
        gauge(level, name=name, at=(x, 0, 0), side=6, steps=60, wave_height=0.03, wavelength=1000, wave_speed=0)
    script = "Water.ring([-0.5, 0, 0], radius: 1.5, strength: 1) if Time.steps == 1"
    calm = drawn_heights(shoot(level))
    young, old = (drawn_heights(shoot(level, script=script, frames=frames)) for frames in (20, 182))
    assert np.abs(young - calm)[:, :48].max() > 0.015 and np.abs(young[20:76]).max() < 0.035
    assert (young == calm)[:, 49:].all() and (old == calm).all()


def sunlit_shore(at=(0, 0, 0), **look):
    level = stage(**look)
    x, _, z = at
    level.camera(at=(x, 1.5, z + 5), rotation=turn(x=-20))
    sun(level, tilt=30)
    level.node("Beach", at, mesh=level.mesh(grid(30), level.material()), rotation=turn(z=15))
    level.block("Crate", (x - 2, 1, z), props={"body": "dynamic", "buoyancy": 3}, size=(0.4, 0.4, 0.4))
    pond(level, at=at, side=30, steps=100, color=(0, 0.05, 0.1))
    return level


def test_water_far_from_the_origin_looks_as_at_it():
    near, far = (shoot(sunlit_shore(at), frames=45) for at in ((0, 0, 0), FAR))
    assert near.pixels.std() > 0.05 and np.abs(near.pixels - far.pixels).mean() < 0.001


def test_temporal_anti_aliasing_follows_moving_water():
    """Were the view taken for still, or the water for the bottom, history would smear the waves."""
    level = gauge(from_above(), steps=60, wave_height=0.4, wavelength=4)
    plain, blended = (drawn_heights(shoot(level, frames=30, antialias=kind)) for kind in ("none", "temporal"))
    assert np.abs(plain - blended).mean() < 0.25 * plain.std()


@pytest.mark.parametrize("height", [1.5, -0.3])
def test_water_works_with_every_effect_at_once(height):
    look = {"antialias": "temporal", "msaa": 4, "fog_density": 0.01, "shadow_softness": 3, "sky_image": "sky"}
    level = sunlit_shore(**look, reflections=1, ambient_occlusion=1)
    level.light("Lamp", "spot", 5 * LUX, (-2, 2, 2), {"spot": {}}, rotation=turn(x=-90))
    script = f'find("Camera").transform.position = [-4, {height}, 5]'
    shot = shoot(level, {"images/sky.hdr": hdr(np.full((8, 16, 3), 0.5))}, script, frames=3, size=(48, 48))
    red, _, blue = shot.at(0.3, 0.7, 4)
    assert 0.02 < red < 0.8 * blue < 1


def test_only_water_in_view_costs_a_pass():
    level = from_above()
    pond(level, at=(500, 0, 0))
    assert "water" not in str(shoot(level).stats)
    pond(level)
    assert "water" in str(shoot(level).stats)


@pytest.mark.parametrize(
    ("water", "says"),
    [
        ({"steps": 20}, "0.6 m apart"),
        ({"steps": 40}, ""),
        ({"steps": 40, "node": {"scale": [2, 1, 1]}}, "0.6 m apart"),
        ({"wave_height": 0}, ""),
        ({"wave_height": 0, "node": {"rotation": turn(x=5)}}, "is not level"),
    ],
)
def test_check_says_when_a_mesh_does_not_suit_its_water(tmp_path, water, says):
    level = Level()
    level.camera()
    pond(level, **water)
    messages = redgem("check", write_game(tmp_path, level)).stderr
    assert (says in messages and '"Pond"' in messages) if says else messages == ""
