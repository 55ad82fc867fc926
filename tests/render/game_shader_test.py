"""A material's own GLSL."""

import re

import pytest
from engine import ROOT
from levels import quad
from pictures import BLACK_SKY, plan_camera, sheet, shoot, stage, sun
from pytest import approx
from recipes import recipe

SLIDE = """\
// Slides the mesh — and paints it.
uniform float slide = 1.0;
uniform vec3 paint;
void vertex(inout Vertex v) { v.position.y += slide; }
void surface(inout Surface s) { s.color = paint; }
"""


def roof_level(**props):
    level = stage(**BLACK_SKY)
    plan_camera(level)
    sheet(level, "Floor")
    sheet(level, "Roof", (-2, 3, 0), 1, level.material(extras={"shader": "slide.glsl", **props}))
    sun(level, tilt=45)
    return level


def test_a_shader_moves_and_paints_a_surface_that_is_still_lit_and_casts_its_shadow():
    shot = shoot(roof_level(paint="#800000", slide="3"), {"shaders/slide.glsl": SLIDE})
    red, green, _ = shot.at(0.3, 0.2)
    assert red - green == approx(0.216 / 0.5 * 0.33, rel=0.06) and green < 0.02
    assert shot.gray(0.6, 0.2) == 0 < shot.gray(0.6, 0.5)


def test_a_uniform_keeps_its_default_until_a_script_sets_it():
    files = {"shaders/Slide.glsl": "\ufeff" + SLIDE.replace("\n", "\r\n")}
    assert shoot(roof_level(), files).gray(0.6, 0.4) == 0
    shot = shoot(roof_level(), files, frames=3, script='find("Roof").material[:slide] = -2 if Time.steps == 2')
    assert shot.gray(0.6, 0.7) == 0 < shot.gray(0.6, 0.4)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (SLIDE.replace("= paint", "= pant"), r"slide\.glsl:5: .*pant"),
        (SLIDE.replace("slide; }", "slide }"), r"slide\.glsl:4: "),
        (SLIDE.replace("paint; }", "paint;"), r"slide\.glsl:5: "),
        ("void main() {}", r"slide\.glsl: has neither"),
        (None, r"no shaders/slide\.glsl"),
    ],
)
def test_a_broken_shader_is_named_with_its_line_once_and_leaves_the_standard_material(source, words):
    shot = shoot(roof_level(), {"shaders/slide.glsl": source} if source else {}, frames=2, complains=True)
    assert re.search(words, shot.messages) and shot.messages.count("\n") == 1
    assert shot.gray(0.3) == approx(shot.gray(0.1), rel=0.01) and shot.gray(0.6) == 0


def test_a_property_that_does_not_suit_its_uniform_is_reported():
    shot = shoot(roof_level(slide="far"), {"shaders/slide.glsl": SLIDE}, complains=True)
    assert "slide does not suit" in shot.messages and shot.gray(0.6, 0.4) == 0


def test_the_manual_s_example_works():
    source = re.search(r"```glsl\n(.*?)```", (ROOT / "docs" / "shaders.md").read_text(), re.DOTALL).group(1)
    level = stage(antialias="temporal")
    level.camera()
    level.node("Flag", mesh=level.mesh(quad(4, 4), level.unlit(extras={"shader": "flag", "stripe": [1.0, 0.0, 0.0]})))
    shot = shoot(level, {"shaders/flag.glsl": source}, frames=2)
    louder = 'game_object = find("Flag")\n' + recipe("shaders", "material[:amplitude]")
    assert shoot(level, {"shaders/flag.glsl": source}, louder, frames=2).differs(shot) > 0.1
    assert [*shot.at(0.5, 0.15), *shot.at(0.5, 0.29)] == approx([1, 0, 0, 1, 1, 1], abs=0.01)
