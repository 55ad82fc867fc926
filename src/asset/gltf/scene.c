// Checks that the nodes form a forest, and finds the roots of the default scene.
#include "asset/gltf/sections.h"

typedef struct {
    uint32_t node, depth;
    double scale, distance; // Upper bounds on its world scale and on its meters from the origin.
} Visit;

static Visit visit_node(const RgModel *model, Visit parent, uint32_t index) {
    const RgPose *pose = &model->nodes[index].pose;
    double offset = fmax(fabs(pose->position.x), fmax(fabs(pose->position.y), fabs(pose->position.z)));
    return (Visit){index, parent.depth + 1, parent.scale * glms_vec3_max(glms_vec3_abs(pose->scale)),
                   parent.distance + parent.scale * offset};
}

static bool check_visit(RgGltf *gltf, Visit visit) {
    if (visit.depth <= RG_MAX_NODE_DEPTH && fmax(visit.scale, visit.distance) <= RG_MAX_MAGNITUDE) return true;
    rg_gltf_enter(gltf, gltf->root, "nodes", visit.node);
    if (visit.depth > RG_MAX_NODE_DEPTH)
        return rg_gltf_fail(gltf, "is nested deeper than the limit of %d; clear some parents", RG_MAX_NODE_DEPTH);
    return rg_gltf_fail(gltf, "its parents take its scale or position past the limit of %g; make them smaller",
                        RG_MAX_MAGNITUDE);
}

// No node has two parents by now, so one that cannot be reached from a parentless node hangs from a cycle.
static void check_forest(RgGltf *gltf) {
    const RgModel *model = gltf->model;
    Visit *queue = RG_ARENA_NEW(&gltf->scratch, Visit, model->node_count);
    bool *reached = RG_ARENA_NEW(&gltf->scratch, bool, model->node_count);
    uint32_t queued = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent < 0) queue[queued++] = visit_node(model, (Visit){.scale = 1}, i);
    for (uint32_t next = 0; next < queued; next++) {
        if (!check_visit(gltf, queue[next])) return;
        const RgNode *node = &model->nodes[queue[next].node];
        reached[queue[next].node] = true;
        for (uint32_t i = 0; i < node->child_count; i++)
            queue[queued++] = visit_node(model, queue[next], node->children[i]);
    }
    if (queued == model->node_count) return;

    uint32_t node = 0;
    while (reached[node]) node++;
    for (; !reached[node]; node = (uint32_t)model->nodes[node].parent) reached[node] = true;
    rg_gltf_enter(gltf, gltf->root, "nodes", node);
    rg_gltf_corrupt(gltf, "is its own ancestor: the nodes form a cycle");
}

static bool has_listed_ancestor(const RgModel *model, const bool *listed, uint32_t node) {
    for (int32_t above = model->nodes[node].parent; above >= 0; above = model->nodes[above].parent)
        if (listed[above]) return true;
    return false;
}

// UniGLTF lists as roots the children of a node that it leaves out of the scene.
static void detach_roots(RgModel *model) {
    RgNode *nodes = (RgNode *)model->nodes;
    for (uint32_t i = 0; i < model->root_count; i++) nodes[model->roots[i]].parent = -1;
    for (RgNode *node = nodes; node < nodes + model->node_count; node++) {
        uint32_t *children = (uint32_t *)node->children, kept = 0;
        for (uint32_t i = 0; i < node->child_count; i++)
            if (nodes[children[i]].parent >= 0) children[kept++] = children[i];
        node->child_count = kept;
    }
}

// A node that is listed twice, or both listed and reached from another, is in the scene once.
static void read_roots(RgGltf *gltf, const json_t *scene) {
    RgModel *model = gltf->model;
    uint32_t count = rg_gltf_count(gltf, scene, "nodes"), distinct = 0;
    uint32_t *roots = RG_GLTF_NEW(gltf, uint32_t, count);
    if (!roots) return;
    bool *listed = RG_ARENA_NEW(&gltf->scratch, bool, model->node_count);
    for (uint32_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(json_object_get(scene, "nodes"), i);
        int32_t root = rg_gltf_index_value(gltf, value, "node", model->node_count);
        if (root < 0) return;
        if (!listed[root]) roots[distinct++] = (uint32_t)root;
        listed[root] = true;
    }
    for (uint32_t i = 0; i < distinct; i++)
        if (!has_listed_ancestor(model, listed, roots[i])) roots[model->root_count++] = roots[i];
    model->roots = roots;
    detach_roots(model);
}

void rg_gltf_read_scene(RgGltf *gltf) {
    check_forest(gltf);
    uint32_t count = rg_gltf_count(gltf, gltf->root, "scenes");
    int32_t chosen = rg_gltf_index(gltf, gltf->root, "scene", count);
    if (count == 0) {
        if (gltf->model->node_count) rg_gltf_warn(gltf, "has objects but no scene, so nothing shows; export a scene");
        return;
    }
    const json_t *scene = rg_gltf_enter(gltf, gltf->root, "scenes", chosen < 0 ? 0 : (uint32_t)chosen);
    gltf->model->scene_extras = rg_gltf_extras(scene);
    read_roots(gltf, scene);
}
