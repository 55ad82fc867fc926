"""Times the editor's changes and their undoing among 10,000 objects, beside the drawing."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

SIDE = 100


def write_levels(redgem: Path, folder: Path) -> dict[str, Path]:
    """The same crates as a glTF file and as a text scene."""
    crates = [(f"Crate.{i:05}", [i % SIDE * 2, 0, i // SIDE * 2]) for i in range(SIDE * SIDE)]
    gltf, text = folder / "crates.gltf", folder / "street.json"
    subprocess.run([redgem, "scene", "add", gltf, "cube"], check=True, stdout=subprocess.DEVNULL)
    level = json.loads(gltf.read_text())
    level["nodes"] = [level["nodes"][0] | {"name": name, "translation": at} for name, at in crates]
    level["nodes"][0] |= {"extras": {"environment": True}}
    level["scenes"][0]["nodes"] = list(range(len(crates)))
    gltf.write_text(json.dumps(level))
    crate = {"components": [{"type": "MeshRenderer", "mesh": "cube"}], "props": {"collider": "box"}}
    street = {"children": [{"prefab": "crate", "name": name, "position": at} for name, at in crates]}
    text.write_text(json.dumps({"root": "street", "objects": {"crate": crate, "street": street}}))
    return {"a glTF file": gltf, "a text scene": text}


def time_editing(redgem: Path) -> None:
    """Each figure is the median of 21."""
    build = redgem.parent
    programs = ["bench-editing", "bench-editor"]
    subprocess.run(["cmake", "--build", build, "--target", *programs], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        for kind, level in write_levels(redgem, Path(folder)).items():
            print(f"10,000 objects in {kind}:\n", flush=True)
            for program in programs:
                env = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
                subprocess.run([build / program, level], env=env, check=True)
                print(flush=True)
