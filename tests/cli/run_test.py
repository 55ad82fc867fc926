"""`redgem run` and its options."""

import json
import shutil
import signal
import subprocess

import pytest
from engine import REDGEM, redgem
from levels import Level, write_game
from PIL import Image


def behaviour(body, name="Subject"):
    return f"class {name} < Behaviour\n{body}\nend\n"


def game_with(folder, body, files=None, props=None):
    level = Level()
    level.block("Subject", props={"script": "subject.rb", **(props or {})}, material=level.unlit((1, 0, 0)))
    level.camera()
    level.camera("Away", at=(0, 0, -5))
    return write_game(folder / "my gäme", level, {"scripts/subject.rb": behaviour(body), **(files or {})})


def simulate(game, *options, frames=3, **keywords):
    return redgem("run", game, "--no-render", "--frames", frames, *options, **keywords)


def test_version_and_help():
    assert redgem("--version").stdout.startswith("redgem 0.")
    assert "check GAME" in redgem("--help").stdout
    assert "--record-input FILE" in redgem("run", "--help").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "usage"),
        (["rnu"], "did you mean run"),
        (["run"], "needs a GAME"),
        (["run", "a", "b"], "second"),
        (["run", "a", "--frame", "1"], "did you mean --frames"),
        (["run", "a", "--frames"], "needs a value"),
        (["run", "a", "--frames", "-1"], "whole number"),
        (["run", "a", "--seed=1e3"], "whole number"),
        (["run", "a", "--size", "0x5"], "1280x720"),
        (["run", "a", "--gpu", "fast"], "dedicated"),
        (["run", "a", "--set", "exposure"], "KEY=VALUE"),
        (["run", "a", "--set", "exposur=2"], "exposure"),
        (["run", "a", "--screenshot", "a.jpg"], ".png"),
        (["run", "a", "--no-render", "--screenshot", "a.png"], "--headless"),
    ],
)
def test_a_wrong_command_line_exits_with_2(words, message):
    assert message in redgem(*words, status=2).stderr


def test_what_cannot_be_played_exits_with_1(tmp_path):
    game = game_with(tmp_path, "", {"scenes/cave.glb": b"glTF"})
    assert "does not exist" in simulate(tmp_path / "none", status=1).stderr
    assert "has no scene.glb" in simulate(tmp_path, status=1).stderr
    assert 'did you mean "cave"' in simulate(game, "--scene", "caev", status=1).stderr
    assert "cave.glb" in simulate(game, "--scene", "cave", status=1).stderr
    assert 'did you mean "Away"' in simulate(game, "--camera", "Awey", status=1).stderr
    assert "scene.glb" in simulate(game, "--dump", game / "scene.glb" / "dump.json", status=1).stderr
    (game / "game.json").write_text("{")
    assert "game.json" in simulate(game, status=1).stderr


def test_the_dump_holds_world_places_and_what_scripts_wrote(tmp_path):
    level = Level()
    parent = level.node("Parent", (130560, 0, 0), scale=[2, 2, 2])
    level.node("Child", (1, 0, 0), {"script": "subject.rb", "exact": 0.1 + 0.2, "list": [1]}, parent)
    body = """
        def update(dt)
          transform.position += Vector3[0, 60 * dt, 0]
          props[:list] << Time.steps
          props.update(at: Vector3::UP, who: game_object.parent, share: 0.1)
        end"""
    simulate(write_game(tmp_path, level, {"scripts/subject.rb": behaviour(body)}), "--dump", tmp_path / "dump.json")
    _, child = json.loads((tmp_path / "dump.json").read_text())["objects"]
    assert child.pop("position") == pytest.approx([130562, 3, 0], abs=1e-5)
    props = {"script": "subject.rb", "exact": 0.1 + 0.2, "list": [1, 1, 2, 3], "at": [0, 1, 0], "who": "Parent"}
    assert child == {"name": "Child", "rotation": [0, 0, 0, 1], "scale": [2, 2, 2], "props": props | {"share": 0.1}}


def test_options_reach_the_scripts(tmp_path):
    body = "def start = p([Scene.camera.name, Scene.environment.exposure, Input.view_size.x, rand(10**9)])"
    game = game_with(tmp_path, body)
    options = ["--camera", "Away", "--set", "exposure=2", "--set", "sky_top=202020", "--size=64x32"]
    first, again, other = (json.loads(simulate(game, *options, "--seed", seed).stdout) for seed in (1, 1, 2))
    assert first[:3] == ["Away", 2, 64]
    assert first == again != other
    assert simulate(game).stdout == simulate(game, "--seed", 0).stdout


def test_a_level_file_plays_with_its_games_scripts(tmp_path):
    script = "class CaveScene < SceneScript\n def setup = puts(Scene.name)\nend"
    game = game_with(tmp_path, "", {"scenes/cave.glb": Level(), "scripts/cave_scene.rb": script})
    assert simulate(game / "scenes" / "cave.glb").stdout == "cave\n"
    assert simulate("cave.glb", cwd=game / "scenes").stdout == "cave\n"
    assert simulate(".", "--scene", "cave", cwd=game).stdout == "cave\n"


def test_a_script_error_is_printed_once_and_fails_the_run_at_its_end(tmp_path):
    level = Level()
    for index in range(50):
        level.node(f"Coin{index}", props={"script": "bad.rb, good.rb"})
    files = {
        "scripts/bad.rb": behaviour("def update(dt) = explode", "Bad"),
        "scripts/good.rb": behaviour("def update(dt) = print('.')", "Good"),
    }
    done = simulate(write_game(tmp_path, level, files), status=1)
    assert done.stdout == "." * 150
    assert done.stderr.count("explode") == 1
    assert 'bad.rb:2: "Coin0"' in done.stderr
    assert len(done.stderr.splitlines()) < 10


