# What plays on some or all of a rig's bones. The animator's own `play` and the like act on its lowest layer.
class AnimationLayer
  FADE = 0.15 # Seconds.

  attr_reader :name

  def initialize(animator, name, number)
    @animator = animator
    @name = name
    @number = number
  end

  def play(clip, loop: true, speed: 1, fade: FADE, restart: false, hold: @number == 0, &at_end)
    clip = @animator.__clip(clip)
    if at_end
      @animator.__forget_cue(@end_cue)
      @end_cue = @animator.__keep_cue(at_end, true)
    end
    @animator.__play(@number, clip, 0, speed, fade, loop, hold, restart, at_end ? @end_cue : 0)
    self
  end

  def blend(value, marks, speed: 1, fade: FADE)
    raise TypeError, "blend takes a number and a Hash, as in blend(pace, { idle: 0, run: 5 })" unless marks.is_a?(Hash)

    numbered = {}
    marks.each { |clip, mark| numbered[@animator.__clip(clip)] = mark }
    @animator.__play(@number, numbered, value, speed, fade, true, true, false, 0)
    self
  end

  def stop(fade: FADE)
    @animator.__play(@number, nil, 0, 1, fade, true, true, false, 0)
    self
  end

  def clip
    number = @animator.__current(@number)
    number && @animator.__span(number)[0]
  end

  def playing?(clip = nil)
    current = @animator.__current(@number)
    (clip ? current == @animator.__clip(clip) : !current.nil?) && !@animator.__finished?(@number)
  end

  def time = @animator.__time(@number)
  def weight = @animator.__weight(@number)
  def game_object = @animator.game_object
  def inspect = "#<AnimationLayer #{name.inspect} of #{game_object.inspect}>"

  def time=(seconds)
    @animator.__seek(@number, seconds)
  end

  def weight=(weight)
    @animator.__weight(@number, weight)
  end

  def __mask(bones, except)
    @animator.__mask(@number, nil, bones.nil?)
    bones&.each { |bone| @animator.__mask(@number, bone, true) }
    except&.each { |bone| @animator.__mask(@number, bone, false) }
  end
end

# What Animator#on and #on_end return.
class AnimationEvent
  def initialize(animator, cue)
    @animator = animator
    @cue = cue
  end

  def cancel
    @animator.__cancel_cue(@cue)
    nil
  end
end

class Animator
  FRAME_RATE = 24 # Blender's default. A glTF file does not record it.

  def play(clip, **options, &at_end) = __base.play(clip, **options, &at_end) && self
  def blend(value, marks, **options) = __base.blend(value, marks, **options) && self
  def stop(fade: AnimationLayer::FADE) = __stop(fade)
  def clip = __base.clip
  def playing?(clip = nil) = __base.playing?(clip)
  def time = __base.time

  def time=(seconds)
    __base.time = seconds
  end

  def duration(clip)
    _, start, finish = __span(__clip(clip))
    finish - start
  end

  def cut(name, from: 0, frames: nil, seconds: nil, fps: FRAME_RATE)
    range = frames || seconds
    unless range.is_a?(Range) && range.begin && range.end && !(frames && seconds)
      raise ArgumentError, "cut takes one range: frames: 1..24, or seconds: 0.5..1.5"
    end

    unit = frames ? 1.0 / fps : 1
    last = frames && range.exclude_end? ? range.end - 1 : range.end
    source = __clip(from)
    @clip_numbers = nil
    __cut(name, source, range.begin * unit, last * unit)
  end

  def layer(name, bones: nil, except: nil)
    mask = [bones, except].map { |names| names && [names].flatten.map { |bone| __bone(bone) } } if bones || except
    found = (@layers ||= {})[name.to_sym] ||= AnimationLayer.new(self, name.to_sym, __add_layer)
    found.__mask(*mask) if mask
    found
  end

  def on(clip, at: nil, frame: nil, fps: FRAME_RATE, &block)
    raise ArgumentError, "say when: at: seconds, or frame: number" if at.nil? == frame.nil?

    name, start, finish = __span(__clip(clip))
    at ||= (frame.to_f / fps) - start
    unless at.between?(-0.002, finish - start + 0.002) # Exporters round the times of frames.
      raise ArgumentError, "\"#{name}\" lasts #{(finish - start).round(3)} s, so it never gets to #{at.round(3)} s"
    end

    __listen(clip, at, block)
  end

  def on_end(clip, &block) = __listen(clip, nil, block)

  def bone(name) = __bone_object(__bone(name))

  def attach(object, to:, position: Vector3::ZERO, rotation: Quaternion::IDENTITY)
    holder = bone(to)
    object = object.game_object
    object.parent = holder
    object.transform.local_rotation = rotation
    # Not the local position: an armature is often scaled by 0.01, and the offset is in meters.
    object.transform.teleport(holder.transform.position + (holder.transform.rotation * Vector3.new(position)))
    object
  end

  def look(bone, at:, sideways: 70, vertical: 45, speed: 360, weight: 1, facing: nil)
    __look(__bone(bone), at, facing, sideways, vertical, speed, weight)
  end

  def reach(bone, to:, pole: nil, weight: 1, fade: AnimationLayer::FADE) = __reach(__bone(bone), to, pole, weight, fade)

  def __base = @base ||= AnimationLayer.new(self, nil, 0)

  # Scripts name the same few clips and bones in every step, and a forgiving search is slow.
  def __clip(name) = (@clip_numbers ||= {})[name] ||= __find_clip(name)
  def __bone(name) = (@bone_numbers ||= {})[name] ||= __find_bone(name.is_a?(GameObject) ? name.name : name)

  def __listen(clip, seconds, block)
    raise ArgumentError, "give a block to run at that moment" unless block

    clip = __clip(clip)
    cue = __keep_cue(block, false)
    __add_cue(clip, seconds, cue)
    AnimationEvent.new(self, cue)
  end

  def __keep_cue(block, once)
    @last_cue = (@last_cue || 0) + 1
    (@cues ||= {})[@last_cue] = [block, once]
    @last_cue
  end

  def __forget_cue(cue) = @cues&.delete(cue)

  def __cancel_cue(cue)
    __remove_cue(cue) if __forget_cue(cue) && game_object.alive?
  end

  def __take_cue(cue)
    block, once = @cues && @cues[cue]
    __forget_cue(cue) if once
    block
  end
end

class ShapeKeys
  def names = __names.uniq
  def to_h = names.map { |name| [name, self[__names.index(name)]] }.to_h
end
