# A hut that sends out a fighter every few seconds, until its clan's flag is lost.
class Spawner < Behaviour
  include Parts

  def rules = Data[:battle]
  def clan = MainScene.round.clan(prop(:clan))
  def title = "#{clan.title} hut"
  def door = part("Door").transform.position

  def start
    clan.spawners << self
    await_recruit
  end

  def shut
    @next.cancel
    Tween.to(part("Roof"), 1.5, tint: "#4a4644")
    Particles.burst(:smoke, at: transform.position + Vector3[0, 3, 0], count: 14, size: 1.5)
  end

  private

  def await_recruit
    low, high = rules[:spawner_seconds]
    @next = after(rand(low.to_f..high)) do
      next if MainScene.round.over?

      clan.recruit(rules[:recruits].sample, door) if clan.fighters.size < rules[:spawner_limit]
      await_recruit
    end
  end
end
