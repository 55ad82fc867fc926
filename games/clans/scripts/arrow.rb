# Flies in an arc, and does not miss.
class Arrow < Behaviour
  def loose(foe, points, speed)
    @foe = foe
    @points = points
    @from = transform.position
    @to = foe.position + Vector3::UP
    @seconds = [@from.distance_to(@to) / speed, 0.1].max
    @flown = 0.0
    transform.look_at(@to)
  end

  def update(dt)
    @to = @foe.position + Vector3::UP if @foe.standing?
    share = (@flown += dt) / @seconds
    return strike if share >= 1

    ahead = @from.lerp(@to, share) + Vector3[0, 10 * @seconds * share * (1 - share), 0]
    transform.look_at(ahead)
    transform.position = ahead
  end

  def strike
    Effects.sound("thud", @to)
    @foe.hurt(@points)
    destroy
  end
end
