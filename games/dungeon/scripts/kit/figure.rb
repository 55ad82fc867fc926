# The model of the hero, a villager or an enemy. Any rigged model will do: a clip that it lacks is left out.
class Figure
  attr_reader :model, :height

  # `data` has "model", and may have "scale", "turn", "height" and "clips".
  def initialize(owner, data)
    @data = data
    @model = Scene.create("Figure", parent: owner.game_object)
    Scene.spawn(data[:model]).reparent(@model, stay: false)
    @model.transform.local_rotation = [0, data.fetch(:turn, 0), 0]
    @model.transform.local_scale = @scale = data.fetch(:scale, 1)
    @height = data.fetch(:height) { 1.75 * @scale }
    @meshes = parts_of(@model).select(&:material)
    @clips = {}
  end

  def animator = @model.animator
  def loop(name, speed: 1) = clip(name) && animator.play(clip(name), speed: speed)

  # Plays it once, stretched to last `seconds`.
  def act(name, seconds)
    found = clip(name)
    found && animator.play(found, loop: false, restart: true, fade: 0.08, speed: animator.duration(found) / seconds)
  end

  # Idles or runs, with its feet in time with the ground.
  def move(speed) = speed > 0.3 ? loop(:run, speed: (speed / (4.5 * @scale)).clamp(0.55, 1.4)) : loop(:idle)

  def flinch
    Tween.value(Color["#ff3020"], Color::WHITE, 0.25) { |tint| @meshes.each { |mesh| mesh.tint = tint if mesh.alive? } }
    @model.transform.local_scale = Vector3[1.12, 0.88, 1.12] * @scale
    Tween.to(@model.transform, 0.2, local_scale: Vector3::ONE * @scale, ease: :out_back)
  end

  def bone(name)
    animator&.bone(name)
  rescue ArgumentError
    nil
  end

  # Shows an item's model on a bone, and gives the object.
  def wear(item, bone_name)
    object = Scene.spawn(item[:model])
    grip = item.fetch(:grip, {})
    animator.attach(object, to: bone_name, position: grip.fetch(:position, [0, 0, 0]), rotation: grip.fetch(:rotation, [0, 0, 0]))
    object
  end

  private

  def parts_of(object) = [object] + object.children.flat_map { |child| parts_of(child) }

  def clip(name)
    @clips.fetch(name) do
      chosen = @data.dig(:clips, name)
      @clips[name] = chosen || animator&.clips&.find { |clip| clip.downcase.include?(name.to_s) }
    end
  end
end
