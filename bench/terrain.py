"""Times making a terrain, sculpting it and scattering copies over it."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from levels import Level, write_game  # type: ignore[import]

SCRIPT = """
class MainScene < SceneScript
  def setup
    @ground = Terrain.create(size: 1024, height: 100, samples: 1025)
    40.times { @ground.raise([rand * 900 - 450, rand * 900 - 450], radius: 90, strength: 25) }
  end

  def update(dt)
    @steps = (@steps || 0) + 1
    return unless @steps == 3

    %s
    Physics.raycast([0, 0, 0], [0, 1, 0], 1)
  end
end
"""

PLACE = 'Scatter.place("Tuft", ground: @ground, align: true, scale: 0.8..1.5, tint_variation: 0.1, count: %d)'
WORK = {
    "placing 50,000 copies on terrain": PLACE % 50_000,
    "placing 1,000,000 copies on terrain": PLACE % 1_000_000,
    "placing 2,000 copies that collide": (PLACE % 2000).replace("count:", "collide: true, count:"),
    "a brush of 10 m on samples 1 m apart": "@ground.smooth([0, 0], radius: 10)",
    "a terrain of 257 samples a side": "Terrain.create(samples: 257)",
}


def time_terrain(play: Callable[..., dict[str, Any]], rounds: int) -> None:
    """Each is the time of the one step that does it, with its collider."""
    level = Level()
    level.block("Tuft", size=(0.3, 2, 0.3), props={"prefab": True})
    for name, ruby in WORK.items():
        with tempfile.TemporaryDirectory() as folder:
            game = write_game(folder, level, {"scripts/main_scene.rb": SCRIPT % ruby})
            best = min(play(game, 4, "--no-render")["frame_ms"][2] for _ in range(rounds))
        print(f"{name}: {best:.2f} ms", flush=True)
    print()
