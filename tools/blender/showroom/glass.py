"""A table of things that light passes through: glass, blended panes and dithered fur."""

import bpy
import numpy as np
import scene_kit as kit
from shape_kit import Shape

from showroom import pictures
from showroom.finishes import brass, finish
from showroom.surfaces import Model
from showroom.terrace import PLASTER, STONE

TOP = 0.85
BOTTLE = [(0, 0), (0.13, 0.02), (0.2, 0.2), (0.16, 0.42), (0.055, 0.62), (0.045, 0.82), (0.075, 0.9)]
JAR = [(0, 0), (0.14, 0.02), (0.25, 0.2), (0.22, 0.4), (0.12, 0.52), (0.15, 0.6)]
FUR_SHELLS = 12


def glass(name: str, color: str, roughness: float, ior: float) -> kit.Material:
    """Solid glass. Blender exports a thickness only from a node group of this name."""
    settings = bpy.data.node_groups.get("glTF Material Output")
    if not settings:
        settings = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
        if hasattr(settings, "interface"):  # Since 4.0.
            settings.interface.new_socket("Thickness", socket_type="NodeSocketFloat")
        else:
            settings.inputs.new("NodeSocketFloat", "Thickness")
    made = finish(name, color, transmission=1, roughness=roughness, ior=ior)
    node = made.node_tree.nodes.new("ShaderNodeGroup")
    node.node_tree, node.location = settings, (300, 0)
    node.inputs["Thickness"].default_value = 0.6
    return made


def fur() -> kit.Mesh:
    """Shells that thin out toward the tips of the hairs."""
    hairs = pictures.noise(96, 8, slope=1.2, largest=16)
    model = Model().ball(0.2, finish("Hide", "#a8500f", roughness=1), steps=(20, 12))
    for shell in range(FUR_SHELLS):
        out = (shell + 1) / FUR_SHELLS
        color = pictures.blend(pictures.rgb("#c8661a"), pictures.rgb("#ffdca0"), np.full(hairs.shape, out))
        alpha = pictures.smoothstep(-0.5, 0.5, hairs + 0.6 - 2 * out) * 0.8
        picture = pictures.texture(f"fur_{shell}.png", np.dstack([color, np.round(alpha * 8) / 8]))
        material = finish(f"Fur {shell}", picture, see_through="BLEND", roughness=1)
        material["transparency"] = "dithered"
        model.ball(0.2 + 0.1 * out, material, (0, 0, -0.025 * out * out), steps=(20, 12), repeats=(4, 2))
    return model.mesh("Fur")


def build() -> None:
    slab = Shape().box((4, 1.1, 0.1), PLASTER, (0, 0, TOP - 0.05), bevel=0.02)
    for side in (-1, 1):
        slab.box((0.3, 0.85, TOP - 0.1), STONE, (side * 1.5, 0, TOP / 2 - 0.05), bevel=0.02)
    table = kit.add("Table", slab.mesh("Table"), (10.5, -6.5, 0), collider="box")
    wares = {
        "Bottle": (Model().vase(BOTTLE, glass("Green glass", "#8fe0b0", 0.02, 1.5)), -1.55),
        "Water drop": (Model().ball(0.24, glass("Clear water", "#ffffff", 0, 1.33), (0, 0, 0.24)), -0.95),
        "Jar": (Model().vase(JAR, glass("Amber glass", "#ffc060", 0.05, 1.5)), -0.33),
        "Diamond ball": (Model().ball(0.24, glass("Diamond", "#ffffff", 0, 2.4), (0, 0, 0.24)), 0.3),
        "Frosted bottle": (Model().vase(BOTTLE, glass("Frosted glass", "#d8ecff", 0.35, 1.5)), 0.87),
    }
    for name, (model, x) in wares.items():
        kit.add(name, model.mesh(name), (x, -0.1, TOP), parent=table)
    kit.add("Fur ball", fur(), (1.5, -0.1, TOP + 0.28), parent=table, sway=False)

    for index, color in enumerate(("#ff3b30", "#ffb400", "#1e90ff")):
        pane = finish(f"Pane {index}", color, see_through="BLEND", alpha=0.5, roughness=0.05)
        model = Model().card((-0.42, 0, 0.15), (0.84, 0, 0), (0, 0, 2.3), pane)
        for x in (-0.42, 0.42):
            model.tube([(x, 0, 0), (x, 0, 2.5)], (0.018, 0.018), brass())
        for z in (0.15, 2.45):
            model.tube([(-0.42, 0, z), (0.42, 0, z)], (0.014, 0.014), brass())
        at = (2.75 + 0.55 * index, 0.9 - 0.4 * index, 0)
        kit.add("Pane", model.mesh("Pane"), at, turn=(0, 0, 8), parent=table)
