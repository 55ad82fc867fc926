# Ties the race to what the player sees and hears, and keeps the records.
class MainScene < SceneScript
  attr_reader :route, :race, :player, :hud

  def setup
    @route = Route.new(find("Route"))
    @race = Race.new(find_all("checkpoint"))
    @player = find("Player")
    @menus = Menus.new(self)
    Music.play("theme", fade: 1, volume: 0.6)
    Scene.state.delete(:racing_again) ? start_race : @menus.title
  end

  def update(dt)
    return @menus.keep_focus unless hud

    race.advance(dt)
    count_down
    hud.refresh(dt)
    @menus.pause if Input.pressed?(:menu) && !UI.top_menu
  end

  def start_race
    @hud = Hud.new(race, player)
    race.start
  end

  def race_again
    Scene.state[:racing_again] = true
    Scene.reload
  end

  def count_down
    count = [(-race.clock).ceil, 0].max
    return if count == @count

    @count = count
    hud.announce(count.zero? ? "GO!" : count, size: 130, seconds: 0.9)
    count.zero? ? Sound.play("go") : Sound.play("count")
  end

  def reach(checkpoint)
    case race.pass(checkpoint)
    when :checkpoint then Sound.play("checkpoint")
    when :lap then end_lap
    when :race then finish
    end
  end

  def end_lap
    Sound.play("lap")
    time = race.lap_times.last
    hud.announce("#{Records.offer(:best_lap, time) ? "Best lap!" : "Lap"}  #{Records.format(time)}")
  end

  def finish
    end_lap
    hud.remove
    @hud = nil
    @menus.results(race, record: Records.offer(:best_race, race.clock))
  end
end
