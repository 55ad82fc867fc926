class Hero < Behaviour
  SPEED = 5

  shared hits: 0
  shared_with_owner gold: 0
  kept gold: 0
  request :say, String, rate: 2, bytes: 40
  request :buy, %i[sword shield], 1..10
  request :strike, GameObject
  event :said, Network::Player, String

  def heard = @heard ||= []
  def bag = @bag ||= []

  def update(_dt)
    character.move(Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].normalized * SPEED)
    character.jump(5) if Input.pressed?(:space) && character.grounded?
  end

  def on_say(player, text) = said(player, text)
  def on_said(player, text) = heard << "#{player&.name}: #{text}"
  def on_buy(_player, item, count) = bag << [item, count]

  def on_strike(_player, target)
    self.hits += 1 if target.tag?("dummy") && in_reach?(target, 2)
  end
end