def test_a_missing_script_or_a_bad_property_does_not_fail_the_run(tmp_path):
    props = {"script": "Subject, subjct.rb", "mass": "heavy"}
    done = simulate(game_with(tmp_path, "def start = puts('ran')", props=props))
    assert done.stdout == "ran\n"
    for message in ('taken as "subject.rb"', 'subjct.rb is missing; did you mean "subject.rb"', "mass"):
        assert message in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_runs(tmp_path, encoding):
    text = behaviour("def start = puts(<<TEXT)\né\nTEXT").replace("\n", "\r\n").encode(encoding)
    assert simulate(game_with(tmp_path, "", {"scripts/subject.rb": text})).stdout == "é\n"


def test_endless_loops_are_reported(tmp_path):
    bodies = ["def update(dt) = loop { Scene.create('x').destroy if rand < 1e-5 }", "nil while true"]
    games = [game_with(tmp_path / str(index), body) for index, body in enumerate(bodies)]
    runs = [subprocess.Popen([REDGEM, "run", game, "--no-render"], stderr=subprocess.PIPE, text=True) for game in games]
    for run in runs:
        assert 'subject.rb: "Subject": has spent 5 s' in run.communicate(timeout=60)[1]
        assert run.returncode == 1


def test_files_stay_inside_the_game_and_its_save_folder(tmp_path):
    body = """
        def start
          SaveFiles.write("best", "12")
          [-> { GameFiles.read("link/secret.rb") }, -> { require "link/secret" }].each do |attempt|
            attempt.call
          rescue IOError, LoadError => e
            puts e.message.include?("outside")
          end
        end"""
    game = game_with(tmp_path, body)
    (tmp_path / "secret.rb").write_text("puts 'loaded'")
    (game / "link").symlink_to(tmp_path)
    assert simulate(game, env={"XDG_DATA_HOME": str(tmp_path / "data")}).stdout == "true\ntrue\n"
    assert (tmp_path / "data" / "redgem" / "saves" / game.name / "best").read_text() == "12"


def test_quit_ends_a_real_time_run(tmp_path):
    game = game_with(tmp_path, "def start = after(0.1) { quit }")
    redgem("run", game, "--no-render", "--stats", tmp_path / "stats.json")
    assert json.loads((tmp_path / "stats.json").read_text())["steps"] == 6


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_run_cleanly(tmp_path, stop):
    game = game_with(tmp_path, "def start = after(0.05) { puts 'playing' }")
    command = [REDGEM, "run", game, "--headless", "--size", "32x32", "--dump", tmp_path / "dump.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "playing\n"
        run.send_signal(stop)
        assert run.wait(timeout=60) == 0
    assert len(json.loads((tmp_path / "dump.json").read_text())["objects"]) == 3


def test_pictures_and_stats_cover_every_frame(tmp_path):
    game = game_with(tmp_path, "def update(dt) = (material.color = '#00ff00' if Time.steps == 3)")
    options = ["--screenshot", tmp_path / "last.png", "--record-frames", tmp_path / "frames"]
    redgem("run", game, "--headless", "--frames", 3, "--size", "64x32", "--stats", tmp_path / "stats.json", *options)
    pictures = [Image.open(path) for path in [*sorted((tmp_path / "frames").iterdir()), tmp_path / "last.png"]]
    assert {picture.size for picture in pictures} == {(64, 32)}
    middles = [picture.getpixel((32, 16)) for picture in pictures]
    assert [pixel.index(max(pixel[:3])) for pixel in middles] == [0, 0, 1, 1]
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert len(stats["frame_ms"]) == 3
    assert stats["first_frame_ms"] >= stats["frame_ms"][0] > 0
    assert stats["renderer"] != "none"
    assert min(stats["draw_calls"], stats["triangles"], stats["peak_rss_mb"], stats["system_ms"]["scripts"]) > 0


def test_an_installed_redgem_needs_nothing_from_the_checkout(tmp_path):
    subprocess.run(["cmake", "--install", REDGEM.parent, "--prefix", tmp_path / "a"], check=True, capture_output=True)
    prefix = shutil.move(tmp_path / "a", tmp_path / "moved")
    for program in ("redgem", "redgem-test"):
        libraries = subprocess.run(["ldd", prefix / "bin" / program], check=True, capture_output=True, text=True).stdout
        paths = [line.split()[2] for line in libraries.splitlines() if "=>" in line]
        assert [path for path in paths if not path.startswith((str(prefix), "/lib", "/usr/lib"))] == []
    command = [prefix / "bin" / "redgem", "run", game_with(tmp_path, "def start = puts(1)"), "--headless", "--frames=1"]
    assert subprocess.run(command, check=True, capture_output=True, text=True, cwd="/").stdout == "1\n"


@pytest.mark.parametrize("folder", ["scenes", "prefabs", "regions"])
def test_a_file_in_one_of_a_game_s_folders_plays_with_that_game_s_scripts(tmp_path, folder):
    part = Level()
    part.node("Subject", props={"script": "subject.rb"})
    game = game_with(tmp_path, 'def start = puts("found")', {f"{folder}/part.glb": part})
    assert redgem("run", game / folder / "part.glb", "--no-render", "--frames", 1).stdout == "found\n"
