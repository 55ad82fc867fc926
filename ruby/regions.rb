class GameObject
  # The region that it stands for, or else the one that it came with.
  def region
    object = __region_name ? self : __region_home
    object && Region.of(object)
  end
end

class Behaviour
  def region = game_object.region
end
