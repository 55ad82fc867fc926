# Goes round a level circle of `radius` every `period` seconds. It starts `phase` of a turn from the circle's +X.
class Orbiter < Behaviour
  def start
    @angle = prop(:phase, 0.0) * 2 * Math::PI
    @center = transform.position - spoke
  end

  def fixed_update(dt)
    @angle += 2 * Math::PI * dt / prop(:period, 12.0)
    transform.position = @center + spoke
  end

  def on_edit(moved_by) = transform.teleport((@center += moved_by) + spoke)

  private

  def spoke = Vector3.blender(Math.cos(@angle), Math.sin(@angle), 0) * prop(:radius, 5.0)
end
