"""Builds the driving game's town: run.sh build_driving.py games/driving"""

import scene_kit as kit
from driving import race, streets, town

if __name__ == "__main__":
    game = kit.game_folder()
    kit.new_level()
    town.build()
    streets.build()
    race.build()
    kit.save(game / "driving.blend", game / "scene.glb")
