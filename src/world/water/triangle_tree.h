// Finds which triangle of a level mesh lies at a place, as seen from above.
#pragma once
#include "asset/mesh.h"
#include "base/array.h"

typedef struct {
    RgVec3 center, half_size;
    uint32_t first, count; // A leaf's run of `triangles`. A branch has no count, and `first` is the node after its own.
} RgTreeNode;

// In the mesh's own space, so it outlasts any move. All zeroes is not yet built.
typedef struct {
    RG_ARRAY(RgTreeNode) nodes;
    RgIndices triangles;
} RgTriangleTree;

typedef struct {
    RgVec3 corners[3]; // Turned and scaled, from the mesh's origin.
    RgVec2 nearest;    // The x and z of its point that is nearest to the place.
} RgTriangleHit;

void rg_triangle_tree_build(RgTriangleTree *tree, const RgPrimitive *part);
void rg_triangle_tree_free(RgTriangleTree *tree);
// The nearest triangle within `reach` of `place`, an x and z from the origin of a mesh that `basis` turns and scales.
bool rg_triangle_tree_find(const RgTriangleTree *tree, const RgPrimitive *part, const RgMat3 *basis, RgVec2 place,
                           float reach, RgTriangleHit *hit);
