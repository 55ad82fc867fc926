// `run --bake`.
#pragma once
#include "game/game.h"

// Bakes the levels that need it, and shows its progress on standard error. Returns false if any failed.
bool rg_bake_before_playing(const RgGame *game, RgReport *report);
