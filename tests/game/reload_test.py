"""Saves files under a running game, and watches what it prints and draws."""

import json
import shutil
import wave
from pathlib import Path

import numpy as np
import pictures
import pytest
from levels import Level, png, quad, write_game
from running import Running


def behaviour(body, name="Counter"):
    return f"class {name} < Behaviour\n{body}\nend\n"


def counting(word, more=""):
    return behaviour(f'def start = @count = 0\ndef update = puts("{word} #{{@count += 1}}")\n{more}')


def scripted(tmp_path, files, script="counter.rb"):
    level = Level()
    level.camera()
    level.node("Thing", props={"script": script})
    return Running(write_game(tmp_path / "game", level, files))


def test_new_methods_reach_live_objects_which_keep_their_state(tmp_path):
    with scripted(tmp_path, {"scripts/counter.rb": counting("old")}) as game:
        game.expect("old 3")
        game.save("scripts/counter.rb", counting("new", 'def late_update = puts("late")'))
        assert game.expect("new ").split()[1] == str(int(game.seen[-3].split()[1]) + 1)
        game.expect("late")
        game.save("scripts/counter.rb", counting("last"))
        for _ in range(3):
            game.expect("last")
        assert "late" not in game.seen[-3:]


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (counting("new")[:40], "syntax error"),
        (counting("new", "nonsense"), "counter.rb:4: undefined method 'nonsense'"),
        ("", "counter.rb: is empty"),
    ],
)
def test_a_broken_script_leaves_the_last_good_one(tmp_path, broken, words):
    with scripted(tmp_path, {"scripts/counter.rb": counting("old")}) as game:
        game.expect("old 1")
        for _ in range(2):
            game.save("scripts/counter.rb", broken, then=words)
            game.expect("old ")
        game.save("scripts/counter.rb", counting("mended"))
        assert game.expect("mended") != "mended 1"


def test_a_stopped_behaviour_resumes_with_its_timers(tmp_path):
    script = behaviour('def start = every(0.05) { puts "tick" }\ndef update = Rules.check')
    rules = "module Rules\n@kept = %s\nLIMIT = %s\ndef self.check = %s\nend"
    files = {"scripts/counter.rb": 'require "lib/rules"\n' + script, "scripts/lib/rules.rb": rules % (1, 1, "oops")}
    with scripted(tmp_path, files) as game:
        game.expect("undefined method 'oops'")
        game.save("scripts/lib/rules.rb", rules % (2, 2, 'puts("kept #{@kept}, limit #{LIMIT}")'))
        game.expect("kept 1, limit 2")
        game.expect("tick")


def test_a_failed_start_runs_again_and_missing_files_are_taken_up(tmp_path):
    start = 'def start\nevery(0.05) { puts "%s" }\n%s\nend'
    with scripted(
        tmp_path, {"scripts/counter.rb": behaviour(start % ("stale", "oops"))}, "counter.rb, late.rb"
    ) as game:
        game.expect("oops")
        game.save("scripts/counter.rb", behaviour(start % ("fresh", "")))
        game.expect("fresh")
        game.save("scripts/new/late.rb", behaviour('def start = puts("late starts")', "Late"), then="late starts")
        scene = 'class MainScene < SceneScript\ndef setup = puts("set up")\ndef update = puts("%s")\nend'
        game.save("scripts/main_scene.rb", scene % "one", then="set up")
        game.save("scripts/main_scene.rb", scene % "two", then="two")
        assert ("stale" in game.seen, game.seen.count("set up"), game.seen.count("late starts")) == (False, 1, 1)


