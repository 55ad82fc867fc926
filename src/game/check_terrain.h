// What `redgem check` finds in a level's terrains, beyond what loading them reports.
#pragma once
#include "world/world.h"

void rg_check_terrains(const RgWorld *world);
