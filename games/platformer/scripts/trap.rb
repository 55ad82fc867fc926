# Spikes that rise for part of every `period` seconds.
class Trap < Behaviour
  SUNK = -0.75 # Meters.
  RAISED_SHARE = 0.4

  def start = @phase = prop(:phase, 0.0)

  def fixed_update(dt)
    @phase += dt / prop(:period, 3.0)
    Sound.play("spikes", at: game_object, range: 40) if @phase >= 1
    @phase %= 1
    height = Math.move_toward(transform.local_position.y, @phase < RAISED_SHARE ? 0 : SUNK, 4 * dt)
    transform.local_position = Vector3[0, height, 0]
  end
end
