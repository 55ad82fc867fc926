require "common"

# A coin or a gem, as its tag says.
class Pickup < Behaviour
  include Common

  def start
    @home = transform.position
    @clock = @home.z * 0.35 # A row of coins then ripples.
  end

  def update(dt)
    @clock += dt
    transform.local_rotation = turned(0, @clock * 150, 0)
  end

  def on_trigger_enter(other)
    return unless other.tag?("player")

    count = course.collect(tag)
    if tag?("gem")
      course.say("Red gem #{count} of #{course.totals[tag]}!")
      burst(@home, "#ff3050", count: 16, speed: 4.5, rise: 5.0)
    else
      burst(@home, "#ffd23d", count: 5, speed: 2.0)
    end
    destroy
  end
end
