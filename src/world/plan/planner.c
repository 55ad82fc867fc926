// Loads a plan: reads the files, drafts the objects, and lists them.
#include "world/plan/planner.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "world/world.h"

// In physical units these are a starlit night and a 3 W bulb: no lit level has nothing brighter.
static const float brightest_unitless_sun = 25, brightest_unitless_lamp = 150;

float rg_guess_light_scale(const RgLight *lights, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (lights[i].intensity > (lights[i].kind == RG_LIGHT_SUN ? brightest_unitless_sun : brightest_unitless_lamp))
            return RG_PHYSICAL_LIGHT_SCALE;
    return 1;
}

bool rg_planner_fail(RgPlanner *planner, RgWhere where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rg_format_list(format, arguments);
    va_end(arguments);
    if (!planner->failed) rg_fail(planner->err, where, "%s", text);
    planner->failed = true;
    free(text);
    return false;
}

void rg_planner_lacks(RgPlanner *planner, const RgError *why) {
    planner->plan->incomplete = true;
    if (!planner->source->strict) rg_report_error(planner->report, RG_PROBLEM, why);
    else if (!planner->failed) *planner->err = *why;
    planner->failed |= planner->source->strict;
}

static RgDraft *next_under(const RgDraft *root, RgDraft *at) {
    if (at->first_child) return at->first_child;
    while (at != root && !at->next) at = at->parent;
    return at == root ? NULL : at->next;
}

void rg_planner_settle(RgPlanner *planner, RgDraft *draft) {
    for (RgDraft *at = draft; at && !planner->failed; at = next_under(draft, at)) {
        if (at == &planner->top || at->item.key) continue;
        rg_draft_give_key(planner, at);
        rg_overlay_change(planner, at);
        rg_draft_expand(planner, at);
    }
}

static bool has_nulls(json_t *props) {
    const char *name;
    json_t *value;
    json_object_foreach (props, name, value)
        if (json_is_null(value)) return true;
    return false;
}

static void drop_nulls(json_t **props) {
    json_t *kept = json_object(), *value;
    const char *name;
    json_object_foreach (*props, name, value)
        if (!json_is_null(value)) json_object_set(kept, name, value);
    json_decref(*props);
    *props = kept;
}

static void finish_components(RgPlanner *planner, RgDraft *draft) {
    RgPlanItem *item = &draft->item;
    if (draft->values[RG_HOME_MESH]) rg_draft_choose_mesh(planner, draft);
    if (draft->values[RG_HOME_LIGHT]) {
        RgLight *light = RG_ARENA_NEW(&planner->plan->arena, RgLight, 1);
        *light = rg_light_from_values(item->light, draft->values[RG_HOME_LIGHT]);
        if (!item->light) item->light_scale = 0;
        item->light = light;
    }
    if (draft->values[RG_HOME_CAMERA]) {
        RgCamera *camera = RG_ARENA_NEW(&planner->plan->arena, RgCamera, 1);
        *camera = rg_camera_from_values(item->camera, draft->values[RG_HOME_CAMERA]);
        item->camera = camera;
    }
}

static void list_under(RgPlanner *planner, const RgDraft *parent, uint32_t depth) {
    RgPlan *plan = planner->plan;
    for (RgDraft *draft = parent->first_child; draft && !planner->failed; draft = draft->next) {
        if (draft->removed) continue;
        if (depth > RG_MAX_OBJECT_DEPTH)
            rg_planner_fail(planner, rg_draft_where(draft),
                            "objects nest at most %d deep; clear some of its ancestors' parents", RG_MAX_OBJECT_DEPTH);
        finish_components(planner, draft);
        if (draft->hides_props && has_nulls(draft->item.props)) drop_nulls(&draft->item.props);
        RgPlanItem item = draft->item;
        item.pose = rg_draft_pose(draft);
        item.parent = parent->index;
        item.mesh_values = json_incref(draft->values[RG_HOME_MESH]);
        item.is_host = draft->expanded;
        draft->item.props = NULL;
        draft->index = (int32_t)plan->items.count;
        RG_PUSH(plan->items, item);
        list_under(planner, draft, depth + 1);
        plan->items.items[draft->index].end = plan->items.count;
    }
}

static void list_casts(RgPlanner *planner) {
    RG_EACH (cast, planner->casts) {
        int32_t *items = RG_ARENA_NEW(&planner->plan->arena, int32_t, cast->model->node_count);
        for (uint32_t node = 0; node < cast->model->node_count; node++) {
            const RgDraft *draft = cast->drafts[node];
            while (draft && draft->merged_into) draft = draft->merged_into;
            items[node] = draft ? draft->index : -1;
        }
        RG_PUSH(planner->plan->casts, (RgPlanCast){cast->model, items});
    }
}

// A text scene's lights are unitless only if every light beside them could be.
static float guess_text_light_scale(const RgPlan *plan) {
    float scale = RG_PHYSICAL_LIGHT_SCALE;
    RG_EACH (item, plan->items) {
        if (!item->light) continue;
        scale = rg_guess_light_scale(item->light, 1);
        if (scale < 1) break;
    }
    return scale;
}

