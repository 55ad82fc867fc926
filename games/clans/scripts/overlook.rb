# The camera: the keys or a stick slide it over the field, and the wheel brings it closer.
class Overlook < Behaviour
  NEAREST = 0.3
  REACH = Vector3[26, 0, 13]

  def start
    @home = transform.position
    @focus = Vector3::ZERO
    @zoom = 1.0
  end

  def late_update(dt)
    zoom = (@zoom * (0.85**Input.mouse_wheel)).clamp(NEAREST, 1)
    # What is under the pointer stays there.
    toward = zoom < @zoom && Pointer.point
    @focus = toward.with(y: 0).lerp(@focus, zoom / @zoom) if toward
    @zoom = zoom
    @focus += Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)] * (30 * @zoom * dt)
    room = REACH * ((1 - @zoom) / (1 - NEAREST))
    @focus = Vector3[@focus.x.clamp(-room.x, room.x), 0, @focus.z.clamp(-room.z, room.z)]
    goal = @focus + (@home * @zoom)
    transform.position = transform.position.lerp(goal, [12 * dt, 1].min) if transform.position.distance_to(goal) > 0.002
  end
end
