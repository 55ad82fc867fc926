class Player < Behaviour
  FIELD = [-7.6..7.6, -10.0..10.0].freeze # X and Z.
  RADIUS = 0.45 # Smaller than the plane, so that a near miss feels like one.
  SHIELD_SECONDS = 1.5

  attr_reader :armor

  def start
    @armor = prop(:armor, 5)
    @velocity = Vector3::ZERO
    @reload = @shield = 0.0
  end

  def update(dt)
    fly(dt)
    @reload -= dt
    @shield -= dt
    fire if Input.down?(:fire) && @reload <= 0
    shown = @shield <= 0 || Time.steps % 8 < 5
    game_object.children.each { |part| part.enabled = shown }
  end

  # Returns whether something of this radius, at this place, hit it.
  def strike(position, radius)
    return false if @shield.positive? || position.distance_to(transform.position) > radius + RADIUS

    @armor -= 1
    @shield = SHIELD_SECONDS
    find("Armor").widget.value = @armor / prop(:armor, 5.0)
    Explosion.at(transform.position, @armor.zero? ? 2 : 0.7)
    crash if @armor.zero?
    true
  end

  private

  def fly(dt)
    wanted = Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].limit(1) * prop(:speed, 11.0)
    @velocity = @velocity.move_toward(wanted, 80 * dt)
    place = transform.position + (@velocity * dt)
    transform.position = Vector3[place.x.clamp(FIELD[0].first, FIELD[0].last), 0, place.z.clamp(FIELD[1].first, FIELD[1].last)]
    transform.rotation = Vector3[0, 0, -3 * @velocity.x]
  end

  def fire
    @reload = prop(:reload_seconds, 0.15)
    @side = @side == 0.4 ? -0.4 : 0.4
    Shot.fire("Tracer", transform.position + Vector3[@side, 0, -1], Vector3::FORWARD * 34)
    Sound.play("shot", pitch: rand(0.95..1.05))
  end

  def crash
    Scene.script.finish(:lost)
    destroy
  end
end
