#include "physics/walk.h"

static const float slack = 0.01F; // Meters. A stair of exactly the step height is climbed.
static const float skin = 0.02F;  // Meters that Jolt keeps between a character and all else.

static bool is_walkable(const RgWalker *walker, RgVec3 normal) {
    return normal.y >= cosf(walker->slope_limit);
}

static RgVec3 level(RgVec3 vector) {
    return rg_vec3(vector.x, 0, vector.z);
}

static RgVec3 go_back(const RgWalker *walker, RgVec3 position) {
    rg_jolt_character_place(walker->jolt, (RgJoltPose){position, walker->body->pose.rotation});
    rg_jolt_character_look_around(walker->jolt);
    return position;
}

// The normal of the steep surface that is most in the way.
static bool find_obstacle(const RgWalker *walker, RgVec3 velocity, RgVec3 *normal) {
    float hardest = 0.05F * glms_vec3_norm(velocity);
    bool found = false;
    RgJoltNeighbor neighbor;
    for (uint32_t i = 0; rg_jolt_character_neighbor(walker->jolt, i, &neighbor); i++) {
        float closing = -glms_vec3_dot(velocity, neighbor.normal);
        bool touches = neighbor.pressed || neighbor.gap < slack;
        if (!touches || closing <= hardest || is_walkable(walker, neighbor.normal)) continue;
        hardest = closing;
        *normal = neighbor.normal;
        found = true;
    }
    return found;
}

// Up, forward and down again. Forward goes far enough for a round foot to stand on the edge and not against it.
static RgVec3 climb(const RgWalker *walker, RgStance from, RgVec3 obstacle, RgVec3 travel) {
    RgVec3 inward = glms_vec3_negate(glms_vec3_normalize(level(obstacle)));
    float radius = rg_box_half_size(rg_jolt_shape_bounds(walker->body->options.shape)).x + skin;
    float foothold = fmaxf(radius * (glms_vec3_norm(level(obstacle)) - sinf(walker->slope_limit * 0.9F)), slack);
    travel = glms_vec3_muladds(inward, fmaxf(0, foothold - glms_vec3_dot(travel, inward)), travel);

    RgJoltBody self = walker->body->jolt;
    float lifted = rg_jolt_character_slide(walker->jolt, rg_vec3(0, walker->step_height + slack, 0), self).y;
    RgVec3 ahead = rg_jolt_character_slide(walker->jolt, travel, self);
    if (glms_vec3_dot(glms_vec3_sub(ahead, from.position), inward) > foothold * 0.9F) {
        RgVec3 landed = rg_jolt_character_settle(walker->jolt, lifted - from.position.y + slack);
        RgJoltGround top = rg_jolt_character_ground(walker->jolt);
        if (top.slot != RG_NO_SLOT && top.point.y - from.footing.point.y <= walker->step_height + slack) return landed;
    }
    return go_back(walker, from.position);
}

static bool is_not_own(void *user, uint32_t slot) {
    const RgWalker *walker = user;
    return slot != walker->body->id.slot &&
           rg_body_in_slot(walker->physics, slot)->options.carrier != walker->body->id.slot;
}

static RgJoltSearch obstacles_of(const RgWalker *walker) {
    return (RgJoltSearch){.groups = 1U << RG_JOLT_FIXED | 1U << RG_JOLT_MOVING,
                          .layers = walker->physics->layers.meets[walker->body->options.layer],
                          .accepts = is_not_own,
                          .user = (void *)walker,
                          .space = walker->body->space->index,
                          .echoes = true};
}

bool rg_has_headroom(const RgWalker *walker, float height) {
    const RgBody *body = walker->body;
    RgBox now = rg_jolt_shape_bounds(body->options.shape);
    float growth = height - (now.max.y - now.min.y), radius = glms_vec3_min(rg_box_half_size(now));
    if (growth <= 0) return true;
    RgVec3 head = rg_box_center(now);
    head.y = now.max.y - radius;
    head = glms_vec3_add(body->pose.position, glms_quat_rotatev(body->pose.rotation, head));
    RgJoltSearch search = obstacles_of(walker);
    RgJoltHit hit;
    return !rg_jolt_cast_sphere(walker->physics->jolt, head, radius, rg_vec3(0, growth + skin, 0), &search, &hit);
}

// Going down a stair, the foot leaves the edge before it reaches the next tread. That is not a fall.
static RgJoltGround find_tread(const RgWalker *walker, RgVec3 position) {
    const RgPhysics *physics = walker->physics;
    RgJoltSearch search = obstacles_of(walker);
    position.y += rg_jolt_shape_bounds(walker->body->options.shape).min.y + slack;
    RgJoltHit hit;
    if (rg_jolt_cast_ray(physics->jolt, position, rg_vec3(0, -walker->step_height - 2 * slack, 0), &search, &hit) &&
        is_walkable(walker, hit.normal))
        return (RgJoltGround){hit.slot, hit.point, hit.normal};
    return (RgJoltGround){.slot = RG_NO_SLOT};
}

// Gravity is left out, or it would creep down slopes. It is drawn down to the ground after the move instead, which
// also keeps a seam or the top of a ramp from launching it.
RgStance rg_walk(const RgWalker *walker, RgStance from, RgVec3 velocity, float seconds) {
    RgVec3 ahead = rg_jolt_character_advance(walker->jolt, velocity, seconds, true);
    float slope_drop = fminf(glms_vec3_norm(velocity) * seconds * tanf(walker->slope_limit), 1);
    RgVec3 position = rg_jolt_character_settle(walker->jolt, fmaxf(walker->step_height, slope_drop) + 2 * skin);

    RgVec3 left = glms_vec3_sub(glms_vec3_scale(velocity, seconds), level(glms_vec3_sub(position, from.position)));
    RgVec3 obstacle;
    if (walker->step_height > 0 && find_obstacle(walker, velocity, &obstacle)) {
        from.footing.point.y += fmaxf(0, position.y - from.position.y);
        position = climb(walker, (RgStance){position, from.footing}, obstacle, left);
    }
    RgJoltGround footing = rg_jolt_character_ground(walker->jolt);
    if (footing.slot == RG_NO_SLOT) footing = find_tread(walker, position);
    // Off a ledge it starts to fall from where it ran to, and is not jerked down the edge first.
    if (footing.slot == RG_NO_SLOT && position.y < ahead.y) position = go_back(walker, ahead);
    return (RgStance){position, footing};
}
