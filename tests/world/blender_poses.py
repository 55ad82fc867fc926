"""Runs in Blender: poses each animated model of a folder, and writes where its nodes and some vertices are.

blender -b --python blender_poses.py -- MODELS poses.json
"""

import json
import struct
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np

np.bool = bool  # Blender 3.4's importer needs this name, which NumPy 1.24 dropped.
VERTICES_A_MESH = 24


def read(path):
    """The JSON, and whatever follows it in a .glb."""
    data = path.read_bytes()
    if path.suffix != ".glb":
        return json.loads(data), None
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:end]), data[end:]


def import_with_one_clip(path, number):
    """The importer plays the first clip, and leaves everything else at rest. Nodes are named by their index."""
    document, rest = read(path)
    document["animations"] = [document["animations"][number]]
    for index, node in enumerate(document["nodes"]):
        node["name"] = f"node {index}"
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    if rest is not None:
        text = b"glTF" + struct.pack("<III", 2, 20 + len(text) + len(rest), len(text)) + b"JSON" + text + rest
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.actions])
    with tempfile.TemporaryDirectory() as folder:
        for neighbour in set(path.parent.iterdir()) - {path}:
            Path(folder, neighbour.name).symlink_to(neighbour)
        Path(folder, path.name).write_bytes(text)
        bpy.ops.import_scene.gltf(filepath=str(Path(folder, path.name)))


def frames_to_compare(clip):
    """Two keys, and halfway to the next where glTF and Blender agree: the importer drops the tangents of cubic keys."""
    curves = [curve for action in bpy.data.actions for curve in action.fcurves]
    keys = [point.co.x for point in max(curves, key=lambda curve: len(curve.keyframe_points)).keyframe_points]
    chosen = [len(keys) // 3, len(keys) * 3 // 4]
    cubic = any(sampler.get("interpolation") == "CUBICSPLINE" for sampler in clip["samplers"])
    halfway = [] if cubic else [(keys[key] + keys[key + 1]) / 2 for key in chosen if key + 1 < len(keys)]
    return [keys[key] + 0.001 for key in chosen] + halfway  # Just past a key, so that rounding cannot precede a step.


def y_up(point):
    return [point.x, point.z, -point.y]


def pose(frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    nodes, vertices = {}, []
    for original in bpy.context.scene.objects:
        item = original.evaluated_get(graph)
        if not original.modifiers:  # The importer moves a skinned mesh to its armature.
            nodes[item.name] = y_up(item.matrix_world.translation)
        if item.type == "ARMATURE":
            nodes |= {bone.name: y_up(item.matrix_world @ bone.head) for bone in item.pose.bones}
        if item.type == "MESH":
            count = len(item.data.vertices)
            picked = range(0, count, max(count // VERTICES_A_MESH, 1))
            vertices += [y_up(item.matrix_world @ item.data.vertices[index].co) for index in picked]
    return {"time": frame / bpy.context.scene.render.fps, "nodes": nodes, "vertices": vertices}


def main():
    models, out = map(Path, sys.argv[sys.argv.index("--") + 1 :])
    results = []
    for path in sorted(models.glob("*/*.gl[bt]*")):
        clips = read(path)[0].get("animations", [])
        # Every clip of a small file; a large one takes too long to import that often.
        numbers = range(len(clips))
        for number in numbers if path.stat().st_size < 100_000 else numbers[-2:]:
            import_with_one_clip(path, number)
            poses = [pose(frame) for frame in frames_to_compare(clips[number])]
            results.append({"file": str(path), "clip": number, "poses": poses})
    out.write_text(json.dumps(results))


main()
