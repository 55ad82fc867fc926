"""The layers of docs/architecture.md, checked from the sources."""

import re
from pathlib import Path

import pytest

SRC = Path(__file__).resolve().parents[1] / "src"
SOURCES = sorted(path for path in SRC.rglob("*") if path.suffix in (".c", ".h", ".cpp", ".hpp"))
ROWS = [
    "base",
    "asset",
    "platform",
    "gpu",
    "world",
    "physics nav audio net ui bake",
    "render",
    "script",
    "game",
    "editor",
    "cli",
]
RANK = {layer: rank for rank, row in enumerate(ROWS) for layer in row.split()}


def layer_of(path):
    return path.relative_to(SRC).parts[0]


def test_a_folder_includes_only_from_rows_above_its_own():
    includes = [(path, used) for path in SOURCES for used in re.findall(r'#include "(\w+)/', path.read_text())]
    assert includes
    assert not [
        (path, used) for path, used in includes if used != layer_of(path) and RANK[used] >= RANK[layer_of(path)]
    ]


# What any C or C++ library has, and the outside libraries that run on every system.
PORTABLE = re.compile(
    r"(assert|ctype|errno|float|inttypes|limits|math|std\w+|strings?|time|[a-z]*intrin)\.h|(?!thread|filesystem)\w+"
    r"|(Jolt|cglm|draco|embree3|enet|epoxy|imgui|mruby|recastnavigation|webp)/.*"
    r"|(imgui\w*|jansson|meshoptimizer|mruby|sodium|sqlite3|stb_\w+|zlib)\.h"
)
# What POSIX adds to those headers, and where Linux keeps things.
SYSTEM_USES = re.compile(
    r"(?<![\w.>])(clock_gettime|dprintf|fdopen|fileno|mk[a-z]+temp|nanosleep|popen|realpath|setenv|system)\("
    r'|"/(dev|etc|proc|sys|tmp|usr)\b'
)


def test_only_base_and_platform_know_the_operating_system():
    def uses(path):
        text = path.read_text()
        headers = [header for header in re.findall(r"#include <(.*)>", text) if not PORTABLE.fullmatch(header)]
        return headers + [found[0] for found in SYSTEM_USES.finditer(text)]

    found = {path: uses(path) for path in SOURCES if uses(path)}
    assert {"unistd.h", "realpath(", '"/proc'} <= set(found[SRC / "base" / "tree.c"])
    for part_of_a_linux_export in ("cli/shipped/iconv.c", "game/export/service.c"):
        del found[SRC / part_of_a_linux_export]
    assert not {path: used for path, used in found.items() if layer_of(path) not in ("base", "platform")}


@pytest.mark.parametrize(
    ("library", "home"),
    [
        ("epoxy/", "gpu"),
        ("SDL3/", "platform"),
        ("Jolt/", "physics"),
        ("recastnavigation/", "nav"),
        ("mruby", "script"),
        ("draco/", "asset"),
        ("embree3/", "bake"),
        ("enet/", "net"),
        ("sodium", "net"),
        ("sqlite3", "net"),
        ("imgui", "editor"),
    ],
)
def test_a_library_is_used_in_one_layer(library, home):
    assert {layer_of(path) for path in SOURCES if f"#include <{library}" in path.read_text()} == {home}
