require "common"

# Shows what the Course knows: the score, hints, the level's name and the results.
class Hud < Behaviour
  include Common

  PANEL = "#1c2148b8"
  TITLE_TIME = 3.0 # Seconds.

  def start
    add_component(PauseMenu)
    @coins = panel(anchor: :top_left, offset: [28, 24], color: "#ffd84a")
    @gems = panel(anchor: :top_left, offset: [28, 78], color: "#ff8a9a")
    @clock = panel(anchor: :top_right, offset: [28, 24])
    @message = panel(anchor: :bottom, offset: [0, 36], size: 22)
    @banner = UI.text(course.title, anchor: :top, offset: [0, 26], size: 52, outline: 4, outline_color: "#1c2148")
  end

  def late_update(_dt)
    @coins.text = "Coins  #{score('coin')}"
    @gems.text = "Gems  #{score('gem')}"
    @clock.text = minutes(course.time)
    @message.text = course.message || ""
    @message.visible = !course.message.nil?
    @banner.visible = course.time < TITLE_TIME || course.finished?
    show_results if course.finished? && !@results
  end

  private

  def panel(**options) = UI.text("", **{ size: 26, outline: 0, background: PANEL }.merge(options))
  def score(kind) = "#{course.found[kind]} / #{course.totals[kind]}"

  def show_results
    @banner.text = course.last? ? "You reached the lighthouse!" : "Course clear!"
    @banner.text = "Perfect!" if course.found == course.totals
    @results = panel(anchor: :bottom, offset: [0, 36])
    @results.text = "Time #{minutes(course.time)}     Best #{minutes(course.best_time)}     Falls #{course.falls}\n" \
                    "Jump to #{course.last? ? 'play again' : 'go on'}"
  end
end
