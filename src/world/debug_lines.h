// Lines that scripts draw to see what they are doing.
#pragma once
#include "world/world.h"

typedef struct {
    RgPoint from, to;
    RgVec3 color;   // Linear.
    double seconds; // Left to live. 0 lasts for this step.
} RgDebugLine;

typedef RG_ARRAY(RgDebugLine) RgDebugLines;

enum { RG_MAX_DEBUG_LINES = 1000000 };

void rg_debug_line_add(RgWorld *world, const RgDebugLine *line); // Ignored past the limit.
void rg_debug_lines_age(RgWorld *world, double seconds);         // At the start of each step.
const RgDebugLines *rg_debug_lines(const RgWorld *world);
