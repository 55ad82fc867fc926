# The lap, the clocks, the speedometer and brief announcements.
class Hud
  def initialize(race, car)
    @race = race
    @vehicle = car.vehicle
    @driver = car.get_component(Player)
    @card = UI.column(anchor: :top_left, offset: [24, 24], width: 220, padding: [18, 12], gap: 0, radius: 14,
                      background: Theme::GLASS) do
      @lap = UI.text("", color: Theme::GOLD)
      @clock = UI.text("", size: 42)
      @best = UI.text("", size: 18, color: Theme::MUTED)
    end
    @banner = UI.text("", anchor: :top, offset: [0, 100], color: Theme::GOLD, outline_color: "#2a1440")
    @speedometer = Speedometer.new
    @showing = 0
  end

  def announce(text, size: 48, seconds: 2.5)
    @banner.text = text
    @banner.size = size
    @showing = seconds
  end

  def refresh(dt)
    @lap.text = "LAP #{@race.lap} / #{Race::LAPS}"
    @clock.text = Records.format([@race.lap_clock, 0].max)
    @best.text = "Best #{Records.format(Save[:best_lap])}"
    @speedometer.show(@vehicle)
    announce("Missed a checkpoint: press R or Y to go back", size: 36, seconds: 0.3) if @driver.lost?
    @showing -= dt
    @banner.opacity = (@showing * 4).clamp(0, 1)
  end

  def remove = [@card, @banner, @speedometer].each(&:remove)
end
