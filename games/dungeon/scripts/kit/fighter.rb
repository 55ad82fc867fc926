# Health and blows, for the hero and for enemies. They supply `data`, `figure`, `max_health`, `armor`, `roll_blow`,
# `on_hurt` and `die`, and keep a StateMachine in @mind.
module Fighter
  STRIKES_AT = 0.5 # The share of an attack's clip at which it lands.
  LUNGE = 0.8      # Meters that a target may back away during a swing and still be hit.

  attr_reader :health, :figure

  def dead? = health <= 0
  def state = @mind.state
  def position = transform.position
  def distance_to(other) = (other.transform.position - position).with(y: 0).length

  def hurt(points, attacker, critical: false)
    return if dead?

    points = [points - armor, 1].max
    @health = [health - points, 0].max
    figure.flinch
    Effects.blow(self, points, critical: critical, on_hero: is_a?(Hero))
    dead? ? die(attacker) : on_hurt(attacker)
  end

  def heal(points)
    gained = [points, max_health - health].min
    @health += gained
    Effects.healing(self, gained) if gained > 0
  end

  private

  def in_reach?(target, slack = 0) = distance_to(target) <= data[:reach] + target.agent.radius - 0.4 + slack

  # A swing cannot be hurried by breaking it off and starting again.
  def rested? = Time.now >= (@next_swing || 0)

  def begin_swing(target)
    agent.stop
    agent.face(target)
    figure.act(:attack, data[:attack_seconds])
    @landed = false
  end

  # Gives true once the swing is over.
  def carry_swing(target)
    share = @mind.time / data[:attack_seconds]
    land_swing(target, share) if !@landed && share >= data.fetch(:strikes_at, STRIKES_AT)
    share >= 1
  end

  def land_swing(target, share)
    @landed = true
    @next_swing = Time.now + ((1 - share) * data[:attack_seconds]) - Time.dt
    Effects.slash(self)
    return unless target.alive? && in_reach?(target, LUNGE)

    critical = rand < data.fetch(:critical_chance, 0)
    target.hurt(roll_blow * (critical ? 2 : 1), self, critical: critical)
  end
end
