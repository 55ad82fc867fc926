#include "world/animation/rig.h"

#include <string.h>

enum { PATH_COUNT = RG_PATH_WEIGHTS + 1 };

// What is known of one node while its rig is worked out.
typedef struct {
    uint32_t depth; // From 1; 0 for a node outside the scene.
    uint32_t top;   // Its ancestor with no parent.
    uint32_t group; // Leads, node by node, to the one that stands for its group.
    bool is_joint, group_has_skeleton, is_root;
    uint32_t widths[PATH_COUNT]; // 0 for a path that no clip changes.
    uint32_t values[PATH_COUNT];
    uint32_t bone;
    RgRig *rig;
    const RgClip *last_clip; // On a top node: the latest clip that moved something below it, and what it moved.
    uint32_t last_moved;
} Node;

static bool is_animated(const Node *node) {
    return node->widths[0] || node->widths[1] || node->widths[2] || node->widths[3];
}

static uint32_t group_of(Node *nodes, uint32_t at) {
    while (nodes[at].group != at) at = nodes[at].group = nodes[nodes[at].group].group;
    return at;
}

static void join(Node *nodes, uint32_t a, uint32_t b) {
    a = group_of(nodes, a);
    b = group_of(nodes, b);
    nodes[b].group = a;
    nodes[a].group_has_skeleton |= nodes[b].group_has_skeleton;
}

static void join_unless_two_skeletons(Node *nodes, uint32_t a, uint32_t b) {
    if (!nodes[group_of(nodes, a)].group_has_skeleton || !nodes[group_of(nodes, b)].group_has_skeleton)
        join(nodes, a, b);
}

static void group_skins(const RgModel *model, Node *nodes) {
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const RgSkin *skin = &model->skins[i];
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            nodes[skin->joints[joint]].is_joint = true;
            join(nodes, skin->joints[0], skin->joints[joint]);
            nodes[group_of(nodes, skin->joints[0])].group_has_skeleton = true;
        }
    }
}

static void group_clip(const RgClip *clip, Node *nodes) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const RgChannel *channel = &clip->channels[i];
        Node *node = &nodes[channel->node], *top = &nodes[node->top];
        if (!node->depth) continue;
        node->widths[channel->path] = channel->width;
        if (top->last_clip == clip) join_unless_two_skeletons(nodes, top->last_moved, channel->node);
        top->last_clip = clip;
        top->last_moved = channel->node;
    }
}

// A skeleton also takes its animated armature, and the shape keys of its meshes.
static void group_around_skeletons(const RgModel *model, const RgIndices *order, Node *nodes) {
    RG_EACH (index, *order) {
        const RgNode *node = &model->nodes[*index];
        if (nodes[*index].is_joint && node->parent >= 0 && is_animated(&nodes[node->parent]))
            join_unless_two_skeletons(nodes, *index, (uint32_t)node->parent);
        if (node->skin >= 0 && model->skins[node->skin].joint_count && is_animated(&nodes[*index]))
            join_unless_two_skeletons(nodes, model->skins[node->skin].joints[0], *index);
    }
}

static void add_value(RgRig *rig, const RgNode *source, Node *node, RgChannelPath path) {
    RgRigValue value = {node->bone, path, rig->rest.count, node->widths[path]};
    node->values[path] = rig->values.count;
    RG_PUSH(rig->values, value);
    RgVec3 position = rg_point_sub(source->pose.position, (RgPoint){0});
    const float *rest[PATH_COUNT] = {position.raw, source->pose.rotation.raw, source->pose.scale.raw, source->weights};
    for (uint32_t i = 0; i < value.width; i++) RG_PUSH(rig->rest, rest[path] ? rest[path][i] : 0);
}

static void add_bone(RgRig *rig, Node *nodes, uint32_t index) {
    const RgNode *sources = rig->model->nodes;
    int32_t above = sources[index].parent;
    while (above >= 0 && nodes[above].rig != rig) above = sources[above].parent;
    nodes[index].rig = rig;
    nodes[index].bone = rig->bones.count;
    RG_PUSH(rig->bones, (RgRigBone){index, above < 0 ? -1 : (int32_t)nodes[above].bone, nodes[index].is_joint});
    rig->has_skeleton |= nodes[index].is_joint;
    for (int path = 0; path < PATH_COUNT; path++)
        if (nodes[index].widths[path]) add_value(rig, &sources[index], &nodes[index], (RgChannelPath)path);
}

// Gives `a` if they have none.
static uint32_t common_ancestor(const RgModel *model, const Node *nodes, uint32_t a, uint32_t b) {
    while (nodes[a].top == nodes[b].top && a != b) {
        if (nodes[a].depth > nodes[b].depth) a = (uint32_t)model->nodes[a].parent;
        else b = (uint32_t)model->nodes[b].parent;
    }
    return a;
}

