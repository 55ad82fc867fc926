// The baked light that is placed in a world: one volume for the level, and one for each region that is loaded.
// Outside them all, the sky alone gives the ambient light. Loading a level removes them all.
#pragma once
#include "world/baked_light.h"
#include "world/sky_light.h"

typedef struct {
    uint32_t id; // Never 0, and never used twice in one world.
    RgBakedLight *light;
    RgPoint corner; // Of its box, in the world.
    RgQuat rotation;
} RgLightVolume;

typedef RG_ARRAY(RgLightVolume) RgLightVolumes;

// Takes `light`, for a scene whose own origin lies at `origin`. Returns the volume's id.
uint32_t rg_light_volume_add(RgWorld *world, RgBakedLight *light, RgPoint origin, RgQuat rotation);
void rg_light_volume_remove(RgWorld *world, uint32_t id); // Ignores an id that is gone, or 0.
// Smallest first. Where they overlap, each covers those after it.
const RgLightVolumes *rg_light_volumes(const RgWorld *world);
RgVec3 rg_light_volume_place(const RgLightVolume *volume, RgPoint position);

// How strong each source is now.
typedef struct {
    RgVec4 sky_terms[RG_HARMONIC_TERMS];
    RgVec3 sun; // Of all the suns together.
    float lamps, bounce;
} RgLightSources;

RgLightSources rg_light_sources(const RgSkyLight *sky, const RgEnvironment *environment, RgVec3 sun);
// The part of the sky that mostly lights each face of a probe, in a volume with this rotation.
RgLightCube rg_baked_sky_cube(const RgVec4 sky_terms[RG_HARMONIC_TERMS], RgQuat rotation);

// What a volume's shares are multiplied by to give the present light.
typedef struct {
    RgLightCube sky;
    RgVec3 sun, lamps;
} RgShareScales;

RgShareScales rg_share_scales(const RgLightVolume *volume, const RgLightSources *sources);
RgLightCube rg_probe_light(const RgProbe *probe, const RgShareScales *scales);

// Whether something lies within `distance` of `from`, toward a light.
typedef struct {
    bool (*blocked)(void *user, RgPoint from, RgVec3 toward, float distance);
    void *user;
} RgShadowTest;

// The light that a small white matte ball would show there, on average: the ambient light, and with `shadows` also
// what the suns and lamps give directly.
RgVec3 rg_light_sample(RgWorld *world, RgPoint position, const RgShadowTest *shadows);

// The world's storage for all this.
typedef struct {
    RgLightVolumes volumes;
    uint32_t last_id;
    RgSkyLight sky;
    char *sky_name; // The `sky_image` that `sky` was made for; NULL until a sample needs it.
} RgWorldLight;

void rg_world_light_clear(RgWorld *world);
