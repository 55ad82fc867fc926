"""redgem new."""

import pytest
from engine import ROOT, redgem


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_game_is_clean_and_passes_its_tests(tmp_path):
    game = tmp_path / "jeux" / "mon été"
    assert str(game) in redgem("new", f"{game}/", cwd=tmp_path).stdout
    assert (game / "mon été.blend").is_file()
    assert redgem("check", game).stderr == ""
    redgem("test", game)


@pytest.mark.parametrize("template", ["starter", "platformer", "dungeon"])
def test_a_template_is_the_whole_game_of_that_name(template, tmp_path):
    (tmp_path / template).mkdir()
    redgem("new", ".", "--template", template, cwd=tmp_path / template)
    shipped = {name: data for name, data in contents(ROOT / "games" / template).items() if not name.endswith("blend1")}
    assert contents(tmp_path / template) == shipped


def test_nothing_is_written_if_any_file_would_be_replaced(tmp_path):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts" / "player.rb").write_text("mine")
    assert "player.rb: already exists" in redgem("new", tmp_path, status=1).stderr
    assert contents(tmp_path) == {"scripts/player.rb": b"mine"}


def test_an_unknown_template_lists_the_known_ones(tmp_path):
    assert "starter, platformer, dungeon" in redgem("new", tmp_path / "game", "--template", "racer", status=2).stderr
    assert not (tmp_path / "game").exists()
