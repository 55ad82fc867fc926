"""The `outline` property."""

import numpy as np
import pytest
from levels import box
from pictures import BLACK_SKY, SIDE, plan_camera, sheet, shoot, stage


def plain_level():
    level = stage(**BLACK_SKY)
    plan_camera(level)
    return level


def span(shot, channel):
    """The first and last column, in meters from the middle, that has a pixel of that pure color."""
    pixels = shot.pixels
    columns = np.nonzero(((pixels[..., channel] > 240) & (pixels.sum(2) < 280)).any(0))[0]
    return tuple(round(float(column + 0.5) / SIDE * 10 - 5) for column in columns[[0, -1]]) if len(columns) else None


@pytest.mark.parametrize("look", [{}, {"msaa": 4}, {"antialias": "temporal"}])
def test_each_object_has_its_own_color_around_it_and_its_children_even_behind_a_wall(look):
    level = plain_level()
    gray = level.unlit((0.2, 0.2, 0.2))
    group = level.node("Group", props={"outline": "#ff0000"})
    level.block("Child", (-3, 0, 0), (2, 2, 2), material=gray, parent=group)
    glass = level.unlit((0.2, 0.2, 0.2, 0.3), alphaMode="BLEND")
    level.block("Own", (3, 0, 0), (2, 2, 2), {"outline": "#00ff00"}, glass, parent=group)
    sheet(level, "Roof", (0, 5, 0), material=gray)
    shot = shoot(level, shown=True, frames=2, **look)
    assert span(shot, 0) == (-4, -2) and span(shot, 1) == (2, 4)
    assert (shot.at(0.2) == shot.at(0.5)).all()


def test_it_follows_a_skinned_mesh():
    level = plain_level()
    bone = level.node("Bone")
    shape = box(2, 1, 2) | {"JOINTS_0": level.accessor([(0,) * 4] * 24, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 24}
    skin = level.add("skins", joints=[bone])
    level.node("Body", props={"outline": "#ff0000"}, mesh=level.mesh(shape, level.material()), skin=skin)
    level.animation(bone, "translation", [0, 0.05, 9], [(0, 0, 0), (3, 0, 0), (3, 0, 0)])
    assert span(shoot(level, shown=True, frames=5), 0) == (2, 4)


def test_a_script_sets_it_and_takes_it_away_and_the_pass_runs_only_meanwhile():
    level = plain_level()
    level.block("Box", size=(2, 2, 2), material=level.unlit((0.2, 0.2, 0.2)))
    script = 'find("Box").outline = Time.steps < 3 ? "#0000ff" : nil'
    assert span(shoot(level, script=script, shown=True, frames=1), 2) == (-1, 1)
    assert span(shoot(level, script=script, shown=True, frames=4), 2) is None
    assert "outlines" not in shoot(level, shown=True).stats["pass_ms"]
