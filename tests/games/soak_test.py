"""The first seconds of `./dev bench soak`."""

import subprocess

import pytest
from engine import REDGEM, ROOT
from recipes import scene_script, small_game


def soak(game, seconds):
    return subprocess.run(
        [REDGEM.with_name("bench-soak"), game, str(seconds), "1"], capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize("game", sorted(path.name for path in (ROOT / "games").iterdir() if path.is_dir()))
def test_each_game_plays_each_level_under_random_input(game):
    done = soak(ROOT / "games" / game, 4)
    assert done.stdout.startswith(game), done.stderr
    # So early, a game may still be filling its world.
    assert not [line for line in done.stderr.splitlines() if "takes more and more memory" not in line]


@pytest.mark.parametrize(
    ("update", "said"),
    [
        ('(@kept ||= []) << "x" * 100', "takes more and more memory"),
        ('raise "pressed" if Input.pressed?(:jump)', "pressed (RuntimeError)"),
        ('@kept = "x" * 100', ""),
    ],
)
def test_a_leak_or_an_error_fails_it(tmp_path, update, said):
    done = soak(small_game(tmp_path, scene_script(f"end\n  def update\n    {update}")), 300)
    assert done.returncode == bool(said), done.stderr
    assert said in done.stderr
