"""Principled materials, for meshes that have UVs rather than vertex paint."""

from typing import Any

import bpy
from scene_kit import Material, linear

from showroom.pictures import Image

# Each input's names, in Blender 4 and then in 3.
INPUTS = {
    "roughness": ("Roughness",),
    "metallic": ("Metallic",),
    "alpha": ("Alpha",),
    "ior": ("IOR",),
    "specular": ("Specular IOR Level", "Specular"),
    "transmission": ("Transmission Weight", "Transmission"),
    "coat": ("Coat Weight", "Clearcoat"),
    "coat_roughness": ("Coat Roughness", "Clearcoat Roughness"),
    "glow": ("Emission Color", "Emission"),
    "strength": ("Emission Strength",),
}


def finish(name: str, color: str | Image, bumps: Image = None, see_through: str = "OPAQUE", **inputs: Any) -> Material:
    """`see_through` is a blend mode: "CLIP" or "BLEND" use the picture's alpha. Each name is made once."""
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.blend_method = see_through
    made.use_backface_culling = see_through == "OPAQUE"
    nodes, link = made.node_tree.nodes, made.node_tree.links.new
    surface = next(node for node in nodes if node.type == "BSDF_PRINCIPLED").inputs

    def picture(image: Image, height: float) -> Any:
        node = nodes.new("ShaderNodeTexImage")
        node.image, node.location = image, (-600, height)
        return node.outputs

    for key, value in inputs.items():
        socket = next(surface[known] for known in INPUTS[key] if known in surface)
        socket.default_value = (*linear(value), 1) if isinstance(value, str) else value
    if isinstance(color, str):
        surface["Base Color"].default_value = (*linear(color), 1)
    else:
        paint = picture(color, 300)
        link(paint["Color"], surface["Base Color"])
        if see_through != "OPAQUE":
            link(paint["Alpha"], surface["Alpha"])
    if bumps:
        decoder = nodes.new("ShaderNodeNormalMap")
        decoder.location = (-250, -200)
        link(picture(bumps, -200)["Color"], decoder.inputs["Color"])
        link(decoder.outputs["Normal"], surface["Normal"])
    return made


def chrome() -> Material:
    return finish("Chrome", "#f2f2f2", metallic=1, roughness=0.1)


def brass() -> Material:
    return finish("Brass", "#f0c474", metallic=1, roughness=0.28)


def lamp_glass() -> Material:
    """The game's moods set how brightly it glows."""
    return finish("Lamp glass", "#fff0d8", roughness=0.3, glow="#ffb45e", strength=1)
