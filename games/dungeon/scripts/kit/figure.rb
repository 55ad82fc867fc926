# The model of the hero, a villager or an enemy. Any rigged model will do: a clip that it lacks is left out.
class Figure
  USUAL_HEIGHT = 1.75
  RUN_SPEED = 4.5 # Meters a second that the run clip suits, at that height.
  # Unless "clips" names one, the shortest clip name that has the first of these words to be found.
  CLIP_WORDS = {
    idle: %w[idle], run: %w[run walk], attack: %w[attack punch bite], die: %w[die death], talk: %w[talk idle],
    slam: %w[slam attack punch]
  }.freeze

  attr_reader :model, :height

  # `data` has "model", and may have "scale", "turn", "height" and "clips".
  def initialize(owner, data)
    @data = data
    @model = Scene.create("Figure", parent: owner.game_object)
    Scene.spawn(data[:model]).reparent(@model, stay: false)
    @model.transform.local_rotation = [0, data.fetch(:turn, 0), 0]
    @model.transform.local_scale = @scale = data.fetch(:scale, 1)
    @height = data.fetch(:height, USUAL_HEIGHT)
    @meshes = parts_of(@model).select(&:material)
    @clips = {}
  end

  def animator = @model.animator
  def size = height / USUAL_HEIGHT
  def voice_pitch = (1 / size).clamp(0.5, 2)
  def loop(name, speed: 1) = clip(name) ? animator.play(clip(name), speed: speed) : animator&.stop

  # Plays it once, stretched to last `seconds`.
  def act(name, seconds)
    found = clip(name)
    found && animator.play(found, loop: false, restart: true, fade: 0.08, speed: animator.duration(found) / seconds)
  end

  # Idles or runs, with its feet in time with the ground.
  def move(speed) = speed > 0.3 ? loop(:run, speed: (speed / (RUN_SPEED * size)).clamp(0.55, 1.4)) : loop(:idle)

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
    grip = { position: [0, 0, 0], rotation: [0, 0, 0] }.merge(item.fetch(:grip, {}))
    animator.attach(object, to: bone_name, **grip)
    object
  end

  private

  def parts_of(object) = [object] + object.children.flat_map { |child| parts_of(child) }

  def clip(name)
    @data.dig(:clips, name) || @clips.fetch(name) do
      names = animator ? animator.clips.sort_by(&:size) : []
      @clips[name] = CLIP_WORDS[name].map { |word| names.find { |clip| clip.downcase.include?(word) } }.compact.first
    end
  end
end
