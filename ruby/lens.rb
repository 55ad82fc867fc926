class Lens
  # The origin and the direction of the ray through a pixel, by default the one under the mouse.
  def ray(pixel = Input.mouse_position)
    size = Input.view_size
    across = Vector3[(2 * pixel[0]) - size.x, size.y - (2 * pixel[1]), 0] * (__half_height / size.y)
    transform = game_object.transform
    return [transform.position + (transform.rotation * across), transform.forward] if orthographic?

    [transform.position, transform.rotation * (across + Vector3::FORWARD).normalized]
  end

  # The pixel at which a point shows, with its depth in meters as z. Nil if it is behind the camera.
  def project(point)
    transform = game_object.transform
    seen = transform.rotation.inverse * (Vector3.new(point) - transform.position)
    return if seen.z >= 0

    size = Input.view_size
    pixels_per_meter = size.y / (2 * __half_height * (orthographic? ? 1 : -seen.z))
    Vector3[(size.x / 2) + (seen.x * pixels_per_meter), (size.y / 2) - (seen.y * pixels_per_meter), -seen.z]
  end

  # Meters; for a perspective lens, at a depth of one.
  def __half_height = __stretch * (orthographic? ? height / 2 : Math.tan(Math.radians(field_of_view) / 2))
end
