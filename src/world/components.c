#include "world/components.h"

#include <string.h>

#include "base/text.h"
#include "world/environment.h"
#include "world/particles.h"
#include "world/ui_element.h"

#define LOOK(field) offsetof(RgLookValues, field)
#define LIGHT(field) offsetof(RgLightValues, field)
#define CAMERA(field) offsetof(RgCameraValues, field)

static const float usual_sun = 2049; // Lux: Blender's strength of 3.

static const RgProp mesh_rows[] = {
    {"mesh", RG_PROP_TEXT, offsetof(RgMeshChoice, mesh), "",
     .help = "`\"prefabs/props.glb#Pole\"` names an object or a mesh in a file. `cube`, `sphere`, `capsule`, "
             "`cylinder`, `cone`, `plane` and `quad` need none."},
};

static const RgProp look_rows[] = {
    {"color", RG_PROP_COLOR, LOOK(material.color), .unset = -1, .help = "The base color."},
    {"opacity", RG_PROP_NUMBER, LOOK(material.color.w), .unset = -1, .max = 1,
     .help = "Below 1 it is blended, unless `alpha` says otherwise."},
    {"alpha", RG_PROP_CHOICE, LOOK(material.alpha_mode), "opaque", RG_CHOICES("opaque", "cutout", "blend"),
     .help = "What the opacity and the texture's alpha do."},
    {"roughness", RG_PROP_NUMBER, LOOK(material.roughness), .unset = -1, .max = 1,
     .help = "0 is a mirror; 1 is matte."},
    {"metallic", RG_PROP_NUMBER, LOOK(material.metallic), .unset = -1, .max = 1, .help = "1 is bare metal."},
    {"emission", RG_PROP_COLOR, LOOK(material.emission), .unset = -1, .help = "The color of its own light."},
    {"emission_strength", RG_PROP_NUMBER, LOOK(material.emission_strength), .unset = -1, .max = 1e6F,
     .help = "Multiplies that."},
    {"coat", RG_PROP_NUMBER, LOOK(material.coat), .unset = -1, .max = 1, .help = "A clear coat, as on car paint."},
    {"coat_roughness", RG_PROP_NUMBER, LOOK(material.coat_roughness), .unset = -1, .max = 1, .help = "Of the coat."},
    {"transmission", RG_PROP_NUMBER, LOOK(material.transmission), .unset = -1, .max = 1, .help = "1 is glass."},
    {"double_sided", RG_PROP_FLAG, LOOK(material.double_sided), "false", .help = "Draws the backs of its faces too."},
    {"texture", RG_PROP_TEXT, LOOK(pictures[RG_MAP_COLOR]), "",
     .help = "`\"bricks\"` is `images/bricks.png`, `.jpg` or `.webp`. Empty takes the file's texture away."},
    {"normal_texture", RG_PROP_TEXT, LOOK(pictures[RG_MAP_NORMAL]), "", .help = "A normal map."},
    {"roughness_texture", RG_PROP_TEXT, LOOK(pictures[RG_MAP_ROUGHNESS_METAL]), "",
     .help = "Its green multiplies the roughness, and its blue `metallic`."},
    {"emission_texture", RG_PROP_TEXT, LOOK(pictures[RG_MAP_EMISSION]), "", .help = "Multiplies the emission."},
    {"texture_scale", RG_PROP_NUMBER, LOOK(texture_scale), "1", .min = 1e-3F, .max = 1e5F,
     .help = "How often its textures repeat."},
};

static const RgProp light_rows[] = {
    {"kind", RG_PROP_CHOICE, LIGHT(light.kind), "point", RG_CHOICES("sun", "point", "spot"),
     .help = "A sun or a spot shines along its object's -Z."},
    {"color", RG_PROP_COLOR, LIGHT(light.color), "#ffffff", .help = "Of its light."},
    {"intensity", RG_PROP_NUMBER, LIGHT(light.intensity), "543.5", .max = 1e12F,
     .help = "Candela: a watt in Blender is 54.35. For a sun, lux: a strength of 1 is 683, and 3 is the default."},
    {"range", RG_PROP_NUMBER, LIGHT(light.range), "0", .max = 1e9F, .unit = "m",
     .help = "Where its light ends. 0 leaves it to the engine."},
    {"spot_size", RG_PROP_NUMBER, LIGHT(spot_size), "45", .min = 0.1F, .max = 180, .unit = "degrees",
     .help = "The whole width of a spot's cone."},
    {"spot_blend", RG_PROP_NUMBER, LIGHT(spot_blend), "0.15", .max = 1, .help = "The share of the cone that fades."},
};

