"""Builds the platformer's levels: run.sh build_platformer.py games/platformer"""

import scene_kit as kit
from platformer import lantern_heights, sunny_meadows

if __name__ == "__main__":
    game = kit.game_folder()
    sunny_meadows.build()
    kit.save(game / "platformer.blend", game / "scene.glb")
    lantern_heights.build()
    kit.save(game / "scenes/lantern_heights.blend", game / "scenes/lantern_heights.glb")
