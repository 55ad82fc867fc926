# The server's boars, by the square that each lives in. Only the squares around players are awake.
class Herd
  SIDE = 36 # Meters. Two squares cover the network's range.
  ROW = 8192
  AROUND = (-2..2).to_a.product((-2..2).to_a).map { |x, z| [(x * ROW) + z, x.abs < 2 && z.abs < 2] }.freeze

  attr_reader :boars

  def initialize
    @boars = []
    @squares = {}
    @attention = {}
  end

  def grow(count) = count.times { add(open_ground) }

  def add(home, kind = kind_at(home))
    facing = Quaternion.euler(0, rand(360), 0)
    boar = Scene.spawn("prefabs/boar.json", position: home, rotation: facing).get_component(Boar)
    boar.settle(kind, home, @attention[square_of(home)])
    (@squares[square_of(home)] ||= []) << boar
    @boars << boar
    boar
  end

  # The work is by the players and by the squares that changed, however many boars there are.
  def watch(players)
    before = @attention
    @attention = {}
    players.map { |player| square_of(player.transform.position) }.uniq.each do |square|
      AROUND.each { |offset, near| near ? @attention[square + offset] = :near : @attention[square + offset] ||= :far }
    end
    before.each_key { |square| tell(square, nil) unless @attention[square] }
    @attention.each { |square, attention| tell(square, attention) if attention != before[square] }
  end

  private

  def square_of(place) = ((place.x / SIDE).floor * ROW) + (place.z / SIDE).floor
  def tell(square, attention) = @squares[square]&.each { |boar| boar.attention = attention }

  # Not under a tree or on a rock.
  def open_ground
    low, high = Data[:world].values_at(:safe_radius, :wild_radius)
    loop do
      spot = MainScene::CAMP + (Quaternion.euler(0, rand * 360, 0) * Vector3[Math.lerp(low + 4, high, rand**0.6), 0, 0])
      spot = spot.with(y: Terrain.height_at(spot.x, spot.z))
      return spot if Physics.overlap_sphere(spot + Vector3[0, 1.6, 0], 1.3).empty?
    end
  end

  def kind_at(home)
    out = home.distance_to(MainScene::CAMP)
    Data[:boars].flat_map { |name, kind| out >= kind[:from] ? [name] * kind[:odds] : [] }.sample
  end
end
