// Where water stands, and the rings on it.
#include "world/material.h"
#include "world/water.h"

// Meters. A place on the edge between two triangles belongs to one of them, whatever the rounding.
static const float seam = 1e-3F;

static bool find_triangle(RgWaterSurface *surface, RgPoint place, float reach, RgTriangleHit *hit) {
    RgVec3 offset = rg_point_sub(place, surface->placement.origin);
    const RgBox *box = &surface->bounds;
    if (offset.x < box->min.x - reach || offset.x > box->max.x + reach || offset.z < box->min.z - reach ||
        offset.z > box->max.z + reach)
        return false;
    if (!surface->tree.nodes.count) rg_triangle_tree_build(&surface->tree, surface->part);
    return rg_triangle_tree_find(&surface->tree, surface->part, &surface->placement.basis,
                                 (RgVec2){{offset.x, offset.z}}, reach, hit);
}

bool rg_water_touches(RgWaterSurface *surface, RgPoint place, float reach) {
    return find_triangle(surface, place, reach + seam, &(RgTriangleHit){0});
}

bool rg_water_sample(const RgWorld *world, RgWaterSurface *surface, RgPoint place, double seconds, RgWaterSample *out) {
    RgTriangleHit hit;
    if (!find_triangle(surface, place, seam, &hit)) return false;
    const RgWorldMaterial *material = rg_material_get(world, surface->material);
    if (surface->waves_revision != material->revision) surface->waves = rg_waves_of(&material->settings.water);
    surface->waves_revision = material->revision;
    RgWavePhases phases = rg_wave_phases(&material->settings.water, &surface->waves, place, seconds);
    RgVec3 offset = rg_point_sub(place, surface->placement.origin), *corners = hit.corners;
    for (int i = 0; i < 3; i++) {
        corners[i].x -= offset.x;
        corners[i].z -= offset.z;
        corners[i].y += rg_waves_height(&surface->waves, &phases, corners[i].x, corners[i].z);
    }
    RgVec3 normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    bool has_area = fabsf(normal.y) > 1e-3F * glms_vec3_norm(normal);
    out->normal = has_area ? glms_vec3_divs(normal, copysignf(glms_vec3_norm(normal), normal.y)) : rg_vec3(0, 1, 0);
    out->height = surface->placement.origin.y + glms_vec3_dot(out->normal, corners[0]) / out->normal.y;
    return true;
}

RgWaterSurface *rg_water_around(const RgWorld *world, RgPoint place, float slack, double seconds, RgWaterSample *out) {
    RgWaterSurfaces *surfaces = rg_water_surfaces(world);
    RgWaterSurface *found = NULL;
    if (!surfaces) return NULL;
    RG_EACH (surface, *surfaces) {
        const RgWaterSettings *water = rg_water_settings(world, surface);
        RgWaterSample sample;
        if (place.y - slack > surface->level + water->wave_height || place.y < surface->level - water->depth ||
            (found && surface->level >= found->level) || !rg_water_sample(world, surface, place, seconds, &sample) ||
            place.y - slack > sample.height)
            continue;
        found = surface;
        *out = sample;
    }
    return found;
}

RgWaterSurface *rg_water_at(const RgWorld *world, RgPoint place, RgWaterSample *out) {
    RgWaterSurfaces *surfaces = rg_water_surfaces(world);
    RgWaterSurface *found = rg_water_around(world, place, 0, rg_water_clock(world), out);
    if (found || !surfaces) return found;
    RG_EACH (surface, *surfaces) {
        RgWaterSample sample;
        if ((found && surface->level <= found->level) ||
            !rg_water_sample(world, surface, place, rg_water_clock(world), &sample) || sample.height > place.y)
            continue;
        found = surface;
        *out = sample;
    }
    return found;
}

// 0 or less once it has died out.
static double strength_left(const RgRing *ring, double now) {
    return ring->strength * (1 - (now - ring->born) / RG_RING_SECONDS);
}

void rg_water_add_ring(const RgWorld *world, RgWaterSurface *surface, RgPoint center, float radius, float strength) {
    double now = rg_water_clock(world);
    RgRing *faintest = surface->rings;
    for (RgRing *ring = surface->rings; ring < surface->rings + surface->ring_count; ring++)
        if (strength_left(ring, now) < strength_left(faintest, now)) faintest = ring;
    if (surface->ring_count < RG_MAX_RINGS) faintest = &surface->rings[surface->ring_count++];
    if (strength_left(faintest, now) < strength) *faintest = (RgRing){center.x, center.z, now, radius, strength};
}

uint32_t rg_water_ring_count(const RgWorld *world, const RgWaterSurface *surface) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->ring_count; i++)
        count += strength_left(&surface->rings[i], rg_water_clock(world)) > 0;
    return count;
}
