class GameTest
  # Not a StandardError, so that a plain `rescue` in a test cannot swallow it.
  class Failure < Exception; end

  def flunk(message) = raise(Failure, message)
  def assert(condition, message = nil) = condition || __fail(message, "expected true, got #{condition.inspect}")
  def refute(condition, message = nil) = condition && __fail(message, "expected false or nil, got #{condition.inspect}")
  def assert_nil(value, message = nil) = assert_equal(nil, value, message)

  def assert_equal(expected, actual, message = nil)
    __fail(message, "expected #{expected.inspect}, got #{actual.inspect}") unless expected == actual
  end

  def assert_includes(collection, item, message = nil)
    __fail(message, "expected #{collection.inspect} to include #{item.inspect}") unless collection.include?(item)
  end

  # For numbers, vectors, and rotations (in degrees).
  def assert_near(expected, actual, tolerance = 0.001, message = nil)
    distance = case actual
               when Vector3 then actual.distance_to(expected)
               when Quaternion then actual.angle_to(expected)
               else (actual - expected).abs
               end
    return if distance <= tolerance

    __fail(message, "expected #{expected.inspect} within #{tolerance}, got #{actual.inspect}")
  end

  # Returns the error.
  def assert_raises(kind = StandardError)
    begin
      yield
    rescue kind => e
      return e
    end
    flunk("expected #{kind} to be raised")
  end

  def __fail(message, detail) = flunk(message ? "#{message}: #{detail}" : detail)
end
