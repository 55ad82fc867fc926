require "common"

# On a trigger over a slab, which shakes when trodden on, drops, and later comes back.
class Crumbling < Behaviour
  include Common

  HOLD_TIME = 0.85
  RETURN_TIME = 3.2

  def start = @slab = game_object.parent.transform

  def on_trigger_enter(other)
    return if @age || !other.tag?("player")

    @home = @slab.position
    @age = 0.0
    Sound.play("crumble", at: @home, range: 100)
  end

  def fixed_update(dt)
    return unless @age

    @age += dt
    if @age < HOLD_TIME
      @slab.rotation = turned(1.6 * Math.sin(@age * 45), 0, 1.6 * Math.cos(@age * 37))
    elsif @age < RETURN_TIME
      @slab.position = @home - Vector3[0, 16 * ((@age - HOLD_TIME)**2), 0]
    else
      @age = nil
      @slab.teleport(@home, Quaternion::IDENTITY)
      burst(@home, "#f2b263")
    end
  end
end
