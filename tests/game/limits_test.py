"""Input past each limit of docs/limits.md is refused within a second of processor time and 1 GB of address space."""

import gzip
import json
import os
import re
import resource
import struct
import subprocess
import zlib

import pytest
from engine import REDGEM, ROOT
from levels import Level, quad
from recipes import scene_script, small_game

MIB = 1 << 20
RUN = ("run", ".", "--no-render", "--frames", "1")
CHECK = ("check", ".")
CASES = []


def past(row, said, files, command=CHECK):
    """`files` gives a map from path to bytes, text, a Level, or (first bytes, size) for a file of mostly zeroes."""
    CASES.append(pytest.param(row, said, files, command, id=f"{row}: {said}"))


def past_in_model(row, said, make):
    past(row, said, lambda: {"scene.glb": make()})


def past_in_script(row, said, ruby, files=dict):
    past(row, said, lambda: scene_script(ruby) | files(), RUN)


def gltf(**fields):
    return json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]} | fields)


def with_text(key, text):
    return gltf(**{key: "HERE"}).replace('"HERE"', text)


def many_values():
    """Each list is short enough by itself."""
    return "[" + ",".join(["[" + "{}," * 100_000 + "{}]"] * 80) + "]"


def block(props=None, size=(1, 1, 1), **material):
    level = Level()
    level.block("Block", size=size, props=props, material=level.material(extras=material) if material else None)
    return level


def shared(primitives, vertices=3, indices=3, **more):
    """Many primitives that are all one run of zeroes."""
    accessors = [
        {"componentType": 5126, "type": "VEC3", "count": vertices, "min": [0, 0, 0], "max": [1, 1, 1]},
        {"componentType": 5125, "type": "SCALAR", "count": indices},
    ]
    primitive = {"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1} | more
    return gltf(accessors=accessors, meshes=[{"primitives": [primitive] * primitives}], nodes=[{"mesh": 0}])


def instanced():
    copies = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}
    return json.dumps(json.loads(shared(1, vertices=4_000_001)) | {"nodes": [copies]})


