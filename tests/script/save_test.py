"""Saves, across runs of the program."""

import json
import os
import subprocess

import pytest
from engine import REDGEM, redgem
from recipes import passes, recipe, scene_script, small_game


class Player:
    def __init__(self, folder):
        self.game = folder / "game"
        self.env = {"XDG_DATA_HOME": str(folder / "data")}
        self.file = folder / "data/redgem/saves/game/main.save"

    def run(self, ruby, status=0):
        game = small_game(self.game, scene_script(ruby))
        return redgem("run", game, "--no-render", "--frames", 1, env=self.env, status=status)


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_every_kind_of_data_comes_back_exactly(player):
    data = """{ a: [nil, true, 1, 2**60, 1.0, 0.1, 1 / 3.0, -1 / 0.0, "é\\0", "\\xff", :x, :"$y"], "a" => { 1 => {} },
                b: { "$symbol": 1 }, c: { n: { m: :o } }, [1] => Vector3[1, 2, 3] / 7, q: Quaternion.euler([1, 2, 3]),
                color: Color["#12345678"] }"""
    player.run(f"Save.update({data})")
    assert player.run(f"p Save.to_h == ({data}), Save[:a][4].class").stdout.split() == ["true", "Float"]


def test_a_save_of_the_first_format_is_read_and_upgraded_as_the_manual_shows(player):
    player.file.parent.mkdir(parents=True)
    first = '{"format": "redgem-save", "version": 1, "game_version": 1, "data": {"best_time": 41.5}}'
    player.file.write_text(first)
    script = recipe("saves", "Save.upgrade") + "class MainScene; def setup = Save[:shown] = best_time; end"
    game = small_game(player.game, {"scripts/main_scene.rb": script})
    redgem("run", game, "--no-render", "--frames", 1, env=player.env)
    saved = json.loads(player.file.read_text())
    assert (saved["game_version"], saved["data"]) == (2, {"best_times": {"$hash": [["main", 41.5]]}, "shown": 41.5})
    assert "get the newer game" in player.run("Save[:shown] = 0", status=1).stderr
    assert json.loads(player.file.read_text()) == saved


def test_slots_copies_and_refusals(tmp_path):
    tests = """
        test "the best time" do
          line = Scene.create("Line").add_component(FinishLine)
          [50, 40, 45].each { |seconds| line.finish(seconds) }
          assert_equal({ best_time: 40 }, Save.to_h)
        end
        test "slots" do
          Save.slot(2).update(coins: [1])
          Save.slot("2")[:coins] << 2
          assert_equal [["2"], [1], 7], [Save.slots, Save.slot(2).fetch(:coins), Save.fetch(:coins, 7)]
          assert_equal [1], Save.slot(2).delete(:coins)
          Save.slot(2).clear
          assert_equal [], Save.slots
          assert_raises(ArgumentError) { Save.slot("../other")[:a] = 1 }
        end
        test "what is not data" do
          Save[:a] = 1
          assert_includes assert_raises(TypeError) { Save.update(a: 2, b: [Scene.camera]) }.message, "GameObject"
          endless = []
          assert_raises(ArgumentError) { Save[:a] = endless << endless << endless }
          assert_equal({ a: 1 }, Save.to_h)
        end
    """
    assert "3 passed" in passes(tmp_path, {"scripts/finish_line.rb": recipe("saves", "FinishLine")}, tests)


@pytest.mark.parametrize(
    "damage",
    ["", '{"format": "redgem-sa', '{"format": "redgem-save", "version": 1, "game_version": 1, "data": {"$x": 1}}'],
)
def test_a_damaged_save_is_reported_and_kept_and_the_one_before_is_read(player, damage):
    player.run("Save[:coins] = 1; Save[:coins] = 2")
    player.file.write_text(damage)
    done = player.run("p Save[:coins]; Save[:coins] = 3")
    assert done.stdout == "1\n"
    assert "main.save: is damaged" in done.stderr
    assert player.file.with_name("main.save.damaged-1").read_text() == damage


def test_a_save_from_a_newer_redgem_is_left_alone(player):
    player.run("Save[:coins] = 1")
    player.file.write_text('{"format": "redgem-save", "version": 2}')
    assert "get a newer redgem" in player.run("Save[:coins] = 2", status=1).stderr
    assert json.loads(player.file.read_text())["version"] == 2


def test_a_kill_in_mid_write_leaves_the_last_good_save(player):
    writer = 'n = 0; loop { Save.update(n: n += 1, filler: "x" * 2_000_000, check: n); puts n }'
    draft = player.file.with_name("main.save.draft")
    for _ in range(3):
        command = [REDGEM, "run", small_game(player.game, scene_script(writer)), "--no-render"]
        with subprocess.Popen(command, env=os.environ | player.env, stdout=subprocess.PIPE, text=True) as process:
            promised = int(process.stdout.readline())
            while not draft.exists() and process.poll() is None:
                pass
            process.kill()
        done = player.run("puts Save[:n], Save[:check], Save[:filler].size")
        count, check, size = map(int, done.stdout.split())
        assert (count >= promised, check, size, done.stderr) == (True, count, 2_000_000, "")
