# This player's health and progress, the way back to the camp, and the menu.
class Hud < Behaviour
  CARD = { background: "#101a16c8", radius: 10, padding: [14, 10], gap: 5 }.freeze

  def start
    @card = UI.panel(anchor: :top_left, offset: [16, 14], width: 270, visible: false, solid: false, **CARD) do
      @title = UI.text("", size: 20)
      @health = UI.bar(1, height: 20, size: 13, accent: "#d8452e")
      @experience = UI.bar(0, height: 8, accent: "#e8bc48", padding: 0)
      @felled = UI.text("", size: 14, color: "#b9d6c8")
    end
    @where = UI.text("", anchor: :top_right, offset: [18, 14], size: 17, align: :right)
    @fallen = UI.text("The boars got you. Back to the fire…", anchor: :center, offset: [0, -120], visible: false)
    hint = UI.text("WASD runs, Space jumps, a click punches, Enter chats", anchor: :bottom_right, offset: [18, 16], size: 17)
    after(15) { hint.remove }
  end

  def update
    open_menu if Input.pressed?(:menu)
    vitals = Network.player&.object&.get_component(Vitals)
    @card.visible = !vitals.nil?
    show(vitals) if vitals
  end

  def on_disconnect(reason)
    UI.menu("Disconnected") do
      UI.text(reason, max_width: 480)
      UI.button("Quit") { quit }
    end.on_cancel { quit }
  end

  private

  def show(vitals)
    @title.text = "#{Network.player.name}, level #{vitals.level}"
    @health.value = vitals.health.fdiv(vitals.most_health)
    @health.text = "#{vitals.health} / #{vitals.most_health}"
    @experience.value = vitals.experience.fdiv(vitals.needed)
    @felled.text = "Boars felled: #{vitals.felled}"
    @fallen.visible = vitals.down?
    @where.text = [bearing(MainScene::CAMP - vitals.transform.position), company].compact.join("\n")
  end

  def company = Network.online? ? "#{Network.players.size} in the forest" : nil

  def bearing(way)
    return "At the camp" if way.length < Data[:world][:safe_radius]

    ahead = way.dot(Vector3::UP.cross(transform.right))
    aside = way.dot(transform.right)
    side = aside > 0 ? "to the right" : "to the left"
    "Camp: #{way.length.round} m #{aside.abs > ahead.abs ? side : ahead > 0 ? "ahead" : "behind"}"
  end

  def open_menu
    UI.menu("Tuskwood", pauses: !Network.online?) do |menu|
      UI.button("Resume") { menu.remove }
      UI.button("Options") { Options.menu }
      UI.button("Quit") { quit }
    end
  end
end
