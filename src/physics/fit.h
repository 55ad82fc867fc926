// The Jolt shape for one collider. Each result comes with a reference for the caller.
#pragma once
#include "physics/shape.h"

// Never fails: what is too flat or too broken for its kind becomes a thin box. `piece` is unturned and at the origin:
// its basis only scales, mirrors and shears.
const RgJoltShape *rg_fit_shape(const RgPiece *piece);
// The mesh's triangles under `basis`. NULL if none has an area.
const RgJoltShape *rg_fit_triangles(const RgMesh *mesh, RgMat3 basis);
bool rg_basis_is_sheared(RgMat3 basis);