bool rg_plan_is_text(const char *path) {
    return rg_text_ends_with(path, ".json") && !rg_text_ends_with(path, ".schema.json");
}

bool rg_plan_is_scene_file(const char *path) {
    return rg_text_ends_with(path, ".glb") || rg_text_ends_with(path, ".gltf") || rg_plan_is_text(path);
}

char *rg_plan_overlay_path(const char *scene_path) {
    const char *file = rg_path_name(scene_path), *dot = strrchr(file, '.');
    char *folder = rg_path_folder(scene_path);
    char *name = rg_format("%.*s.json", dot ? (int)(dot - file) : (int)strlen(file), file);
    char *path = rg_path_find(folder, name);
    if (!path) path = rg_path_join(folder, name);
    free(name);
    free(folder);
    return path;
}

static bool read_overlay(RgPlanner *planner) {
    const RgPlanSource *source = planner->source;
    if (rg_plan_is_text(planner->plan->path) && !source->overlay && !source->clean_overlay) return true;
    char *found = rg_plan_overlay_path(planner->plan->path);
    const char *path = planner->overlay.path = rg_arena_copy_text(&planner->plan->arena, found);
    free(found);
    rg_stamped_files_add(&planner->plan->files, path);
    if (source->clean_overlay) planner->overlay.text = json_incref((json_t *)source->clean_overlay);
    else if (source->overlay) planner->overlay.text = rg_plan_check_overlay(source->overlay, path, planner->err);
    else if (rg_file_exists(path)) planner->overlay.text = rg_text_scene_read(path, true, planner->err);
    else return true;
    planner->changes = json_object_get(planner->overlay.text, "change");
    return planner->overlay.text;
}

static bool draft_level(RgPlanner *planner) {
    RgSceneFile *file = rg_planner_open(planner, planner->plan->path, planner->err);
    if ((!file->model && !file->text) || !read_overlay(planner)) return false;
    RgPrefab level = {file, -1, json_string_value(json_object_get(file->text, "root"))};
    if (file->text && !level.key)
        return rg_fail(planner->err, (RgWhere){.file = file->path},
                       "has no \"root\"; set it to the key of the object that holds the level");
    if (!rg_planner_measure(planner, level)) return false;
    rg_draft_add_contents(planner, &planner->top, level);
    RG_EACH (draft, planner->drafts) (*draft)->in_level_file = true;
    return true;
}

static bool draft_prefab(RgPlanner *planner) {
    const char *name = planner->plan->path;
    RgPrefab prefab = rg_planner_find_prefab(planner, name, (RgWhere){0});
    if (!prefab.file || !rg_planner_measure(planner, prefab)) return false;
    RgDraft *draft = rg_draft_add(planner, &planner->top, NULL, prefab.file->path);
    draft->item.props = json_pack("{ss}", "prefab_file", name);
    rg_draft_expand(planner, draft);
    return true;
}

static void free_planner(RgPlanner *planner) {
    RG_EACH (draft, planner->drafts) {
        json_decref((*draft)->item.props);
        for (int home = 0; home < RG_HOME_PROPS; home++) json_decref((*draft)->values[home]);
    }
    RG_EACH (file, planner->files) json_decref((*file)->text);
    json_decref(planner->overlay.text);
    free(planner->drafts.items);
    free(planner->casts.items);
    free(planner->files.items);
    rg_map_free(&planner->remembered);
    free(planner->add_moves.items);
    rg_map_free(&planner->by_name);
    rg_arena_free(&planner->scratch);
}

RgPlan *rg_plan_load(const RgPlanSource *source, RgReport *report, RgError *err) {
    RgPlan *plan = RG_NEW(RgPlan, 1);
    plan->path = rg_arena_copy_text(&plan->arena, source->path);
    RgPlanSource wanted = *source;
    wanted.strict |= source->as_prefab; // Until its own file is found: without that there is nothing.
    RgPlanner planner = {.source = &wanted, .plan = plan, .report = report, .err = err, .top.index = -1};
    if (source->as_prefab) rg_planner_find_prefab(&planner, plan->path, (RgWhere){0});
    wanted.strict = source->strict;
    if (!planner.failed && !(source->as_prefab ? draft_prefab(&planner) : draft_level(&planner))) planner.failed = true;
    rg_planner_settle(&planner, &planner.top);
    if (!planner.failed) rg_overlay_finish(&planner);
    RG_RESERVE(plan->items, planner.drafts.count);
    list_under(&planner, &planner.top, 1);
    list_casts(&planner);
    plan->text_light_scale = guess_text_light_scale(plan);
    free_planner(&planner);
    if (!planner.failed) return plan;
    rg_plan_free(plan);
    return NULL;
}

void rg_plan_free(RgPlan *plan) {
    if (!plan) return;
    RG_EACH (item, plan->items) {
        json_decref(item->props);
        json_decref(item->mesh_values);
    }
    RG_EACH (model, plan->models) rg_model_release(*model);
    free(plan->items.items);
    free(plan->casts.items);
    free(plan->models.items);
    rg_stamped_files_free(&plan->files);
    rg_arena_free(&plan->arena);
    free(plan);
}
