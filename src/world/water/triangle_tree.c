#include "world/water/triangle_tree.h"

enum { LEAF_SIZE = 8, DEEPEST_SORTED = 48 };

typedef struct {
    RgTriangleTree *tree;
    const RgPrimitive *part;
    RgVec3 *middles; // Beside the tree's `triangles`.
} Builder;

static RgBox bounds_of(const RgPrimitive *part, uint32_t triangle) {
    const uint32_t *corners = part->indices + 3 * (size_t)triangle;
    RgBox box = {part->positions[corners[0]], part->positions[corners[0]]};
    return rg_box_add(rg_box_add(box, part->positions[corners[1]]), part->positions[corners[2]]);
}

// Moves those on the low side of the run's longest axis to its front, and returns how many they are.
static uint32_t split(Builder *builder, uint32_t first, uint32_t count) {
    RgVec3 *middles = builder->middles + first;
    uint32_t *triangles = builder->tree->triangles.items + first, low = 0;
    RgBox spread = rg_box_empty();
    for (uint32_t i = 0; i < count; i++) spread = rg_box_add(spread, middles[i]);
    RgVec3 size = rg_box_half_size(spread);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float middle = rg_box_center(spread).raw[axis];
    for (uint32_t i = 0; i < count; i++) {
        RgVec3 place = middles[i];
        uint32_t triangle = triangles[i];
        if (place.raw[axis] >= middle) continue;
        middles[i] = middles[low];
        triangles[i] = triangles[low];
        middles[low] = place;
        triangles[low++] = triangle;
    }
    return low;
}

static RgBox add_node(Builder *builder, uint32_t first, uint32_t count, int depth) {
    RgTriangleTree *tree = builder->tree;
    uint32_t index = tree->nodes.count;
    RG_PUSH(tree->nodes, (RgTreeNode){0});
    RgBox box = rg_box_empty();
    if (count <= LEAF_SIZE) {
        for (uint32_t i = first; i < first + count; i++)
            box = rg_box_join(box, bounds_of(builder->part, tree->triangles.items[i]));
    } else {
        uint32_t low = depth < DEEPEST_SORTED ? split(builder, first, count) : 0;
        if (low == 0 || low == count) low = count / 2;
        box = add_node(builder, first, low, depth + 1);
        box = rg_box_join(box, add_node(builder, first + low, count - low, depth + 1));
        first = tree->nodes.count;
        count = 0;
    }
    tree->nodes.items[index] = (RgTreeNode){rg_box_center(box), rg_box_half_size(box), first, count};
    return box;
}

void rg_triangle_tree_build(RgTriangleTree *tree, const RgPrimitive *part) {
    uint32_t count = part->index_count / 3;
    Builder builder = {tree, part, RG_NEW(RgVec3, count)};
    RG_RESIZE(tree->triangles, count);
    for (uint32_t i = 0; i < count; i++) {
        tree->triangles.items[i] = i;
        builder.middles[i] = rg_box_center(bounds_of(part, i));
    }
    add_node(&builder, 0, count, 0);
    free(builder.middles);
}

void rg_triangle_tree_free(RgTriangleTree *tree) {
    free(tree->nodes.items);
    free(tree->triangles.items);
    *tree = (RgTriangleTree){0};
}

static RgVec2 nearest_in_triangle(const RgVec3 corners[3], RgVec2 place) {
    RgVec2 best = {{corners[0].x, corners[0].z}};
    int left = 0, right = 0;
    for (int i = 0; i < 3; i++) {
        RgVec2 from = {{corners[i].x, corners[i].z}};
        RgVec2 edge = {{corners[(i + 1) % 3].x - from.x, corners[(i + 1) % 3].z - from.y}};
        RgVec2 offset = glms_vec2_sub(place, from);
        left += glms_vec2_cross(edge, offset) > 0;
        right += glms_vec2_cross(edge, offset) < 0;
        float along = glm_clamp_zo(glms_vec2_dot(offset, edge) / fmaxf(glms_vec2_norm2(edge), 1e-20F));
        RgVec2 point = glms_vec2_muladds(edge, along, from);
        if (glms_vec2_distance2(point, place) < glms_vec2_distance2(best, place)) best = point;
    }
    return left == 3 || right == 3 ? place : best;
}

bool rg_triangle_tree_find(const RgTriangleTree *tree, const RgPrimitive *part, const RgMat3 *basis, RgVec2 place,
                           float reach, RgTriangleHit *hit) {
    RgMat3 rows = glms_mat3_transpose(*basis);
    RgVec3 spread_x = glms_vec3_abs(rows.col[0]), spread_z = glms_vec3_abs(rows.col[2]);
    bool found = false;
    for (uint32_t next = 0; next < tree->nodes.count && reach > 0;) {
        const RgTreeNode *node = &tree->nodes.items[next++];
        float x = fabsf(glms_vec3_dot(rows.col[0], node->center) - place.x) - glms_vec3_dot(spread_x, node->half_size);
        float z = fabsf(glms_vec3_dot(rows.col[2], node->center) - place.y) - glms_vec3_dot(spread_z, node->half_size);
        if (x > reach || z > reach) {
            if (!node->count) next = node->first;
            continue;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            RgTriangleHit tried;
            for (size_t corner = 0; corner < 3; corner++)
                tried.corners[corner] = glms_mat3_mulv(
                    *basis, part->positions[part->indices[3 * (size_t)tree->triangles.items[i] + corner]]);
            tried.nearest = nearest_in_triangle(tried.corners, place);
            float distance = glms_vec2_distance(tried.nearest, place);
            if (!(distance < reach)) continue;
            reach = distance;
            *hit = tried;
            found = true;
        }
    }
    return found;
}
