class Random
  module Drawing
    def rand(limit = nil)
      return __unit if limit.nil? || limit == 0
      return __draw(0, limit, true) unless limit.is_a?(Range)

      __draw(limit.begin, limit.end, limit.exclude_end?)
    end

    def __draw(low, high, below_high)
      raise TypeError, "rand takes a number or a range of numbers" unless low.is_a?(Numeric) && high.is_a?(Numeric)

      whole = low.is_a?(Integer) && high.is_a?(Integer)
      span = whole && !below_high ? high - low + 1 : high - low
      raise ArgumentError, "there is no number from #{low} to #{high}" if span < 0 || (whole && span == 0)

      low + (whole ? (__unit * span).floor : __unit * span)
    end
  end

  include Drawing
  extend Drawing
end

module Kernel
  def rand(limit = nil) = Random.rand(limit)
  def srand(seed) = Random.srand(seed)
end

class Array
  def shuffle(random: Random) = dup.shuffle!(random: random)

  def shuffle!(random: Random)
    (size - 1).downto(1) do |last|
      other = random.rand(last + 1)
      self[last], self[other] = self[other], self[last]
    end
    self
  end

  def sample(count = nil, random: Random)
    return shuffle(random: random).first(count) if count

    self[random.rand(size)] unless empty?
  end
end
