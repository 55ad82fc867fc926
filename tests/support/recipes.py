"""Small games for tests, made from the manual's own Ruby."""

import re

from engine import ROOT, redgem
from levels import Level, write_game


def recipe(page, containing):
    """The one Ruby block of docs/PAGE.md that contains the text."""
    blocks = re.findall(r"```ruby\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.S)
    (block,) = [block for block in blocks if containing in block]
    return block


def small_game(folder, files):
    level = Level()
    level.camera()
    return write_game(folder, level, {"scenes/next.glb": level, **files})


def scene_script(setup):
    return {"scripts/main_scene.rb": f"class MainScene < SceneScript\n  def setup\n    {setup}\n  end\nend\n"}


def passes(folder, files, tests, *options):
    """Runs Ruby tests in a small game, and returns what they printed."""
    return redgem("test", small_game(folder, {**files, "tests/all_test.rb": tests}), *options).stdout
