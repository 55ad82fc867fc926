// Which graphics card to ask for, on a machine with two.
#pragma once
#include "base/error.h"

typedef enum { RG_CARD_AUTO, RG_CARD_DEDICATED, RG_CARD_INTEGRATED } RgCardChoice;

// The first that is given and valid of `option` (which may be NULL), REDGEM_GPU, and "gpu" in the user's
// settings.json. One that is not valid is reported.
RgCardChoice rg_card_choice(const char *option, RgReport *report);

// Sets the variables that Mesa and NVIDIA's driver read, so it must come before the first window. `system_root` is
// where /sys and /proc are. AUTO asks for the dedicated card, unless the user has set those variables already.
// Returns true if it asked for a card other than the one that drives the screen.
bool rg_card_request(RgCardChoice choice, const char *system_root);
// Takes a request back, after a window could not be opened on that card.
void rg_card_withdraw_request(void);