static const RgProp camera_rows[] = {
    {"field_of_view", RG_PROP_NUMBER, CAMERA(field_of_view), "50", .min = 0.1F, .max = 179, .unit = "degrees",
     .help = "From the bottom of the picture to the top."},
    {"orthographic", RG_PROP_FLAG, CAMERA(camera.orthographic), "false", .help = "It has no perspective."},
    {"height", RG_PROP_NUMBER, CAMERA(height), "10", .min = 1e-4F, .max = 1e9F, .unit = "m",
     .help = "Of the picture, when orthographic."},
    {"near", RG_PROP_NUMBER, CAMERA(camera.near), "0.1", .min = 1e-4F, .max = 1e9F, .unit = "m",
     .help = "Nothing nearer is drawn."},
    {"far", RG_PROP_NUMBER, CAMERA(camera.far), "0", .max = 1e12F, .unit = "m",
     .help = "Nothing farther is drawn. 0 is endless, or 1 km when orthographic."},
};

const RgSchema rg_mesh_schema = {"mesh", mesh_rows, RG_COUNT(mesh_rows)};
const RgSchema rg_look_schema = {"look", look_rows, RG_COUNT(look_rows)};
const RgSchema rg_light_schema = {"light", light_rows, RG_COUNT(light_rows)};
const RgSchema rg_camera_schema = {"camera", camera_rows, RG_COUNT(camera_rows)};

// clang-format off
#define PROPS(names) {&rg_object_schema, names, RG_HOME_PROPS}
// clang-format on

const RgComponentType rg_component_types[] = {
    {"MeshRenderer", "Mesh",
     .rows = {{&rg_mesh_schema, NULL, RG_HOME_MESH},
              {&rg_look_schema, NULL, RG_HOME_MESH},
              {&rg_material_schema, NULL, RG_HOME_MESH},
              PROPS("visible*, tint, outline, cast_shadow, variant, sway, render_layer")},
     .help = "Draws a mesh, and may change its materials for this object."},
    {"Light", "Lamp", .rows = {{&rg_light_schema, NULL, RG_HOME_LIGHT}, PROPS("cast_shadow")},
     .help = "A sun, a lamp or a spot."},
    {"Camera", "Lens", "camera_", .rows = {{&rg_camera_schema, NULL, RG_HOME_CAMERA}, PROPS("camera_*")},
     .help = "Looks along its object's -Z."},
    {"Body", "Rigidbody", NULL, "body", "dynamic",
     .rows = {PROPS("body, collider, trigger, mass, friction, bounce, step_height, slope_limit, layer, buoyancy, "
                    "wheel, vehicle_*")},
     .help = "Physics moves it, unless `kind` says otherwise."},
    {"Collider", "", NULL, "collider", "box", .rows = {PROPS("collider, trigger, friction, bounce, layer")},
     .help = "Makes it solid, or a trigger."},
    {"Joint", "", "joint_", "joint", "fixed", .rows = {PROPS("joint*")}, .help = "Joins its body to another."},
    {"Agent", "NavAgent", "agent_", "agent", "true", .rows = {PROPS("agent*, step_height, slope_limit")},
     .help = "Finds its own way to where a script sends it."},
    {"Script", "Behaviour", .rows = {PROPS("script")}, .help = "Adds behaviours to those that it has."},
    {"Emitter", "ParticleEmitter, Particles", "particle_", "particles", "custom",
     .rows = {PROPS("particles"), {&rg_emitter_schema, NULL, RG_HOME_PROPS}}, .help = "Particles."},
    {"Sound", "AudioSource", "sound_", .rows = {PROPS("sound*")}, .help = "Plays a sound at the object."},
    {"UIElement", "UI, UI element", "ui_", "ui", "text", .rows = {PROPS("ui"), {&rg_ui_schema, NULL, RG_HOME_PROPS}},
     .help = "A widget on the screen."},
    {"Terrain", "", "terrain_", .rows = {PROPS("terrain*")}, .help = "Ground from a picture of heights."},
    {"Region", "", "region_", .rows = {PROPS("region*")}, .help = "A scene that loads while a player is near."},
    {"Environment", "", NULL, "environment", "true",
     .rows = {PROPS("environment"), {&rg_environment_schema, NULL, RG_HOME_PROPS}}, .help = "The look of the level."},
    {0},
};

