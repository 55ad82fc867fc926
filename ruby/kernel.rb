module Kernel
  def print(*values) = __write(values.map(&:to_s).join)
  def printf(pattern, *values) = __write(format(pattern, *values))

  def puts(*values)
    lines = values.flatten.map(&:to_s)
    __write(lines.empty? ? "\n" : lines.map { |line| line.end_with?("\n") ? line : "#{line}\n" }.join)
  end

  def p(*values)
    values.each { |value| __write("#{value.inspect}\n") }
    values.size > 1 ? values : values.first
  end
end
