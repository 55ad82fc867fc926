# A bag of stacks, and what is worn. Items are the keys of data/items.json. It knows nothing of the screen or the world.
class Inventory
  attr_reader :stacks # [item, count], or nil for an empty place.
  attr_reader :worn   # { slot => item }

  def initialize(size, saved = nil)
    @stacks = saved ? saved[:stacks].map { |stack| stack if stack && Data[:items].key?(stack.first) } : []
    @stacks << nil while @stacks.size < size
    @worn = saved ? saved[:worn].select { |_, item| Data[:items].key?(item) } : {}
  end

  def to_h = { stacks: stacks, worn: worn }
  def on_change(&block) = @on_change = block
  def count(item) = stacks.sum { |kind, count| kind == item ? count : 0 }
  def has?(items) = items.all? { |item, wanted| count(item) >= wanted }
  def index(item) = stacks.index { |kind, _| kind == item }
  def bonus(stat) = worn.values.sum { |item| Content.fetch(:items, item).fetch(stat, 0) }

  # Fills its stacks before it begins new ones. Gives how many did not fit.
  def add(item, count = 1)
    limit = Content.fetch(:items, item).fetch(:stack, 1)
    while count > 0
      place = stacks.index { |kind, held| kind == item && held < limit } || stacks.index(nil)
      break unless place

      held = stacks[place] ? stacks[place].last : 0
      stacks[place] = [item, [held + count, limit].min]
      count -= stacks[place].last - held
    end
    changed
    count
  end

  # Takes from its last stacks first.
  def remove(item, count = 1)
    (stacks.size - 1).downto(0) { |place| count -= take(place, count) if count > 0 && stacks[place]&.first == item }
  end

  # Gives how many were there to take.
  def take(place, count)
    item, held = stacks[place]
    stacks[place] = held > count ? [item, held - count] : nil
    changed
    [held, count].min
  end

  # What was worn takes its place in the bag.
  def equip(place)
    item = stacks[place].first
    slot = Content.fetch(:items, item)[:slot].to_sym
    before = worn[slot]
    worn[slot] = item
    take(place, 1)
    return unless before

    stacks[place] ? add(before) : (stacks[place] = [before, 1])
    changed
  end

  # False if the bag has no room.
  def unequip(slot)
    return false unless stacks.include?(nil)

    add(worn.delete(slot))
    true
  end

  def discard_worn(slot) = worn.delete(slot).tap { changed }

  private

  def changed = @on_change&.call
end
