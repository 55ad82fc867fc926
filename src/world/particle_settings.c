// An emitter's properties, and the presets that they start from.
#include <string.h>

#include "base/text.h"
#include "world/internal.h"

#define FIELD(name, type) "particle_" #name, RG_PROP_##type, offsetof(RgEmitterSettings, name)

static const RgProp emitter_props[] = {
    {FIELD(emitting, FLAG), "true", .help = "`false` stops new particles, but for a script's bursts."},
    {FIELD(rate, NUMBER), "20", .max = 1e7F, .unit = "a second", .help = "A steady stream."},
    {FIELD(burst, INTEGER), "0", .max = RG_MAX_PARTICLES, .help = "How many appear at once when it starts emitting."},
    {FIELD(burst_interval, NUMBER), "0", .max = 1e6F, .unit = "s", .help = "Repeats the burst. 0 does not."},
    {FIELD(prewarm, FLAG), "false", .help = "It starts as if it had been emitting for a whole lifetime."},
    {FIELD(shape, CHOICE), "point", RG_CHOICES("point", "sphere", "disc", "box"),
     .help = "Where particles appear. It turns and stretches with the object."},
    {FIELD(radius, NUMBER), "1", .max = 1e5F, .unit = "m", .help = "The shape's radius, or half a box's side."},
    {FIELD(speed, NUMBER), "2", .min = -1e4F, .max = 1e4F, .unit = "m/s",
     .help = "At birth, along the object's up axis, which is Z in Blender."},
    {FIELD(spread, NUMBER), "20", .max = 180, .unit = "degrees", .help = "How far from that axis. 180 is every way."},
    {FIELD(lifetime, NUMBER), "1", .min = 0.01F, .max = 600, .unit = "s", .help = "How long each lasts."},
    {FIELD(variation, NUMBER), "0.3", .max = 0.99F, .help = "The share by which speed, lifetime and size differ."},
    {FIELD(gravity, NUMBER), "0", .min = -1e4F, .max = 1e4F, .unit = "m/s²", .help = "Downward. Below 0 they rise."},
    {FIELD(drag, NUMBER), "0", .max = 1000, .unit = "a second", .help = "How quickly they lose speed."},
    {FIELD(spin, NUMBER), "0", .max = 1e4F, .unit = "degrees a second", .help = "The most that one turns, either way."},
    {FIELD(size, NUMBER), "0.2", .max = 1000, .unit = "m", .help = "Its width at birth."},
    {FIELD(end_size, NUMBER), .unset = -1, .max = 1000, .unit = "m", .help = "Its width at death. Unset keeps it."},
    {FIELD(stretch, NUMBER), "0", .max = 10, .unit = "s",
     .help = "Draws it as a streak as long as it flies in this time."},
    {FIELD(color, COLOR), "#ffffff", .help = "At birth."},
    {FIELD(end_color, COLOR), .unset = -1, .help = "At death. Unset keeps it."},
    {FIELD(opacity, NUMBER), "1", .max = 1, .help = "At birth, after a brief fade in."},
    {FIELD(end_opacity, NUMBER), "0", .max = 1, .help = "At death."},
    {FIELD(brightness, NUMBER), "1", .max = 10000, .help = "Multiplies its color."},
    {FIELD(blend, CHOICE), "lit", RG_CHOICES("lit", "glow"),
     .help = "`lit` takes the scene's light and shadows, and covers what is behind. `glow` adds its own light."},
    {FIELD(texture, TEXT), "", .help = "`\"puff\"` is `images/puff.png`. Empty is a soft disc."},
    {FIELD(columns, INTEGER), "1", .min = 1, .max = 64,
     .help = "With `particle_rows`, cuts the texture into a flip-book."},
    {FIELD(rows, INTEGER), "1", .min = 1, .max = 64, .help = "The frames are read as text is, from the top left."},
    {FIELD(frame_rate, NUMBER), "0", .max = 1000, .unit = "a second",
     .help = "Loops the flip-book. 0 plays it once over a life."},
    {FIELD(softness, NUMBER), "0.3", .max = 100, .unit = "m",
     .help = "It fades out over this distance in front of a surface."},
};

const RgSchema rg_emitter_schema = {"emitter", emitter_props, RG_COUNT(emitter_props)};

// Names, less their prefix, and values.
static const char *const presets[] = {
    [RG_PRESET_CUSTOM] = "",
    [RG_PRESET_FIRE] = "rate 70, shape disc, radius 0.22, speed 0.7, spread 12, lifetime 0.75, gravity -2.6, drag 1, "
                       "size 0.62, end_size 0.22, color #ff9a30, end_color #e0280a, opacity 0.5, "
                       "brightness 2.5, blend glow",
    [RG_PRESET_SMOKE] =
        "rate 12, shape sphere, radius 0.15, speed 1, spread 16, lifetime 3.5, gravity -0.35, drag 0.5, "
        "spin 30, size 0.5, end_size 2.2, color #5e5b5a, end_color #a8a8ac, opacity 0.6, softness 0.6",
    [RG_PRESET_SPARKS] =
        "rate 50, speed 5, spread 40, lifetime 0.8, variation 0.5, gravity 9.8, drag 0.6, size 0.05, "
        "end_size 0.02, stretch 0.04, color #ffd28a, end_color #ff5010, end_opacity 0.3, brightness 8, "
        "blend glow, softness 0.02",
    [RG_PRESET_DUST] =
        "rate 25, shape disc, radius 0.2, speed 1.4, spread 75, lifetime 0.9, variation 0.4, gravity 0.2, "
        "drag 2.5, spin 40, size 0.3, end_size 1, color #cdbb9c, opacity 0.55",
    [RG_PRESET_RAIN] =
        "rate 2500, prewarm true, shape disc, radius 12, speed -13, spread 2, lifetime 1, variation 0.15, "
        "size 0.02, stretch 0.035, color #dbe6f5, opacity 0.6, end_opacity 0.6, brightness 1.5, softness 0.05",
};

static void apply_preset(RgEmitter *emitter, const char *list, RgReport *report) {
    for (RgSpan item; rg_text_next_item(&list, &item);) {
        int name_length = (int)strcspn(item.start, " ");
        char *name = rg_format("particle_%.*s", name_length, item.start);
        json_t *value = json_stringn(item.start + name_length, (size_t)(item.length - name_length));
        RgError err;
        if (!rg_schema_set(&rg_emitter_schema, name, value, &emitter->settings, &emitter->props, (RgWhere){0}, &err))
            rg_report_error(report, RG_PROBLEM, &err);
        json_decref(value);
        free(name);
    }
}

void rg_emitter_configure(RgEmitter *emitter, RgParticlePreset preset, const json_t *props, RgWhere where,
                          RgReport *report) {
    json_decref(emitter->props);
    emitter->props = json_object();
    rg_schema_reset(&rg_emitter_schema, &emitter->settings);
    apply_preset(emitter, presets[preset], report);
    rg_schema_load(&rg_emitter_schema, props, &emitter->settings, emitter->props, where, report);
}
