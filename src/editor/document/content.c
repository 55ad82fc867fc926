// Between the document's edits, an overlay, a plan and the worlds that show it.
#include "asset/json.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"
#include "world/object.h"
#include "world/transform.h"
#include "world/water.h"

static const char *const section_names[RG_EDITS_COUNT] = {"add", "change", "remove", "order"};

void rg_content_set_overlay(RgDocContent *content, const json_t *overlay) {
    json_t *rest = content->overlay = overlay ? json_copy((json_t *)overlay) : json_object(), *keyless = json_array();
    for (int section = 0; section < RG_EDITS_COUNT; section++) {
        json_t *edits = content->edits[section] = json_object(), *entry;
        json_t *written = rg_json_member(rest, section_names[section]);
        if (json_is_object(written)) json_object_update(edits, written);
        size_t index;
        json_array_foreach (written, index, entry) {
            const char *key = json_string_value(section == RG_EDITS_ADD ? rg_json_member(entry, "key") : entry);
            if (!key) json_array_append(keyless, entry);
            else json_object_set(edits, key, section == RG_EDITS_ADD ? entry : json_true());
        }
        if (written) json_object_del(rest, rg_json_key(rest, section_names[section]));
    }
    json_object_set_new(rest, "add", keyless);
}

json_t *rg_content_overlay(const RgDocContent *content) {
    json_t *overlay = rg_json_member(content->overlay, "version") ? json_object() : json_pack("{si}", "version", 1);
    json_object_update(overlay, content->overlay);
    for (int section = 0; section < RG_EDITS_COUNT; section++) {
        json_t *written = section == RG_EDITS_ADD      ? json_copy(json_object_get(overlay, "add"))
                          : section == RG_EDITS_REMOVE ? json_array()
                                                       : json_object();
        const char *key;
        json_t *entry;
        json_object_foreach (content->edits[section], key, entry) {
            if (json_is_null(entry)) continue;
            if (section == RG_EDITS_ADD) json_array_append(written, entry);
            else if (section == RG_EDITS_REMOVE) json_array_append_new(written, json_string(key));
            else json_object_set(written, key, entry);
        }
        json_object_del(overlay, section_names[section]);
        if (json_array_size(written) || json_object_size(written))
            json_object_set(overlay, section_names[section], written);
        json_decref(written);
    }
    return overlay;
}

// An entry that is not under its object's exact key would apply after the editor's own, and hide them.
void rg_content_follow_keys(RgDocContent *content, const json_t *followed) {
    const char *written;
    json_t *exact;
    json_object_foreach ((json_t *)followed, written, exact) {
        for (int section = RG_EDITS_CHANGE; section < RG_EDITS_COUNT; section++) {
            json_t *edits = content->edits[section], *entry = json_object_get(edits, written);
            if (!entry || json_is_null(entry)) continue;
            json_t *there = json_object_get(edits, json_string_value(exact));
            json_t *joined = json_deep_copy(json_is_object(there) ? there : entry);
            if (json_is_object(there))
                rg_fields_merge(joined, entry, rg_json_member(content->overlay, "objects"), true);
            json_object_set_new(edits, json_string_value(exact), joined);
            json_object_del(edits, written);
            rg_content_forget_checks(content);
        }
    }
}

void rg_content_free(RgDocContent *content) {
    rg_content_forget_checks(content);
    rg_stamped_files_free(&content->size.files);
    rg_model_release(content->model);
    json_decref(content->text);
    json_decref(content->checked);
    json_decref(content->overlay);
    for (int section = 0; section < RG_EDITS_COUNT; section++) json_decref(content->edits[section]);
}

RgPlan *rg_doc_load_plan(const RgDoc *doc, RgPlanSource source, RgReport *report, RgError *err) {
    RgModels known = {0};
    rg_world_models(doc->sim->world, &known);
    json_t *overlay = json_object();
    source.game = doc->game->folder;
    if (!source.path) source.path = doc->path;
    source.known = &known;
    source.model = doc->content.model;
    source.text = doc->content.checked;
    source.overlay = overlay;
    RgPlan *plan = rg_plan_load(&source, report, err);
    json_decref(overlay);
    free(known.items);
    return plan;
}

RgPlan *rg_doc_load_edited_plan(RgDoc *doc, RgPlanSource source, RgReport *report, RgError *err) {
    char *path = rg_plan_overlay_path(doc->path);
    json_t *overlay = rg_content_checked_overlay(&doc->content, path, err);
    source.clean_overlay = overlay;
    source.size = &doc->content.size;
    RgPlan *plan = overlay ? rg_doc_load_plan(doc, source, report, err) : NULL;
    json_decref(overlay);
    free(path);
    return plan;
}

RgPlan *rg_doc_plan(RgDoc *doc, RgReport *report, RgError *err) {
    return rg_doc_load_edited_plan(doc, (RgPlanSource){0}, report, err);
}

static bool show(RgDoc *doc, RgPlan *plan, RgError *err) {
    RgWorld *world = doc->sim->world;
    if (!doc->level) {
        if (!rg_world_place_level(world, plan, err)) return false;
        doc->level = rg_world_instances(world)->items[0];
        return true;
    }
    RgSceneEdits edits = {0};
    bool ok = rg_instance_update(world, doc->level, plan, &edits, err);
    RG_EACH (id, edits.removed) rg_object_destroy(world, *id);
    rg_scene_edits_free(&edits);
    rg_level_refresh_stand_ins(world);
    return ok;
}

// An animator starts on its clip's first frame. What is edited, and so what must show, is the pose in the file.
static void rest_rigs(const RgDoc *doc) {
    RG_EACH (cast, rg_doc_level_plan(doc)->casts)
        for (const int32_t *item = cast->items; item < cast->items + cast->model->node_count; item++)
            if (*item >= 0)
                rg_transform_set_local(doc->sim->world, doc->level->objects[*item], &rg_doc_items(doc)[*item].pose);
}

bool rg_doc_replan(RgDoc *doc, json_t *followed, RgError *err) {
    RgPlan *plan = rg_doc_load_edited_plan(doc, (RgPlanSource){.followed = followed}, doc->report, err);
    if (!plan || !show(doc, plan, err)) return false;
    rest_rigs(doc);
    rg_water_sync(doc->sim->world);
    rg_doc_index_items(doc);
    doc->revision++;
    doc->tree_revision++;
    RgSceneInstance *played = rg_doc_played_level(doc);
    RgError why;
    plan = played ? rg_doc_plan(doc, doc->report, &why) : NULL;
    if (played && !(plan && rg_sim_update_scene(doc->play, played, plan, &why)))
        rg_report_error(doc->report, RG_PROBLEM, &why);
    return true;
}
