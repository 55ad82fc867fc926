"""Draws one pond with redgem and with Cycles, side by side: run.sh compare_pond.py docs/images/pond.jpg"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import scene_kit as kit
from export_scene import arguments, export
from mathutils import noise
from shape_kit import Shape, mix

REDGEM = Path(__file__).resolve().parents[2] / "build" / "redgem"
WIDTH, HEIGHT, SAMPLES = 512, 320, 64


def ground_height(x: float, y: float) -> float:
    from_middle = math.hypot(x, y) + 1.1 * float(noise.noise((x * 0.35, y * 0.35, 0.5)))
    return min(-1.7 + 0.06 * from_middle**2, 0.25 + 0.035 * from_middle)


def ground_color(x: float, y: float, z: float) -> tuple[float, ...]:
    mottle = float(noise.noise((x * 3, y * 3, 0)))
    return mix("#4d7a2c", "#6f9838", 0.5 + mottle) if z > 0.25 else mix("#8c7d5e", "#b5a27c", 0.5 + mottle)


def ground(side: float = 40, steps: int = 200) -> kit.Mesh:
    places = [(side * (i / steps - 0.5), side * (j / steps - 0.5)) for j in range(steps + 1) for i in range(steps + 1)]
    corners = [(x, y, ground_height(x, y)) for x, y in places]
    firsts = [j * (steps + 1) + i for j in range(steps) for i in range(steps)]
    faces = [(first, first + 1, first + steps + 2, first + steps + 1) for first in firsts]
    return Shape().solid(corners, faces, [ground_color(*corner) for corner in corners], smooth=True).mesh("Ground")


def things() -> kit.Mesh:
    shape, chance = Shape(), random.Random(4)
    for _ in range(40):
        angle, away = chance.uniform(0, math.tau), chance.uniform(2.5, 6.2)
        x, y = away * math.cos(angle), away * math.sin(angle)
        shape.ball(chance.uniform(0.12, 0.45), "#77756f", (x, y, ground_height(x, y)), sides=10, scale=(1.2, 1, 0.7))
    for index in range(9):
        x, y, tall = -9 + 2.3 * index, chance.uniform(7.5, 11), chance.uniform(2.2, 3.4)
        shape.lathe([(0, 0.3), (0.95, 0.3), (0, tall)], ("#1f4a26", "#3f7a34"), (x, y, ground_height(x, y)), sides=9)
        shape.box((0.2, 0.2, 0.8), "#4d3524", (x, y, ground_height(x, y)))
    for plank in range(12):
        shape.box((1.4, 0.3, 0.07), "#a8733f", (-1.8, 1.8 + 0.34 * plank, 0.55), bevel=0.01)
    for x, y in ((-2.4, 1.9), (-1.2, 1.9), (-2.4, 3.8), (-1.2, 3.8)):
        shape.box((0.16, 0.16, 2.8), "#6b4526", (x, y, -0.5), bevel=0.02)
    return shape.ball(0.3, "#e03a1e", (1.4, 1, 0.08), sides=20).mesh("Things")


def build() -> None:
    kit.new_level()
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.35, 0.55, 0.95, 1)
    kit.sun((0.55, 0.35, -0.75), 4, "#fff2dc", width=0.5)
    kit.camera((0.5, -6.8, 2.1), (0, 1, 0), degrees=46)
    kit.add("Ground", ground())
    kit.add("Things", things())
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=64, y_subdivisions=64, size=16)
    bpy.context.object.data.materials.append(kit.water_material("Pond", wave_height=0.04))


def by_redgem(folder: Path) -> Any:
    export(folder / "scene.glb")
    shot = folder / "shot.pfm"
    options = ["--headless", "--frames", "12", "--size", f"{WIDTH}x{HEIGHT}", "--set", "msaa=4"]
    subprocess.run([REDGEM, "run", folder, *options, "--screenshot", shot], check=True)
    light = np.frombuffer(shot.read_bytes()[-WIDTH * HEIGHT * 12 :], "<f4").reshape(HEIGHT, WIDTH, 3)
    return np.dstack([light, np.ones((HEIGHT, WIDTH))])


def by_cycles(folder: Path) -> Any:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.sample_clamp_indirect = SAMPLES, False, 4
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(folder / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    return np.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(HEIGHT, WIDTH, 4)


def save_pair(left: Any, right: Any, path: Path) -> None:
    """Both are linear light, and go through the same view transform."""
    pair = bpy.data.images.new("Pair", 2 * WIDTH, HEIGHT, float_buffer=True)
    pair.pixels = np.hstack([left, right]).ravel()
    scene = bpy.context.scene
    scene.view_settings.view_transform = "Standard"
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 88
    pair.save_render(str(path.resolve()), scene=scene)


if __name__ == "__main__":
    if len(arguments()) != 1:
        sys.exit("usage: run.sh compare_pond.py PICTURE.jpg")
    build()
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = by_redgem(Path(scratch)), by_cycles(Path(scratch))
    save_pair(ours, theirs, Path(arguments()[0]))
    lower = slice(0, HEIGHT // 2)  # All water.
    print(
        "mean light of the water: redgem", ours[lower, :, :3].mean((0, 1)), "Cycles", theirs[lower, :, :3].mean((0, 1))
    )
