"""The games that ship with the engine pass their own Ruby tests."""

import pytest
from engine import ROOT, redgem

GAMES = sorted(tests.parent for tests in ROOT.glob("games/*/tests"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_game_is_clean_and_passes_its_tests(game):
    # A calm lake needs no mesh fine enough for its waves.
    assert [line for line in redgem("check", game).stderr.splitlines() if "but cannot shape it" not in line] == []
    assert redgem("test", game).stderr == ""


@pytest.mark.parametrize("name", ["platformer", "showroom", "driving", "clans"])
def test_every_level_ships_with_light_that_is_up_to_date(name):
    game = ROOT / "games" / name
    for level in [game / "scene.glb", *game.glob("scenes/*.glb")]:
        assert level.with_suffix(".light").is_file()
        assert "redgem bake" not in redgem("run", level, "--no-render", "--frames", 0).stderr
