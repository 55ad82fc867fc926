# Goes out by `travel`, in Blender's axes, and back every `period` seconds, resting at each end.
class Shuttle < Behaviour
  def start
    @home = transform.position
    @phase = prop(:phase, 0.0)
    on_edit(Vector3::ZERO)
  end

  def on_edit(moved_by)
    @home += moved_by
    @travel = Vector3.blender(*prop(:travel))
    @period = prop(:period, 6.0)
    transform.teleport(place)
  end

  def fixed_update(dt)
    @phase = (@phase + (dt / @period)) % 1
    transform.position = place
  end

  private

  def place
    share = (1.1 - (2.4 * (@phase - 0.5).abs)).clamp(0.0, 1.0)
    @home + (@travel * (share * share * (3 - (2 * share))))
  end
end
