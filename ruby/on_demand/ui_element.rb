# The behaviour behind the `ui` property: it keeps a widget matching its object's `ui_` properties.
class UIElement < Behaviour
  WORDS = %i[anchor align].freeze
  TEXTS = %i[text image font tooltip].freeze
  NUMBERS = %i[width height size padding gap radius opacity lift].freeze
  COLORS = %i[color background accent].freeze

  # Made when first asked for, so that any behaviour's `start` can use it.
  def widget
    return @widget if @widget&.alive?
    return if kind == :none

    holder = game_object.parent&.get_component(UIElement)&.widget
    holder ? holder.add { @widget = make } : @widget = make
    configure(props.keys)
    @widget
  end

  def start = widget
  def on_destroy = remove_widget

  def on_edit(_shift, names)
    if names.any? { |name| name == :ui || !props.key?(name) }
      rebuild
    elsif widget
      configure(names)
    end
  end

  def rebuild
    remove_widget
    widget
    game_object.children.each { |child| child.get_component(UIElement)&.rebuild }
  end

  private

  def kind = prop(:ui, :none)

  def remove_widget
    @widget.remove if @widget&.alive?
  end

  def make
    case kind
    when :text then UI.text("")
    when :image then UI.image(prop(:ui_image, ""))
    when :bar then UI.bar(0)
    when :button then UI.button("") { tell_click }
    when :panel then UI.panel
    else UI.column
    end
  end

  def tell_click
    game_object.behaviours.each { |behaviour| behaviour.on_ui_click if behaviour.respond_to?(:on_ui_click) }
  end

  def configure(names)
    names.each do |name|
      spelt = name.to_s.strip.downcase
      apply(spelt[3..].to_sym, name) if spelt.start_with?("ui_")
    end
  end

  def apply(setting, name)
    case setting
    when :x, :y then @widget.offset = [prop(:ui_x, 0.0), prop(:ui_y, 0.0)]
    when :follow then @widget.over = prop(name, false) ? game_object : nil
    when :value then @widget.value = prop(name, 0.0) if kind == :bar
    when :flow then @widget.flow = prop(name, :column) if %i[panel group].include?(kind)
    when :text then @widget.text = prop(name, "")
    when *WORDS then @widget.send("#{setting}=", prop(name, :left))
    when *TEXTS then @widget.send("#{setting}=", prop(name, "")) unless prop(name, "").empty?
    when *NUMBERS then @widget.send("#{setting}=", prop(name, 0.0))
    when *COLORS then @widget.send("#{setting}=", prop(name, Color.new(1, 1, 1)))
    end
  end
end
