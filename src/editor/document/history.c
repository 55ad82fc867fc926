// Undo and redo.
#include "editor/document/state.h"

static void free_record(RgRecord *record) {
    free(record->key);
    json_decref(record->entry);
    json_decref(record->prop);
    rg_model_release(record->model);
    free(record->values);
}

static void free_step(RgStep *step) {
    RG_EACH (record, step->records) free_record(record);
    free(step->records.items);
    free(step->name);
    *step = (RgStep){0};
}

static void swap_content(RgDoc *doc, RgRecord *record) {
    if (record->kind == RG_RECORD_GROUND) {
        rg_doc_swap_ground(doc, record);
    } else if (record->kind == RG_RECORD_MODEL) {
        RgModel *other = doc->content.model;
        doc->content.model = record->model;
        record->model = other;
        doc->content.size.objects = 0;
    } else {
        json_t *other = json_incref(rg_doc_entry(doc, record->section, record->key));
        json_object_set_new(doc->content.edits[record->section], record->key,
                            record->entry ? record->entry : json_null());
        record->entry = other;
    }
}

// A step that only moves objects, sets plain properties and sculpts needs no new plan.
static void swap_records(RgDoc *doc, RgRecord *records, uint32_t count, bool backward) {
    bool replans = false;
    for (uint32_t i = 0; i < count; i++)
        replans |= records[i].kind == RG_RECORD_ENTRY || records[i].kind == RG_RECORD_MODEL;
    for (uint32_t i = 0; i < count; i++) {
        RgRecord *record = &records[backward ? count - 1 - i : i];
        swap_content(doc, record);
        if (record->kind == RG_RECORD_GROUND || replans) continue;
        const RgPlanItem *item = rg_doc_item(doc, rg_doc_id_of_key(doc, record->key));
        if (item && record->kind == RG_RECORD_PROP) rg_doc_swap_prop(doc, item, record->prop);
        if (!item || record->kind == RG_RECORD_PROP) continue;
        RgPose other = item->pose;
        rg_doc_show_pose(doc, item, &record->pose);
        record->pose = other;
    }
    RgError err;
    replans |= doc->unshown;
    doc->unshown = false;
    if (replans && !rg_doc_replan(doc, NULL, &err)) rg_report_error(doc->report, RG_PROBLEM, &err);
    doc->revision += count > 0;
}

void rg_doc_put(RgDoc *doc, RgEditsSection section, const char *key, json_t *entry) {
    const json_t *there = rg_doc_entry(doc, section, key);
    if (entry == there || json_equal(entry, there)) {
        json_decref(entry);
        return;
    }
    RgRecord record = {RG_RECORD_ENTRY, section, rg_copy_text(key), entry};
    swap_content(doc, &record);
    RG_PUSH(doc->open.records, record);
    doc->unshown = true;
}

void rg_doc_put_model(RgDoc *doc, RgModel *model) {
    RgRecord record = {RG_RECORD_MODEL, .model = model};
    swap_content(doc, &record);
    RG_PUSH(doc->open.records, record);
    doc->unshown = doc->base_left_disk = true;
}

RgRecord *rg_doc_record_once(RgDoc *doc, uint64_t subject) {
    // The group that the change itself opened cannot fail by now, so the one around it counts.
    uint64_t index, first = doc->groups.count > 1 ? doc->groups.items[doc->groups.count - 2] : 0;
    if (rg_map_get(&doc->recorded, subject, &index) && index >= first && index < doc->open.records.count &&
        doc->open.records.items[index].subject == subject)
        return NULL;
    rg_map_set(&doc->recorded, subject, doc->open.records.count);
    RG_PUSH(doc->open.records, (RgRecord){.subject = subject});
    return &doc->open.records.items[doc->open.records.count - 1];
}

void rg_doc_begin(RgDoc *doc, const char *name) {
    if (!doc->groups.count) doc->open.name = rg_copy_text(name);
    RG_PUSH(doc->groups, doc->open.records.count);
}

void rg_doc_drop_steps_after(RgDoc *doc, uint32_t count) {
    while (doc->steps.count > count) free_step(&doc->steps.items[--doc->steps.count]);
}

void rg_doc_end(RgDoc *doc) {
    if (!doc->groups.count || --doc->groups.count) return;
    rg_map_free(&doc->recorded);
    if (!doc->open.records.count) {
        free_step(&doc->open);
        return;
    }
    rg_doc_drop_steps_after(doc, doc->done++);
    doc->open.serial = ++doc->last_serial;
    RG_PUSH(doc->steps, doc->open);
    doc->open = (RgStep){0};
}

void rg_doc_cancel(RgDoc *doc) {
    if (!doc->groups.count) return;
    uint32_t first = doc->groups.items[doc->groups.count - 1], count = doc->open.records.count - first;
    if (count) swap_records(doc, doc->open.records.items + first, count, true);
    while (doc->open.records.count > first) free_record(&doc->open.records.items[--doc->open.records.count]);
    doc->unshown = false;
    rg_doc_end(doc);
}

bool rg_doc_show(RgDoc *doc, RgError *err) {
    bool wanted = doc->unshown;
    doc->unshown = false;
    return !wanted || rg_doc_replan(doc, NULL, err);
}

bool rg_doc_finish(RgDoc *doc, bool ok, RgError *err) {
    ok = ok && rg_doc_show(doc, err);
    if (ok) rg_doc_end(doc);
    else rg_doc_cancel(doc);
    return ok;
}

void rg_doc_end_groups(RgDoc *doc) {
    while (doc->groups.count) rg_doc_end(doc);
}

const char *rg_doc_undo_name(const RgDoc *doc) {
    return doc->done > (doc->play ? doc->play_start : 0) ? doc->steps.items[doc->done - 1].name : NULL;
}

const char *rg_doc_redo_name(const RgDoc *doc) {
    return doc->done < doc->steps.count ? doc->steps.items[doc->done].name : NULL;
}

bool rg_doc_undo(RgDoc *doc) {
    rg_doc_end_groups(doc);
    if (!rg_doc_undo_name(doc)) return false;
    RgStep *step = &doc->steps.items[--doc->done];
    swap_records(doc, step->records.items, step->records.count, true);
    return true;
}

bool rg_doc_redo(RgDoc *doc) {
    rg_doc_end_groups(doc);
    if (!rg_doc_redo_name(doc)) return false;
    RgStep *step = &doc->steps.items[doc->done++];
    swap_records(doc, step->records.items, step->records.count, false);
    return true;
}

static uint64_t present_serial(const RgDoc *doc) {
    return doc->done ? doc->steps.items[doc->done - 1].serial : 0;
}

bool rg_doc_is_dirty(const RgDoc *doc) {
    return doc->open.records.count || present_serial(doc) != doc->saved_serial;
}

void rg_doc_mark_saved(RgDoc *doc) {
    doc->saved_serial = present_serial(doc);
}

void rg_doc_forget_history(RgDoc *doc) {
    rg_doc_end_groups(doc);
    doc->saved_serial = rg_doc_is_dirty(doc) ? UINT64_MAX : 0;
    rg_doc_drop_steps_after(doc, 0);
    doc->done = doc->play_start = 0;
}

void rg_doc_forget_poses(RgDoc *doc) {
    RG_EACH (step, doc->steps)
        RG_EACH (record, step->records)
            if (record->kind == RG_RECORD_POSE || record->kind == RG_RECORD_PROP) record->kind = RG_RECORD_ENTRY;
}
