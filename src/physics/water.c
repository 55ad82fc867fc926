// Bodies in water: they float on its waves, and send rings across it.
#include "world/water.h"

#include "physics/character.h"
#include "physics/jolt/floating.h"
#include "physics/state.h"

// Shares of its velocity that a floating body loses in a second. Bobbing and rocking make waves, and so die soonest.
static const float drift_drag = 0.6F, bobbing_drag = 3, spin_drag = 2;
static const float drag_per_speed = 0.3F; // More for each meter a second.

static const float slowest_stir = 0.3F, hardest_stir = 6;   // Meters a second.
enum { MOST_STIRRING_BODIES = 1024, MOST_CONTACTS = 4096 }; // In one step.

static void wake_if_buoyant(void *user, uint32_t slot) {
    RgPhysics *physics = user;
    const RgBody *body = rg_body_in_slot(physics, slot);
    if (rg_object_get(physics->world, body->id)->settings.physics.buoyancy > 0)
        rg_jolt_body_wake(physics->jolt, body->jolt);
}

static void wake_under(RgPhysics *physics, const RgWaterSurface *surface) {
    const RgWaterSettings *water = rg_water_settings(physics->world, surface);
    RgBox box = surface->bounds;
    box.min.y -= water->depth;
    box.max.y += water->wave_height;
    rg_search_box(physics, rg_point_add(surface->placement.origin, rg_box_center(box)),
                  glms_vec3_clamp(rg_box_half_size(box), 0.1F, RG_MAX_COLLIDER_SIZE), rg_quat(0, 0, 0, 1),
                  (RgJoltSearch){1U << RG_JOLT_MOVING, UINT32_MAX, .found = wake_if_buoyant, .user = physics});
}

// Meters a second.
static float rise_at(const RgWorld *world, RgWaterSurface *surface, RgPoint place, double height, float seconds) {
    RgWaterSample before = {height};
    rg_water_sample(world, surface, place, rg_water_clock(world) - seconds, &before);
    return (float)(height - before.height) / seconds;
}

// The plane that fits the water under the whole body, so that a long boat rides over short waves.
static RgWaterSample fit_plane(const RgWorld *world, RgWaterSurface *surface, RgPoint center, RgVec3 half_size,
                               RgWaterSample middle) {
    RgVec3 normal = rg_vec3(0, 1, 0);
    double sum = middle.height;
    for (int i = 0; i < 4; i++) {
        int axis = i & 2;
        RgVec3 offset = {0};
        offset.raw[axis] = fmaxf(0.7F * half_size.raw[axis], 0.01F) * (i & 1 ? -1.0F : 1.0F);
        RgWaterSample sample = middle;
        rg_water_sample(world, surface, rg_point_add(center, offset), rg_water_clock(world), &sample);
        normal.raw[axis] -= (float)(sample.height - middle.height) / (2 * offset.raw[axis]);
        sum += sample.height;
    }
    return (RgWaterSample){sum / 5, glms_vec3_normalize(normal)};
}

static void float_body(RgPhysics *physics, const RgBody *body, float buoyancy, float seconds) {
    const RgWorld *world = physics->world;
    RgBox box = rg_jolt_body_bounds(physics->jolt, body->jolt);
    RgVec3 half_size = rg_box_half_size(box), arm, linear, angular;
    RgPoint center = rg_from_space(body->space, rg_box_center(box));
    RgWaterSample middle;
    RgWaterSurface *surface = rg_water_around(world, center, half_size.y, rg_water_clock(world), &middle);
    if (!surface) return;
    RgWaterSample plane = fit_plane(world, surface, center, half_size, middle);
    RgVec3 point = rg_to_space(body->space, rg_point(center.x, plane.height, center.z));
    float share = rg_jolt_body_submerged(physics->jolt, body->jolt, point, plane.normal, &arm);
    if (share == 0) return;

    float displaced = buoyancy * share; // Water, as a share of the body's mass.
    float rise = share < 1 ? rise_at(world, surface, center, middle.height, seconds) : 0;
    rg_jolt_body_velocities(physics->jolt, body->jolt, &linear, &angular);
    linear.y -= rise;
    float exposure = fmaxf(displaced, share) * seconds, rush = drag_per_speed * glms_vec3_norm(linear);
    float drift = 1 + exposure * (drift_drag + rush);
    linear = rg_vec3(linear.x / drift, linear.y / (1 + exposure * (bobbing_drag + rush)) + rise, linear.z / drift);
    rg_jolt_body_set_velocities(physics->jolt, body->jolt, linear, glms_vec3_divs(angular, 1 + exposure * spin_drag));
    RgVec3 lift = glms_vec3_scale(physics->gravity, -displaced * body->options.mass);
    rg_jolt_body_add_force(physics->jolt, body->jolt, lift, glms_vec3_cross(arm, lift));
    rg_jolt_body_wake(physics->jolt, body->jolt); // Asleep, it would miss the next wave, or the water's going.
}

