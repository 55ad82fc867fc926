"""The games that ship with the engine pass their own Ruby tests."""

import pytest
from engine import ROOT, redgem

GAMES = sorted(tests.parent for tests in ROOT.glob("games/*/tests"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_game_is_clean_and_passes_its_tests(game):
    assert redgem("check", game).stderr == ""
    assert redgem("test", game).stderr == ""
