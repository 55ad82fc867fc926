"""The games that ship with the engine pass their own Ruby tests."""

import pytest
from engine import ROOT, redgem

GAMES = sorted(tests.parent for tests in ROOT.glob("games/*/tests"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_game_is_clean_and_passes_its_tests(game):
    # A calm lake needs no mesh fine enough for its waves.
    assert [line for line in redgem("check", game).stderr.splitlines() if "but cannot shape it" not in line] == []
    assert redgem("test", game).stderr == ""


# The scenes of each game that have still surfaces. The starter is there to be rebuilt, and all of skyline moves.
BAKED = {
    "platformer": ["scene.glb", "scenes/*.glb"],
    "showroom": ["scene.glb"],
    "driving": ["scene.glb"],
    "clans": ["scene.glb"],
    "dungeon": ["regions/*.glb"],
    "valley": ["scene.json", "regions/*th*.json", "regions/*st.json", "regions/middle.json"],
}


@pytest.mark.parametrize("name", sorted(set(BAKED) | {light.parent.name for light in ROOT.glob("games/*/*.light")}))
def test_a_game_ships_with_light_that_is_up_to_date(name):
    game = ROOT / "games" / name
    for pattern in BAKED.get(name, []):
        scenes = list(game.glob(pattern))
        assert scenes and all(scene.with_suffix(".light").is_file() for scene in scenes)
    for light in [*game.glob("*.light"), *game.glob("scenes/*.light")]:
        level = light.with_suffix(".glb" if light.with_suffix(".glb").is_file() else ".json")
        assert "bake" not in redgem("run", level, "--no-render", "--frames", 0).stderr
    if any(game.glob("regions/*.light")):
        assert "bake" not in redgem("check", game).stderr