def png_of_size(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def wav(rate):
    return (
        b"RIFF" + struct.pack("<I8sIHHIIHH4sI", 40, b"WAVEfmt ", 16, 1, 1, rate, rate * 2, 2, 16, b"data", 4) + bytes(4)
    )


def prefabs(levels, copies, props=None):
    objects = {f"p{i}": {"children": [f"p{i + 1}"] * copies} for i in range(levels)} | {
        f"p{levels}": {"props": props or {}}
    }
    return {"scenes/deep.json": json.dumps({"root": "p0", "objects": objects})}


def vehicle(wheels):
    level = block({"body": "vehicle"})
    for i in range(wheels):
        level.block("Wheel", (i % 2, 0, i), props={"wheel": 1}, parent=0)
    return level


def ninth_uv_map():
    level = Level()
    level.node("Sign", mesh=level.mesh(quad(), level.material(texture=level.texture([[(0, 0, 0)]]) | {"texCoord": 8})))
    return level


def glb_start(json_bytes, size):
    return b"glTF" + struct.pack("<III", 2, size, json_bytes) + b"JSON", size


def three_parts(**fields):
    return {"scene.glb": gltf(**fields)} | dict.fromkeys("abc", (b"", 700 * MIB))


ROW = "a glTF file with its buffers and pictures"
past_in_model(ROW, "the limit is 2147483648", lambda: glb_start(8, 2048 * MIB + 1))
past(ROW, "with its buffers", lambda: three_parts(buffers=[{"uri": name, "byteLength": 4} for name in "abc"]))
past(ROW, "and pictures", lambda: three_parts(images=[{"uri": name} for name in "abc"]))
ROW = "a glTF file's JSON"
past_in_model(ROW, "has 1572864000 bytes of JSON", lambda: (b"{", 1500 * MIB))
past_in_model(ROW, "has 1468006400 bytes of JSON", lambda: glb_start(1400 * MIB, 1500 * MIB))
past_in_model(ROW, "16000000", lambda: with_text("extras", many_values()))
past_in_model(ROW, "limit of 128", lambda: with_text("extras", "[" * 129 + "]" * 129))
past_in_model(
    "nodes, meshes or any other list in it", "1000000", lambda: with_text("nodes", "[" + "{}," * 7_000_000 + "{}]")
)
past_in_model("a glTF file packed by gzip", "over 16 MB", lambda: gzip.compress(bytes(16 * MIB + 1), 1))
past_in_model(
    "a chain of parents", "limit of 1024", lambda: gltf(nodes=[{"children": [i + 1]} for i in range(1024)] + [{}])
)
past_in_model("pictures in a model", "16385 images", lambda: gltf(images=[{"uri": "a.png"}] * 16385))
past(
    "pictures in a model",
    "16385",
    lambda: {"scene.glb": gltf(images=[{"uri": "a.png"}]), "a.png": png_of_size(16385, 16385)},
)
past_in_model("shape keys in a mesh", "the limit is 1024", lambda: shared(1, targets=[{"POSITION": 0}] * 1025))
past_in_model("joints in a skin", "the limit is 65536", lambda: gltf(skins=[{"joints": [0] * 65537}]))
past_in_model("UV maps", "only the first 8", ninth_uv_map)
ROW = "vertices, summed over primitives and their shape keys"
past_in_model(ROW, "64000000 vertices", lambda: shared(65, vertices=1_000_000))
past_in_model(ROW, "of 64000000", lambda: shared(1, vertices=100_000, targets=[{"POSITION": 0}] * 640))
past_in_model("indices, summed over primitives", "256000000 indices", lambda: shared(86, indices=3_000_000))
past_in_model("instanced copies", "4000000 instanced", instanced)
ROW = "a position or a scale, with those of its parents"
past_in_model(ROW, "translation", lambda: gltf(nodes=[{"translation": [2e12, 0, 0]}]))
past_in_model(ROW, "1e+12", lambda: gltf(nodes=[{"scale": [1e7] * 3, "children": [1]}, {"scale": [1e7] * 3}]))
past_in_model("decoded data", "decodes to more than 256 MiB", lambda: shared(1, vertices=30_000_000))
ROW = "a text scene, an overlay, `game.json` or a data file"
past(ROW, "the limit is 268435456", lambda: {"scenes/big.json": (b"{", 256 * MIB + 1)})
past(ROW, "maximum parsing depth", lambda: {"scenes/deep.json": "[" * 2049 + "]" * 2049})
for name in ("scenes/big.json", "scene.json", "game.json"):
    past(ROW, f"{name}: has over 16000000", lambda name=name: {name: many_values()})
past_in_script(ROW, "big.json: has over 16000000", "Data[:big]", lambda: {"data/big.json": many_values()})
ROW = "a scene, once its prefabs are multiplied out"
past(ROW, "2000000", lambda: prefabs(40, 10))
past(ROW, "50000000", lambda: prefabs(6, 10, {f"key{i}": i for i in range(60)}))
past("prefabs within prefabs", "at most 256 deep", lambda: prefabs(257, 1))
for said, picture in {"1073741824": (b"", 1024 * MIB + 1), "16384": png_of_size(16385, 16385)}.items():
    emitter = {"scene.glb": block({"particles": "smoke", "particle_texture": "a.png"})}
    past("a picture in `images/`", said, lambda picture=picture, emitter=emitter: emitter | {"images/a.png": picture})
past(
    "a sky picture",
    "8192",
    lambda: {"scene.glb": block({"environment": 1, "sky_image": "a.png"}), "images/a.png": png_of_size(8193, 8193)},
)
past_in_script("a picture in the UI", "134217728", 'UI.image("a")', lambda: {"images/a.png": (b"", 128 * MIB + 1)})
past_in_script("a picture in the UI", "8192", 'UI.image("a")', lambda: {"images/a.png": png_of_size(8193, 8193)})
past("a terrain", "2049", lambda: {"scene.glb": block({"terrain": "a.png"}), "images/a.png": png_of_size(2050, 2050)})
past_in_model("a terrain", "8192", lambda: block({"terrain_size": 8193}))
past_in_model("a collider's reach from its object", "1000 km", lambda: block({"collider": "box"}, (2.1e6, 1, 1)))
past("collision layers", "32", lambda: {"game.json": json.dumps({"layers": {f"l{i}": [] for i in range(32)}})})
past_in_model("the wheels of a vehicle", "more than 32 wheels", lambda: vehicle(33))
ROW = "a window or a picture that is drawn"
past(ROW, "16384", lambda: {"game.json": '{"window": {"width": 16385}}'})
past(ROW, "from 1 to 16384", dict, ("run", ".", "--headless", "--size", "16385x1"))
for said, sound in {"134217728": (wav(8000), 128 * MIB + 1), "384001": wav(384_001), "999": wav(999)}.items():
    past("a sound", said, lambda sound=sound: {"sounds/a.wav": sound})
past("a Ruby file", "16777216", lambda: {"scripts/big.rb": (b"#", 16 * MIB + 1)})
past("a shader", "1048576", lambda: {"scene.glb": block(shader="a.glsl"), "shaders/a.glsl": (b"//", MIB + 1)})
past_in_script("a font", "67108864", 'UI.text("a", font: "big")', lambda: {"fonts/big.ttf": (b"", 64 * MIB + 1)})
past("baked light", "536870912", lambda: {"scene.light": (b"", 512 * MIB + 1)}, RUN)
HEADER = '{"format":"redgem-input","version":1,"seed":7,"scene":"main","view":[1280,720]}\n'
past("a recording", "536870912", lambda: {"play": (b"", 512 * MIB + 1)}, (*RUN, "--replay", "play"))
past("a recording", "a day's play", lambda: {"play": HEADER + "{}\n" * 5_184_001}, (*RUN, "--replay", "play"))
past("a recording", "is not a step", lambda: {"play": HEADER + many_values()}, (*RUN, "--replay", "play"))
SAVE = "redgem/saves/game/main.save"
past_in_script("a save file", "268435456", "Save[:a]", lambda: {SAVE: (b"{", 256 * MIB + 1)})
past_in_script("a save file", "16000000", "Save[:a]", lambda: {SAVE: many_values()})

past_in_script("nested calls", "SystemStackError", "setup")
past_in_script("the memory of all scripts", "NoMemoryError", 'all = []; loop { all << "x" * 100_000_000 }')
past_in_script("a `Save`", "4000000 values", "Save[:a] = [[nil] * 2001] * 2000")
past_in_script("a `Save`", "or has over", "Save[:a] = [[{}] * 2001] * 2000")
past_in_script("a `Save`", "the data is over", r'Save[:a] = "\xff" * 100_000_000')
past_in_script("a `Save`", "100 deep", "list = []; 100.times { list = [list] }; Save[:a] = list")
ROW = "a file of `GameFiles` or `SaveFiles`"
past_in_script(ROW, "134217728", 'GameFiles.read("big")', lambda: {"big": (b"", 128 * MIB + 1)})
past_in_script(ROW, "128 MB", 'SaveFiles.write("big", "x" * ((128 << 20) + 1))')
past_in_script("`JSON.parse`", "16000000", 'JSON.parse("[" + "{}," * 16_000_000 + "{}]")')
past_in_script("`JSON.parse`", "maximum parsing depth", 'JSON.parse("[" * 2049 + "]" * 2049)')
past_in_script(
    "objects within objects",
    "1024 deep",
    'top = nil; 1025.times { top = Scene.spawn("Block", parent: top) }',
    lambda: {"scene.glb": block({"prefab": 1})},
)
past_in_script(
    "clips in a blend",
    "1 to 8 clips",
    'find("Block").animator.blend(0, (1..9).to_h { |i| ["Clip#{i}", i] })',
    lambda: {"scene.glb": animated()},
)
past_in_script(
    "a burst of particles",
    "2000001; set it from 0 to 2000000",
    "Particles.burst(:smoke, at: Vector3::ZERO, count: 2_000_001)",
)
for said, options in {
    "2000000": "count: 2_000_001",
    "100000 copies": "count: 100_001, collide: true",
    "at most 3": 'count: 1, lods: (1..4).map { |i| ["Block", i * 10] }',
}.items():
    past_in_script(
        "a scattered group", said, f'Scatter.place("Block", ground: "Block", {options})', lambda: {"scene.glb": block()}
    )
past_in_script("volume groups", "32", '33.times { |i| Sound.set_volume("group#{i}", 0.5) }')
past_in_script("widgets", "16384", '16_385.times { UI.text("a") }')
past_in_script("widgets", "64 deep", "nest = -> { UI.column { nest.call } }; nest.call")
past_in_script("widgets", "bytes", 'UI.text("a" * 16_385)')
past_in_script("a radius of navigation", "200", "Navigation.random_point(Vector3::ZERO, 201)")


def animated():
    level = block()
    for i in range(1, 10):
        level.animation(0, "translation", [0, 1], [(0, 0, 0), (i, 0, 0)], name=f"Clip{i}")
    return level


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(("row", "said", "files", "command"), CASES)
def test_it_is_refused_cheaply(tmp_path, row, said, files, command):
    contents = files()
    sizes = {name: content[1] for name, content in contents.items() if isinstance(content, tuple)}
    game = small_game(tmp_path / "game", contents | {name: contents[name][0] for name in sizes})
    for name, size in sizes.items():
        os.truncate(game / name, size)
    env = os.environ | {"XDG_DATA_HOME": str(game)}
    with subprocess.Popen([REDGEM, *command], cwd=game, env=env, stderr=subprocess.PIPE, preexec_fn=cap) as process:
        messages = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    for name in contents:
        (game / name).unlink(missing_ok=True)
    assert os.WIFEXITED(status), messages
    assert [line for line in messages.splitlines() if line.startswith(("error:", "warning:")) and said in line], (
        messages
    )
    assert usage.ru_utime + usage.ru_stime < 1


def test_physics_that_runs_out_of_memory_says_so(tmp_path):
    game = small_game(tmp_path / "game", {"scene.glb": block({"body": "dynamic"})})
    command = [REDGEM, *RUN]
    runs = [
        subprocess.run(["prlimit", f"--as={megabytes * MIB}", *command], cwd=game, capture_output=True, text=True)
        for megabytes in range(100, 500, 10)
    ]
    assert {run.returncode for run in runs} == {0, 1}
    assert all("out of memory" in run.stderr for run in runs if run.returncode)


def test_each_row_of_the_manual_is_tried():
    tables = (ROOT / "docs" / "limits.md").read_text().split("## A running world")[0]
    assert set(re.findall(r"^\| (.*?) \|", tables, re.M)) - {"what"} == {case.values[0] for case in CASES}
