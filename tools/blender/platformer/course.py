"""Places the pieces of a course, each with the properties that its script in games/platformer/scripts reads."""

import math

import scene_kit as kit
from scene_kit import Object, Triple

from platformer import buildings, toys

STEP_RISE, STEP_RUN = 0.3, 0.6


def rules(title: str, next_level: str, last: bool = False) -> None:
    kit.add("Course", script="course.rb, hud.rb", title=title, next_level=next_level, last=last)
    kit.add("Spark", toys.spark(), (0, 0, -5), prefab=True, script="spark.rb", cast_shadow=False)


def coins(start: Triple, end: Triple, count: int, arc: float = 0) -> None:
    """A row over the ground from `start` to `end`, whose middle rises by `arc`."""
    for index in range(count):
        share = index / (count - 1) if count > 1 else 0.5
        x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        at = (x, y, z + 0.8 + arc * 4 * share * (1 - share))
        kit.add("Coin", toys.coin(), at, trigger=True, collider="sphere", tag="coin", script="pickup.rb", visible_to=90)


def coin_ring(center: Triple, radius: float, count: int) -> None:
    for index in range(count):
        angle = math.tau * index / count
        at = (center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle), center[2])
        coins(at, at, 1)


def gem(name: str, at: Triple) -> None:
    kit.add(name, toys.gem(), (at[0], at[1], at[2] + 1), trigger=True, tag="gem", script="pickup.rb")


def sign(at: Triple, text: str) -> None:
    post = kit.add("Sign", buildings.signpost(), at, collider="box")
    kit.trigger("Hint", (0, 0, 1), (7, 6, 3), parent=post, script="hint.rb", text=text)


def checkpoint(name: str, at: Triple) -> None:
    pole = kit.add(name, toys.flagpole(), at)
    kit.add("Pennant", toys.pennant(), (0, 0, 0.8), parent=pole, tint="#8890a8", tag="pennant")
    kit.trigger("Checkpoint", (0, 0, 2), (9, 4, 4), parent=pole, script="checkpoint.rb")


def bridge(name: str, start: Triple, length: float, **props: object) -> Object:
    """Runs along +Y from `start`."""
    root = kit.add(name, None, (start[0], start[1] + length / 2, start[2] + 0.06))
    for key, value in props.items():
        root[key] = value
    kit.add(
        "Deck", buildings.block(), (0, 0, -0.1), scale=(2.6, length, 0.2), parent=root, collider="box", visible=False
    )
    count = round(length / 0.6)
    for index in range(count):
        at = (0, length * ((index + 0.5) / count - 0.5), 0)
        kit.add("Plank", buildings.plank(), at, turn=(0, 0, 2 * math.sin(index * 2.1)), parent=root)
    for side in (-1, 1):
        kit.add("Railing", buildings.railing(length), (side * 1.25, 0, 0), parent=root, collider="box")
    return root


def stairs(name: str, foot: Triple, steps: int, landing: float) -> None:
    """Climb along +Y to a square landing called `name`."""
    x, y, z = foot
    for step in range(1, steps):
        at = (x, y + (step - 0.5) * STEP_RUN, z + step * STEP_RISE)
        kit.add("Step", buildings.masonry(3, STEP_RUN, round(step * STEP_RISE, 2)), at, collider="box")
    at = (x, y + (steps - 1) * STEP_RUN + landing / 2, z + steps * STEP_RISE)
    kit.add(name, buildings.masonry(landing, landing, round(steps * STEP_RISE, 2)), at, collider="box")


def raft(name: str, at: Triple) -> Object:
    deck = kit.add(name, toys.raft(), at, body="kinematic")
    kit.add("Propeller", toys.propeller(), (0, 0, -0.4), parent=deck, script="spinner.rb", speed=600)
    return deck


def shuttle(name: str, at: Triple, travel: Triple, period: float, phase: float = 0) -> None:
    deck = raft(name, at)
    deck.id_properties_ensure().update({"script": "shuttle.rb", "travel": travel, "period": period, "phase": phase})


def carousel(name: str, center: Triple, radius: float, count: int, period: float) -> None:
    for index in range(count):
        phase = index / count
        x, y = radius * math.cos(math.tau * phase), radius * math.sin(math.tau * phase)
        deck = raft(f"{name}{index + 1}", (center[0] + x, center[1] + y, center[2]))
        deck.id_properties_ensure().update({"script": "orbiter.rb", "radius": radius, "period": period, "phase": phase})


def crumbling(name: str, *places: Triple) -> None:
    for index, at in enumerate(places):
        slab = kit.add(f"{name}{index + 1}", toys.crumbling_slab(), at, body="kinematic")
        kit.trigger("Tread", (0, 0, 0.1), (2.5, 2.5, 0.2), parent=slab, script="crumbling.rb")
        coins(at, at, 1)


def spring(name: str, at: Triple, speed: float = 19) -> None:
    kit.add(name, toys.spring(), at, trigger=True, script="spring.rb", speed=speed)


def crate(name: str, at: Triple) -> None:
    kit.add(
        name,
        toys.crate(),
        (*at[:2], at[2] + 0.63),
        body="dynamic",
        mass=8,
        friction=0.4,
        tag="crate",
        script="crate.rb",
    )


def plate(at: Triple, raises: str) -> None:
    pad = kit.add("Plate", toys.plate(), at, tint="#ffc21f", cast_shadow=False)
    kit.trigger("PlateSensor", (0, 0, 0.3), (1.2, 1.2, 0.5), parent=pad, script="plate.rb", raises=raises)


def spikes(at: Triple, period: float = 0, phase: float = 0) -> None:
    """With a `period`, they sink and rise."""
    bed = kit.add("SpikeBed", toys.spike_bed(), at)
    script = "hazard.rb, trap.rb" if period else "hazard.rb"
    kit.add("Spikes", toys.spikes(), parent=bed, trigger=True, script=script, period=period, phase=phase, tag="spikes")


def sweeper(name: str, at: Triple, reach: float, speed: float) -> None:
    post = kit.add("SweeperPost", toys.sweeper_post(), at, collider="convex")
    bar = toys.sweeper_bar(reach)
    kit.add(name, bar, (0, 0, 0.45), parent=post, trigger=True, script="hazard.rb, spinner.rb", speed=speed, tag="bar")


def slime(at: Triple, travel: Triple, period: float) -> None:
    body = kit.add("Slime", None, at, script="shuttle.rb, slime.rb", travel=travel, period=period, tag="slime")
    kit.add("Jelly", toys.slime(), parent=body, tag="jelly", bake=False)
    kit.trigger("Touch", (0, 0, 0.4), (0.85, 0.85, 0.8), parent=body, script="slime_touch.rb")


def goal(at: Triple) -> None:
    x, y, z = at
    for step, radius in enumerate((3.4, 2.7, 2.0)):
        kit.add("Dais", buildings.dais(radius), (x, y, z + step * STEP_RISE), collider="convex")
    halo = kit.add("Halo", toys.halo(), (x, y, z + 3 * STEP_RISE))
    kit.add("Goal", toys.goal_star(), (0, 0, 1.9), parent=halo, trigger=True, script="goal.rb, spinner.rb", speed=90)
