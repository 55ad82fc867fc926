"""A seeded maze with a few loops, as a game."""

import random

from levels import Level, write_game

WALL = 0.6

CROSSING = """
class Walker < Behaviour
  def on_arrive = (props[:arrived] = Time.steps) && MainScene.done
  def on_path_failed(reason) = (props[:failed] = reason) && MainScene.done
end

class MainScene < SceneScript
  COUNT = %d
  EDGE = %f

  def self.done = (@done = (@done || 0) + 1) == COUNT && quit

  # From all along the west side, to all along the east.
  def setup
    rows = (EDGE * 2 / 1.2).floor
    COUNT.times do |index|
      start = Vector3[-EDGE - 2 - (index.div(rows) * 1.2), 0, (index %% rows * 1.2) - EDGE]
      walker = Scene.create("Walker", position: start, props: { agent: true })
      walker.add_component(Walker)
      walker.agent.move_to(start.with(x: (2 * EDGE) + 20 + start.x))
    end
  end
end
"""

# Ten spawns and despawns of a template in each step.
CHURN = """
class MainScene < SceneScript
  def update
    (@walkers ||= []).shift(10).each(&:destroy) if Time.steps > 20
    10.times do
      start = Vector3[rand(-25.0..-20.0), 0, rand(-10.0..10.0)]
      walker = Scene.spawn("%s", position: start, props: { agent: true, tag: "walker", script: "" })
      walker.agent.follow(Scene.nearest("walker", walker) || walker) if rand < 0.3
      walker.agent.move_to(start * -1) unless walker.agent.moving?
      (@walkers ||= []) << walker
    end
  end
end
"""


class Maze:
    """Square, around the origin. Its west and east sides are open, onto yards 20 m deep."""

    def __init__(self, cells, pitch):
        self.half = cells * pitch / 2
        chance = random.Random(cells)
        between = {((x, z), (x + 1, z)) for x in range(cells - 1) for z in range(cells)}
        between |= {((x, z), (x, z + 1)) for x in range(cells) for z in range(cells - 1)}
        seen, trail = {(0, 0)}, [(0, 0)]
        while trail:
            x, z = here = trail[-1]
            around = [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]
            fresh = [cell for cell in around if cell not in seen and min(cell) >= 0 and max(cell) < cells]
            if not fresh:
                trail.pop()
                continue
            trail.append(chance.choice(fresh))
            seen.add(trail[-1])
            between.discard(tuple(sorted((here, trail[-1]))))
        self.walls = []
        for a, b in sorted(between):
            x, z = ((a[axis] + b[axis] + 1) * pitch / 2 - self.half for axis in (0, 1))
            size = (WALL, pitch + WALL) if a[0] != b[0] else (pitch + WALL, WALL)
            if chance.random() > 0.08:
                self.walls.append((x, z, *size))

    def is_in_a_wall(self, position, radius=0.2):
        return abs(position[1]) > 0.2 or any(
            abs(position[0] - x) < width / 2 + radius and abs(position[2] - z) < depth / 2 + radius
            for x, z, width, depth in self.walls
        )

    def crossing(self, count):
        """A scene script whose walkers note in `arrived` or `failed` how it went. It quits when all have."""
        return CROSSING % (count, self.half - 1)

    def write(self, folder, script):
        level = Level()
        if self.walls:
            level.block("Floor", (0, -0.5, 0), (2 * self.half + 40, 1, 2 * self.half), {"collider": "box"})
        for x, z, width, depth in self.walls:
            level.block("Wall", (x, 1.5, z), (width, 3, depth), {"collider": "box"})
        level.block("Rock", props={"prefab": True})
        return write_game(folder, level, {"scripts/main_scene.rb": script})
