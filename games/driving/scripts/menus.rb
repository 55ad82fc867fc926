class Menus
  HINTS = "WASD or arrows: drive    Space: hand brake\nR: back onto the road".freeze
  CONTROLS = { accelerate: "Accelerate", brake: "Brake", steer_left: "Left", steer_right: "Right",
               hand_brake: "Hand brake", recover: "Recover" }.freeze

  def initialize(game)
    @game = game
    UI.style(:all, accent: Theme::ACCENT)
  end

  def title
    side_card do
      UI.text("SUNSET\nCIRCUIT", size: 64, color: Theme::GOLD, align: :center)
      time_row("Best lap", Save[:best_lap])
      time_row("Best race", Save[:best_race])
      @first = UI.button("Race") do
        @card.remove
        @game.start_race
      end
      options_button
      UI.button("Quit") { quit }
      UI.text(HINTS, size: 15, color: Theme::MUTED, align: :center)
    end
  end

  def pause
    UI.menu("Paused") do |menu|
      UI.button("Resume") { menu.remove }
      UI.button("Restart") { @game.race_again }
      options_button
      UI.button("Main menu") { Scene.reload }
    end
  end

  def results(race, record:)
    side_card do
      UI.text(record ? "New record!" : "Finished", size: 44, color: Theme::GOLD, align: :center)
      race.lap_times.each_with_index { |time, index| time_row("Lap #{index + 1}", time) }
      time_row("Race", race.clock, Theme::GOLD)
      time_row("Best race", Save[:best_race])
      @first = UI.button("Race again") { @game.race_again }
      UI.button("Main menu") { Scene.reload }
    end
  end

  # Not a UI.menu, which would dim the town behind it.
  def side_card(&contents)
    @card = UI.panel(anchor: :left, offset: [70, 0], width: 400, padding: 28, background: Theme::CARD, &contents)
    keep_focus
  end

  # Brings the card back from behind the options, with a button for the keyboard and the gamepad to start from.
  def keep_focus
    return if UI.top_menu || !@card&.alive?

    @card.visible = true
    @first.focus unless UI.focused
  end

  def options_button
    UI.button("Options") do
      @card.visible = false if @card&.alive?
      Options.menu(controls: CONTROLS)
    end
  end

  def time_row(name, seconds, color = Theme::MUTED)
    UI.row do
      UI.text(name, width: :fill, align: :left, color: color)
      UI.text(Records.format(seconds), color: color)
    end
  end
end
