"""Colors and materials. Pairs run from dark to light."""

from scene_kit import Material, material

WOOD = ("#8a5a32", "#b9844c")
DARK_WOOD = ("#46291a", "#6b4226")
LEATHER = ("#54331f", "#7d4f2e")
STONE = ("#6f6c70", "#aaa39a")
IRON = ("#33363f", "#5a5f6c")
STEEL = ("#8c98ab", "#e2e9f2")
GOLD = ("#d98a14", "#ffd84a")
BONE = ("#bfb296", "#f2ead2")
RED = ("#8f1d25", "#d6403a")
PLASTER = ("#d2b98e", "#f6e8c8")
SKIN = ("#dd9a70", "#f7c59c")
DARK = "#17110f"


def metal() -> Material:
    return material("Metal", roughness=0.4, metallic=0.35)


def glowing(color: str, strength: float = 1) -> Material:
    return material(f"Glow {color} {strength}", roughness=0.4, glow=color, strength=strength)
