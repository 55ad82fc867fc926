# Leads to a marker in another area.
class Portal < Thing
  def actions = [:use, *super]
  def label_height = 3.2
  def use(_hero) = game.travel(data[:to])
end
