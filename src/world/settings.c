#include "world/settings.h"

#include "world/height_map.h"

#define PHYSICS(field) offsetof(RgObjectSettings, physics.field)
#define OBJECT(field) offsetof(RgObjectSettings, field)
#define MATERIAL(field) offsetof(RgMaterialSettings, field)
// clang-format off
#define TERRAIN_LAYER(n) \
    {"terrain_layer_" #n, RG_PROP_TEXT, OBJECT(terrain.layers[(n) - 1].picture), "", \
     .help = "The picture in `images/` that layer " #n " repeats."}, \
    {"terrain_layer_" #n "_size", RG_PROP_NUMBER, OBJECT(terrain.layers[(n) - 1].size), "4", .min = 0.1F, .max = 64, \
     .unit = "m", .help = "How wide that picture is on the ground."}, \
    {"terrain_layer_" #n "_color", RG_PROP_COLOR, OBJECT(terrain.layers[(n) - 1].color), .unset = -1, \
     .help = "Multiplies that picture, or stands for it."}, \
    {"terrain_layer_" #n "_roughness", RG_PROP_NUMBER, OBJECT(terrain.layers[(n) - 1].roughness), .unset = -1, \
     .max = 1, .help = "If unset, `terrain_roughness`."}
// clang-format on

static const RgProp object_props[] = {
    {"script", RG_PROP_TEXT, OBJECT(script), "",
     .help = "Behaviours from `scripts/`: `\"player.rb\"`, or several as `\"a.rb, b.rb\"`."},
    {"tag", RG_PROP_TEXT, OBJECT(tag), "", .help = "One or several names for `Scene.find_all` and `tag?`."},
    {"prefab", RG_PROP_FLAG, OBJECT(prefab), "false",
     .help = "Makes it a hidden, inert template that `Scene.spawn` copies with its children, bodies and scripts."},
    {"prefab_file", RG_PROP_TEXT, OBJECT(prefab_file), "",
     .help = "Makes it a copy of a [prefab](scenes.md), such as `\"prefabs/crate.glb\"`. Its other properties override "
             "those of the prefab's root."},
    {"ui", RG_PROP_CHOICE, OBJECT(ui), "none", RG_CHOICES("none", "text", "image", "bar", "button", "panel", "group"),
     .help = "Makes it a widget on the screen, inside its parent's if that has one. See [UI elements](#ui-elements)."},
    {"environment", RG_PROP_FLAG, OBJECT(environment), "false",
     .help = "This object's other properties set the look of the level."},

    {"body", RG_PROP_CHOICE, PHYSICS(body), "none",
     RG_CHOICES("none", "static", "dynamic", "kinematic", "character", "vehicle"),
     .help = "How it moves. With no `collider` it gets a box, and a character a capsule."},
    {"collider", RG_PROP_CHOICE, PHYSICS(collider), "none",
     RG_CHOICES("none", "box", "sphere", "capsule", "mesh", "convex"),
     .help = "Its shape, sized from its mesh and scale. Alone it makes a static body; under a moving body it is part "
             "of that body."},
    {"trigger", RG_PROP_FLAG, PHYSICS(trigger), "false",
     .help = "A volume that reports enter and exit and stops nothing. On an empty, the box that Blender draws for a "
             "cube empty."},
    {"mass", RG_PROP_NUMBER, PHYSICS(mass), .min = 0.001F, .max = 1e9F, .unit = "kg",
     .help = "Chosen by the engine if unset. A kinematic body keeps it for when a script makes it dynamic."},
    {"friction", RG_PROP_NUMBER, PHYSICS(friction), "0.5", .max = 100, .help = "0 is ice; 1 is rubber."},
    {"bounce", RG_PROP_NUMBER, PHYSICS(bounce), "0", .max = 1, .help = "The share of its speed that a bounce keeps."},
    {"buoyancy", RG_PROP_NUMBER, PHYSICS(buoyancy), "0", .max = 20,
     .help = "The density of [water](water.md) over a dynamic body's own: 2 floats half under, and below 1 it sinks. 0 "
             "ignores water."},
    {"step_height", RG_PROP_NUMBER, PHYSICS(step_height), "0.4", .max = 100, .unit = "m",
     .help = "The highest stair that a character walks up."},
    {"slope_limit", RG_PROP_NUMBER, PHYSICS(slope_limit), "50", .max = 90, .unit = "degrees",
     .help = "The steepest slope that a character walks up."},
    {"layer", RG_PROP_TEXT, PHYSICS(layer), "default", .help = "Its collision layer, from `game.json`."},

    {"joint", RG_PROP_CHOICE, PHYSICS(joint.kind), "none",
     RG_CHOICES("none", "hinge", "slider", "ball", "rope", "fixed"),
     .help = "Joins its body, or the body that it is under, to another. The pivot is this object's origin."},
    {"joint_to", RG_PROP_TEXT, PHYSICS(joint.to), "",
     .help = "The name of the object at the other end. Empty is the next body among its ancestors, or else the world."},
    {"joint_axis", RG_PROP_CHOICE, PHYSICS(joint.axis), "up", RG_CHOICES("up", "right", "forward"),
     .help = "Which of this object's axes the joint turns about or slides along: Blender's Z, X or Y."},
    {"joint_min", RG_PROP_NUMBER, PHYSICS(joint.min), .unset = -INFINITY, .min = -1e6F, .max = 1e6F,
     .help = "A hinge's least angle in degrees, or a slider's least offset in meters. As modelled is 0."},
    {"joint_max", RG_PROP_NUMBER, PHYSICS(joint.max), .unset = INFINITY, .min = -1e6F, .max = 1e6F,
     .help = "Its greatest angle or offset."},
    {"joint_length", RG_PROP_NUMBER, PHYSICS(joint.length), .unset = -INFINITY, .max = 1e6F, .unit = "m",
     .help = "A rope's length. If unset, the distance between its ends as modelled."},
    {"joint_swing", RG_PROP_NUMBER, PHYSICS(joint.swing), "180", .max = 180, .unit = "degrees",
     .help = "How far a ball joint leans from its axis."},
    {"joint_twist", RG_PROP_NUMBER, PHYSICS(joint.twist), "180", .max = 180, .unit = "degrees",
     .help = "How far a ball joint turns each way about its axis."},
    {"joint_friction", RG_PROP_NUMBER, PHYSICS(joint.friction), "0", .max = 1e12F,
     .help = "What it takes to move the joint: newton meters, or newtons for a slider."},
    {"joint_motor_speed", RG_PROP_NUMBER, PHYSICS(joint.motor_speed), .unset = INFINITY, .min = -1e4F, .max = 1e4F,
     .help = "Drives a hinge in degrees a second, or a slider in meters a second. With a target, its top speed."},
    {"joint_motor_target", RG_PROP_NUMBER, PHYSICS(joint.motor_target), .unset = INFINITY, .min = -1e6F, .max = 1e6F,
     .help = "Drives a hinge to this angle, or a slider to this offset, and holds it there."},
    {"joint_motor_force", RG_PROP_NUMBER, PHYSICS(joint.motor_force), .unset = INFINITY, .max = 1e12F,
     .help = "The motor's strength: newton meters, or newtons for a slider. If unset, 200 for each kilogram."},
    {"joint_break_force", RG_PROP_NUMBER, PHYSICS(joint.break_force), .unset = INFINITY, .max = 1e12F, .unit = "N",
     .help = "A greater pull or push breaks the joint."},
    {"joint_break_torque", RG_PROP_NUMBER, PHYSICS(joint.break_torque), .unset = INFINITY, .max = 1e12F, .unit = "N m",
     .help = "A greater bending or twisting breaks the joint."},
    {"joint_collide", RG_PROP_FLAG, PHYSICS(joint.collide), "false",
     .help = "Whether the joint's two bodies collide with each other. A rope's always do."},

    {"wheel", RG_PROP_FLAG, PHYSICS(wheel), "false",
     .help = "Makes it a wheel of the vehicle above it, sized from its mesh. Its axle lies along the vehicle's X."},
    {"vehicle_top_speed", RG_PROP_NUMBER, PHYSICS(vehicle.top_speed), "40", .min = 1, .max = 200, .unit = "m/s",
     .help = "The fastest that its engine takes it. 40 is 144 km/h."},
    {"vehicle_acceleration", RG_PROP_NUMBER, PHYSICS(vehicle.acceleration), "8", .min = 0.1F, .max = 100,
     .unit = "m/s²", .help = "Its engine's pull in first gear, whatever its mass. Top gear has a third of it."},
    {"vehicle_grip", RG_PROP_NUMBER, PHYSICS(vehicle.grip), "1.5", .min = 0.05F, .max = 10,
     .help = "How hard it can corner and brake, in g. A road car has 1."},
    {"vehicle_steering", RG_PROP_NUMBER, PHYSICS(vehicle.steering), "32", .max = 60, .unit = "degrees",
     .help = "Full lock at low speed."},
    {"vehicle_tilt_limit", RG_PROP_NUMBER, PHYSICS(vehicle.tilt_limit), "60", .min = 5, .max = 180, .unit = "degrees",
     .help = "The farthest that it leans from upright. 180 lets it roll over and drive loops."},
    {"vehicle_suspension_travel", RG_PROP_NUMBER, PHYSICS(vehicle.suspension_travel), .min = 0.005F, .max = 10,
     .unit = "m", .help = "How far a wheel moves up and down. If unset, 0.7 of the wheels' radius."},
    {"vehicle_suspension_stiffness", RG_PROP_NUMBER, PHYSICS(vehicle.suspension_stiffness), "1", .min = 0.25F,
     .max = 10, .help = "Multiplies the springs' stiffness. The ride height stays as modelled."},
    {"vehicle_suspension_damping", RG_PROP_NUMBER, PHYSICS(vehicle.suspension_damping), "0.6", .max = 2,
     .help = "0 bounces on and on; 1 settles with no bounce."},

    {"visible", RG_PROP_FLAG, OBJECT(visible), "true",
     .help =
         "`false` hides its own mesh, or a light that has none. The object still works, and its children still show."},
    {"visible_from", RG_PROP_NUMBER, OBJECT(visible_from), "0", .max = 1e9F, .unit = "m",
     .help = "It is not drawn when its origin is nearer to the camera than this."},
    {"visible_to", RG_PROP_NUMBER, OBJECT(visible_to), "0", .max = 1e9F, .unit = "m",
     .help = "It is not drawn when its origin is farther than this. 0 is no limit."},
    {"tint", RG_PROP_COLOR, OBJECT(tint), "#ffffff",
     .help = "Multiplies its colors. Copies of a mesh stay in one draw."},
    {"outline", RG_PROP_COLOR, OBJECT(outline), .unset = -1,
     .help = "Draws a line of this color around it and its children, which shows through whatever is in front."},
    {"cast_shadow", RG_PROP_FLAG, OBJECT(cast_shadow), "true",
     .help = "`false`: a mesh is drawn and receives shadows, but casts none; a light shines through everything."},
    {"variant", RG_PROP_TEXT, OBJECT(variant), "", .help = "Which of the file's material variants its mesh wears."},
    {"sway", RG_PROP_FLAG, OBJECT(sway), "true",
     .help = "Whether its foliage moves in the wind. A skinned mesh is still unless this is set."},
    {"bake", RG_PROP_FLAG, OBJECT(bake), "true",
     .help = "`false` leaves it and its children out of the [bake](baked-light.md), as suits what scripts move or "
             "remove. They are still lit by it."},
    {"bake_volume", RG_PROP_FLAG, OBJECT(bake_volume), "false",
     .help = "Light is baked only in the box around all objects that have this. On an empty, the box that Blender "
             "draws for a cube empty."},
    {"render_layer", RG_PROP_TEXT, OBJECT(render_layer), "default",
     .help = "A name of your choice, which a camera lists in `camera_layers`."},

    {"particles", RG_PROP_CHOICE, OBJECT(particles), "none",
     RG_CHOICES("none", "custom", "fire", "smoke", "sparks", "dust", "rain"),
     .help = "Makes it an emitter that starts from this preset. See [Emitters](#emitters)."},

    {"camera_order", RG_PROP_INTEGER, OBJECT(camera_order), "0", .min = -1000, .max = 1000,
     .help = "Setting it adds this camera's view to every frame. Higher orders are drawn on top."},
    {"camera_viewport", RG_PROP_RECT, OBJECT(camera_viewport), "0, 0, 1, 1",
     .help = "Left, top, width and height, as shares of the picture. Setting it adds this camera's view too."},
    {"camera_layers", RG_PROP_TEXT, OBJECT(camera_layers), "",
     .help = "The render layers that this camera sees, such as `\"default, markers\"`. Empty sees them all."},
    {"camera_clear", RG_PROP_CHOICE, OBJECT(camera_clear), "sky", RG_CHOICES("sky", "depth"),
     .help = "`depth` keeps what earlier cameras drew as the background, as a weapon view does."},

    {"region", RG_PROP_TEXT, OBJECT(region.file), "",
     .help = "Makes it a [region](regions.md): this scene, such as `\"regions/village.glb\"`, loads at its placement "
             "while a camera or a player is near."},
    {"region_size", RG_PROP_NUMBER, OBJECT(region.size), "100", .min = 0.1F, .max = 1e6F, .unit = "m",
     .help = "The side of the square around it that the region fills."},
    {"region_length", RG_PROP_NUMBER, OBJECT(region.length), .min = 0.1F, .max = 1e6F, .unit = "m",
     .help = "Its side along Z, which is Blender's Y. If unset, `region_size`."},
    {"region_height", RG_PROP_NUMBER, OBJECT(region.height), .min = 0.1F, .max = 1e6F, .unit = "m",
     .help = "For regions above each other: half of it lies above the object, and half below. Endless if unset."},
    {"region_distance", RG_PROP_NUMBER, OBJECT(region.distance), .min = 8, .max = 1e6F, .unit = "m",
     .help = "It loads this far outside its bounds. If unset, where the fog hides it, up to 2 km; 500 with no fog."},
    {"region_respawn", RG_PROP_FLAG, OBJECT(region.respawn), "false",
     .help = "On a region or an object in one: what scripts destroyed is back the next time that it loads."},

    {"sound", RG_PROP_TEXT, OBJECT(sound.name), "",
     .help = "`\"river\"` is `sounds/river.ogg` or `.wav`. It plays at the object from when that becomes active."},
    {"sound_loop", RG_PROP_FLAG, OBJECT(sound.loop), "true", .help = "`false` plays its sound once."},
    {"sound_volume", RG_PROP_NUMBER, OBJECT(sound.volume), "1", .max = 10, .help = "1 is as recorded."},
    {"sound_pitch", RG_PROP_NUMBER, OBJECT(sound.pitch), "1", .min = 0.05F, .max = 8,
     .help = "2 is an octave higher, and twice as fast."},
    {"sound_range", RG_PROP_NUMBER, OBJECT(sound.range), "50", .max = 1e6F, .unit = "m",
     .help = "How far its sound carries. 0 is heard everywhere, in stereo."},
    {"sound_group", RG_PROP_TEXT, OBJECT(sound.group), "effects", .help = "The volume group of its sound."},

    {"terrain", RG_PROP_TEXT, OBJECT(terrain.heights), "",
     .help =
         "Makes it a [terrain](terrain.md) whose heights are this gray picture in `images/`, such as `\"hills.png\"`."},
    {"terrain_samples", RG_PROP_INTEGER, OBJECT(terrain.samples), "0", .max = RG_MAX_TERRAIN_SAMPLES,
     .help = "With no `terrain` picture, makes it a flat terrain of this many samples a side."},
    {"terrain_size", RG_PROP_NUMBER, OBJECT(terrain.size), "100", .min = 0.1F, .max = 8192, .unit = "m",
     .help = "The length of its longer side. It is centered on the object."},
    {"terrain_height", RG_PROP_NUMBER, OBJECT(terrain.height), "20", .min = 0.01F, .max = 8192, .unit = "m",
     .help = "How far above the object white is. Black is at the object."},
    {"terrain_color", RG_PROP_COLOR, OBJECT(terrain.color), "#6f8f4a",
     .help = "Of each layer that has neither a picture nor a color."},
    {"terrain_roughness", RG_PROP_NUMBER, OBJECT(terrain.roughness), "0.9", .max = 1,
     .help = "Of each layer that has none of its own."},
    {"terrain_detail", RG_PROP_NUMBER, OBJECT(terrain.detail), "1", .min = 1, .max = 16,
     .help = "Multiplies the distances at which it is drawn with fewer triangles. Give neighbors the same."},
    {"terrain_paint", RG_PROP_TEXT, OBJECT(terrain.paint), "",
     .help = "A picture whose red, green and blue are how much of layers 2, 3 and 4 shows. Black is layer 1."},
    {"terrain_cliff_layer", RG_PROP_INTEGER, OBJECT(terrain.cliff_layer), "0", .max = RG_TERRAIN_LAYERS,
     .help = "The layer that covers steep ground, whatever is painted there. 0 is none."},
    {"terrain_cliff_slope", RG_PROP_NUMBER, OBJECT(terrain.cliff_slope), "38", .min = 6, .max = 84, .unit = "degrees",
     .help = "Where that begins."},
    TERRAIN_LAYER(1),
    TERRAIN_LAYER(2),
    TERRAIN_LAYER(3),
    TERRAIN_LAYER(4),
};

static const RgProp material_props[] = {
    {"transparency", RG_PROP_CHOICE, MATERIAL(transparency), "sorted", RG_CHOICES("sorted", "dithered"),
     .help = "How an Alpha Blend material is drawn. `dithered` needs no sorting, which suits fur and hair."},
    {"shadow_strength", RG_PROP_NUMBER, MATERIAL(shadow_strength), "1", .max = 1,
     .help = "How much shadows darken this material."},
    {"lit", RG_PROP_NUMBER, MATERIAL(lit), "1", .max = 1,
     .help = "How much light and shadow change it. 0 shows its colors flat, as decoration."},
    {"shader", RG_PROP_TEXT, MATERIAL(shader), "",
     .help = "A file in `shaders/` with the material's own vertex and surface functions."},

    {"water", RG_PROP_FLAG, MATERIAL(water.on), "false",
     .help = "Draws a level, upward-facing mesh as [water](water.md). The base color is that of its depths."},
    {"wave_height", RG_PROP_NUMBER, MATERIAL(water.wave_height), "0.08", .max = 10, .unit = "m",
     .help = "The most that a vertex of water moves up or down."},
    {"wavelength", RG_PROP_NUMBER, MATERIAL(water.wavelength), "3", .min = 0.05F, .max = 1000, .unit = "m",
     .help = "The length of the main wave."},
    {"wave_speed", RG_PROP_NUMBER, MATERIAL(water.wave_speed), "1", .max = 10,
     .help = "1 is as fast as real waves of that length. 0 is still."},
    {"wave_direction", RG_PROP_NUMBER, MATERIAL(water.wave_direction), "25", .min = -360, .max = 360, .unit = "degrees",
     .help = "Where the main wave runs, counter-clockwise from +X as seen from above."},
    {"absorption_red", RG_PROP_NUMBER, MATERIAL(water.absorption.x), "0.35", .max = 10, .unit = "per meter",
     .help = "How fast red light dies out in the water: 1 leaves about a third after a meter."},
    {"absorption_green", RG_PROP_NUMBER, MATERIAL(water.absorption.y), "0.08", .max = 10, .unit = "per meter",
     .help = "The same for green."},
    {"absorption_blue", RG_PROP_NUMBER, MATERIAL(water.absorption.z), "0.035", .max = 10, .unit = "per meter",
     .help = "The same for blue."},
    {"foam_width", RG_PROP_NUMBER, MATERIAL(water.foam_width), "0.12", .max = 1e9F, .unit = "m",
     .help = "The width of the foam along the shore, measured horizontally. 0 is none."},
    {"refraction", RG_PROP_NUMBER, MATERIAL(water.refraction), "0.035", .max = 0.1F,
     .help = "How much water bends light: 0.035 is an index of 1.333, and 0 does not distort."},
    {"water_depth", RG_PROP_NUMBER, MATERIAL(water.depth), "100", .max = 1e5F, .unit = "m",
     .help = "How far below the surface a body or a camera still counts as in the water."},
};

const RgSchema rg_object_schema = {"object", object_props, RG_COUNT(object_props)};
const RgSchema rg_material_schema = {"material", material_props, RG_COUNT(material_props)};
