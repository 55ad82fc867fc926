// Curves that shape a change over time.
#pragma once
#include "base/error.h"

typedef int32_t RgEasing;

// "linear", or "in", "out" or "in_out" with an optional shape: "out_bounce". Gives -1 on failure.
RgEasing rg_easing_find(const char *name, RgError *err);
// Exactly 0 up to a share of 0, and exactly 1 from 1 on. Between them "back" and "elastic" overshoot.
double rg_ease(RgEasing easing, double share);
