"""The showroom's shaders compile and its skies load, which only drawing shows."""

import numpy as np
from engine import ROOT, redgem
from PIL import Image


def test_every_mood_draws_without_a_message(tmp_path):
    header = '{"format":"redgem-input","version":1,"seed":0,"scene":"main","view":[96,54]}\n'
    (tmp_path / "moods.jsonl").write_text(header + "{}\n" + '{"pressed":["t"]}\n' * 2)
    options = ["--replay", tmp_path / "moods.jsonl", "--record-frames", tmp_path, "--frames", 3]
    done = redgem("run", ROOT / "games/showroom", "--headless", *options)
    assert "error" not in done.stderr and "warning" not in done.stderr
    day, dusk, night = (
        np.asarray(Image.open(path))[:10, 48:, :3].mean((0, 1)) for path in sorted(tmp_path.glob("*.png"))
    )
    assert day[2] > day[0] and dusk[0] > dusk[1] and night.sum() < day.sum() / 2
