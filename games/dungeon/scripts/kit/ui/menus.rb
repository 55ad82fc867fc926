# The title, the pause and the defeat.
module Menus
  class << self
    def title(game)
      menu = UI.menu(game.title, pauses: false, anchor: :left, offset: [70, 0]) do |card|
        UI.button("Continue") { game.load } if game.saved?
        UI.button("New game") do
          card.remove
          game.begin_play
        end
        last_buttons
      end
      menu.on_cancel { nil }
    end

    def pause(game)
      UI.menu("Paused") do |menu|
        UI.button("Resume") { menu.remove }
        UI.button("Save", enabled: !game.hero.dead?) do
          menu.remove
          game.save
        end
        UI.button("Load", enabled: game.saved?) { game.load }
        UI.button("Start over") { game.restart(:new) }
        last_buttons
      end
    end

    def defeat(game)
      menu = UI.menu("You have fallen") do |card|
        UI.button("Wake at home") do
          card.remove
          game.travel(Data[:hero][:starts_at]) { game.hero.revive }
        end
        UI.button("Load", enabled: game.saved?) { game.load }
      end
      menu.on_cancel { nil }
    end

    private

    def last_buttons
      UI.button("Options") { Options.menu(controls: { heal: "Heal", quick_save: "Save", quick_load: "Load" }) }
      UI.button("Quit") { quit }
    end
  end
end
