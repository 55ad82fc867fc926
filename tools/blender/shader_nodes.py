"""Reads shader node trees, and finds the nodes of a material that glTF cannot hold."""

from collections.abc import Iterator
from typing import Any

# What Blender's glTF exporter understands wherever it usually stands.
EXPORTED = {
    "ADD_SHADER",
    "ATTRIBUTE",
    "BACKGROUND",
    "BSDF_PRINCIPLED",
    "BSDF_TRANSPARENT",
    "EMISSION",
    "LIGHT_PATH",
    "MAPPING",
    "NORMAL_MAP",
    "RGB",
    "SEPARATE_COLOR",
    "SEPRGB",
    "UVMAP",
    "VALUE",
    "VERTEX_COLOR",
}
# A factor on a texture, or the cutoff of a mask.
EXPORTED_MATH = {"MULTIPLY", "ROUND", "LESS_THAN", "GREATER_THAN", "SUBTRACT"}


def active_output(tree: Any) -> Any:
    return tree.get_output_node("CYCLES") or tree.get_output_node("EEVEE")


def source(socket: Any) -> Any:
    """The output socket that feeds an input, past reroutes and muted nodes, or None."""
    link = next((link for link in socket.links if not link.is_muted), None)
    if not link:
        return None
    node = link.from_node
    if node.type == "REROUTE":
        return source(node.inputs[0])
    if node.mute:
        through = [inner.from_socket for inner in node.internal_links if inner.to_socket == link.from_socket]
        return source(through[0]) if through else None
    return link.from_socket


def feeding(node: Any) -> list[Any]:
    return [socket for entry in node.inputs if entry.enabled and (socket := source(entry))]


def is_exported(socket: Any) -> bool:
    node = socket.node
    match node.type:
        case "TEX_IMAGE":
            return bool(node.projection == "FLAT")
        case "TEX_COORD":
            return bool(socket.name == "UV")
        case "MIX" | "MIX_RGB":
            return bool(node.blend_type == "MULTIPLY")
        case "MATH":
            return node.operation in EXPORTED_MATH
        case "MIX_SHADER":
            return any(given.node.type == "BSDF_TRANSPARENT" for given in feeding(node))
    return node.type in EXPORTED


def lost_upstream(node: Any, seen: set[Any]) -> Iterator[str]:
    for socket in feeding(node):
        if socket in seen:
            continue
        seen.add(socket)
        if not is_exported(socket):
            yield socket.node.label or socket.node.name
        yield from lost_upstream(socket.node, seen)


def lost_nodes(material: Any) -> list[str]:
    """The names of the nodes that shape the material in Blender and will not in the game."""
    output = material.use_nodes and active_output(material.node_tree)
    if not output:
        return []
    beside_surface = [source(output.inputs[name]) for name in ("Volume", "Displacement")]
    return sorted({*lost_upstream(output, set()), *(socket.node.name for socket in beside_surface if socket)})
