# While it stands, its clan's spawners work.
class Flag < Behaviour
  include Parts

  attr_reader :health

  def initialize
    @health = Data[:battle][:flag_health]
  end

  def clan = MainScene.round.clan(prop(:clan))
  def title = "#{clan.title} flag"
  def health_share = health.fdiv(Data[:battle][:flag_health])
  def standing? = health > 0
  def position = transform.position
  def radius = 0.8

  def hurt(points)
    return unless standing?

    @health = [health - points, 0].max
    pole = part("Pole")
    return topple(pole) unless standing?

    Tween.to(pole, 0.06, local_rotation: Quaternion.euler(rand(-3.0..3.0), 0, rand(-3.0..3.0)))
    part("Cloth", of: pole).transform.local_position = Vector3[0.1, 2.8 + (3 * health_share), 0]
  end

  private

  def topple(pole)
    Tween.to(pole, 1.2, local_rotation: Quaternion.euler(-86, 0, 0), ease: :out_bounce)
    Effects.quake(position, 3)
    find_all("#{clan.name} fire").each { |brazier| part("Fire", of: brazier).particles.emitting = false }
    clan.spawners.each(&:shut)
    MainScene.round.announce("#{clan.title}'s flag has fallen!", clan, "crash")
  end
end
