// Plays the level as it is now, in a simulation of its own, so that stopping has nothing to restore.
#include <string.h>

#include "editor/document/state.h"
#include "world/object.h"

static RgPlan *load_level(void *user, const RgPlanSource *source, RgReport *report, RgError *err) {
    RgDoc *doc = user;
    if (source->as_prefab || strcmp(source->path, doc->path) != 0) return rg_plan_load(source, report, err);
    return rg_doc_plan(doc, report, err);
}

RgSim *rg_doc_play(RgDoc *doc, const RgSimOptions *options, RgReport *report, RgError *err) {
    rg_doc_stop(doc, true);
    rg_doc_end_groups(doc);
    RgSimOptions own = *options;
    own.load_plan = load_level;
    own.load_plan_user = doc;
    RgSim *sim = rg_sim_create(doc->game, &own, report, err);
    if (sim) rg_doc_lend_terrain(doc, sim->world);
    if (!sim || !rg_sim_load_level(sim, NULL, err)) {
        rg_sim_destroy(sim);
        return NULL;
    }
    doc->play_start = doc->done;
    return doc->play = sim;
}

RgSim *rg_doc_playing(const RgDoc *doc) {
    return doc->play;
}

RgSceneInstance *rg_doc_played_level(const RgDoc *doc) {
    const RgSceneInstances *instances = doc->play ? rg_world_instances(doc->play->world) : NULL;
    return instances && instances->count && strcmp(instances->items[0]->plan->path, doc->path) == 0
               ? instances->items[0]
               : NULL;
}

bool rg_doc_edited_in_play(const RgDoc *doc) {
    return doc->play && (doc->done > doc->play_start || doc->open.records.count);
}

void rg_doc_stop(RgDoc *doc, bool keep_edits) {
    if (!doc->play) return;
    rg_doc_end_groups(doc);
    rg_sim_destroy(doc->play);
    doc->play = NULL;
    if (keep_edits || doc->done == doc->play_start) return;
    while (doc->done > doc->play_start) rg_doc_undo(doc);
    rg_doc_drop_steps_after(doc, doc->done);
}

RgObjectId rg_doc_play_object(const RgDoc *doc, RgDocId id) {
    const RgSceneInstance *played = rg_doc_played_level(doc);
    uint32_t index = rg_doc_exists(doc, id) ? (uint32_t)doc->item_of.items[id] : UINT32_MAX;
    bool found =
        played && index < played->plan->items.count && rg_object_exists(doc->play->world, played->objects[index]);
    return found ? played->objects[index] : (RgObjectId){0};
}

RgDocId rg_doc_play_id_of(const RgDoc *doc, RgObjectId object) {
    const RgSceneInstance *played = rg_doc_played_level(doc);
    const RgObject *found = played ? rg_object_get(doc->play->world, object) : NULL;
    return found && found->instance == played && !found->family ? rg_doc_id_of_key(doc, rg_object_key(found)) : 0;
}
