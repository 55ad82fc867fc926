"""Scatter groups and instanced nodes, as they are drawn and from Ruby."""

import numpy as np
import pytest
from engine import redgem
from levels import box, png, quad, turn, write_game
from pictures import BLACK_SKY, DOWN, WHITE_SKY, plan_camera, sheet, shoot, stage, sun
from recipes import recipe

RED, GREEN, BLUE = np.eye(3).tolist()
FLAT = {"POSITION": [(-4, 0, 4), (4, 0, 4), (4, 0, -4), (-4, 0, -4)], "indices": quad()["indices"]}


def once(ruby):
    return f"return if @done\n@done = true\n{ruby}"


def discs(height, **props):
    """Flat templates of each color, and a camera that high above the origin."""
    level = stage(**BLACK_SKY)
    plan_camera(level, half_width=2, at=(0, height, 0))
    for name, color in (("Near", RED), ("Mid", GREEN), ("Far", BLUE)):
        level.node(name, props={"prefab": True} | props.get(name, {}), mesh=level.mesh(FLAT, level.unlit(color)))
    return level


ONE = "count: 1, area: [[0, 0, 0], [0, 0, 0]]"


@pytest.mark.parametrize(
    ("height", "fade", "shares"),
    [(9, 4, (1, 0, 0)), (11, 4, (0.75, 0.25, 0)), (23, 4, (0, 0.25, 0.75)), (38, 4, (0, 0, 0.5)), (41, 4, (0, 0, 0)),
     (9.99, 0, (1, 0, 0)), (10, 0, (0, 1, 0)), (3, 4, (0.25, 0, 0))],
)  # fmt: skip
def test_levels_take_over_in_complementary_pixels(height, fade, shares):
    level = discs(height, Near={"visible_from": 2, "visible_to": 40}, Far={"visible_to": 1, "tint": "#000"})
    pixels = shoot(
        level, script=once(f"Scatter.place('Near', {ONE}, fade: {fade}, lods: [['Mid', 10], ['Far', 20]])")
    ).pixels
    assert pixels.mean((0, 1)) == pytest.approx(shares, abs=0.02)
    assert sum(shares) < 1 or pixels.sum(2).min() > 0.99


def test_two_groups_of_one_seed_cross_over_with_no_gap():
    level = discs(18, Near={"visible_to": 20}, Mid={"visible_from": 15})
    place = "count: 3, area: [[-1, 0, -1], [1, 0, 1]], seed: 4, fade: 5"
    pixels = shoot(level, script=once(f"%w[Near Mid].each {{ |name| Scatter.place(name, {place}) }}")).pixels
    assert pixels.mean((0, 1)) == pytest.approx((0.4, 0.6, 0), abs=0.03)
    assert pixels.sum(2).min() > 0.99


def test_copies_take_their_template_s_children_scale_and_tint_and_outlive_it():
    level = stage(**BLACK_SKY)
    plan_camera(level)
    root = level.node("Plant", (99, 0, 0), {"tint": "#f0f"}, scale=[2, 2, 2])
    level.block("Leaf", (0, 1, 0), parent=root, material=level.unlit())
    level.block("Hull", size=(9, 9, 9), props={"visible": False}, parent=root)
    script = once(f"Scatter.place('Plant', {ONE}, scale: 1.5, tints: [[0.5, 1, 0.25]]); find('Plant').destroy")
    shot = shoot(level, script=script, frames=3)
    assert shot.at(0.5) == pytest.approx((0.5, 0, 0.25), abs=0.01)
    assert (shot.pixels[..., 0] > 0.1).mean() == pytest.approx(9 / 100, abs=0.005)


