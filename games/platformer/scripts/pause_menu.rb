require "common"

# Stops the game, and offers the options.
class PauseMenu < Behaviour
  include Common

  CONTROLS = {
    "vertical+" => "Forward", "vertical-" => "Back", "horizontal-" => "Left", "horizontal+" => "Right", jump: "Jump",
    "look_x-" => "Look left", "look_x+" => "Look right", "look_y+" => "Look up", "look_y-" => "Look down",
    restart: "Restart"
  }.freeze

  def update
    open if Input.pressed?(:menu)
  end

  def paused_update
    @menu.remove if Input.pressed?(:menu) && UI.top_menu == @menu
  end

  private

  def open
    @menu = UI.menu(course.title, align: :center) do |menu|
      UI.text(best_time, color: "#ffd84a")
      UI.button("Resume") { menu.remove }
      UI.button("Restart level") { Scene.reload }
      UI.button("Options") { Options.menu(controls: CONTROLS) }
      UI.button("Quit") { quit }
    end
  end

  def best_time = course.best_time ? "Best time #{minutes(course.best_time)}" : "Reach the star to set a time"
end
