"""Rows of balls on steps, each row varying one side of a material."""

import math

import numpy as np
import scene_kit as kit
from shape_kit import Shape

from showroom import pictures
from showroom.finishes import brass, finish
from showroom.surfaces import Model

COLUMNS = 7
SPACING, RADIUS = 0.95, 0.29


def patterned() -> list[kit.Material]:
    u, v = pictures.grid(128)
    heights = {
        "dimples": -np.maximum(0.17 - (u - 0.5) ** 2 - (v - 0.5) ** 2, 0) * 0.6,
        "hammered": pictures.noise(128, 1, slope=4, largest=3) * 0.015,
        "quilted": np.abs(np.sin((u + v) * math.pi) * np.sin((u - v) * math.pi)) ** 0.6 * 0.12,
        "ribbed": np.sin((u + v) * math.tau) * 0.06,
    }
    bumps = {name: pictures.normal_map(f"{name}.jpg", height) for name, height in heights.items()}
    return [
        finish("Golf ball", "#f4f4f0", bumps["dimples"], roughness=0.3),
        finish("Hammered copper", "#f6a583", bumps["hammered"], metallic=1, roughness=0.2),
        finish("Quilted leather", "#7a3418", bumps["quilted"], roughness=0.42),
        finish("Ribbed steel", "#d5d9de", bumps["ribbed"], metallic=1, roughness=0.25),
        finish("Coated ribs", "#18894f", bumps["ribbed"], metallic=1, roughness=0.4, coat=1, coat_roughness=0.03),
        finish("Cyan glow", "#082028", glow="#20c8ff", strength=1.5, roughness=0.3),
        finish("Rose glow", "#280810", glow="#ff3870", strength=2, roughness=0.3),
    ]


def build() -> None:
    shares = [column / (COLUMNS - 1) for column in range(COLUMNS)]
    rows = [
        patterned(),
        [finish(f"Specular {share:.2f}", "#12386e", roughness=0.15, specular=share) for share in shares],
        [finish(f"Plastic {share:.2f}", "#c8281e", roughness=share) for share in shares],
        [finish(f"Gold {share:.2f}", "#ffd584", metallic=1, roughness=share * 0.8) for share in shares],
    ]
    ball = Model().ball(RADIUS, rows[0][0], steps=(36, 20), repeats=(16, 8)).mesh("Ball")
    stand = Model().ring(0.13, 0.025, brass(), steps=(20, 6)).mesh("Stand")
    for tier, row in enumerate(rows):
        y, top = 7.5 + 0.8 * tier, 0.3 + 0.52 * tier
        step = Shape(kit.material("Slate", roughness=0.45)).box((7.1, 0.8, top), "#4a4e55", (0, 0, top / 2), 0.015)
        kit.add("Step", step.mesh("Step"), (0, y, 0), collider="box")
        for column, material in enumerate(row):
            x = (column - COLUMNS // 2) * SPACING
            kit.add("Stand", stand, (x, y, top + 0.02))
            slot = kit.add(material.name, ball, (x, y, top + RADIUS + 0.005)).material_slots[0]
            slot.link, slot.material = "OBJECT", material