@pytest.mark.parametrize(
    ("later", "left", "right"),
    [("", 1, 0), ("@group.remove", 0, 0), ("@isle.destroy", 0, 0), ("@isle.enabled = false", 0, 0),
     ("@isle.transform.position = [6, 0, 0]", 0, 1), ("Scene.reload", 0, 0)],
)  # fmt: skip
def test_a_group_follows_its_owner_and_goes_with_it(later, left, right):
    level = stage(**BLACK_SKY)
    plan_camera(level)
    level.block("Rock", props={"prefab": True}, material=level.unlit())
    script = f"""case Scene.state[:step] = (Scene.state[:step] || 0) + 1
                 when 1
                   @isle = Scene.create("Isle")
                   @group = Scatter.place("Rock", count: 1, area: [[-3, 0, 0]] * 2, owner: @isle)
                 when 2 then {later}
                 end"""
    shot = shoot(level, script=script, frames=4)
    assert (shot.gray(0.2), shot.gray(0.8)) == pytest.approx((left, right), abs=0.01)


def test_normals_up_lights_a_blade_like_the_ground_from_either_side():
    def blade(normals_up, seed):
        level = stage(**BLACK_SKY)
        sun(level, tilt=20)
        level.camera(at=(0, 0, 3))
        sheet(level, "Ground", (0, -1, 0))
        level.node("Blade", props={"prefab": True}, mesh=level.mesh(quad(2, 1), level.material(doubleSided=True)))
        shot = shoot(level, script=once(f"Scatter.place('Blade', {ONE}, seed: {seed}, normals_up: {normals_up})"))
        return shot.gray(reach=0) / shot.gray(0.02, 0.98)

    assert blade(0, 1) < 0.5
    assert [blade(1, seed) for seed in (1, 2, 3)] == pytest.approx([1] * 3, abs=0.12)


@pytest.mark.parametrize(("size", "distance", "casts"), [(0.5, 40, True), (0.5, 58, False), (2, 58, True)])
def test_small_things_stop_casting_shadows_early(size, distance, casts):
    level = stage(**BLACK_SKY, shadow_distance=90)
    plan_camera(level, half_width=2, at=(0, distance, 0))
    sun(level, tilt=45)
    sheet(level, "Ground", (0, -1.5, 0), props={"cast_shadow": False})
    level.block("Thing", size=(size,) * 3, props={"prefab": True})
    shot = shoot(level, script=once(f"Scatter.place('Thing', {ONE})"))
    assert (shot.gray(0.875) < 0.3 * shot.gray(0.1, 0.1)) == casts


def test_each_copy_sways_in_its_own_phase():
    level = stage(**BLACK_SKY, wind=2)
    level.camera(at=(0, 0, 12))
    leaf = level.unlit(texture=level.texture([[(255,) * 4]]), alphaMode="MASK")
    level.node("Reed", props={"prefab": True}, mesh=level.mesh(box(0.1, 8, 0.1), leaf))
    lit = shoot(level, script=once("Scatter.place('Reed', count: 30, area: [[0, 0, 0]] * 2)")).pixels[..., 0] > 0.5
    assert lit[20].sum() > 2 * lit[80].sum() > 0


def thicket(instanced, count, **look):
    """The same cut-out plants, some mirrored and stretched, as one node's copies or as objects."""
    random = np.random.default_rng(3)
    level = stage(**WHITE_SKY | look)
    level.camera(at=(0, 3, 14), rotation=turn(x=-15))
    sun(level, tilt=40)
    level.light("Lamp", "point", 30000, (2, 3, 6))
    sheet(level, "Ground", size=200)
    holes = [[(60, 200, 40, 255 * ((x + y) % 3 > 0)) for x in range(6)] for y in range(6)]
    plant = level.mesh(box(1, 2, 0.5), level.material((1, 1, 1), 0.6, texture=level.texture(holes), alphaMode="MASK"))
    places = random.uniform((-40, 0.5, -40), (40, 1, 10), (count, 3))
    turns = [turn(y=angle) for angle in random.uniform(0, 360, count)]
    scales = random.uniform(0.6, 1.3, (count, 3)) * random.choice((-1, 1), (count, 1))
    root = level.node("Thicket", (1, 0, -1), rotation=turn(y=20), scale=[1.2] * 3)
    if instanced:
        copies = {"TRANSLATION": places, "ROTATION": turns, "SCALE": scales}
        copies = {"attributes": {name: level.accessor(rows) for name, rows in copies.items()}}
        level.node("Plants", parent=root, mesh=plant, extensions={"EXT_mesh_gpu_instancing": copies})
    for i in range(0 if instanced else count):
        level.node("Plant", places[i].tolist(), parent=root, mesh=plant, rotation=turns[i], scale=scales[i].tolist())
    return shoot(level, size=(160, 120), frames=2)


