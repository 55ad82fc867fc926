# Flies off at its `velocity` and shrinks away.
class Spark < Behaviour
  LIFETIME = 0.55
  GRAVITY = Vector3[0, -7, 0]

  def start
    @velocity = Vector3[*prop(:velocity)]
    @left = LIFETIME
  end

  def update(dt)
    @left -= dt
    return destroy if @left <= 0

    @velocity += GRAVITY * dt
    transform.translate(@velocity * dt)
    transform.local_scale = Vector3::ONE * (@left / LIFETIME)
  end
end
