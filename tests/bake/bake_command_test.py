"""`redgem bake`, and the life of the file that it writes."""

import os
import signal
import subprocess

import pytest
from engine import REDGEM, redgem
from levels import write_game
from pictures import sheet, stage, sun


def yard(height=1.0, color=(0.5, 0.5, 0.5), strength=3, name="Block", props=None, crate=(3, 1, 0), **look):
    level = stage(**{"bake_probes": 1500, "bake_quality": 0.1} | look)
    sun(level, strength)
    sheet(level, "Ground", size=10)
    level.block(name, (0, height, 0), props=props, material=level.material(color))
    level.block("Crate", crate, props={"body": "dynamic"})
    return level


def play(game, *options):
    return redgem("run", game, "--no-render", "--frames", 1, *options).stderr


@pytest.fixture
def game(tmp_path):
    redgem("bake", write_game(tmp_path, yard()))
    return tmp_path


def test_every_level_is_baked_with_progress_and_the_same_on_any_number_of_cores(tmp_path):
    game = write_game(tmp_path, yard(), {"scenes/cave.glb": yard(2), "scenes/empty.glb": stage()})
    done = redgem("bake", game)
    assert "50%" in done.stderr and done.stdout.count("baked in") == 2 and "no still surfaces" in done.stdout
    first = (game / "scene.light").read_bytes()
    assert first != (game / "scenes/cave.light").read_bytes()
    (game / "scene.light").unlink()
    one_core = {min(os.sched_getaffinity(0))}
    command = [REDGEM, "bake", game, "--scene", "main"]
    subprocess.run(command, capture_output=True, check=True, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert (game / "scene.light").read_bytes() == first
    assert redgem("bake", game, "--if-needed").stdout.count("up to date") == 2
    assert "cave" in redgem("bake", game, "--scene", "cav", status=1).stderr


def test_only_a_change_to_geometry_or_lights_asks_for_a_new_bake(game):
    for change in (
        {"name": "Other"},
        {"props": {"tag": "a"}},
        {"crate": (4, 1, 0)},
        {"sky_top": "#ff0000", "bloom": 1},
    ):
        assert play(write_game(game, yard(**change))) == "", change
    for change in ({"height": 1.1}, {"color": (1, 0, 0)}, {"strength": 4}, {"props": {"bake": False}}):
        (line,) = play(write_game(game, yard(**change))).splitlines()
        assert "scene.glb" in line and "run `redgem bake` again" in line
    assert "redgem bake" in redgem("check", game).stderr
    assert "baking" in play(game, "--bake")
    assert play(game, "--bake") == ""


def test_a_damaged_file_is_reported_and_ignored(game):
    good = (game / "scene.light").read_bytes()
    flipped = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in (0, 20, 170, len(good) // 2, len(good) - 1)]
    for bad in (b"", good[:100], good[:-1], good + b"\0", *flipped):
        (game / "scene.light").write_bytes(bad)
        (line,) = play(game).splitlines()
        assert "scene.light: is damaged" in line
    assert "is damaged" in redgem("check", game).stderr
    (game / "scene.light").write_bytes(good[:8] + b"\2" + good[9:])
    assert "newer redgem" in play(game)
    play(game, "--bake")
    assert (game / "scene.light").read_bytes() == good


def test_an_interrupted_bake_leaves_the_old_file(game):
    good = (game / "scene.light").read_bytes()
    write_game(game, yard(bake_probes=200000))
    with subprocess.Popen([REDGEM, "bake", game], stderr=subprocess.PIPE) as baking:
        baking.stderr.readline()
        baking.send_signal(signal.SIGINT)
    assert baking.returncode != 0
    assert (game / "scene.light").read_bytes() == good
    assert sorted(path.name for path in game.iterdir()) == ["scene.glb", "scene.light"]


def test_playing_does_not_load_embree(game):
    def loads_embree(*arguments):
        return "libembree" in redgem(*arguments, env={"LD_DEBUG": "files"}).stderr

    assert loads_embree("bake", game)
    assert not loads_embree("run", game, "--no-render", "--frames", 1, "--bake")
