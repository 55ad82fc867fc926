require "common"

# Orbits the player, and comes nearer when something is in the way. Meters, degrees and seconds.
class FollowCamera < Behaviour
  include Common

  EYE_HEIGHT = 1.5
  CLEARANCE = 0.35
  TURN_SPEED = 130.0
  DEGREES_PER_PIXEL = 0.16

  attr_reader :yaw

  def start
    @yaw = 0.0
    @pitch = 15.0
    @zoom = @distance = 7.5
    cut
  end

  # Jumps to the player without gliding there.
  def cut
    @focus = player.transform.position + Vector3[0, EYE_HEIGHT, 0]
    transform.teleport(@focus + (orbit * Vector3::BACK * @distance), orbit)
  end

  def late_update(dt)
    look(dt)
    follow(dt)
    back = orbit * Vector3::BACK
    wall = Physics.sphere_cast(@focus, CLEARANCE, back, @zoom, ignore: player.game_object)
    room = wall ? wall.distance : @zoom
    @distance = [@distance + ((room - @distance) * ease(3, dt)), room].min
    transform.position = @focus + (back * @distance)
    transform.rotation = orbit
  end

  private

  def orbit = turned(-@pitch, @yaw, 0)

  def look(dt)
    Input.mouse_captured = true if Input.pressed?(:grab_mouse)
    mouse = Input.mouse_captured? ? Input.mouse_movement * DEGREES_PER_PIXEL : Vector3::ZERO
    @yaw -= mouse.x + (Input.axis(:look_x) * TURN_SPEED * dt)
    @pitch = (@pitch + mouse.y - (Input.axis(:look_y) * TURN_SPEED * 0.6 * dt)).clamp(-10.0, 70.0)
    @zoom = (@zoom - (Input.mouse_wheel * 0.6)).clamp(3.5, 12.0)
  end

  # An ordinary jump lifts the view only a little, which keeps the landing place in sight.
  def follow(dt)
    feet = player.transform.position
    lift = feet.y - player.ground_height
    height = feet.y + EYE_HEIGHT - (lift.clamp(0, 2.2) * 0.6)
    level = @focus.lerp(feet, ease(12, dt))
    @focus = level.with(y: Math.lerp(@focus.y, height, ease(7, dt)))
  end
end
