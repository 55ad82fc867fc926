require "common"

# Marks the ground under the player during a jump, because a slanting shadow does not.
class LandingRing < Behaviour
  include Common

  def late_update(_dt)
    ground = !player.character.grounded? &&
             Physics.raycast(player.transform.position, Vector3::DOWN, 15, ignore: player.game_object)
    game_object.visible = ground ? ground.distance > 0.4 : false
    transform.position = ground.point + Vector3[0, 0.06, 0] if ground
  end
end
