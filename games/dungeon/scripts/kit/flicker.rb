# Makes a lamp waver like a flame.
class Flicker < Behaviour
  def start
    @steady = light.intensity
    @phase = transform.position.x + (transform.position.z * 3)
  end

  def update
    time = Time.now + @phase
    light.intensity = @steady * (1 + (0.08 * Math.sin(time * 11)) + (0.06 * Math.sin(time * 23.7)))
  end
end
