"""Runs the manual's examples, as they stand in its pages."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from engine import REDGEM, ROOT, redgem
from levels import Level, box, turn, write_game
from recipes import recipe

PAGES = {path.stem: path.read_text() for path in (ROOT / "docs").glob("*.md")}
JUMP = '{"input": {"actions": {"jump": ["space"]}}}'


def blocks(text, language="ruby"):
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def files_of(page):
    """Its Ruby blocks, by the path that each starts with."""
    return {re.match(r"# (\S+\.rb)", block)[1]: block for block in blocks(PAGES[page])}


def yard():
    level = Level()
    level.camera(at=(0, 12, 12), rotation=turn(x=-45))
    level.block("Floor", (0, -0.5, 0), (100, 1, 100), {"collider": "box"})
    level.node("Player", props={"body": "character", "tag": "player"})
    return level


def add_clips(level, node, *names):
    for name in names:
        level.animation(node, "scale", [0, 1], [[1, 1, 1], [2, 2, 2]], name)


def test_the_recipes(tmp_path):
    level = yard()
    slime = level.node("Slime", props={"prefab": True, "agent": True, "tag": "enemy"})
    add_clips(level, level.node("Body", parent=slime), "Idle", "Run")
    files = files_of("recipes") | {
        "scripts/patrol.rb": recipe("navigation", "class Guard").replace("Guard", "Patrol"),
        "scripts/wolf.rb": recipe("navigation", "class Wolf"),
        "scripts/watch.rb": recipe("baked-light", "class Guard").replace("Guard", "Watch"),
        "scripts/wasp.rb": recipe("live-reload", "class Wasp"),
        "scripts/walker.rb": "class Walker < Behaviour\n" + recipe("input", "character.move") + "end",
        "data/enemies.json": '{"wasp": {"speed": 3, "color": "#ffcc00"}}',
        "game.json": JUMP,
        "scenes/cave.glb": yard(),
        "tests/recipes_test.rb": Path(__file__).with_name("recipes_test.rb").read_text(),
    }
    assert "12 passed" in redgem("test", write_game(tmp_path, level, files)).stdout


@pytest.mark.parametrize("coin", [recipe("scripting", "class Coin"), *blocks((ROOT / "README.md").read_text())])
def test_the_coin_and_its_test(tmp_path, coin):
    def level():
        made = yard()
        made.node("Coin", (0, 1, -3), {"trigger": True, "script": "coin.rb"})
        made.doc["nodes"][2]["extras"]["script"] = "walker.rb"
        return made

    tests = recipe("testing", "picks up the coin")
    files = {
        "scripts/coin.rb": coin,
        "scripts/walker.rb": "class Walker < Behaviour\n" + recipe("input", "character.move") + "end",
        "game.json": JUMP,
        "scenes/cave.glb": yard(),
        "tests/player_test.rb": tests if "state" in coin else tests.replace("assert_equal 1,", "assert_nil"),
    }
    assert "2 passed" in redgem("test", write_game(tmp_path, level(), files), "--size", "64x64").stdout
    assert (tmp_path / "tests/screenshots/cave.png").is_file()


def test_clicks(tmp_path):
    level = yard()
    level.node("Hero", (3, 0, 0), {"agent": True})
    chest = level.node("Chest", (-4, 0.5, 0), {"script": "chest.rb"}, mesh=level.mesh(box()))
    add_clips(level, chest, "Open")
    chest_script, scene_script = recipe("picking", "class Chest").split("\n\n")
    test = """test "clicks" do
      click find("Chest")
      assert find("Chest").animator.playing?("Open")
      wait_until { find("Hero").transform.position.x < -2 }
    end"""
    files = {"scripts/chest.rb": chest_script, "scripts/main_scene.rb": scene_script, "tests/it_test.rb": test}
    assert "1 passed" in redgem("test", write_game(tmp_path, level, files)).stdout


def test_a_region_s_state_and_a_spawned_file(tmp_path):
    level, village, crate = yard(), Level(), Level()
    level.block("Tuft", props={"prefab": True})
    level.node("Village", props={"region": "village", "region_size": 50, "region_distance": 50})
    village.block("Ground", size=(50, 0.1, 50))
    village.node("Gate")
    crate.block("Crate")
    keep, restore = recipe("regions", "Region.snapshot").splitlines()
    test = f"""def village = Region.find("Village")
    def go(x) = [Scene.camera, find("Player")].each {{ _1.transform.teleport([x, 0, 0]) }}
    test "visits" do
      wait_until {{ village.loaded? }}
      assert_equal 2000, Scatter.count
      go 900
      wait_until {{ village.state[:gate] }}
      {keep}
      Region.restore(nil)
      assert_nil village.state[:visits]
      {restore}
      go 0
      wait_until {{ village.state[:visits] == 2 }}
      {recipe("scenes", "Scene.spawn")}
      assert_equal "key", crate.props[:loot]
    end"""
    files = {
        "scripts/main_scene.rb": recipe("regions", "on_region_load"),
        "regions/village.glb": village,
        "prefabs/crate.glb": crate,
        "tests/it_test.rb": test,
    }
    assert "1 passed" in redgem("test", write_game(tmp_path, level, files)).stdout


def test_a_shared_world(tmp_path):
    level = yard()
    level.doc["nodes"][2]["extras"] |= {"script": "fighter.rb, shop.rb"}
    level.node("Boar", (1, 0, 0), {"tag": "boar", "networked": True})
    buy, burst, send = recipe("multiplayer", "request :buy").splitlines()
    shop = f"""class Shop < Behaviour
      {buy}
      {burst}
      def on_buy(player, _item, count)
        point = Vector3[count, 0, 0]
        {send}
      end
      def on_burst(point) = Scene.state[:burst] = point.x
    end"""
    tests = """
    test "fields and messages", server: true do
      ann = join("Ann")
      ann.press :mouse_left
      wait_until { ann.player.object.get_component(Fighter).gold == 1 }
      ann.run('me = Network.player.object; me.get_component(Fighter).say("hi"); me.get_component(Shop).buy(:sword, 3)')
      wait_until { ann.run("Scene.state[:burst]") == 3 }
      assert ann.widget("Ann: hi")
    end"""
    files = {
        "game.json": blocks(PAGES["multiplayer"], "json")[0],
        "scripts/fighter.rb": recipe("multiplayer", "class Fighter"),
        "scripts/shop.rb": shop,
        "tests/it_test.rb": recipe("multiplayer", "others follow") + tests,
    }
    assert "2 passed" in redgem("test", write_game(tmp_path, level, files)).stdout


def test_the_editor_s_first_level(tmp_path):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/walker.rb").write_text(recipe("editor", "class Walker"))
    hero = ("capsule", "name=Hero", "position=[0,1.1,0]", "body=character", "script=walker.rb", "speed=2")
    for what in (("terrain",), hero, ("camera",)):
        redgem("scene", "add", tmp_path / "scene.json", *what)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/it_test.rb").write_text("""test "walks at the level's speed" do
      hold :w
      wait 2
      assert_near(-4, find("Hero").transform.position.z, 0.3)
    end""")
    assert "1 passed" in redgem("test", tmp_path).stdout


ADD_PAD = """\
import bpy
from export_scene import export

