// Physics, as navigation uses it.
#pragma once
#include "nav/nav.h"
#include "physics/physics.h"

RgNav *rg_nav_over_physics(RgWorld *world, RgPhysics *physics); // Both outlive it.
