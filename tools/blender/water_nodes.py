"""Shader nodes that make a material look in Blender as its water properties make it look in the game."""

from collections.abc import Mapping, Sequence
from typing import Any

# Each property's default, least and greatest value, as docs/properties.md lists them.
PROPERTIES = {
    "wave_height": (0.08, 0, 10),
    "wavelength": (3, 0.05, 1000),
    "wave_speed": (1, 0, 10),
    "wave_direction": (25, -360, 360),
    "absorption_red": (0.35, 0, 10),
    "absorption_green": (0.08, 0, 10),
    "absorption_blue": (0.035, 0, 10),
    "foam_width": (0.12, 0, 1e9),
    "refraction": (0.035, 0, 0.1),
    "water_depth": (100, 0, 1e5),
}
# Light that is scattered once comes back up about this many times weaker than from a matte surface of the same color.
SCATTER_GAIN = 10


def checked(name: str, given: Mapping[str, float]) -> dict[str, float]:
    """Every water property, with the defaults for those not given."""
    for key, value in given.items():
        if key not in PROPERTIES:
            raise TypeError(f'"{name}": water has no property {key}; use one of {", ".join(PROPERTIES)}')
        _, least, most = PROPERTIES[key]
        if not isinstance(value, int | float) or not least <= value <= most:
            raise ValueError(f'"{name}": {key} is {value!r}; set it from {least:g} to {most:g}')
    return {key: float(given.get(key, default)) for key, (default, _, _) in PROPERTIES.items()}


def node(tree: Any, kind: str, at: tuple[int, int], inputs: Mapping[str | int, Any]) -> Any:
    """An input is a value, or a socket to link from."""
    made = tree.nodes.new(f"ShaderNode{kind}")
    made.location = at
    for key, value in inputs.items():
        if hasattr(value, "is_output"):
            tree.links.new(value, made.inputs[key])
        else:
            made.inputs[key].default_value = value
    return made


def wave_normal(tree: Any, water: Mapping[str, float]) -> Any:
    """Noise about as long and as steep as the engine's waves, fixed in the world as they are."""
    place = node(tree, "NewGeometry", (-1000, 0), {}).outputs["Position"]
    turn = (0, 0, water["wave_direction"] * 0.0174533)
    stretched = node(tree, "Mapping", (-800, 0), {"Vector": place, "Rotation": turn, "Scale": (1, 1.8, 1)})
    stretched.vector_type = "TEXTURE"
    shape: dict[str | int, Any] = {
        "Vector": stretched.outputs[0],
        "Scale": 2 / water["wavelength"],
        "Detail": 3,
        "Roughness": 0.45,
    }
    height = node(tree, "TexNoise", (-600, 0), shape).outputs[0]
    return node(tree, "Bump", (-400, 0), {"Height": height, "Distance": 2.2 * water["wave_height"]}).outputs[0]


def depths(tree: Any, deep: Sequence[float], water: Mapping[str, float]) -> Any:
    """A volume that stops light at the given rates, and scatters enough of that to show the deep color."""
    rates = [water[f"absorption_{channel}"] for channel in ("red", "green", "blue")]
    density = max(*rates, 1e-6)
    scattered = [rate / density * min(SCATTER_GAIN * color, 1) for rate, color in zip(rates, deep, strict=True)]
    kept = [1 - rate / density + part for rate, part in zip(rates, scattered, strict=True)]
    absorb = node(tree, "VolumeAbsorption", (0, -1000), {"Color": (*kept, 1), "Density": density})
    scatter = node(tree, "VolumeScatter", (0, -1150), {"Color": (*scattered, 1), "Density": density})
    return node(tree, "AddShader", (200, -1050), {0: absorb.outputs[0], 1: scatter.outputs[0]}).outputs[0]


def add_water_nodes(material: Any, deep: Sequence[float], roughness: float, water: Mapping[str, float]) -> None:
    """Cycles gets real glass over a volume. Eevee and the glTF exporter read the Principled BSDF."""
    tree = material.node_tree
    tree.nodes.clear()
    normal, index = wave_normal(tree, water), 1 + 0.333 * water["refraction"] / PROPERTIES["refraction"][0]
    finish: dict[str | int, Any] = {"Roughness": roughness, "Normal": normal}
    glass = node(tree, "BsdfGlass", (-200, -750), finish | {"Color": (1, 1, 1, 1), "IOR": max(index, 1.001)})
    # Cycles hardly finds the sun through glass, so the rays that light the bottom pass straight through instead.
    ray = node(tree, "LightPath", (-600, -400), {}).outputs
    lighting = node(tree, "Math", (-400, -500), {0: ray["Is Shadow Ray"], 1: ray["Is Diffuse Ray"]})
    lighting.use_clamp = True
    clear = node(tree, "BsdfTransparent", (-200, -950), {"Color": (1, 1, 1, 1)})
    surface = node(tree, "MixShader", (200, -800), {0: lighting.outputs[0], 1: glass.outputs[0], 2: clear.outputs[0]})
    traced = node(tree, "OutputMaterial", (400, -900), {0: surface.outputs[0], "Volume": depths(tree, deep, water)})
    traced.target = "CYCLES"
    plain = node(tree, "BsdfPrincipled", (-100, 300), finish | {"Base Color": (*deep, 1)})
    drawn = node(tree, "OutputMaterial", (400, 300), {0: plain.outputs[0]})
    drawn.target = "EEVEE"
    drawn.is_active_output = True
    material.cycles.homogeneous_volume = True
    material.diffuse_color, material.roughness = (*deep, 1), roughness
