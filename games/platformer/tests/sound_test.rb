def hears(name) = wait_until(3) { Sound.playing.include?(name) }

setup { wait 0.3 }

test "running, jumping and landing are heard" do
  hold(:w) { hears "step" }
  hold :space
  hears "jump"
  hears "land"
end

test "a coin, a gem and a checkpoint each have a sound" do
  things = { "coin" => find_all("coin").first, "gem" => find_all("gem").first, "checkpoint" => find("MillFlag") }
  things.each do |name, thing|
    find("Player").transform.teleport(thing.transform.position)
    hears name
  end
end

test "the music fades across to the next level's, and goes on through a restart" do
  assert_equal "meadows", Music.current.name
  load_scene "lantern_heights"
  assert_includes Sound.playing, "meadows"
  wait 2
  refute Sound.playing.include?("meadows")
  piece = Music.current
  press :restart
  step
  assert_equal ["lanterns", piece], [piece.name, Music.current]
end
