# Flies and fires as its entry in data/enemies.json says. It reads that in every step, so a change shows as it flies.
class Enemy < Behaviour
  ENTRY_Z = -18
  EXIT_Z = 16

  def self.launch(kind, x)
    model = Data[:enemies].fetch(kind.to_sym)[:model]
    Scene.spawn(model, position: Vector3[x, 0, ENTRY_Z]).add_component(Enemy, kind: kind)
  end

  def start
    @kind = Data[:enemies].fetch(prop(:kind, :scout))
    @lane = transform.position.x
    @age = @damage = 0
    @reload = rand(0.5..1.0)
    @painted = game_object.children.select { |part| part.tag?("paint") }
    Scene.script.enemies << self
    on_reload
  end

  def on_reload
    transform.scale = @kind[:size]
    paint(@kind[:color])
  end

  def update(dt)
    @age += dt
    fly(dt)
    return destroy if transform.position.z > EXIT_Z
    return unless player

    shoot(dt) if @kind[:gun]
    hurt(2) if player.strike(transform.position, 0.7 * radius)
  end

  def on_destroy = Scene.script&.enemies&.delete(self)
  def radius = 1.1 * @kind[:size]

  def hurt(amount)
    @damage += amount
    return explode if @damage >= @kind[:armor]

    Sound.play("hit", pitch: rand(0.9..1.1))
    paint(Color[@kind[:color]].lerp(Color::WHITE, 0.25))
    after(0.04) { paint(@kind[:color]) }
  end

  private

  def player = Scene.script.player.alive? ? Scene.script.player.get_component(Player) : nil
  def paint(color) = @painted.each { |part| part.tint = color }

  def fly(dt)
    before = transform.position
    @lane = Math.move_toward(@lane, player.transform.position.x, @kind.fetch(:chase, 0) * dt) if player
    x = @lane + (@kind.fetch(:sway, 0) * Math.sin(2 * Math::PI * @age / @kind.fetch(:sway_seconds, 3)))
    transform.position = Vector3[x, 0, [before.z + (@kind[:speed] * dt), @kind.fetch(:stops_at, 99)].min]
    slip = ((x - before.x) / dt).clamp(-8, 8)
    transform.rotation = Vector3[0, 180 + (3 * slip), 5 * slip]
  end

  def shoot(dt)
    gun = @kind[:gun]
    return unless transform.position.z.between?(-12, 3) && (@reload -= dt / gun[:seconds]) <= 0

    @reload = 1.0
    aim = (player.transform.position - transform.position).normalized
    gun[:shots].times do |index|
      turn = Quaternion.euler(Vector3[0, (index - ((gun[:shots] - 1) / 2.0)) * gun[:spread], 0])
      Shot.fire("Flak", transform.position + (aim * radius), turn * aim * gun[:speed])
    end
    Sound.play("flak")
  end

  def explode
    Scene.script.award(@kind[:score])
    Explosion.at(transform.position, @kind[:size])
    destroy
  end
end
