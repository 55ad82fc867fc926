"""The dungeon as a template: what a newcomer does with it. Its play is tested in games/dungeon/tests."""

import json
import shutil
import subprocess

import pytest
from engine import SHARED, needs_shared, redgem
from recipes import recipe


@pytest.fixture
def game(tmp_path):
    redgem("new", tmp_path / "mine", "--template", "dungeon")
    return tmp_path / "mine"


def change(game, file, entry=None, **values):
    path = game / "data" / f"{file}.json"
    data = json.loads(path.read_text())
    (data[entry] if entry else data).update(values)
    path.write_text(json.dumps(data))


@needs_shared
def test_other_peoples_models_fight_with_no_change_to_a_script(game):
    for model in ("kaykit-knight/Knight.glb", "fox/Fox.glb", "quaternius-robot/robot.glb"):
        shutil.copy(SHARED / "gltf" / model, game / "prefabs")
    slots = {"weapon": "handslot.r", "shield": "handslot.l", "head": "head", "body": "chest"}
    clips = {"attack": "1H_Melee_Attack_Chop"}
    change(game, "hero", model="prefabs/Knight.glb", turn=180, scale=0.8, slots=slots, clips=clips)
    change(game, "enemies", "goblin", model="prefabs/Fox.glb", turn=180, scale=0.012, height=1)
    change(game, "villagers", "elder", model="prefabs/robot.glb", turn=180, scale=0.4)
    (game / "tests" / "swapped_test.rb").write_text("""
        require_relative "playing"
        test "swapped" do
          new_game
          assert_equal "Idle", hero.figure.animator.clip
          use "Elder"
          click "I will."
          use "Old chest"
          gather
          wear :sword
          go_near find("Goblin scout")
          assert hero.experience > 0
        end
    """)
    assert redgem("test", game, "--only", "swapped").stderr == ""


def test_a_mistake_in_the_data_is_named_and_the_rest_plays(game):
    things = game / "data" / "things.json"
    things.write_text(things.read_text().replace('"well"', '"wel"'))
    change(game, "enemies", "goblin", loot="gobin")
    (game / "tests" / "mistaken_test.rb").write_text('test("mistaken") { click "New game"; click find("Well") }')
    errors = redgem("test", game, "--only", "mistaken", status=1).stderr
    assert 'data/enemies.json: "goblin" names "gobin", which is not in data/loot.json' in errors
    assert '"Well": data/things.json has no "well"' in errors
    assert errors.count("error:") == 1


def test_an_export_plays_and_its_program_holds_no_template(game, tmp_path):
    assert redgem("export", game, tmp_path / "out").stderr == ""
    program = tmp_path / "out" / "mine"
    assert b"Emberwick" not in program.read_bytes()
    assert (tmp_path / "out/game-files/mine/regions/cave.light").is_file()
    words = [program, "--no-render", "--frames", "10", "--dump", tmp_path / "dump.json"]
    assert subprocess.run(words, capture_output=True, check=True, timeout=60).stderr == b""
    assert "Elder" in (tmp_path / "dump.json").read_text()


def test_the_manual_s_new_kind_of_thing(game):
    (game / "scripts" / "shrine.rb").write_text(recipe("dungeon", "class Shrine"))
    change(game, "things", shrine={"name": "Shrine", "experience": 7})
    (game / "tests" / "shrine_test.rb").write_text("""
        require_relative "playing"
        test "a prayer counts once" do
          new_game
          place = hero.transform.position + Vector3[2, 1, 0]
          Scene.create("Shrine", position: place, props: { kind: "shrine", pick: "box" }).add_component(Shrine)
          step
          2.times { use "Shrine" }
          assert_equal 7, hero.experience
        end
    """)
    assert "1 passed" in redgem("test", game, "--only", "prayer").stdout
