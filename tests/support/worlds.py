"""Writes games whose level is a list of regions."""

import json
from pathlib import Path

SIDE = 100


def scene(*children):
    return {"root": "top", "objects": {"top": {"name": "Top", "children": list(children)}}}


def thing(name, at=(0, 0, 0), size=1, mesh="cube", children=(), **props):
    made = {"name": name, "position": list(at), "scale": size, "props": props, "children": list(children)}
    return made | ({"components": [{"type": "MeshRenderer", "mesh": mesh}]} if mesh else {})


def floor():
    return thing("Floor", (0, -0.5, 0), [SIDE, 1, SIDE], collider="box")


def region(name, x, file="field", **fields):
    component = {"type": "Region", "region": file, "size": SIDE, "distance": 40} | fields
    return {"name": name, "position": [x, 0, 0], "components": [component]}


def player(at=(0, 0, 0)):
    eye = {"name": "Eye", "position": [0, 2, 0], "components": [{"type": "Camera"}]}
    return thing("Player", at, mesh=None, children=[eye], body="character", tag="player")


def write(folder, files):
    for name, body in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        body = json.dumps(body) if isinstance(body, dict) else body
        path.write_bytes(body.encode() if isinstance(body, str) else bytes(body))
    return Path(folder)
