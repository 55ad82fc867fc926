# The last few lines that were said, and the field to say one.
class Chat < Behaviour
  MOST_LINES = 7
  LINE_SECONDS = 25

  def self.here = Scene.find("Camera").get_component(Chat)
  def lines = log.children.map(&:text)

  def update
    open if Input.pressed?(:chat) && !@field
    close if @field && !@field.focused?
  end

  def show(text, color)
    log.children.first.remove if log.children.size == MOST_LINES
    log.add do
      line = UI.text(text, size: 18, color: color, outline: true)
      after(LINE_SECONDS) { line.remove if line.alive? }
    end
  end

  private

  # News may come before `start`.
  def log = @log ||= UI.column(anchor: :bottom_left, offset: [18, 62], width: 480, gap: 2)

  def open
    @field = UI.field(placeholder: "Say something", anchor: :bottom_left, offset: [16, 14], width: 480, size: 18,
                      max_length: Speech::BYTES) do |text|
      Network.player&.object&.get_component(Speech)&.say(text)
      close
    end
    @field.focus
  end

  def close
    @field.remove
    @field = nil
  end
end
