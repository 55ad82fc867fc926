// The mesh and the paths as lines.
#include "nav/state.h"

static const RgVec3 inner_color = {{0.02F, 0.22F, 0.4F}}, wall_color = {{0.1F, 0.8F, 1}},
                    link_color = {{1, 0.2F, 0.9F}}, path_color = {{1, 0.8F, 0.05F}};
static const float hover = 0.06F; // Meters.
enum { ARC_PIECES = 10 };

static void add_line(RgDebugLines *lines, const RgNavZone *zone, RgVec3 from, RgVec3 to, RgVec3 color) {
    from.y += hover;
    to.y += hover;
    RG_PUSH(*lines, (RgDebugLine){rg_point_add(zone->origin, from), rg_point_add(zone->origin, to), color});
}

static void add_arc(RgDebugLines *lines, const RgNavZone *zone, RgVec3 from, RgVec3 to) {
    RgVec3 last = from;
    for (int i = 1; i <= ARC_PIECES; i++) {
        float share = (float)i / ARC_PIECES;
        RgVec3 next = glms_vec3_lerp(from, to, share);
        next.y += share * (1 - share) * glms_vec3_distance(from, to);
        add_line(lines, zone, last, next, link_color);
        last = next;
    }
}

static void add_faces(RgNavPoints *faces, const RgNavZone *zone, const RgVec3 *corners, int count) {
    for (int i = 2; i < count; i++) {
        const RgVec3 face[] = {corners[0], corners[i - 1], corners[i]};
        for (int k = 0; k < 3; k++)
            RG_PUSH(*faces, rg_point_add(zone->origin, glms_vec3_add(face[k], rg_vec3(0, hover, 0))));
    }
}

static void add_tile(RgNavSketch sketch, const RgNavZone *zone, const RgNavTile *tile) {
    for (RgNavPoly poly = tile->first; poly < tile->first + tile->poly_count; poly++) {
        RgVec3 corners[6];
        unsigned walls;
        int count = rg_detour_corners(zone->detour, poly, corners, &walls);
        if (sketch.faces) add_faces(sketch.faces, zone, corners, count);
        if (count == 2) add_arc(sketch.edges, zone, corners[0], corners[1]);
        for (int i = 0; count > 2 && i < count; i++)
            add_line(sketch.edges, zone, corners[i], corners[(i + 1) % count],
                     walls >> i & 1 ? wall_color : inner_color);
    }
}

void rg_nav_outline(const RgNav *nav, RgPoint center, float reach, RgDebugLines *lines) {
    rg_nav_sketch(nav, center, reach, (RgNavSketch){lines, lines});
}

void rg_nav_sketch(const RgNav *nav, RgPoint center, float reach, RgNavSketch sketch) {
    RG_EACH (zone, nav->zones) {
        RG_EACH (tile, (*zone)->tiles) {
            RgVec3 middle =
                glms_vec3_scale(rg_vec3((float)(*tile)->x + 0.5F, 0, (float)(*tile)->z + 0.5F), RG_NAV_TILE_METERS);
            if (rg_nav_span(rg_point_sub(rg_point_add((*zone)->origin, middle), center)) < reach + RG_NAV_TILE_METERS)
                add_tile(sketch, *zone, *tile);
        }
    }
    RgNavChain scratch = {0};
    RgNavTurns turns = {0};
    RG_EACH (agent, nav->busy) {
        if (rg_nav_span(rg_point_sub((*agent)->feet, center)) > reach) continue;
        rg_agent_turns(*agent, &scratch, &turns);
        for (uint32_t i = 1; i < turns.count; i++)
            add_line(sketch.paths, (*agent)->zone, turns.items[i - 1].at, turns.items[i].at, path_color);
    }
    free(scratch.items);
    free(turns.items);
}
