"""The three sky pictures, the World that shows the first of them, and the sun."""

import math
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
import scene_kit as kit
from world_sky import radiance_bytes

from showroom.pictures import Field, blend, noise, rgb, save, smoothstep


@dataclass
class Sky:
    bands: tuple[str, str, str, str]  # From the horizon to the zenith.
    toward_sun: kit.Triple  # The game's moods.rb aims the sun light the same way.
    halo: str
    cloud_lit: str
    cloud_shaded: str


DAY = Sky(("#d5e4ee", "#a3c8ee", "#659fe2", "#3f74c4"), (0.74, -0.42, 0.52), "#c8bca0", "#ffffff", "#b4c2d8")
DUSK = Sky(("#f7b070", "#a8889c", "#4a64a4", "#28428a"), (0.5, 0.85, 0.15), "#ffab4d", "#f0a888", "#4c5484")
NIGHT = Sky(("#6a7cb0", "#3c4e88", "#222e5e", "#141a3c"), (-0.45, 0.8, 0.4), "#5a6c98", "#8492bc", "#2a3358")


def directions(width: int) -> Field:
    around, up = np.meshgrid(
        (0.5 - (np.arange(width) + 0.5) / width) * math.tau, ((np.arange(width // 2) + 0.5) * 2 / width - 0.5) * math.pi
    )
    return np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])


def sample(field: Field, x: Field, y: Field) -> Field:
    """Blends the four nearest values of a field that repeats each unit."""
    side = len(field)
    (left, across), (low, up) = np.divmod(x * side, 1), np.divmod(y * side, 1)
    return sum(
        field[(low.astype(int) + row) % side, (left.astype(int) + column) % side]
        * (up if row else 1 - up)
        * (across if column else 1 - across)
        for row in (0, 1)
        for column in (0, 1)
    )


def paint(sky: Sky, width: int, stars: float = 0) -> Field:
    """`stars` is the share of pixels that hold one."""
    x, y, z = np.moveaxis(rays := directions(width), 2, 0)
    sun = np.array(sky.toward_sun) / np.linalg.norm(sky.toward_sun)
    height = np.maximum(z, 0)
    bands = np.array([rgb(band) for band in sky.bands])
    light = np.dstack([np.interp(height**0.6, (0, 0.25, 0.55, 1), channel) for channel in bands.T])
    halo = np.exp((rays @ sun - 1) * 14)
    light = light + rgb(sky.halo) * halo[..., None] * 0.5
    chance = np.random.default_rng(3)
    light += ((chance.random(z.shape) < stars * (1 - z * z)) * chance.random(z.shape) ** 4 * height**0.5)[..., None]

    # A flat layer seen in perspective. It is lit where it thins toward the sun.
    clouds, reach = noise(512, 11, slope=1.9, largest=5), 0.11 / (height + 0.16)
    density = sample(clouds, x * reach, y * reach)
    sunward = sample(clouds, x * reach * 0.975 + sun[0] * 0.006, y * reach * 0.975 + sun[1] * 0.006)
    lit = blend(rgb(sky.cloud_shaded), rgb(sky.cloud_lit) * 1.15, smoothstep(-0.6, 0.4, density - sunward))
    light = blend(light, lit, smoothstep(0.25, 1.3, density) * smoothstep(0.01, 0.14, z) * 0.95)
    return blend(light, bands[1] * 0.35, smoothstep(0, 0.12, -z))


def write_radiance(path: Path, light: Field) -> None:
    image = bpy.data.images.new(path.stem, light.shape[1], len(light), float_buffer=True)
    image.pixels.foreach_set(np.dstack([light, np.ones(light.shape[:2])]).astype(np.float32).ravel())
    path.write_bytes(radiance_bytes(image))
    bpy.data.images.remove(image)


def build(images: Path) -> None:
    """There is no environment object: the export makes one from the World and the sun's width."""
    images.mkdir(parents=True, exist_ok=True)
    write_radiance(images / "day.hdr", paint(DAY, 1024))
    save(images / "dusk.jpg", paint(DUSK, 2048) * 0.7)
    save(images / "night.jpg", paint(NIGHT, 3072, stars=0.003))
    world = bpy.context.scene.world = bpy.data.worlds.new("Day")
    world.use_nodes = True
    picture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    picture.image, picture.location = bpy.data.images.load(str(images / "day.hdr")), (-300, 300)
    picture.image.filepath_raw = "//images/day.hdr"  # Beside the .blend, wherever that is moved.
    world.node_tree.links.new(picture.outputs["Color"], world.node_tree.nodes["Background"].inputs["Color"])
    kit.sun([-axis for axis in DAY.toward_sun], 4.4, "#fff0d8", width=1.5)
