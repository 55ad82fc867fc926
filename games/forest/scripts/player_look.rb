# What each screen adds to a player: a color, a name, speech, and signs of wounds and levels.
class PlayerLook < Behaviour
  COLORS = %w[#d8402e #2f74d8 #e8b02c #8a4cc8 #22a89a #e8762c #e060a0 #e8e4d8].freeze
  LABEL_RANGE = 45 # Meters from the camera.
  IN_THE_WAY = 1.1
  EYES = Vector3[0, 1.6, 0]

  runs_on :clients
  attr_reader :label, :bubble

  def start
    @vitals = get_component(Vitals)
    @meshes = %w[Body Tunic].map { |part| game_object.child(part) }
    @plate = UI.column(over: game_object, lift: 2.1, gap: 3, align: :center) do
      @bubble = UI.text("", size: 17, color: "#1c2420", background: "#f4f0e4ee", radius: 9, padding: [10, 5],
                            max_width: 280, visible: false)
      @label = UI.text("", size: 16, outline: true)
    end
  end

  def update
    return unless owner

    distance = (transform.position + EYES).distance_to(Scene.camera.transform.position)
    @meshes.each { |mesh| mesh.visible = distance > IN_THE_WAY }
    @plate.visible = distance.between?(IN_THE_WAY, LABEL_RANGE)
    show_level if @vitals.level != @level
    Effects.wound(transform.position + Vector3::UP, @health - @vitals.health, "#ff6a50") if @health && @vitals.health < @health
    @health = @vitals.health
  end

  def speak(text)
    return unless @bubble

    @bubble.text = text
    @bubble.visible = true
    @hush&.cancel
    @hush = after(6) { @bubble.visible = false }
    Sound.play("chat", at: game_object)
  end

  private

  def show_level
    Effects.level_up(transform.position) if @level
    @level = @vitals.level
    @label.text = "#{owner.name} · #{@level}"
    @label.color = mine? ? "#ffe9a8" : "#ffffff"
    @meshes.last.tint = COLORS[owner.name.bytes.sum % COLORS.size]
  end
end
