"""`redgem test`."""

import subprocess

from engine import REDGEM, redgem
from levels import Level, write_game
from PIL import Image

TESTS = """
setup { @box = find("Box") }

test "passes" do
  @box.destroy
  $leak = 1
end

test "starts afresh" do
  assert @box.alive?
  assert_nil $leak
end

test "fails" do
  assert_equal 1, 2, "the score"
end

test "meets a script error" do
  step 10
end

test "waits in vain" do
  wait_until(0.05) { false }
end
"""


def game_with(folder, files):
    level = Level()
    level.block("Box", props={"script": "box.rb"}, material=level.unlit((1, 0, 0)))
    level.camera()
    script = "class Box < Behaviour\n def start = after(0.1) { oops }\nend"
    return write_game(folder, level, {"scripts/box.rb": script, **files})


def test_failures_are_explained_and_counted(tmp_path):
    game = game_with(tmp_path, {"tests/box_test.rb": TESTS, "tests/torn_test.rb": "test 'x' do"})
    done = redgem("test", game, status=1, env={"__EGL_VENDOR_LIBRARY_FILENAMES": "none"})
    assert [line[:4] for line in done.stdout.splitlines()[:-1]] == ["ok  "] * 2 + ["FAIL"] * 4
    assert done.stdout.endswith("\n2 passed, 4 failed\n")
    for message in ('box_test.rb:15: "fails": the score: expected 1, got 2', "box.rb:2", "still waiting", "Syntax"):
        assert message in done.stderr


def test_redgem_test_runs_the_chosen_tests(tmp_path):
    command = [REDGEM.with_name("redgem-test"), game_with(tmp_path, {"tests/box_test.rb": TESTS}), "--only", "afresh"]
    assert subprocess.run(command, check=True, capture_output=True, text=True).stdout.endswith("1 passed, 0 failed\n")


def test_a_game_without_tests_does_not_pass(tmp_path):
    assert "has no tests" in redgem("test", game_with(tmp_path, {}), status=1).stderr


def test_screenshots_show_the_present_step(tmp_path):
    tests = """
        test("first") { screenshot "red"; find("Box").material.color = "#0000ff"; step; screenshot "blue" }
        test("second") { screenshot "red again" }"""
    redgem("test", game_with(tmp_path, {"tests/look_test.rb": tests}), "--size", "32x32")
    paths = [tmp_path / "tests" / "screenshots" / f"{name}.png" for name in ("red", "blue", "red again")]
    middles = [Image.open(path).getpixel((16, 16)) for path in paths]
    assert [pixel.index(max(pixel[:3])) for pixel in middles] == [0, 2, 0]
