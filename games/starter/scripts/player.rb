# Runs and jumps. Change `speed` in the Player's custom properties in Blender.
class Player < Behaviour
  JUMP_SPEED = 5.5 # Meters a second.

  def start
    @home = transform.position
    @speed = prop(:speed, 5.0)
  end

  def fixed_update(dt)
    direction = Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].limit(1)
    character.move(direction * @speed)
    character.jump(JUMP_SPEED) if Input.pressed?(:jump) && character.grounded?
    transform.rotation = transform.rotation.rotate_toward(Quaternion.look(direction), 720 * dt) unless direction.zero?
    transform.teleport(@home) if transform.position.y < -15
  end
end
