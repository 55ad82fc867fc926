"""`redgem check`."""

from engine import ROOT, redgem
from levels import Level, write_game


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
