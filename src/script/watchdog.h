// Ends the process when one call into Ruby never returns. The VM cannot be interrupted safely, so nothing milder works.
#pragma once
#include "base/error.h"

typedef struct RgWatchdog RgWatchdog;

RgWatchdog *rg_watchdog_start(RgError *err);
void rg_watchdog_stop(RgWatchdog *watchdog); // Ignores NULL.

// Starts the count again. The texts of `where` must last until it is disarmed.
void rg_watchdog_arm(RgWatchdog *watchdog, RgWhere where);
void rg_watchdog_disarm(RgWatchdog *watchdog);
RgWhere rg_watchdog_subject(const RgWatchdog *watchdog); // What it was last armed with.
