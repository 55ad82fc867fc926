# Ruby data that lasts from one run to the next. Save itself stands for the slot "main".
module Save
  # One file, which acts as a Hash and is written at each change.
  class Slot
    attr_reader :name

    def initialize(name) = @name = name
    def [](key) = SaveFiles.__copy(__data[key])
    def fetch(key, *default, &block) = key?(key) ? self[key] : {}.fetch(key, *default, &block)
    def key?(key) = __data.key?(key)
    def keys = __data.keys
    def empty? = __data.empty?
    def to_h = SaveFiles.__copy(__data)
    def update(values) = __store(__data.merge(SaveFiles.__copy(values)))
    def inspect = "#<Save::Slot #{name.inspect}>"

    def []=(key, value)
      update({ key => value })
    end

    def delete(key)
      value = self[key]
      __store(__data.reject { |other, _| other.eql?(key) })
      value
    end

    def clear
      SaveFiles.__delete_slot(name)
      @data = {}
      self
    end

    def __data = @data ||= __load

    def __load
      version, data = SaveFiles.__read_slot(name)
      return {} unless data
      if version > Save.version
        raise IOError, "the save \"#{name}\" has version #{version} and this game reads up to #{Save.version}; " \
                       "get the newer game, or give Save.upgrade before Save is first read"
      end

      Save.__upgrades.keys.sort.each { |to| Save.__upgrades[to].call(data) if to > version }
      data
    end

    def __store(data)
      SaveFiles.__write_slot(name, Save.version, data) unless data.eql?(@data)
      @data = data
      self
    end

    def __forget = @data = nil
  end

  @slots = {}
  @__upgrades = {}

  class << self
    attr_reader :__upgrades

    def slot(name) = @slots[name.to_s] ||= Slot.new(name.to_s)
    def version = __upgrades.keys.max || 1

    def slots
      files = SaveFiles.list.map { |file| file.delete_suffix(".previous") }
      files.select { |file| file.end_with?(".save") }.map { |file| file.delete_suffix(".save") }.uniq
    end

    def upgrade(to:, &block)
      raise ArgumentError, "Save.upgrade needs a block and a version from 2 up" unless block && Integer(to) > 1

      __upgrades[Integer(to)] = block
      @slots.each_value(&:__forget)
      nil
    end

    def update(values) = slot("main").update(values)

    %i([] []= fetch key? keys empty? to_h delete clear).each do |name|
      define_method(name) { |*arguments, &block| slot("main").__send__(name, *arguments, &block) }
    end
  end
end
