module Input
  def self.mouse_movement = Vector3[axis(:mouse_x), axis(:mouse_y), 0]
  def self.mouse_wheel = axis(:mouse_wheel)
end
