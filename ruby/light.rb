class Light
  # The light at a place, as a small white matte ball would show it there. `direct: false` leaves out what comes
  # straight from suns and lamps.
  def self.color_at(position, direct: true) = Color[*__sample(position, direct).to_a]

  # Its brightness: 0 is pitch dark, and an open place under a sky of 1 has 1.
  def self.sample(position, direct: true) = __sample(position, direct).dot(Vector3[0.2126, 0.7152, 0.0722])
end
