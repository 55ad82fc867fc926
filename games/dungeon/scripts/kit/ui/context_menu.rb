# A list of choices at the pointer. The game goes on behind it.
class ContextMenu
  # `choices` is { text => what to call }.
  def open(heading, choices)
    close
    @panel = UI.panel(offset: UI.pointer, padding: 6, gap: 3, radius: 6) do
      UI.text(heading, size: 16, color: Theme::GOLD, padding: [8, 2]) if heading
      choices.each do |text, choice|
        UI.button(text, size: 18, padding: [18, 5]) { close && choice.call }
      end
    end
    _, _, *size = @panel.rect
    @panel.offset = [0, 1].map { |axis| [UI.pointer[axis] + 2, UI.view_size[axis] - size[axis]].min }
  end

  # Whether it was open.
  def close
    was_open = !@panel.nil?
    @panel&.remove
    @panel = nil
    was_open
  end
end
