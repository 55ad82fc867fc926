class Transform
  def forward = rotation * Vector3::FORWARD
  def right = rotation * Vector3::RIGHT
  def up = rotation * Vector3::UP

  def translate(offset)
    self.position += offset
    self
  end

  # Turns -Z toward a point, an object or a transform.
  def look_at(target, up = Vector3::UP)
    target = target.game_object.transform.position if target.respond_to?(:game_object)
    offset = Vector3.new(target) - position
    self.rotation = Quaternion.look(offset, up) if offset.length > 1e-6
    self
  end

  def rotate_around(point, axis, degrees)
    turn = Quaternion.axis_angle(axis, degrees)
    self.position = (turn * (position - point)) + point
    self.rotation = turn * rotation
    self
  end

  # Moves at once: nothing is drawn or swept along the way.
  def teleport(position, rotation = nil)
    self.position = position
    self.rotation = rotation if rotation
    __mark_teleport
  end
end
