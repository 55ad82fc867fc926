"""Times a journey across 100 regions, each a file of its own, on which a hook scatters 50,000 tufts."""

import io
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from levels import Level, box, png, sphere, turn, write_game  # type: ignore[import]

COUNT, SIDE, SAMPLES, HEIGHT = 100, 256, 257, 20
STEPS_A_REGION = 40
WARM_UP = 2 * STEPS_A_REGION  # shaders compile

SCRIPTS = {
    "scripts/main_scene.rb": f"""
class MainScene < SceneScript
  def update(dt) = find("Camera").transform.position += Vector3[{SIDE / STEPS_A_REGION}, 0, 0]

  def on_region_load(region)
    Scatter.place("Tuft", ground: region.find("Ground"), count: 50_000, align: true, scale: 0.8..1.5, fade: 8)
  end
end""",
    "scripts/coin.rb": "class Coin < Behaviour\n  def update(dt) = transform.rotate(0, 90 * dt, 0)\nend",
}


def ground(x: Any, z: Any) -> Any:
    return 0.5 + 0.25 * np.sin(x / 37) * np.cos(z / 29) + 0.1 * np.sin(x / 11 + z / 17)


def speckles(random: np.random.Generator, color: tuple[int, int, int]) -> Any:
    return (random.uniform(0.6, 1, (128, 128, 1)) * color).repeat(4, 0).repeat(4, 1)


def heights(index: int) -> bytes:
    along = np.linspace(-SIDE / 2, SIDE / 2, SAMPLES)
    out = io.BytesIO()
    samples = ground(along[None, :] + index * SIDE, along[:, None]) * 65535
    Image.fromarray(samples.astype(np.int32), "I").save(out, "PNG", compress_level=1)
    return out.getvalue()


def region(index: int) -> Level:
    """A terrain, 200 boxes, 100 rocks of 6 meshes, 20 scripted coins, 10 loose crates, and two 512-pixel textures."""
    random, level = np.random.default_rng(index), Level()
    wood, stone = (
        level.material((1, 1, 1), texture=level.texture(speckles(random, color)))
        for color in ((170, 120, 70), (150, 150, 150))
    )
    terrain = {"terrain": f"tile{index}.png", "terrain_size": SIDE, "terrain_height": HEIGHT}
    level.node("Ground", props=terrain | {"terrain_layer_1": "grass"})
    cube, rocks = level.mesh(box(), wood), [level.mesh(sphere(random.uniform(1, 3), 16), stone) for _ in range(6)]
    kinds: list[tuple[str, int, dict[str, str]]] = [
        ("Wall", 200, {"collider": "box"}),
        ("Rock", 100, {"collider": "mesh"}),
        ("Coin", 20, {"script": "coin.rb", "trigger": "true"}),
        ("Crate", 10, {"body": "dynamic"}),
    ]
    for name, count, props in kinds:
        for x, z in random.uniform(-0.47 * SIDE, 0.47 * SIDE, (count, 2)).tolist():
            at = (x, float(ground(x + index * SIDE, z)) * HEIGHT + 0.6, z)
            mesh = rocks[random.integers(6)] if name == "Rock" else cube
            scale = random.uniform(1, 4, 3).tolist() if name == "Wall" else [1, 1, 1]
            level.node(name, at, props, mesh=mesh, rotation=turn(y=random.uniform(0, 360)), scale=scale)
    return level


def write_world(folder: str) -> Path:
    level = Level()
    # Everything goes to the card, but the camera's layer is empty: a software renderer's time would hide all else.
    level.camera(at=(0, 25, 0), far=300, rotation=turn(x=-15, y=-90), props={"camera_layers": "nothing"})
    level.light("Sun", "directional", 2000, rotation=turn(x=-50, y=30))
    level.node("Look", props={"environment": True, "fog_density": 0.016, "reflections": 0, "bloom": 0, "shadows": 0})
    green = level.material((0.2, 0.4, 0.1))
    level.block("Tuft", size=(0.1, 1, 0.1), props={"prefab": True, "visible_to": 60}, material=green)
    files: dict[str, Any] = {"images/grass.png": png(speckles(np.random.default_rng(0), (90, 140, 60))), **SCRIPTS}
    for index in range(COUNT):
        level.node(f"Tile{index}", (index * SIDE, 0, 0), {"region": f"tile{index}", "region_size": SIDE})
        files |= {f"regions/tile{index}.glb": region(index), f"images/tile{index}.png": heights(index)}
    return Path(write_game(folder, level, files))


def time_regions(play: Callable[..., dict[str, Any]], rounds: int) -> None:
    """A step's time is its best of the rounds. What it adds is measured from the median of those around it."""
    with tempfile.TemporaryDirectory() as folder:
        game = write_world(folder)
        for name, options in {"with no renderer": ["--no-render"], "sent to the card": ["--size", "64x36"]}.items():
            runs = [play(game, COUNT * STEPS_A_REGION, *options) for _ in range(rounds)]
            early = play(game, 10 * STEPS_A_REGION, *options)["peak_rss_mb"]
            print(
                f"{COUNT} regions, {name}: {early:.0f} MB at most after 10, {runs[0]['peak_rss_mb']:.0f} MB after all"
            )
            for clock, key in {"by the clock": "frame_ms", "of the main thread": "frame_cpu_ms"}.items():
                steps = np.min([run[key][WARM_UP:] for run in runs], axis=0).reshape(-1, STEPS_A_REGION)
                added = steps - np.median(steps, axis=1, keepdims=True)
                print(
                    f"  {clock}: a usual step {np.median(steps):.2f} ms; the worst adds {added.max():.2f} ms,"
                    f" the worst of a usual region {np.median(added.max(axis=1)):.2f} ms",
                    flush=True,
                )
    print()