def test_renames_bursts_slow_writes_and_temporary_files(tmp_path):
    with scripted(tmp_path, {"scripts/counter.rb": counting("old")}) as game:
        game.expect("old")
        script = game.folder / "scripts" / "counter.rb"
        for litter in (".counter.rb.swp", "#counter.rb#", ".#counter.rb", "4913"):
            script.with_name(litter).write_text("}")
        script.rename(script.with_name("counter.rb~"))
        script.with_name("counter.rb.tmp").write_text(counting("renamed"))
        script.with_name("counter.rb.tmp").rename(script)
        game.expect("renamed")
        for number in range(200):
            script.write_text(counting(f"burst{number}"))
        game.expect("burst199")
        # A burst that outlasts the wait for its end may be read between a save's emptying and its writing.
        game.seen = [line for line in game.seen if "is empty" not in line]
        with script.open("w") as slow:
            slow.write(counting("slow")[:40])
            slow.flush()
            for _ in range(10):
                game.expect("burst199")
            slow.write(counting("slow")[40:])
        game.expect("slow")
        shutil.copytree(script.parent, tmp_path / "scripts")
        (tmp_path / "scripts" / "counter.rb").write_text(counting("moved"))
        shutil.rmtree(script.parent)
        (tmp_path / "scripts").rename(script.parent)
        game.expect("moved")
        game.save("scripts/counter.rb", counting("again"), then="again")
        assert not [line for line in game.seen if line.startswith("error")]


def test_data_changes_in_place_and_tells_the_behaviours(tmp_path):
    body = """def start = @wasp = Data[:enemies][:kinds][0]
    def update = puts("speed #{@wasp[:speed]}")
    def on_reload(name) = puts("told #{name.inspect} #{Data['enemies.json'][:kinds].size}")"""
    with scripted(tmp_path, {"scripts/counter.rb": behaviour(body), "data/enemys.json": "{}"}) as game:
        game.expect('no data/enemies.json; did you mean "enemys"?')
        game.save("data/enemies.json", '\ufeff{"kinds": [{"speed": 1}]}\r\n', then="speed 1")
        game.save("data/enemies.json", '{"kinds": [{"speed": 2}, {}]}', then="told :enemies 2")
        game.expect("speed 2")
        game.save("data/enemies.json", '{"kinds":\n[{"spe', then="enemies.json:2: is not valid JSON")
        game.expect("speed 2")


def test_game_json_brings_new_actions_and_layers(tmp_path):
    level = Level()
    level.block("Floor", (0, -0.5, 0), (9, 1, 9), {"collider": "box"})
    level.block("Box", (0, 0.5, 0), props={"body": "dynamic", "layer": "ghost", "script": "counter.rb"})
    body = """def update
      Input.down?(:dash)
      rigidbody.add_impulse([0, -0.01, 0])
      puts(transform.position.y < -1 ? "fell" : "stands")
    end"""
    files = {"scripts/counter.rb": behaviour(body), "game.json": '{"layers": {"ghost": ["default"]}}'}
    with Running(write_game(tmp_path / "game", level, files)) as game:
        game.expect("dash")
        config = {"input": {"actions": {"dash": "shift"}}, "layers": {"first": [], "ghost": ["default"]}}
        game.save("game.json", json.dumps(config))
        game.save("game.json", '{"window": {"width": 0}}', then="whole number of pixels")
        for _ in range(45):
            game.expect("stands")
        game.save("game.json", json.dumps(config | {"layers": {"ghost": []}}), then="fell")


def write_tone(path, seconds):
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, 8000, 0, "NONE", ""))
        out.writeframes(bytes(int(16000 * seconds)))
    return path.read_bytes()


def test_a_playing_sound_is_swapped(tmp_path):
    body = 'def start = @voice = Sound.play("hum")\ndef update = puts(@voice.playing? ? "humming" : "quiet")'
    files = {"scripts/counter.rb": behaviour(body), "sounds/hum.wav": write_tone(tmp_path / "long.wav", 100)}
    with scripted(tmp_path, files) as game:
        game.expect("humming")
        game.save("sounds/hum.wav", "RIFF", then="error: ")
        game.expect("humming")
        game.save("sounds/hum.wav", write_tone(tmp_path / "short.wav", 0.1), then="quiet")


RED, GREEN = (255, 0, 0), (0, 255, 0)
PAINT = "uniform vec3 %s;\nvoid surface(inout Surface s) { s.color = %s; }"
TICK = 'class MainScene < SceneScript\ndef setup = %s\ndef update = puts("frame")\nend'


