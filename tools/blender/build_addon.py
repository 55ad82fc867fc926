"""Packs the Blender add-on as one zip, for Edit > Preferences > Add-ons > Install."""

import argparse
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
TOOLS_OF_THE_ADDON = ("export_scene", "terrain_stand_in")
IMPORT = re.compile(r"^(?:from (\w+) import|import (\w+)$)", re.MULTILINE)


def is_tool(name: str) -> bool:
    return (HERE / f"{name}.py").is_file()


def as_member(source: str) -> str:
    """A tool imports its neighbours by their bare names, which inside Blender would be every add-on's."""

    def relative(found: re.Match[str]) -> str:
        if not is_tool(found[1] or found[2]):
            return found[0]
        return f"from .{found[1]} import" if found[1] else f"from . import {found[2]}"

    return IMPORT.sub(relative, re.sub(r"^sys\.path\..*\n", "", source, flags=re.MULTILINE))


def tools() -> dict[str, str]:
    """The sources of the tools that the add-on calls, and of those that they import."""
    sources: dict[str, str] = {}
    wanted = list(TOOLS_OF_THE_ADDON)
    while wanted:
        name = wanted.pop()
        if is_tool(name) and f"{name}.py" not in sources:
            source = (HERE / f"{name}.py").read_text(encoding="utf-8")
            sources[f"{name}.py"] = as_member(source)
            wanted += ["".join(names) for names in IMPORT.findall(source)]
    return sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", nargs="?", type=Path, default=BUILD / "redgem_blender.zip")
    parser.add_argument("--redgem", type=Path, default=BUILD / "redgem", help="the program, for its properties")
    parser.add_argument("--portable", action="store_true", help="do not record where that program is")
    arguments = parser.parse_args()
    program = str(arguments.redgem.resolve())
    try:
        listed = subprocess.run([program, "properties", "--json"], stdout=subprocess.PIPE, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as problem:
        sys.exit(f"error: {problem}; build redgem, or name it with --redgem")
    files = {path.name: path.read_text(encoding="utf-8") for path in (HERE / "addon").glob("*.py")} | tools()
    files["properties.json"] = json.dumps(
        json.loads(listed) | {"program": "redgem" if arguments.portable else program}, indent=1
    )
    arguments.zip.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(arguments.zip, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in sorted(files.items()):
            archive.writestr(f"redgem/{name}", text)
    print(f"wrote {arguments.zip}; in Blender, install it under Edit > Preferences > Add-ons")


if __name__ == "__main__":
    main()
