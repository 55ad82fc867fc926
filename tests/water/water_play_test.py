"""Floating, rings and the Water module, through a game's own Ruby tests."""

from pathlib import Path

from engine import redgem
from levels import Level, write_game
from ponds import grid, pond
from recipes import recipe
from running import Running


def test_water_in_play(tmp_path):
    level = Level()
    level.camera()
    pond(level, side=20, steps=8, wave_height=0)
    pond(level, "Sea", (100, 0, 0), side=60, steps=40, wave_height=0.5, wavelength=20)
    wedge = {"POSITION": [(-5, 0, -5), (-5, 0, 5), (5, 0, -5)], "indices": [0, 1, 2]}
    level.node("Wedge", (-50, 0, 0), mesh=level.mesh(wedge, level.material(extras={"water": 1})))
    level.node("Slab", props={"prefab": True}, mesh=level.mesh(grid(4)))
    level.block("Bottom", (0, -5.5, 0), (30, 1, 30), {"collider": "box"})
    level.block("Ford", (9, -1, 0), (3, 1, 20), {"collider": "box"})
    for name, size, props in (
        ("Raft", (1.5, 0.4, 1.5), {"body": "dynamic", "buoyancy": 2}),
        ("Stone", (0.3, 0.3, 0.3), {"body": "dynamic"}),
        ("Wader", (0.6, 1, 0.6), {"body": "character"}),
        ("Boat", (1, 1, 1), {"body": "kinematic"}),
        ("Post", (1, 1, 1), {"collider": "box"}),
    ):
        level.block(name, size=size, props={"prefab": True, **props})
    tests = (Path(__file__).parent / "ruby/water_test.rb").read_text()
    game = write_game(tmp_path, level, {"scenes/next.glb": level, "tests/water_test.rb": tests})
    assert f"{tests.count(chr(10) + 'test ')} passed" in redgem("test", game).stdout


def test_the_manuals_diver_splashes_once(tmp_path):
    level = Level()
    level.camera()
    pond(level)
    level.node("Diver", (0, -1, 0), {"script": "diver.rb"})
    test = 'test "it" do\nwait 1\nassert_equal 1, Water.ring_count(find("Pond"))\nend'
    files = {"scripts/diver.rb": recipe("water", "class Diver"), "tests/it_test.rb": test}
    assert "1 passed" in redgem("test", write_game(tmp_path, level, files)).stdout


def test_water_follows_a_reloaded_level(tmp_path):
    def level(**water):
        made = Level()
        made.camera()
        pond(made, wave_height=0, **water)
        return made

    script = 'class MainScene < SceneScript\ndef update = puts("at #{Water.height_at(8, 0)&.round.inspect}")\nend'
    with Running(write_game(tmp_path / "game", level(), {"scripts/main_scene.rb": script})) as game:
        game.expect("at nil")
        for changes, said in (({"at": (0, 2, 0), "side": 20}, "at 2"), ({"side": 20, "water": False}, "at nil")):
            game.save("scene.glb", level(**changes))
            game.expect(said)
        game.save("scene.glb", level(side=20, steps=3))
        game.expect("at 0")
