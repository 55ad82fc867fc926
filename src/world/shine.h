// The direct light of a sun or a lamp, as the renderer draws it, for those who need it on the processor.
#pragma once
#include "world/world.h"

typedef struct {
    RgLightKind kind;
    RgVec3 light;    // Irradiance; for a lamp, at 1 m.
    RgVec3 position; // From the origin that it was asked for.
    RgVec3 back;     // Against the way that it shines.
    float range, outer_cosine, full_cosine;
    bool casts_shadow;
} RgShine;

static inline bool rg_object_shines(const RgObject *object) {
    return object->active && object->has_light && (object->settings.visible || object->mesh);
}

RgShine rg_shine_of(const RgWorld *world, const RgObject *object, RgPoint origin);
// A spot's light begins at the first cosine from its axis, and is full at the second.
void rg_spot_cosines(const RgLight *light, float *outer_cosine, float *full_cosine);
// Where a lamp with this irradiance at 1 m ends.
float rg_lamp_range(const RgLight *light, float brightest, float exposure);

// The share of `light` that reaches a point, shadows aside. The distance to a sun is infinite.
static inline float rg_shine_at(const RgShine *shine, RgVec3 point, RgVec3 *toward, float *distance) {
    *toward = shine->back;
    *distance = INFINITY;
    if (shine->kind == RG_LIGHT_SUN) return 1;
    RgVec3 offset = glms_vec3_sub(shine->position, point);
    float square = glm_max(glms_vec3_norm2(offset), 1e-4F), reached = square / (shine->range * shine->range);
    if (!(reached < 1)) return 0;
    *distance = sqrtf(square);
    *toward = glms_vec3_scale(offset, 1 / *distance);
    float share = (1 - reached * reached) / square;
    if (shine->kind == RG_LIGHT_POINT) return share;
    return share * glm_smoothstep(shine->outer_cosine, shine->full_cosine, glms_vec3_dot(*toward, shine->back));
}
