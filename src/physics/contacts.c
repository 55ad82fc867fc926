// Remembers which bodies touch, and reports when that begins and ends. Jolt forgets the contacts of a body that
// falls asleep, so a pair here ends only once something has looked at it again.
#include "physics/state.h"

static uint64_t key_of(uint32_t a, uint32_t b, bool trigger) {
    return trigger || a < b ? (uint64_t)trigger << 63 | (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static RgPair *find_pair(const RgPhysics *physics, uint32_t a, uint32_t b, bool trigger) {
    uint64_t index;
    return rg_map_get(&physics->pair_indices, key_of(a, b, trigger), &index) ? &physics->pairs.items[index] : NULL;
}

static RgPair *begin_pair(RgPhysics *physics, uint32_t a, uint32_t b, bool trigger) {
    rg_map_set(&physics->pair_indices, key_of(a, b, trigger), physics->pairs.count);
    RgPair pair = {rg_body_in_slot(physics, a)->id, rg_body_in_slot(physics, b)->id, physics->step, trigger};
    RG_PUSH(physics->pairs, pair);
    return &physics->pairs.items[physics->pairs.count - 1];
}

static void end_pairs(RgPhysics *physics, bool (*has_ended)(const RgPhysics *physics, const RgPair *pair)) {
    for (uint32_t index = physics->pairs.count; index-- > 0;) {
        RgPair pair = physics->pairs.items[index];
        if (!has_ended(physics, &pair)) continue;
        if (rg_object_exists(physics->world, pair.a) || rg_object_exists(physics->world, pair.b))
            RG_PUSH(physics->contacts, (RgContact){pair.trigger ? RG_TRIGGER_EXIT : RG_COLLISION_EXIT, pair.a, pair.b});
        RG_SWAP_REMOVE(physics->pairs, index);
        const RgPair *moved = &physics->pairs.items[index];
        rg_map_set(&physics->pair_indices, key_of(moved->a.slot, moved->b.slot, moved->trigger), index);
        rg_map_remove(&physics->pair_indices, key_of(pair.a.slot, pair.b.slot, pair.trigger));
    }
}

static bool is_pushed_around(const RgBody *body) {
    return body->kind == RG_BODY_DYNAMIC || body->kind == RG_BODY_CHARACTER;
}

static bool is_impossible(const RgPhysics *physics, const RgPair *pair) {
    const RgBody *a = rg_body_of(physics, pair->a), *b = rg_body_of(physics, pair->b);
    if (!a || !b || a->options.ghost != pair->trigger || b->options.ghost) return true;
    return pair->trigger ? b->kind == RG_BODY_STATIC : !is_pushed_around(a) && !is_pushed_around(b);
}

static bool has_parted(const RgPhysics *physics, const RgPair *pair) {
    if (pair->confirmed_step == physics->step) return false;
    const RgBody *a = rg_body_of(physics, pair->a), *b = rg_body_of(physics, pair->b);
    if (!a || !b) return true;
    if (pair->trigger) return a->disturbed || b->disturbed;
    bool looked = a->awake_step == physics->step || b->awake_step == physics->step || a->character || b->character;
    return looked && !rg_jolt_touched(physics->jolt, rg_body_seen_from(a, b->space), rg_body_seen_from(b, a->space));
}

void rg_contacts_begin(RgPhysics *physics) {
    physics->contacts.count = 0;
    if (physics->bodies_changed) end_pairs(physics, is_impossible);
    physics->bodies_changed = false;
}

bool rg_contacts_keep(RgPhysics *physics, uint32_t a, uint32_t b) {
    RgPair *pair = find_pair(physics, a, b, false);
    if (pair) pair->confirmed_step = physics->step;
    return pair;
}

void rg_contacts_touch(RgPhysics *physics, const RgJoltTouch *touch) {
    if (rg_contacts_keep(physics, touch->a, touch->b)) return;
    const RgPair *pair = begin_pair(physics, touch->a, touch->b, false);
    const RgBody *mover = rg_body_in_slot(physics, touch->a);
    if (!rg_body_roams(mover)) mover = rg_body_in_slot(physics, touch->b);
    RG_PUSH(physics->contacts, (RgContact){RG_COLLISION_ENTER, pair->a, pair->b,
                                           rg_from_space(mover->space, touch->point), touch->normal, touch->impulse});
}

void rg_contacts_overlap(RgPhysics *physics, uint32_t trigger, uint32_t body, bool passing) {
    RgPair *pair = find_pair(physics, trigger, body, true);
    if (pair && passing) return; // It is on its way out.
    if (!pair) {
        pair = begin_pair(physics, trigger, body, true);
        RG_PUSH(physics->contacts, (RgContact){RG_TRIGGER_ENTER, pair->a, pair->b});
    }
    pair->confirmed_step = physics->step;
    pair->passing = passing;
}

static bool is_enter(const RgContact *contact) {
    return contact->kind == RG_TRIGGER_ENTER || contact->kind == RG_COLLISION_ENTER;
}

// Exits come first, so that a script which steps from one zone into the next ends up in the new one.
static int compare_contacts(const void *first, const void *second) {
    const RgContact *a = first, *b = second;
    if (is_enter(a) != is_enter(b)) return is_enter(a) - is_enter(b);
    if (a->a.slot != b->a.slot) return RG_COMPARE(a->a.slot, b->a.slot);
    if (a->b.slot != b->b.slot) return RG_COMPARE(a->b.slot, b->b.slot);
    return RG_COMPARE(a->kind, b->kind);
}

void rg_contacts_finish(RgPhysics *physics) {
    if (physics->awake.count || physics->disturbed.count || physics->characters.count) end_pairs(physics, has_parted);
    RG_SORT(physics->contacts, compare_contacts);
    RG_EACH (slot, physics->disturbed) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body) continue;
        body->disturbed = false;
        body->sweep_start = body->pose.position;
    }
    physics->disturbed.count = physics->awake.count = 0;
    // Whatever passed through a trigger has left it by the next step, even if nothing moves again.
    RG_EACH (contact, physics->contacts)
        if (contact->kind == RG_TRIGGER_ENTER && find_pair(physics, contact->a.slot, contact->b.slot, true)->passing)
            rg_body_disturb(physics, rg_body_of(physics, contact->b));
}