def seen_after(tmp_path, level, files, saves, setup="nil"):
    """The picture after some saves, each a file, its contents and what the game then says."""
    folder = write_game(tmp_path / "game", level, {"scripts/main_scene.rb": TICK % setup, **files})
    shot = tmp_path / "shot.png"
    with Running(folder, "--headless", "--size", "160x90", "--screenshot", shot) as game:
        for save in [None, *saves]:
            if save:
                game.save(*save)
            for _ in range(20):  # More than one frame can have steps.
                game.expect("frame")
        game.stop()
    return pictures.Shot(pictures.read(shot), "", {})


def is_green(shot):
    red, green, blue = shot.at(0.5, 0.4)
    return green > 150 > max(red, blue)


def shows_error(shot):
    red, green, _ = shot.at(0.08, 0.96, 0)
    return red > green + 40


def painted():
    level = pictures.stage()
    pictures.plan_camera(level)
    paint = {"shader": "paint.glsl", "first": "#ff0000", "second": "#00ff00"}
    pictures.sheet(level, "Sheet", material=level.unlit(extras=paint))
    return level


@pytest.mark.parametrize("broken_at_first", [False, True])
def test_a_shader_is_swapped_with_its_uniforms(tmp_path, broken_at_first):
    files = {"shaders/paint.glsl": PAINT % ("first", "oops" if broken_at_first else "first")}
    shot = seen_after(tmp_path, painted(), files, [("shaders/paint.glsl", PAINT % ("second", "second"))])
    assert is_green(shot)
    assert not shows_error(shot)


def test_a_broken_shader_leaves_the_last_good_one_and_an_error_on_screen(tmp_path):
    saves = [("shaders/paint.glsl", PAINT % ("first", word), "paint.glsl:2: ") for word in ("oops", "1 +")]
    shot = seen_after(tmp_path, painted(), {"shaders/paint.glsl": PAINT % ("second", "second")}, saves)
    assert is_green(shot)
    assert shows_error(shot)


def with_picture(use):
    level = pictures.stage(**({"sky_image": "look.png"} if use == "sky" else pictures.BLACK_SKY))
    level.camera()
    if use == "particles":
        look = {"texture": "look.png", "size": 9, "speed": 0}
        settings = {
            f"particle_{name}": value for name, value in (look | {"prewarm": 1, "blend": "glow", "rate": 3}).items()
        }
        level.node("Glow", props={"particles": "custom", **settings})
    if use == "model":
        texture = level.add("textures", source=level.add("images", uri="images/look.png"))
        level.node("Card", mesh=level.mesh(quad(20, 20), level.unlit(texture={"index": texture})))
    return level, 'UI.image("look", anchor: :center, width: 1280, height: 720)' if use == "ui" else "nil"


@pytest.mark.parametrize("use", ["sky", "ui", "particles", "model"])
def test_a_picture_is_swapped_and_outlasts_a_broken_one(tmp_path, use):
    level, setup = with_picture(use)
    noise = png(np.random.default_rng(1).integers(0, 255, (16, 16, 3)))
    saves = [("images/look.png", png([[GREEN] * 4] * 2)), ("images/look.png", noise[:200], "error: ")]
    shot = seen_after(tmp_path, level, {"images/look.png": png([[RED] * 2])}, saves, setup)
    assert is_green(shot)
    assert shows_error(shot)


def test_a_reloaded_font_draws_as_one_that_was_there_from_the_start(tmp_path):
    fonts = [path.read_bytes() for path in sorted(Path("/usr/share/fonts").rglob("OpenSans-*.ttf"))[:2]]
    if len(fonts) < 2:
        pytest.skip("needs Open Sans")
    level, _ = with_picture("ui")
    setup = 'UI.text("Wave 12", font: "face", size: 250)'
    swapped = seen_after(tmp_path / "a", level, {"fonts/face.ttf": fonts[0]}, [("fonts/face.ttf", fonts[1])], setup)
    fresh = seen_after(tmp_path / "b", level, {"fonts/face.ttf": fonts[1]}, [], setup)
    assert fresh.pixels.max() > 200
    assert swapped.differs(fresh) < 3


