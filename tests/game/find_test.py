from engine import redgem
from levels import Level, write_game


def test_a_prefab_is_found_again_as_soon_as_its_last_copy_is_destroyed(tmp_path):
    level = Level()
    level.node("Crate", props={"prefab": True})
    test = """
    test "find" do
      prefab = find("Crate")
      copy = Scene.spawn("Crate")
      assert_equal copy, find("Crate")
      copy.destroy
      assert_equal prefab, find("Crate")
    end
    """
    assert "1 passed" in redgem("test", write_game(tmp_path, level, {"tests/find_test.rb": test})).stdout
