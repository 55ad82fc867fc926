"""Temporal anti-aliasing keeps history where it still applies, and nowhere else."""

import numpy as np
import pytest
from levels import LUX, quad, turn
from pictures import BLACK_SKY, shoot, stage
from pytest import approx

MSAA = pytest.mark.parametrize("msaa", [0, 4])


def scene(msaa=0):
    """A checked wall, and a slanted card before it."""
    level = stage(**BLACK_SKY | {"antialias": "temporal", "msaa": msaa})
    level.camera()
    checks = np.indices((12, 12)).sum(axis=0)[..., None] % 2 * np.array([0, 0, 255])
    level.node(
        "Wall",
        (0, 0, -1),
        mesh=level.mesh(quad(12, 12), level.unlit(texture=level.texture(checks, magFilter=9728))),
        rotation=turn(z=7),
    )
    level.node("Card", mesh=level.mesh(quad(), level.unlit((1, 0, 0))), rotation=turn(z=20))
    return level


def soft_pixels(shot):
    red = shot.pixels[..., 0]
    return ((red > 0.1) & (red < 0.8)).sum()


@MSAA
def test_a_still_view_settles_and_holds_still(msaa):
    settled = shoot(scene(msaa), frames=30)
    assert soft_pixels(settled) > 50
    assert settled.differs(shoot(scene(msaa), frames=37)) < 0.002


@MSAA
@pytest.mark.parametrize("pixels_a_frame", [1.3, 6])
def test_a_passer_by_leaves_no_trail(msaa, pixels_a_frame):
    script = f'find("Card").transform.position = [(Time.steps - 12) * {pixels_a_frame / 20.6}, 0, 0]'
    moving = shoot(scene(msaa), frames=12, script=script)
    assert moving.pixels[:, :30, 0].max() < 0.02 and moving.at(0.5) == approx([1, 0, 0], abs=0.02)


@pytest.mark.parametrize("mover", ["Card", "Camera", "Bone"])
def test_what_moves_keeps_its_history_and_its_detail(mover):
    level = stage(**BLACK_SKY | {"antialias": "temporal"})
    level.camera()
    texture = level.texture(np.indices((8, 8)).sum(axis=0)[..., None] % 2 * np.array([255, 0, 0]), magFilter=9728)
    shape = quad(3, 3) | {"JOINTS_0": level.accessor([(0,) * 4] * 4, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 4}
    bone = level.node("Bone", rotation=turn(z=10), parent=level.node("Card"))
    skin = {"skin": level.add("skins", joints=[bone])} if mover == "Bone" else {"parent": bone}
    level.node("Mesh", mesh=level.mesh(shape, level.unlit(texture=texture)), **skin)
    script = f't = find("{mover}").transform; t.position = t.position.with(x: (Time.steps - 15) * 0.1)'
    moving = shoot(level, frames=15, script=script)
    settled, lone_frame = shoot(level, frames=26).pixels, shoot(level, antialias="none").pixels
    assert np.abs(moving.pixels - settled).mean() < 0.6 * np.abs(lone_frame - settled).mean()


def test_history_is_dropped_past_32_pixels_a_frame():
    def shot(frames):
        script = f'find("Card").transform.position = [Time.steps % 2 == {frames} % 2 ? 0 : 1.8, 0, 0]'
        return shoot(scene(), frames=frames, script=script)

    assert shot(9).pixels[:, 66:, 0].max() < 0.02 and shot(9).at(0.5) == approx([1, 0, 0], abs=0.02)


def test_a_flash_leaves_no_afterglow():
    level = stage(**BLACK_SKY | {"antialias": "temporal", "light_shadows": 0})
    level.camera()
    level.node("Wall", mesh=level.mesh(quad(9, 9), level.material()))
    level.light("Flash", "point", 0, (0, 0, 2))
    script = f'find("Flash").light.intensity = Time.steps == 30 ? {900 * LUX} : 0'
    assert shoot(level, frames=30, script=script).gray() > 20
    assert shoot(level, frames=31, script=script).pixels.max() < 0.01


@pytest.mark.parametrize(
    "cut", ['Scene.camera = find("Other")', "Scene.camera.transform.teleport([0.02, 0, 5])", "Scene.reload"]
)
def test_history_starts_over_at_a_cut(cut):
    level = scene()
    level.camera("Other", (0.02, 0, 5))
    cut_now = shoot(level, frames=20, script=f"{cut} if Time.steps == 20")
    cut_at_once = shoot(level, frames=1, script=cut)
    assert cut_now.differs(cut_at_once) < 0.002


@MSAA
def test_dither_settles_into_an_even_shade(msaa):
    level = stage(**BLACK_SKY | {"antialias": "temporal", "msaa": msaa})
    level.camera()
    level.node(
        "Fur",
        mesh=level.mesh(
            quad(9, 9), level.unlit((0.2, 0.2, 0.2, 0.4), alphaMode="BLEND", extras={"transparency": "dithered"})
        ),
    )
    shade = shoot(level, frames=30).pixels
    assert shade.mean() == approx(0.08, rel=0.05) and shade.std() < 0.006
