"""The tool that makes the platformer's sounds."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from engine import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("oggenc"), reason="vorbis-tools is not installed")


@pytest.fixture(scope="module")
def sounds(tmp_path_factory):
    game = tmp_path_factory.mktemp("game")
    subprocess.run([sys.executable, "-B", ROOT / "tools/sounds/platformer_sounds.py", game], check=True)
    raw = {
        path.stem: subprocess.check_output(["oggdec", "-Q", "-R", "-o", "-", path]) for path in game.glob("sounds/*")
    }
    return {name: np.frombuffer(samples, "<i2") / 32768 for name, samples in raw.items()}


def test_it_makes_the_sounds_that_the_game_ships_audible_and_unclipped(sounds):
    assert set(sounds) == {path.stem for path in (ROOT / "games/platformer/sounds").iterdir()}
    assert not [name for name, samples in sounds.items() if not 0.1 < np.abs(samples).max() < 0.9]


@pytest.mark.parametrize("name", ["meadows", "lanterns"])
def test_a_piece_of_music_joins_its_own_start(sounds, name):
    frames = sounds[name].reshape(-1, 2)
    assert np.abs(frames[0] - frames[-1]).max() < np.percentile(np.abs(np.diff(frames, axis=0)), 90)
