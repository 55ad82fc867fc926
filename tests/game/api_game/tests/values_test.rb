test "vectors do arithmetic and never change" do
  v = Vector3[1, 2, 3]
  assert_equal Vector3[3, 5, 7], (v * 2) + Vector3::ONE
  assert_equal Vector3[0.5, 1, 1.5], v / 2
  assert_equal v * 2, 2 * v
  assert_equal Vector3[-1, -4, -9], -v * v
  assert_equal Vector3[1, 3, -2], Vector3.blender(1, 2, 3)
  assert_equal [14.0, 5.0], [v.dot(v), Vector3[3, 0, 4].length]
  assert_equal Vector3::BACK, Vector3::RIGHT.cross(Vector3::UP)
  assert_equal Vector3::ZERO, Vector3::ZERO.normalized
  assert_equal Vector3[0.5, 1, 1.5], Vector3::ZERO.lerp(v, 0.5)
  assert_equal Vector3[1, 0, 3], v.with(y: 0)
  assert_equal Vector3[1, -2, 3], v.reflect(Vector3::UP)
  assert_near [0, 2, 0], Vector3::ZERO.move_toward([0, 9, 0], 2)
  assert_near 90, Vector3::UP.angle_to(Vector3::LEFT)
  assert_equal 1, { Vector3[1, 2, 3] => 1 }[v]
  assert_equal "Vector3[1.0, 2.0, 3.0]", v.dup.inspect
  assert_raises(NoMethodError) { v.x = 2 }
  assert_raises(TypeError) { v + 1 }
  assert_raises(TypeError) { Vector3[1, nil, 3] }
end

test "rotations turn about Z, then X, then Y" do
  assert_near Vector3::LEFT, Quaternion.euler(0, 90, 0) * Vector3::FORWARD
  parts = Quaternion.euler(0, 40, 0) * Quaternion.euler(30, 0, 0) * Quaternion.euler(0, 0, 50)
  assert_near parts, Quaternion.euler(Vector3[30, 40, 50])
  assert_near [30, 40, 50], parts.to_euler
  assert_near [90, 40, 0], Quaternion.euler(90, 40, 0).to_euler
  assert_near Quaternion::IDENTITY, parts * parts.inverse
  assert_near Quaternion.axis_angle(Vector3::UP, 45), Quaternion::IDENTITY.slerp(Quaternion.euler(0, 90, 0), 0.5)
  assert_near 10, Quaternion::IDENTITY.rotate_toward(parts, 10).angle_to(Quaternion::IDENTITY), 0.01
  assert_near Vector3::RIGHT, Quaternion.look([5, 0, 0]) * Vector3::FORWARD
end

test "a color's numbers are linear and its text is sRGB" do
  assert_near 0.2158, Color["#808080"].g
  assert_equal "#ff8800", Color["FF8800"].to_s
  assert_equal "#ff880080", Color["#ff880080"].to_s
  assert_equal Color[1, 0.5, 0], Color[[1, 0.5, 0]]
  assert_equal Color[0.5, 0.5, 0.5], Color::BLACK.lerp("#ffffff", 0.5)
  assert_equal [2, 2, 2, 1], (Color::WHITE * 2).to_a
  assert_includes assert_raises(ArgumentError) { Color["orange"] }.message, "#rrggbb"
end

test "random numbers keep to their range and repeat with their seed" do
  assert_equal [1, 2, 3], Array.new(100) { rand(1..3) }.uniq.sort
  assert_equal [0, 1], Array.new(100) { rand(2) }.uniq.sort
  assert(Array.new(100) { rand(0.5...2.0) }.all? { |number| number >= 0.5 && number < 2 })
  draws = Array.new(2) { srand(5) || [rand, (1..20).to_a.shuffle, [1, 2, 3].sample] }
  assert_equal draws[0], draws[1]
  refute draws[0][1] == draws[0][1].sort
  assert_equal (1..20).to_a, draws[0][1].sort
  assert_equal Random.new(3).rand, Random.new(3).rand
  refute Random.new(3).rand == Random.new(4).rand
  assert_nil [].sample
  assert_raises(ArgumentError) { rand(3...3) }
end

test "everyday methods that mruby lacks are there" do
  assert_equal [6, 12, true, [3, 2, 1]], [[1, 2, 3].sum, (1..3).sum { |n| n * 2 }, 4.even?, [1, 2, 3].sort_by!(&:-@)]
  assert_equal [6, 1.5], [[2, 3].inject(:*), 3.fdiv(2)]
  assert_equal 3, Math.move_toward(5, 0, 2)
end

test "a decimal in a script equals the same one in a file" do
  assert_equal [0.3, 0.7, 1.1e-7], JSON.parse("[0.3, 0.7, 1.1e-7]")
  assert_equal [2.5, 0, 0, 0], %w[2.5m inf nan 0x1A].map(&:to_f)
end

test "what replaces an old Hash's contents outlives the garbage collector" do
  fresh = -> { (1..20).map { |number| [number, "value #{number}"] }.to_h }
  old = Hash.new(0).update(gone: 1)
  GC.start
  old.replace(fresh.call).replace(old)
  30_000.times { |number| "garbage #{number}" }
  assert old == fresh.call
  assert_equal [nil, 7], [old[:gone], old.replace(Hash.new { 7 })[:any]]
  assert_raises(FrozenError) { old.freeze.replace({}) }
end

class Counter
  def digits = [1]
end

class LongerCounter < Counter
  def digits = [2, *super]
  def doubled = [3].map { |digit| yield digit }
  def self.asked? = [4, block_given?]
  def wrapped =
    [5, yield]
end

test "a one-line method with no parameters has its block and its super" do
  counter = LongerCounter.new
  assert_equal [[2, 1], [6], [5, 7]], [counter.digits, counter.doubled { |digit| digit * 2 }, counter.wrapped { 7 }]
  assert_equal [4, false], LongerCounter.asked?
end

class Lesson
  HEREDOC = <<TEXT
def x = yield
TEXT
  def between = [6, yield]
  QUOTED = '
def y =
'
  WORDS = %w[
    def z = super
  ]
  def last = [7, yield]
end

test "text that looks like a one-line method stays as it was written" do
  assert_equal ["def x = yield\n", "\ndef y =\n", %w[def z = super]], [Lesson::HEREDOC, Lesson::QUOTED, Lesson::WORDS]
  assert_equal [[6, 1], [7, 2]], [Lesson.new.between { 1 }, Lesson.new.last { 2 }]
end

test "a missing method names what lacks it, and the nearest that it has" do
  assert_includes assert_raises(NoMethodError) { find("Nobody").transform }.message, "'transform' for nil"
  assert_includes assert_raises(NoMethodError) { Vector3::UP.normalised }.message, "Vector3; did you mean 'normalized'"
  assert_includes assert_raises(NoMethodError) { Scene.spwan("Ball", scale: 2) }.message, "Scene; did you mean 'spawn'"
end
