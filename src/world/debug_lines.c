#include "world/internal.h"

void rg_debug_line_add(RgWorld *world, const RgDebugLine *line) {
    if (world->debug_lines.count < RG_MAX_DEBUG_LINES) RG_PUSH(world->debug_lines, *line);
}

void rg_debug_lines_age(RgWorld *world, double seconds) {
    uint32_t kept = 0;
    RG_EACH (line, world->debug_lines) {
        line->seconds -= seconds;
        if (line->seconds > 0) world->debug_lines.items[kept++] = *line;
    }
    world->debug_lines.count = kept;
}

const RgDebugLines *rg_debug_lines(const RgWorld *world) {
    return &world->debug_lines;
}
