"""Builds the level of the game that `redgem new` starts from: run.sh build_starter.py games/starter"""

import math

import scene_kit as kit
from shape_kit import Shape, shared

COIN_COUNT = 6


@shared
def ground() -> Shape:
    shape = Shape().box((20, 20, 0.4), "#63b545", (0, 0, -0.2), bevel=0.12)
    return shape.box((19.6, 19.6, 2), ("#6b4a35", "#b57a48"), (0, 0, -1.3), bevel=0.3)


@shared
def player() -> Shape:
    shape = Shape().ball(0.4, ("#e8541a", "#ff9a3b"), (0, 0, 0.6), sides=18, scale=(1, 1, 1.5))
    for side in (-1, 1):
        shape.ball(0.06, "#22161a", (side * 0.13, 0.33, 0.85), sides=8)
    return shape


@shared
def coin() -> Shape:
    shape = Shape(kit.material("Gold", roughness=0.3, metallic=0.4, glow="#a06000"))
    return shape.lathe([(0, -0.07), (0.35, -0.04), (0.35, 0.04), (0, 0.07)], "#ffd23d", sides=14, turn=(90, 0, 0))


@shared
def block(color: str) -> Shape:
    return Shape().box((1, 1, 1), color)


def build() -> None:
    kit.new_level()
    kit.environment(sky_top="#3f86e0", sky_horizon="#9fd4ff", ground_color="#6fa8e6", shadow_distance=50)
    kit.sun((-0.5, 0.4, -0.8), 4, "#fff2dc")
    kit.camera((0, -11, 3.8), (0, -4, 1.5), script="camera_follow.rb", target="Player")
    kit.add("Ground", ground(), collider="box")
    kit.add("Player", player(), (0, -4, 0), body="character", tag="player", script="player.rb", speed=5.0)
    kit.add("Crate", block("#c98a4b"), (-3, -1, 0.5), turn=(0, 0, 20), body="dynamic", mass=10)
    kit.add("Platform", block("#4a9be0"), (0, 4.5, 0.5), scale=(3, 3, 1), collider="box")
    for index in range(COIN_COUNT):
        angle = math.tau * index / COIN_COUNT
        at = (4.5 * math.sin(angle), 1.5 + 3 * math.cos(angle), 0.8 if index else 1.8)
        kit.add("Coin", coin(), at, trigger=True, collider="sphere", tag="coin", script="coin.rb")


if __name__ == "__main__":
    game = kit.game_folder()
    build()
    kit.save(game / "starter.blend", game / "scene.glb")
