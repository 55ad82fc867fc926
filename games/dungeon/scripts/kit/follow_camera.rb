# Looks down on the hero from the south, at its `pitch` and `distance` properties. The wheel zooms.
class FollowCamera < Behaviour
  NEAREST = 7.0
  FARTHEST = 21.0
  CLOSE_UP_DISTANCE = 10.0
  CLOSE_UP_PITCH = 34.0

  attr_writer :close_up

  def cut_to(target)
    @target = target
    @focus = target.transform.position
    @zoom = @distance = @zoom || prop(:distance, 16.0)
    @pitch = prop(:pitch, 48.0)
    @shake = 0.0
    transform.teleport(place, [-@pitch, 0, 0])
  end

  def shake(meters) = @shake = [@shake, meters].max

  def glance_at(point, seconds)
    @glance = point
    after(seconds) { @glance = nil }
  end

  def late_update(dt)
    quickly = 1 - Math.exp(-8 * dt)
    gently = 1 - Math.exp(-4.5 * dt)
    @zoom = (@zoom - Input.mouse_wheel).clamp(NEAREST, FARTHEST)
    @distance = Math.lerp(@distance, @close_up ? [CLOSE_UP_DISTANCE, @zoom].min : @zoom, gently)
    @pitch = Math.lerp(@pitch, @close_up ? CLOSE_UP_PITCH : prop(:pitch, 48.0), gently)
    @focus = @glance ? @focus.lerp(@glance, gently) : @focus.lerp(@target.transform.position, quickly)
    @shake *= 1 - quickly
    transform.position = place + (Vector3[Math.sin(Time.now * 71), Math.sin(Time.now * 53), 0] * @shake)
    transform.rotation = [-@pitch, 0, 0]
  end

  private

  def place = @focus + Vector3[0, 0.9, 0] + (Quaternion.euler([-@pitch, 0, 0]) * Vector3[0, 0, @distance])
end
