"""Turns Blender's World, which glTF cannot hold, into the properties of an environment object."""

import math
import tempfile
from array import array
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from shader_nodes import active_output, source

SIGNATURES = {b"#?RADIANCE": ".hdr", b"#?RGBE": ".hdr", b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg"}
WIDEST_READ = 8192  # The engine's limit, in pixels.
RENDERED_WIDTH = 1024


def replace_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export") as drafts:
        draft = Path(drafts, path.name)
        draft.write_bytes(content)
        draft.replace(path)


def plain_sky(color: Any, strength: float) -> dict[str, Any]:
    peak = max(*color[:3], 1)
    shade = [channel / peak for channel in color[:3]]
    return {"sky_top": shade, "sky_horizon": shade, "ground_color": shade, "sky_intensity": strength * peak}


def stored_bytes(image: Any) -> bytes:
    """The picture's file, or nothing if Blender shows something other than a file."""
    if image.source != "FILE" or image.is_dirty:
        return b""
    if image.packed_file:
        return bytes(image.packed_file.data)
    return Path(bpy.path.abspath(image.filepath, library=image.library)).read_bytes()


def radiance_scene(undo: ExitStack) -> Any:
    """An empty scene whose pictures are saved as .hdr."""
    scene = bpy.data.scenes.new("Exported sky")
    undo.callback(bpy.data.scenes.remove, scene)
    scene.render.image_settings.file_format = "HDR"
    return scene


def radiance_bytes(image: Any) -> bytes:
    """The picture's linear light as a Radiance file."""
    width, height = image.size
    pixels = array("f", bytes(width * height * 16))
    image.pixels.foreach_get(pixels)
    if not image.is_float and image.colorspace_settings.name == "sRGB":
        decoded = [v / 255 / 12.92 if v < 11 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in range(256)]
        pixels = array("f", (decoded[round(value * 255)] for value in pixels))
    with ExitStack() as undo:
        copy = bpy.data.images.new("Exported sky", width, height, float_buffer=True)
        undo.callback(bpy.data.images.remove, copy)
        copy.pixels.foreach_set(pixels)
        if (excess := max(width, height) / WIDEST_READ) > 1:
            copy.scale(round(width / excess), max(round(height / excess), 1))
        path = Path(undo.enter_context(tempfile.TemporaryDirectory()), "sky.hdr")
        copy.save_render(str(path), scene=radiance_scene(undo))  # Plain `save` would encode the light as sRGB.
        content = path.read_bytes()
    return content


def write_picture(image: Any, images: Path) -> str:
    """Returns the file's name. One that the engine reads as Blender does is copied; any other becomes .hdr."""
    if not all(image.size):
        raise ValueError(f'the World\'s picture "{image.name}" is missing from {image.filepath}; find or remove it')
    content = stored_bytes(image)
    suffix = next((suffix for start, suffix in SIGNATURES.items() if content.startswith(start)), None)
    misread = suffix != ".hdr" and image.colorspace_settings.name != "sRGB"
    if not suffix or misread or max(image.size) > WIDEST_READ:
        content, suffix = radiance_bytes(image), ".hdr"
    name = Path(image.filepath.replace("\\", "/")).stem or bpy.path.clean_name(image.name)
    replace_file(images / (name + suffix), content)
    return name + suffix


def turn_of(texture: Any) -> float | None:
    """Degrees that the picture is turned about the vertical, or None if it is mapped in any other way."""
    degrees = 0.0
    socket = source(texture.inputs["Vector"])
    if not socket:
        return degrees
    while socket and socket.node.type == "MAPPING":
        inputs = socket.node.inputs
        if any(entry.is_linked for entry in inputs[1:]):
            return None
        *tilt, turn = inputs["Rotation"].default_value
        shift = inputs["Location"].default_value if "Location" in inputs else ()
        if any(abs(value) > 1e-4 for value in (*tilt, *shift, *(s - 1 for s in inputs["Scale"].default_value))):
            return None
        # Every type but Texture turns the direction that is looked up, and so the picture the other way.
        degrees += math.degrees(turn if socket.node.vector_type == "TEXTURE" else -turn)
        socket = source(inputs["Vector"])
    return degrees if socket and socket.node.type == "TEX_COORD" and socket.name == "Generated" else None


def render_world(world: Any, path: Path) -> None:
    """Has Cycles draw the World alone, all around, with +X in the middle."""
    with ExitStack() as undo:
        lens = bpy.data.cameras.new("Panorama")
        undo.callback(bpy.data.cameras.remove, lens)
        scene = radiance_scene(undo)
        lens.type = "PANO"
        (lens if hasattr(lens, "panorama_type") else lens.cycles).panorama_type = "EQUIRECTANGULAR"  # Moved in 4.0.
        scene.world, scene.camera = world, bpy.data.objects.new("Panorama", lens)
        scene.collection.objects.link(scene.camera)
        scene.camera.rotation_euler = (math.pi / 2, 0, -math.pi / 2)
        scene.render.engine = "CYCLES"
        scene.cycles.samples, scene.cycles.use_denoising = 1, False
        scene.render.resolution_x, scene.render.resolution_y = RENDERED_WIDTH, RENDERED_WIDTH // 2
        scene.render.filepath = str(Path(undo.enter_context(tempfile.TemporaryDirectory()), "sky.hdr"))
        bpy.ops.render.render(write_still=True, scene=scene.name)
        replace_file(path, Path(scene.render.filepath).read_bytes())


def simple_sky(background: Any, images: Path) -> dict[str, Any] | None:
    """From a Background node with a color or an upright picture; None for anything else."""
    if background.type != "BACKGROUND" or source(background.inputs["Strength"]):
        return None
    strength, color = background.inputs["Strength"].default_value, source(background.inputs["Color"])
    if not color:
        return plain_sky(background.inputs["Color"].default_value, strength)
    texture = color.node
    if texture.type != "TEX_ENVIRONMENT" or not texture.image or texture.projection != "EQUIRECTANGULAR":
        return None
    if (degrees := turn_of(texture)) is None:
        return None
    return {"sky_image": write_picture(texture.image, images), "sky_rotation": degrees, "sky_intensity": strength}


def sky_properties(world: Any, level: Path) -> dict[str, Any]:
    """Writes any picture that they name into the images/ of the game that `level` belongs to."""
    folder = level.resolve().parent
    images = (folder.parent if folder.name.lower() == "scenes" else folder) / "images"
    if not world.use_nodes:
        return plain_sky(world.color, 1)
    output = active_output(world.node_tree)
    surface = output and source(output.inputs["Surface"])
    if not surface:
        return plain_sky((0, 0, 0), 1)
    if simple := simple_sky(surface.node, images):
        return simple
    name = f"{level.stem}_world.hdr"
    render_world(world, images / name)
    return {"sky_image": name}