const RgComponentType *rg_component_type_find(const char *typed) {
    for (const RgComponentType *type = rg_component_types; type->name; type++)
        if (rg_text_matches(typed, type->name) || rg_text_lists(type->aliases, typed)) return type;
    return NULL;
}

static bool is_chosen(const char *names, const char *name) {
    if (!names) return true;
    for (RgSpan item; rg_text_next_item(&names, &item);)
        if (item.start[item.length - 1] == '*' ? strncmp(item.start, name, (size_t)item.length - 1) == 0
                                               : rg_span_matches(item, name))
            return true;
    return false;
}

static const char *field_name(const RgComponentType *type, const RgProp *row) {
    if (type->lead && row->type == RG_PROP_CHOICE && strcmp(row->name, type->lead) == 0) return "kind";
    size_t length = type->prefix ? strlen(type->prefix) : 0;
    return length && strncmp(row->name, type->prefix, length) == 0 ? row->name + length : row->name;
}

void rg_component_fields(const RgComponentType *type, RgComponentFields *out) {
    for (const RgRowChoice *choice = type->rows; choice->schema; choice++)
        for (const RgProp *row = choice->schema->rows; row < choice->schema->rows + choice->schema->count; row++)
            if (is_chosen(choice->names, row->name))
                RG_PUSH(*out, (RgComponentField){field_name(type, row), row, choice->home});
}

void rg_component_store(const RgSchema *schema, const json_t *values, void *target, json_t *kept) {
    for (const RgProp *row = schema->rows; row < schema->rows + schema->count; row++) {
        const json_t *value = json_object_get(values, row->name);
        if (value && !json_is_null(value)) rg_prop_store(row, value, target, kept, (RgWhere){0}, &(RgError){0});
    }
}

RgLightValues rg_light_values(const RgLight *light) {
    return (RgLightValues){*light, 2 * glm_deg(light->outer_angle),
                           light->outer_angle > 0 ? 1 - light->inner_angle / light->outer_angle : 0};
}

RgLight rg_light_from_values(const RgLight *base, const json_t *values) {
    RgLightValues fields = {0};
    if (base) fields = rg_light_values(base);
    else rg_schema_reset(&rg_light_schema, &fields);
    json_t *kept = json_object();
    rg_component_store(&rg_light_schema, values, &fields, kept);
    if (!base && fields.light.kind == RG_LIGHT_SUN && !json_object_get(kept, "intensity"))
        fields.light.intensity = usual_sun;
    json_decref(kept);
    fields.light.outer_angle = glm_rad(fields.spot_size) / 2;
    fields.light.inner_angle = fields.light.outer_angle * (1 - fields.spot_blend);
    return fields.light;
}

// A file gives only the values that its kind of camera uses.
RgCameraValues rg_camera_values(const RgCamera *camera) {
    RgCameraValues fields = {0};
    rg_schema_reset(&rg_camera_schema, &fields);
    fields.camera = *camera;
    if (camera->field_of_view > 0) fields.field_of_view = glm_deg(camera->field_of_view);
    if (camera->half_height > 0) fields.height = 2 * camera->half_height;
    return fields;
}

RgCamera rg_camera_from_values(const RgCamera *base, const json_t *values) {
    RgCameraValues fields = {0};
    if (base) fields = rg_camera_values(base);
    else rg_schema_reset(&rg_camera_schema, &fields);
    json_t *kept = json_object();
    rg_component_store(&rg_camera_schema, values, &fields, kept);
    json_decref(kept);
    RgCamera camera = fields.camera;
    camera.field_of_view = glm_rad(fields.field_of_view);
    camera.half_height = fields.height / 2;
    if (!camera.orthographic) camera.near = fmaxf(camera.near, 1e-4F);
    if (camera.far <= camera.near) camera.far = camera.orthographic ? camera.near + 1000 : 0;
    return camera;
}
