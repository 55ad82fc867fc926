"""Water for test levels."""

import numpy as np

STILL = {"wave_height": 0, "foam_width": 0}


def grid(side, steps=1):
    """A square that faces up, in `steps` by `steps` cells."""
    x, z = np.meshgrid(*[np.linspace(-side / 2, side / 2, steps + 1)] * 2)
    firsts = (np.arange(steps)[:, None] * (steps + 1) + np.arange(steps)).ravel()
    return {
        "POSITION": np.stack([x, 0 * x, z], -1).reshape(-1, 3),
        "NORMAL": [(0, 1, 0)] * x.size,
        "indices": (firsts[:, None] + [0, steps + 1, 1, 1, steps + 1, steps + 2]).ravel(),
    }


def absorbing(red, green=None, blue=None):
    rates = (red, red if green is None else green, red if blue is None else blue)
    return dict(zip(("absorption_red", "absorption_green", "absorption_blue"), rates, strict=True))


def pond(level, name="Pond", at=(0, 0, 0), side=12, steps=1, color=(0, 0, 0), roughness=0, node=None, **water):
    material = level.material(color, roughness, name=name, extras={"water": True, **water})
    return level.node(name, at, mesh=level.mesh(grid(side, steps), material), **(node or {}))
