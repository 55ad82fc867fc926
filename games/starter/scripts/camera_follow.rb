# Trails the object named by `target`, from where the level puts the camera.
class CameraFollow < Behaviour
  def start
    @target = find(prop(:target, "Player")).transform
    @offset = transform.position - @target.position
  end

  def late_update(dt)
    transform.position = transform.position.lerp(@target.position + @offset, 6 * dt)
  end
end
