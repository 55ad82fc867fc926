"""Renders an icon of each item from its model."""

from pathlib import Path

import bpy
import scene_kit as kit
from mathutils import Vector

PIXELS = 80
# Degrees that show each at its best to a camera on +X.
TURNS = {
    "Sword": (-45, 0, 0),
    "Axe": (-40, 0, 0),
    "Key": (-45, 0, 0),
    "Bone": (-45, 0, 0),
    "Shield": (0, 0, -130),
    "Helm": (0, 0, -75),
    "Armor": (0, 0, -80),
}


def render(models: list[kit.Object], folder: Path) -> None:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 24, False
    scene.render.resolution_x = scene.render.resolution_y = PIXELS
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.render.image_settings.compression = 100
    scene.view_settings.view_transform = "Standard"
    scene.world = bpy.data.worlds.new("World")
    scene.world.color = (0.55, 0.55, 0.6)
    kit.sun((-0.7, 0.5, -0.7), 3)
    camera = kit.camera((5, 0, 1.6), (0, 0, 0))
    camera.data.type = "ORTHO"
    view = camera.rotation_euler.to_matrix()
    for model in models:
        for other in models:
            other.hide_render = other != model
        model.location, model.rotation_euler = kit.ORIGIN, kit.rotation(TURNS.get(model.name, kit.ORIGIN))
        seen = [view.transposed() @ model.rotation_euler.to_matrix() @ vertex.co for vertex in model.data.vertices]
        low, high = (Vector([end(point[axis] for point in seen) for axis in range(3)]) for end in (min, max))
        camera.location = view @ ((low + high) / 2 + Vector((0, 0, 5)))
        camera.data.ortho_scale = 1.06 * max((high - low).xy)
        scene.render.filepath = str((folder / f"{model.name.lower()}.png").resolve())
        bpy.ops.render.render(write_still=True)
