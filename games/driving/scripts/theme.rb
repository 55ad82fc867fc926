module Theme
  ACCENT = "#ff6a2b".freeze
  GOLD = "#ffd45e".freeze
  MUTED = "#c9c6e0".freeze
  GLASS = "#17142bb8".freeze
  CARD = "#17142be6".freeze
end
