// Finds and reads the files of a plan, each once.
#include <string.h>

#include "asset/game_file.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "world/plan/planner.h"

static const char *const endings[] = {".glb", ".gltf", ".json", NULL};

RgModel *rg_planner_keep(RgPlanner *planner, RgModel *model, uint64_t recipe) {
    if (model->recipe != recipe) model->recipe = recipe; // A shared one is only read, since other threads may too.
    RG_PUSH(planner->plan->models, model);
    rg_stamped_files_append(&planner->plan->files, &model->files);
    rg_map_set_pointer(&planner->remembered, recipe, model);
    return model;
}

RgModel *rg_planner_reuse(RgPlanner *planner, uint64_t recipe) {
    RgModel *kept = rg_map_get_pointer(&planner->remembered, recipe);
    if (kept || !planner->source->known) return kept;
    RG_EACH (known, *planner->source->known)
        if ((*known)->recipe == recipe && !rg_stamped_files_changed(&(*known)->files, planner->source->saved))
            return rg_planner_keep(planner, rg_model_retain(*known), recipe);
    return NULL;
}

static bool *find_driven(RgPlanner *planner, const RgModel *model) {
    if (!model->clip_count && !model->skin_count) return NULL;
    bool *driven = RG_ARENA_NEW(&planner->scratch, bool, model->node_count);
    for (const RgClip *clip = model->clips; clip && clip < model->clips + model->clip_count; clip++)
        for (uint32_t i = 0; i < clip->channel_count; i++)
            driven[clip->channels[i].node] |= clip->channels[i].path != RG_PATH_WEIGHTS;
    for (const RgSkin *skin = model->skins; skin && skin < model->skins + model->skin_count; skin++)
        for (uint32_t i = 0; i < skin->joint_count; i++) driven[skin->joints[i]] = true;
    return driven;
}

static void read_model(RgPlanner *planner, RgSceneFile *file, RgModel *given, uint64_t recipe, RgError *err) {
    file->model = given ? NULL : rg_planner_reuse(planner, recipe);
    if (!file->model) {
        RgModel *model = given ? rg_model_retain(given) : rg_model_load(file->path, planner->report, err);
        if (!model) return;
        file->model = rg_planner_keep(planner, model, recipe);
    }
    file->light_scale = rg_guess_light_scale(file->model->lights, file->model->light_count);
    file->driven = find_driven(planner, file->model);
}

RgSceneFile *rg_planner_open(RgPlanner *planner, const char *path, RgError *err) {
    char *real = rg_path_real(path);
    uint64_t recipe = rg_hash_text('m', real ? real : path), key = rg_hash_number('f', recipe);
    free(real);
    RgSceneFile *file = rg_map_get_pointer(&planner->remembered, key);
    if (file) return file;
    const RgPlanSource *source = planner->source;
    bool is_level = !planner->files.count && !source->as_prefab;
    file = RG_ARENA_NEW(&planner->scratch, RgSceneFile, 1);
    file->path = rg_arena_copy_text(&planner->plan->arena, path);
    RG_PUSH(planner->files, file);
    rg_map_set_pointer(&planner->remembered, key, file);
    if (!rg_plan_is_text(path)) {
        bool is_given = source->model && (is_level || strcmp(path, source->model->path) == 0 ||
                                          rg_file_is_same(path, source->model->path));
        read_model(planner, file, is_given ? source->model : NULL, recipe, err);
        return file;
    }
    rg_stamped_files_add(&planner->plan->files, path);
    file->text = is_level && source->text ? json_incref((json_t *)source->text) : rg_text_scene_read(path, false, err);
    return file;
}

// From the game's folder or its prefabs/, or else from the file that names it.
static char *find_path(const RgPlanner *planner, const char *name, RgWhere where, RgError *err) {
    const char *game = planner->source->game;
    char *path = rg_path_join(game, name);
    if (planner->source->model && strcmp(path, planner->source->model->path) == 0) return path; // Saved or not.
    free(path);
    path = rg_game_file_find(game, "prefabs", name, endings, where, err);
    if (path || !where.file) return path;
    char *beside = rg_path_folder(where.file);
    path = rg_path_find(beside, name);
    free(beside);
    if (path && rg_file_exists(path) && rg_path_is_inside(game, path)) return path;
    free(path);
    return NULL;
}

