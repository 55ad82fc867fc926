# What the hero does with items: taking, using, wearing and dropping them.
module Belongings
  attr_reader :inventory

  # Gives how many did not fit.
  def receive(item, count)
    left = inventory.add(item, count)
    game.journal.note(:find, item, count - left)
    left
  end

  # What does not fit falls to the ground.
  def exchange(takes, gives)
    takes.each { |item, count| inventory.remove(item, count) }
    left = gives.map { |item, count| [item, receive(item, count)] }.to_h
    Pickup.scatter(left, position)
  end

  # Wears or consumes what is at that place in the bag.
  def use(place)
    return if dead?

    item = Content.fetch(:items, inventory.stacks[place].first)
    if item[:slot]
      inventory.equip(place)
      Sound.play("equip")
    elsif item[:heals] then consume(place, item)
    else game.hud.say(item.fetch(:about, item[:name]))
    end
  end

  # The strongest that is not wasted, or else the weakest.
  def use_best_cure
    strength = ->(item) { Content.fetch(:items, item)[:heals] }
    cures = inventory.stacks.compact.map(&:first).select(&strength).sort_by(&strength)
    return game.hud.refuse("I have nothing that heals.") if cures.empty?

    use(inventory.index(cures.select { |item| strength.call(item) <= max_health - health }.last || cures.first))
  end

  def take_off(slot) = inventory.unequip(slot) ? Sound.play("equip", pitch: 0.8) : game.hud.refuse("My bag is full.")

  def drop(place)
    item, count = inventory.stacks[place]
    put_down(item, count) && inventory.take(place, count)
  end

  def drop_worn(slot) = put_down(inventory.worn[slot], 1) && inventory.discard_worn(slot)

  private

  def unpack(saved)
    @inventory = Inventory.new(data[:bag_size], saved)
    data[:starts_with].each { |item, count| inventory.add(item, count) } unless saved
    @shown = {}
    dress
    inventory.on_change do
      dress
      game.hud.show_bag
    end
  end

  def dress
    data[:slots].each do |slot, bone|
      item = inventory.worn[slot]
      shown_item, model = @shown[slot]
      next if item == shown_item

      model&.destroy
      @shown[slot] = [item, item && figure.wear(Content.fetch(:items, item), bone)]
    end
  end

  def consume(place, item)
    return game.hud.refuse("I am not hurt.") if health >= max_health

    inventory.take(place, 1)
    heal(item[:heals])
    Sound.play(item[:use_sound]) if item[:use_sound]
  end

  def put_down(item, count)
    if Content.fetch(:items, item)[:keep]
      game.hud.refuse("I had better keep that.")
      return false
    end

    Sound.play("drop")
    Pickup.scatter({ item => count }, position)
    true
  end
end
