# The ways into on_demand/network.rb, which a game that uses none of them never loads.
[Behaviour, SceneScript].each do |kind|
  class << kind
    def runs_on(place) = NetworkDeclarations.of(self).runs_on(place)
    def shared(*fields) = NetworkDeclarations.of(self).add_fields(fields, :everyone)
    def shared_with_owner(*fields) = NetworkDeclarations.of(self).add_fields(fields, :owner)
    def kept(*fields) = NetworkDeclarations.of(self).add_fields(fields, :kept)
    def request(name, *types) = NetworkDeclarations.of(self).add_message(name, types, true)
    def event(name, *types) = NetworkDeclarations.of(self).add_message(name, types, false)
  end
end

class GameObject
  def networked? = NetworkEngine.networked?(self)
  def owner = Network.__find(NetworkEngine.owner(self))
  def mine? = owner&.local? || false

  def owner=(player)
    Network.__give(self, player)
  end
end

class Behaviour
  def owner = game_object.owner
  def mine? = game_object.mine?
  def in_reach?(target, range) = transform.position.distance_to(Network.seen_position(target)) <= range
end
