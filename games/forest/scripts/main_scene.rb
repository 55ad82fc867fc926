# Runs on the server and on every client.
class MainScene < SceneScript
  CAMP = Vector3[130_560, 0, 130_560]
  CROWD = 24 # With more players than this, who comes and goes is not news.

  event :news, String
  attr_reader :herd

  def setup
    Music.play("woods", fade: 2) if Network.client?
    return unless Network.server?

    @herd = Herd.new
    after(0) { @herd.grow(Data[:world][:boars]) } # Once the trees stand.
    every(0.5) { @herd.watch(Network.players.map(&:object).compact) }
  end

  def on_player_join(player) = newsworthy? && news("#{player.name} has come to the forest")
  def on_player_leave(player) = newsworthy? && news("#{player.name} has left")
  def newsworthy? = Network.online? && Network.players.size <= CROWD
  def on_news(text) = Chat.here&.show(text, "#b9d6c8")
end
