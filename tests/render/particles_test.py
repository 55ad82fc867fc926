"""Particles, as scripts count them and as they are drawn."""

import re

import numpy as np
import pytest
from engine import ROOT, redgem
from levels import LUX, Level, png, quad, write_game
from pictures import BLACK_SKY, sheet, shoot, stage, sun
from pytest import approx

# One that hangs still for a second, and is fully opaque after a sixteenth of that.
STILL = {"rate": 0, "burst": 1, "speed": 0, "variation": 0, "size": 2, "end_opacity": 1}
PER_METER = 96 / (10 * np.tan(np.radians(25)))  # pixels, where the emitters are


def emitter(level, at=(0, 0, 0), preset="custom", name="Emitter", **settings):
    level.node(name, at, {"particles": preset} | {f"particle_{key}": value for key, value in settings.items()})
    return level


def night(**look):
    level = stage(**BLACK_SKY | look)
    level.camera()
    return level


def middle(shot):
    """Where the light's center lies, in meters right and up."""
    light = shot.pixels.sum(axis=2)
    down, right = ((np.indices(light.shape) * light).sum(axis=(1, 2)) / light.sum() - 47.5) / PER_METER
    return right, -down


def play(tmp_path, level, test, files=None):
    done = redgem(
        "test", write_game(tmp_path, level, {"tests/a_test.rb": f'test "it" do\n{test}\nend', **(files or {})})
    )
    assert "1 passed" in done.stdout


def test_rate_bursts_and_lifetime_set_how_many_are_alive(tmp_path):
    level = emitter(Level(), name="Stream", rate=30, lifetime=2, variation=0)
    emitter(level, name="Popper", rate=0, burst=10, burst_interval=0.5, lifetime=9)
    emitter(level, name="Warm", rate=100, lifetime=2, variation=0, prewarm=1)
    test = """
    step
    assert_near 200, find("Warm").particles.count, 6
    step 59
    assert_equal [30, 20], %w[Stream Popper].map { |name| find(name).particles.count }
    wait 3
    assert_near 60, find("Stream").particles.count, 1
    find("Popper").destroy
    find("Stream").enabled = false
    find("Warm").particles.emitting = false
    find("Warm").particles.clear.burst(5)
    assert_equal 5, find("Warm").particles.count
    wait 3
    assert_equal 80, Particles.count
    wait 12
    assert_equal 0, Particles.count
    """
    play(tmp_path, level, test)


def test_ruby_sets_up_emitters_and_refuses_bad_settings(tmp_path):
    level = emitter(Level(), preset="Fire ", name="Flame", rate="12")
    level.doc["nodes"][0]["extras"]["prefab"] = True
    test = """
    flame = Scene.spawn("Flame").particles
    assert_equal [12, "glow"], [flame.rate, flame.blend.to_s]
    flame.color = Color["#00ff00"]
    assert_equal ["#00ff00", "#ff9a30"], [flame.color.to_s, Scene.spawn("Flame").particles.color.to_s]
    assert_includes assert_raises(ArgumentError) { flame.rate = -1 }.message, "particle_rate is -1"
    assert_includes assert_raises(ArgumentError) { Particles.burst(:fyre, at: [0, 0, 0]) }.message, '"fire"'
    assert_includes assert_raises(ArgumentError) { Particles.burst(:fire, at: [0, 0, 0], sise: 1) }.message, "size"
    assert_nil Scene.create("Plain").particles
    step 10
    assert_equal 4, Particles.count
    Scene.reload
    step
    assert_equal 0, Particles.count
    """
    play(tmp_path, level, test)


def test_the_manual_s_torch(tmp_path):
    level = Level()
    level.node("Torch", props={"script": "torch.rb"})
    torch = re.search(r"```ruby\n(.*?)```", (ROOT / "docs" / "particles.md").read_text(), re.DOTALL).group(1)
    test = """
    wait 1.9
    assert Particles.count > 30
    wait 1.1
    assert_equal [0, 12], [find("Torch").particles.count, Particles.count]
    """
    play(tmp_path, level, test, {"scripts/torch.rb": torch})


def test_past_the_limit_none_are_added_and_that_is_said(tmp_path):
    game = write_game(tmp_path, emitter(Level(), burst=2_000_000, rate=600))
    assert '"Emitter": a world holds at most 2000000' in redgem("run", game, "--no-render", "--frames", 2).stderr


@pytest.mark.parametrize(
    ("settings", "height"),
    [({"speed": 2}, 1), ({"gravity": 8}, -1.03), ({"speed": 4, "drag": 4}, 0.84)],
)
def test_speed_gravity_and_drag(settings, height):
    level = emitter(night(), blend="glow", **STILL | {"size": 0.4, "spread": 0} | settings)
    assert middle(shoot(level, frames=31)) == approx((0, height), abs=0.03)


