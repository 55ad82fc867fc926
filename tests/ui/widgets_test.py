"""Widgets, their layout and their input, as a game's scripts use them. Most come from the manual's recipes."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from engine import REDGEM, redgem
from PIL import Image
from recipes import passes, recipe, scene_script, small_game

SCRIPTS = {
    f"scripts/{name}.rb": recipe("ui", f"# scripts/{name}.rb") for name in ("score", "pause_menu", "inventory", "enemy")
}
HELPERS = """
    def attach(kind, **props) = Scene.create(kind.to_s).add_component(kind, **props).tap { step }
    def tap_keys(*names) = names.each { |name| press name; step }
"""


def all_pass(folder, tests):
    small_game(folder, {})
    (folder / "images").mkdir()
    for item in ["key", *(f"gem{number}" for number in range(20))]:
        Image.new("RGBA", (32, 16), "red").save(folder / f"images/{item}.png")
    assert f"{tests.count(' test ')} passed" in passes(folder, SCRIPTS, HELPERS + tests)


def test_a_menu_by_mouse_keyboard_and_gamepad(tmp_path):
    tests = """
        setup do
          attach(PauseMenu)
          tap_keys :escape
        end
        test "it pauses, and Escape closes it without opening it again" do
          assert Time.paused? && widget("Resume").focused?
          hold(:escape) { step 3 }
          refute Time.paused? || UI.top_menu
        end
        test "a click" do
          click "Quit"
          assert quit?
        end
        test "a press that slides off is no click" do
          hover "Quit"
          hold(:mouse_left) { step; hover "Resume" }
          step
          assert !quit? && Time.paused?
        end
        test "a slider is dragged past its end" do
          left, top, width, height = widget("Brightness").rect
          point_at(left + width - 100, top + (height / 2))
          hold(:mouse_left) { step; point_at(0, 0); step }
          assert_equal 0.5, Scene.environment.exposure
        end
        test "keys move by place, wrap, repeat and pass over what is disabled" do
          tap_keys :down, :right
          assert_near 1.1, Scene.environment.exposure, 0.05
          hold(:right) { wait 2 }
          assert_equal 2, Scene.environment.exposure
          seen = %i[down right left down up tab].map { |key| tap_keys(key); UI.focused.text }
          assert_equal %w[Restart Quit Restart Resume Quit Resume], seen
          widget("Brightness").enabled = false
          tap_keys :down
          assert widget("Restart").focused?
        end
        test "a gamepad, whose A does not also jump" do
          set_axis :left_stick_y, 1
          step
          assert_equal ["Quit", 0], [UI.focused.text, Input.axis(:vertical)]
          tap_keys :gamepad_down
          hold(:gamepad_a) { step(3) { refute Input.down?(:jump) } }
          refute Time.paused?
        end
        test "a second menu hides the first and gives the focus back" do
          tap_keys :up
          seen = []
          UI.menu(pauses: false) do
            UI.toggle("Hints") { |on| seen << on }
            UI.choice("Size", items: { 1 => "Small", 2 => "Big" }, value: 2) { |size| seen << size }
            UI.slider("Lives", min: 1, max: 9, step: 2, value: 4.9) { |lives| seen << lives }
          end
          assert_raises(GameTest::Failure) { widget "Quit" }
          tap_keys :enter, :down, :right, :down, :left, :gamepad_b
          assert_equal ["[true, 1, 3]", "Quit"], [seen.inspect, UI.focused.text]
          UI.top_menu.on_cancel { seen = :kept }
          tap_keys :escape
          assert seen == :kept && Time.paused?
        end
    """
    all_pass(tmp_path, tests)


def test_the_hud(tmp_path):
    tests = """
        test "the score" do
          attach(Score).add(5)
          assert_equal [24, 16], widget("Score: 5").rect.first(2)
        end
        test "a click on a panel stops there, and one on a label or beside does not" do
          panel = UI.panel(anchor: :center) { UI.button("Map") }
          label = UI.text("Hello", background: "#000000")
          reached = [panel.children.first, label].map do |target|
            hover target
            set_axis :mouse_wheel, 1
            press :mouse_left
            [Input.pressed?(:fire), Input.mouse_wheel, UI.under_pointer?].tap { step }
          end
          assert_equal [[false, 0, true], [true, 1, false]], reached
          press :left
          assert Input.down?(:left)
        end
        test "an inventory scrolls, and is searched by typing" do
          items = (0...20).map { |number| ["gem#{number}", number] }.to_h.merge("key" => 1)
          inventory = attach(Inventory, items: items)
          list = widget("key").parent
          hover "gem0"
          set_axis :mouse_wheel, -1
          step
          assert_equal 60, list.scroll
          click "key"
          assert_equal "key", inventory.chosen.to_s
          click "Search"
          type "gém1"
          tap_keys :left, :left, :backspace
          type "e"
          assert_equal ["gem1", 11, 0], [UI.focused.text, list.children.size, list.scroll]
          press :w
          refute Input.down?(:w)
          tap_keys :enter
          assert_nil UI.focused
        end
        test "the focus goes through a list before it leaves" do
          UI.menu { UI.list(height: 100) { 9.times { |number| UI.button(number) } }; UI.button("Back") }
          step
          assert_equal %w[1 2 3 4 5 6 7 8 Back 8], [*[:down] * 9, :up].map { |key| tap_keys(key); UI.focused.text }
        end
        test "a bar over an object follows it and goes with it" do
          enemy = attach(Enemy)
          bar = UI.widgets.last
          enemy.transform.position = Scene.camera.transform.to_world([1, -1, -8])
          enemy.hurt(130)
          step
          left, top, width, height = bar.rect
          spot = Scene.camera.lens.project(enemy.transform.position + Vector3[0, 2, 0])
          assert_near spot.with(z: 0), Vector3[left + (width / 2), top + height, 0], 0.1
          assert_equal 0, bar.value
          enemy.transform.position = Scene.camera.transform.to_world([0, 0, 50])
          step
          refute bar.shown?
          enemy.destroy
          step
          assert_equal [], UI.widgets
        end
        test "rows, columns and grids" do
          panel = UI.column(width: 400, anchor: :bottom_right, offset: [10, 20], padding: 0) do
            UI.row { UI.image("key", height: 32); UI.column(width: :fill, height: :fill); UI.bar(width: 50, height: 8) }
            UI.text("hidden", visible: false)
            UI.grid(columns: 2) { 3.times { UI.column(height: 20) } }
          end
          row, _, grid = panel.children
          assert_equal [870, 608, 400, 92], panel.rect
          assert_equal [[870, 608, 64, 32], [944, 608, 266, 32], [1220, 620, 50, 8]], row.children.map(&:rect)
          assert_equal [[870, 650, 195, 20], [1075, 650, 195, 20], [870, 680, 195, 20]], grid.children.map(&:rect)
        end
        test "text wraps at spaces, and within a word that is too long" do
          _, _, width, line = UI.text("wrap wrap").rect
          heights = ["wrap wrap wrap", "wrap " * 5, "w" * 12].map { |text| UI.text(text, width: width).rect[3] / line }
          assert_equal [2, 3, 2], heights.map(&:round)
        end
        test "a tween moves a setting" do
          label = UI.text("Level 1")
          Tween.to(label, 0.5, opacity: 0.25, color: Color["#ff0000"])
          wait 0.6
          assert_equal [0.25, "#ff0000"], [label.opacity, label.color.to_s]
          Tween.to(label, 0.5, size: 90)
          label.remove
          wait 0.6
        end
        test "a block that fails or breaks leaves nothing open" do
          assert_raises(RuntimeError) { UI.panel { UI.text("a"); raise "no" } }
          assert_equal [], UI.widgets
          UI.panel { break }
          assert_nil UI.text("b").parent
        end
    """
    all_pass(tmp_path, tests)


def test_typing_and_clicking_replay_alike_with_and_without_a_picture(tmp_path):
    setup = 'UI.menu { UI.field { |text| puts text }; UI.button("Go", height: 400) { puts "clicked"; quit } }'
    game = small_game(tmp_path, scene_script(setup))
    steps = [{"format": "redgem-input", "version": 1, "seed": 1, "scene": "main", "view": [320, 180]}]
    steps += [{"typed": "Zoë"}, {"pressed": ["enter"]}, {"pointer": [160, 90], "pressed": ["mouse_left"]}]
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    first.write_text("\n".join(map(json.dumps, steps)))
    unseen = redgem("run", game, "--no-render", "--replay", first, "--record-input", second)
    seen = redgem("run", game, "--headless", "--size", "64x128", "--replay", second)
    assert unseen.stdout == seen.stdout == "Zoë\nclicked\n"


def test_images_clipping_and_tooltips_show_in_the_picture(tmp_path):
    tests = """
        test "picture" do
          UI.list(height: 200, width: 400, padding: 0, radius: 0, background: nil) { UI.image("flag", width: 360) }
          hover UI.button("?", anchor: :center, tooltip: "A hint")
          screenshot "before"
          wait 0.6
          screenshot "after"
        end
    """
    (tmp_path / "images").mkdir()
    flag = Image.new("RGB", (16, 16), "#00ff00")
    flag.paste("#ff00ff", (0, 0, 16, 4))
    flag.save(tmp_path / "images/flag.png")
    passes(tmp_path, {}, tests, "--size", "320x180", "--screenshots", tmp_path)
    before, after = (np.array(Image.open(tmp_path / f"{name}.png").convert("RGB")) for name in ("before", "after"))
    assert tuple(before[8, 40]) == (255, 0, 255)
    assert np.nonzero((before == (0, 255, 0)).all(axis=2))[0].max() == pytest.approx(49, abs=1)
    changed_rows = np.nonzero((before != after).any(axis=2))[0]
    assert 95 < changed_rows.min() < changed_rows.max() < 110


def test_a_game_s_own_font_and_style(tmp_path):
    built_in = re.search(r"RG_FONT:FILEPATH=(.*)", (REDGEM.parent / "CMakeCache.txt").read_text())[1]
    font = bytearray(Path(built_in).read_bytes())
    entry = font.index(b"head")
    units_per_em = int.from_bytes(font[entry + 8 : entry + 12], "big") + 18
    font[units_per_em] *= 2  # The same letters, half the size.
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/story.ttf").write_bytes(font)
    (tmp_path / "fonts/cut.ttf").write_bytes(font[:5000])
    tests = f"""
        test "style" do
          usual = UI.text("Once upon a time").rect[2]
          {recipe("ui", "UI.style")}
          assert_near usual / 2, UI.text("Once upon a time").rect[2], 0.01
          button = UI.button("Go", radius: 3)
          assert_equal ["#27443a", "#2f9e63", 3], [button.background.to_s, button.accent.to_s, button.radius]
          assert_includes assert_raises(ArgumentError) {{ button.font = "cut" }}.message, "not a whole"
          assert_includes assert_raises(ArgumentError) {{ UI.image("nowhere") }}.message, "nowhere"
        end
    """
    assert "1 passed" in passes(tmp_path, {}, tests)
