"""The visitor, the views, and the places that the tour stops at."""

from typing import Any

import bpy
import scene_kit as kit
from shape_kit import Shape

from showroom import lanterns
from showroom.finishes import finish
from showroom.surfaces import Model

# A title, a caption, the point looked at, and the camera's yaw, pitch and distance from there.
EXHIBITS = [
    ("Terrace", "A sky picture, a sun and soft shadows", (-1.5, 2, 2.0), 14, 6, 17.5),
    ("Materials", "Roughness, metal, specular, normal maps and emission", (0, 8.6, 1.35), -14, 9, 7.2),
    ("Car paint", "A clear coat over metal, with the terrace reflected in it", (0, -2, 0.75), 80, 10, 5),
    ("Glass", "Transmission and IOR, blended panes and dithered fur", (11.4, -6.5, 1.2), 12, -0.5, 4.6),
    ("Garden", "Cut-out leaves and grass that sway, shadows and all", (-11.5, 3, 3), 48, -3, 14),
    ("Flags", "A game's own vertex and surface shader", (-12, -9.5, 4), 16, -12, 8),
    ("Pergola", "Lamps and spots that cast shadows: press T for the night", (12, 4.5, 1.6), -7, 2, 8),
    ("Cave", "Baked light fades along the passage: press Tab to walk in", (-27, -6.2, 1.3), 90, 2, 8.5),
]


def build() -> None:
    camera = kit.camera((2.7, -14.9, 3.8), (-1.5, 2, 2), 42, script="tour_camera.rb", camera_layers="default")
    for number, (title, caption, focus, yaw, pitch, distance) in enumerate(EXHIBITS, 1):
        view: dict[str, Any] = {"yaw": yaw, "pitch": pitch, "distance": distance}
        kit.add(f"Exhibit {number}", None, focus, tag="exhibit", number=number, title=title, caption=caption, **view)

    body = Model().vase([(0, 0), (0.3, 0.1), (0.3, 0.9), (0.24, 1.5), (0, 1.7)], finish("Visitor", "#e8541a"))
    kit.add("Visitor", body.mesh("Visitor"), (0, -9, 0), body="character", visible=False)
    arrow = Shape(kit.material("Marker", glow="#ff3010", strength=3)).cone(1.1, 2.8, "#ff3010", turn=(-90, 0, 0))
    kit.add("Marker", arrow.mesh("Marker"), (0, 0, 12), render_layer="markers", cast_shadow=False)

    minimap = kit.camera(
        (0, 0, 20),
        (0, 0.001, 0),
        name="Minimap",
        camera_order=3,
        camera_viewport="0.8, 0.03, 0.183, 0.26",
        camera_layers="default, markers",
    )
    minimap.data.type, minimap.data.ortho_scale = "ORTHO", 38
    kit.camera(
        (6, -9, 2.2), (0, -2, 0.7), name="Second view", camera_viewport="0.5, 0, 0.5, 1", camera_layers="default"
    )

    hand = kit.camera(
        (0, 0, 0), (0, 0, -1), name="Hand view", camera_order=2, camera_layers="held", camera_clear="depth"
    )
    hand.parent, hand.rotation_euler = camera, (0, 0, 0)
    held = {"render_layer": "held", "cast_shadow": False}
    kit.add("Held lantern", lanterns.cage(), (0.24, -0.2, -0.8), turn=(-90, 20, 0), scale=0.45, parent=hand, **held)
    bpy.context.scene.camera = camera
