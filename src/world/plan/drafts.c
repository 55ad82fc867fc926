// Drafts the objects of glTF files, and joins a prefab file to the object that names it.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "world/plan/planner.h"
#include "world/pose_product.h"
#include "world/settings.h"

RgWhere rg_draft_where(const RgDraft *draft) {
    return (RgWhere){.file = draft->item.file, .object = draft->item.name};
}

void rg_draft_move(RgDraft *draft, RgDraft *parent, RgDraft *before) {
    if (draft->parent) {
        *(draft->previous ? &draft->previous->next : &draft->parent->first_child) = draft->next;
        *(draft->next ? &draft->next->previous : &draft->parent->last_child) = draft->previous;
    }
    draft->parent = parent;
    draft->next = before;
    draft->previous = before ? before->previous : parent->last_child;
    *(draft->previous ? &draft->previous->next : &parent->first_child) = draft;
    *(before ? &before->previous : &parent->last_child) = draft;
}

RgDraft *rg_draft_add(RgPlanner *planner, RgDraft *parent, const char *name, const char *file) {
    RgDraft *draft = RG_ARENA_NEW(&planner->scratch, RgDraft, 1);
    draft->item =
        (RgPlanItem){.name = name, .file = file, .pose = rg_pose_identity(), .enabled = true, .node = -1, .cast = -1};
    draft->item.own_node = draft->index = -1;
    draft->item.in_prefab = planner->expanding;
    RG_PUSH(planner->drafts, draft);
    rg_draft_move(draft, parent, NULL);
    return draft;
}

// A game's own names are told apart exactly, and the engine's as people type them.
static void drop_spellings(json_t *props, const char *name) {
    const char *other;
    json_t *value;
    void *next;
    if (json_object_del(props, name) == 0 || !rg_schema_find(&rg_object_schema, name)) return;
    json_object_foreach_safe (props, next, other, value)
        if (rg_text_matches(other, name)) json_object_del(props, other);
}

void rg_props_merge(json_t **props, json_t *more) {
    if (!more || (*props && !json_object_size(more))) return;
    if (!*props) {
        *props = json_incref(more);
        return;
    }
    rg_props_unshare(props);
    const char *name;
    json_t *value;
    json_object_foreach (more, name, value) {
        drop_spellings(*props, name);
        json_object_set(*props, name, value);
    }
}

const char *rg_props_text(const json_t *props, const char *name) {
    const char *key, *text = NULL;
    json_t *value;
    json_object_foreach ((json_t *)props, key, value)
        if (rg_text_matches(key, name)) text = json_string_value(value);
    return text && rg_text_trim(text).length ? text : NULL;
}

static void fill_from_node(RgDraft *draft, const RgSceneFile *file, uint32_t index) {
    RgModel *model = file->model;
    const RgNode *node = &model->nodes[index];
    RgPlanItem *item = &draft->item;
    item->pose = node->pose;
    item->model = model;
    item->node = (int32_t)index;
    item->mesh = node->mesh < 0 ? NULL : &model->meshes[node->mesh];
    item->light = node->light < 0 ? NULL : &model->lights[node->light];
    item->camera = node->camera < 0 ? NULL : &model->cameras[node->camera];
    item->light_scale = file->light_scale;
    // Blender can keep a property on the object or on its data. The object's own comes last, so it wins.
    if (item->mesh) rg_props_merge(&item->props, item->mesh->extras);
    if (item->light) rg_props_merge(&item->props, item->light->extras);
    if (item->camera) rg_props_merge(&item->props, item->camera->extras);
    rg_props_merge(&item->props, node->extras);
    draft->from_gltf = true;
    draft->plain = !json_object_get(item->props, RG_NODE_FIELDS) && !rg_props_text(item->props, "prefab_file");
    draft->driven = file->driven && file->driven[index];
}

// A large file's names and properties lie all over memory, and waiting for them would be most of the work.
enum { NODES_AHEAD = 4 };

static void fetch_ahead(const RgNode *node) {
    __builtin_prefetch(node->name);
    __builtin_prefetch(node->extras);
}

static void add_nodes(RgPlanner *planner, RgDraft *parent, RgPrefab prefab) {
    RgModel *model = prefab.file->model;
    RgDraft **by_node = prefab.file->driven ? RG_ARENA_NEW(&planner->scratch, RgDraft *, model->node_count) : NULL;
    if (by_node) RG_PUSH(planner->casts, (RgDraftCast){model, by_node});
    typedef struct {
        uint32_t node;
        RgDraft *parent;
    } Pending;
    RG_ARRAY(Pending) pending = {0};
    uint32_t first = planner->drafts.count;
    if (prefab.node >= 0) RG_PUSH(pending, (Pending){(uint32_t)prefab.node, parent});
    for (uint32_t i = prefab.node < 0 ? model->root_count : 0; i--;)
        RG_PUSH(pending, (Pending){model->roots[i], parent});
    while (pending.count) {
        Pending next = pending.items[--pending.count];
        const RgNode *node = &model->nodes[next.node];
        if (pending.count > NODES_AHEAD) fetch_ahead(&model->nodes[pending.items[pending.count - NODES_AHEAD].node]);
        RgDraft *draft = rg_draft_add(planner, next.parent, node->name, prefab.file->path);
        fill_from_node(draft, prefab.file, next.node);
        if (!planner->expanding) draft->item.own_node = (int32_t)next.node;
        if (by_node) by_node[next.node] = draft;
        if (by_node) draft->item.cast = (int32_t)planner->casts.count - 1;
        // The pieces of a kit lie side by side in its file.
        if ((int32_t)next.node == prefab.node) draft->item.pose.position = (RgPoint){0};
        for (uint32_t i = node->child_count; i--;) RG_PUSH(pending, (Pending){node->children[i], draft});
    }
    free(pending.items);
    for (uint32_t i = first, end = planner->drafts.count; i < end; i++)
        if (!planner->drafts.items[i]->plain)
            rg_draft_apply_node_fields(planner, planner->drafts.items[i], prefab.file);
}

