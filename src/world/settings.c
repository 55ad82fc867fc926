#include "world/settings.h"

#define PHYSICS(field) offsetof(RgObjectSettings, physics.field)
#define OBJECT(field) offsetof(RgObjectSettings, field)
#define MATERIAL(field) offsetof(RgMaterialSettings, field)

static const RgProp object_props[] = {
    {"script", RG_PROP_TEXT, OBJECT(script), "",
     .help = "Behaviours from `scripts/`: `\"player.rb\"`, or several as `\"a.rb, b.rb\"`."},
    {"tag", RG_PROP_TEXT, OBJECT(tag), "", .help = "One or several names for `Scene.find_all` and `tag?`."},
    {"prefab", RG_PROP_FLAG, OBJECT(prefab), "false",
     .help = "Makes it a hidden, inert template that `Scene.spawn` copies with its children, bodies and scripts."},
    {"environment", RG_PROP_FLAG, OBJECT(environment), "false",
     .help = "This object's other properties set the look of the level."},

    {"body", RG_PROP_CHOICE, PHYSICS(body), "none", RG_CHOICES("none", "static", "dynamic", "kinematic", "character"),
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
    {"step_height", RG_PROP_NUMBER, PHYSICS(step_height), "0.4", .max = 100, .unit = "m",
     .help = "The highest stair that a character walks up."},
    {"slope_limit", RG_PROP_NUMBER, PHYSICS(slope_limit), "50", .max = 90, .unit = "degrees",
     .help = "The steepest slope that a character walks up."},
    {"layer", RG_PROP_TEXT, PHYSICS(layer), "default", .help = "Its collision layer, from `game.json`."},

    {"visible", RG_PROP_FLAG, OBJECT(visible), "true",
     .help =
         "`false` hides its own mesh, or a light that has none. The object still works, and its children still show."},
    {"visible_from", RG_PROP_NUMBER, OBJECT(visible_from), "0", .max = 1e9F, .unit = "m",
     .help = "It is not drawn when its origin is nearer to the camera than this."},
    {"visible_to", RG_PROP_NUMBER, OBJECT(visible_to), "0", .max = 1e9F, .unit = "m",
     .help = "It is not drawn when its origin is farther than this. 0 is no limit."},
    {"tint", RG_PROP_COLOR, OBJECT(tint), "#ffffff",
     .help = "Multiplies its colors. Copies of a mesh stay in one draw."},
    {"cast_shadow", RG_PROP_FLAG, OBJECT(cast_shadow), "true",
     .help = "`false`: a mesh is drawn and receives shadows, but casts none; a light shines through everything."},
    {"variant", RG_PROP_TEXT, OBJECT(variant), "", .help = "Which of the file's material variants its mesh wears."},
    {"sway", RG_PROP_FLAG, OBJECT(sway), "true",
     .help = "Whether its foliage moves in the wind. A skinned mesh is still unless this is set."},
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

    {"sound", RG_PROP_TEXT, OBJECT(sound.name), "",
     .help = "`\"river\"` is `sounds/river.ogg` or `.wav`. It plays at the object from when that becomes active."},
    {"sound_loop", RG_PROP_FLAG, OBJECT(sound.loop), "true", .help = "`false` plays its sound once."},
    {"sound_volume", RG_PROP_NUMBER, OBJECT(sound.volume), "1", .max = 10, .help = "1 is as recorded."},
    {"sound_pitch", RG_PROP_NUMBER, OBJECT(sound.pitch), "1", .min = 0.05F, .max = 8,
     .help = "2 is an octave higher, and twice as fast."},
    {"sound_range", RG_PROP_NUMBER, OBJECT(sound.range), "50", .max = 1e6F, .unit = "m",
     .help = "How far its sound carries. 0 is heard everywhere, in stereo."},
    {"sound_group", RG_PROP_TEXT, OBJECT(sound.group), "effects", .help = "The volume group of its sound."},
};

static const RgProp material_props[] = {
    {"transparency", RG_PROP_CHOICE, MATERIAL(transparency), "sorted", RG_CHOICES("sorted", "dithered"),
     .help = "How an Alpha Blend material is drawn. `dithered` needs no sorting, which suits fur and hair."},
    {"shadow_strength", RG_PROP_NUMBER, MATERIAL(shadow_strength), "1", .max = 1,
     .help = "How much shadows darken this material."},
    {"shader", RG_PROP_TEXT, MATERIAL(shader), "",
     .help = "A file in `shaders/` with the material's own vertex and surface functions."},
};

const RgSchema rg_object_schema = {"object", object_props, RG_COUNT(object_props)};
const RgSchema rg_material_schema = {"material", material_props, RG_COUNT(material_props)};
