// Opens a document, and reads it again when its files change.
#include <string.h>

#include "asset/document.h"
#include "asset/json.h"
#include "base/text.h"
#include "base/tree.h"
#include "editor/document/state.h"

static void keep_first_problem(void *user, RgSeverity severity, const char *text) {
    RgError *err = user;
    if (severity == RG_PROBLEM && !err->text[0]) rg_fail(err, (RgWhere){0}, "%s", text);
}

static bool has_blend_source(const RgDoc *doc) {
    const char *file = rg_path_name(doc->path);
    int stem = (int)(strrchr(file, '.') - file);
    char *folder = rg_path_folder(doc->path), *own = rg_format("%.*s.blend", stem, file);
    bool is_first_level = rg_span_matches((RgSpan){file, stem}, "scene"), found = false;
    RgTexts names = rg_folder_list(folder);
    RG_EACH (name, names) found |= is_first_level ? rg_text_ends_with(*name, ".blend") : rg_text_matches(*name, own);
    rg_texts_free(&names);
    free(own);
    free(folder);
    return found;
}

static void choose_kind(RgDoc *doc, const char *asked, const RgDocOptions *options) {
    char *overlay = rg_plan_overlay_path(doc->path), *folder = rg_path_folder(doc->path), *real = rg_path_real(folder);
    bool is_prefab = real && rg_text_matches(rg_path_name(real), "prefabs"); // Overlays apply to levels alone.
    if (rg_plan_is_text(doc->path)) doc->kind = RG_DOC_TEXT;
    else if (rg_plan_is_text(asked)) doc->kind = RG_DOC_OVERLAY;
    else if (options->in_place || is_prefab || !rg_plan_is_scene_file(doc->path) || !rg_file_exists(doc->path))
        doc->kind = RG_DOC_GLTF;
    else doc->kind = rg_file_exists(overlay) || has_blend_source(doc) ? RG_DOC_OVERLAY : RG_DOC_GLTF;
    doc->save_path = rg_copy_text(doc->kind == RG_DOC_OVERLAY ? overlay : doc->path);
    free(real);
    free(folder);
    free(overlay);
}

static bool read_base(const RgDoc *doc, bool may_be_new, RgDocContent *content, RgError *err) {
    bool is_new = may_be_new && !rg_file_exists(doc->path);
    if (doc->kind == RG_DOC_TEXT) {
        content->text = is_new ? json_pack("{sisss{s{}}}", "version", 1, "root", "Scene", "objects", "Scene")
                               : rg_json_read_unique(doc->path, err);
        content->checked = content->text ? rg_plan_check_text(content->text, doc->path, err) : NULL;
        return content->checked;
    }
    char *empty = is_new ? rg_copy_text("{\"asset\": {\"version\": \"2.0\", \"generator\": \"redgem\"}}") : NULL;
    RgDocument *read = rg_document_parse(doc->path, (RgBytes){(uint8_t *)empty, empty ? strlen(empty) : 0}, err);
    content->model = rg_model_decode(read, doc->report, err);
    return content->model;
}

static bool read_overlay(const RgDoc *doc, RgDocContent *content, RgError *err) {
    bool exists = doc->kind == RG_DOC_OVERLAY && rg_file_exists(doc->save_path);
    json_t *overlay = exists ? rg_json_read_unique(doc->save_path, err) : NULL;
    // As it was written, since splitting it into edits would hide some mistakes.
    RgPlanSource source = {doc->game->folder, doc->path, .model = content->model, .overlay = overlay};
    RgPlan *plan = overlay ? rg_plan_load(&source, doc->report, err) : NULL;
    if (plan || !exists) rg_content_set_overlay(content, overlay);
    rg_plan_free(plan);
    json_decref(overlay);
    return plan || !exists;
}

