#include "world/face_trees.h"

enum { LEAF = 16, FEWEST_FOR_A_TREE = 256 };
enum { MOST_KEPT = 2000000 }; // Triangles. Past that it starts afresh, which forgets meshes that are gone.

typedef struct {
    RgVec3 corners[3];
} Face;

// Node 1 holds every face, and the children of node n, which are 2n and 2n + 1, each hold half of its own.
typedef struct RgFaceTree {
    RG_ARRAY(Face) faces;
    RG_ARRAY(RgBox) boxes;
} RgFaceTree;

static void visit_all(const RgMesh *mesh, const RgFaceSearch *search) {
    for (const RgPrimitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        if (part->topology != RG_TRIANGLES || (search->reaches && !search->reaches(search->user, part->bounds)))
            continue;
        for (const uint32_t *index = part->indices; index < part->indices + part->index_count; index += 3)
            search->visit(search->user, part->positions[index[0]], part->positions[index[1]],
                          part->positions[index[2]]);
    }
}

static float key_of(const Face *face, int axis) {
    return face->corners[0].raw[axis] + face->corners[1].raw[axis] + face->corners[2].raw[axis];
}

// Puts the lower half along the axis first.
static void halve(Face *faces, int64_t count, int axis) {
    for (int64_t low = 0, high = count - 1, middle = count / 2; low < high;) {
        float pivot = key_of(&faces[middle], axis);
        int64_t up = low, down = high;
        while (up <= down) {
            while (key_of(&faces[up], axis) < pivot) up++;
            while (key_of(&faces[down], axis) > pivot) down--;
            if (up > down) break;
            Face swapped = faces[up];
            faces[up++] = faces[down];
            faces[down--] = swapped;
        }
        if (down < middle) low = up;
        if (middle < up) high = down;
    }
}

static void grow(RgFaceTree *tree, uint32_t node, Face *faces, uint32_t count) {
    RgBox box = rg_box_empty();
    for (uint32_t i = 0; i < count; i++)
        for (int corner = 0; corner < 3; corner++) box = rg_box_add(box, faces[i].corners[corner]);
    if (node >= tree->boxes.count) RG_RESIZE(tree->boxes, node + 1);
    tree->boxes.items[node] = box;
    if (count <= LEAF) return;
    RgVec3 half = rg_box_half_size(box);
    halve(faces, count, half.x >= fmaxf(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2);
    grow(tree, 2 * node, faces, count / 2);
    grow(tree, 2 * node + 1, faces + count / 2, count - count / 2);
}

static void add_face(void *user, RgVec3 a, RgVec3 b, RgVec3 c) {
    RgFaceTree *tree = user;
    RG_PUSH(tree->faces, (Face){{a, b, c}});
}

static const RgFaceTree *tree_of(RgFaceTrees *trees, const RgMesh *mesh) {
    RgFaceTree *tree = rg_map_get_pointer(&trees->by_fingerprint, mesh->fingerprint);
    if (tree) return tree;
    if (trees->triangles > MOST_KEPT) rg_face_trees_free(trees);
    tree = RG_NEW(RgFaceTree, 1);
    visit_all(mesh, &(RgFaceSearch){.visit = add_face, .user = tree});
    grow(tree, 1, tree->faces.items, tree->faces.count);
    trees->triangles += tree->faces.count;
    RG_PUSH(trees->trees, tree);
    rg_map_set_pointer(&trees->by_fingerprint, mesh->fingerprint, tree);
    return tree;
}

static void descend(const RgFaceTree *tree, uint32_t node, const Face *faces, uint32_t count,
                    const RgFaceSearch *search) {
    if (!search->reaches(search->user, tree->boxes.items[node])) return;
    if (count > LEAF) {
        descend(tree, 2 * node, faces, count / 2, search);
        descend(tree, 2 * node + 1, faces + count / 2, count - count / 2, search);
        return;
    }
    for (const Face *face = faces; face < faces + count; face++)
        search->visit(search->user, face->corners[0], face->corners[1], face->corners[2]);
}

bool rg_faces_search(RgFaceTrees *trees, const RgMesh *mesh, const RgFaceSearch *search) {
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        if (mesh->primitives[i].topology == RG_TRIANGLES) count += mesh->primitives[i].index_count / 3;
    if (count < FEWEST_FOR_A_TREE) {
        visit_all(mesh, search);
    } else if (search->reaches(search->user, mesh->bounds)) {
        const RgFaceTree *tree = tree_of(trees, mesh);
        descend(tree, 1, tree->faces.items, tree->faces.count, search);
    }
    return count;
}

void rg_face_trees_free(RgFaceTrees *trees) {
    RG_EACH (tree, trees->trees) {
        free((*tree)->faces.items);
        free((*tree)->boxes.items);
        free(*tree);
    }
    free(trees->trees.items);
    rg_map_free(&trees->by_fingerprint);
    *trees = (RgFaceTrees){0};
}
