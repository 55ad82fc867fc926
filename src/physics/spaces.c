// The life of spaces, and the echoes of fixed bodies in them.
#include "physics/jolt/floating.h"
#include "physics/state.h"

static const float spare_reach = 64, least_spare_reach = 16; // Meters.

void rg_body_unsettle(RgPhysics *physics, const RgBody *body) {
    if (physics->spaces.divided) RG_PUSH(physics->spaces.unsettled, body->id.slot);
}

static uint64_t key_of(RgPoint origin) {
    return rg_hash_bytes(0, &origin, sizeof origin);
}

static double on_lattice(double place, double anchor) {
    return anchor + floor((place - anchor) / RG_SPACE_SIDE + 0.5) * RG_SPACE_SIDE;
}

RgSpace *rg_space_at(RgPhysics *physics, RgPoint point) {
    RgSpaces *spaces = &physics->spaces;
    RgPoint anchor = spaces->anchor;
    RgPoint origin = {on_lattice(point.x, anchor.x), on_lattice(point.y, anchor.y), on_lattice(point.z, anchor.z)};
    RgSpace *space = rg_map_get_pointer(&spaces->by_origin, key_of(origin));
    if (space) return space;
    if (spaces->list.count && !spaces->divided) {
        spaces->divided = true;
        RG_EACH (slot, physics->slots)
            if (slot->body) rg_body_unsettle(physics, slot->body);
    }
    uint32_t index =
        spaces->free_indices.count ? spaces->free_indices.items[--spaces->free_indices.count] : spaces->list.count;
    space = RG_NEW(RgSpace, 1);
    *space = (RgSpace){origin, index, .bounds = rg_box_empty(), .reach = rg_box_empty()};
    RG_PUSH(spaces->list, space);
    rg_map_set_pointer(&spaces->by_origin, key_of(origin), space);
    return space;
}

