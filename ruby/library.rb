# Everyday Ruby that mruby leaves out, and a little arithmetic that every game needs.

module Kernel
  alias public_send send
end

module Enumerable
  def sum(start = 0) = inject(start) { |total, item| total + (block_given? ? yield(item) : item) }
end

class Array
  def sort_by!(&block) = replace(sort_by(&block))
end

class Hash
  # mruby's own does not tell the garbage collector, which then frees the new values of an old Hash.
  def replace(other)
    raise TypeError, "expected a Hash, not #{other.class}" unless other.is_a?(Hash)
    return self if equal?(other)

    clear
    other.default_proc ? self.default_proc = other.default_proc : self.default = other.default
    update(other)
  end
end

class Integer
  def even? = self % 2 == 0
  def odd? = !even?
  def pred = self - 1
  def fdiv(other) = to_f / other
  def pow(exponent) = self**exponent
end

module Math
  def self.radians(degrees) = degrees * PI / 180
  def self.degrees(radians) = radians * 180 / PI
  def self.lerp(from, to, share) = from + ((to - from) * share)
  def self.move_toward(from, to, max_change) = from + (to - from).clamp(-max_change, max_change)
end
