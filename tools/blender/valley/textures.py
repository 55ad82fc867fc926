"""The ground's layers, and the sky."""

from pathlib import Path

import numpy as np
from showroom import skies
from showroom.pictures import Field, blend, noise, rgb, save, smoothstep

SIDE = 512
# The game's scene.json aims its sun the same way.
AFTERNOON = skies.Sky(
    ("#e6e6dc", "#a9cbec", "#5f9be0", "#2f66bd"), (-0.86, -0.28, 0.42), "#e0c090", "#fff6e8", "#a9b8d2"
)


def mottled(dark: str, light: str, seed: int, grain: float) -> Field:
    color = blend(rgb(dark), rgb(light), smoothstep(-1.8, 1.8, noise(SIDE, seed, 1.3, 5)))
    return color * (1 + grain * noise(SIDE, seed + 1, 0.6, 60))[..., None]


def rock() -> Field:
    cracks = smoothstep(0.12, 0, np.abs(noise(SIDE, 31, 2.3, 7))) + smoothstep(0.1, 0, np.abs(noise(SIDE, 32, 2, 14)))
    lichen = smoothstep(0.9, 1.9, noise(SIDE, 33, 1.4, 8))
    return blend(mottled("#5a534e", "#80756a", 30, 0.1), rgb("#6f7350"), lichen * 0.6) * (1 - 0.2 * cracks)[..., None]


def build(images: Path) -> None:
    save(images / "grass.jpg", mottled("#4e6328", "#7c8340", 10, 0.16))
    save(images / "needles.jpg", mottled("#39481f", "#5e5a2c", 20, 0.2))
    save(images / "rock.jpg", rock())
    save(images / "sky.jpg", skies.paint(AFTERNOON, 3072) * 0.85)
