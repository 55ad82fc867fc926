# The rules: a countdown, then laps through every checkpoint in order, against the clock.
class Race
  LAPS = 3
  COUNTDOWN = 3

  # The phase is :waiting, :countdown, :racing or :finished. The clock is negative during the countdown.
  attr_reader :phase, :clock, :lap_times

  def initialize(checkpoints)
    @checkpoints = checkpoints.sort_by { |checkpoint| checkpoint.prop(:number) }
    @phase = :waiting
    @clock = -COUNTDOWN
    @passed = 0
    @lap_times = []
    show_next
  end

  def start = @phase = :countdown
  def racing? = phase == :racing
  def lap = [lap_times.size + 1, LAPS].min
  def lap_clock = clock - lap_times.inject(0, :+)
  def next_checkpoint = @checkpoints[@passed % @checkpoints.size]

  def advance(dt)
    @clock += dt if phase == :countdown || racing?
    @phase = :racing if phase == :countdown && clock >= 0
  end

  # Returns what that completed: :checkpoint, :lap or :race. Out of turn it is nil.
  def pass(checkpoint)
    return unless racing? && checkpoint == next_checkpoint

    @passed += 1
    show_next
    return :checkpoint unless checkpoint == @checkpoints.last

    lap_times << lap_clock
    return :lap if lap_times.size < LAPS

    @phase = :finished
    :race
  end

  def show_next = @checkpoints.each { |checkpoint| checkpoint.visible = checkpoint == next_checkpoint }
end
