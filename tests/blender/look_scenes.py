"""Runs in Blender for look_test.py: exports small scenes, each with Cycles' picture of it."""

import math

import bpy
import numpy as np
import scene_kit as kit
from export_scene import export

FOLDER = kit.game_folder()


def contents():
    data = bpy.data
    kinds = (data.objects, data.lights, data.images, data.scenes, data.cameras)
    return [(item.name, sorted(set(item.keys()) - {"cycles"})) for kind in kinds for item in kind]


def export_untouched(path):
    before = contents()
    export(FOLDER / path)
    assert [entry for entry in contents() if entry[0] != "Render Result"] == before


def finish(name, level="scene.gltf"):
    export_untouched(f"{name}/{level}")
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 16, False
    scene.render.resolution_x, scene.render.resolution_y = 48, 32
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(FOLDER / name / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    np.save(FOLDER / name / "cycles.npy", np.array(bpy.data.images.load(scene.render.filepath).pixels))


def start(color=(0, 0, 0), strength=1):
    kit.new_level()
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    world.use_nodes = True
    background = world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = (*color, 1)
    background.inputs["Strength"].default_value = strength
    world.cycles.sampling_method = "NONE"
    return world.node_tree


def compass(suffix, file_format):
    """A sky with another color in every direction."""
    image = bpy.data.images.new("Made", 128, 64, float_buffer=suffix == "exr")
    up, around = np.mgrid[0:1:64j, 0 : math.tau : 128j]
    image.pixels = np.dstack([0.5 + 0.5 * np.cos(around), 0.5 + 0.5 * np.sin(around), up, np.ones_like(up)]).ravel()
    image.filepath_raw, image.file_format = str(FOLDER / f"compass.{suffix}"), file_format
    image.save()
    return bpy.data.images.load(image.filepath_raw)


def sky_picture(tree, image, degrees, vector_type="POINT"):
    place, mapping, texture = (tree.nodes.new(f"ShaderNode{n}") for n in ("TexCoord", "Mapping", "TexEnvironment"))
    texture.image, mapping.vector_type = image, vector_type
    mapping.inputs["Rotation"].default_value = kit.rotation(degrees)
    tree.links.new(place.outputs["Generated"], mapping.inputs["Vector"])
    tree.links.new(mapping.outputs[0], texture.inputs["Vector"])
    tree.links.new(texture.outputs[0], tree.nodes["Background"].inputs["Color"])
    kit.camera((0, 0, 0), (1, 2, 0.5), degrees=70)


def floor(name):
    bpy.ops.mesh.primitive_plane_add(size=40)
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Roughness"].default_value = 1
    bpy.context.object.data.materials.append(material)
    return material.node_tree


def area_light(name, size, stretch=1, spread=180):
    start()
    floor("Plain")
    light = bpy.data.lights.new("Panel", "AREA")
    light.energy, light.color, light.size, light.spread = 100, (1, 0.7, 0.4), size, math.radians(spread)
    kit.add("Panel", light, (0.5, 0, 2.5), turn=(10, 0, 20), scale=(stretch, 1, 1))
    kit.camera((0, -1, 6), (0, 0, 0))
    finish(name)


start((0.2, 0.5, 2), 0.7)
kit.camera((0, 0, 0), (1, 0, 0))
finish("color")

sky_picture(start(strength=2), compass("exr", "OPEN_EXR"), (0, 0, 70))
finish("exr")

sky_picture(start(), picture := compass("png", "PNG"), (0, 0, 70), "TEXTURE")
picture.pack()
(FOLDER / "compass.png").unlink()
finish("packed_png", "scenes/cave.glb")

sky_picture(start(), compass("exr", "OPEN_EXR"), (30, 0, 70))
finish("tilted")

area_light("small_area", 0.3)
area_light("long_area", 1, stretch=4)
area_light("narrow_area", 0.3, spread=100)

start((1, 0, 0))
environment = kit.environment(sky_top="#102030")
kit.sun((0, 0, -1)).data.angle = math.radians(5)
export_untouched("own_environment/scene.gltf")
environment["shadow_softness"] = 0
marble = floor("Marble")
marble.links.new(marble.nodes.new("ShaderNodeTexNoise").outputs[0], marble.nodes["Principled BSDF"].inputs[0])
export_untouched("own_softness/scene.gltf")

sky_picture(start(), picture := bpy.data.images.new("Gone", 1, 1), (0, 0, 0))
picture.source, picture.filepath = "FILE", str(FOLDER / "gone.hdr")
try:
    export(FOLDER / "missing/scene.glb")
except ValueError as problem:
    (FOLDER / "missing.txt").write_text(str(problem))
