// Where every object is and what its properties are, as the --dump file.
#pragma once
#include "game/sim.h"

bool rg_dump_write(const RgSim *sim, const char *path, RgError *err);
