test "a script is loaded once, by require or by its constant" do
  assert_equal 9, HighScore::BEST
  refute require("lib/high_score")
  refute require_relative("../scripts/lib/high_score")
  assert_equal 1, $high_score_loads
  assert_raises(LoadError) { require "nothing" }
  assert_raises(NameError) { Nothing }
end

test "the game's files can be read" do
  assert_equal({ waves: [{ count: 3 }] }, JSON.parse(GameFiles.read("data/waves.json")))
  assert_equal [["waves.json"], false], [GameFiles.list("data"), GameFiles.exist?("data/none")]
  assert_raises(IOError) { GameFiles.read("data/none") }
  refute GameFiles.respond_to?(:write)
end

2.times do |round|
  test "save files start empty and keep what is written (#{round + 1})" do
    assert_equal [], SaveFiles.list
    SaveFiles.write("slot/1.json", JSON.generate({ at: Vector3[0.1, 2, 3], who: :me }))
    assert_equal({ at: [0.1, 2, 3], who: "me" }, JSON.parse(SaveFiles.read("slot/1.json")))
    SaveFiles.write("raw", "a\0\r\n")
    assert_equal "a\0\r\n", SaveFiles.read_bytes("raw")
    assert_equal [true, false], [SaveFiles.delete("raw"), SaveFiles.delete("raw")]
  end
end

test "nothing else can be reached" do
  assert_includes assert_raises(IOError) { GameFiles.read("../ruby_api_test.c") }.message, "outside"
  assert_raises(IOError) { SaveFiles.write("slot/../../beside", "") }
  assert_equal [], %i[File IO Dir Socket Process].select { |name| Object.const_defined?(name) }
  refute respond_to?(:system, true)
end

test "data that contains itself is cut off" do
  list = []
  list << list
  assert_includes JSON.generate(list), "[null]"
end
