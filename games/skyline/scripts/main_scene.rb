# Sends in the waves of data/waves.json, keeps the score, and ends the sortie.
class MainScene < SceneScript
  attr_reader :score, :wave, :enemies, :player, :outcome

  def setup
    @score = 0
    @enemies = []
    @player = find("Player")
    Music.play("theme", fade: 1)
    begin_wave(0)
  end

  def update(dt)
    return if @outcome

    pause if Input.pressed?(:menu)
    before = @clock
    @clock += dt
    arrivals.each { |time, kind, x| Enemy.launch(kind, x) if time >= before && time < @clock }
    next_wave if @enemies.empty? && arrivals.all? { |time, _, _| time < before }
  end

  def on_reload = @arrivals = nil

  def award(points)
    @score += points
    find("Score").widget.text = @score
  end

  def finish(outcome)
    return if @outcome

    @outcome = outcome
    Save[:best] = @score if @score > Save.fetch(:best, 0)
    Sound.play("victory") if outcome == :won
    after(1.5) { offer(outcome == :won ? "The sky is clear" : "Shot down") }
  end

  private

  # The time, kind and place of each enemy of this wave.
  def arrivals
    @arrivals ||= Data[:waves].fetch(@wave, { flights: [] })[:flights].flat_map do |flight|
      Array.new(flight.fetch(:count, 1)) do |index|
        [flight[:at] + (index * flight.fetch(:gap, 0)), flight[:enemy], flight[:x] + (index * flight.fetch(:step, 0))]
      end
    end
  end

  def next_wave = @wave + 1 < Data[:waves].size ? begin_wave(@wave + 1) : finish(:won)

  def begin_wave(number)
    @wave = number
    @clock = 0.0
    @arrivals = nil
    banner = find("Banner").widget
    banner.text = Data[:waves][number][:title]
    after(2) { banner.text = "" }
  end

  def pause
    UI.menu("Paused") do |menu|
      UI.button("Resume") { menu.remove }
      UI.button("Options") { Options.menu }
      UI.button("Quit") { quit }
    end
  end

  def offer(title)
    menu = UI.menu(title) do
      UI.text("Score #{@score}, best #{Save.fetch(:best, 0)}", align: :center)
      UI.button("Fly again") { Scene.reload }
      UI.button("Quit") { quit }
    end
    menu.on_cancel { Scene.reload }
  end
end
