"""The files in tests/formats were written by a release, and every later one must open them whole. Never change one."""

import json
import shutil

from engine import ROOT, redgem
from levels import Level, write_game
from recipes import scene_script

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
