# Trails the player's car, wider at speed. Before the race it shows the car from the front.
class ChaseCamera < Behaviour
  DISTANCE = 6.2
  HEIGHT = 2.35
  FIELD_OF_VIEW = 56

  def start
    @car = Scene.script.player
    @heading = @car.transform.forward
    @height = @car.transform.position.y
    @rush = 0.0
    @showing_off = Scene.script.race.phase == :waiting ? 1.0 : 0.0
  end

  def late_update(dt)
    follow(dt)
    swing = @showing_off * @showing_off * (3 - (2 * @showing_off))
    toward = Quaternion.euler([0, swing * (140 + (8 * Math.sin(Time.since_load * 0.3))), 0]) * @heading
    focus = @car.transform.position.with(y: @height + 1.2)
    transform.position = in_the_open(focus, (toward * -DISTANCE) + Vector3[0, (HEIGHT - 1.2) * (1 - (0.7 * swing)), 0])
    # The car makes room for the menu on its left.
    transform.look_at(focus + (toward * 3) - (toward.cross(Vector3::UP) * 2.1 * swing))
    lens.field_of_view = FIELD_OF_VIEW + (16 * @rush) - (10 * swing)
  end

  # The heading lags, so that a slide is seen from the side.
  def follow(dt)
    @heading = @heading.lerp(@car.transform.forward.with(y: 0), 5 * dt).normalized
    @height = Math.lerp(@height, @car.transform.position.y, 7 * dt)
    @rush = Math.lerp(@rush, @car.vehicle.speed.abs / @car.vehicle.top_speed, 2 * dt)
    @showing_off = Math.move_toward(@showing_off, 0, dt / 1.6) unless Scene.script.race.phase == :waiting
  end

  def in_the_open(focus, offset)
    hit = Physics.sphere_cast(focus, 0.3, offset, offset.length, ignore: @car)
    hit && !hit.object.rigidbody ? focus + (offset.normalized * [hit.distance, 1].max) : focus + offset
  end
end
