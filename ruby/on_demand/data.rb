# The game's data/*.json, each read once. Data[:enemies] is data/enemies.json.
module Data
  @paths = {}
  @values = {}

  class << self
    def [](name)
      path = (@paths[name] ||= GameFiles.__data_path(name))
      @values.key?(path) ? @values[path] : (@values[path] = GameFiles.__read_data(name))
    end

    def __replace(path, value)
      @values[path] = __merge(@values[path], value) if @values.key?(path)
    end

    # Changes each Hash and Array in place, so that whoever kept one sees the new values.
    def __merge(old, new)
      return new if old.frozen?

      if old.is_a?(Hash) && new.is_a?(Hash)
        new.keys.each { |key| new[key] = __merge(old[key], new[key]) }
      elsif old.is_a?(Array) && new.is_a?(Array)
        new.each_index { |index| new[index] = __merge(old[index], new[index]) }
      else
        return new
      end
      old.replace(new)
    end
  end
end
