// What `redgem check` finds about sound.
#pragma once
#include "game/sim.h"

// Reads every file in sounds/, and looks for each sound that a script plays by a literal name.
void rg_check_sound_files(RgSim *sim);
// Looks for the sound of each object in the present level, prefabs included.
void rg_check_level_sounds(RgSim *sim);
