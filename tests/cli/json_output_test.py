"""What tools read: `redgem properties --json` and `redgem check --json`."""

import json
import re

from engine import ROOT, redgem
from levels import Level, write_game


def test_properties_are_those_of_the_manual():
    tables = json.loads(redgem("properties", "--json").stdout)["tables"]
    rows = {row["name"]: row for table in tables.values() for row in table}
    manual, _ = (ROOT / "docs" / "properties.md").read_text().split("## Meshes, lights and cameras in text scenes")
    assert set(rows) == set(re.findall(r"^\| `(\w+)` \|", manual, re.M))
    assert [rows["mass"][key] for key in ("type", "min", "max", "unit", "default")] == [
        "number",
        0.001,
        1e9,
        "kg",
        None,
    ]
    assert (rows["msaa"]["choices"], rows["camera_viewport"]["default"]) == ([0, 2, 4, 8], [0, 0, 1, 1])
    assert (rows["visible"]["default"], rows["body"]["choices"][0]) == (True, "none")
    assert "mass" in redgem("properties").stdout


def test_check_gives_each_finding_its_place(tmp_path):
    level = Level()
    level.block('Tür: "1"', props={"mass": -1})
    game = write_game(tmp_path / "a: b", level, {"scripts/bad.rb": "\n\n}"})
    answer = json.loads(redgem("check", game, "--json", status=1).stdout)
    places = [(it["file"], it["line"], it["object"]) for it in answer["findings"] if it["severity"] == "error"]
    assert places == [(f"{game}/scripts/bad.rb", 3, None), (f"{game}/scene.glb", None, 'Tür: "1"')]
    assert answer["errors"] == 2