@pytest.mark.parametrize(
    ("shape", "wide", "tall"), [("point", 0, 0), ("disc", 2, 0), ("sphere", 2, 2), ("box", 2.5, 2.5)]
)
def test_shapes(shape, wide, tall):
    lit = (
        shoot(emitter(night(), blend="glow", shape=shape, **STILL | {"size": 0.05, "burst": 4000}), frames=5).pixels[
            ..., 0
        ]
        > 0
    )
    assert [lit.any(axis=0).sum() / PER_METER, lit.any(axis=1).sum() / PER_METER] == approx([wide, tall], abs=0.2)


def test_color_size_and_opacity_change_over_a_life():
    level = emitter(
        night(), blend="glow", color="#ff0000", end_color="#0000ff", **STILL | {"end_size": 4, "end_opacity": 0.2}
    )
    shot = shoot(level, frames=31)
    assert shot.at(0.5) == approx([0.3, 0, 0.3], abs=0.01)
    assert (shot.pixels[48, :, 0] > 0).sum() / PER_METER == approx(3, abs=0.1)


def test_a_flip_book_is_read_like_text_over_a_life_or_at_its_rate():
    colors = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]
    files = {"images/book.png": png(np.reshape(colors, (2, 2, 3)).repeat(8, 0).repeat(8, 1))}

    def page(frames, **settings):
        level = emitter(night(), blend="glow", texture="book", columns=2, rows=2, **STILL | settings)
        return colors.index(tuple(255 * shoot(level, files, frames=frames).at(0.5).round()))

    assert [page(frames) for frames in (8, 23, 38, 53)] == [0, 1, 2, 3]
    assert page(34, frame_rate=10) == 1


def test_a_missing_texture_is_reported_by_a_run_and_by_check(tmp_path):
    level = emitter(night(sky_image="dusk"), blend="glow", texture="puff", **STILL)
    level.material(extras={"shader": "flag.glsl"})
    shot = shoot(level, frames=6, complains=True)
    assert '"Emitter": the game has no images/puff.png' in shot.messages and shot.gray() > 0.9
    found = redgem("check", write_game(tmp_path, level), status=1)
    assert all(
        name in found.stdout + found.stderr for name in ("images/puff.png", "images/dusk.hdr", "shaders/flag.glsl")
    )


def test_lit_particles_take_light_and_shadow_and_cover_far_to_near():
    level = emitter(emitter(night(), (0, 0, 1), color="#ff0000", **STILL), (0, 0, -1), color="#00ff00", **STILL)
    assert shoot(level, frames=6).pixels.max() == 0
    sun(level)
    assert shoot(level, frames=6).at(0.5, reach=0) == approx([0.57, 0, 0], abs=0.02)
    sheet(level, "Roof", (0, 4, 0))
    assert shoot(level, frames=6).gray() == 0
    level.light("Lamp", "point", 20 * LUX, (0, 0, 3))
    assert shoot(level, frames=6).at(0.5)[0] > 0.5


@pytest.mark.parametrize("msaa", [0, 4])
@pytest.mark.parametrize(("gap", "shown"), [(2, 1), (0.25, 0.25), (-0.1, 0)])
def test_particles_fade_where_they_meet_a_surface(gap, shown, msaa):
    level = emitter(night(msaa=msaa), blend="glow", softness=1, **STILL)
    level.node("Wall", (0, 0, -gap), mesh=level.mesh(quad(9, 9), level.unlit((0, 0, 0))))
    assert shoot(level, frames=6).gray(reach=0) == approx(shown, abs=0.01)


def test_stacked_flames_approach_the_glow_limit_and_keep_their_color():
    def light(count, limit):
        level = emitter(night(), blend="glow", color=[1.0, 0.5, 0.1], **STILL | {"burst": count})
        return shoot(level, frames=6, glow_limit=limit).at(0.5, reach=0)

    assert light(40, 0) == approx([40, 20, 4], rel=0.03)
    assert light(40, 3) == approx([3, 1.5, 0.3], rel=0.03)
    assert 0.8 < light(1, 3)[0] < light(4, 3)[0] - 1 < 1.5


def test_particles_take_less_history_than_surfaces():
    level = emitter(night(), (0, -1.5, 0), blend="glow", **STILL | {"size": 0.5, "speed": 9, "spread": 0})
    plain, temporal = (shoot(level, frames=11, antialias=mode) for mode in ("none", "temporal"))
    assert temporal.pixels.max() > 0.6 * plain.pixels.max() and middle(temporal) == approx(middle(plain), abs=0.07)
