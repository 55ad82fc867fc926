# A dial whose ring of dots fills with the speed.
class Speedometer
  DOTS = 27
  SWEEP = 260 # degrees
  RADIUS = 76
  UNLIT = "#ffffff30".freeze

  def initialize
    @dial = UI.column(anchor: :bottom_right, offset: [24, 24], width: 184, height: 184, radius: 92,
                      background: Theme::GLASS) do
      @dots = Array.new(DOTS) { |index| dot(Math.radians(SWEEP * ((index / (DOTS - 1.0)) - 0.5))) }
      @speed = UI.text("0", anchor: :center, offset: [0, -8], size: 54)
      UI.text("km/h", anchor: :center, offset: [0, 28], size: 16, color: Theme::MUTED)
      @gear = UI.text("N", anchor: :center, offset: [0, 62], size: 26, color: Theme::GOLD)
    end
    @lit = 0
  end

  def dot(angle)
    offset = [RADIUS * Math.sin(angle), -RADIUS * Math.cos(angle)]
    UI.column(anchor: :center, offset: offset, width: 10, height: 10, radius: 5, background: UNLIT)
  end

  def show(vehicle)
    @speed.text = (vehicle.speed.abs * 3.6).round
    @gear.text = { -1 => "R", 0 => "N" }.fetch(vehicle.gear, vehicle.gear)
    light((vehicle.speed.abs / vehicle.top_speed * DOTS).round)
  end

  def light(count)
    return if count == @lit

    @lit = count
    @dots.each_with_index do |dot, index|
      dot.background = index < count ? Color[Theme::GOLD].lerp(Color["#ff2d2d"], index / DOTS.to_f) : UNLIT
    end
  end

  def remove = @dial.remove
end
