# Using the UI as a player would.
class GameTest
  UI_HEIGHT = 720.0

  # The one that the player can reach with this text, placeholder or tooltip. A control is preferred, then the newest.
  def widget(text)
    menu = UI.top_menu
    reachable = UI.widgets.select { |widget| widget.shown? && (menu.nil? || __top_of(widget) == menu) }
    found = reachable.select { |widget| __names_of(widget).include?(text) }
    return found.select { |widget| widget.is_a?(UI::Control) }.last || found.last unless found.empty?

    flunk("the screen has no #{text.inspect}; it has #{reachable.map(&:text).reject(&:empty?).inspect}")
  end

  def hover(target)
    target = widget(target) unless target.is_a?(UI::Widget)
    left, top, width, height = target.reveal.rect || flunk("#{target.inspect} is hidden")
    scale = Input.view_size.y / UI_HEIGHT
    point_at((left + (width / 2.0)) * scale, (top + (height / 2.0)) * scale)
    step
  end

  def click(target)
    hover(target)
    press :mouse_left
    step
  end

  def type(text)
    until text.empty?
      text = __type(text)
      step
    end
  end

  def __top_of(widget) = widget.parent ? __top_of(widget.parent) : widget
  def __names_of(widget) = [widget.text, widget.tooltip, widget.is_a?(UI::Field) && widget.placeholder]
end
