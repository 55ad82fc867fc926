// Keeps each moving body in a space whose origin is near, together with all that it could touch or is joined to.
#include "physics/joint_state.h"
#include "physics/jolt/floating.h"

// Meters around a body in which it may meet another within a step. A character feels for stairs and has a speed that
// Jolt does not know, and wheels lie outside their chassis.
static const float usual_margin = 2, wide_margin = 8;

void rg_body_change_space(RgPhysics *physics, RgBody *body, RgSpace *space) {
    if (body->space == space) return;
    RgVec3 shift = rg_space_shift(body->space, space);
    body->space->bodies--;
    body->space->movers -= body->counted;
    body->space = space;
    space->bodies++;
    space->movers += body->counted;
    body->options.space = space->index;
    body->pose.position = glms_vec3_add(body->pose.position, shift);
    body->drive_start.position = glms_vec3_add(body->drive_start.position, shift);
    body->sweep_start = glms_vec3_add(body->sweep_start, shift);
    rg_jolt_body_shift(physics->jolt, body->jolt, &body->options, shift);
    if (body->character) rg_character_shift(body, shift);
    physics->riders_settled = false;
    physics->joints_outdated |= body->jointed;
}

// Twice its own travel, so that of two bodies which rush at each other the faster finds the other.
static RgBox surroundings_of(const RgPhysics *physics, const RgBody *body, float seconds) {
    RgBox box = rg_jolt_body_bounds(physics->jolt, body->jolt);
    RgVec3 linear, angular;
    rg_jolt_body_velocities(physics->jolt, body->jolt, &linear, &angular);
    float swing = fminf(glms_vec3_norm(angular) * seconds, 1) * glms_vec3_norm(rg_box_half_size(box));
    float margin = body->character || body->vehicle ? wide_margin : usual_margin;
    return rg_box_widened(box, margin + 2 * (glms_vec3_norm(linear) * seconds + swing));
}

static void include(RgPhysics *physics, RgBody *body) {
    if (!body || !rg_body_roams(body) || body->searched == physics->spaces.search) return;
    body->searched = physics->spaces.search;
    RG_PUSH(physics->spaces.cluster, body->id.slot);
}

static void find_cluster(RgPhysics *physics, RgBody *first, float seconds) {
    RgIndices *cluster = &physics->spaces.cluster;
    physics->spaces.search++;
    cluster->count = 0;
    include(physics, first);
    for (uint32_t i = 0; i < cluster->count; i++) {
        const RgBody *body = rg_body_in_slot(physics, cluster->items[i]);
        for (uint32_t j = 0; body->jointed && j < physics->joints.count; j++) {
            const RgJoint *joint = physics->joints.items[j];
            for (int end = 0; end < 2 && !joint->broken; end++)
                if (rg_object_same(joint->ends[end].body, body->id))
                    include(physics, rg_body_of(physics, joint->ends[!end].body));
        }
        if (body->options.ghost) continue;
        const RgIndices *near =
            rg_spaces_find(physics, body->space, surroundings_of(physics, body, seconds), RG_JOLT_MOVING, true);
        RG_EACH (slot, *near) include(physics, rg_body_in_slot(physics, *slot));
    }
}

static void move_cluster(RgPhysics *physics, RgSpace *space, float seconds) {
    RG_EACH (slot, physics->spaces.cluster) rg_body_change_space(physics, rg_body_in_slot(physics, *slot), space);
    RG_EACH (slot, physics->spaces.cluster)
        rg_space_extend(physics, space, surroundings_of(physics, rg_body_in_slot(physics, *slot), seconds));
}

// Always into the space of the lowest index, so that uniting one cluster after another comes to an end.
void rg_body_unite(RgPhysics *physics, RgBody *body, float seconds) {
    find_cluster(physics, body, seconds);
    RgSpace *lowest = body->space;
    RG_EACH (slot, physics->spaces.cluster)
        if (rg_body_in_slot(physics, *slot)->space->index < lowest->index)
            lowest = rg_body_in_slot(physics, *slot)->space;
    move_cluster(physics, lowest, seconds);
}

void rg_join_neighbors(RgPhysics *physics, const RgIndices *slots, float seconds) {
    bool again = false;
    RG_EACH (slot, *slots) {
        const RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body || !rg_body_roams(body)) continue;
        rg_space_extend(physics, body->space, surroundings_of(physics, body, seconds));
        again |= body->space->crowded;
    }
    while (again) {
        again = false;
        RG_EACH (slot, *slots) {
            RgBody *body = rg_body_in_slot(physics, *slot);
            if (!body || !body->space->crowded || !rg_body_roams(body) || body->options.ghost ||
                !rg_spaces_find(physics, body->space, surroundings_of(physics, body, seconds), RG_JOLT_MOVING, false)
                     ->count)
                continue;
            rg_body_unite(physics, body, seconds);
            again = true;
        }
    }
}

static void follow_cluster(RgPhysics *physics, RgBody *body, float seconds) {
    find_cluster(physics, body, seconds);
    RgBox box = rg_box_empty();
    RG_EACH (slot, physics->spaces.cluster)
        box = rg_box_add(box, rg_to_space(body->space, rg_body_in_slot(physics, *slot)->seen.origin));
    RgVec3 middle = rg_box_center(box);
    if (!rg_is_astray(middle)) return;
    RgSpace *space = rg_space_at(physics, rg_from_space(body->space, middle));
    rg_settle_bodies(physics); // If that divided the level.
    find_cluster(physics, body, seconds);
    move_cluster(physics, space, seconds);
}

void rg_arrange_spaces(RgPhysics *physics, float seconds) {
    RgSpaces *spaces = &physics->spaces;
    if (!spaces->divided && !spaces->astray) return;
    spaces->astray = false;
    const uint32_t *slots;
    uint32_t count = rg_jolt_awake_slots(physics->jolt, &slots);
    RgIndices *moving = &physics->awake; // It is made anew before the step.
    moving->count = 0;
    for (uint32_t i = 0; i < count; i++) RG_PUSH(*moving, slots[i]);
    RG_EACH (slot, physics->characters) RG_PUSH(*moving, *slot);

    uint64_t earlier = spaces->search;
    RG_EACH (slot, *moving) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (rg_is_astray(body->pose.position) && body->searched <= earlier) follow_cluster(physics, body, seconds);
    }
    if (!spaces->divided) return;
    rg_join_neighbors(physics, moving, seconds);
    rg_prune_spaces(physics);
    rg_refit_joints(physics);
}
