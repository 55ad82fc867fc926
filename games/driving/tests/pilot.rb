# Drives the player's car as a person would: with the gamepad's stick and triggers, or with keys.
LANE = -3.6 # The ramps' lane, which is clear of traffic.

def player = find("Player")
def race = Scene.script.race
def route = Scene.script.route

# The steering and the pedals, each from -1 to 1.
def wishes
  index = player.get_component(Player).waypoint
  speed = player.vehicle.speed
  bend = [route.bend(index, 4), route.bend(index + 2, 5)].max
  wanted = bend > 12 ? 19 : 32
  [route.steering(player, index, LANE, speed > 24 ? 3 : 2), ((wanted - speed) / 2).clamp(-1, 1)]
end

def use_gamepad
  steer, pedals = wishes
  set_axis(:left_stick_x, steer)
  set_axis(:right_trigger, [pedals, 0].max)
  set_axis(:left_trigger, [-pedals, 0].max)
end

def use_keys
  steer, pedals = wishes
  { a: steer < -0.2, d: steer > 0.2, w: pedals > 0, s: pedals < -0.5 }.each do |key, down|
    down ? hold(key) : release(key)
  end
end

def drive_until(seconds, controls = :use_gamepad)
  wait_until(seconds) do
    __send__(controls)
    yield
  end
end

def start_race
  press :enter
  wait_until { race.racing? }
end
