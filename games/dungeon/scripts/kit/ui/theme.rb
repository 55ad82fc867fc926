# The colors and the style of the UI.
module Theme
  GOLD = "#ffd24a"
  TEXT = "#f4e8d0"
  FAINT = "#b9a88c"
  HARM = "#ff5a48"
  HEALING = "#7dff8a"
  EXPERIENCE = "#c9a0ff"
  THING = "#ffe08a"
  FRIEND = "#9be88a"
  CARD = "#1d1512"
  EDGE = "#8a6a3c"
  WELL = "#0d0908"

  def self.apply
    UI.style(:all, accent: "#a8661a")
    UI.style(:text, color: TEXT)
    UI.style(:title, color: GOLD)
    UI.style(:button, color: TEXT, background: "#463020", radius: 6, size: 20)
    %i[panel menu].each { |card| UI.style(card, background: CARD, border: 2, border_color: EDGE, radius: 10) }
  end

  def self.meter(color, **settings)
    UI.bar(0, accent: color, background: WELL, border: 1, border_color: "#000000", radius: 4, **settings)
  end
end
