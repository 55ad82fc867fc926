# One side: its flag, its spawners and its living fighters.
class Clan
  attr_reader :name, :fighters, :spawners, :posts, :flag

  def initialize(name, round)
    @name = name
    @round = round
    @fighters = []
    @spawners = []
    @flag = Scene.find("Flag #{name}").get_component(Flag)
    @posts = Scene.find_all("#{name} post").map { |post| post.transform.position }
  end

  def rules = Data[:battle]
  def title = rules[:clans][name][:title]
  def color = rules[:clans][name][:color]
  def light = rules[:clans][name][:light]
  def tag = @tag ||= "#{name} fighter"
  def enemy = @enemy ||= @round.clans.find { |clan| clan != self }
  def home = flag.transform.position
  def flag_lost? = !flag.standing?
  def beaten? = flag_lost? && fighters.empty?
  def charging? = @charging
  def strength = fighters.sum(0.0) { |fighter| fighter.kind[:strength] * (0.5 + (0.5 * fighter.health_share)) }

  def recruit(kind, position)
    props = Fighter.size_of(Data[:fighters][kind.to_sym]).merge(kind: kind.to_s, clan: name.to_s, tag: "fighter, #{tag}")
    facing = Quaternion.euler(0, home.x < 0 ? -90 : 90, 0)
    fighter = Scene.spawn("prefabs/#{kind}.glb", position: position, rotation: facing, props: props)
    fighter.get_component(Fighter).tap { |recruit| fighters << recruit }
  end

  def muster
    rules[:opening_fighters].times do |index|
      recruit(rules[:recruits][index % rules[:recruits].size], Navigation.random_point(home * 0.65, 3.5))
    end
  end

  # It takes a clear lead to start a charge, and the loss of nearly all of it to end one.
  def take_stock
    was_charging = @charging
    @charging = strength > 2 && strength >= enemy.strength * rules[was_charging ? :even_again : :upper_hand]
    return unless @charging && !was_charging && !enemy.flag_lost?

    @round.announce("#{title} goes for the flag!", self, "charge")
  end
end
