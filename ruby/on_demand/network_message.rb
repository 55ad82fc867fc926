# A declared request or event: its types, its rate, and how it is sent and received.
class NetworkMessage
  REQUEST_TYPES = [Integer, Float, String, Vector3, Quaternion, Color, GameObject, :flag].freeze
  OPTIONS = { true => %i[rate bytes from], false => %i[rate] }.freeze

  attr_reader :number

  def initialize(name, types, is_request, options)
    @name = name
    @types = types
    @request = is_request
    @number = NetworkEngine.hash_of(name)
    @hook = :"on_#{name}"
    @rate = Float(options.fetch(:rate, is_request ? 10 : 60))
    @bytes = Integer(options.fetch(:bytes, 256))
    @open = options[:from] == :anyone
    check_declaration(options)
  end

  def request? = @request

  # From a client. A server runs the same script for that player, and must not ask a second time.
  def ask(behaviour, values)
    values = prepare(values)
    return false if !Network.client? || !within_rate?(behaviour, 0, 1)

    arrived = NetworkEngine.send_message(object_of(behaviour), number, values, 0, true)
    receive(behaviour, Network.player, arrived) if arrived
    true
  end

  def announce(behaviour, values)
    to = values.size > @types.size && values.last.is_a?(Hash) && values.last.key?(:to) ? [values.pop[:to]].flatten : nil
    values = prepare(values)
    return false unless Network.server?

    (to ? to.compact.map(&:id) : [0]).map { |id| announce_to(behaviour, values, id) }.all?
  end

  # False if no honest client could have sent these values.
  def receive(behaviour, sender, values)
    return false unless values.size == @types.size

    if @request
      return false unless @types.zip(values).all? { |type, value| arrived_as?(type, value) }
      return true unless allowed?(behaviour, sender) && !values.include?(nil)

      values = [sender] + @types.zip(values).map { |type, value| type.is_a?(Array) ? type[value] : value }
    end
    if behaviour.respond_to?(@hook)
      NetworkEngine.tell(behaviour, @hook, values, @request ? sender.id : 0)
    else
      warn "#{behaviour.class} has no #{@hook} to receive #{@name}; define it"
    end
    true
  end

  def object_of(behaviour) = behaviour.is_a?(Behaviour) ? behaviour.game_object : nil

  def announce_to(behaviour, values, id)
    unless within_rate?(behaviour, id, 2)
      warn "#{@name} was sent over #{@rate.round} times a second, so some were dropped; raise its rate:"
      return false
    end
    arrived = NetworkEngine.send_message(object_of(behaviour), number, values, id, false)
    receive(behaviour, nil, arrived) if arrived
    true
  end

  # The server is the more patient, since the network bunches what a client spaced out.
  def allowed?(behaviour, sender)
    owner = object_of(behaviour)&.owner
    (@open || owner.nil? || owner == sender) && within_rate?(behaviour, sender.id, 2)
  end

  # Each party may save up `seconds` of its rate.
  def within_rate?(behaviour, party, seconds)
    debts = behaviour.instance_variable_get(:@__rates) || behaviour.instance_variable_set(:@__rates, {})
    now = Time.now
    debts.reject! { |_, paid| paid < now } if debts.size > 4096
    key = (party << 32) + number
    paid = [debts.fetch(key, now), now].max + (1 / @rate)
    return false if paid > now + (seconds * [1, 1 / @rate].max) + 1e-6

    debts[key] = paid
    true
  end

  def prepare(values)
    raise ArgumentError, "#{@name} takes #{@types.size} values, not #{values.size}" unless values.size == @types.size

    @types.zip(values).map do |type, value|
      value = value.to_f if value.is_a?(Integer) && float?(type)
      value = value.game_object if type == GameObject && value.is_a?(Behaviour)
      raise TypeError, "#{@name} takes #{type.inspect}, not #{value.inspect}" unless fits?(type, value)
      next value unless @request

      type.is_a?(Array) ? type.index(value) : type == String ? NetworkEngine.clean(value, @bytes) : value
    end
  end

  def float?(type) = type == Float || (type.is_a?(Range) && type.begin.is_a?(Float))

  def fits?(type, value)
    case type
    when Array then type.include?(value)
    when Range then value.is_a?(type.begin.class) && type.include?(value)
    when :flag then value == true || value == false
    else value.is_a?(type) || (value.nil? && !@request && (type == GameObject || type == Network::Player))
    end
  end

  # An object or a player may have gone while the request was on its way.
  def arrived_as?(type, value)
    return value.is_a?(Integer) && value >= 0 && value < type.size if type.is_a?(Array)
    return true if value.nil? && (type == GameObject || type == Network::Player)

    fits?(type, value) && (type != String || value.bytesize <= @bytes)
  end

  def check_declaration(options)
    unknown = options.keys - OPTIONS[@request]
    raise ArgumentError, "#{unknown[0]}: is not an option here; use #{OPTIONS[@request].join(', ')}" unless unknown.empty?
    raise ArgumentError, "rate: is #{@rate}; give how many a second, above 0" unless @rate > 0
    raise ArgumentError, "from: takes only :anyone" if options.key?(:from) && !@open
    raise ArgumentError, "a request takes at most 16 values" if @request && @types.size > 16

    @types.each do |type|
      next if type.is_a?(Array) || (type.is_a?(Range) && type.begin.is_a?(Numeric)) || REQUEST_TYPES.include?(type)
      next if type == Network::Player || (!@request && type.is_a?(Class))

      raise ArgumentError, "#{type.inspect} is not a type of #{@name}; use Integer, Float, String, :flag, Vector3, " \
                           "Quaternion, Color, GameObject, Network::Player, a Range, or an Array of choices"
    end
  end
end
