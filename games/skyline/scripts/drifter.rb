# Slides toward the camera at `speed`, and jumps back by `lap` meters once out of sight, up to `wander` off center.
class Drifter < Behaviour
  def update(dt)
    transform.translate(Vector3::BACK * (prop(:speed, 9.0) * dt))
    place = transform.local_position
    return if place.z < prop(:lap, 100.0) / 2

    wander = prop(:wander, 0.0)
    place = place.with(x: wander.zero? ? place.x : rand(-wander..wander), z: place.z - prop(:lap, 100.0))
    transform.teleport(game_object.parent.transform.to_world(place))
  end
end
