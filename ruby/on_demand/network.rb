# The players of a world. Alone there is one, and the game is both its server and its client.
module Network
  ROLE = NetworkEngine.role
  STATE_VERSION = 1

  class Player
    attr_reader :name, :key

    def initialize(id, name, key, state)
      @__player = id
      @name = name.freeze
      @key = key&.freeze
      @state = state
      @keepers = []
      @connected = true
    end

    def id = @__player
    def local? = Network.player == self
    def connected? = @connected
    def resumed? = @resumed || false
    def ping = NetworkEngine.statistics(id).fetch(:ping, 0.0)
    def inspect = "#<Network::Player #{name.inspect}>"
    def to_s = name
    def save(&saved) = Network.save(self, &saved)

    def data
      Network.__only_on_server("player.data")
      __state[:data]
    end

    def object
      found = ROLE != :client ? @object : local? ? NetworkEngine.predicted : NetworkEngine.owned_by(id).first
      found if found&.alive?
    end

    def object=(object)
      Network.__only_on_server("player.object =")
      @object = object&.game_object
      @object&.owner = self
      NetworkEngine.set_object(id, @object) if ROLE == :server
    end

    # A fresh copy of the player prefab, in place of the last.
    def spawn(template = NetworkEngine.settings[0], position: nil, rotation: nil)
      Network.__only_on_server("player.spawn")
      __remember
      made = Scene.spawn(template, position: position, rotation: rotation)
      @avatar&.destroy
      __embody(made)
    end

    def kick(reason = "removed by the server")
      Network.__only_on_server("player.kick")
      NetworkEngine.kick(id, reason.to_s) if ROLE == :server
      nil
    end

    def __state = @state ||= (ROLE == :alone && Save.slot("player")[:state]) || { version: STATE_VERSION, data: {}, kept: {} }

    def __embody(made)
      self.object = @avatar = made
      family = Network.__family(made)
      camera = ROLE == :alone && family.find(&:lens)
      Scene.camera = camera if camera
      @keepers = family.flat_map(&:behaviours).reject { |behaviour| NetworkDeclarations.summary(behaviour.class).kept.empty? }
      __each_kept do |behaviour, values, variable, name|
        behaviour.instance_variable_set(variable, NetworkDeclarations.copy(values[name])) if values.key?(name)
      end
      made
    end

    def __each_kept
      @keepers.each do |behaviour|
        values = __state[:kept][behaviour.class.to_s.to_sym] ||= {}
        NetworkDeclarations.summary(behaviour.class).kept.each do |variable|
          yield behaviour, values, variable, variable.to_s[1..].to_sym
        end
      end
    end

    def __remember
      __each_kept { |behaviour, values, variable, name| values[name] = behaviour.instance_variable_get(variable) }
      return unless ROLE == :server && object

      # They come back as their own prefab, which must not lie on its side as their vehicle did.
      __state[:place] = [Scene.name, object.transform.position, @avatar&.alive? ? @avatar.transform.rotation : nil]
    end

    def __seat
      @seated = true
      template, resumes = NetworkEngine.settings
      present = Scene.find(template)
      return __embody(present) if ROLE == :alone && present&.active?
      return if template.empty? || !(present || template.include?("."))

      level, position, rotation = ROLE == :server && resumes ? __state[:place] : nil
      @resumed = level == Scene.name
      start = @resumed ? nil : Network.__next_start
      @resumed ? spawn(position: position, rotation: rotation) : spawn(position: start&.position, rotation: start&.rotation)
    end

    def __seated? = @seated

    def __unseat
      __remember
      @seated = @object = @avatar = nil
      @keepers = []
    end

    def __leave
      @avatar&.destroy
      if ROLE == :server
        NetworkEngine.set_object(id, nil)
        NetworkEngine.owned_by(id).each { |owned| owned.owner = nil }
      end
      @connected = false
      @object = nil
    end

    def __encoded
      __remember
      @written = NetworkEngine.encode_state(__state)
    end

    def __changed? = (@state || !@keepers.empty?) && @written != __encoded
    def __forget_written = @written = nil
  end

  @players = ROLE == :alone ? { 1 => Player.new(1, "Player", nil, nil) } : {}
  @after_saves = {}
  @starts = 0

  class << self
    def server? = ROLE != :client
    def client? = ROLE != :server
    def online? = ROLE != :alone
    def players = @players.values
    def player = @players[online? ? NetworkEngine.local_player : 1]
    def stats = NetworkEngine.statistics(0)

    # Where the player whose behaviour or request is running saw the object.
    def seen_position(target, by: nil)
      id = by ? by.id : NetworkEngine.acting_player
      ROLE == :server && id != 0 ? NetworkEngine.seen_position(id, target.game_object) : target.transform.position
    end

    # For the block, networked objects near that player are where the player saw them.
    def rewind(range, by: nil)
      by ||= @players[NetworkEngine.acting_player]
      center = ROLE == :server && by&.object
      return yield unless center

      moved = (NetworkEngine.near(center.transform.position, range) - [center]).map { |object| [object, object.transform.position] }
      moved.each { |object, _| object.transform.position = seen_position(object, by: by) }
      begin
        yield
      ensure
        moved.each { |object, position| object.transform.position = position }
      end
    end

    # All of them or none, so none if one has left. The block runs once it is on the disk.
    def save(*players, &saved)
      __only_on_server("saving")
      players = players.flatten
      return false unless players.all?(&:connected?)

      if online?
        ticket = NetworkEngine.save(players.flat_map { |each| [each.key, each.name, each.__encoded] })
        @after_saves[ticket] = [players, saved]
      else
        player.__encoded
        Save.slot("player")[:state] = player.__state
        saved&.call
      end
      true
    end

    def __find(id) = @players[id]
    def __prepare(behaviour) = NetworkDeclarations.prepare(behaviour)
    def __family(object) = [object] + object.children.flat_map { |child| __family(child) }
    def __only_on_server(what) = server? || raise("#{what} is for the server; ask Network.server? first")

    def __give(object, player)
      __only_on_server("owner =")
      object.__set_prop(:networked, true) if player && online?
      NetworkEngine.set_owner(object, player ? player.id : 0)
    end

    def __next_start
      starts = Scene.find_all("player_start")
      starts[((@starts += 1) - 1) % starts.size].transform unless starts.empty?
    end

    def __add(id, name, key = nil, state = nil)
      return false if state && !(state.is_a?(Hash) && state[:version] == STATE_VERSION)

      @players[id] = Player.new(id, name, key, state)
    end

    def __seat(id) = @players[id].__seat
    def __unseat(id) = @players[id].__unseat
    def __unseat_all = players.each(&:__unseat)
    def __greet_scene(id) = __tell([Scene.script], :on_player_join, @players[id])
    def __greet_behaviours(id) = __tell(NetworkEngine.listeners(:on_player_join), :on_player_join, @players[id])
    def __tell_all(hook, value) = __tell([Scene.script] + NetworkEngine.listeners(hook), hook, value)
    def __disconnected(reason) = !__tell_all(:on_disconnect, reason).empty?
    def __saved(ticket) = @after_saves.delete(ticket)&.last&.call
    def __not_saved(ticket) = @after_saves.delete(ticket)&.first&.each(&:__forget_written)

    def __tell(behaviours, hook, value)
      behaviours.select { |each| each.respond_to?(hook) }.each { |each| NetworkEngine.tell(each, hook, [value], 0) }
    end

    def __save_if_changed(id)
      found = @players[id]
      return unless found && server?

      save(found) if found.__changed?
    end

    def __remove(id)
      leaving = @players[id] or return true
      __tell_all(:on_player_leave, leaving) if server? && leaving.__seated?
      __save_if_changed(id)
      true
    ensure
      leaving&.__leave
      @players.delete(id)
    end

    # A message names a networked object, and may be for a behaviour anywhere under it.
    def __receive(sender, object, number, values)
      level = [object]
      until level.empty?
        (object ? level.flat_map(&:behaviours) : [Scene.script].compact).each do |behaviour|
          message = NetworkDeclarations.summary(behaviour.class).messages[number]
          return message.request? == server? && message.receive(behaviour, @players[sender], values) if message
        end
        level = object&.networked? ? level.flat_map(&:children) : []
      end
      true
    end
  end
end