void rg_spaces_free(RgSpaces *spaces) {
    RG_EACH (space, spaces->list) free(*space);
    rg_map_free(&spaces->by_origin);
    void *lists[] = {spaces->list.items, spaces->free_indices.items, spaces->unsettled.items, spaces->found.items,
                     spaces->cluster.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    *spaces = (RgSpaces){0};
}

static const RgEcho *echo_in(const RgBody *body, const RgSpace *space) {
    RG_EACH (echo, body->echoes)
        if (echo->space == space) return echo;
    return NULL;
}

RgJoltBody rg_body_seen_from(const RgBody *body, const RgSpace *space) {
    const RgEcho *echo = echo_in(body, space);
    return echo ? echo->jolt : body->jolt;
}

void rg_body_echo(RgPhysics *physics, RgBody *body, RgSpace *space) {
    if (body->space == space || echo_in(body, space) || !rg_physics_has_room(physics, body->id)) return;
    RgJoltBodyOptions options = body->options;
    options.space = space->index;
    options.echo = true;
    RgJoltPose pose = {rg_to_space(space, body->seen.origin), body->pose.rotation};
    RG_PUSH(body->echoes, (RgEcho){space, rg_jolt_body_create(physics->jolt, &options, pose)});
    space->echoes++;
    physics->spaces.echoes++;
}

void rg_body_drop_echoes(RgPhysics *physics, RgBody *body, const RgSpace *only) {
    for (uint32_t i = body->echoes.count; i--;) {
        RgEcho echo = body->echoes.items[i];
        if (only && echo.space != only) continue;
        rg_joints_release(physics, body);
        physics->joints_outdated |= body->jointed;
        rg_jolt_body_wake_near(physics->jolt, echo.jolt);
        rg_jolt_body_destroy(physics->jolt, echo.jolt);
        echo.space->echoes--;
        physics->spaces.echoes--;
        RG_SWAP_REMOVE(body->echoes, i);
    }
}

static void note_found(void *physics, uint32_t slot) {
    RG_PUSH(((RgPhysics *)physics)->spaces.found, slot);
}

static int compare_slots(const void *a, const void *b) {
    return RG_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

const RgIndices *rg_spaces_find(RgPhysics *physics, const RgSpace *from, RgBox box, RgJoltGroup group, bool own_too) {
    RgSpaces *spaces = &physics->spaces;
    spaces->found.count = 0;
    RG_EACH (space, spaces->list) {
        RgBox there = rg_box_moved(box, rg_space_shift(from, *space));
        if (*space == from ? !own_too
                           : !rg_boxes_overlap(group == RG_JOLT_FIXED ? (*space)->bounds : (*space)->reach, there))
            continue;
        rg_jolt_overlap_bounds(
            physics->jolt, there,
            &(RgJoltSearch){1U << group, UINT32_MAX, .found = note_found, .user = physics, .space = (*space)->index});
    }
    RG_SORT(spaces->found, compare_slots);
    return &spaces->found;
}

static void note_crowding(const RgSpaces *spaces, RgSpace *space) {
    RG_EACH (other, spaces->list)
        if (*other != space &&
            rg_boxes_overlap((*other)->reach, rg_box_moved(space->reach, rg_space_shift(space, *other))))
            space->crowded = (*other)->crowded = true;
}

void rg_space_extend(RgPhysics *physics, RgSpace *space, RgBox box) {
    RgBox needed = rg_box_join(space->reach, rg_box_widened(box, least_spare_reach));
    if (glms_vec3_eqv(needed.min, space->reach.min) && glms_vec3_eqv(needed.max, space->reach.max)) return;
    space->reach = rg_box_join(space->reach, rg_box_widened(box, spare_reach));
    space->bounds = rg_box_join(space->bounds, space->reach);
    note_crowding(&physics->spaces, space);
    const RgIndices *fixed = rg_spaces_find(physics, space, space->reach, RG_JOLT_FIXED, false);
    RG_EACH (slot, *fixed) rg_body_echo(physics, rg_body_in_slot(physics, *slot), space);
    rg_jolt_add_bodies(physics->jolt);
}

static void echo_where_reached(RgPhysics *physics, RgBody *body) {
    RgBox box = rg_jolt_body_bounds(physics->jolt, body->jolt);
    RG_EACH (space, physics->spaces.list)
        if (rg_boxes_overlap((*space)->reach, rg_box_moved(box, rg_space_shift(body->space, *space))))
            rg_body_echo(physics, body, *space);
}

void rg_settle_bodies(RgPhysics *physics) {
    RgIndices *unsettled = &physics->spaces.unsettled;
    if (!unsettled->count) return;
    RG_EACH (slot, *unsettled) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body) continue;
        body->space->movers += rg_body_roams(body) - body->counted;
        body->counted = rg_body_roams(body);
        if (body->counted) continue;
        body->space->bounds = rg_box_join(body->space->bounds, rg_jolt_body_bounds(physics->jolt, body->jolt));
        if (!body->options.ghost) echo_where_reached(physics, body);
    }
    rg_jolt_add_bodies(physics->jolt);
    rg_join_neighbors(physics, unsettled, 0);
    unsettled->count = 0;
}

void rg_prune_spaces(RgPhysics *physics) {
    RgSpaces *spaces = &physics->spaces;
    bool shrank = false;
    for (uint32_t i = spaces->list.count; i--;) {
        RgSpace *space = spaces->list.items[i];
        if (space->movers) continue;
        for (uint32_t slot = 0; space->echoes && slot < physics->slots.count; slot++)
            if (rg_body_in_slot(physics, slot)) rg_body_drop_echoes(physics, rg_body_in_slot(physics, slot), space);
        shrank |= space->crowded;
        space->reach = rg_box_empty();
        space->crowded = false;
        if (space->bodies) continue;
        rg_map_remove(&spaces->by_origin, key_of(space->origin));
        RG_PUSH(spaces->free_indices, space->index);
        RG_SWAP_REMOVE(spaces->list, i);
        free(space);
    }
    if (!shrank) return;
    RG_EACH (space, spaces->list) (*space)->crowded = false;
    RG_EACH (space, spaces->list)
        if ((*space)->movers) note_crowding(spaces, *space);
}
