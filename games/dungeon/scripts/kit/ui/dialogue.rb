# What someone says, and the player's answers. Walking away ends it.
class Dialogue
  # `answers` is { text => what to call }, where nil is an answer that cannot be given. The block runs as it closes.
  def open(speaker, text, answers, farewell, &closed)
    close
    @closed = closed
    camera.close_up = true
    @card = UI.panel(anchor: :bottom_left, offset: [14, 14], width: 760, padding: 16, gap: 8) do
      UI.text(speaker, size: 22, color: Theme::GOLD)
      UI.text(text, size: 19)
      UI.row do
        answers.each { |words, answer| UI.button(words, size: 17, enabled: !answer.nil?) { close && answer.call } }
        UI.button(farewell, size: 17) { close } if farewell
      end
    end
  end

  # Whether it was open.
  def close
    return false unless @card

    @card.remove
    @card = nil
    camera.close_up = false
    @closed.call
    true
  end

  private

  def camera = Scene.camera.get_component(FollowCamera)
end
