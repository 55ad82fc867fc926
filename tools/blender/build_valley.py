"""Builds the valley's land, pictures and models: run.sh build_valley.py games/valley"""

import scene_kit as kit
from valley import land, plants, props, textures

if __name__ == "__main__":
    game = kit.game_folder()
    (game / "images").mkdir(parents=True, exist_ok=True)
    kit.new_level()
    land.build(game)
    textures.build(game / "images")
    plants.build()
    props.build()
    kit.save(game / "prefabs" / "kit.blend", game / "prefabs" / "kit.glb")
