# Its children appear once the quest that its `quest` property names is done.
class AfterQuest < Behaviour
  def start
    show(done?)
    @watch = every(0.2) { reveal if done? } unless done?
  end

  private

  def done? = Scene.script.journal.status(prop(:quest, "")) == :done
  def show(shown) = game_object.children.each { |child| child.enabled = shown }

  def reveal
    @watch.cancel
    show(true)
    Scene.camera.get_component(FollowCamera).glance_at(transform.position, 2.5)
    Effects.sparkle(transform.position, Theme::GOLD, 120)
  end
end
