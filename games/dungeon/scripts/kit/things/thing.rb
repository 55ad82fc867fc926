# Whatever can be clicked. By itself it can only be examined; a subclass adds to `actions`, with a method for each.
# Its `kind` property names its entry in data/things.json.
class Thing < Behaviour
  # Nil for scenery, and for a thing that no longer offers anything.
  def self.of(object)
    thing = object.get_component(Thing) if object&.tag?("thing")
    thing if thing&.clickable?
  end

  def start
    data # A wrong `kind` is reported now, and leaves the object as scenery.
    game_object.tag = game_object.tags | ["thing"]
    props[:hover_outline] = color
  end

  def kind = prop(:kind, :none)
  def data = Content.fetch(:things, kind)
  def title = data[:name]
  def color = Theme::THING
  def label_height = data.fetch(:label_height, 1.5)

  # How near the hero comes to use it, in meters.
  def reach = data.fetch(:reach, 1.7)

  # A left click does the first.
  def actions = [:examine]
  def clickable? = alive? && !actions.empty?
  def offers?(action) = alive? && actions.include?(action)
  def verb(action) = (action == :use && data[:verb]) || action.to_s.capitalize
  def examine(_hero) = game.hud.say(data.fetch(:about, title))

  # A Hash that outlasts its region's unloading, and is saved. `remember` is the last chance to fill it.
  def memory = game_object.key && region ? (region.state[game_object.key] ||= {}) : (@memory ||= {})
  def remember = nil

  private

  def game = Scene.script
end
