// Finds what is in each trigger. Only what moved or changed is looked at, so a sleeping body stays where it was seen.
#include "physics/jolt/floating.h"
#include "physics/state.h"

typedef struct {
    RgPhysics *physics;
    const RgBody *body;
    bool passing;
} Search;

void rg_body_disturb(RgPhysics *physics, RgBody *body) {
    physics->spaces.astray |= rg_is_astray(body->pose.position);
    if (body->disturbed) return;
    body->disturbed = true;
    RG_PUSH(physics->disturbed, body->id.slot);
}

// A trigger does not report the level's fixed parts, nor the bodies that it is attached to.
static bool can_meet(void *user, uint32_t slot) {
    const Search *search = user;
    const RgBody *other = rg_body_in_slot(search->physics, slot);
    const RgBody *trigger = other->options.ghost ? other : search->body;
    const RgBody *visitor = other->options.ghost ? search->body : other;
    return visitor->kind != RG_BODY_STATIC && !rg_object_is_within(search->physics->world, trigger->id, visitor->id);
}

static void meet(void *user, uint32_t slot) {
    const Search *search = user;
    uint32_t own = search->body->id.slot;
    bool is_trigger = search->body->options.ghost;
    rg_contacts_overlap(search->physics, is_trigger ? own : slot, is_trigger ? slot : own, search->passing);
}

static void check(RgPhysics *physics, const RgBody *body) {
    Search search = {physics, body};
    RgJoltSearch wanted = {.groups = 1U << (body->options.ghost ? RG_JOLT_MOVING : RG_JOLT_GHOSTS),
                           .layers = physics->layers.meets[body->options.layer],
                           .accepts = can_meet,
                           .found = meet,
                           .user = &search};
    RgVec3 travel = glms_vec3_sub(body->pose.position, body->sweep_start);
    bool sweeps = glms_vec3_norm(travel) > fmaxf(rg_jolt_shape_inner_radius(body->options.shape), 0.01F);
    RgBox passed = rg_box_widened(rg_jolt_body_bounds(physics->jolt, body->jolt), glms_vec3_norm(travel));
    RG_EACH (space, physics->spaces.list) {
        RgVec3 shift = rg_space_shift(body->space, *space);
        if (!rg_space_may_hold(&physics->spaces, *space, rg_box_moved(passed, shift))) continue;
        wanted.space = (*space)->index;
        search.passing = false;
        rg_jolt_overlap_body(physics->jolt, body->jolt, shift, &wanted);
        search.passing = true;
        if (sweeps) rg_jolt_sweep_body(physics->jolt, body->jolt, shift, travel, &wanted);
    }
}

void rg_check_triggers(RgPhysics *physics) {
    if (!physics->trigger_count) return;
    RG_EACH (slot, physics->disturbed) {
        const RgBody *body = rg_body_in_slot(physics, *slot);
        if (body && (body->options.ghost || body->kind != RG_BODY_STATIC)) check(physics, body);
    }
}
