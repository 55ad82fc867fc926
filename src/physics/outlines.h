// Colliders as lines, for looking at. It only reads, so a run is the same whether or not it is called.
#pragma once
#include "physics/physics.h"
#include "world/debug_lines.h"

enum { RG_MAX_OUTLINE_LINES = 150000 };

// Appends the edges of the colliders' triangles within about `reach` meters of `center`, as of the last step.
void rg_physics_outline(const RgPhysics *physics, RgPoint center, float reach, RgDebugLines *lines);
