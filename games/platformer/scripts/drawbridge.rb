require "common"

# Waits far below where the level shows it, until a plate lifts it.
class Drawbridge < Behaviour
  include Common

  SUNK = Vector3[0, -16, 0] # Deeper than the player can fall.

  def start
    @home = transform.position
    transform.teleport(@home + SUNK)
  end

  def on_edit(moved_by) = transform.teleport((@home += moved_by) + (@lifted ? Vector3::ZERO : SUNK))
  def lift = @lifted = true
  def in_place? = transform.position == @home

  def fixed_update(dt)
    return unless @lifted

    speed = 0.5 + (2 * transform.position.distance_to(@home))
    transform.position = transform.position.move_toward(@home, speed * dt)
  end
end
