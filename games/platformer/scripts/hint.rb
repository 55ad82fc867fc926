require "common"

# Shows its `text` when the player comes near.
class Hint < Behaviour
  include Common

  def on_trigger_enter(other)
    course.say(prop(:text), 4.5) if other.tag?("player")
  end
end
