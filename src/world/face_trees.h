// Finds the few triangles of a large mesh that are near something. Each mesh is sorted into a tree when first searched.
#pragma once
#include "asset/mesh.h"
#include "base/array.h"
#include "base/map.h"

// All zeroes is ready for use.
typedef struct {
    RG_ARRAY(struct RgFaceTree *) trees;
    RgMap by_fingerprint;
    size_t triangles;
} RgFaceTrees;

typedef struct {
    bool (*reaches)(void *user, RgBox box); // In the mesh's space. What it refuses may be skipped.
    void (*visit)(void *user, RgVec3 a, RgVec3 b, RgVec3 c);
    void *user;
} RgFaceSearch;

// False if the mesh has no triangles.
bool rg_faces_search(RgFaceTrees *trees, const RgMesh *mesh, const RgFaceSearch *search);
void rg_face_trees_free(RgFaceTrees *trees); // Leaves it empty and usable.
