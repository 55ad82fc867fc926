class MainScene < SceneScript
  attr_reader :log_at_setup

  def setup
    @log_at_setup = $log
  end
end
