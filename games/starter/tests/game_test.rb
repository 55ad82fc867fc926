# Run with: redgem test FOLDER

test "the player jumps and lands" do
  player = find("Player")
  wait_until { player.character.grounded? }
  press :space
  wait 0.4
  assert player.transform.position.y > 1
  wait_until { player.character.grounded? }
  assert_near 0, player.transform.position.y, 0.1
end

test "running into a coin collects it" do
  coins = find_all("coin").size
  hold(:w) { wait 1 }
  assert_equal coins - 1, find_all("coin").size
end
