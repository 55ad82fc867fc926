#include "physics/query.h"

#include "physics/state.h"

static const float longest_cast = 1e6F;   // Meters.
static const float smallest_size = 1e-4F; // Jolt has no shape without a size.

typedef struct {
    RgPhysics *physics;
    RgObjectId ignored, ignored_owner;
    RgJoltSearch search;
} Query;

static bool accepts(void *user, uint32_t slot) {
    const Query *query = user;
    RgObjectId id = rg_body_in_slot(query->physics, slot)->id;
    return !rg_object_same(id, query->ignored_owner) && !rg_object_is_within(query->physics->world, id, query->ignored);
}

static void collect(void *user, uint32_t slot) {
    RgPhysics *physics = ((Query *)user)->physics;
    RG_PUSH(physics->found, rg_body_in_slot(physics, slot)->id);
}

// False if there is nothing to search.
static bool begin(Query *query, RgPhysics *physics, RgQueryFilter filter) {
    rg_physics_sync(physics);
    physics->found.count = 0;
    *query = (Query){physics, filter.ignored};
    query->search = (RgJoltSearch){
        .groups = 1U << RG_JOLT_FIXED | 1U << RG_JOLT_MOVING | (unsigned)filter.triggers << RG_JOLT_GHOSTS,
        .layers = ~filter.skipped_layers,
        .found = collect,
        .user = query,
    };
    if (!physics->body_count) return false;
    if (!rg_object_exists(physics->world, filter.ignored)) return true;
    query->search.accepts = accepts;
    const RgPart *part = physics->slots.items[filter.ignored.slot].part;
    if (part) query->ignored_owner = part->owner;
    return true;
}

static bool cast(RgPhysics *physics, RgPoint from, float radius, RgVec3 direction, float distance, RgQueryFilter filter,
                 RgHit *hit) {
    Query query;
    float largest = glms_vec3_max(glms_vec3_abs(direction));
    if (!begin(&query, physics, filter) || largest == 0 || distance <= 0) return false;
    distance = fminf(distance, longest_cast);
    RgVec3 start = rg_to_space(physics, from);
    RgVec3 travel = glms_vec3_scale_as(glms_vec3_divs(direction, largest), distance);
    RgJoltHit found;
    if (radius < smallest_size ? !rg_jolt_cast_ray(physics->jolt, start, travel, &query.search, &found)
                               : !rg_jolt_cast_sphere(physics->jolt, start, radius, travel, &query.search, &found))
        return false;
    *hit = (RgHit){rg_body_in_slot(physics, found.slot)->id, rg_point_add(physics->origin, found.point), found.normal,
                   found.fraction * distance};
    return true;
}

bool rg_physics_raycast(RgPhysics *physics, RgPoint from, RgVec3 direction, float distance, RgQueryFilter filter,
                        RgHit *hit) {
    return cast(physics, from, 0, direction, distance, filter, hit);
}

bool rg_physics_sphere_cast(RgPhysics *physics, RgPoint from, float radius, RgVec3 direction, float distance,
                            RgQueryFilter filter, RgHit *hit) {
    return cast(physics, from, fminf(radius, longest_cast), direction, distance, filter, hit);
}

static int compare_orders(const void *a, const void *b, void *world) {
    return RG_COMPARE(rg_object_get(world, *(const RgObjectId *)a)->order,
                      rg_object_get(world, *(const RgObjectId *)b)->order);
}

static const RgObjectIds *sorted_finds(RgPhysics *physics) {
    if (physics->found.count > 1)
        qsort_r(physics->found.items, physics->found.count, sizeof(RgObjectId), compare_orders, physics->world);
    return &physics->found;
}

const RgObjectIds *rg_physics_overlap_sphere(RgPhysics *physics, RgPoint center, float radius, RgQueryFilter filter) {
    Query query;
    if (begin(&query, physics, filter))
        rg_jolt_overlap_sphere(physics->jolt, rg_to_space(physics, center),
                               glm_clamp(radius, smallest_size, longest_cast), &query.search);
    return sorted_finds(physics);
}

const RgObjectIds *rg_physics_overlap_box(RgPhysics *physics, RgPoint center, RgVec3 half_size, RgQuat rotation,
                                          RgQueryFilter filter) {
    Query query;
    if (begin(&query, physics, filter))
        rg_jolt_overlap_box(physics->jolt, (RgJoltPose){rg_to_space(physics, center), glms_quat_normalize(rotation)},
                            glms_vec3_clamp(glms_vec3_abs(half_size), smallest_size, longest_cast), &query.search);
    return sorted_finds(physics);
}
