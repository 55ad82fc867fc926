// Its life, and following the world.
#include "nav/state.h"
#include "world/object.h"
#include "world/scene.h"

RgNav *rg_nav_create(RgWorld *world, const RgNavHost *host) {
    RgNav *nav = RG_NEW(RgNav, 1);
    nav->world = world;
    if (host) nav->host = *host;
    return nav;
}

static void forget_everything(RgNav *nav) {
    rg_nav_drop_zones(nav);
    for (uint32_t slot = 0; slot < nav->records.count; slot++) {
        rg_agent_drop(nav, slot);
        rg_nav_drop_solid(nav, slot);
        nav->records.items[slot] = (RgNavRecord){0};
    }
    rg_nav_forget_shapes(nav);
    rg_face_trees_free(&nav->face_trees);
    nav->restless.count = nav->links.count = nav->queue.count = nav->events.count = 0;
    nav->widest = 0;
    nav->awake = false;
    rg_world_watch(nav->world, RG_WATCHER_NAV, 0);
}

void rg_nav_destroy(RgNav *nav) {
    if (!nav) return;
    forget_everything(nav);
    void *blocks[] = {nav->records.items, nav->solids.items, nav->to_check.items,  nav->restless.items,
                      nav->links.items,   nav->shapes.items, nav->pieces.items,    nav->zones.items,
                      nav->nodes.items,   nav->open.items,   nav->flood.items,     nav->chain.items,
                      nav->turns.items,   nav->points.items, (void *)nav->buckets, nav->busy.items,
                      nav->queue.items,   nav->events.items};
    for (size_t i = 0; i < RG_COUNT(blocks); i++) free(blocks[i]);
    free(nav);
}

RgNavRecord *rg_nav_record(RgNav *nav, uint32_t slot) {
    if (slot >= nav->records.count) RG_RESIZE(nav->records, slot + 1);
    return &nav->records.items[slot];
}

static void check_later(RgNav *nav, uint32_t slot) {
    RgNavRecord *record = rg_nav_record(nav, slot);
    if (!slot || record->to_check) return;
    record->to_check = true;
    RG_PUSH(nav->to_check, slot);
}

static uint32_t body_above(const RgWorld *world, const RgObject *object) {
    while (object && !rg_object_is_physical(object)) object = rg_object_get(world, rg_object_parent(world, object->id));
    if (!object) return 0;
    RgObjectId owner = rg_collider_owner(world, object);
    return owner.generation ? owner.slot : object->id.slot;
}

static void check_what_it_shapes(RgNav *nav, uint32_t slot) {
    const RgNavRecord *record = rg_nav_record(nav, slot);
    uint32_t body = record->part_of;
    if (record->solid) check_later(nav, slot);
    if (body && rg_nav_record(nav, body)->solid) check_later(nav, body);
}

static void classify(RgNav *nav, const RgObject *object) {
    uint32_t slot = object->id.slot;
    check_what_it_shapes(nav, slot);
    bool shapes = object->mesh || rg_object_is_physical(object) || object->settings.nav.role == RG_NAV_OBSTACLE;
    uint32_t body = shapes ? body_above(nav->world, object) : 0;
    rg_nav_record(nav, slot)->part_of = body == slot ? 0 : body;
    check_later(nav, body);
    if (object->settings.nav.role == RG_NAV_OBSTACLE) check_later(nav, slot);
}

static void follow_slot(RgNav *nav, uint32_t slot, unsigned changes, bool first) {
    RgNavRecord *record = rg_nav_record(nav, slot);
    bool only_moved = !(changes & ~(unsigned)(RG_CHANGE_MOVED | RG_CHANGE_TELEPORT));
    if (only_moved && !record->agent) {
        if (record->solid || record->part_of) check_what_it_shapes(nav, slot);
        return;
    }
    const RgObject *object = rg_world_slot(nav->world, slot);
    bool was_agent = record->agent;
    rg_agent_follow_object(nav, slot, object, changes);
    if (only_moved) return;
    if (!object) {
        check_what_it_shapes(nav, slot);
        rg_nav_record(nav, slot)->part_of = 0;
        return;
    }
    if (object->settings.nav.jump_to[0] && !record->is_link) {
        record->is_link = true;
        RG_PUSH(nav->links, (RgNavLink){.id = object->id});
    }
    // What is under a body or an agent counts differently once that changes. New objects each come here themselves.
    bool whole_family =
        !first && !(changes & RG_CHANGE_LIFE) && (changes & RG_CHANGE_BODY || was_agent != !!record->agent);
    for (RgObjectId at = object->id; at.generation; at = rg_object_next_under(nav->world, object->id, at)) {
        classify(nav, rg_object_get(nav->world, at));
        if (!whole_family) break;
    }
}

static void sleep_if_level_changed(RgNav *nav) {
    if (nav->awake && nav->level_serial != rg_world_level_serial(nav->world)) forget_everything(nav);
}

void rg_nav_sync(RgNav *nav) {
    RgWorld *world = nav->world;
    sleep_if_level_changed(nav);
    bool first = !nav->awake;
    if (first) {
        nav->awake = true;
        nav->level_serial = rg_world_level_serial(world);
        rg_world_watch(world, RG_WATCHER_NAV, RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_LOOK | RG_CHANGE_BODY);
    }
    const RgIndices *changed = rg_world_changed_slots(world, RG_WATCHER_NAV);
    if (changed->count) {
        bool relink = false;
        RG_EACH (slot, *changed) {
            unsigned changes = rg_world_changes(world, RG_WATCHER_NAV, *slot);
            follow_slot(nav, *slot, changes, first);
            relink |= changes != RG_CHANGE_MOVED;
        }
        rg_world_clear_changes(world, RG_WATCHER_NAV);
        RG_EACH (slot, nav->to_check) {
            nav->records.items[*slot].to_check = false;
            rg_nav_check_solid(nav, *slot, first);
        }
        nav->to_check.count = 0;
        if (relink) rg_nav_follow_links(nav);
    }
    rg_nav_follow_terrains(nav);
}

void rg_nav_step(RgNav *nav, double seconds) {
    sleep_if_level_changed(nav);
    if (!nav->awake) return;
    nav->step++;
    nav->events.count = 0;
    rg_nav_sync(nav);
    rg_nav_settle_solids(nav);
    if (nav->step % 16 == 0) rg_nav_follow_links(nav); // For ends that were moved.
    rg_nav_drop_unused(nav);
    rg_agents_plan(nav);
    if (seconds > 0) rg_agents_walk(nav, (float)seconds);
}

RgNavSize rg_nav_size_of(const RgObjectSettings *settings) {
    if (!settings) return (RgNavSize){0.4F, 1.8F, 0.4F, 50};
    return (RgNavSize){settings->nav.radius, settings->nav.height, settings->physics.step_height,
                       settings->physics.slope_limit};
}

RgNavStats rg_nav_stats(const RgNav *nav) {
    RgNavStats stats = {.agents = nav->agent_count, .tiles_built = nav->tiles_built};
    RG_EACH (zone, nav->zones) {
        stats.tiles += (*zone)->tiles.count;
        RG_EACH (tile, (*zone)->tiles) stats.polygons += (*tile)->poly_count;
    }
    RG_EACH (agent, nav->busy) {
        stats.walking += (*agent)->state == RG_AGENT_WALKING || (*agent)->state == RG_AGENT_JUMPING;
        stats.waiting += (*agent)->state == RG_AGENT_PLANNING;
    }
    return stats;
}
