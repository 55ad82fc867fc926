"""How a game meets screens of other shapes."""

import json
import os
import shutil
import subprocess

import numpy as np
import pictures
import pytest
from engine import REDGEM, redgem
from levels import png, quad, write_game

BLUE, GREEN, RED = (0, 0, 255), (0, 255, 0), (255, 0, 0)

POINTER = """
class MainScene < SceneScript
  def setup
    UI.button("", anchor: :bottom_right, offset: [0, 0], width: 200, height: 200) { puts "button" }
  end

  def update(dt)
    size = "#{Input.view_size.x.round}x#{Input.view_size.y.round}"
    puts "view #{@size = size}" if size != @size && Time.steps > 2
    return unless Input.pressed?(:mouse_right)

    origin, = Scene.camera.lens.ray
    puts "at #{Input.mouse_position.x.round} #{Input.mouse_position.y.round}: #{origin.x.round} #{origin.z.round}"
  end
end
"""


def flat(color):
    """A red square, 2 m wide, on a plain ground. The camera sees 10 m from top to bottom."""
    level = pictures.stage()
    pictures.plan_camera(level)
    pictures.sheet(level, "Ground", size=400, material=level.unlit(color))
    level.node("Mark", (0, 1, 0), mesh=level.mesh(quad(2, 2), level.unlit((1, 0, 0))), rotation=pictures.DOWN)
    return level


def game(folder, screen, files=None, window=(100, 100)):
    config = {"title": "Shapes", "window": {"width": window[0], "height": window[1]}, "screen": screen}
    return write_game(folder / "game", flat((0, 0, 1)), {"game.json": json.dumps(config), **(files or {})})


def extent(shot, color):
    """Left, top, width and height of the pixels of that color."""
    rows, columns = np.nonzero(np.abs(shot.pixels - color).max(2) < 60)
    return (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)


@pytest.mark.parametrize(
    ("fit", "size", "view", "mark"),
    [
        ("widen", (200, 100), (0, 0, 200, 100), 20),
        ("Keep Width", (200, 100), (0, 0, 200, 100), 40),
        ("keep_width", (50, 100), (0, 0, 50, 100), 10),
        ("fixed", (200, 100), (50, 0, 100, 100), 20),
        ("fixed", (50, 101), (0, 25, 50, 50), 10),
    ],
)
def test_each_fit_shows_what_it_promises(tmp_path, fit, size, view, mark):
    label = 'UI.panel(anchor: :bottom_right, offset: [0, 0], width: 144, height: 144, radius: 0, background: "#00ff00")'
    script = {"scripts/main_scene.rb": f"class MainScene < SceneScript\ndef setup = {label}\nend"}
    shot = pictures.run(game(tmp_path, {"fit": fit}, script), tmp_path, shown=True, size=size)
    assert not shot.messages
    assert extent(shot, BLUE) == view
    assert extent(shot, RED)[2:] == (mark, mark)
    # The panel is a fifth of the shape's height, as the mark is, and stays in the view's corner.
    assert extent(shot, GREEN) == (view[0] + view[2] - mark, view[1] + view[3] - mark, mark, mark)


@pytest.mark.parametrize(
    "border", [{"border_color": "#00ff00"}, {"border_picture": "frame"}, {"border_scene": "frame"}], ids=str
)
def test_borders_are_a_color_a_picture_or_a_scene(tmp_path, border):
    files = {"images/frame.png": png([[GREEN]]), "scenes/frame.glb": flat((0, 1, 0))}
    folder = game(tmp_path, {"fit": "fixed", "shape": "1:2", **border}, files)
    shot = pictures.run(folder, tmp_path, frames=2, shown=True, size=(150, 100))
    assert not shot.messages
    assert extent(shot, BLUE) == (50, 0, 50, 100)
    assert np.abs(np.delete(shot.pixels, np.s_[50:100], 1) - GREEN).max() < 40


@pytest.mark.parametrize(("fit", "units"), [("widen", [2880, 720]), ("keep_width", [720, 180])])
def test_a_button_opens_at_the_pointer_and_takes_both_clicks_under_each_fit(tmp_path, fit, units):
    test = f"""test "pointer" do
      assert_equal {units}, UI.view_size
      point_at 300, 25
      step
      assert_equal [{units[0] * 0.75}, {units[1] * 0.25}], UI.pointer
      heard = []
      button = UI.button("Slot", offset: UI.pointer) {{ heard << :left }}.on_right_click {{ heard << :right }}
      assert_equal UI.pointer, button.rect.first(2)
      click "Slot"
      right_click "Slot"
      button.enabled = false
      right_click "Slot"
      assert_equal [:left, :right], heard
    end"""
    redgem("test", game(tmp_path, {"fit": fit}, {"tests/pointer_test.rb": test}), "--size", "400x100")


def test_rays_and_projection_follow_a_kept_width(tmp_path):
    test = """test "lens" do
      lens = Scene.camera.lens
      assert_near(-5, lens.ray([0, 50])[0].x, 0.001)
      assert_near 400, lens.project([5, 0, 0]).x, 0.01
      assert_near 90, lens.project([0, 0, 1]).y, 0.01
    end"""
    redgem("test", game(tmp_path, {"fit": "keep_width"}, {"tests/lens_test.rb": test}), "--size", "400x100")


@pytest.mark.parametrize(
    ("screen", "words"),
    [
        ({"fit": "stretch"}, '"widen", "keep_width" or "fixed"'),
        ({"shape": "16:0"}, 'such as "16:9"'),
        ({"fit": "fixed", "border_color": "dark"}, "a color"),
        ({"fit": "fixed", "border_picture": "frame"}, "no images/frame.png"),
        ({"fit": "fixed", "border_scene": "mane"}, '"main"'),
    ],
)
def test_check_names_a_wrong_screen(tmp_path, screen, words):
    errors = redgem("check", game(tmp_path, screen), status=1).stderr
    assert words in errors
    assert "game.json" in errors


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_the_pointer_follows_a_dense_window_as_it_is_resized(tmp_path):
    folder = game(tmp_path, {"fit": "fixed"}, {"scripts/main_scene.rb": POINTER}, window=(40, 40))
    server_command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "200x120x24"]
    with subprocess.Popen(server_command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEO_DRIVER": "x11"}
        env |= {"SDL_VIDEO_X11_SCALING_FACTOR": "2", "XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        with subprocess.Popen(["timeout", "60", REDGEM, "run", folder], env=env, stdout=subprocess.PIPE) as run:
            try:
                assert run.stdout.readline() == b"view 80x80\n"
                for words, answer in [
                    ("search --name Shapes windowmove 0 0 windowsize 200 100", "view 100x100"),
                    ("mousemove 60 80 click 3", "at 10 80: -4 3"),
                    ("mousemove 20 50 click 3", "at -30 50: -8 0"),
                    ("mousemove 140 90 click 1", "button"),
                ]:
                    subprocess.run(["xdotool", *words.split()], env=env, check=True, timeout=60)
                    assert run.stdout.readline().decode() == f"{answer}\n"
            finally:
                run.terminate()
                server.terminate()
