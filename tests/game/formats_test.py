"""The files in tests/formats were written by a release, and every later one must open them whole. Never change one."""

import json
import shutil
import subprocess

from engine import ROOT, redgem
from levels import Level, write_game
from recipes import scene_script, small_game

FORMATS = ROOT / "tests" / "formats"


def played(game, *options):
    done = redgem("run", game, "--no-render", "--dump", game / "dump.json", *options, env={"XDG_DATA_HOME": str(game)})
    objects = json.loads((game / "dump.json").read_text())["objects"]
    return done, [(each["name"], [round(part) for part in each["position"]]) for each in objects]


def test_a_text_scene(tmp_path):
    shutil.copy(FORMATS / "text_scene/version_1.json", tmp_path / "scene.json")
    done, objects = played(tmp_path, "--frames", 1)
    assert done.stderr == ""
    assert [place for name, place in objects if name == "Bulb"] == [[-4, 6, 0], [4, 4, 0]]


def test_an_overlay(tmp_path):
    level = Level()
    bridge = level.node("Bridge")
    for name in ("Plank", "Plank", "Sign", "Old Tree"):
        level.node(name, parent=bridge if name == "Plank" else None)
    level.camera()
    (tmp_path / "scene.gltf").write_bytes(bytes(level))
    shutil.copy(FORMATS / "overlay/version_1.json", tmp_path / "scene.json")
    done, objects = played(tmp_path, "--frames", 0)
    assert done.stderr == ""
    assert objects[1:5] == [("Supplies", [2, 0, 0]), ("Warning", [0, 0, 0]), ("Plank", [0, 0, 0]), ("Plank", [0, 1, 4])]


def test_a_save_baked_light_and_a_replay(tmp_path):
    script = """puts Save[:level], Save[:name], Save[:at].z, Save[:paint], Save[:bag].inspect
    puts Light.sample(Vector3[0, -0.3, 0]) < Light.sample(Vector3[0, 0.3, 0])
  end
  def update
    puts [Input.down?(:space), Input.axis(:left_stick_x), Input.view_size.x].inspect if Time.steps < 3"""
    level = Level()
    level.block("Box", size=(0.5, 0.5, 0.5))
    level.light("Sun", "directional", 2000)
    files = {
        "scene.light": (FORMATS / "baked_light/version_1.light").read_bytes(),
        "redgem/saves/game/main.save": (FORMATS / "save/version_1.save").read_bytes(),
    }
    game = write_game(tmp_path / "game", level, scene_script(script) | files)
    done, _ = played(game, "--replay", FORMATS / "replay/version_1.replay")
    assert "error" not in done.stderr and "damaged" not in done.stderr
    assert done.stdout.splitlines()[:6] == ["3", "Zoë", "3.0", "#ff8800", "[:key, 1.5, nil, {7=>true}]", "true"]
    assert done.stdout.splitlines()[6:] == ["[true, 0.5, 1280.0]", "[false, 0.5, 640.0]"]


HERO = """class Hero < Behaviour
  kept gold: 0
  def start = Network.server? && puts("gold #{gold} at #{transform.position.z} from #{owner.data[:home].y}")
end"""


def test_game_json_a_players_options_and_saves_of_regions_and_of_a_player(tmp_path):
    setup = """p [Input.view_size.x, Options.buttons(:dash), Options.buttons(:jump)]
    p [Options.quality, Options.render_scale, Options[:subtitles]]
    Region.restore(Save[:world])
    p Region.snapshot[:levels]["main"]["level/Cave"].values
  end
  def update
    quit"""
    fixtures = {
        "game.json": "config/version_1.json",
        "redgem/games/game/options.json": "options/version_1.json",
        "redgem/saves/game/main.save": "save/regions_version_1.save",
        "redgem/saves/game/player.save": "save/player_version_1.save",
    }
    files = {name: (FORMATS / fixture).read_bytes() for name, fixture in fixtures.items()}
    level = Level()
    level.node("Player", props={"script": "hero.rb"})
    game = write_game(tmp_path / "game", level, scene_script(setup) | files | {"scripts/hero.rb": HERO})
    done = redgem("run", game, "--no-render", env={"XDG_DATA_HOME": str(game), "XDG_CONFIG_HOME": str(game)})
    assert done.stderr == ""
    assert done.stdout.splitlines() == [
        "[600.0, [:shift, :gamepad_x], [:j]]",
        "[:medium, 0.75, true]",
        '[{:visits=>3}, ["cave/Gem"]]',
        "gold 12 at 0.0 from 2.0",
    ]


def test_a_gltf_file_that_the_editor_saved(tmp_path):
    shutil.copy(FORMATS / "edited_gltf/version_1.gltf", tmp_path / "scene.gltf")
    write_game(tmp_path, b"", scene_script('p [find("Crate").enabled?, find("Sign").props[:text]]'))
    (tmp_path / "scene.glb").unlink()
    done, objects = played(tmp_path, "--frames", 0)
    assert (done.stdout, objects[1]) == ('[false, "hi"]\n', ("Sign", [1, 2, 3]))


def test_an_export_is_played_and_replaced(tmp_path):
    game, out = small_game(tmp_path / "game", scene_script('puts "here"')), tmp_path / "out"
    redgem("export", game, out)
    shutil.copy(FORMATS / "export/version_1.json", out / "game-files.json")
    assert subprocess.check_output([out / "game", "--no-render", "--frames", "1"]) == b"here\n"
    redgem("export", game.rename(tmp_path / "sequel"), out)
    assert not (out / "game").exists()
