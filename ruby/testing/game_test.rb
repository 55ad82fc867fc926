# A test's block runs in one of these.
class GameTest
  STEPS_A_SECOND = 60

  @tests = []
  @setups = []

  class << self
    attr_reader :tests, :setups

    def __list = tests.map { |test| test.slice(:name, :scene, :seed, :server) }

    def __run(index)
      test = new
      [*setups, tests.fetch(index)[:block]].each { |block| test.instance_eval(&block) }
    end
  end

  def find(name) = Scene.find(name)
  def find_all(tag) = Scene.find_all(tag)

  def load_scene(name)
    Scene.load(name)
    __load_requested_level
  end

  # The block, if there is one, runs before each step.
  def step(count = 1)
    count.times do
      yield if block_given?
      __step
    end
    nil
  end

  def wait(seconds, &block) = step((seconds * STEPS_A_SECOND).round, &block)

  # Returns what the block gave.
  def wait_until(seconds = 10)
    (seconds * STEPS_A_SECOND).round.times do
      result = yield
      return result if result

      __step
    end
    yield || flunk("still waiting after #{seconds} s")
  end

  # With a block, lets go after it.
  def hold(*buttons)
    buttons.each { |button| __set_button(button, true) }
    return unless block_given?

    yield
    release(*buttons)
  end

  def release(*buttons) = buttons.each { |button| __set_button(button, false) }
  def press(*buttons) = hold(*buttons) { step }
  def point_at(x, y) = __set_pointer([x, y, 0])

  def move_mouse(x, y)
    set_axis(:mouse_x, x)
    set_axis(:mouse_y, y)
  end
end

# Only the top level of a file has these, so that they cannot clash with a game's own methods.
def self.test(name, scene: nil, seed: nil, server: false, &block)
  raise ArgumentError, "a test needs a block: test \"#{name}\" do ... end" unless block

  GameTest.tests << { name: name.to_s, scene: scene&.to_s, seed: seed && Integer(seed), server: server, block: block }
end

def self.setup(&block)
  GameTest.setups << block
end
