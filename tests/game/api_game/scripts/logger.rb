# Notes each of its hooks in $log, under its object's name.
class Logger < Behaviour
  attr_reader :hit, :damage_at_start

  def note(event) = (($log ||= {})[name] ||= []) << event
  def fixed_update(_dt) = note(:fixed_update)
  def update = note(:update)
  def late_update(_dt) = note(:late_update)
  def on_destroy = note(:on_destroy)
  def on_trigger_enter(other) = note("enter #{other.name}")
  def on_trigger_exit(other) = note("exit #{other.name}#{' (dead)' unless other.alive?}")
  def on_collision_exit(other) = note("leave #{other.name}")

  def start
    @damage_at_start = props[:damage]
    note(:start)
  end

  def on_collision_enter(other, hit)
    @hit = hit
    note("hit #{other.name}")
  end
end
