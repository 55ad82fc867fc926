"""The options menu, the file that keeps its choices, and the F3 overlay."""

import json
import re

import numpy as np
import pytest
from engine import ROOT, redgem
from PIL import Image
from recipes import passes, recipe, scene_script, small_game

HEADER = {"format": "redgem-input", "version": 1, "seed": 1, "scene": "main", "view": [320, 180]}


def write_recording(path, steps, **header):
    path.write_text("\n".join(map(json.dumps, [HEADER | header, *steps])))
    return path


def pixels(path):
    return np.array(Image.open(path).convert("RGB")).astype(int)


def test_the_menu_changes_each_option(tmp_path):
    tests = """
        setup { click "Options" }
        test "settings" do
          ["Full screen", "Vertical sync", "Quality", "Render scale", "Subtitles"].each { |text| click text }
          widget("Music").focus
          press :left
          assert_equal [true, false, :low, 0.25, true],
                       [Options.fullscreen?, Options.vsync?, Options.quality, Options.render_scale, Options[:subtitles]]
          assert_near 0.95, Options.volume(:music)
          assert_equal 1, Sound.volume(:music)
          click "Defaults"
          assert_equal [:high, :high, nil], [Options.quality, widget("Quality").value, Options[:subtitles]]
        end
        test "bindings" do
          refute Input.down?(:jump)
          ["Controls", "Space"].each { |text| click text }
          press :j
          click "A, Left"
          press :escape
          click "D, Right"
          press :l
          assert_equal %i[j gamepad_a], Options.buttons(:jump)
          assert_equal %i[a left gamepad_left], Options.buttons("horizontal-")
          %w[Done Done Play].each { |text| click text }
          hold(:space, :d) { step }
          assert_equal [false, 0], [Input.down?(:jump), Input.axis(:horizontal)]
          hold(:j, :l) { step }
          assert_equal [true, 1], [Input.down?(:jump), Input.axis(:horizontal)]
        end
        test "mistakes" do
          assert_raises(ArgumentError) { Options.render_scale = 0 }
          assert_raises(ArgumentError) { Options.bind(:jump, :spaec) }
          assert_raises(ArgumentError) { Options.bind(:fly, :space) }
          Options.menu
          click "Controls"
          assert widget("Forward") && widget("Fire")
        end
    """
    assert "3 passed" in passes(tmp_path, {"scripts/main_scene.rb": recipe("options", "Cloud Hopper")}, tests)


class Player:
    def __init__(self, folder):
        self.game = folder / "game"
        self.env = {"XDG_CONFIG_HOME": str(folder / "config")}
        self.file = folder / "config/redgem/games/game/options.json"

    def run(self, ruby, *options):
        game = small_game(self.game, scene_script(f"{ruby}; after(0) {{ quit }}"))
        return redgem("run", game, "--no-render", *options, env=self.env)


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_choices_are_kept_for_plays_and_recordings_but_not_for_counted_frames(player, tmp_path):
    show = "p Options.buttons(:jump)"
    player.run("Options.bind(:jump, :j)")
    assert player.run(show, "--record-input", tmp_path / "play.jsonl").stdout == "[:j]\n"
    assert player.run(f"{show}; Options.bind(:jump, :k)", "--frames", 1).stdout == "[:space, :gamepad_a]\n"
    assert player.run(f"{show}; Options.bind(:jump, :l)").stdout == "[:j]\n"
    assert player.run(f"{show}; Options.reset", "--replay", tmp_path / "play.jsonl").stdout == "[:j]\n"
    assert player.run(show).stdout == "[:l]\n"


def test_the_manual_s_file_is_read_and_a_damaged_one_is_kept(player):
    player.file.parent.mkdir(parents=True)
    text = re.search(r"```json\n(.*?)```", (ROOT / "docs/options.md").read_text(), re.S)[1]
    player.file.write_text(text)
    assert player.run("p [Options.quality, Options.volume(:music)]").stdout == "[:medium, 0.5]\n"
    player.file.write_text(text.replace("0.75", "75"))
    done = player.run("p Options.render_scale")
    assert (done.stdout, "is damaged" in done.stderr) == ("1.0\n", True)
    assert player.file.with_name("options.json.damaged-1").exists()


def starter(tmp_path, name, steps, **header):
    files = {kind: tmp_path / f"{name}.{kind}" for kind in ("png", "stats", "dump")}
    replay = write_recording(tmp_path / "play.jsonl", steps, **header)
    outputs = ["--screenshot", files["png"], "--stats", files["stats"], "--dump", files["dump"]]
    redgem("run", ROOT / "games/starter", "--headless", "--replay", replay, *outputs)
    return pixels(files["png"]), json.loads(files["stats"].read_text()), files["dump"].read_text()


def test_low_options_and_the_debug_overlay_change_the_picture_and_not_the_game(tmp_path):
    walk = [{"down": ["w"]}, {}, {}]
    plain, plain_stats, plain_dump = starter(tmp_path, "plain", walk)
    low, low_stats, low_dump = starter(tmp_path, "low", walk, options={"quality": "low", "render_scale": 0.25})
    debug, _, debug_dump = starter(tmp_path, "debug", [step | {"pressed": ["f3"]} for step in walk[:2]] + [{}])
    assert plain_dump == low_dump == debug_dump

    assert low_stats["draw_calls"] < plain_stats["draw_calls"]
    sharpest_edge = [np.abs(np.diff(picture[30:160], axis=1)).max() for picture in (plain, low)]
    assert sharpest_edge[1] < sharpest_edge[0] / 2
    assert ((low == 255).all(axis=2) == (plain == 255).all(axis=2))[:20].all() and (low[:20] == 255).all(axis=2).any()

    assert np.median(debug[75:105, 6:60]) < np.median(plain[75:105, 6:60]) / 2
    assert (np.abs(debug - plain).max(axis=2)[:, 100:] > 40).sum() > 100
