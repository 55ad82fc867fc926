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

typedef struct {
    RgPoint from;
    RgVec3 travel;
    float radius, distance;
    double first, last; // The shares of `travel` that are searched.
} Cast;

// To the space's bounds, so that Jolt gets small numbers however far away the cast begins. False if it misses them.
static bool clip(Cast *cast, const RgSpace *space) {
    if (rg_box_is_empty(space->bounds)) return false;
    RgBox box = rg_box_widened(space->bounds, cast->radius + 1);
    double from[] = {cast->from.x - space->origin.x, cast->from.y - space->origin.y, cast->from.z - space->origin.z};
    for (int axis = 0; axis < 3; axis++) {
        double low = box.min.raw[axis] - from[axis], high = box.max.raw[axis] - from[axis];
        double travel = cast->travel.raw[axis];
        if (travel == 0 && (low > 0 || high < 0)) return false;
        if (travel == 0) continue;
        cast->first = fmax(cast->first, (travel > 0 ? low : high) / travel);
        cast->last = fmin(cast->last, (travel > 0 ? high : low) / travel);
        if (cast->first >= cast->last) return false;
    }
    return true;
}

static bool cast_in(Query *query, const RgSpace *space, Cast cast, RgHit *hit) {
    RgPhysics *physics = query->physics;
    if (physics->spaces.divided && !clip(&cast, space)) return false;
    RgVec3 start =
        rg_to_space(space, rg_point(cast.from.x + cast.travel.x * cast.first, cast.from.y + cast.travel.y * cast.first,
                                    cast.from.z + cast.travel.z * cast.first));
    RgVec3 travel = glms_vec3_scale(cast.travel, (float)(cast.last - cast.first));
    query->search.space = space->index;
    RgJoltHit found;
    if (cast.radius < smallest_size
            ? !rg_jolt_cast_ray(physics->jolt, start, travel, &query->search, &found)
            : !rg_jolt_cast_sphere(physics->jolt, start, cast.radius, travel, &query->search, &found))
        return false;
    *hit = (RgHit){rg_body_in_slot(physics, found.slot)->id, rg_from_space(space, found.point), found.normal,
                   (float)((cast.first + found.fraction * (cast.last - cast.first)) * cast.distance)};
    return true;
}

static bool cast(RgPhysics *physics, RgPoint from, float radius, RgVec3 direction, float distance, RgQueryFilter filter,
                 RgHit *hit) {
    Query query;
    float largest = glms_vec3_max(glms_vec3_abs(direction));
    if (!begin(&query, physics, filter) || largest == 0 || distance <= 0) return false;
    distance = fminf(distance, longest_cast);
    Cast whole = {from, glms_vec3_scale_as(glms_vec3_divs(direction, largest), distance), radius, distance, 0, 1};
    bool found = false;
    RG_EACH (space, physics->spaces.list) {
        RgHit next;
        if (!cast_in(&query, *space, whole, &next) || (found && next.distance >= hit->distance)) continue;
        *hit = next;
        found = true;
        whole.last = next.distance / distance;
    }
    return found;
}

bool rg_physics_raycast(RgPhysics *physics, RgPoint from, RgVec3 direction, float distance, RgQueryFilter filter,
                        RgHit *hit) {
    return cast(physics, from, 0, direction, distance, filter, hit);
}

bool rg_scenery_is_below(RgPhysics *physics, RgPoint from, float distance) {
    Query query = {physics};
    query.search = (RgJoltSearch){.groups = 1U << RG_JOLT_FIXED, .layers = ~0U};
    RgHit hit;
    RG_EACH (space, physics->spaces.list)
        if (cast_in(&query, *space, (Cast){from, rg_vec3(0, -distance, 0), 0, distance, 0, 1}, &hit)) return true;
    return false;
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

static bool aim(const RgPhysics *physics, const RgSpace *space, RgVec3 center, float radius, RgJoltSearch *search) {
    search->space = space->index;
    return rg_space_may_hold(&physics->spaces, space, rg_box_widened((RgBox){center, center}, radius));
}

const RgObjectIds *rg_physics_overlap_sphere(RgPhysics *physics, RgPoint center, float radius, RgQueryFilter filter) {
    Query query;
    if (!begin(&query, physics, filter)) return &physics->found;
    radius = glm_clamp(radius, smallest_size, longest_cast);
    RG_EACH (space, physics->spaces.list)
        if (aim(physics, *space, rg_to_space(*space, center), radius, &query.search))
            rg_jolt_overlap_sphere(physics->jolt, rg_to_space(*space, center), radius, &query.search);
    return sorted_finds(physics);
}

void rg_search_box(RgPhysics *physics, RgPoint center, RgVec3 half_size, RgQuat rotation, RgJoltSearch search) {
    RG_EACH (space, physics->spaces.list)
        if (aim(physics, *space, rg_to_space(*space, center), glms_vec3_norm(half_size), &search))
            rg_jolt_overlap_box(physics->jolt, (RgJoltPose){rg_to_space(*space, center), rotation}, half_size, &search);
}

const RgObjectIds *rg_physics_overlap_box(RgPhysics *physics, RgPoint center, RgVec3 half_size, RgQuat rotation,
                                          RgQueryFilter filter) {
    Query query;
    if (begin(&query, physics, filter))
        rg_search_box(physics, center, glms_vec3_clamp(glms_vec3_abs(half_size), smallest_size, longest_cast),
                      glms_quat_normalize(rotation), query.search);
    return sorted_finds(physics);
}
