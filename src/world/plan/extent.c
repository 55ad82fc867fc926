// Works out how much a plan would hold from the sizes of its parts, each measured once.
#include <string.h>

#include "world/plan/planner.h"
#include "world/world.h"

enum { MOST_NESTING = 256, MOST_VALUES = 50000000 };

typedef struct {
    double objects, values;
    uint32_t nesting; // References that lead to one another.
    bool measuring;
} Extent;

// The references that led here.
typedef struct Trail {
    const struct Trail *outer;
    const Extent *extent;
    const char *label;
    uint32_t length;
} Trail;

static Extent measure_prefab(RgPlanner *planner, RgPrefab prefab, RgWhere where, const Trail *trail);

static void add(Extent *sum, Extent part) {
    sum->objects += part.objects;
    sum->values += part.values;
    if (part.nesting > sum->nesting) sum->nesting = part.nesting;
}

static Extent measure_props(RgPlanner *planner, const json_t *props, RgWhere where, const Trail *trail) {
    Extent sum = {.values = (double)json_object_size(props)};
    const char *name = rg_props_text(props, "prefab_file");
    if (name) add(&sum, measure_prefab(planner, rg_planner_find_prefab(planner, name, where), where, trail));
    return sum;
}

static Extent measure_nodes(RgPlanner *planner, RgPrefab prefab, const Trail *trail) {
    const RgModel *model = prefab.file->model;
    Extent sum = {.values = prefab.file->driven ? model->node_count : 0};
    RgIndices pending = {0};
    if (prefab.node >= 0) RG_PUSH(pending, (uint32_t)prefab.node);
    for (uint32_t i = 0; prefab.node < 0 && i < model->root_count; i++) RG_PUSH(pending, model->roots[i]);
    while (pending.count && !planner->failed) {
        const RgNode *node = &model->nodes[pending.items[--pending.count]];
        RgWhere where = {.file = prefab.file->path, .object = node->name};
        sum.objects++;
        add(&sum, measure_props(planner, node->extras, where, trail));
        if (node->mesh >= 0) add(&sum, measure_props(planner, model->meshes[node->mesh].extras, where, trail));
        if (node->light >= 0) add(&sum, measure_props(planner, model->lights[node->light].extras, where, trail));
        if (node->camera >= 0) add(&sum, measure_props(planner, model->cameras[node->camera].extras, where, trail));
        for (uint32_t i = 0; i < node->child_count; i++) RG_PUSH(pending, node->children[i]);
    }
    free(pending.items);
    return sum;
}

// Counts what is below the object, and not the object itself.
static Extent measure_fields(RgPlanner *planner, RgSceneFile *file, const json_t *fields, const Trail *trail) {
    RgCleanFields own = rg_clean_fields(fields);
    RgWhere where = {.file = file->path, .object = json_string_value(own.at)};
    Extent sum = measure_props(planner, own.props, where, trail);
    sum.values += 1 + (double)json_array_size(own.components);
    const char *key = own.prefab;
    if (key) add(&sum, measure_prefab(planner, (RgPrefab){file, -1, key}, where, trail));
    size_t index;
    json_t *part;
    json_array_foreach (own.children, index, part) {
        sum.objects++;
        add(&sum, measure_fields(planner, file, part, trail));
    }
    json_object_foreach (own.overrides, key, part) add(&sum, measure_fields(planner, file, part, trail));
    return sum;
}

static void refuse_cycle(RgPlanner *planner, const Extent *met, const char *label, RgWhere where, const Trail *trail) {
    char *chain = rg_format("\"%s\"", label);
    for (; trail; trail = trail->extent == met ? NULL : trail->outer) {
        char *longer = rg_format("\"%s\" > %s", trail->label, chain);
        free(chain);
        chain = longer;
    }
    rg_planner_fail(planner, where, "a prefab contains itself, in a cycle: %.600s; remove one of those references",
                    chain);
    free(chain);
}

static Extent measure_prefab(RgPlanner *planner, RgPrefab prefab, RgWhere where, const Trail *trail) {
    if (!prefab.file || planner->failed) return (Extent){0};
    uint64_t key = rg_hash_number(rg_hash_number('e', (uintptr_t)prefab.file), (uint64_t)prefab.node);
    if (prefab.key) key = rg_hash_text(key, prefab.key);
    Extent *extent = rg_map_get_pointer(&planner->remembered, key);
    Trail here = {trail, extent, prefab.key ? prefab.key : prefab.file->path, trail ? trail->length + 1 : 1};
    if (extent && extent->measuring) refuse_cycle(planner, extent, here.label, where, trail);
    if (here.length + (extent ? extent->nesting : 0) > MOST_NESTING)
        rg_planner_fail(planner, where, "prefabs nest at most %d deep; flatten some of them", MOST_NESTING);
    if (extent || planner->failed) return extent ? *extent : (Extent){0};

    here.extent = extent = RG_ARENA_NEW(&planner->scratch, Extent, 1);
    extent->measuring = true;
    rg_map_set_pointer(&planner->remembered, key, extent);
    const json_t *fields = json_object_get(json_object_get(prefab.file->text, "objects"), prefab.key ? prefab.key : "");
    *extent = fields ? measure_fields(planner, prefab.file, fields, &here) : measure_nodes(planner, prefab, &here);
    extent->nesting++;
    return *extent;
}

bool rg_planner_measure_late(RgPlanner *planner, RgPrefab prefab, RgWhere where) {
    if (measure_prefab(planner, prefab, where, NULL).objects > RG_MAX_OBJECTS)
        rg_planner_fail(planner, where, "its prefab multiplies into more than %d objects; use fewer", RG_MAX_OBJECTS);
    return !planner->failed;
}

static Extent measure_level(RgPlanner *planner, RgPrefab level) {
    RgPlanSize *size = planner->source->size;
    if (size && size->objects && !rg_stamped_files_changed(&size->files, NULL))
        return (Extent){size->objects, size->values};
    Extent extent = measure_prefab(planner, level, (RgWhere){.file = level.file->path}, NULL);
    if (!size) return extent;
    rg_stamped_files_free(&size->files);
    *size = (RgPlanSize){0};
    if (planner->failed || planner->plan->incomplete) return extent;
    *size = (RgPlanSize){extent.objects, extent.values};
    rg_stamped_files_append(&size->files, &planner->plan->files);
    return extent;
}

static bool admit(RgPlanner *planner, Extent more) {
    RgWhere where = {.file = planner->files.items[0]->path};
    planner->objects += more.objects;
    planner->values += more.values;
    if (planner->objects > RG_MAX_OBJECTS)
        rg_planner_fail(
            planner, where,
            "its nested prefabs multiply into %.3g objects and the limit is %d; use fewer copies, or Scatter",
            planner->objects, RG_MAX_OBJECTS);
    if (planner->values > MOST_VALUES)
        rg_planner_fail(planner, where,
                        "its nested prefabs multiply into %.3g properties and overrides and the limit is %d; use fewer",
                        planner->values, MOST_VALUES);
    return !planner->failed;
}

bool rg_planner_measure(RgPlanner *planner, RgPrefab level) {
    if (!admit(planner, measure_level(planner, level))) return false;
    size_t added = json_array_size(json_object_get(planner->overlay.text, "add"));
    rg_planner_expect(planner, (uint32_t)fmin(planner->objects + (double)added + 1, RG_MAX_OBJECTS));
    return true;
}

bool rg_planner_measure_entry(RgPlanner *planner, const json_t *entry, bool adds) {
    Extent sum = measure_fields(planner, &planner->overlay, entry, NULL);
    sum.objects += adds;
    return admit(planner, sum);
}
