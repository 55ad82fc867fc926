"""The cars, the route that they follow, the checkpoints and the obstacles."""

import scene_kit as kit

from driving import cars, circuit, props
from driving.circuit import HALF_WIDTH

CHECKPOINTS = 6  # The finish line is the last.
TRAFFIC = ("#2f9be8", "#ffcf33", "#3fc47c", "#f4f1e8", "#a56de0", "#ff8a3c", "#35d0cc", "#ff7fae")
TRAFFIC_LANE, STUNT_LANE = 4.2, -3.6  # Meters to the right of the center line.
RAMPS = (45, 412)  # Meters from the start line, each early in a straight.


def mark_route() -> None:
    route = kit.add("Route")
    for index, spot in enumerate(circuit.every(6)):
        kit.add(f"Waypoint {index:03}", None, spot.beside(0), turn=spot.turn(), parent=route)
    for number in range(1, CHECKPOINTS + 1):
        spot = circuit.spot_at(circuit.length() * number / CHECKPOINTS)
        gate = kit.add(f"Checkpoint {number}", props.checkpoint_arch(), spot.beside(0), turn=spot.turn())
        gate["tag"], gate["number"], gate["cast_shadow"] = "checkpoint", number, False
        kit.trigger("Gate", (0, 0, 6), (2 * HALF_WIDTH + 14, 2, 12), parent=gate, script="checkpoint.rb")
    kit.add("Gantry", props.gantry(), circuit.spot_at(1).beside(0), collider="mesh")


def add_obstacles() -> None:
    for distance in RAMPS:
        spot = circuit.spot_at(distance)
        kit.add("Ramp", props.ramp(), spot.beside(STUNT_LANE), turn=spot.turn(), collider="convex", tag="ramp")
        for ahead in (-9, -6, -3):
            for side in (-1, 1):
                at = spot.beside(STUNT_LANE + side * 2.8, ahead=ahead)
                kit.add("Cone", props.cone(), at, body="dynamic", collider="convex", mass=3)
    spot = circuit.spot_at(circuit.length() - 150)
    for row in range(3):
        for column in range(3 - row):
            at = spot.beside(-5.6 + column * 1.1 + row * 0.55, row)
            kit.add("Crate", props.crate(), at, turn=spot.turn(), body="dynamic", mass=8)


def add_cars() -> None:
    grid = circuit.spot_at(-9)
    at = grid.beside(STUNT_LANE)
    tuning = {"vehicle_top_speed": 46, "vehicle_acceleration": 10, "vehicle_grip": 1.8}
    scripts = "player.rb, tire_dust.rb, car_sounds.rb"
    cars.add_car("Player", cars.racer(), at, grid.turn(), script=scripts, tag="player", mass=1400, **tuning)
    kit.camera(grid.beside(STUNT_LANE, 3, -8), at, degrees=58, script="chase_camera.rb")
    for index, tint in enumerate(TRAFFIC):
        spot = circuit.spot_at(20 + index * (circuit.length() - 120) / len(TRAFFIC))
        at = spot.beside(TRAFFIC_LANE)
        cars.add_car(
            "Traffic", cars.hatchback(), at, spot.turn(), script="traffic.rb", tag="traffic", tint=tint, mass=800
        )


def build() -> None:
    mark_route()
    add_obstacles()
    add_cars()
