# The hero's equipment and bag. A click wears, takes off or uses; a right click drops.
class BagPanel
  SLOT = 52
  STATS = { damage: "Damage", armor: "Armor", heals: "Health" }.freeze

  attr_reader :panel

  def initialize(hero)
    @hero = hero
    @panel = UI.panel(anchor: :bottom_right, offset: [14, 14], padding: 10, flow: :row, gap: 14) do
      @worn = UI.grid(columns: (hero.data[:slots].size / 2.0).ceil, gap: 4) do
        hero.data[:slots].each_key { |slot| worn_button(slot) }
      end
      @stacks = UI.grid(columns: 6, gap: 4) { hero.inventory.stacks.each_index { |place| bag_button(place) } }
    end
    refresh
  end

  def refresh
    @worn.children.zip(@hero.data[:slots].keys) { |button, slot| fill(button, [@hero.inventory.worn[slot], 1], slot) }
    @stacks.children.zip(@hero.inventory.stacks) { |button, stack| fill(button, stack, nil) }
  end

  private

  def worn_button(slot)
    button(Theme::EDGE).on_click { @hero.take_off(slot) if @hero.inventory.worn[slot] }
                       .on_right_click { @hero.drop_worn(slot) if @hero.inventory.worn[slot] }
  end

  def bag_button(place)
    button("#3a2b20").on_click { @hero.use(place) if @hero.inventory.stacks[place] }
                     .on_right_click { @hero.drop(place) if @hero.inventory.stacks[place] }
  end

  def button(edge)
    UI.button(width: SLOT, height: SLOT, padding: 4, size: 11, color: "#7d6c58", border: 1, border_color: edge)
  end

  def fill(button, stack, slot)
    item, count = stack
    button.background = item ? "#3a2a1e" : Theme::WELL
    button.text = item ? "" : slot.to_s
    button.tooltip = item ? describe(Content.fetch(:items, item), slot) : ""
    button.clear
    return unless item

    button.add do
      UI.image("items/#{item}", width: SLOT - 8, height: SLOT - 8)
      UI.text(count, anchor: :bottom_right, offset: [4, 0], size: 15, outline: 2) if count > 1
    end
  end

  def describe(item, worn)
    effects = STATS.map { |stat, name| "#{name} +#{item[stat]}" if item[stat] }
    use = worn ? "take off" : ((item[:slot] && "equip") || (item[:heals] && "use"))
    clicks = [use && "Click to #{use}.", item[:keep] ? nil : "Right-click to drop."].compact
    [item[:name], *effects, item[:about], (clicks.join(" ") unless clicks.empty?)].compact.join("\n")
  end
end
