"""A creature whose solids each follow one bone."""

import math
from collections.abc import Callable, Iterable, Mapping

import rig_kit
import scene_kit as kit
from rig_kit import Bone, Pose
from shape_kit import Shape

SIDES = {"L": -1, "R": 1}
Clips = Mapping[str, tuple[float, Callable[[float], Pose]]]  # Each one's seconds, and its pose at a share of them.


def wave(share: float, cycles: int = 1, delay: float = 0) -> float:
    return math.sin(math.tau * (share * cycles - delay))


class Figure:
    """Has a mesh for each name. `bind` gives the solids added so far to a bone."""

    def __init__(self, *names: str) -> None:
        self.shapes = {name: Shape() for name in names}
        self.owners: dict[str, list[str]] = {name: [] for name in names}

    def bind(self, bone: str) -> None:
        for name, owners in self.owners.items():
            owners += [bone] * (len(self.shapes[name].corners) - len(owners))

    def finish(self, root: kit.Object, bones: Iterable[Bone], clips: Clips) -> None:
        rig = rig_kit.armature("Rig", bones, parent=root)
        for name, shape in self.shapes.items():
            item = kit.add(name, shape.mesh(name), parent=rig)
            rig_kit.skin(item, rig, ({bone: 1.0} for bone in self.owners[name]))
        for name, (seconds, pose_at) in clips.items():
            rig_kit.clip(rig, name, seconds, pose_at)
