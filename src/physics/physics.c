#include "base/text.h"
#include "physics/state.h"
#include "world/scene.h"

static const RgVec3 earth_gravity = {{0, -9.81F, 0}};

RgPhysics *rg_physics_create(RgWorld *world, const RgLayers *layers, RgError *err) {
    if (!rg_jolt_start()) {
        rg_fail(err, (RgWhere){0}, "the Jolt library is not the one that redgem was built for; build redgem again");
        return NULL;
    }
    RgPhysics *physics = RG_NEW(RgPhysics, 1);
    physics->world = world;
    physics->layers = layers && layers->count ? *layers : (RgLayers){.names = {"default"}, .meets = {1}, .count = 1};
    physics->gravity = earth_gravity;
    physics->level = rg_world_level_serial(world);
    rg_world_watch(world, RG_WATCHER_PHYSICS, RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_TELEPORT | RG_CHANGE_BODY);
    return physics;
}

void rg_physics_set_layers(RgPhysics *physics, const RgLayers *layers) {
    physics->layers = *layers;
}

void rg_physics_destroy(RgPhysics *physics) {
    if (!physics) return;
    rg_joints_free(physics);
    RG_EACH (slot, physics->slots) {
        if (slot->body) rg_character_detach(physics, slot->body);
        if (slot->body) rg_vehicle_detach(physics, slot->body);
        free(slot->wheel);
        if (slot->body) free(slot->body->echoes.items);
        free(slot->body);
        free(slot->part);
    }
    rg_jolt_destroy(physics->jolt);
    rg_colliders_free(&physics->colliders);
    rg_spaces_free(&physics->spaces);
    rg_map_free(&physics->pair_indices);
    void *lists[] = {physics->slots.items,    physics->characters.items, physics->outdated.items,
                     physics->moved.items,    physics->driven.items,     physics->coasting.items,
                     physics->awake.items,    physics->sorted.items,     physics->disturbed.items,
                     physics->pairs.items,    physics->contacts.items,   physics->found.items,
                     physics->vehicles.items, physics->held.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    free(physics);
}

// Nothing of the last level may show in the next, not even in the order that Jolt solves its bodies.
static void begin_level(RgPhysics *physics) {
    physics->level = rg_world_level_serial(physics->world);
    physics->gravity = earth_gravity;
    RG_EACH (slot, physics->slots)
        if (slot->body) rg_body_remove(physics, slot->body);
    rg_jolt_destroy(physics->jolt);
    physics->jolt = NULL;
    rg_colliders_free(&physics->colliders);
}

void rg_physics_sync(RgPhysics *physics) {
    if (physics->level != rg_world_level_serial(physics->world)) begin_level(physics);
    if (!rg_world_changed_slots(physics->world, RG_WATCHER_PHYSICS)->count) return;
    rg_follow_world(physics);
    if (!physics->riders_settled) rg_carry_characters(physics);
    rg_lift_buried_bodies(physics);
    rg_follow_world(physics);
}

static void note_awake_bodies(RgPhysics *physics) {
    const uint32_t *slots;
    uint32_t count = rg_jolt_awake_slots(physics->jolt, &slots);
    RG_RESIZE(physics->awake, count);
    for (uint32_t i = 0; i < count; i++) {
        physics->awake.items[i] = slots[i];
        rg_body_in_slot(physics, slots[i])->awake_step = physics->step;
    }
}

static void simulate(RgPhysics *physics, float seconds) {
    rg_drive_bodies(physics, seconds);
    rg_arrange_spaces(physics, seconds);
    rg_run_motors(physics);
    rg_control_vehicles(physics, seconds);
    rg_float_bodies(physics, seconds);
    rg_hold_bodies(physics, seconds);
    note_awake_bodies(physics);
    rg_note_momentum(physics);
    if (!rg_jolt_step(physics->jolt, seconds))
        rg_report(rg_world_report(physics->world), RG_WARNING, (RgWhere){0},
                  "too many bodies touch at once (the limit is %d contacts), so some pass through each other; "
                  "use fewer moving bodies or spread them out",
                  RG_MAX_CONTACTS);
    rg_restore_held_bodies(physics);
    const RgJoltTouch *touches;
    uint32_t count = rg_jolt_new_touches(physics->jolt, &touches);
    for (uint32_t i = 0; i < count; i++) rg_contacts_touch(physics, &touches[i]);
    rg_break_joints(physics, seconds);
    rg_move_wheels(physics);
    rg_move_objects(physics);
    rg_follow_world(physics);
    rg_carry_characters(physics);
    rg_step_characters(physics, seconds);
    rg_follow_world(physics);
    rg_check_triggers(physics);
    rg_stir_water(physics, seconds);
}

void rg_physics_step(RgPhysics *physics, double seconds) {
    rg_physics_sync(physics);
    physics->step++;
    physics->broken_joints.count = 0;
    rg_contacts_begin(physics);
    if (physics->body_count && seconds > 0) simulate(physics, (float)seconds);
    rg_contacts_finish(physics);
}

const RgContacts *rg_physics_contacts(const RgPhysics *physics) {
    return &physics->contacts;
}

RgVec3 rg_physics_gravity(RgPhysics *physics) {
    rg_physics_sync(physics);
    return physics->gravity;
}

void rg_physics_set_gravity(RgPhysics *physics, RgVec3 gravity) {
    rg_physics_sync(physics);
    gravity = rg_within_reason(gravity);
    if (glms_vec3_eqv(gravity, physics->gravity)) return;
    physics->gravity = gravity;
    if (!physics->jolt) return;
    rg_jolt_set_gravity(physics->jolt, gravity);
    rg_jolt_wake_all(physics->jolt);
}

bool rg_physics_find_layer(const RgPhysics *physics, const char *name, uint32_t *layer, RgWhere where, RgError *err) {
    for (uint32_t i = 0; i < physics->layers.count; i++) {
        if (!rg_text_matches(name, physics->layers.names[i])) continue;
        *layer = i;
        return true;
    }
    RgSpelling spelling = {.typed = name};
    for (uint32_t i = 0; i < physics->layers.count; i++) rg_spelling_offer(&spelling, physics->layers.names[i]);
    if (spelling.best)
        return rg_fail(err, where, "there is no layer \"%s\"; did you mean \"%s\"?", name, spelling.best);
    return rg_fail(err, where, "there is no layer \"%s\"; add it to the layers in game.json", name);
}
