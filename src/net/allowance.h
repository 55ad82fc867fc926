// A limit on how fast something may be spent, with a few seconds' worth saved up. All zeroes is a full one.
#pragma once
#include <math.h>
#include <stdbool.h>

typedef struct {
    double owed_until_s; // When all that was spent will have been earned again.
    bool used;
} RgAllowance;

// `since_s` is when the spender was last looked at, so that the looker's own stall is not held against them.
static inline bool rg_allowance_spend(RgAllowance *allowance, double cost_s, double since_s, double now_s) {
    const double saved_s = 4;
    double until_s = (allowance->used ? fmax(allowance->owed_until_s, since_s) : now_s) + cost_s;
    if (until_s > now_s + saved_s) return false;
    *allowance = (RgAllowance){until_s, true};
    return true;
}
