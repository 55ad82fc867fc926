module Scene
  class Environment
    new.keys.each do |key|
      define_method(key) { self[key] }
      define_method("#{key}=") { |value| self[key] = value }
    end

    def to_h = keys.map { |key| [key, self[key]] }.to_h
  end

  @environment = Environment.new
  @state = {}

  class << self
    attr_reader :environment, :state

    def spawn(template, position: nil, rotation: nil, scale: nil, parent: nil, props: nil)
      __arrange(__copy(template), position, rotation, scale, parent, props)
    end

    def create(name, position: nil, rotation: nil, scale: nil, parent: nil, props: nil)
      object = __create(name)
      object.reparent(parent, stay: false) if parent
      __arrange(object, position, rotation, scale, nil, props)
    end

    def reload = load(name)

    def __arrange(object, position, rotation, scale, parent, props)
      object.transform.position = position if position
      object.transform.rotation = rotation if rotation
      object.transform.scale = scale if scale
      object.props.update(props) if props
      __attach_new
      object.parent = parent if parent
      object
    rescue StandardError => e
      object.destroy
      raise e
    end
  end
end
