class MainScene < SceneScript
  shared round: 1

  attr_reader :diary, :lucky, :farewell

  def setup
    @diary = []
    @lucky = rand(1_000_000)
  end

  def on_player_join(player) = diary << "+#{player.name}"
  def on_player_leave(player) = diary << "-#{player.name}"
  def on_disconnect(reason) = @farewell = reason
end
