# The road's center line, from the children of the object named Route. An index goes on around the lap.
class Route
  attr_reader :size

  def initialize(object)
    waypoints = object.children.sort_by(&:name).map(&:transform)
    @points = waypoints.map(&:position)
    @rotations = waypoints.map(&:rotation)
    @size = @points.size
  end

  def rotation(index) = @rotations[index % size]

  # `lane` is in meters to the right.
  def point(index, lane = 0) = @points[index % size] + (rotation(index) * Vector3[lane, 0, 0])

  # With `near`, it looks only around that index, which is much quicker.
  def nearest(position, near: nil)
    candidates = near ? (near - 1)..(near + 2) : 0...size
    candidates.min_by { |index| (@points[index % size] - position).length_squared }
  end

  def lane_of(position, index) = (rotation(index).inverse * (position - point(index))).x

  # Degrees that the road turns within the next `count` waypoints.
  def bend(index, count) = rotation(index).angle_to(rotation(index + count))

  # The steering, from -1 to 1, that takes a car toward a lane some waypoints ahead.
  def steering(car, index, lane, ahead)
    target = car.transform.to_local(point(index + ahead, lane))
    (Math.atan2(target.x, -target.z) * 3).clamp(-1, 1)
  end

  def put_back(car, index, lane)
    car.transform.teleport(point(index, lane) + Vector3[0, 0.5, 0], rotation(index))
    car.rigidbody.velocity = car.rigidbody.angular_velocity = Vector3::ZERO
  end
end
