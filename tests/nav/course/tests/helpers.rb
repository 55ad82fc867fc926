class GameTest
  def block(center, size, rotation: nil, **props)
    Scene.spawn("Block", position: center, scale: size, rotation: rotation, props: { collider: "box" }.merge(props))
  end

  def floor(center = Vector3::ZERO, side = 60) = block(center + Vector3[0, -0.5, 0], [side, 1, side])

  # Across the whole floor along Z, with a gap in the middle.
  def wall_with_gap(width, origin = Vector3::ZERO)
    [-1, 1].map { |side| block(origin + Vector3[0, 1.5, side * (15 + (width / 2.0))], [1, 3, 30]) }
  end

  def walker(position, **props)
    Scene.create("Walker", position: position, props: { agent: true, script: "diary.rb" }.merge(props))
  end

  def heard(object) = object.get_component(Diary).heard
  def at(object) = object.transform.position

  def walk(object, goal, seconds = 30, **options, &each_step)
    object.agent.move_to(goal, **options)
    wait_until(seconds) do
      each_step&.call
      !object.agent.moving?
    end
  end
end
