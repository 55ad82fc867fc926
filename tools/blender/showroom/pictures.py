"""Paints textures with NumPy. Rows run from the bottom up, as in Blender, and colors are linear."""

import tempfile
from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np
from scene_kit import linear

Field: TypeAlias = Any  # An array of numbers or of colors, one a pixel.
Image: TypeAlias = Any


def rgb(color: str) -> Field:
    return np.array(linear(color))


def smoothstep(low: float, high: float, value: Field) -> Field:
    share = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def blend(under: Field, over: Field, share: Field) -> Field:
    return under + (over - under) * share[..., None]


def grid(side: int) -> tuple[Field, Field]:
    """U and V at the middle of each pixel."""
    u, v = np.meshgrid(*[(np.arange(side) + 0.5) / side] * 2)
    return u, v


def noise(side: int, seed: int, slope: float = 1.5, largest: float = 2) -> Field:
    """Tiles, with a deviation of 1. A steeper `slope` is smoother; `largest` features fit that often across."""
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 2))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(side, side)))
    field = np.fft.ifft2(spectrum * (waves > 0) / np.hypot(waves, largest) ** slope).real
    return field / field.std()


def save(path: Path, pixels: Field, encode: bool = True) -> None:
    """Writes a .png or .jpg. Four channels keep their alpha."""
    height, width, channels = pixels.shape
    stored = np.ones((height, width, 4), np.float32)
    stored[..., :channels] = np.clip(pixels, 0, 1)
    if encode:
        light = stored[..., :3]
        stored[..., :3] = np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    image = bpy.data.images.new(path.stem, width, height, alpha=channels == 4)
    image.pixels.foreach_set(stored.ravel())
    image.filepath_raw, image.file_format = str(path), "JPEG" if path.suffix == ".jpg" else "PNG"
    image.save()
    bpy.data.images.remove(image)


def texture(name: str, pixels: Field, is_color: bool = True) -> Image:
    """A picture packed into the .blend, in the format that its name ends with."""
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder, name), pixels, is_color)
        image = bpy.data.images.load(str(Path(folder, name)))
        image.pack()
    image.filepath_raw = image.packed_files[0].filepath = f"//{name}"
    image.colorspace_settings.name = "sRGB" if is_color else "Non-Color"
    return image


def normal_map(name: str, height: Field) -> Image:
    """`height` is in widths of the picture."""
    slopes = [(np.roll(height, 1, axis) - np.roll(height, -1, axis)) * len(height) / 2 for axis in (1, 0)]
    normals = np.dstack([*slopes, np.ones_like(height)])
    return texture(name, normals / np.linalg.norm(normals, axis=2, keepdims=True) / 2 + 0.5, is_color=False)
