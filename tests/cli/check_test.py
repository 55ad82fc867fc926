"""`redgem check`."""

import pytest
from engine import ROOT, redgem
from levels import Level, write_game
from recipes import scene_script, small_game


def test_a_sound_game_passes_and_is_not_played(tmp_path):
    level = Level()
    level.block("Coin", props={"script": "Coin"})
    game = write_game(tmp_path, level, {"scripts/coin.rb": "puts 1\nclass Coin < Behaviour\n def start = oops\nend"})
    assert redgem("check", game).stdout == "0 errors, 1 warning\n"
    assert redgem("check", ROOT / "tests" / "game" / "api_game").stdout.startswith("0 errors")


def test_every_problem_of_every_level_is_listed(tmp_path):
    first, cave = Level(), Level()
    first.block("Door", props={"script": "door.rb, gone.rb, light.rb"})
    first.block("Rock", props={"prefab": True, "body": "dynamic", "collider": "mesh", "layer": "rubble"})
    picture = cave.add("images", uri="wall.png")
    cave.block("Wall", material=cave.material(texture={"index": cave.add("textures", source=picture)}))
    files = {
        "game.json": '{"window": {"width": 0}}',
        "scenes/cave.glb": cave,
        "scenes/wall.png": b"\x89PNG\r\n\x1a\n cut off",
        "scenes/torn.glb": bytes(cave)[:40],
        "scripts/door.rb": "class Gate < Behaviour; end",
        "scripts/light.rb": "class Light < Behaviour; end",
        "scripts/lib/unused.rb": "\ndef broken(",
        "tests/door_test.rb": "test 'x' do",
    }
    found = redgem("check", write_game(tmp_path, first, files), status=1).stderr
    expected = ["game.json", "class Door < Behaviour", "gone.rb", "engine's classes", "convex", "rubble"]
    expected += ["wall.png", "torn.glb", "unused.rb:2", "door_test.rb"]
    assert [message for message in expected if message not in found] == []


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ('{"speed": 1,\n}', 2, "remove the comma before it"),
        ("[1,\n2, ]", 2, "remove the comma before it"),
        ('{\n// Fast.\n"speed": 1}', 2, "remove the comment"),
        ('{"name": "Guêpe"}'.encode("cp1252"), 1, "save the file as UTF-8"),
        ("", 1, "write {} for an empty one"),
        ('{"speed": }', 1, "mend it near column 11"),
    ],
)
def test_a_broken_data_file_is_found_and_the_remedy_named(tmp_path, text, line, remedy):
    game = write_game(tmp_path, Level(), {"data/waves/boss.json": text, "data/notes.txt": "not JSON"})
    (error,) = [said for said in redgem("check", game, status=1).stderr.splitlines() if said.startswith("error")]
    assert f"boss.json:{line}: is not valid JSON" in error
    assert remedy in error


def test_a_repeated_key_gets_a_warning_and_the_last_counts(tmp_path):
    files = {
        "game.json": '{"title": "A",\n"title": "B"}',
        "data/enemies.json": '{"wasp": 1,\n\n"wasp": 2}',
        **scene_script("p Data[:enemies][:wasp]"),
    }
    game = small_game(tmp_path, files)
    played = redgem("run", game, "--no-render", "--frames", 1)
    assert played.stdout == "2\n"
    for said in (played.stderr, redgem("check", game).stderr):
        assert "game.json:2: duplicate object key near '\"title\"'" in said
        assert "enemies.json:3: duplicate object key near '\"wasp\"'" in said


def test_slips_in_ruby_that_an_editor_does_not_show_are_named(tmp_path):
    files = {
        "scripts/pasted.rb": "class Pasted\n\u00a0\u00a0def a\n  end\nend\n",
        "scripts/legacy.rb": '\nNAME = "Guêpe"'.encode("cp1252"),
        "scripts/sound_one.rb": 'TEXT = "Guêpe\u00a0! \ufffd"',
    }
    said = redgem("check", small_game(tmp_path, files), status=1).stderr
    assert "line 2 has a no-break space" in said
    assert "legacy.rb:2: is in another encoding; save the file as UTF-8" in said
    assert "sound_one" not in said
