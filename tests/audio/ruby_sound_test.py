"""Sound as a game uses it: the Ruby API, the manual's recipe, `check` and the audio device."""

import re
import shutil
from pathlib import Path

import numpy as np
from engine import ROOT, redgem
from levels import Level, write_game

HERE = Path(__file__).parent


def game(folder, files, **props):
    level, bare = Level(), Level()
    level.camera()
    bare.camera()
    level.node("Boat", props=props)
    write_game(folder, level, {"scenes/next.glb": bare, **files})
    (folder / "sounds").mkdir(exist_ok=True)
    for name, source in {"theme": "long", "battle": "long", "motor": "short", "horn": "short"}.items():
        shutil.copy(HERE / f"{source}.ogg", folder / "sounds" / f"{name}.ogg")
    return folder


def scene_script(setup):
    return {"scripts/main_scene.rb": f"class MainScene < SceneScript\n  def setup\n    {setup}\n  end\nend\n"}


def test_the_manuals_recipe_passes_its_test(tmp_path):
    files = dict(re.findall(r"```ruby\n# (\S+)\n(.*?)```", (ROOT / "docs/sound.md").read_text(), re.S))
    folder = game(tmp_path, files, script="boat.rb")
    assert redgem("check", folder).stderr == ""
    assert "1 passed" in redgem("test", folder).stdout


def test_the_ruby_api(tmp_path):
    tests = """
        test "a voice lasts by steps and by its pitch, and is harmless afterwards" do
          voice = Sound.play(:horn, at: [1, 2, 3], pitch: 0.5)
          step 30
          voice.pitch = 1
          step 14
          assert voice.playing?
          step
          refute voice.playing?
          voice.volume = 0.5
          voice.stop(fade: 1)
          assert_equal ["horn", 0.5, 1], [voice.name, voice.volume, voice.pitch]
        end

        test "music fades across, and is not restarted" do
          theme = Music.play("theme")
          assert_equal theme, Music.play("theme", volume: 0.5)
          Music.play("battle", fade: 1)
          wait 0.9
          assert_equal %w[theme battle], Sound.playing
          wait 0.1
          assert_equal [%w[battle], "battle"], [Sound.playing, Music.current.name]
          Music.stop
          assert_nil Music.current
        end

        test "a level takes its loops and placed sounds with it" do
          Sound.set_volume(:speech, 0.3)
          Music.play("theme")
          Sound.play("motor", loop: true)
          Sound.play("motor", at: Vector3::ZERO)
          Sound.play("horn")
          load_scene "next"
          assert_equal [%w[theme horn], 0.3, 1], [Sound.playing, Sound.volume("speech"), Sound.volume(:master)]
        end

        test "a prefab's sound plays for each copy" do
          step
          assert_equal [], Sound.playing
          2.times { Scene.spawn("Boat") }
          step
          assert_equal %w[motor motor], Sound.playing
        end

        test "bad values are refused by name" do
          assert_includes assert_raises(ArgumentError) { Sound.play("horn", pitch: 0) }.message, "pitch"
          assert_includes assert_raises(ArgumentError) { Sound.set_volume(:music, -1) }.message, "volume"
          assert_raises(ArgumentError) { Sound.play("horn", volume: Float::NAN) }
          assert_raises(TypeError) { Sound.play("horn", at: "here") }
          assert_raises(ArgumentError) { 40.times { |index| Sound.volume("group #{index}") } }
          assert_equal [], Sound.playing
        end
    """
    assert "5 passed" in redgem("test", game(tmp_path, {"tests/a_test.rb": tests}, sound="motor", prefab=True)).stdout


def test_a_missing_sound_is_reported_once_and_the_script_goes_on(tmp_path):
    done = redgem(
        "run", game(tmp_path, scene_script('2.times { p Sound.play("hron").playing? }')), "--no-render", "--frames", 1
    )
    assert done.stdout == "false\nfalse\n"
    assert len(re.findall(r'main_scene.rb:3: .*sounds/hron.ogg; did you mean "horn"', done.stderr)) == 1


def test_check_finds_missing_and_damaged_sounds(tmp_path):
    calls = """Music.play "tune"
        Sound.play("step_#{rand(3)}"); Sound.play("step_" + name) # Sound.play("old")"""
    files = scene_script(calls) | {"sounds/more/empty.wav": "", "sounds/song.mp3": "ID3", "sounds/credits.txt": "Me"}
    done = redgem("check", game(tmp_path, files, sound="river"), status=1)
    assert "3 errors, 1 warning" in done.stdout
    for finding in (
        "main_scene.rb:3: the game has no sounds/tune",
        '"Boat": the game has no sounds/river',
        "empty.wav",
        "song.mp3",
    ):
        assert finding in done.stderr


def play_in_a_window(folder, **audio):
    files = scene_script('voice = Music.play("theme")\n after(0.5) { p voice.playing?; quit }')
    return redgem("run", game(folder, files), "--size", "16x16", env={"SDL_VIDEO_DRIVER": "offscreen", **audio})


def test_the_device_receives_the_mix(tmp_path):
    play_in_a_window(tmp_path, SDL_AUDIO_DRIVER="disk", SDL_AUDIO_DISK_OUTPUT_FILE=str(tmp_path / "heard.raw"))
    heard = np.fromfile(tmp_path / "heard.raw", "<f4").reshape(-1, 2)
    left, right = np.abs(np.fft.rfft(heard, axis=0)).argmax(axis=0) * 48000 / len(heard)
    assert abs(left - 440) < 10 and abs(right - 660) < 10


def test_with_no_device_the_game_runs_on(tmp_path):
    done = play_in_a_window(tmp_path, SDL_AUDIO_DRIVER="absent")
    assert done.stdout == "true\n" and "note: there is no audio device" in done.stderr