bool rg_doc_take_content(RgDoc *doc, RgDocContent content, bool keeps_history, RgError *err) {
    RgDocContent old = doc->content;
    doc->content = content;
    json_t *followed = json_object();
    bool ok = rg_doc_replan(doc, followed, err);
    rg_content_free(ok ? &old : &doc->content);
    if (!ok) doc->content = old;
    if (ok && (!keeps_history || json_object_size(followed))) rg_doc_forget_history(doc);
    if (ok && json_object_size(followed)) {
        rg_content_follow_keys(&doc->content, followed);
        ok = rg_doc_replan(doc, NULL, err);
    }
    if (ok) rg_doc_forget_poses(doc);
    if (ok && doc->kind == RG_DOC_TEXT) rg_doc_find_own_text(doc);
    json_decref(followed);
    return ok;
}

static bool load(RgDoc *doc, bool keeps_edits, bool may_be_new, RgError *err) {
    uint64_t level_stamp = rg_file_stamp(doc->path), overlay_stamp = rg_file_stamp(doc->save_path);
    RgDocContent content = {.overlay = keeps_edits ? json_incref(doc->content.overlay) : NULL};
    for (int i = 0; keeps_edits && i < RG_EDITS_COUNT; i++) content.edits[i] = json_copy(doc->content.edits[i]);
    if (!read_base(doc, may_be_new, &content, err) || !(keeps_edits || read_overlay(doc, &content, err))) {
        rg_content_free(&content);
        return false;
    }
    if (!rg_doc_take_content(doc, content, keeps_edits, err)) return false;
    if (!keeps_edits) {
        rg_doc_drop_grounds(doc);
        rg_doc_mark_saved(doc);
        doc->overlay_stamp = overlay_stamp;
    }
    doc->level_stamp = level_stamp;
    doc->base_left_disk = false;
    return true;
}

RgDoc *rg_doc_open(const char *path, const RgDocOptions *options, RgReport *report, RgError *err) {
    const RgDocOptions usual = {0};
    if (!options) options = &usual;
    bool may_be_new = options->create || rg_folder_exists(path);
    RgError first = {0};
    RgReport quiet = {keep_first_problem, &first};
    RgGame *game = may_be_new || rg_plan_is_text(path) ? rg_game_begin(path, &quiet) : rg_game_open(path, &quiet);
    rg_report_free(&quiet);
    if (!game) {
        *err = first;
        return NULL;
    }
    if (first.text[0]) rg_report_error(report, RG_PROBLEM, &first);
    RgDoc *doc = RG_NEW(RgDoc, 1);
    *doc = (RgDoc){.game = game,
                   .path = rg_copy_text(game->level_paths.items[0]),
                   .report = report,
                   .lender = rg_terrain_preload_lender()};
    RG_PUSH(doc->item_of, -1);
    choose_kind(doc, path, options);
    doc->sim = rg_sim_create(game, &(RgSimOptions){0}, report, err);
    if (doc->sim) rg_doc_lend_terrain(doc, doc->sim->world);
    if (doc->sim && load(doc, false, may_be_new, err)) return doc;
    rg_doc_close(doc);
    return NULL;
}

void rg_doc_close(RgDoc *doc) {
    if (!doc) return;
    rg_sim_destroy(doc->play);
    rg_sim_destroy(doc->sim);
    doc->sim = doc->play = NULL;
    rg_doc_forget_history(doc);
    rg_doc_drop_grounds(doc);
    rg_terrain_preload_free(doc->lender);
    rg_content_free(&doc->content);
    rg_game_close(doc->game);
    rg_map_free(&doc->own_text);
    rg_map_free(&doc->id_by_key);
    free(doc->grounds.items);
    free(doc->steps.items);
    free(doc->groups.items);
    free(doc->item_of.items);
    free(doc->id_of.items);
    free(doc->hash_of.items);
    free(doc->save_path);
    free(doc->path);
    free(doc);
}

bool rg_doc_revert(RgDoc *doc, RgError *err) {
    rg_doc_end_groups(doc);
    if (!load(doc, false, !doc->level_stamp, err)) return false;
    rg_doc_discard_autosave(doc);
    return true;
}

