# Keeps the score of one level, and moves on to the next.
class Course < Behaviour
  VICTORY_PAUSE = 1.0 # Seconds before a press counts, so that a last jump does not skip the results.

  attr_reader :found, :totals, :falls, :time, :message

  def start
    @found = { "coin" => 0, "gem" => 0 }
    @totals = @found.keys.map { |kind| [kind, find_all(kind).size] }.to_h
    @falls = 0
    @time = 0.0
  end

  def update(dt)
    @time += dt unless finished?
    Scene.load(prop(:next_level)) if @may_leave && Input.pressed?(:jump)
    Scene.reload if Input.pressed?(:restart)
  end

  def title = prop(:title)
  def last? = prop(:last, false)
  def finished? = @finished == true
  def collect(kind) = @found[kind] += 1
  def count_fall = @falls += 1
  def best_time = Save.fetch(:best_times, {})[Scene.name]

  def say(text, seconds = 2.0)
    @silence&.cancel
    @message = text
    @silence = after(seconds) { @message = nil }
  end

  def finish
    @finished = true
    @message = nil
    Save[:best_times] = Save.fetch(:best_times, {}).merge(Scene.name => @time) unless best_time && best_time <= @time
    after(VICTORY_PAUSE) { @may_leave = true }
  end
end
