# A boar on a screen. Its clips follow from how it moves and from its shared fields, so the server animates nothing.
class BoarLook < Behaviour
  GAITS = { idle: 0, trot: 1.2, gallop: 4.5 }.freeze
  ANGRY_GAITS = { bristle: 0, trot: 1.2, gallop: 4.5 }.freeze
  RANGE = 70 # Meters.

  runs_on :clients
  attr_reader :model

  def start
    @boar = get_component(Boar)
    after(rand * 0.5) { every(0.5) { show_or_hide } }
    show_or_hide
  end

  private

  def show_or_hide
    wanted = @boar.awake && transform.position.distance_to(Scene.camera.transform.position) < RANGE + 10
    return if wanted == !@model.nil?

    wanted ? show : hide
  end

  def show
    @model = Scene.spawn("prefabs/boar_model.glb", parent: game_object, position: transform.position,
                                                   rotation: transform.rotation, scale: @boar.breed[:size])
    @hide = @model.child("Hide")
    @hide.tint = @boar.breed[:tint]
    @place = transform.position
    @health = @boar.health
    @gores = @boar.gores
    @speed = 0
    @boar.dead? ? @model.enabled = false : Tween.from(@model, 0.4, local_scale: 0.01, ease: :out)
    @model.animator.blend(0, GAITS)
    @model.animator.time = rand * 4
    @following = every(0) { follow }
  end

  def hide
    @following.cancel
    @model.destroy
    @plate&.remove
    @model = @plate = nil
  end

  def follow
    return hide if @health <= 0 && !@boar.dead? # It is back, and is shown afresh.

    show_health if @boar.health != @health
    return if @boar.dead?

    gore if @boar.gores != @gores
    stride
  end

  def stride
    place = transform.position
    @speed = Math.lerp(@speed, [place.distance_to(@place) / Time.dt, 6].min, 0.2)
    @place = place
    @model.transform.rotation = Quaternion.look(along_ground(transform.forward), Vector3::UP)
    @model.animator.blend(@speed, @boar.angry ? ANGRY_GAITS : GAITS) unless @model.animator.playing?(:gore)
  end

  def along_ground(way)
    normal = Terrain.normal_at(@place.x, @place.z) || Vector3::UP
    way.with(y: -way.dot(normal) / normal.y)
  end

  def gore
    @gores = @boar.gores
    @model.animator.play(:gore, loop: false, restart: true, fade: 0.05)
    Sound.play("grunt", at: game_object, pitch: 1.1 / @boar.breed[:size])
  end

  def show_health
    lost = @health - @boar.health
    @health = @boar.health
    flinch(lost) if lost > 0
    die if @boar.dead?
    @plate&.remove
    @plate = @boar.dead? || @health == @boar.breed[:health] ? nil : plate
  end

  def plate
    UI.column(over: game_object, lift: 1.4 * @boar.breed[:size], gap: 2, align: :center) do
      UI.text(@boar.breed[:title], size: 14, color: "#ffc8b0", outline: true)
      UI.bar(@health, max: @boar.breed[:health], width: 70, height: 7, accent: "#e0482e", background: "#000000b0", padding: 0)
    end
  end

  def flinch(lost)
    Effects.wound(transform.position + (Vector3::UP * @boar.breed[:size]), lost, "#fff2c0")
    @hide.tint = "#ff7860"
    Tween.to(@hide, 0.25, tint: @boar.breed[:tint])
  end

  def die
    @model.animator.play(:die, loop: false, fade: 0.05)
    Sound.play("squeal", at: game_object, pitch: 1 / @boar.breed[:size])
    Tween.wait(4).to(@model, 0.6, local_scale: 0.01, ease: :in).then { @model&.enabled = false }
  end
end
