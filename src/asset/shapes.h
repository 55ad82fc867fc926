// The meshes that need no file: cube, sphere, capsule, cylinder, cone, plane and quad.
#pragma once
#include "asset/model.h"

// Each is centered on its origin and 1 m across; the capsule is 2 m high. The plane faces up and the quad +Z.
extern const char *const rg_shape_names[]; // Ends with NULL.

// A model with no nodes and one mesh, for the shape at this index of the names. The caller holds the one reference.
RgModel *rg_shape_model(uint32_t kind);
