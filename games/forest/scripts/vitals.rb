# A player's health and progress. Only the server changes them.
class Vitals < Behaviour
  DOWN_SECONDS = 4
  REST_SECONDS = 6 # After a wound, before healing begins.

  runs_on :server
  shared health: 100, level: 1
  shared_with_owner experience: 0, felled: 0
  kept :level, :experience, :felled, :health

  def down? = health <= 0
  def most_health = 85 + (15 * level)
  def strength = 8 + (2 * level)
  def needed = 20 * level * (level + 1)

  def start
    @wounded_at = Time.now
    every(1) { heal }
    after(DOWN_SECONDS) { revive } if down?
  end

  def hurt(points)
    return if down?

    @health = [health - points, 0].max
    @wounded_at = Time.now
    after(DOWN_SECONDS) { revive } if down?
  end

  def reward(points)
    @felled += 1
    @experience += points
    rise while experience >= needed
    owner.save
  end

  private

  def rise
    @experience -= needed
    @level += 1
    @health = most_health
  end

  def heal
    return if health >= most_health || down? || Time.now < @wounded_at + REST_SECONDS

    @health = [health + most_health.div(12), most_health].min
  end

  def revive
    transform.teleport(find_all("player_start").sample.transform.position)
    @health = most_health
  end
end
