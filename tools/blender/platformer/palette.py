"""Colors and materials. Every material is vertex paint with plain factors, so that one shader draws them all."""

from dataclasses import dataclass

from scene_kit import Material, material

WOOD = ("#a86a36", "#d99a55")
DARK_WOOD = ("#5c3a24", "#84552f")
STONE = ("#8d8fa3", "#cfcbd0")
IRON = ("#343a52", "#555d7d")
CREAM = ("#e8d2ae", "#fff4de")
RED = ("#c2273a", "#f5504a")
BLUE = ("#2374c4", "#3fb0f0")
GOLD = ("#f09a12", "#ffd83d")
LAMPLIGHT = "#ffb459"


@dataclass(frozen=True)
class Season:
    """Pairs run from dark to light."""

    name: str
    grass: tuple[str, str]
    soil: tuple[str, str]
    rock: tuple[str, str]
    leaves: tuple[tuple[str, str], ...]
    needles: tuple[str, str]
    petals: tuple[str, ...]
    cloud: tuple[str, str]
    cloud_glow: str

    def __str__(self) -> str:
        return self.name


DAY = Season(
    "day",
    grass=("#3f9e35", "#8ccd3f"),
    soil=("#a9663a", "#d99a5b"),
    rock=("#6f6484", "#b08a72"),
    leaves=(("#23843c", "#8fd648"), ("#e0568f", "#ffc0d6"), ("#e0701e", "#ffcb45")),
    needles=("#146048", "#3fa85c"),
    petals=("#ffffff", "#ff5f7e", "#ffd23d", "#9d7bff"),
    cloud=("#c3d6f5", "#ffffff"),
    cloud_glow="#8794a8",
)
DUSK = Season(
    "dusk",
    grass=("#23867c", "#58bd8a"),
    soil=("#744a72", "#a8708a"),
    rock=("#3f3a70", "#75588f"),
    leaves=(("#6b35b0", "#d081f0"), ("#c23a78", "#ff8fa8"), ("#d65a2a", "#ffb04a")),
    needles=("#17476b", "#3490a0"),
    petals=("#b5f4ff", "#ff8ad0", "#ffe08a", "#c0a0ff"),
    cloud=("#9a78c4", "#ffd0c4"),
    cloud_glow="#5c3c66",
)


def glossy() -> Material:
    return material("Glossy", roughness=0.3)


def gold() -> Material:
    return material("Gold", roughness=0.3, metallic=0.55, glow="#c86400", strength=0.5)


def glowing(color: str, strength: float = 1) -> Material:
    return material(f"Glow {color} {strength}", roughness=0.35, glow=color, strength=strength)
