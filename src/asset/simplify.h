// Lighter sets of triangles for a primitive, over its own vertices.
#pragma once
#include "asset/mesh.h"

enum { RG_MOST_DETAIL_LEVELS = 5 };

typedef struct {
    uint32_t *indices; // Released with free().
    uint32_t index_count;
    float error; // How far its surface may be from the full one, in the mesh's units.
} RgDetailLevel;

// Fills `levels`, each clearly lighter than the one before, and returns how many there are. Joints stay able to bend.
// A rigid primitive gets none unless it is heavy and smoothly shaded.
uint32_t rg_primitive_simplify(const RgPrimitive *part, RgDetailLevel levels[RG_MOST_DETAIL_LEVELS]);
