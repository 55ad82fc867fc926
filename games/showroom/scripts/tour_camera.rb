# Orbits one exhibit after another, or looks from the visitor's eyes. Meters, degrees and seconds.
class TourCamera < Behaviour
  TURN_SPEED = 80.0
  DEGREES_PER_PIXEL = 0.2
  WALK_SPEED = 4.0
  EYE_HEIGHT = 1.65
  LOWEST = 0.4
  GLIDE = 4.0 # Per second: how fast it closes on a new view.

  attr_reader :exhibit, :yaw

  def start
    @exhibits = find_all("exhibit").sort_by { |exhibit| exhibit.props[:number] }
    @visitor = find("Visitor")
    @walking = false
    visit(0)
    glide(1)
  end

  def walking? = @walking

  def visit(index)
    @walking = false
    @exhibit = @exhibits[index % @exhibits.size]
    @yaw, @pitch, @distance = %i[yaw pitch distance].map { |name| @exhibit.prop(name, 0.0) }
  end

  def fixed_update
    stride = @walking ? Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].limit(1) : Vector3::ZERO
    @visitor.character.move(Quaternion.euler(Vector3[0, @yaw, 0]) * stride * WALK_SPEED)
  end

  def update(dt)
    choose_view
    look(dt)
    if @walking
      transform.position = @visitor.transform.position + Vector3[0, EYE_HEIGHT, 0]
      transform.rotation = heading
    else
      orbit(dt)
      glide(1 - Math.exp(-GLIDE * dt))
    end
  end

  private

  def heading = Quaternion.euler(Vector3[-@pitch, @yaw, 0])

  def choose_view
    here = @exhibits.index(@exhibit)
    visit(here + 1) if Input.pressed?(:next_exhibit)
    visit(here - 1) if Input.pressed?(:previous_exhibit)
    @exhibits.each_index { |index| visit(index) if Input.pressed?((index + 1).to_s) }
    return unless Input.pressed?(:walk)
    return visit(here) if @walking

    @walking = true
    @yaw = @pitch = 0.0
  end

  def look(dt)
    drag = Input.down?(:drag) ? Input.mouse_movement * DEGREES_PER_PIXEL : Vector3::ZERO
    @yaw -= drag.x + (Input.axis(:look_x) * TURN_SPEED * dt)
    @pitch = (@pitch + drag.y - (Input.axis(:look_y) * TURN_SPEED * dt)).clamp(-60.0, 80.0)
  end

  def orbit(dt)
    @yaw += Input.axis(:horizontal) * TURN_SPEED * dt
    @distance = (@distance * Math.exp(-(Input.axis(:vertical) * dt) - (Input.mouse_wheel * 0.1))).clamp(2.5, 60.0)
  end

  def glide(share)
    place = @exhibit.transform.position + (heading * Vector3::BACK * @distance)
    transform.position = transform.position.lerp(place.with(y: [place.y, LOWEST].max), share)
    transform.rotation = transform.rotation.slerp(heading, share)
  end
end
