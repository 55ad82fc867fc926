# Walks, swims and throws crates, seen through its own eyes.
class Walker < Behaviour
  WALK = 5.0 # Meters a second.
  RUN = 13.0
  SWIM_DEPTH = 1.3 # Meters of water above its feet.
  MOST_CRATES = 30

  def start
    @eyes = game_object.child("Eyes").transform
    @yaw = 0.0
    @pitch = @eyes.local_rotation.to_euler.x
    @thrown = []
    Input.mouse_captured = true
  end

  def update(dt)
    @yaw -= (Input.mouse_movement.x * 0.12) + (Input.axis(:right_stick_x) * 140 * dt)
    @pitch = (@pitch - (Input.mouse_movement.y * 0.12) + (Input.axis(:right_stick_y) * 100 * dt)).clamp(-85, 85)
    @eyes.rotation = Vector3[@pitch, @yaw, 0]
    throw_crate if Input.pressed?(:fire)
    pause if Input.pressed?(:menu)
  end

  def fixed_update(_dt)
    depth = Water.depth_at(transform.position)
    wish = Quaternion.euler(Vector3[0, @yaw, 0]) * Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].limit(1)
    character.move(wish * (Input.down?(:run) && depth < 0.5 ? RUN : WALK))
    if depth > SWIM_DEPTH
      character.jump([4 * (depth - SWIM_DEPTH), 3].min)
    elsif Input.pressed?(:jump) && character.grounded?
      character.jump(5.5)
    end
  end

  private

  def throw_crate
    @thrown.shift.destroy if @thrown.size == MOST_CRATES
    @thrown << Scene.spawn("prefabs/kit.glb#Crate", position: @eyes.position + (@eyes.forward * 1.6))
    @thrown.last.rigidbody.velocity = (@eyes.forward * 14) + Vector3[0, 3, 0]
    @thrown.last.rigidbody.angular_velocity = Vector3[rand(-2.0..2.0), rand(-2.0..2.0), rand(-2.0..2.0)]
  end

  def pause
    UI.menu("Larch Valley") do |menu|
      UI.button("Resume") { menu.remove }
      UI.button("Options") { Options.menu }
      UI.button("Quit") { quit }
    end
  end
end
