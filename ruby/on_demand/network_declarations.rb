# What one class has declared with `shared`, `kept`, `request`, `event` and `runs_on`.
class NetworkDeclarations
  PLACES = [nil, :everywhere, :server, :clients, :owner].freeze # In the order of RgRunsOn.
  FIRST_KEY = 32

  # A class's own together with its ancestors'. `fields` is laid out for script/sharing/fields.c.
  Summary = Struct.new(:place, :defaults, :fields, :kept, :messages)

  @own = {}
  @summaries = {}

  class << self
    def of(kind)
      NetworkEngine.note_declaration
      @summaries.clear
      @own[kind] ||= new(kind)
    end

    def summary(kind) = @summaries[kind] ||= summarize(kind, kind.ancestors.reverse.map { |each| @own[each] }.compact)

    def summarize(kind, chain)
      merged = ->(part) { chain.map(&part).inject({}, :merge) }
      keys = {}
      fields = merged[:audiences].flat_map do |name, audience|
        key = FIRST_KEY + (NetworkEngine.hash_of("#{kind} #{name}") % (0x10000 - FIRST_KEY))
        raise NameError, "the network cannot tell #{name} from #{keys[key]}; rename one of them" if keys[key]

        [keys[key] = name, key, audience == :owner]
      end
      Summary.new(PLACES.index(chain.map(&:place).compact.last), merged[:defaults], fields,
                  chain.flat_map(&:kept).uniq, merged[:messages])
    end

    def prepare(behaviour)
      found = summary(behaviour.class)
      found.defaults.each { |name, value| behaviour.instance_variable_set(name, copy(value)) }
      NetworkEngine.declare(behaviour, found.place, found.fields)
    end

    def copy(value) = value.is_a?(Array) || value.is_a?(Hash) || value.is_a?(String) ? SaveFiles.__copy(value) : value
  end

  attr_reader :place, :defaults, :audiences, :kept, :messages

  def initialize(kind)
    @kind = kind
    @defaults = {}
    @audiences = {}
    @kept = []
    @messages = {}
  end

  def runs_on(place)
    raise ArgumentError, "runs_on takes :server, :clients, :owner or :everywhere" unless place && PLACES.include?(place)

    @place = place
  end

  # Each is a name, or a Hash from names to first values.
  def add_fields(fields, audience)
    fields.each do |field|
      (field.is_a?(Hash) ? field.keys : [field]).each do |name|
        variable = :"@#{name}"
        @kind.attr_accessor(name) unless @kind.instance_methods(false).include?(name.to_sym)
        @defaults[variable] = field[name] if field.is_a?(Hash)
        audience == :kept ? @kept << variable : @audiences[variable] = audience
      end
    end
  end

  def add_message(name, types, is_request)
    options = types.last.is_a?(Hash) ? types.pop : {}
    message = NetworkMessage.new(name.to_sym, types, is_request, options)
    @messages[message.number] = message
    if is_request
      @kind.define_method(name) { |*values| message.ask(self, values) }
    else
      @kind.define_method(name) { |*values| message.announce(self, values) }
    end
  end
end
