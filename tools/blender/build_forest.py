"""Builds the forest's land, pictures and models: run.sh build_forest.py games/forest"""

import scene_kit as kit
from forest import boar, camp, land, plants, textures, wanderer

if __name__ == "__main__":
    game = kit.game_folder()
    (game / "images").mkdir(parents=True, exist_ok=True)
    kit.new_level()
    land.build(game / "images")
    textures.build(game / "images")
    for name, part in {"plants": plants, "camp": camp, "wanderer": wanderer, "boar_model": boar}.items():
        kit.new_level()
        part.build()
        kit.save(game / "prefabs" / f"{name}.blend", game / "prefabs" / f"{name}.glb")