void rg_float_bodies(RgPhysics *physics, float seconds) {
    rg_water_sync(physics->world);
    RgWaterSurfaces *surfaces = rg_water_surfaces(physics->world);
    if (!surfaces) return;
    RG_EACH (surface, *surfaces) {
        if (surface->moved) wake_under(physics, surface);
        surface->moved = false;
    }
    const uint32_t *slots;
    uint32_t count = rg_jolt_awake_slots(physics->jolt, &slots);
    for (uint32_t i = 0; i < count; i++) {
        const RgBody *body = rg_body_in_slot(physics, slots[i]);
        float buoyancy = rg_object_get(physics->world, body->id)->settings.physics.buoyancy;
        if (body->kind == RG_BODY_DYNAMIC && buoyancy > 0) float_body(physics, body, buoyancy, seconds);
    }
}

typedef struct {
    double lowest, highest; // That any surface reaches.
    int bodies_left, contacts_left;
    float seconds;
} Stirring;

// What a body passed through in the last step.
typedef struct {
    RgPoint center;
    double bottom, top;
    float radius;
    RgVec3 velocity;
} Passage;

// Returns the speed at which it stirred the surface, or 0.
static float stir(const RgWorld *world, RgWaterSurface *surface, const Passage *body, Stirring *stirring) {
    float wave_height = rg_water_settings(world, surface)->wave_height;
    if (body->bottom > surface->level + wave_height || body->top < surface->level - wave_height ||
        !rg_water_touches(surface, body->center, body->radius))
        return 0;
    stirring->contacts_left--;
    RgWaterSample sample = {surface->level};
    bool over = rg_water_sample(world, surface, body->center, rg_water_clock(world), &sample);
    if (body->bottom > sample.height || body->top < sample.height) return 0;
    // Neither what rides the waves nor what stands still among them stirs the water.
    float rise = over ? rise_at(world, surface, body->center, sample.height, stirring->seconds) : 0;
    float plunge = fminf(fabsf(body->velocity.y), fabsf(body->velocity.y - rise));
    float speed = glms_vec3_norm(rg_vec3(body->velocity.x, plunge, body->velocity.z));
    if (speed < slowest_stir) return 0;
    rg_water_add_ring(world, surface, body->center, body->radius, sqrtf(fminf(speed / hardest_stir, 1)));
    return speed;
}

static void stir_with(RgPhysics *physics, RgBody *body, Stirring *stirring) {
    double now = rg_water_clock(physics->world);
    if (body->options.ghost || body->placed_step == physics->step || now < body->next_ring) return;
    Passage passage;
    if (body->character) passage.velocity = rg_character_velocity(physics, body->id);
    else rg_jolt_body_velocities(physics->jolt, body->jolt, &passage.velocity, &(RgVec3){0});
    if (glms_vec3_norm(passage.velocity) < slowest_stir) return;
    RgBox box = rg_jolt_body_bounds(physics->jolt, body->jolt);
    float climbed = passage.velocity.y * stirring->seconds;
    passage.center = rg_from_space(body->space, rg_box_center(box));
    passage.bottom = body->space->origin.y + box.min.y - fmaxf(climbed, 0);
    passage.top = body->space->origin.y + box.max.y - fminf(climbed, 0);
    passage.radius = (rg_box_half_size(box).x + rg_box_half_size(box).z) / 2;
    if (passage.bottom > stirring->highest || passage.top < stirring->lowest || stirring->bodies_left-- <= 0) return;
    RG_EACH (surface, *rg_water_surfaces(physics->world)) {
        float speed = stirring->contacts_left > 0 ? stir(physics->world, surface, &passage, stirring) : 0;
        // A wake is a ring for about each radius that it travels.
        if (speed > 0) body->next_ring = now + glm_clamp(passage.radius / speed, 0.19F, 0.5F);
    }
}

void rg_stir_water(RgPhysics *physics, float seconds) {
    RgWaterSurfaces *surfaces = rg_water_surfaces(physics->world);
    if (!surfaces) return;
    Stirring stirring = {INFINITY, -INFINITY, MOST_STIRRING_BODIES, MOST_CONTACTS, seconds};
    RG_EACH (surface, *surfaces) {
        float wave_height = rg_water_settings(physics->world, surface)->wave_height;
        stirring.lowest = fmin(stirring.lowest, surface->level - wave_height);
        stirring.highest = fmax(stirring.highest, surface->level + wave_height);
    }
    RG_EACH (slot, physics->characters) stir_with(physics, rg_body_in_slot(physics, *slot), &stirring);
    RG_EACH (slot, physics->awake) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (body && (body->kind == RG_BODY_DYNAMIC || body->kind == RG_BODY_KINEMATIC))
            stir_with(physics, body, &stirring);
    }
}