bpy.ops.wm.open_mainfile(filepath="hopper/hopper.blend")
bpy.ops.mesh.primitive_cylinder_add(radius=0.8, depth=0.3, location=(3, -4, 0.15))
bpy.context.object.name = "Pad"
for name, value in {properties}:
    bpy.context.object[name] = int(value) if value.isdigit() else value
export(__import__("pathlib").Path("hopper/scene.glb").resolve())
"""


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
def test_the_first_game_from_blender_to_export(tmp_path):
    def shell(commands):
        path = f"{REDGEM.parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", commands], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    start, test, ship = blocks(PAGES["first-game"], "sh")
    shell(start.replace("run hopper", "run hopper --no-render --frames 5"))
    for name, text in files_of("first-game").items():
        (tmp_path / "hopper" / name).write_text(text)
    properties = re.findall(r"^   \| `(\w+)` \| `(\S+)` \|", PAGES["first-game"], re.M)
    (tmp_path / "add_pad.py").write_text(ADD_PAD.format(properties=properties))
    shell(f"'{ROOT}/tools/blender/run.sh' ./add_pad.py")
    assert "3 passed" in shell(test).stdout
    shell(ship)
    assert shell("shipped/hopper --no-render --frames 5").stderr == "" and (tmp_path / "shipped.tar.gz").is_file()


# Their tests take every Ruby block of the page.
RUN_WHOLE = ("animation", "first-game", "joints", "particles", "physics", "recipes", "sound", "vehicles")


def test_every_ruby_example_is_run_by_some_test():
    sources = "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py"))
    taken = {recipe(page, text) for page, text in re.findall(r"""recipe\("([\w-]+)", "([^"]+)"\)""", sources)}
    taken |= {block for block in blocks(PAGES["ui"]) if block.startswith("# scripts/")}
    examples = [(page, block) for page, text in PAGES.items() if page not in RUN_WHOLE for block in blocks(text)]
    assert not [(page, block.splitlines()[0]) for page, block in examples if block not in taken]
