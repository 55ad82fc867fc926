#include "game/streamer.h"

#include "base/text.h"
#include "world/light_volumes.h"
#include "world/object.h"
#include "world/scatter.h"
#include "world/transform.h"

enum {
    OBJECTS_A_STEP = 96, // Placed or removed, with their bodies: under a millisecond.
    LEAD_STEPS = 15,     // From asking for a region to placing it. Its pictures go to the card meanwhile.
    MOST_READS = 6,      // The rest are chosen later, so that after a teleport the nearest come first.
    MOST_ROUNDS = 16     // Of settling: a region may hold regions, and a hook may move the player.
};

struct RgStreamer {
    RgWorld *world;
    RgPhysics *physics;
    RgScript *script;
    RgRegionReader *reader; // NULL until a region is wanted.
    RgRenderer *renderer;
    RgRegionRead *arriving; // Or NULL.
    RgObjectIds arrived;    // Regions whose hooks have yet to run.
    RgObjectIds doomed;
    uint64_t step;
};

RgStreamer *rg_streamer_create(RgWorld *world, RgPhysics *physics, RgScript *script) {
    RgStreamer *streamer = RG_NEW(RgStreamer, 1);
    *streamer = (RgStreamer){world, physics, script};
    return streamer;
}

static void leave_card(RgRegionRead *read) {
    rg_card_ahead_end(read->card);
    read->card = NULL;
}

static void discard(RgStreamer *streamer, RgRegionRead *read) {
    leave_card(read);
    // Here, since physics keeps the shapes that anything else refers to, and that must not depend on a thread.
    rg_shapes_ahead_free(read->shapes);
    read->shapes = NULL;
    if (read == streamer->arriving) streamer->arriving = NULL;
    rg_region_reader_discard(streamer->reader, read);
}

static void abandon_reads(RgStreamer *streamer) {
    if (streamer->arriving) discard(streamer, streamer->arriving);
    while (rg_region_reader_peek(streamer->reader, 0)) {
        RgRegionRead *read = rg_region_reader_take(streamer->reader);
        read->region->state = RG_REGION_AWAY;
        discard(streamer, read);
    }
}

void rg_streamer_destroy(RgStreamer *streamer) {
    if (!streamer) return;
    abandon_reads(streamer);
    rg_region_reader_destroy(streamer->reader);
    free(streamer->arrived.items);
    free(streamer->doomed.items);
    free(streamer);
}

void rg_streamer_wait(RgStreamer *streamer) {
    if (streamer->reader) rg_region_reader_wait(streamer->reader);
}

void rg_streamer_set_renderer(RgStreamer *streamer, RgRenderer *renderer) {
    rg_streamer_wait(streamer);
    if (streamer->arriving) leave_card(streamer->arriving);
    for (uint32_t i = 0; rg_region_reader_peek(streamer->reader, i); i++)
        leave_card(rg_region_reader_peek(streamer->reader, i));
    streamer->renderer = renderer;
}

// The list may grow while hooks run, so it is never held across one.
static RgRegion *region_at(const RgStreamer *streamer, uint32_t index) {
    const RgRegionList *regions = rg_world_regions(streamer->world);
    return index < regions->count ? regions->items[index] : NULL;
}

static void ask(RgStreamer *streamer, RgRegion *region) {
    const RgObject *object = rg_object_get(streamer->world, region->id);
    region->wanted = object; // A hook may have destroyed it since the survey.
    if (!object) return;
    free(region->file);
    region->file = rg_copy_text(object->settings.region.file);
    RgError err;
    region->state = rg_region_is_sound(streamer->world, region, &err) ? RG_REGION_READING : RG_REGION_BROKEN;
    if (region->state == RG_REGION_BROKEN) {
        rg_report_error(rg_world_report(streamer->world), RG_PROBLEM, &err);
        return;
    }
    if (!streamer->reader) streamer->reader = rg_region_reader_create(rg_world_game_folder(streamer->world));
    RgCardAhead *card = streamer->renderer ? rg_renderer_begin_ahead(streamer->renderer, streamer->world) : NULL;
    rg_region_reader_ask(streamer->reader, streamer->world, region, card)->due_step = streamer->step + LEAD_STEPS;
}

