# Using the UI as a player would.
class GameTest
  # The one that the player can reach with this text, placeholder or tooltip. A control is preferred, then the newest.
  def widget(text)
    menu = UI.top_menu
    reachable = UI.widgets.select { |widget| widget.shown? && (menu.nil? || __top_of(widget) == menu) }
    found = reachable.select { |widget| __names_of(widget).include?(text) }
    return found.select { |widget| widget.is_a?(UI::Control) }.last || found.last unless found.empty?

    flunk("the screen has no #{text.inspect}; it has #{reachable.map(&:text).reject(&:empty?).inspect}")
  end

  def hover(target)
    return __hover_in_world(target) if target.is_a?(Vector3) || target.respond_to?(:game_object)

    target = widget(target) unless target.is_a?(UI::Widget)
    left, top, width, height = target.reveal.rect || flunk("#{target.inspect} is hidden")
    scale = Input.view_size.y / UI.view_size.last
    point_at((left + (width / 2.0)) * scale, (top + (height / 2.0)) * scale)
    step
  end

  def click(target)
    hover(target)
    press :mouse_left
    step
  end

  def right_click(target)
    hover(target)
    press :mouse_right
    step
  end

  def type(text)
    until text.empty?
      text = __type(text)
      step
    end
  end

  # An object's origin may be at its feet or hidden, so this looks around it for a pixel that shows the object.
  def __hover_in_world(target)
    point = target.is_a?(Vector3) ? target : target.game_object.transform.position
    pixel = Scene.camera.lens.project(point) || flunk("#{target.inspect} is behind the camera")
    pixel = __pixel_of(target.game_object, point) || flunk("#{target.inspect} is not in sight") unless point.equal?(target)
    point_at(pixel.x, pixel.y)
    step
  end

  def __pixel_of(object, origin)
    [0, 0.3, -0.3, 0.8, -0.8].product([0, 0.3, -0.3], [0.5, 0.1, 1, 0, 1.5, 2.5]).each do |x, z, y|
      pixel = Scene.camera.lens.project(origin + Vector3[x, y, z])
      part = pixel && Pointer.pick(pixel)&.part
      part = part.parent until part.nil? || part == object
      return pixel if part
    end
    nil
  end

  def __top_of(widget) = widget.parent ? __top_of(widget.parent) : widget
  def __names_of(widget) = [widget.text, widget.tooltip, widget.is_a?(UI::Field) && widget.placeholder]
end
