# What is on show, and what each key does.
class Legend
  PANEL = { size: 13, outline: false, background: "#10141cb0" }.freeze

  def initialize
    @title = UI.text("", offset: [28, 18], size: 34, outline: 1, outline_color: "#00000080")
    @caption = UI.text("", offset: [28, 64], size: 16, outline: 1, outline_color: "#00000080")
    @keys = UI.text("", anchor: :bottom_left, offset: [28, 24], **PANEL)
    @effects = UI.text("", anchor: :bottom_right, offset: [28, 24], **PANEL)
  end

  def toggle = [@title, @caption, @keys, @effects].each { |label| label.visible = !label.visible }

  def show(tour, moods, effects)
    @title.text = tour.walking? ? "Walking" : tour.exhibit.props[:title]
    @caption.text = tour.walking? ? "The lantern has a camera of its own" : tour.exhibit.props[:caption]
    @keys.text = ["1-8, Space  exhibits", "WASD, drag  #{tour.walking? ? 'walk and look' : 'orbit'}",
                  "Tab  #{tour.walking? ? 'orbit' : 'walk'}", "T  mood: #{moods.name}", "M  minimap",
                  "V  split screen", "H  hide this"].join("\n")
    @effects.text = effects.lines.join("\n")
  end
end
