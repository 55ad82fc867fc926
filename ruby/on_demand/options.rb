# The player's choices, and a ready menu for them.
module Options
  class << self
    def fullscreen? = Input.__options[:fullscreen]
    def vsync? = Input.__options[:vsync]
    def render_scale = Input.__options[:render_scale]
    def quality = Input.__options[:quality].to_sym
    def volume(group) = Input.__options[:volumes].fetch(group.to_sym, 1.0)
    def set_volume(group, volume) = __choose_within(:volumes, group, volume)
    def [](name) = Input.__options[:game][name.to_sym]
    def controls = Input.__options[:bindings].keys
    def buttons(control) = Input.__options[:bindings][__control(control)].map(&:to_sym)
    def bind(control, *buttons) = __choose_within(:bindings, __control(control), buttons.flatten)
    def reset = Input.__choose_options({})
    def reset_bindings = __choose(:bindings, {})

    %i[fullscreen vsync render_scale quality].each do |name|
      define_method("#{name}=") { |value| __choose(name, value) }
    end

    def []=(name, value)
      __choose_within(:game, name, value)
    end

    def menu(controls: nil, volumes: nil, &extras) = Menu.new(controls, volumes, extras).open

    def __choose(name, value) = Input.__choose_options(Input.__chosen_options.merge({ name => value }))

    def __choose_within(table, name, value)
      __choose(table, Input.__chosen_options.fetch(table, {}).merge({ name.to_sym => value }))
    end

    def __control(name)
      return name.to_sym if controls.include?(name.to_sym)

      raise ArgumentError, "#{name.inspect} is not a control; name one of #{controls.join(', ')}"
    end
  end

  class Menu
    VOLUMES = { master: "Volume", music: "Music", effects: "Effects" }.freeze
    DIRECTIONS = { "vertical+": "Forward", "vertical-": "Back", "horizontal-": "Left", "horizontal+": "Right" }.freeze
    QUALITIES = { low: "Low", medium: "Medium", high: "High" }.freeze
    RENDER_SCALES = [0.25, 0.5, 0.625, 0.75, 0.875, 1.0].freeze

    def initialize(controls, volumes, extras)
      @controls = controls || Options.controls.map { |name| [name, words(name)] }.to_h.merge(DIRECTIONS)
      @controls.each_key { |name| Options.__control(name) }
      @volumes = volumes || VOLUMES
      @extras = extras
    end

    def open
      UI.menu("Options", width: 600, gap: 14) do |menu|
        list = UI.list(max_height: 490, gap: 2) { add_settings }
        UI.row do
          UI.button("Controls", width: :fill) { open_controls } unless @controls.empty?
          UI.button("Defaults", width: :fill) { reset(list) }
          UI.button("Done", width: :fill) { menu.remove }
        end
      end
    end

    private

    def words(name)
      first, *rest = name.to_s.split("_")
      [first.to_s.capitalize, *rest.map { |word| word.size == 1 ? word.upcase : word }].join(" ")
    end

    def reset(list)
      Options.reset
      list.clear.add { add_settings }
    end

    def add_settings
      @volumes.each do |group, text|
        UI.slider(text, value: Options.volume(group), step: 0.05) { |volume| Options.set_volume(group, volume) }
      end
      UI.toggle("Full screen", value: Options.fullscreen?) { |on| Options.fullscreen = on }
      UI.toggle("Vertical sync", value: Options.vsync?) { |on| Options.vsync = on }
      present = Options.render_scale.to_f
      scales = (RENDER_SCALES | [present]).sort.map { |scale| [scale, "#{(scale * 100).round}%"] }.to_h
      UI.choice("Render scale", items: scales, value: present) { |scale| Options.render_scale = scale }
      UI.choice("Quality", items: QUALITIES, value: Options.quality) { |quality| Options.quality = quality }
      @extras&.call
    end

    def open_controls
      UI.menu("Controls", width: 760, gap: 14) do |menu|
        list = UI.list(max_height: 490) { add_bindings }
        UI.row do
          UI.button("Defaults", width: :fill) do
            Options.reset_bindings
            list.clear.add { add_bindings }
          end
          UI.button("Done", width: :fill) { menu.remove }
        end
      end
    end

    def add_bindings
      @controls.each do |control, text|
        UI.row do
          UI.text(text, width: :fill)
          [false, true].each do |gamepad|
            button = UI.button(bound_text(control, gamepad), width: 230, size: 18, padding: 8)
            button.on_click { rebind(button, control, gamepad) }
          end
        end
      end
    end

    def bound_text(control, gamepad)
      names = Options.buttons(control).select { |name| Input.__gamepad?(name) == gamepad }
      names.empty? ? "-" : names.map { |name| words(name) }.join(", ")
    end

    # A press on the other kind of device backs out, as Escape does.
    def rebind(button, control, gamepad)
      button.text = gamepad ? "Press a button" : "Press a key"
      UI.capture_button do |pressed|
        if pressed && Input.__gamepad?(pressed) == gamepad
          Options.bind(control, pressed, Options.buttons(control).reject { |name| Input.__gamepad?(name) == gamepad })
        end
        button.text = bound_text(control, gamepad) if button.alive?
      end
    end
  end
end
