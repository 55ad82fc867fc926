require "common"

# A coin or a gem, as its tag says.
class Pickup < Behaviour
  include Common

  MAGNET_REACH = 1.3 # Meters from the player's middle, so that a near miss still counts.
  MAGNET_SPEED = 11.0
  COIN_PITCHES = [1.5, 1, 9 / 8.0, 5 / 4.0].freeze # Notes of the music's scale, so that a row of coins plays a tune.

  def start
    @home = transform.position
    @clock = @home.z * 0.35 # A row of coins then ripples.
  end

  def on_edit(moved_by) = @home += moved_by

  def update(dt)
    @clock += dt
    transform.local_rotation = turned(0, @clock * 150, 0)
    middle = player.transform.position + Vector3[0, 0.7, 0]
    @drawn ||= middle.distance_to(@home) < MAGNET_REACH
    transform.position = transform.position.move_toward(middle, MAGNET_SPEED * dt) if @drawn
  end

  def on_trigger_enter(other)
    return unless other.tag?("player")

    count = course.collect(tag)
    if tag?("gem")
      Sound.play("gem")
      course.say("Red gem #{count} of #{course.totals[tag]}!")
      burst(@home, "#ff3050", count: 16, speed: 4.5, rise: 5.0)
      glitter(@home, "#ff7088", 60)
    else
      glitter(transform.position, "#ffd23d", 16)
      Sound.play("coin", pitch: COIN_PITCHES[count % COIN_PITCHES.size])
    end
    destroy
  end
end
