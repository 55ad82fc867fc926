"""redgem info."""

import json

import pytest
from engine import SHARED, needs_shared, redgem
from levels import Level, write_game


@pytest.fixture
def game(tmp_path):
    level = Level()
    level.block("Crate", at=(1, 0, 0), size=(2, 4, 6))
    level.camera()
    return write_game(tmp_path, level)


def test_a_game_and_its_level_have_the_same_facts(game):
    for path in (game, game / "scene.glb"):
        assert json.loads(redgem("info", path, "--json").stdout) == {
            "objects": 2,
            "triangles": 12,
            "animations": 0,
            "skins": 0,
            "lights": 0,
            "cameras": 1,
            "extensions_required": [],
            "bounds": {"min": [0, -2, -3], "max": [2, 2, 3]},
        }


def test_the_plain_form_has_one_fact_a_line(game):
    facts = dict(line.split(maxsplit=1) for line in redgem("info", game).stdout.splitlines())
    assert (facts["triangles"], facts["extensions_required"]) == ("12", "none")
    assert facts["bounds"] == "0, -2, -3 to 2, 2, 3"


def test_a_broken_level_gives_a_message_and_no_facts(game):
    level = game / "scene.glb"
    level.write_bytes(level.read_bytes()[:-10])
    done = redgem("info", game, "--json", status=1)
    assert "scene.glb: is cut off" in done.stderr
    assert done.stdout == ""


@needs_shared
def test_every_real_model_gives_its_expected_facts():
    models = json.loads((SHARED / "gltf" / "expected.json").read_text())
    assert models
    for name, expected in models.items():
        expected.pop("validator_errors", None)
        if expected["bounds"]:
            expected["bounds"] = {end: pytest.approx(at, rel=1e-5, abs=1e-5) for end, at in expected["bounds"].items()}
        assert json.loads(redgem("info", SHARED / "gltf" / name, "--json").stdout) == expected, name