RgSceneFile *rg_planner_find_file(RgPlanner *planner, const char *name, RgWhere where) {
    RgSpan span = rg_text_trim(name);
    int skipped = strncmp(span.start, "//", 2) == 0 ? 2 : 0; // Blender's mark of a relative path.
    char *clean = rg_format("%.*s", span.length - skipped, span.start + skipped);
    RgError why = {0};
    char *path = find_path(planner, clean, where, &why);
    RgSceneFile *file = path ? rg_planner_open(planner, path, &why) : NULL;
    free(path);
    free(clean);
    if (why.text[0] && (!file || !(file->model || file->text))) rg_planner_lacks(planner, &why);
    return file && (file->model || file->text) ? file : NULL;
}

static bool choose_part(RgPrefab *prefab, const char *part, RgWhere where, RgError *err) {
    RgSpelling spelling = {.typed = part};
    const RgModel *model = prefab->file->model;
    for (uint32_t i = 0; model && i < model->node_count; i++) {
        const char *name = model->nodes[i].name;
        if (strcmp(name, part) == 0 || (prefab->node < 0 && rg_text_matches(part, name))) prefab->node = (int32_t)i;
        if (strcmp(name, part) == 0) break;
    }
    if (model && prefab->node < 0) prefab->node = rg_part_index(part, model->node_count);
    for (uint32_t i = 0; model && prefab->node < 0 && i < model->node_count; i++)
        rg_spelling_offer(&spelling, model->nodes[i].name);
    const char *key;
    json_t *entry;
    json_object_foreach (json_object_get(prefab->file->text, "objects"), key, entry) {
        if (json_object_get(entry, "type")) continue;
        if (strcmp(key, part) == 0 || (!prefab->key && rg_text_matches(part, key))) prefab->key = key;
        rg_spelling_offer(&spelling, key);
    }
    if (prefab->node >= 0 || prefab->key) return true;
    if (spelling.best)
        return rg_fail(err, where, "%s has no object \"%s\"; did you mean \"%s\"?", prefab->file->path, part,
                       spelling.best);
    return rg_fail(err, where, "%s has no object \"%s\"; name one of its objects after the #", prefab->file->path,
                   part);
}

static RgPrefab look_up(RgPlanner *planner, const char *name, RgWhere where) {
    const char *mark = strchr(name, '#');
    char *file_name = rg_format("%.*s", mark ? (int)(mark - name) : (int)strlen(name), name);
    RgPrefab prefab = {rg_planner_find_file(planner, file_name, where), -1};
    free(file_name);
    if (!prefab.file) return prefab;
    RgError why;
    if (!mark) prefab.key = json_string_value(json_object_get(prefab.file->text, "root"));
    bool found = mark ? choose_part(&prefab, mark + 1, where, &why)
                      : prefab.file->model || prefab.key ||
                            rg_fail(&why, (RgWhere){.file = prefab.file->path},
                                    "has no \"root\"; set it to the key of the object that the prefab is");
    if (found) return prefab;
    rg_planner_lacks(planner, &why);
    return (RgPrefab){0};
}

RgPrefab rg_planner_find_prefab(RgPlanner *planner, const char *name, RgWhere where) {
    uint64_t key = rg_hash_text(rg_hash_number('p', (uintptr_t)where.file), name);
    RgPrefab *prefab = rg_map_get_pointer(&planner->remembered, key);
    if (!prefab) {
        prefab = RG_ARENA_NEW(&planner->scratch, RgPrefab, 1);
        *prefab = look_up(planner, name, where);
        rg_map_set_pointer(&planner->remembered, key, prefab);
    }
    return *prefab;
}
