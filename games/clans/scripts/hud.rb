# A card for each clan, the balance of strength between them, the news, and what a click would do.
class Hud
  CARD = { background: "#141a22dc", radius: 12, padding: [16, 10], gap: 5 }.freeze

  def initialize(round)
    @round = round
    @cards = round.clans.zip(%i[top_left top_right]).map { |clan, anchor| card(clan, anchor) }
    left, right = round.clans
    UI.panel(anchor: :top, offset: [0, 14], align: :center, **CARD) do
      @score = UI.text("", size: 20)
      @balance = UI.bar(0.5, width: 320, height: 14, accent: left.color, background: right.color)
    end
    @news = UI.text("", anchor: :top, offset: [0, 92], size: 32)
    @hint = UI.text("", anchor: :bottom_left, offset: [20, 20], size: 19)
    UI.button("Reset round", anchor: :bottom_right, offset: [16, 14], size: 19, background: "#141a22dc") { round.reset }
  end

  def update
    @cards.each { |card| refresh(card) }
    left, right = @round.clans
    @balance.value = Math.lerp(@balance.value, (left.strength + 0.01) / (left.strength + right.strength + 0.02), 0.1)
    wins = Scene.state[:wins] || Hash.new(0)
    @score.text = "Rounds won   #{wins[left.name]} : #{wins[right.name]}"
    @hint.text = @round.over? ? "" : hint
  end

  def announce(text, color)
    @fading&.cancel
    @news.text = text
    @news.color = color
    @news.opacity = 1
    @fading = Tween.from(@news, 0.25, size: 12, ease: :out_back).wait(2.2).to(@news, 0.5, opacity: 0)
  end

  def show_result(winner)
    @news.visible = false
    UI.panel(anchor: :bottom, offset: [0, 40], align: :center, **CARD.merge(padding: [40, 18], gap: 12)) do
      UI.text(winner ? "#{winner.title} wins the round!" : "Nobody is left", size: 38, color: winner&.light || "#ffffff")
      UI.button("Fight again", background: winner&.color || "#555555") { @round.reset }
    end
  end

  private

  def card(clan, anchor)
    parts = { clan: clan }
    UI.panel(anchor: anchor, offset: [16, 14], width: 270, border: 2, border_color: clan.color, **CARD) do
      UI.row do
        UI.text(clan.title, size: 26, color: clan.light, width: :fill)
        UI.button("+ Fighter", size: 16, padding: [10, 4], background: clan.color, tooltip: "Add to #{clan.title}") do
          @round.reinforce(clan)
        end
      end
      parts[:status] = UI.text("", size: 17)
      parts[:flag] = UI.bar(1, height: 20, size: 13, accent: clan.color)
    end
    parts
  end

  def refresh(card)
    clan = card[:clan]
    count = clan.fighters.size
    card[:status].text = "#{count} #{count == 1 ? "fighter" : "fighters"}, #{stance(clan)}"
    card[:flag].value = clan.flag.health_share
    card[:flag].text = clan.flag_lost? ? "Flag lost" : "Flag"
  end

  def stance(clan)
    return clan == @round.winner ? "victorious" : "beaten" if @round.over?
    return "hunting" if clan.enemy.flag_lost?
    return "at bay" if clan.flag_lost?

    clan.charging? ? "charging" : "holding"
  end

  def hint
    hit = Pointer.hit
    return "Click a side of the river to add a fighter. The wheel zooms." unless hit

    thing = hit.object.behaviours.first
    about = thing.respond_to?(:health) ? "#{thing.title}, health #{thing.health}. " : ""
    "#{about}Click to add a fighter to #{@round.clan_under(hit).title}. The wheel zooms."
  end
end
