"""Builds the clans' battlefield and fighters: run.sh build_clans.py games/clans"""

import scene_kit as kit
from clans import field, fighters

if __name__ == "__main__":
    game = kit.game_folder()
    field.build()
    kit.save(game / "clans.blend", game / "scene.glb")
    for name, build in fighters.PREFABS.items():
        kit.new_level()
        build()
        kit.save(game / "prefabs" / f"{name}.blend", game / "prefabs" / f"{name}.glb")
