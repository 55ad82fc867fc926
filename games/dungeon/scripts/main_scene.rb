# What is this game's own. Everything that another game would keep is in kit/, and the rest is in data/.
class MainScene < Adventure
  def title = "The Sunstone"
  def first_goal = "Talk to the Elder"

  def on_new_game
    hud.say("Click to walk, fight and use things. Right-click for more.", seconds: 5)
  end

  def on_quest_done(_quest)
    after(3) do
      UI.menu("The beacon burns again") do |menu|
        UI.text("You brought the Sunstone home at level #{hero.level}.", align: :center)
        UI.button("Keep playing") { menu.remove }
        UI.button("Quit") { quit }
      end
    end
  end
end
