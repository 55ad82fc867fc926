# An item that lies in the world. Its properties are `item`, from data/items.json, and `count`.
class Pickup < Thing
  HOVER = 0.25 # Meters over the ground.

  class << self
    # Throws { item => count } onto the ground around a point, each to a spot of its own.
    def scatter(items, center, from: center)
      items.each do |item, count|
        place(Scene.script.region, item, count, free_spot(center, from)).leap_from(from) if count > 0
      end
    end

    # Those that were placed in Blender are their region's to remember.
    def remember_dropped(region)
      dropped = region.find_all("pickup").select { |object| object.alive? && object.key.nil? }
      region.state[:dropped] = dropped.map { |item| [item.props[:item], item.props[:count], item.transform.position] }
    end

    def restore_dropped(region)
      region.state.fetch(:dropped, []).each do |item, count, position|
        place(region, item, count, position) if Data[:items].key?(item.to_sym)
      end
    end

    private

    def place(region, item, count, position)
      object = Scene.create(item.to_s.capitalize, parent: region.root, position: position, props: { tag: "pickup" })
      object.add_component(Pickup, item: item.to_s, count: count)
    end

    # Of some spots that can be walked to, one with room around it, and rather on the camera's side.
    def free_spot(center, avoided)
      taken = [center, avoided] + Scene.nearby("pickup", center, 4).map { |object| object.transform.position }
      start = Navigation.nearest(center) || center
      spots = Array.new(12) do |index|
        Navigation.walk_line(start, start + (Quaternion.euler([0, index * 30, 0]) * Vector3[0, 0, 1.3])) || start
      end
      spots.max_by { |spot| taken.map { |other| other.distance_to(spot) }.min + (0.2 * spot.z) }
    end
  end

  def start
    game_object.tag = "pickup"
    super
    props[:count] = memory.fetch(:count, count)
    @holder = Scene.create("Holder", parent: game_object)
    Scene.spawn(data[:model]).reparent(@holder, stay: false)
    @holder.transform.local_scale = 1.2
    Scene.spawn("prefabs/markers.glb#Loot", position: transform.position, scale: [0.48, 1, 0.48], parent: game_object)
    props[:pick] = "box" # With the ring, easier to hit than a blade or a key.
    update
  end

  def update
    time = Time.now + transform.position.x
    @holder.transform.local_rotation = [0, time * 70, data[:slot] == "weapon" ? 50 : 0]
    @holder.transform.local_position = Vector3[0, HOVER + (0.06 * Math.sin(time * 2.5)), 0] + leap_offset
  end

  def kind = prop(:item, :none)
  def count = prop(:count, 1)
  def data = Content.fetch(:items, kind)
  def title = count > 1 ? "#{data[:name]} ×#{count}" : data[:name]
  def color = data.fetch(:color, "#ffffff")
  def label_height = 1.1
  def reach = 1.5
  def actions = [:take, *super]

  def leap_from(point)
    @leap = point - transform.position
    @leapt_at = Time.now
  end

  def take(hero)
    left = hero.receive(kind, count)
    game.hud.refuse("My bag is full.") if left > 0
    return if left == count

    Sound.play(data.fetch(:take_sound, "take"))
    Effects.float(hero, count - left > 1 ? "#{count - left} #{data[:name]}" : data[:name], color: color, size: 18)
    left > 0 ? (props[:count] = memory[:count] = left) : destroy
  end

  private

  def leap_offset
    share = @leap ? (Time.now - @leapt_at) / 0.45 : 1
    share >= 1 ? Vector3::ZERO : (@leap * (1 - share)) + (Vector3::UP * (5 * share * (1 - share)))
  end
end
