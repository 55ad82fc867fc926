module Parts
  # Blender numbers the copies of a name, so this finds "Roof.003" for "Roof".
  def part(name, of: game_object) = of.children.find { |child| child.name.start_with?(name) }
end
