"""Builds the showroom's level and skies: run.sh build_showroom.py games/showroom"""

import scene_kit as kit
from showroom import cameras, car, cave, garden, glass, lanterns, samples, skies, terrace

if __name__ == "__main__":
    game = kit.game_folder().resolve()
    kit.new_level()
    skies.build(game / "images")
    for part in (cameras, terrace, samples, car, glass, garden, lanterns, cave):
        part.build()
    kit.save(game / "showroom.blend", game / "scene.glb")
