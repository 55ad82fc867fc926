"""The engine's property tables, as `redgem properties --json` prints them."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]

FORMAT_VERSION = 1
SMALLEST_GROUP = 3


def packed() -> dict[str, Any]:
    """What the program said when the add-on was made, and under "program" where it was."""
    document: dict[str, Any] = json.loads(Path(__file__).with_name("properties.json").read_text(encoding="utf-8"))
    return document


def load(program: str | None) -> Tables:
    """The program's own tables, so that a newer engine needs no newer add-on; or else the packed ones."""
    document = packed()
    if program:
        try:
            done = subprocess.run([program, "properties", "--json"], capture_output=True, timeout=10, check=True)
            fresh = json.loads(done.stdout)
            document = fresh if fresh["version"] == FORMAT_VERSION else document
        except (OSError, subprocess.SubprocessError, ValueError, KeyError, TypeError) as problem:
            print(f"redgem: {program} did not list its properties, so the add-on's own list is used: {problem}")
    tables: Tables = document["tables"]
    return tables


def groups(rows: list[Row]) -> dict[str, list[Row]]:
    """The rows by the first word of their names. Those with few relatives are under ""."""
    words = [row["name"].partition("_")[0] for row in rows]
    counts = Counter(words)
    found: dict[str, list[Row]] = {"": []}
    for word, row in zip(words, rows, strict=True):
        found.setdefault(word if SMALLEST_GROUP <= counts[word] < len(rows) else "", []).append(row)
    return found


def folder_of(row: Row) -> str | None:
    """The game's folder whose files a text names, as its help tells."""
    found = re.search(r'[`"](\w+)/', row["help"]) if row["type"] == "text" else None
    return found[1] if found else None


def tooltip(row: Row) -> str:
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", row["help"]).replace("`", "").rstrip(".")
    return f"{text} ({row['unit']})" if row.get("unit") else text
