class Dummy < Behaviour
  shared :rival, health: 100, notes: []
  request :poke
  event :ring, Integer

  attr_accessor :velocity, :circle, :pokes, :rung, :steps

  def update(dt)
    @steps = (@steps || 0) + 1
    @velocity = Quaternion.euler(0, circle * dt, 0) * velocity if circle
    transform.position += velocity * dt if velocity
  end

  def on_poke(_player) = @pokes = (@pokes || 0) + 1
  def on_ring(times) = @rung = times
end