void rg_draft_add_contents(RgPlanner *planner, RgDraft *parent, RgPrefab prefab) {
    if (prefab.file->model) add_nodes(planner, parent, prefab);
    else
        rg_draft_from_text(planner, parent, prefab.file,
                           rg_clean_fields(json_object_get(json_object_get(prefab.file->text, "objects"), prefab.key)));
}

static bool is_identity(const RgPose *pose) {
    return pose->position.x == 0 && pose->position.y == 0 && pose->position.z == 0 && fabsf(pose->rotation.w) == 1 &&
           glms_vec3_eq(pose->scale, 1);
}

RgPose rg_draft_pose(const RgDraft *draft) {
    return draft->item.inner ? rg_pose_product(&draft->item.pose, draft->item.inner) : draft->item.pose;
}

// Puts `under` beneath `*values`, which win.
static void underlay(json_t **values, json_t **under) {
    rg_props_merge(under, *values);
    json_decref(*values);
    *values = *under;
    *under = NULL;
}

// Children that an artist placed under the empty stay where Blender showed them.
static void take_pose(RgPlanner *planner, RgDraft *host, RgPose pose) {
    if (is_identity(&pose)) return;
    host->item.inner = memcpy(RG_ARENA_NEW(&planner->plan->arena, RgPose, 1), &pose, sizeof pose);
    for (RgDraft *child = host->first_child; child; child = child->next)
        if (child->from_gltf) child->item.pose = rg_pose_inner_factor(&child->item.pose, &pose);
}

static void adopt_children(RgDraft *host, RgDraft *from) {
    while (from->last_child) rg_draft_move(from->last_child, host, host->first_child);
}

static void merge(RgPlanner *planner, RgDraft *host, RgDraft *root) {
    RgPlanItem *item = &host->item;
    take_pose(planner, host, rg_draft_pose(root));
    adopt_children(host, root);
    underlay(&item->props, &root->item.props);
    for (int home = 0; home < RG_HOME_PROPS; home++)
        if (!host->dropped[home]) underlay(&host->values[home], &root->values[home]);
    if (!host->dropped[RG_HOME_MESH]) {
        item->model = root->item.model;
        item->mesh = root->item.mesh;
        item->node = root->item.node;
        item->cast = root->item.cast;
    }
    if (!item->light) item->light_scale = root->item.light_scale;
    if (!item->light && !host->dropped[RG_HOME_LIGHT]) item->light = root->item.light;
    if (!item->camera && !host->dropped[RG_HOME_CAMERA]) item->camera = root->item.camera;
    item->enabled &= root->item.enabled;
    host->hides_props |= root->hides_props;
    root->merged_into = host;
}

// A clip sets a pose outright, so the two stay apart, and only the properties go to the root.
static void hand_props_down(RgDraft *host, RgDraft *root) {
    json_t *own = json_object(), *value;
    const char *name;
    void *next;
    rg_props_unshare(&host->item.props);
    json_object_foreach_safe (host->item.props, next, name, value) {
        if (rg_text_matches(name, "prefab_file") || rg_text_matches(name, "prefab")) continue;
        json_object_set(own, name, value);
        json_object_del(host->item.props, name);
    }
    rg_props_merge(&root->item.props, own);
    root->hides_props |= host->hides_props;
    host->item.hands_down = true;
    json_decref(own);
}

static const char *stem_of(RgPlanner *planner, const char *path) {
    char *stem = rg_arena_copy_text(&planner->plan->arena, rg_path_name(path)), *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    return stem;
}

void rg_draft_expand(RgPlanner *planner, RgDraft *draft) {
    const char *name =
        draft->expanded || draft->plain || planner->failed ? NULL : rg_props_text(draft->item.props, "prefab_file");
    RgPrefab prefab = name ? rg_planner_find_prefab(planner, name, rg_draft_where(draft)) : (RgPrefab){0};
    if (!prefab.file || (planner->source->size && !rg_planner_measure_late(planner, prefab, rg_draft_where(draft))))
        return;
    draft->expanded = true;
    draft->item.mesh = NULL; // It only stands in for the prefab in Blender.
    RgDraft holder = {0};
    planner->expanding++;
    rg_draft_add_contents(planner, &holder, prefab);
    planner->expanding--;
    RgDraft *root = holder.first_child == holder.last_child ? holder.first_child : NULL;
    if (root) rg_draft_expand(planner, root);
    if (!draft->item.name) draft->item.name = root ? root->item.name : stem_of(planner, prefab.file->path);
    if (root && root->item.props) { // A file may be made from a level's hidden template.
        rg_props_unshare(&root->item.props);
        drop_spellings(root->item.props, "prefab");
    }
    if (root && !root->driven && !draft->driven) {
        merge(planner, draft, root);
        return;
    }
    if (root) hand_props_down(draft, root);
    adopt_children(draft, &holder);
}