@pytest.mark.parametrize(
    ("count", "look"), [(60, {"msaa": 4}), (600, {}), (600, {"ambient_occlusion": 1, "fog_density": 0.02})]
)
def test_an_instanced_node_looks_like_so_many_objects(count, look):
    copies, objects = thicket(True, count, **look), thicket(False, count, **look)
    assert objects.pixels.std() > 0.1
    assert np.abs(copies.pixels - objects.pixels).mean() < 0.003


def test_a_million_copies_cost_only_what_is_in_view():
    level = stage(**BLACK_SKY)
    level.camera(at=(0, 20, 0), rotation=DOWN)
    level.block("Pebble", size=(0.4,) * 3, props={"prefab": True}, material=level.unlit())
    script = """forest = Scatter.place("Pebble", count: 1_000_000, area: [[-500, 0, -500], [500, 0, 500]])
                more = Scatter.place("Pebble", count: 1_000_001, area: [[0, 0, 0], [1, 0, 1]])
                raise "wrong counts" unless [forest.count, more.count, Scatter.count] == [1_000_000, 0, 1_000_000]"""
    shot = shoot(level, script=script, complains=True)
    assert "at most 2000000" in shot.messages and "wrong" not in shot.messages
    assert 250 * 12 < shot.stats["triangles"] < 500 * 12
    assert (shot.pixels > 0.5).mean() > 0.1


def test_groups_and_terrains_that_come_and_go_keep_memory_flat():
    def peak(frames):
        level = stage()
        level.camera(at=(0, 900, 0), far=10)
        level.block("Rock", props={"prefab": True})
        script = """@region&.destroy
                    @region = Terrain.create(samples: 257).paint([0, 0], layer: 2, radius: 9)
                    Scatter.place("Rock", count: 10_000, ground: @region)"""
        return shoot(level, script=script, frames=frames).stats["peak_rss_mb"]

    assert peak(60) < peak(10) + 15  # Each frame makes 2.5 MB.


def test_the_manual_s_examples_run():
    level = stage()
    for name in ("Tree", "TreeMid", "TreeFar", "Tuft", "Crate"):
        level.block(name, props={"prefab": True})
    level.camera(at=(0, 900, 0), far=1)
    ruby = recipe("terrain", "Terrain.create").replace('"Hills"', '"Ground"') + recipe("scatter", "TreeMid")
    files = dict.fromkeys(("images/grass.png", "images/rock.png"), png([[(90, 90, 90)]]))
    shoot(level, files, ruby + "raise 'too few' unless Scatter.count == 52_000")