static void ask_for_wanted(RgStreamer *streamer) {
    while (!rg_region_reader_peek(streamer->reader, MOST_READS - 1)) {
        RgRegion *best = NULL;
        RG_EACH (region, *rg_world_regions(streamer->world))
            if ((*region)->wanted && (*region)->state == RG_REGION_AWAY &&
                (!best || (*region)->nearest < best->nearest))
                best = *region;
        if (!best) return;
        ask(streamer, best);
    }
}

static void join(RgStreamer *streamer) {
    RgRegionRead *read = rg_region_reader_take(streamer->reader);
    RgRegion *region = read->region;
    RgReport *report = rg_world_report(streamer->world);
    RG_EACH (message, read->messages) {
        RgError err;
        snprintf(err.text, sizeof err.text, "%s", message->text);
        rg_report_error(report, message->severity, &err);
    }
    region->state = read->plan ? RG_REGION_AWAY : RG_REGION_BROKEN;
    if (read->plan && region->wanted && rg_object_exists(streamer->world, region->id)) {
        rg_card_ahead_complete(read->card); // Only a run that is not in real time has any left.
        RgError err;
        if (rg_region_open(streamer->world, region, read->plan, &err)) streamer->arriving = read;
        else rg_report_error(report, RG_PROBLEM, &err);
        read->plan = NULL;
    }
    if (!streamer->arriving) discard(streamer, read);
}

static uint32_t place(RgStreamer *streamer, uint32_t most) {
    RgRegionRead *read = streamer->arriving;
    RgRegion *region = read->region;
    rg_terrains_use_preload(streamer->world, read->terrains);
    uint32_t count = rg_region_place(streamer->world, region, most);
    rg_terrains_use_preload(streamer->world, NULL);
    rg_physics_use_shapes(streamer->physics, read->shapes);
    rg_physics_sync(streamer->physics);
    rg_physics_use_shapes(streamer->physics, NULL);
    if (read->light && rg_object_exists(streamer->world, region->id)) {
        RgPose pose = rg_transform_pose(streamer->world, region->id);
        region->light = rg_light_volume_add(streamer->world, read->light, pose.position, pose.rotation);
        read->light = NULL;
    }
    if (region->state != RG_REGION_PRESENT) return count;
    RG_PUSH(streamer->arrived, region->id);
    discard(streamer, read);
    return count;
}

static void tell_arrivals(RgStreamer *streamer) {
    if (!streamer->arrived.count) return;
    rg_script_settle(streamer->script);
    RG_EACH (id, streamer->arrived) rg_script_tell_region(streamer->script, *id, true);
    streamer->arrived.count = 0;
    rg_script_settle(streamer->script);
}

static uint32_t remove_doomed(RgStreamer *streamer) {
    uint32_t count = streamer->doomed.count;
    if (count) rg_script_remove_objects(streamer->script, &streamer->doomed);
    streamer->doomed.count = 0;
    return count;
}

static bool is_in_world(const RgRegion *region) {
    return region->state == RG_REGION_ARRIVING || region->state == RG_REGION_PRESENT;
}

static void depart(RgStreamer *streamer, RgRegion *region) {
    RgRegion *inner;
    for (uint32_t i = 0; (inner = region_at(streamer, i)); i++)
        if (is_in_world(inner) && rg_region_home(streamer->world, inner->id) == region) depart(streamer, inner);
    if (region->state == RG_REGION_PRESENT) rg_script_tell_region(streamer->script, region->id, false);
    else discard(streamer, streamer->arriving);
    rg_region_depart(streamer->world, region, &streamer->doomed);
    remove_doomed(streamer);
}

static uint32_t dismantle(RgStreamer *streamer, RgRegion *region, uint32_t most) {
    rg_region_list_remains(streamer->world, region, most, &streamer->doomed);
    if (streamer->doomed.count) return remove_doomed(streamer);
    rg_light_volume_remove(streamer->world, region->light);
    region->light = 0;
    rg_region_reader_discard_plan(streamer->reader, rg_region_close(streamer->world, region));
    rg_physics_drop_unused_shapes(streamer->physics);
    return OBJECTS_A_STEP / 2;
}