static void choose_root(RgRig *rig, Node *nodes) {
    const RgRigBone *first = rig->bones.items;
    while (first->is_joint != rig->has_skeleton) first++;
    uint32_t root = first->node;
    RG_EACH (bone, rig->bones)
        if (bone->is_joint == rig->has_skeleton) root = common_ancestor(rig->model, nodes, root, bone->node);
    int32_t parent = rig->model->nodes[root].parent;
    if (nodes[root].is_joint && parent >= 0) root = (uint32_t)parent;
    bool taken = nodes[root].is_root || (nodes[root].rig && nodes[root].rig != rig);
    rig->root = taken ? first->node : root;
    nodes[rig->root].is_root = true;
}

static void split_clip(const RgClip *clip, const Node *nodes) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const RgChannel *channel = &clip->channels[i];
        RgRig *rig = nodes[channel->node].rig;
        if (!rig) continue;
        if (!rig->clips.count || rig->clips.items[rig->clips.count - 1].source != clip)
            RG_PUSH(rig->clips, (RgRigClip){.source = clip});
        RgRigClip *part = &rig->clips.items[rig->clips.count - 1];
        RG_PUSH(part->channels, (RgRigChannel){*channel, nodes[channel->node].values[channel->path]});
    }
}

// Each before its children.
static RgIndices list_nodes(const RgModel *model) {
    RgIndices order = {0}, pending = {0};
    for (uint32_t i = model->root_count; i--;) RG_PUSH(pending, model->roots[i]);
    while (pending.count) {
        uint32_t index = pending.items[--pending.count];
        RG_PUSH(order, index);
        for (uint32_t i = model->nodes[index].child_count; i--;) RG_PUSH(pending, model->nodes[index].children[i]);
    }
    free(pending.items);
    return order;
}

void rg_rigs_build(const RgModel *model, RgRigs *out) {
    RgIndices listed = list_nodes(model), *order = &listed;
    Node *nodes = RG_NEW(Node, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) nodes[i].group = i;
    RG_EACH (index, *order) {
        int32_t parent = model->nodes[*index].parent;
        nodes[*index].depth = parent < 0 ? 1 : nodes[parent].depth + 1;
        nodes[*index].top = parent < 0 ? *index : nodes[parent].top;
    }
    group_skins(model, nodes);
    for (uint32_t i = 0; i < model->clip_count; i++) group_clip(&model->clips[i], nodes);
    group_around_skeletons(model, order, nodes);

    uint32_t first_new = out->count;
    RgIndices rig_numbers = {0}; // By group: one more than the index in `out`.
    RG_RESIZE(rig_numbers, model->node_count + 1);
    RG_EACH (index, *order) {
        if (!nodes[*index].is_joint && !is_animated(&nodes[*index])) continue;
        uint32_t *number = &rig_numbers.items[group_of(nodes, *index)];
        if (!*number) {
            RG_PUSH(*out, RG_NEW(RgRig, 1));
            *number = out->count;
            out->items[*number - 1]->model = model;
        }
        add_bone(out->items[*number - 1], nodes, *index);
    }
    for (uint32_t i = first_new; i < out->count; i++) choose_root(out->items[i], nodes);
    for (uint32_t i = 0; i < model->clip_count; i++) split_clip(&model->clips[i], nodes);
    free(rig_numbers.items);
    free(listed.items);
    free(nodes);
}

bool rg_rigs_alike(const RgRig *a, const RgRig *b) {
    if (a == b) return true;
    bool alike =
        a->bones.count == b->bones.count && a->values.count == b->values.count && a->clips.count == b->clips.count;
    for (uint32_t i = 0; alike && i < a->bones.count; i++)
        alike = a->bones.items[i].parent == b->bones.items[i].parent &&
                strcmp(a->model->nodes[a->bones.items[i].node].name, b->model->nodes[b->bones.items[i].node].name) == 0;
    for (uint32_t i = 0; alike && i < a->values.count; i++)
        alike = memcmp(&a->values.items[i], &b->values.items[i], sizeof(RgRigValue)) == 0;
    for (uint32_t i = 0; alike && i < a->clips.count; i++)
        alike = strcmp(a->clips.items[i].source->name, b->clips.items[i].source->name) == 0;
    return alike;
}

void rg_rig_destroy(RgRig *rig) {
    RG_EACH (clip, rig->clips) free(clip->channels.items);
    free(rig->clips.items);
    free(rig->bones.items);
    free(rig->values.items);
    free(rig->rest.items);
    free(rig);
}
