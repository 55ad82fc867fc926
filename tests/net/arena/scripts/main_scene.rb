class MainScene < SceneScript
  shared round: 1
  request :vote, Network::Player

  attr_reader :votes, :diary, :lucky, :farewell

  def setup
    @diary = []
    @votes = []
    @lucky = rand(1_000_000)
  end

  def on_player_join(player) = diary << "+#{player.name}"
  def on_player_leave(player) = diary << "-#{player.name}"
  def on_vote(_player, choice) = votes << choice.name
  def on_disconnect(reason) = @farewell = reason
end
