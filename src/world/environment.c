#include "world/environment.h"

#include "base/text.h"
#include "world/internal.h"

#define FIELD(name, type) #name, RG_PROP_##type, offsetof(RgEnvironment, name)

static const RgProp environment_props[] = {
    {FIELD(sky_top, COLOR), "#7ba6de", .help = "The sky straight above. The sky also lights the scene."},
    {FIELD(sky_horizon, COLOR), "#d3e2f0", .help = "The sky at the horizon."},
    {FIELD(ground_color, COLOR), "#7a756c", .help = "What lies below the horizon."},
    {FIELD(sky_image, TEXT), "",
     .help = "`\"meadow\"` is `images/meadow.hdr`, `.png` or `.jpg`: an equirectangular sky that replaces the "
             "gradient as background and as light."},
    {FIELD(sky_rotation, NUMBER), "0", .min = -1e6F, .max = 1e6F, .unit = "degrees",
     .help = "Turns the sky picture about the vertical, counter-clockwise from above."},
    {FIELD(sky_intensity, NUMBER), "1", .max = 10000, .help = "The sky's brightness; 1 is as stored."},
    {FIELD(ambient, NUMBER), "1", .max = 100, .help = "The strength of the sky's light; 1 is the picture's own."},
    {FIELD(exposure, NUMBER), "1", .max = 10000, .help = "Multiplies all light before tone mapping."},
    {FIELD(fog_color, COLOR), .unset = -1, .help = "The horizon's color if unset."},
    {FIELD(fog_density, NUMBER), "0", .max = 10, .unit = "per meter",
     .help = "Distance fog: 0.01 hides two thirds of what is 100 m away."},
    {FIELD(bloom, NUMBER), "0.1", .max = 10, .help = "The glow around bright things."},
    {FIELD(vignette, NUMBER), "0.15", .max = 1, .help = "How dark the corners are."},
    {FIELD(sun_glow, NUMBER), "1", .max = 100, .help = "The sun's disc and halo in the sky."},
    {FIELD(contrast, NUMBER), "1", .max = 4, .help = "The final grade; 1 changes nothing."},
    {FIELD(saturation, NUMBER), "1", .max = 4, .help = "The final grade; 0 is gray and 1 changes nothing."},
    {FIELD(grain, NUMBER), "0", .max = 1, .help = "Film grain."},
    {FIELD(aberration, NUMBER), "0", .max = 10, .help = "Color fringes toward the corners."},
    {FIELD(shadows, NUMBER), "1", .max = 1, .help = "The darkness of the sun's shadows."},
    {FIELD(ambient_occlusion, NUMBER), "1", .max = 1, .help = "The darkness of creases and contacts."},
    {FIELD(shadow_cascades, INTEGER), "3", .min = 1, .max = 4,
     .help = "How many maps the sun's shadows use. More are sharper nearby."},
    {FIELD(shadow_distance, NUMBER), "150", .min = 1, .max = 100000, .unit = "m",
     .help = "How far from the camera the sun's shadows reach."},
    {FIELD(shadow_softness, NUMBER), "0", .max = 45, .unit = "degrees",
     .help = "The sun's width: a shadow is sharp at the trunk and soft at the crown. 0 is evenly soft."},
    {FIELD(msaa, INTEGER), "0", .max = 8, RG_CHOICES("0", "2", "4", "8"),
     .help = "Samples a pixel, as far as the card goes. Cut-outs then use alpha to coverage."},
    {FIELD(antialias, CHOICE), "smooth", RG_CHOICES("smooth", "temporal", "none"), .open_ended = true,
     .help = "`smooth`, or any other word, softens edges after drawing; `temporal` blends frames, and also settles "
             "shimmer and dither."},
    {FIELD(light_shadows, INTEGER), "16", .max = 64, .help = "How many point and spot lights cast shadows at once."},
    {FIELD(reflections, NUMBER), "1", .max = 1,
     .help = "How much surfaces take reflections and light from their surroundings. 0 leaves the sky alone."},
    {FIELD(baked_light, FLAG), "true",
     .help = "Whether the level's [baked light](baked-light.md) is used, if it has any."},
    {FIELD(baked_lamps, NUMBER), "1", .max = 100,
     .help =
         "The strength of the baked light of lamps and glowing surfaces. Turn it down when a script puts them out."},
    {FIELD(bake_spacing, NUMBER), .min = 0.05F, .max = 100, .unit = "m",
     .help = "Between baked probes near any surface. If unset, from 0.25 up, as each place needs."},
    {FIELD(bake_probes, INTEGER), "0", .max = 2500000,
     .help = "About how many probes a bake may use, at some 30 bytes each. 0 chooses by the level's size."},
    {FIELD(bake_quality, NUMBER), "1", .min = 0.1F, .max = 64,
     .help = "Multiplies the rays of a bake, where its light is noisy."},
    {FIELD(wind, NUMBER), "0.3", .max = 10, .help = "How much foliage sways."},
    {FIELD(glow_limit, NUMBER), "0", .max = 10000,
     .help = "The most light that glowing particles together add to a pixel. 0 is no limit; 2 to 4 suits fire."},
    {FIELD(light_units, CHOICE), "auto", RG_CHOICES("auto", "physical", "unitless"),
     .help = "Whether the file's lights are in lux and candela, or in plain numbers near 1. `auto` tells."},
};

const RgSchema rg_environment_schema = {"environment", environment_props, RG_COUNT(environment_props)};

const RgEnvironment *rg_world_environment(const RgWorld *world) {
    return &world->environment;
}

bool rg_environment_set(RgWorld *world, const char *name, const json_t *value, RgWhere where, RgError *err) {
    const RgProp *prop = rg_schema_find(&rg_environment_schema, name);
    if (prop) return rg_prop_store(prop, value, &world->environment, world->environment_props, where, err);
    RgSpelling spelling = {.typed = name};
    for (size_t i = 0; i < RG_COUNT(environment_props); i++) rg_spelling_offer(&spelling, environment_props[i].name);
    if (spelling.best)
        return rg_fail(err, where, "the environment has no property \"%s\"; did you mean \"%s\"?", name, spelling.best);
    return rg_fail(err, where, "the environment has no property \"%s\"; the manual's properties page lists them", name);
}

bool rg_environment_override(RgWorld *world, const char *name, const json_t *value, RgWhere where, RgError *err) {
    if (!rg_environment_set(world, name, value, where, err)) return false;
    json_object_set_new(world->environment_overrides, rg_schema_find(&rg_environment_schema, name)->name,
                        json_deep_copy(value));
    return true;
}

void rg_environment_load(RgWorld *world, RgObject *source) {
    rg_schema_reset(&rg_environment_schema, &world->environment);
    json_object_clear(world->environment_props);
    if (source) {
        rg_schema_load(&rg_environment_schema, source->props, &world->environment, world->environment_props,
                       rg_object_where(source), world->report);
        const char *name;
        json_t *value;
        void *next;
        json_object_foreach_safe (source->props, next, name, value)
            if (rg_schema_find(&rg_environment_schema, name)) json_object_del(source->props, name);
        json_object_update(source->props, world->environment_props);
    }
    rg_environment_reapply_overrides(world);
}

void rg_environment_reapply_overrides(RgWorld *world) {
    rg_schema_load(&rg_environment_schema, world->environment_overrides, &world->environment, world->environment_props,
                   (RgWhere){0}, world->report);
}
