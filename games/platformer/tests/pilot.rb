# Plays with the left stick and the jump button, as a person would. The camera is left facing along the course.
class Pilot
  TIME_LIMIT = 20 # Seconds for one leg.

  def initialize(test) = @test = test

  def hero = Scene.find("Player")
  def position = hero.transform.position
  def course = Scene.find("Course").get_component(Course)

  # Goes to an object, or to `x` and `y` from it in Blender's axes, jumping gaps and dangers on the way.
  def go(name, x = 0, y = 0, jump: false)
    @leap = jump
    drive(name, x, y) { |offset| hero.character.grounded? && flat(offset).length < 0.45 }
  end

  def bounce_on(name)
    @test.wait_until { hero.character.velocity.y < 15 }
    drive(name, 0, 0) { hero.character.velocity.y > 15 }
  end

  # Stands until a platform comes within `reach` meters of another object, and no more than a step above or below it.
  def await(platform, beside, reach)
    @test.wait_until(30) do
      offset = Scene.find(platform).transform.position - Scene.find(beside).transform.position
      flat(offset).length < reach && offset.y.abs < 0.7
    end
  end

  # Leans on a crate from behind until the block gives true.
  def push(crate, toward)
    @test.wait_until(TIME_LIMIT) do
      at = Scene.find(crate).transform.position
      behind = at - (flat(Scene.find(toward).transform.position - at).normalized * 0.5)
      tilt(flat(behind - position).normalized * 0.7)
      yield
    end
    tilt(Vector3::ZERO)
  end

  private

  def flat(vector) = vector.with(y: 0)

  def tilt(stick)
    @test.set_axis(:left_stick_x, stick.x)
    @test.set_axis(:left_stick_y, -stick.z)
  end

  def drive(name, x, y)
    target = Scene.find(name).transform
    (TIME_LIMIT * 60).times do
      offset = target.position + Vector3.blender(x, y, 0) - position
      return tilt(Vector3::ZERO) if yield(offset) || course.finished?

      @test.flunk("fell on the way to #{name}, last seen at #{@seen}") if course.falls > 0
      @seen = position
      tilt(((flat(offset) * 1.1) - (flat(hero.character.velocity) * 0.08)).limit(1))
      work_jump_button(offset)
      @test.step
    end
    @test.flunk("stuck at #{position} on the way to #{name}")
  end

  def work_jump_button(offset)
    rise = hero.character.velocity.y
    wanted = if hero.character.grounded? then !@held && (@leap || obstacle?(flat(offset).normalized))
             elsif rise > 0.5 then @held
             else !@held && falling_short?(offset)
             end
    @leap = false if wanted
    @held = wanted
    wanted ? @test.hold(:gamepad_a) : @test.release(:gamepad_a)
  end

  def falling_short?(offset)
    return true if offset.y > 0.3

    flat(offset).length > 2.6 - offset.y && !Physics.raycast(position, Vector3::DOWN, 2.6, ignore: hero)
  end

  def obstacle?(ahead)
    return true unless Physics.raycast(position + (ahead * 0.6) + Vector3::UP, Vector3::DOWN, 2, ignore: hero)

    (Scene.find_all("spikes") + Scene.find_all("slime")).any? do |danger|
      danger.transform.position.distance_to(position + (ahead * 0.9)) < 1.6
    end
  end
end
