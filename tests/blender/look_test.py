"""What export_scene.py carries over beside glTF, checked against Cycles in real Blender."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from engine import ROOT, redgem

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
WIDTH, HEIGHT = 48, 32


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("looks")
    command = [ROOT / "tools/blender/run.sh", Path(__file__).with_name("look_scenes.py"), folder]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    (folder / "messages").write_text(done.stderr)
    return folder


def pictures(game):
    """The linear light of the engine's picture and of Cycles'."""
    shot = game / "shot.pfm"
    redgem("run", game, "--headless", "--frames", 1, "--size", f"{WIDTH}x{HEIGHT}", "--screenshot", shot)
    ours = np.frombuffer(shot.read_bytes()[-WIDTH * HEIGHT * 12 :], "<f4").reshape(HEIGHT, WIDTH, 3)
    return ours, np.load(game / "cycles.npy").reshape(HEIGHT, WIDTH, 4)[..., :3]


def environments(level):
    nodes = json.loads(level.read_text())["nodes"]
    return [node["extras"] for node in nodes if node.get("extras", {}).get("environment")]


@pytest.mark.parametrize("name", ["color", "exr", "packed_png", "tilted"])
def test_the_sky_is_as_cycles_shows_it(built, name):
    ours, cycles = pictures(built / name)
    assert np.abs(ours - cycles).mean() < 0.03 * cycles.mean()


def test_a_picture_goes_to_the_games_images_in_a_format_that_the_engine_reads(built):
    files = {name: [path.name for path in (built / name / "images").iterdir()] for name in ("exr", "packed_png")}
    assert files == {"exr": ["compass.hdr"], "packed_png": ["compass.png"]}
    assert not (built / "packed_png/scenes/images").exists()


@pytest.mark.parametrize("name", ["small_area", "long_area", "narrow_area"])
def test_an_area_light_is_as_bright_as_in_cycles(built, name):
    ours, cycles = pictures(built / name)
    assert ours.mean() == pytest.approx(cycles.mean(), rel=0.1)
    assert np.abs(ours - cycles).mean() < 0.2 * cycles.mean()


def test_an_environment_object_keeps_its_sky_and_gains_the_suns_angle(built):
    [environment] = environments(built / "own_environment/scene.gltf")
    assert environment == {"environment": 1, "sky_top": "#102030", "shadow_softness": pytest.approx(5)}
    [environment] = environments(built / "own_softness/scene.gltf")
    assert environment["shadow_softness"] == 0


def test_only_a_material_that_loses_nodes_is_named(built):
    [warning] = [line for line in (built / "messages").read_text().splitlines() if line.startswith("warning:")]
    assert '"Marble"' in warning and "Noise Texture" in warning


def test_a_missing_sky_picture_stops_the_export_with_its_name(built):
    assert "gone.hdr" in (built / "missing.txt").read_text()
