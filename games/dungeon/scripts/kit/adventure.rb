# Runs the game: turns clicks into the hero's orders, moves them between areas, and saves and loads.
# A game's scene script inherits from it.
class Adventure < SceneScript
  HOLD_SECONDS = 0.25 # A button that is held for longer steers the hero.

  attr_reader :hero, :journal, :hud, :dialogue, :area

  def title = "Adventure"
  def first_goal = nil
  def on_new_game = nil
  def on_quest_done(_quest) = nil

  def setup
    DataCheck.run
    Theme.apply
    @arrival = Scene.state.delete(:arrival) || :title
    @saved = Save[:game] if @arrival == :load
    Region.restore(@saved && @saved[:regions])
    @journal = Journal.new(@saved && @saved[:journal])
    @hero = find("Hero").get_component(Hero)
    @hero.restore(@saved && @saved[:hero])
    @hud = Hud.new(self)
    @context_menu = ContextMenu.new
    @dialogue = Dialogue.new
    enter_area(@saved ? @saved[:area] : Data[:hero][:starts_at][:area])
    @saved ? place_hero(@saved[:position], @saved[:rotation]) : place_hero(region.game_object.transform.position)
  end

  def start
    step_to(Data[:hero][:starts_at][:marker]) unless @saved
    @arrival == :title ? Menus.title(self) : begin_play
  end

  def update
    return unless @playing

    Menus.pause(self) if Input.pressed?(:menu) && !@context_menu.close && !dialogue.close
    @context_menu.close if Input.pressed?(:mouse_left)
    dialogue.close unless hero.state == :idle
    hero.use_best_cure if Input.pressed?(:heal)
    save if Input.pressed?(:quick_save)
    load if Input.pressed?(:quick_load)
    steer
    hud.update
  end

  def on_click(hit)
    return if @context_menu.close || @travelling

    thing = Thing.of(hit.object)
    thing ? hero.order(thing, thing.actions.first) : walk_to(hit.point)
    @steering_from = Time.now + HOLD_SECONDS unless thing
  end

  def on_right_click(hit)
    return if @travelling

    thing = Thing.of(hit.object)
    return @context_menu.open(nil, { "Walk here" => -> { walk_to(hit.point) } }) unless thing

    choices = thing.actions.map { |action| [thing.verb(action), -> { hero.order(thing, action) }] }
    @context_menu.open(thing.title, choices.to_h)
  end

  def on_hover_enter(object) = hud.name_thing(Thing.of(object))
  def on_hover_exit = hud.name_thing(nil)
  def on_region_load(region) = Pickup.restore_dropped(region)
  def on_region_unload(region) = remember(region)

  def on_reload
    DataCheck.run
    enter_area(area)
    hud.show_bag
  end

  def region = Region.find(area)
  def play_area_music = Music.play(Content.fetch(:areas, area)[:music], fade: 1.5, volume: 0.6)

  def begin_play
    @playing = hud.visible = true
    hud.announce(Content.fetch(:areas, area)[:name])
    on_new_game unless @saved
  end

  # `place` has an area and the name of a marker in it.
  def travel(place, &arrived)
    return if @travelling

    @travelling = true
    hud.fade_out do
      Region.find(place[:area]).pin
      Region.load_now
      after(0.05) { arrive(place, &arrived) }
    end
  end

  def saved? = Save.key?(:game)

  def save
    return if hero.dead? || @travelling

    Region.loaded.each { |region| remember(region) }
    Save[:game] = { area: area, position: hero.position, rotation: hero.transform.rotation, hero: hero.to_h,
                    journal: journal.to_h, regions: Region.snapshot }
    hud.say("Saved.")
  rescue IOError => e
    hud.refuse("The game was not saved: #{e.message}")
  end

  def load = saved? ? restart(:load) : hud.refuse("There is no saved game.")

  def restart(arrival)
    Scene.state[:arrival] = arrival
    Scene.reload
  end

  private

  def walk_to(point)
    hero.walk_to(point)
    Effects.mark(Navigation.nearest(point) || point)
  end

  def steer
    @steering_from = nil unless Input.down?(:mouse_left)
    return unless @steering_from && Time.now > @steering_from && Time.steps % 6 == 0

    point = Pointer.point
    hero.walk_to(point) if point && !@travelling
  end

  def enter_area(name)
    @area = name
    look = Content.fetch(:areas, name)
    look[:environment].each { |key, value| Scene.environment[key] = value }
    { "Sun" => look[:sun], "Lantern" => look[:lantern] }.each do |lamp, intensity|
      find(lamp).light.intensity = intensity
      find(lamp).enabled = intensity > 0
    end
    play_area_music
  end

  def arrive(place)
    enter_area(place[:area])
    step_to(place[:marker])
    region.unpin
    @travelling = false
    hud.fade_in
    hud.announce(Content.fetch(:areas, area)[:name])
    yield if block_given?
  end

  def step_to(name)
    marker = region.find(name) || raise("#{region.file} has no object named #{name.inspect}; add an empty of that name")
    place_hero(marker.transform.position, marker.transform.rotation)
  end

  def place_hero(position, rotation = nil)
    hero.transform.teleport(position, rotation)
    hero.halt
    find("Camera").get_component(FollowCamera).cut_to(hero)
  end

  def remember(region)
    region.find_all("thing").each { |object| Thing.of(object)&.remember }
    Pickup.remember_dropped(region)
  end
end
