// Colliders' shapes, made on another thread before their objects are in the world.
#pragma once
#include "physics/physics.h"

typedef struct RgShapesAhead RgShapesAhead;

// Of every body in `rehearsal`, a world that the calling thread has to itself.
RgShapesAhead *rg_shapes_ahead_make(const RgWorld *rehearsal);
void rg_shapes_ahead_free(RgShapesAhead *ahead); // On any thread. Ignores NULL.
// Until this is called again, a new body takes its shape from `ahead` if it is there. It may be NULL.
void rg_physics_use_shapes(RgPhysics *physics, const RgShapesAhead *ahead);
void rg_physics_drop_unused_shapes(RgPhysics *physics);
