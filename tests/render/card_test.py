"""The graphics card that a run gets."""

from engine import redgem
from levels import write_game
from pictures import stage


def test_a_run_says_which_card_it_got(tmp_path):
    done = redgem(
        "run",
        write_game(tmp_path, stage()),
        "--headless",
        "--frames",
        1,
        "--size",
        "8x8",
        env={"LIBGL_ALWAYS_SOFTWARE": "1"},
    )
    assert "graphics card: llvmpipe" in done.stderr


def test_a_card_below_opengl_4_5_gets_a_clear_message(tmp_path):
    old_card = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_GL_VERSION_OVERRIDE": "3.3"}
    done = redgem("run", write_game(tmp_path, stage()), "--headless", "--frames", 1, env=old_card, status=1)
    assert "needs OpenGL 4.5" in done.stderr and "update the driver" in done.stderr


def test_game_tests_read_the_variable_too(tmp_path):
    game = write_game(tmp_path, stage(), {"tests/look_test.rb": 'test("looks") { screenshot "look" }'})
    assert (
        'REDGEM_GPU: the graphics card "best"'
        in redgem("test", game, "--size", "8x8", env={"REDGEM_GPU": "best"}).stderr
    )
