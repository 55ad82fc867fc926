# A test with `server: true` runs in the server's VM, and each client that joins has another.
class GameTest
  def network(round_trip: 0, jitter: 0, loss: 0, duplication: 0) = __set_network(round_trip, jitter, loss, duplication)

  def join(name, key: name, wait: true)
    client = TestClient.new(__join(name, key))
    return client unless wait

    wait_until(20) { client.playing? || client.reason }
    client.reason ? flunk("#{name} cannot join: #{client.reason}") : client
  end
end

# It has a test's own ways of playing, which here act on one client.
class TestClient < GameTest
  # Stands for something in a client's VM, and passes each call on to it.
  class Remote < BasicObject
    attr_reader :__handle

    def initialize(client, handle)
      @client = client
      @__handle = handle
    end

    def method_missing(name, *values) = @client.__call(@__handle, name, values)
    def ==(other) = ::TestClient::Remote === other && method_missing(:==, other)
    def !=(other) = !(self == other)
    def nil? = false
  end

  PLAIN = [NilClass, TrueClass, FalseClass, Integer, Float, String, Symbol, Vector3, Quaternion, Color].freeze

  class << self
    # These run in the client's VM.
    def __things = @things ||= [GameTest.new]

    def __answer((handle, name, values))
      values = __convert(values) { |value| value.is_a?(Hash) && value.key?(:__handle) ? __things[value[:__handle]] : nil }
      result = __things[handle].__send__(name, *values)
      [__convert(result) { |value| __plain?(value) ? nil : { __handle: (__things << value).size - 1 } }]
    rescue Exception => e
      [nil, e.message]
    end

    def __plain?(value) = value.is_a?(Array) || value.is_a?(Hash) || PLAIN.include?(value.class)

    # The block gives what is to replace a value, or nil.
    def __convert(value, &replace)
      replaced = replace.call(value)
      return replaced if replaced
      return value.map { |each| __convert(each, &replace) } if value.is_a?(Array)

      value.is_a?(Hash) ? value.to_a.map { |pair| __convert(pair, &replace) }.to_h : value
    end
  end

  def initialize(number) = @number = number
  def inspect = "#<TestClient #{@number}>"
  def playing? = __status(@number)[1]
  def reason = __status(@number)[2]
  def player = Network.__find(__status(@number)[0])
  def object = run("Network.player&.object")
  def stats = run("Network.stats")
  def run(code) = __call(0, :instance_eval, [code])

  def leave
    __leave(@number)
    nil
  end

  def frame_rate=(rate)
    __set_frame_rate(@number, rate)
  end

  def stall(seconds)
    __stall(@number, true)
    wait(seconds)
    __stall(@number, false)
    nil
  end

  def hover(target)
    __call(0, :hover, [target])
    step
  end

  %i[find find_all widget screenshot quit? set_axis __set_button __set_pointer __type].each do |name|
    define_method(name) { |*values| __call(0, name, values) }
  end

  def __call(handle, name, values)
    values = TestClient.__convert(values) { |value| Remote === value ? { __handle: value.__handle } : nil }
    result, error = __ask(@number, [handle, name, values], name == :screenshot)
    raise "on the client: #{error}" if error

    TestClient.__convert(result) { |value| value.is_a?(Hash) && value.key?(:__handle) && Remote.new(self, value[:__handle]) }
  end
end