def test_a_new_level_can_be_loaded_and_a_broken_one_does_not_end_the_game(tmp_path):
    body = 'def update = puts("here")\ndef on_reload = Scene.load("cave")'
    files = {
        "scripts/counter.rb": behaviour(body),
        "scripts/cave_scene.rb": 'class CaveScene < SceneScript\ndef setup = puts("arrived")\nend',
    }
    with scripted(tmp_path, files) as game:
        game.expect("here")
        game.save("scenes/cave.glb", "glTF", then="here")
        game.save("scripts/counter.rb", behaviour(body))  # By now the level has been noticed.
        game.save("data/go.json", "1", then="cave.glb: ")
        game.save("scenes/cave.glb", Level(), then="here")
        game.save("data/go.json", "2", then="arrived")


def test_a_terrain_follows_its_picture(tmp_path):
    level = Level()
    level.node("Hills", props={"terrain": "hills.png", "terrain_height": 10, "script": "counter.rb"})
    body = 'def update = puts("ground #{Physics.raycast([0, 50, 0], [0, -1, 0], 99).point.y.round}")'
    files = {"scripts/counter.rb": behaviour(body), "images/hills.png": png([[(0, 0, 0)] * 9] * 9)}
    with Running(write_game(tmp_path / "game", level, files)) as game:
        game.expect("ground 0")
        game.save("images/hills.png", png([[(255, 255, 255)] * 9] * 9), then="ground 10")
        game.save("images/hills.png", png([[(0, 0, 0)] * 9] * 9)[:45], then="error: ")
        game.expect("ground 10")


@pytest.mark.parametrize("then", ["nil", 'find("Plant").destroy'])
def test_scattered_copies_follow_their_template_while_it_lasts(tmp_path, then):
    def meadow(color, size, name="Leaf"):
        level = pictures.stage()
        pictures.plan_camera(level)
        leaf = level.unlit(name=name, texture=level.texture([[color]]))
        level.block("Plant", size=(size,) * 3, props={"prefab": True}, material=leaf)
        return level

    red, green = (255, 0, 0), (0, 255, 0)
    first, last = (
        (meadow(red, 0.1), meadow(green, 6, "New")) if then == "nil" else (meadow(green, 6), meadow(red, 0.1, "New"))
    )
    setup = f'(Scatter.place("Plant", count: 1, area: [[0, 0, 0]] * 2); {then})'
    assert is_green(seen_after(tmp_path, first, {}, [("scene.glb", meadow(red, 1)), ("scene.glb", last)], setup))


def test_game_json_brings_borders(tmp_path):
    screen = {"screen": {"fit": "fixed", "shape": "1:1", "border_picture": "frame"}}
    saves = [("game.json", json.dumps(screen)), ("images/frame.png", png([[GREEN]]))]
    shot = seen_after(
        tmp_path, painted(), {"images/frame.png": png([[RED]]), "shaders/paint.glsl": PAINT % ("first", "first")}, saves
    )
    assert tuple(shot.at(0.1)) == GREEN
    assert not is_green(shot)


def test_a_recording_and_the_statistics_are_told_of_a_reload(tmp_path):
    folder = write_game(tmp_path / "game", painted(), {"scripts/main_scene.rb": TICK % "nil"})
    with Running(
        folder, "--no-render", "--record-input", tmp_path / "play.jsonl", "--stats", tmp_path / "stats.json"
    ) as game:
        game.expect("frame")
        game.save("scripts/main_scene.rb", TICK % "1", then="a replay may differ")
        game.stop()
    (reload,) = json.loads((tmp_path / "stats.json").read_text())["reloads"]
    assert (reload["file"], reload["ms"] > 0) == ("scripts/main_scene.rb", True)
