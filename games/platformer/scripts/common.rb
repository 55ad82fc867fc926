# What most of this game's behaviours need.
module Common
  def course = @course ||= find("Course").get_component(Course)
  def player = @player ||= find("Player").get_component(Player)

  # The share of the way to a target to go in this step, so that easing is the same at any step length.
  def ease(rate, dt) = 1 - Math.exp(-rate * dt)

  # Degrees about the vertical that turn an object's front along `direction`.
  def heading_of(direction) = Math.degrees(Math.atan2(-direction.x, -direction.z))

  def minutes(seconds) = format("%d:%02d", seconds.floor.div(60), seconds.floor % 60)

  def turned(x, y, z) = Quaternion.euler(Vector3[x, y, z])

  # Taller by `stretch`, and as much thinner as keeps its volume.
  def squashed(stretch)
    width = 1 / Math.sqrt(1 + stretch)
    Vector3[width, 1 + stretch, width]
  end

  def glitter(position, color, count)
    Particles.burst(:sparks, at: position, count: count, color: color, end_color: color, spread: 180, speed: 3.5,
                             gravity: 2, drag: 3, size: 0.16, stretch: 0.03, lifetime: 0.5, brightness: 4)
  end

  def puff(position, count)
    Particles.burst(:dust, at: position, count: count, color: "#fff6e6", brightness: 1.4, speed: 3, spread: 88,
                           size: 0.35, end_size: 0.9, opacity: 0.9, lifetime: 0.5, softness: 0.1)
  end

  # A ring of sparks.
  def burst(position, color, count: 8, speed: 3.0, rise: 3.0)
    count.times do |index|
      outward = turned(0, 360.0 * (index + rand) / count, 0) * Vector3::FORWARD
      velocity = (outward * speed) + (Vector3::UP * (rise * rand(0.5..1.2)))
      Scene.spawn("Spark", position: position, props: { velocity: velocity.to_a }).tint = color
    end
  end
end
