# States whose code is methods of their owner: `enter_NAME`, `while_NAME(dt)` and `exit_NAME`, each optional.
# Nothing is kept but names, so a reloaded script takes effect at once. See docs/navigation.md.
class StateMachine
  attr_reader :state, :previous, :time

  def initialize(owner, first = nil, *arguments)
    @owner = owner
    @time = 0.0
    go(first, *arguments) if first
  end

  # Going to the present state starts it again.
  def go(state, *arguments)
    state = state.to_sym
    entry = :"enter_#{state}"
    stepping = :"while_#{state}"
    unless [entry, stepping, :"exit_#{state}"].any? { |name| @owner.respond_to?(name, true) }
      raise ArgumentError, "#{@owner.class} has no state #{state.inspect}; define #{entry} or #{stepping}"
    end

    __leave
    @state = state
    @stepping = stepping
    @takes_dt = __takes_dt?
    @time = 0.0
    __call(entry, *arguments)
    self
  end

  def update(dt)
    @time += dt
    return unless @state

    @takes_dt ? __call(@stepping, dt) : __call(@stepping)
  rescue ArgumentError => e
    raise e if @takes_dt == __takes_dt?

    @takes_dt = !@takes_dt # A reload has added or removed the parameter.
  end

  def in?(*states) = states.include?(@state)
  def inspect = "#<StateMachine in #{@state.inspect}>"

  def __leave
    return unless @state

    @previous = @state
    @state = nil # So that an exit which goes elsewhere does not run twice.
    __call(:"exit_#{@previous}")
  end

  def __takes_dt? = !@owner.respond_to?(@stepping, true) || @owner.method(@stepping).arity != 0
  def __call(name, *arguments) = @owner.respond_to?(name, true) && @owner.__send__(name, *arguments)
end
