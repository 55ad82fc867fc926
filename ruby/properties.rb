# Keys are symbols, and strings are taken as symbols.
class Properties
  def key?(key) = super(__key(key))
  def fetch(key, *default, &block) = super(__key(key), *default, &block)
  def delete(key, &block) = super(__key(key), &block)
  def has_key?(key) = key?(key)
  def include?(key) = key?(key)
  def member?(key) = key?(key)

  def update(*others)
    others.each do |other|
      other.each { |key, value| self[key] = block_given? && key?(key) ? yield(key, self[key], value) : value }
    end
    self
  end
  alias merge! update

  def __key(key) = key.is_a?(String) ? key.to_sym : key

  # For a spawned copy, which shares no Array, Hash or String with its original. It has the engine's own already.
  def __copy_from(original)
    keys.each { |key| delete(key) unless original.key?(key) }
    original.each { |key, value| self[key] = __copy(value) unless key == :prefab || self[key] == value }
  end

  def __copy(value)
    case value
    when Array then value.map { |item| __copy(item) }
    when Hash then value.transform_values { |item| __copy(item) }
    when String then value.dup
    else value
    end
  end
end
