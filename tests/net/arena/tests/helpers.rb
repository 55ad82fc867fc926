def bad_line = network(round_trip: 0.15, jitter: 0.01, loss: 0.05)
def at(object) = object.transform.position
def hero_of(client) = client.player.object.get_component(Hero)
def own_hero(client) = client.object.behaviours.first
def dummy = find("Dummy").get_component(Dummy)
def seen_by(viewer, client) = viewer.run("Network.players.find { |each| each.id == #{client.player.id} }&.object")
def shows?(client, name) = client.find(name)&.active? || false

def put(client, position)
  client.player.object.transform.position = position
  wait 1
end

def strides(object, count)
  Array.new(count) do
    before = at(object)
    step
    at(object).distance_to(before)
  end
end
