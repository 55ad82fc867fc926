module Sound
  # One playing of a sound. Once it has ended, changing or stopping it does nothing.
  class Voice
    attr_reader :name, :volume, :pitch

    def initialize(id, name, volume, pitch)
      @id = id
      @name = name
      @volume = volume
      @pitch = pitch
    end

    def volume=(volume)
      Sound.__tune(@id, volume, @pitch)
      @volume = volume
    end

    def pitch=(pitch)
      Sound.__tune(@id, @volume, pitch)
      @pitch = pitch
    end

    def playing? = Sound.__playing?(@id)
    def stop(fade: 0) = Sound.__stop(@id, fade)
    def inspect = "#<Sound::Voice #{name.inspect}#{' (ended)' unless playing?}>"
  end

  def self.play(name, at: nil, volume: 1.0, pitch: 1.0, loop: false, group: :effects, fade: 0, range: 50)
    Voice.new(__play(name, at, volume, pitch, loop, group, fade, range), name.to_s, volume, pitch)
  end
end

# One piece at a time, which goes on from level to level.
module Music
  class << self
    def current = @voice&.playing? ? @voice : nil

    def play(name, fade: 0, volume: 1.0, loop: true)
      if current&.name == name.to_s
        @voice.volume = volume
        return @voice
      end
      following = Sound.play(name, volume: volume, loop: loop, group: :music, fade: fade)
      stop(fade: fade)
      @voice = following
    end

    def stop(fade: 0)
      @voice&.stop(fade: fade)
      @voice = nil
    end
  end
end
