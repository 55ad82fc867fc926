# A sequence of stages, each of which changes values over time, waits, or runs a block.
class Tween
  TOLERANCE = 1e-7 # Seconds. Sixty steps must add up to one second despite rounding.

  # How each kind of value is given, offset and mixed.
  module Values
    def self.like(sample, value)
      case sample
      when Numeric then value.is_a?(Numeric) ? value : raise(TypeError, "expected a number, not #{value.inspect}")
      when Vector3 then value.is_a?(Numeric) ? Vector3[value, value, value] : Vector3.new(value)
      when Quaternion then value.is_a?(Quaternion) ? value : Quaternion.euler(value)
      when Color, String then Color[value]
      when Array then Array.new(sample.size) { |index| like(sample[index], value[index]) }
      else raise TypeError, "cannot tween #{sample.inspect}; only numbers, vectors, rotations and colors"
      end
    end

    def self.mix(from, to, share)
      return to if share == 1

      case from
      when Numeric then from + ((to - from) * share)
      when Quaternion then from.slerp(to, share)
      when Color then from.lerp(to, share.clamp(0, 1)) # No color lies beyond black.
      when Array then Array.new(from.size) { |index| mix(from[index], to[index], share) }
      else from.lerp(to, share)
      end
    end
  end

  # One attribute on its way. Of two that change the same thing, the one that began later takes over.
  class Change
    CLAIMS = {}

    attr_reader :target

    # `kind` is :to, :from or :by.
    def initialize(target, name, kind, given)
      target = target.game_object if target.is_a?(Behaviour) && !target.respond_to?("#{name}=")
      target = target.transform if target.is_a?(GameObject) && !target.respond_to?("#{name}=")
      @target = target
      @name = name
      @kind = kind
      @writer = :"#{name}=" if target.respond_to?("#{name}=")
      raise ArgumentError, "#{target.inspect} has no #{name} to tween" unless @writer || target.respond_to?(:[]=)

      @key = [target.object_id, name]
      present = read
      raise ArgumentError, "a color cannot change by an amount; use Tween.to" if kind == :by && present.is_a?(Color)

      # Degrees stay degrees, so that a turn by 360 goes all the way round.
      @spins = kind == :by && present.is_a?(Quaternion) && !given.is_a?(Quaternion)
      @given = Values.like(@spins ? Vector3::ZERO : present, given)
    end

    def start
      CLAIMS[@key]&.release
      CLAIMS[@key] = self
      @active = true
      @from = read
      @to = @kind == :by && !@spins ? offset : @given
      @from, @to = @to, @from if @kind == :from
    end

    def show(share)
      return unless @active

      value = @spins ? @from * Quaternion.euler(@to * share) : Values.mix(@from, @to, share)
      @writer ? @target.__send__(@writer, value) : @target[@name] = value
    end

    def release
      CLAIMS.delete(@key) if @active
      @active = false
    end

    private

    def read
      value = @writer ? @target.__send__(@name) : @target[@name]
      Values.like(value, value)
    end

    def offset
      return @from.zip(@given).map { |from, by| from + by } if @from.is_a?(Array)

      @from.is_a?(Quaternion) ? @from * @given : @from + @given
    end
  end

  # A block that is given each value on the way.
  class Feed
    def initialize(from, to, block)
      @from = Values.like(from, from)
      @to = Values.like(@from, to)
      @block = block
    end

    def start = nil
    def release = nil
    def show(share) = @block.call(Values.mix(@from, @to, share))
  end

  Stage = Struct.new(:seconds, :easing, :changes, :action)

  class << self
    def to(target, seconds, **values) = new.to(target, seconds, **values)
    def from(target, seconds, **values) = new.from(target, seconds, **values)
    def by(target, seconds, **values) = new.by(target, seconds, **values)
    def value(from, to, seconds, **options, &block) = new.value(from, to, seconds, **options, &block)
    def wait(seconds) = new.wait(seconds)
    def ease(name, share) = __ease(__easing(name), share)

    def cancel(target)
      __all.each { |tween| tween.cancel if tween.__moves?(target) }
      nil
    end
  end

  def initialize
    @stages = []
    @subjects = [] # Whatever it changes, and the objects that those belong to.
    @objects = []
    @feeds = []
    @next = 0
    @elapsed = 0.0
    @laps_left = 1
    @level = Tween.__level
    @runs_in_pause = Time.paused? # So that a pause menu can move.
    Tween.__add(self)
  end

  def to(target, seconds, ease: :in_out, **values) = __change(target, seconds, ease, :to, values)
  def from(target, seconds, ease: :in_out, **values) = __change(target, seconds, ease, :from, values)
  def by(target, seconds, ease: :in_out, **values) = __change(target, seconds, ease, :by, values)
  def wait(seconds) = __append(seconds, :linear, [], nil)

  def value(from, to, seconds, ease: :in_out, &block)
    raise ArgumentError, "give a block that takes each value" unless block

    @feeds << block
    __append(seconds, ease, [Feed.new(from, to, block)], nil)
  end

  def then(&block)
    raise ArgumentError, "give a block to run" unless block

    __append(0, :linear, [], block)
  end

  # `times` counts the first time too. Without it, it never ends.
  def repeat(times = nil)
    raise ArgumentError, "repeat takes a whole number from 1" unless times.nil? || (times.is_a?(Integer) && times > 0)

    @laps_left = times
    self
  end

  def running?
    !@ended && @level == Tween.__level && @objects.all?(&:alive?) && @feeds.none? { |block| Tween.__ended?(block) }
  end

  def cancel
    @stage&.changes&.each(&:release)
    @ended = true
    nil
  end

  # Jumps to the end of the present lap, running its blocks.
  def finish
    @laps_left = 1
    __run(@stages.inject(0) { |sum, stage| sum + stage.seconds }) unless @stepping
    nil
  end

  def inspect = "#<Tween of #{@stages.size} stages>"

  def __moves?(target) = @subjects.any? { |subject| subject.equal?(target) }

  # Returns whether it goes on.
  def __step(seconds) = Time.paused? && !@runs_in_pause ? true : __run(seconds)

  private

  # An error ends it, and one about a destroyed object does so quietly.
  def __run(seconds)
    @stepping = true
    goes_on = __advance(seconds)
  rescue DestroyedObjectError
    false
  ensure
    @stepping = false
    cancel unless goes_on
  end

  def __advance(seconds)
    @elapsed += seconds
    idle_lap = false
    while running?
      unless @stage
        if @next == @stages.size
          return false if @stages.empty? || (@laps_left && (@laps_left -= 1) == 0)

          @next = 0
          # Laps much shorter than a step run once a step, or one that takes no time would never return.
          return @elapsed = 0.0 if idle_lap

          idle_lap = true
        end
        __begin_stage
      end
      return true unless __show_stage
    end
    false
  end

  def __begin_stage
    @stage = @stages[@next]
    @next += 1
    @stage.changes.each(&:start)
  end

  # Returns whether that was its end.
  def __show_stage
    stage = @stage
    over = @elapsed >= stage.seconds - TOLERANCE
    share = over ? 1 : Tween.__ease(stage.easing, @elapsed / stage.seconds)
    stage.changes.each { |change| change.show(share) }
    return false unless over

    @elapsed -= stage.seconds
    @stage = nil
    stage.changes.each(&:release)
    stage.action&.call
    true
  end

  def __change(target, seconds, ease, kind, values)
    raise ArgumentError, "name what should change, as in position: Vector3[0, 2, 0]" if values.empty?

    changes = values.map { |name, given| Change.new(target, name, kind, given) }
    object = target.game_object if target.respond_to?(:game_object)
    @objects |= [object] if object
    @subjects.push(target, object || target, *changes.map(&:target))
    __append(seconds, ease, changes, nil)
  end

  # The first stage begins at once, so that what `from` gives is there before the next picture.
  def __append(seconds, ease, changes, action)
    raise "this tween has ended; start another" if @ended

    @stages << Stage.new(Tween.__seconds(seconds), Tween.__easing(ease), changes, action)
    if @stages.size == 1
      __begin_stage
      changes.each { |change| change.show(0) }
    end
    self
  end
end
