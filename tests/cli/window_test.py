"""Real keys and a real mouse in a real window, and the replay of what they did."""

import json
import os
import shutil
import subprocess

import pytest
from engine import REDGEM, redgem
from levels import Level, write_game
from PIL import Image
from recipes import small_game

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

PLAYER = """
class Player < Behaviour
  def fixed_update(dt)
    character.move(Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)] * 4)
  end

  def update(dt)
    puts "ready" if Time.steps == 2
    Scene.spawn("Crate", position: Vector3[rand, 3, rand - 2]) if Time.steps % 10 == 1
    puts "jump" if Input.pressed?(:jump)
    puts "walked" if transform.position.z < -0.5 && !@walked && (@walked = true)
    puts "click #{Input.mouse_position.x.round} #{Input.mouse_position.y.round}" if Input.pressed?(:mouse_right)
    puts "wheel #{Input.mouse_wheel.round}" if Input.mouse_wheel != 0
    after(0.1) { puts "captured" } if Input.pressed?(:c) && (Input.mouse_captured = true)
    props[:turned] = prop(:turned, 0.0) + Input.mouse_movement.x if Input.mouse_captured?
    puts "turned" if prop(:turned, 0.0) > 400 && !@turned && (@turned = true)
    quit if Input.pressed?(:escape)
  end
end
"""

FORM = """
class MainScene < SceneScript
  def setup
    @waited = 0
    UI.menu do
      UI.field(size: 60) { |text| puts text }.on_change { |text| puts "typed" if text == "Hi there!" }
      UI.button("Go", height: 300) { quit }
    end
  end

  def paused_update = (puts "ready" if (@waited += 1) == 30)
end
"""


def serve_display(size):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEO_DRIVER": "x11"}
        server.terminate()


@pytest.fixture
def display():
    yield from serve_display("160x120")


@pytest.fixture
def wide_display():
    yield from serve_display("800x500")


def test_a_play_in_a_window_replays_exactly(tmp_path, display):
    level = Level()
    level.block("Floor", (0, -0.5, 0), (50, 1, 50), {"collider": "box"})
    level.block("Player", (0, 1, 0), (0.5, 2, 0.5), {"body": "character", "script": "player.rb"})
    level.block("Crate", props={"prefab": True, "body": "dynamic"})
    files = {"scripts/player.rb": PLAYER, "game.json": '{"title": "Hop", "window": {"width": 160, "height": 120}}'}
    game, record, dump = write_game(tmp_path, level, files), tmp_path / "play.jsonl", tmp_path / "live.json"
    env = os.environ | display

    def xdotool(words):
        subprocess.run(["xdotool", *words.split()], env=env, check=True, timeout=60)

    command = ["timeout", "100", REDGEM, "run", game, "--record-input", record, "--dump", dump]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "ready\n"
            xdotool("search --name Hop windowfocus --sync")
            for words, answer in [
                ("key --delay 0 space", "jump"),
                ("keydown w", "walked"),
                ("keyup w mousemove 30 40 click 3", "click 30 40"),
                ("click 4", "wheel 1"),
                ("key c", "captured"),
                (" ".join(["mousemove_relative 50 0"] * 12), "turned"),  # further than the screen is wide
            ]:
                xdotool(words)
                assert run.stdout.readline() == f"{answer}\n"
            xdotool("key Escape")
            assert run.wait(timeout=60) == 0
        finally:
            run.terminate()

    assert len(json.loads(dump.read_text())["objects"]) > 4
    steps = len(record.read_text().splitlines()) - 1
    for options in (["--no-render", "--frames", steps], ["--headless", "--size", "48x48"]):
        redgem("run", game, "--replay", record, "--dump", tmp_path / "again.json", *options)
        assert (tmp_path / "again.json").read_bytes() == dump.read_bytes()


def test_real_typing_and_clicking_reach_the_ui(tmp_path, display):
    files = {"scripts/main_scene.rb": FORM}
    command = ["timeout", "100", REDGEM, "run", small_game(tmp_path, files), "--size", "160x120"]
    env = os.environ | display
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "ready\n"
            subprocess.run(["xdotool", "mousemove", "80", "70", "type", "Hi there!"], env=env, check=True, timeout=60)
            assert run.stdout.readline() == "typed\n"
            subprocess.run(["xdotool", "key", "Return"], env=env, check=True, timeout=60)
            assert run.stdout.readline() == "Hi there!\n"
            subprocess.run(["xdotool", "click", "1"], env=env, check=True, timeout=60)
            assert run.wait(timeout=60) == 0
        finally:
            run.terminate()


def test_the_editor_sculpts_saves_and_quits_by_real_mouse_and_keys(tmp_path, wide_display):
    env = os.environ | wide_display | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    game = tmp_path / "hills"
    game.mkdir()

    def xdotool(words):
        subprocess.run(["xdotool", *words.split()], env=env, check=True, timeout=60)

    with subprocess.Popen(["timeout", "100", REDGEM, "edit", game, "--size", "800x500"], env=env) as editor:
        try:
            xdotool("search --sync --name hills.-.redgem windowfocus --sync")
            xdotool("mousemove 160 14 click 1 mousemove 160 116 click 1")  # GameObject > Terrain.
            xdotool(r"search --sync --name scene.json\*")
            xdotool("mousemove 360 190 mousedown 1 mousemove 370 192 mousemove 380 194 mouseup 1 key ctrl+s ctrl+q")
            assert editor.wait(timeout=60) == 0
        finally:
            editor.terminate()
    assert Image.open(game / "images" / "scene-terrain.heights.png").getextrema()[1] > 0
    assert redgem("scene", "list", game).stdout.split()[-1].endswith("Terrain")
