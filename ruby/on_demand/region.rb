# A scene file that is in the level only while a camera or a player is near. See docs/regions.md.
class Region
  @states = {}

  class << self
    def all = Scene.__regions.map { |object| of(object) }
    def loaded = all.select(&:loaded?)
    def find(name) = all.find { |region| region.name == name.to_s || region.key == name.to_s }
    def at(position) = all.select { |region| region.cover?(position) }
    def ready?(position) = at(position).all? { |region| region.loaded? || region.broken? }
    def follow(object) = object.game_object.__region_follow(true) && nil
    def unfollow(object) = object.game_object.__region_follow(false) && nil
    def load_now = Scene.__settle_regions && nil

    def of(object)
      object = object.game_object
      new(object) if object.__region_name
    end

    # Every region's state and what is gone from it, in all levels, as plain data for Save.
    def snapshot
      levels = {}
      entry = ->(level, key) { (levels[level] ||= {})[key] ||= { state: {}, gone: [] } }
      @states.each do |level, states|
        states.each { |key, state| entry.call(level, key)[:state] = SaveFiles.__copy(state) unless state.empty? }
      end
      Scene.__gone.each { |level, key, object| entry.call(level, key)[:gone] << object }
      { version: 1, levels: levels }
    end

    # With nil it forgets everything, as for a new game.
    def restore(snapshot)
      levels = snapshot.nil? ? {} : __levels(snapshot)
      Scene.__gone.each { |level, key, object| Scene.__set_gone(level, key, object, false) }
      @states.each_value { |states| states.each_value(&:clear) }
      levels.each do |level, entries|
        entries.each do |key, entry|
          __state(level, key).update(SaveFiles.__copy(entry[:state]))
          entry[:gone].each { |object| Scene.__set_gone(level, key, object, true) }
        end
      end
      loaded.each(&:__remove_gone)
      nil
    end

    def __state(level, key) = (@states[level] ||= {})[key] ||= {}

    def __levels(snapshot)
      levels = snapshot[:levels] if snapshot.is_a?(Hash) && snapshot[:version] == 1
      sound = levels.is_a?(Hash) && levels.all? do |level, entries|
        level.is_a?(String) && entries.is_a?(Hash) && entries.all? do |key, entry|
          key.is_a?(String) && entry.is_a?(Hash) && entry[:state].is_a?(Hash) && entry[:gone].is_a?(Array) &&
            entry[:gone].all?(String)
        end
      end
      sound ? levels : raise(ArgumentError, "Region.restore takes what Region.snapshot gave, or nil")
    end
  end

  attr_reader :game_object, :key

  def initialize(game_object)
    @game_object = game_object
    @key = game_object.__region_name
    @level = Scene.name
  end

  def name = game_object.name
  def file = game_object.props[:region]
  def status = game_object.__region_status
  def loaded? = status == :loaded
  def unloading? = status == :unloading
  def broken? = status == :broken
  def root = game_object.__region_root
  def find(name) = root&.child(name)
  def find_all(tag) = objects.select { |object| object.tag?(tag) && object.active? }
  def distance_to(position) = game_object.__region_distance(position)
  def cover?(position) = distance_to(position) == 0
  def pinned? = game_object.__region_pinned
  def pin = game_object.__region_pinned(true) && self
  def unpin = game_object.__region_pinned(false) || self
  def state = Region.__state(@level, key)
  def gone = Scene.__gone(@level, key).map(&:last)
  def gone?(object_key) = gone.include?(object_key)
  def ==(other) = other.is_a?(Region) && other.game_object.equal?(game_object)
  alias eql? ==
  def hash = game_object.hash
  def inspect = "#<Region #{key.inspect}>"
  alias to_s inspect

  def objects
    found = root&.children || []
    index = 0
    found.concat(found[(index += 1) - 1].children) while index < found.size
    found
  end

  # With no keys, all that is gone comes back the next time that the region loads.
  def revive(*keys)
    (keys.empty? ? gone : keys.flatten).each { |object| Scene.__set_gone(@level, key, object, false) }
    self
  end

  def __remove_gone
    keys = gone.map { |object| [object, true] }.to_h
    objects.each { |object| object.destroy if keys[object.key] && object.__region_home.equal?(game_object) }
  end
end