RUBY = """
def hills = Terrain.create(size: 100, height: 60, samples: 101) { |x, _| x < 0 ? 0 : x }

test "a seed places alike on every machine" do
  places = Scatter.place("Tree", count: 2, area: [[0, 0, 0], [100, 10, 100]], seed: 7).positions
  assert_near [72.52430, 6.53853, 1.54049], places[1]
  refute places == Scatter.place("Tree", count: 2, area: [[0, 0, 0], [100, 10, 100]], seed: 8).positions
end

test "copies stand on the top of any mesh" do
  group = Scatter.place("Tree", count: 300, ground: "Ramp")
  assert_equal 300, group.count
  group.positions.each { |at| assert_near Physics.raycast(at + Vector3[0, 30, 0], [0, -1, 0], 99).point.y, at.y }
  group.remove
  assert_equal [0, false], [group.count, group.alive?]
end

test "slope height layer and density choose the places" do
  ground = hills.paint([-25, 0], layer: 2, radius: 5)
  { { slope: 20 } => ->(at) { at.x < 0 }, { slope: 40..50, height: 10..20 } => ->(at) { at.x.between?(9.99, 20.01) },
    { height: 45.. } => ->(at) { at.x > 44.99 }, { layer: 2 } => ->(at) { (at - Vector3[-25, 0, 0]).length < 6.5 },
    { density: "north" } => ->(at) { at.z < -12 } }.each do |rule, allowed|
    places = Scatter.place("Tree", count: 20, ground: ground, **rule).positions
    assert places.size == 20 && places.all?(&allowed), rule.inspect
    places.each { |at| assert_near ground.height_at(at.x, at.z), at.y }
  end
end

test "trunks collide until the group goes" do
  ground = hills
  ground.game_object.transform.scale = [2, 1, 0.5]
  group = Scatter.place("Tree", count: 1, ground: ground, area: [[-20, 0, 0]] * 2, scale: 2, collide: true)
  hit = Physics.raycast([-30, 1, 0], [1, 0, 0], 15)
  assert_near 9.6, hit.distance
  assert hit.object.tag?("wood")
  Scene.spawn(hit.object)
  group.remove
  assert_nil Physics.raycast([-30, 1, 0], [1, 0, 0], 15)
end

test "a template's own collider is used and aligned" do
  Scatter.place("Crate", count: 1, ground: hills, area: [[20, 0, 0]] * 2, align: true, collide: true)
  hit = Physics.raycast([15, 25, 0], Vector3[1, -1, 0].normalized, 15)
  assert_near 50**0.5 - 0.5, hit.distance, 0.01
end

test "a mistake raises and adds nothing" do
  chains = [[["Crate", 40], ["Crate", 30]], [["Crate", 40], ["Crate", 48]], [["Crate", 92]], [["Crate", 0]],
            [["Gone", 9]],
            [["Crate", 10], ["Crate", 30], ["Crate", 50], ["Crate", 70]], ["Crate", 40], [["Environment", 40]]]
  mistakes = chains.map { |lods| { lods: lods, fade: 8 } } +
             [{ count: -1 }, { area: nil }, { area: [1] }, { scale: 2..1 }, { ground: "Environment" },
              { density: "none" }, { normals_up: 2 }, { layer: 1 }, { height: 3 }]
  mistakes.each do |mistake|
    assert_raises(ArgumentError) { Scatter.place("Tree", **{ count: 5, area: [[0, 0, 0], [1, 0, 1]] }.merge(mistake)) }
  end
  assert_equal 0, Scatter.count
end
"""


def test_from_ruby(tmp_path):
    level = stage()
    tree = level.block("Tree", size=(0.4, 4, 0.4), props={"prefab": True, "visible_to": 100, "tag": "wood"})
    level.block("Crown", (0, 3, 0), (3, 3, 3), parent=tree)
    level.block("Crate", props={"prefab": True, "collider": "box"})
    level.block("Ramp", (300, 0, 0), (20, 3, 9), {"collider": "mesh"}, rotation=turn(x=10, y=30, z=25))
    files = {"tests/scatter_test.rb": RUBY, "images/north.png": png([[(255,) * 3]] + [[(0,) * 3]] * 3)}
    assert "6 passed, 0 failed" in redgem("test", write_game(tmp_path, level, files)).stdout


def test_a_child_of_a_lighter_template_that_casts_no_shadow_casts_none():
    def floor(casts):
        level = stage(**BLACK_SKY)
        plan_camera(level, at=(0, 20, 0))
        sheet(level, "Floor")
        sun(level, tilt=45)
        level.block("Near", props={"prefab": True})
        level.block("Crown", (0, 3, 0), props={"cast_shadow": casts}, parent=level.node("Far", props={"prefab": True}))
        return shoot(level, script=once(f"Scatter.place('Near', {ONE}, lods: [['Far', 5]])")).gray(0.8, 0.5)

    assert floor(True) == 0 < floor(False)
