"""Builds small glTF levels and game folders for tests."""

import base64
import io
import json
import math
from pathlib import Path

import numpy as np
from PIL import Image

LUX = 683  # in one unit of linear light


def turn(x=0.0, y=0.0, z=0.0):
    """A quaternion that turns about Z, then X, then Y, in degrees."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(math.radians(a) / 2), math.cos(math.radians(a) / 2)) for a in (x, y, z))
    return [
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    ]


def quad(width=1.0, height=1.0):
    """Attributes and indices of a rectangle that faces +Z."""
    x, y = width / 2, height / 2
    return {
        "POSITION": [(-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, y, 0)],
        "NORMAL": [(0, 0, 1)] * 4,
        "TEXCOORD_0": [(0, 1), (1, 1), (1, 0), (0, 0)],
        "indices": [0, 1, 2, 0, 2, 3],
    }


def box(x=1.0, y=1.0, z=1.0):
    """A box of these sizes around the origin."""
    shape = {"POSITION": [], "NORMAL": [], "TEXCOORD_0": [], "indices": []}
    for axis in range(3):
        for side in (1, -1):
            normal, right, up = np.roll(np.eye(3), -axis, axis=0) * [[side], [side], [1]]
            shape["indices"] += [len(shape["POSITION"]) + index for index in quad()["indices"]]
            shape["POSITION"] += [(normal / 2 + right * u + up * v) * (x, y, z) for u, v, _ in quad()["POSITION"]]
            shape["NORMAL"] += [normal] * 4
            shape["TEXCOORD_0"] += quad()["TEXCOORD_0"]
    return shape


def sphere(radius=0.5, rings=24):
    columns = rings * 2 + 1
    uvs = [(column / (columns - 1), ring / rings) for ring in range(rings + 1) for column in range(columns)]
    angles = [(u * math.tau, v * math.pi) for u, v in uvs]
    normals = np.array([(math.sin(a) * math.sin(b), math.cos(b), math.cos(a) * math.sin(b)) for a, b in angles])
    corners = [ring * columns + column for ring in range(rings) for column in range(columns - 1)]
    indices = [corner + step for corner in corners for step in (0, columns, 1, 1, columns, columns + 1)]
    return {"POSITION": normals * radius, "NORMAL": normals, "TEXCOORD_0": uvs, "indices": indices}


def png(pixels):
    """Rows of RGB or RGBA bytes, top first."""
    out = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(out, "PNG")
    return out.getvalue()


class Level:
    """A glTF document. Each method adds one thing and returns its index."""

    def __init__(self):
        self.data = bytearray()
        self.doc = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}

    def add(self, kind, **item):
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def accessor(self, rows, dtype="f4", **fields):
        values = np.array(rows, dtype).reshape(len(rows), -1)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=values.nbytes)
        self.data += values.tobytes() + bytes(-values.nbytes % 4)
        return self.add(
            "accessors",
            bufferView=view,
            componentType={"f4": 5126, "u4": 5125, "u2": 5123, "u1": 5121}[dtype],
            type={1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[values.shape[1]],
            count=len(values),
            min=values.min(axis=0).tolist(),
            max=values.max(axis=0).tolist(),
            **fields,
        )

    def texture(self, pixels, **sampler):
        """Returns the reference that a material takes."""
        image = self.add("images", uri="data:image/png;base64," + base64.b64encode(png(pixels)).decode())
        return {"index": self.add("textures", source=image, sampler=self.add("samplers", **sampler))}

    def material(self, color=(0.5, 0.5, 0.5), roughness=1.0, metallic=0.0, texture=None, pbr=None, **fields):
        surface = {"baseColorFactor": [*color, 1][:4], "roughnessFactor": roughness, "metallicFactor": metallic}
        if texture:
            surface["baseColorTexture"] = texture
        return self.add("materials", pbrMetallicRoughness=surface | (pbr or {}), **fields)

    def unlit(self, color=(1, 1, 1), **fields):
        return self.material(color, extensions={"KHR_materials_unlit": {}}, **fields)

    def mesh(self, shape, material=None, **fields):
        """An attribute of `shape` is its rows, or the index of an accessor."""
        attributes = {k: v if isinstance(v, int) else self.accessor(v) for k, v in shape.items() if k != "indices"}
        primitive = {"attributes": attributes, "indices": self.accessor(shape["indices"], "u4"), **fields}
        if material is not None:
            primitive["material"] = material
        return self.add("meshes", primitives=[primitive])

    def node(self, name, at=(0, 0, 0), props=None, parent=None, **fields):
        node = self.add("nodes", name=name, translation=list(at), **({"extras": props} if props else {}), **fields)
        siblings = (
            self.doc["scenes"][0]["nodes"] if parent is None else self.doc["nodes"][parent].setdefault("children", [])
        )
        siblings.append(node)
        return node

    def block(self, name, at=(0, 0, 0), size=(1, 1, 1), props=None, material=None, **fields):
        return self.node(name, at, props, mesh=self.mesh(box(*size), material), **fields)

    def camera(self, name="Camera", at=(0, 0, 5), degrees=50, far=500, **fields):
        lens = {"yfov": math.radians(degrees), "znear": 0.1, "zfar": far}
        return self.node(name, at, camera=self.add("cameras", type="perspective", perspective=lens), **fields)

    def light(self, name, kind, intensity, at=(0, 0, 0), light=None, **fields):
        lights = self.doc.setdefault("extensions", {"KHR_lights_punctual": {"lights": []}})["KHR_lights_punctual"]
        lights["lights"].append({"type": kind, "intensity": intensity, **(light or {})})
        return self.node(name, at, extensions={"KHR_lights_punctual": {"light": len(lights["lights"]) - 1}}, **fields)

    def animation(self, node, path, times, values, name="Action", interpolation="LINEAR"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        return self.add("animations", name=name, samplers=[sampler], channels=[channel])

    def __bytes__(self):
        doc = self.doc | ({"buffers": [{"byteLength": len(self.data)}]} if self.data else {})
        text = json.dumps(doc).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self.data))]
        body = b"".join(len(data).to_bytes(4, "little") + kind + data for kind, data in chunks if data)
        return b"glTF" + (2).to_bytes(4, "little") + (12 + len(body)).to_bytes(4, "little") + body


def write_game(folder, level, files=None):
    """Writes scene.glb and `files`, a map from path to text, bytes or a Level. Returns the folder."""
    for name, content in {"scene.glb": level, **(files or {})}.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    return Path(folder)
