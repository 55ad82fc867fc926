"""A game far from the origin looks and plays as one at it, and depth holds over any distance."""

import json

import numpy as np
import pytest
from engine import redgem
from levels import box, png, quad, sphere, turn, write_game
from pictures import BLACK_SKY, shoot, stage, sun

FAR = (130560, 0, 130560)

SCRIPT = """
class MainScene < SceneScript
  def setup
    @middle = find("Middle").transform.position
    at = @middle - Vector3[0, 2, 0]
    ground = Terrain.create(position: at, size: 64, height: 8, samples: 65, layers: ["soil"]) do |x, z|
      0.3 * Math.sin((x - @middle.x) * 0.7) * Math.sin((z - @middle.z) * 0.5)
    end
    Scatter.place("Tuft", count: 1500, ground: ground, align: true, scale: 0.5..1.5, tint_variation: 0.3, fade: 3)
    Scatter.place("Post", count: 60, ground: ground, collide: true, seed: 3)
  end

  def update(dt)
    find("Hero").character.move([1.5, 0, -0.5])
    find("Camera").transform.position += Vector3[0.003, 0, 0]
  end
end
"""


def game(origin, **look):
    level = stage(**look)
    middle = level.node("Middle", origin)

    def near(x, y, z):
        return (origin[0] + x, y, origin[2] + z)

    level.camera(at=near(0, 3, 8), rotation=turn(x=-15))
    sun(level, tilt=40)
    level.light("Lamp", "point", 20000, near(-2, 2, 3))
    leaf = level.material((0.2, 0.6, 0.1), texture=level.texture([[(255,) * 4]]), alphaMode="MASK")
    level.node("Tuft", props={"prefab": True, "visible_to": 20}, mesh=level.mesh(quad(0.2, 0.8), leaf))
    level.block("Post", size=(0.3, 3, 0.3), props={"prefab": True})
    level.block("Crate", near(2, 1.2, 1), props={"body": "dynamic"}, rotation=turn(x=10, z=20))
    level.block("Hero", near(-3, 1.4, 2), (0.6, 1.8, 0.6), {"body": "character"})
    level.node("Sparks", near(0, 1, 3), {"particles": "sparks", "particle_brightness": 1})
    shape = sphere(0.6, 8)
    shape["JOINTS_0"] = level.accessor([(int(y > 0), 0, 0, 0) for _, y, _ in shape["POSITION"]], "u2")
    shape["WEIGHTS_0"] = [(1, 0, 0, 0)] * len(shape["POSITION"])
    hip = level.node("Hip", (0, 2, 0), parent=middle)
    chest = level.node("Chest", (0, 0.5, 0), parent=hip)
    level.node("Body", parent=middle, mesh=level.mesh(shape), skin=level.add("skins", joints=[hip, chest]))
    level.animation(chest, "rotation", [0, 1], [turn(), turn(z=80)])
    soil = png(np.random.default_rng(1).integers(60, 200, (16, 16, 3)))
    return level, {"scripts/main_scene.rb": SCRIPT, "images/soil.png": soil}


@pytest.mark.parametrize(
    ("look", "most"),
    # A shadow map's texels are fixed to the world, so its edges fall up to one of them apart.
    [({"shadows": 0}, 2e-4), ({"shadows": 1, "shadow_cascades": 4, "light_shadows": 1, "antialias": "temporal"}, 2e-3)],
)
def test_it_looks_the_same(look, most):
    here, there = (shoot(*game(at, wind=0.5, **look), frames=20, size=(160, 120)).pixels for at in ((0, 0, 0), FAR))
    assert here.std() > 0.08
    assert np.abs(here - there).mean() < most


def test_it_plays_the_same(tmp_path):
    def play(origin):
        folder = write_game(tmp_path / str(origin[0]), *game(origin))
        redgem("run", folder, "--no-render", "--frames", 240, "--dump", folder / "dump.json")
        objects = {item["name"]: item for item in json.loads((folder / "dump.json").read_text())["objects"]}
        return np.array(
            [
                [*np.subtract(objects[name]["position"], origin), *objects[name]["rotation"]]
                for name in ("Hero", "Crate")
            ]
        )

    here = play((0, 0, 0))
    assert here[0, 0] > 0 and -0.5 < here[1, 1] < 1
    assert play(FAR) == pytest.approx(here, abs=1e-3)


@pytest.mark.parametrize("origin", [(0, 0, 0), FAR])
@pytest.mark.parametrize("look", [{}, {"antialias": "temporal", "ambient_occlusion": 1}])
def test_depth_holds_from_five_centimeters_to_twenty_kilometers(origin, look):
    level = stage(**BLACK_SKY | look)
    lens = level.add("cameras", type="perspective", perspective={"yfov": np.pi / 2, "znear": 0.05, "zfar": 25000})
    rig = level.node("Rig", origin, rotation=turn(x=7, y=33), camera=lens)
    distances = np.geomspace(0.055, 20000, 6)
    for index, distance in enumerate(distances):
        # Green lies 2 mm and a ten-thousandth of the distance before red, which is later and would win a tie.
        for color, share in (((0, 1, 0), 1), ((1, 0, 0), 1.0001 + 0.002 / distance)):
            at = np.array([(index - 2.5) / 3, 0, -1]) * distance * share
            level.node(
                "Card", at.tolist(), parent=rig, mesh=level.mesh(box(distance * 0.3, distance, 0), level.unlit(color))
            )
    shot = shoot(level, frames=2)
    for index in range(6):
        assert shot.at((index + 0.5) / 6, reach=4) == pytest.approx((0, 1, 0), abs=0.01)
