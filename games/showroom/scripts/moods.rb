# The times of day. Each sets the environment, the sun and the lamps.
class Moods
  # `toward_sun` is in Blender's axes, and matches the glow that is painted into each sky.
  ALL = {
    day: { toward_sun: [0.74, -0.42, 0.52], sun: "#fff0d8", lux: 3000, lamps: false,
           look: { sky_image: "day", sky_intensity: 1, ambient: 0.7, fog_color: "#a9c6e8", fog_density: 0.0006,
                   exposure: 1, sun_glow: 1 } },
    dusk: { toward_sun: [0.5, 0.85, 0.15], sun: "#ffa858", lux: 2200, lamps: true,
            look: { sky_image: "dusk", sky_intensity: 1.1, ambient: 1, fog_color: "#9a7c98", fog_density: 0.0007,
                    exposure: 1.4, sun_glow: 1.5 } },
    night: { toward_sun: [-0.45, 0.8, 0.4], sun: "#9db8ff", lux: 110, lamps: true,
             look: { sky_image: "night", sky_intensity: 0.3, ambient: 1.3, fog_color: "#28345a", fog_density: 0.002,
                     exposure: 1.5, sun_glow: 6 } },
    fog: { toward_sun: [0.74, -0.42, 0.52], sun: "#ffffff", lux: 350, lamps: true,
           look: { sky_image: "", sky_top: "#a9b4c0", sky_horizon: "#c3cad0", ground_color: "#7d858a",
                   sky_intensity: 1, ambient: 1, fog_color: "#c3cad0", fog_density: 0.025, exposure: 1, sun_glow: 0 } }
  }.freeze
  GLOW = 14 # Of the lamps' glass, while they are lit.

  attr_reader :name

  def initialize
    @lamps = Scene.find_all("lamp")
    choose(:day)
  end

  def advance = choose(ALL.keys[(ALL.keys.index(@name) + 1) % ALL.size])

  def choose(name)
    @name = name
    mood = ALL.fetch(name)
    mood[:look].each { |property, value| Scene.environment[property] = value }
    @lamps.each { |lamp| lamp.enabled = mood[:lamps] }
    Material.find("Lamp glass").emission_strength = mood[:lamps] ? GLOW : 0
    sun = Scene.find("Sun")
    sun.transform.rotation = Quaternion.look(Vector3.blender(*mood[:toward_sun]) * -1, Vector3::UP)
    sun.light.color = mood[:sun]
    sun.light.intensity = mood[:lux]
  end
end
