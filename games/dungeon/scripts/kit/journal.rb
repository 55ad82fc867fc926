# The quests of data/quests.json, and the deeds that they ask for. A deed counts even before its quest is taken.
class Journal
  def initialize(saved = nil)
    @quests, @deeds = saved ? saved.values_at(:quests, :deeds) : [{}, { find: {}, defeat: {} }]
  end

  def to_h = { quests: @quests, deeds: @deeds }

  # `deed` is :find for an item, or :defeat for an enemy.
  def note(deed, kind, count = 1) = @deeds[deed][kind] = @deeds[deed].fetch(kind, 0) + count

  def accept(quest) = @quests[quest.to_sym] = :active
  def complete(quest) = @quests[quest.to_sym] = :done
  def status(quest) = @quests.fetch(quest.to_sym, :new)
  def empty? = @quests.empty?
  def active = @quests.keys.select { |quest| status(quest) == :active && Data[:quests].key?(quest) }
  def achieved?(quest) = next_goal(quest).nil?

  # What the player should do now.
  def hint(quest)
    goal = next_goal(quest)
    return Content.fetch(:quests, quest)[:finally] unless goal

    goal[:count] ? "#{goal[:text]} (#{progress(goal)} of #{goal[:count]})" : goal[:text]
  end

  private

  def next_goal(quest) = Content.fetch(:quests, quest)[:goals].find { |goal| progress(goal) < goal.fetch(:count, 1) }

  def progress(goal)
    deed = goal[:find] ? :find : :defeat
    @deeds[deed].fetch(goal[deed].to_sym, 0)
  end
end