// Hooks cannot be spread out, and the cost of a region's cannot be told. So they take what is left of a step.
static void remove_unwanted(RgStreamer *streamer, int64_t *budget, int64_t cost_of_hooks) {
    RgRegion *region;
    for (uint32_t i = 0; *budget > 0 && (region = region_at(streamer, i)); i++) {
        if (is_in_world(region) && (!region->wanted || !rg_object_exists(streamer->world, region->root))) {
            depart(streamer, region);
            *budget -= cost_of_hooks;
        }
        while (*budget > 0 && region->state == RG_REGION_LEAVING)
            *budget -= dismantle(streamer, region, (uint32_t)*budget);
    }
}

static bool is_due(const RgStreamer *streamer, uint64_t step) {
    const RgRegionRead *next = rg_region_reader_peek(streamer->reader, 0);
    return next && next->due_step <= step;
}

void rg_streamer_step(RgStreamer *streamer, bool loading) {
    rg_scatters_step(streamer->world);
    if (!region_at(streamer, 0)) return;
    streamer->step++;
    rg_regions_survey(streamer->world);
    rg_regions_list_lost(streamer->world, &streamer->doomed);
    remove_doomed(streamer);
    ask_for_wanted(streamer);
    if (!streamer->arriving && !loading && is_due(streamer, streamer->step)) join(streamer);
    int64_t budget = OBJECTS_A_STEP;
    // They take turns, so that neither waits for ever behind the other.
    if (streamer->step % 2 && !streamer->arrived.count) remove_unwanted(streamer, &budget, OBJECTS_A_STEP);
    if (streamer->arriving && budget > 0) budget -= place(streamer, (uint32_t)budget);
    if (!streamer->arrived.count) remove_unwanted(streamer, &budget, OBJECTS_A_STEP);
    rg_scatters_defer(streamer->world, true);
    tell_arrivals(streamer);
    rg_scatters_defer(streamer->world, false);
}

bool rg_streamer_is_behind(RgStreamer *streamer) {
    RgRegionRead *read;
    for (uint32_t i = 0; (read = rg_region_reader_peek(streamer->reader, i)); i++)
        if (!rg_region_reader_is_done(streamer->reader, read) || (read->card && rg_card_ahead_send(read->card)))
            return i == 0 && is_due(streamer, streamer->step + 1);
    return false;
}

void rg_streamer_settle(RgStreamer *streamer) {
    rg_scatters_finish(streamer->world, 0);
    for (int round = 0; round < MOST_ROUNDS && region_at(streamer, 0); round++) {
        rg_regions_survey(streamer->world);
        remove_unwanted(streamer, &(int64_t){UINT32_MAX}, 0);
        rg_regions_survey(streamer->world);
        for (ask_for_wanted(streamer); streamer->arriving || is_due(streamer, UINT64_MAX); ask_for_wanted(streamer)) {
            if (!streamer->arriving) join(streamer);
            if (streamer->arriving) place(streamer, UINT32_MAX);
        }
        if (!streamer->arrived.count) return;
        tell_arrivals(streamer);
    }
}

bool rg_streamer_prepare_reload(RgStreamer *streamer) {
    rg_streamer_settle(streamer);
    RgObjectIds retried = {0};
    RG_EACH (region, *rg_world_regions(streamer->world)) {
        if ((*region)->state != RG_REGION_BROKEN) continue;
        (*region)->state = RG_REGION_AWAY;
        RG_PUSH(retried, (*region)->id);
    }
    if (retried.count) rg_streamer_settle(streamer);
    bool mended = false;
    RG_EACH (id, retried) {
        const RgRegion *region = rg_region_of(streamer->world, *id);
        mended |= region && region->state == RG_REGION_PRESENT;
    }
    free(retried.items);
    return mended;
}

void rg_streamer_end_level(RgStreamer *streamer) {
    abandon_reads(streamer);
    RgRegion *region;
    for (uint32_t i = 0; (region = region_at(streamer, i)); i++) {
        if (region->state == RG_REGION_PRESENT) rg_script_tell_region(streamer->script, region->id, false);
        if (region->instance) region->state = RG_REGION_LEAVING;
    }
}
