"""Pause and time scale."""

from recipes import passes, recipe

COUNTER = """
class Counter < Behaviour
  attr_reader :seconds, :presses, :ticks
  def start
    @seconds = @presses = @ticks = 0
    every(0.45) { @ticks += 1 }
  end
  def update(dt)
    @seconds += dt
    @presses += 1 if Input.pressed?(:space)
  end
end
"""


def test_scripts_timers_and_physics_follow_game_time(tmp_path):
    tests = """
        setup do
          @ball = Scene.create("Ball", props: { body: "dynamic", collider: "sphere" })
          @counter = @ball.add_component(Counter)
          @ball.add_component(SlowMotion)
        end
        [0.25, 1, 2.5].each do |scale|
          test "at #{scale}" do
            Time.scale = scale
            press :space
            step 119
            assert_near 2 * scale, Time.now
            assert_near 2 * scale, @counter.seconds
            assert_near(-9.81 * 2 * scale, @ball.rigidbody.velocity.y, 3 * scale * scale)
            assert_equal [1, (2 * scale / 0.45).floor], [@counter.presses, @counter.ticks]
          end
        end
        test "a pause stops everything but paused_update" do
          press :p
          before = [Time.now, @counter.seconds, @ball.transform.position]
          wait 1
          assert Time.paused?
          assert_equal before + [0], [Time.now, @counter.seconds, @ball.transform.position, @counter.ticks]
          press :p
          hold(:shift) { step 2 }
          assert_equal [false, 0.25], [Time.paused?, Time.scale]
          Time.paused = true
          load_scene "next"
          assert_equal [false, 1], [Time.paused?, Time.scale]
        end
    """
    files = {"scripts/counter.rb": COUNTER, "scripts/slow_motion.rb": recipe("scripting", "class SlowMotion")}
    assert "4 passed" in passes(tmp_path, files, tests)
