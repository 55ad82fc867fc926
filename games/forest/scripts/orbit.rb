# The camera, behind this screen's player.
class Orbit < Behaviour
  DISTANCES = 2.5..14.0 # Meters.
  attr_accessor :yaw, :pitch, :distance

  def start
    @yaw = 0.0
    @pitch = -6.0
    @distance = @room = 6.0
    Input.mouse_captured = true
  end

  def late_update(dt)
    player = Network.player&.object
    return unless player

    steer(dt)
    focus = player.transform.position + Vector3[0, 1.9, 0]
    transform.rotation = Vector3[@pitch, @yaw, 0]
    back = -transform.forward
    blocked = Physics.sphere_cast(focus, 0.3, back, @distance, layers: :default)
    @room = [blocked ? blocked.distance : @distance, @room + (8 * dt)].min
    transform.position = focus + (back * @room)
  end

  private

  def steer(dt)
    mouse = Input.mouse_captured? ? Input.mouse_movement * 0.14 : Vector3::ZERO
    @yaw -= mouse.x + ((Input.axis(:right_stick_x) + Input.axis(:q, :e)) * 150 * dt)
    @pitch = (@pitch - mouse.y + (Input.axis(:right_stick_y) * 100 * dt)).clamp(-70, 55)
    @distance = (@distance * (0.88**Input.mouse_wheel)).clamp(DISTANCES.begin, DISTANCES.end)
  end
end
