"""The ground's layers, and the sky."""

from pathlib import Path

from showroom import skies
from showroom.pictures import Field, blend, noise, rgb, save, smoothstep
from valley.textures import SIDE, mottled, rock

# The game's scene.json aims its sun the same way, and its fog has the horizon's color.
MORNING = skies.Sky(("#b2ced0", "#b5d2d6", "#8bb8dc", "#5a92d0"), (-0.72, -0.35, 0.6), "#f0cf94", "#fff4dc", "#b4c6cc")


def litter() -> Field:
    """Fallen needles, with cushions of moss."""
    moss = smoothstep(-0.3, 0.7, noise(SIDE, 42, 1.5, 5))
    return blend(mottled("#4a3822", "#6e5230", 40, 0.26), mottled("#38521e", "#5c762a", 44, 0.2), moss)


def earth() -> Field:
    pebbles = smoothstep(1.7, 2.1, noise(SIDE, 52, 3, 70))
    return blend(mottled("#6c5338", "#8f734e", 50, 0.09), rgb("#9d9482"), pebbles * 0.8)


def build(images: Path) -> None:
    save(images / "grass.jpg", mottled("#47632a", "#73873a", 10, 0.16))
    save(images / "litter.jpg", litter())
    save(images / "earth.jpg", earth())
    save(images / "rock.jpg", rock())
    save(images / "sky.jpg", skies.paint(MORNING, 2048) * 0.85)
