// The look of the level, set by its environment object. The rows are in environment.c.
#pragma once
#include "world/world.h"

enum { RG_WIDEST_SKY = 8192 }; // Pixels a side.

typedef enum { RG_UNITS_AUTO, RG_UNITS_PHYSICAL, RG_UNITS_UNITLESS } RgLightUnits;
typedef enum { RG_ANTIALIAS_SMOOTH, RG_ANTIALIAS_TEMPORAL, RG_ANTIALIAS_NONE } RgAntialias;

typedef struct {
    RgVec3 sky_top, sky_horizon, ground_color;
    const char *sky_image;
    float sky_rotation, sky_intensity;
    float ambient, exposure;
    RgVec3 fog_color; // Negative while unset.
    float fog_density;
    float bloom, vignette, sun_glow;
    float contrast, saturation, grain, aberration;
    float shadows, ambient_occlusion;
    int shadow_cascades;
    float shadow_distance, shadow_softness;
    int msaa;
    RgAntialias antialias;
    int light_shadows;
    float reflections, wind, glow_limit;
    RgLightUnits light_units;
    bool baked_light;
    float baked_lamps, bake_spacing, bake_quality;
    int bake_probes;
} RgEnvironment;

extern const RgSchema rg_environment_schema;

const RgEnvironment *rg_world_environment(const RgWorld *world);
// An unknown name is an error that offers the nearest spelling.
bool rg_environment_set(RgWorld *world, const char *name, const json_t *value, RgWhere where, RgError *err);
// As rg_environment_set, and also over the environment object of every level loaded afterwards (for --set).
bool rg_environment_override(RgWorld *world, const char *name, const json_t *value, RgWhere where, RgError *err);
