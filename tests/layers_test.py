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
    ],
)
def test_a_library_is_used_in_one_layer(library, home):
    assert {layer_of(path) for path in SOURCES if f"#include <{library}" in path.read_text()} == {home}
