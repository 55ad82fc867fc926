// Finds what is wrong with a game without playing it.
#pragma once
#include "game/game.h"

// Reports on every level, picture and script. The top level of a script that a level names is run; no hook is.
void rg_check(const RgGame *game, RgReport *report);