// Prefabs, textures, and the buffers and pictures that lie beside a .gltf. Sums the stamps of those that changed.
static uint64_t others_changed(const RgDoc *doc, const RgStampedFiles *files) {
    char *overlay = rg_plan_overlay_path(doc->path);
    uint64_t sum = 0;
    RG_EACH (file, *files) {
        uint64_t stamp = rg_file_stamp(file->path);
        if (stamp != file->stamp && *file->path && strcmp(file->path, doc->path) != 0 &&
            strcmp(file->path, overlay) != 0)
            sum += stamp + 1;
    }
    free(overlay);
    return sum;
}

static RgDocDisk poll_prefabs(RgDoc *doc) {
    const RgPlan *plan = rg_doc_level_plan(doc);
    uint64_t changed = others_changed(doc, &plan->files);
    if (!changed && !plan->incomplete) return RG_DOC_UNCHANGED;
    if (changed && changed == doc->broken_stamp) return RG_DOC_UNCHANGED;
    RgError err;
    // A prefab that is half written must not take its objects away.
    RgPlan *trial =
        rg_doc_load_edited_plan(doc, (RgPlanSource){.strict = !changed || !plan->incomplete}, doc->report, &err);
    bool ok = trial && rg_doc_replan(doc, NULL, &err);
    rg_plan_free(trial);
    if (ok) rg_doc_forget_poses(doc);
    if (ok && doc->kind == RG_DOC_TEXT) rg_doc_find_own_text(doc);
    if (ok || !changed) return ok ? RG_DOC_RELOADED : RG_DOC_UNCHANGED;
    doc->broken_stamp = changed;
    rg_report_error(doc->report, RG_PROBLEM, &err);
    return RG_DOC_BROKEN;
}

RgDocDisk rg_doc_poll(RgDoc *doc) {
    if (doc->groups.count) return RG_DOC_UNCHANGED;
    uint64_t level = rg_file_stamp(doc->path), overlay = rg_file_stamp(doc->save_path);
    uint64_t beside = doc->content.model ? others_changed(doc, &doc->content.model->files) : 0;
    bool own_changed = doc->kind == RG_DOC_OVERLAY && overlay != doc->overlay_stamp;
    RG_EACH (ground, doc->grounds) {
        uint64_t stamp = rg_file_stamp((*ground)->path);
        own_changed |= stamp && stamp != (*ground)->stamp;
        overlay += stamp;
    }
    if (level == doc->level_stamp && !beside && !own_changed) return poll_prefabs(doc);
    bool dirty = rg_doc_is_dirty(doc);
    if (dirty && (own_changed || doc->base_left_disk)) return RG_DOC_CONFLICT;
    uint64_t all = rg_hash_number(rg_hash_number(level, overlay), beside);
    if (all == doc->broken_stamp) return RG_DOC_UNCHANGED;
    RgError err;
    if (!dirty && own_changed)
        RG_EACH (ground, doc->grounds) (*ground)->unsaved = true; // So that they are read again.
    if (load(doc, !own_changed && (dirty || doc->kind == RG_DOC_OVERLAY), false, &err)) return RG_DOC_RELOADED;
    doc->broken_stamp = all;
    rg_report_error(doc->report, RG_PROBLEM, &err);
    return RG_DOC_BROKEN;
}

RgDocKind rg_doc_kind(const RgDoc *doc) {
    return doc->kind;
}

const char *rg_doc_path(const RgDoc *doc) {
    return doc->path;
}

const char *rg_doc_save_path(const RgDoc *doc) {
    return doc->save_path;
}

RgGame *rg_doc_game(const RgDoc *doc) {
    return doc->game;
}

RgSim *rg_doc_sim(const RgDoc *doc) {
    return doc->sim;
}

RgWorld *rg_doc_world(const RgDoc *doc) {
    return doc->sim->world;
}

uint64_t rg_doc_revision(const RgDoc *doc) {
    return doc->revision;
}

uint64_t rg_doc_tree_revision(const RgDoc *doc) {
    return doc->tree_revision;
}
