"""On-screen text, as a game's scripts use it."""

import numpy as np
import pytest
from engine import redgem
from levels import Level, write_game
from PIL import Image


def game(folder, setup, files=None):
    level = Level()
    level.camera()
    script = f"class MainScene < SceneScript\n  def setup\n    {setup}\n  end\nend\n"
    return write_game(folder, level, {"scripts/main_scene.rb": script, "scenes/next.glb": level, **(files or {})})


def test_a_label_keeps_what_it_is_given_and_goes_with_its_level(tmp_path):
    test = """
        test "labels" do
          label = UI.labels.first
          assert_equal ["Score: 0", :top_right, [24, 16], 40], [label.text, label.anchor, label.offset, label.size]
          label.text = 12
          label.color = "#ff8800"
          label.visible = false
          assert_equal ["12", "#ff8800", false, nil], [label.text, label.color.to_s, label.visible?, label.background]
          other = UI.text("Paused")
          assert_equal [label, other], UI.labels
          2.times { other.remove }
          assert_equal [label], UI.labels
          begin
            UI.text("Broken", size: -1)
          rescue ArgumentError
            assert_equal [label], UI.labels
          end
          Scene.load("next")
          step
          assert UI.labels.empty? && !label.alive?
          puts "reached the end"
        end
    """
    setup = 'UI.text("Score: 0", anchor: :top_right, offset: [24, 16], size: 40)'
    assert "reached the end" in redgem("test", game(tmp_path, setup, {"tests/ui_test.rb": test})).stdout


@pytest.mark.parametrize(
    ("ruby", "message"),
    [
        ('UI.text("a", anchor: :middle)', ":center"),
        ('UI.text("a", colour: "#fff")', "has no colour"),
        ('UI.text("a", color: "reddish")', "not a color"),
        ('UI.text("a", offset: 5)', "[x, y]"),
        ('UI.text("a", size: 0.0 / 0)', "division by zero"),
        ('UI.text("a" * 20_000)', "holds 16384"),
        ('loop { UI.text("a") }', "at most 16384 widgets"),
        ('UI.text("a").tap(&:remove).text = "b"', "was removed"),
    ],
)
def test_a_mistake_is_an_error_at_the_script_s_line(tmp_path, ruby, message):
    errors = redgem("run", game(tmp_path, ruby), "--no-render", "--frames", 1, status=1).stderr
    assert message in errors
    assert "main_scene.rb:3" in errors


def test_text_shows_in_its_corner_in_its_own_color(tmp_path):
    setup = 'UI.text("HH", anchor: :bottom_right, offset: [40, 0], size: 200, color: "#ff0080")'
    shot = tmp_path / "shot.png"
    redgem("run", game(tmp_path, setup), "--headless", "--frames", 1, "--size", "320x180", "--screenshot", shot)
    rows, columns = np.nonzero((np.array(Image.open(shot).convert("RGB")) == (255, 0, 128)).all(axis=2))
    assert rows.max() - rows.min() == pytest.approx(35, abs=3)
    assert rows.max() > 155
    assert 298 < columns.max() < 310
