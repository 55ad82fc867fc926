// The questions that scripts ask.
#include "nav/state.h"

enum { RANDOM_TRIES = 64, MOST_CROSSED = 4096 };
static const float height_leeway = 4;    // Meters that a point may be over or under its floor.
static const float ground_leeway = 0.6F; // Meters between the mesh and the real ground.
static const float start_leeway = 1.5F;  // Meters past its radius that a start may be from the mesh.

bool rg_nav_snap(RgNav *nav, RgNavZone *zone, RgVec3 point, float across, RgNavSpot *spot) {
    // Most points are on the mesh, and then the neighboring tiles need not be built.
    if (!rg_nav_need_around(nav, zone, point, 0)) return false;
    *spot = rg_detour_nearest(zone->detour, point, 0.01F, 1);
    if (spot->poly && rg_nav_span(glms_vec3_sub(spot->at, point)) < 1e-3F && fabsf(spot->at.y - point.y) < 0.5F)
        return true;
    if (!rg_nav_need_around(nav, zone, point, across)) return false;
    *spot = rg_detour_nearest(zone->detour, point, across, fmaxf(across, height_leeway));
    RgVec3 away = glms_vec3_sub(spot->at, point);
    if (rg_nav_span(away) > across || fabsf(away.y) > fmaxf(across, height_leeway)) spot->poly = 0;
    return true;
}

float rg_nav_ground_offset(const RgNav *nav, RgPoint point, RgObjectId walker) {
    double height;
    RgPoint above = rg_point_add(point, rg_vec3(0, ground_leeway, 0));
    if (!nav->host.ground || !nav->host.ground(nav->host.user, above, 2 * ground_leeway, walker, &height)) return 0;
    return (float)(height - point.y);
}

static RgPoint grounded(const RgNav *nav, const RgNavZone *zone, RgVec3 at) {
    RgPoint point = rg_point_add(zone->origin, at);
    point.y += rg_nav_ground_offset(nav, point, (RgObjectId){0});
    return point;
}

void rg_nav_pull(const RgNavZone *zone, RgVec3 from, RgVec3 to, const RgNavChain *chain, RgNavTurns *turns) {
    RG_RESERVE(*turns, chain->count + 2);
    turns->count = (uint32_t)rg_detour_pull(zone->detour, from, to, chain->items, (int)chain->count, turns->items,
                                            (int)chain->count + 2);
}

// NULL if the point is not near the mesh.
static RgNavZone *begin(RgNav *nav, RgNavSize size, RgPoint point, float across, RgNavSpot *spot) {
    rg_nav_sync(nav);
    nav->tile_allowance = RG_NAV_ANY_TILES;
    RgNavZone *zone = rg_nav_zone(nav, size, point);
    return rg_nav_snap(nav, zone, rg_point_sub(point, zone->origin), across, spot) && spot->poly ? zone : NULL;
}

const RgNavPoints *rg_nav_path(RgNav *nav, RgNavSize size, RgPoint from, RgPoint to, bool partial) {
    RgNavSpot start;
    RgVec3 end;
    RgNavZone *zone = begin(nav, size, from, size.radius + start_leeway, &start);
    if (!zone ||
        rg_nav_search(nav, zone, start, rg_point_sub(to, zone->origin), partial ? INFINITY : 0, &end) > RG_NAV_NEAR)
        return NULL;
    rg_nav_pull(zone, start.at, end, &nav->chain, &nav->turns);
    nav->points.count = 0;
    RG_EACH (turn, nav->turns) RG_PUSH(nav->points, grounded(nav, zone, turn->at));
    if (nav->points.count < 2) RG_PUSH(nav->points, grounded(nav, zone, end));
    return &nav->points;
}

bool rg_nav_nearest(RgNav *nav, RgNavSize size, RgPoint point, float within, RgPoint *nearest) {
    // In widening circles, so that a generous limit builds no more than it must.
    for (int across = 2;; across *= 2) {
        RgNavSpot spot;
        const RgNavZone *zone = begin(nav, size, point, fminf((float)across, within), &spot);
        if (zone) *nearest = grounded(nav, zone, spot.at);
        if (zone || (float)across >= within) return zone;
    }
}

// One of the triangles in a fan of corners is offered in place of those before it, with a chance of its share of the
// area.
static void offer_triangles(const RgNavZone *zone, RgNavPoly poly, RgRandom *random, double *total, RgNavSpot *chosen) {
    RgVec3 corners[6];
    unsigned walls;
    int count = rg_detour_corners(zone->detour, poly, corners, &walls);
    for (int i = 2; i < count; i++) {
        RgVec3 a = glms_vec3_sub(corners[i - 1], corners[0]), b = glms_vec3_sub(corners[i], corners[0]);
        double area = fabsf(a.x * b.z - a.z * b.x);
        *total += area;
        if (rg_random_unit(random) * *total >= area) continue;
        float u = (float)rg_random_unit(random), v = (float)rg_random_unit(random);
        bool folded = u + v > 1;
        *chosen = (RgNavSpot){
            poly, glms_vec3_muladds(a, folded ? 1 - u : u, glms_vec3_muladds(b, folded ? 1 - v : v, corners[0]))};
    }
}

// A place in the circle, if one of the flooded polygons is there. With several floors, any of them.
static RgNavSpot throw_dart(const RgNav *nav, const RgNavZone *zone, RgVec3 center, float radius, RgRandom *random) {
    float angle = 2 * GLM_PIf * (float)rg_random_unit(random), distance = radius * sqrtf((float)rg_random_unit(random));
    RgVec3 point = glms_vec3_add(center, rg_vec3(cosf(angle) * distance, 0, sinf(angle) * distance));
    RgNavSpot spot = {0};
    uint32_t floors = 0;
    RG_EACH (poly, nav->flood) {
        const RgNavTile *tile = rg_nav_tile_with(zone, *poly);
        if (tile->x != rg_nav_tile_of(point.x) || tile->z != rg_nav_tile_of(point.z)) continue;
        RgVec3 at = rg_detour_nearest_on(zone->detour, *poly, point);
        if (rg_nav_span(glms_vec3_sub(at, point)) < 1e-4F && rg_random_below(random, ++floors) == 0)
            spot = (RgNavSpot){*poly, at};
    }
    return spot;
}

bool rg_nav_random_point(RgNav *nav, RgNavSize size, RgPoint center, float radius, RgRandom *random, RgPoint *point) {
    RgNavSpot middle;
    RgNavZone *zone = begin(nav, size, center, size.radius + start_leeway, &middle);
    if (!zone) return false;
    RgVec3 around = rg_point_sub(center, zone->origin);
    rg_nav_need_around(nav, zone, around, radius);
    rg_nav_flood(nav, zone, middle, radius);
    // Darts suit a small circle on large polygons, and the polygons' own areas a narrow way in a large circle.
    for (int attempt = 0; attempt < RANDOM_TRIES; attempt++) {
        RgNavSpot spot = {0};
        double total = 0;
        if (attempt % 2 == 0) spot = throw_dart(nav, zone, around, radius, random);
        else
            RG_EACH (poly, nav->flood) offer_triangles(zone, *poly, random, &total, &spot);
        if (!spot.poly || rg_nav_span(glms_vec3_sub(spot.at, around)) > radius) continue;
        middle.at = rg_detour_nearest_on(zone->detour, spot.poly, spot.at);
        break;
    }
    *point = grounded(nav, zone, middle.at);
    return true;
}

bool rg_nav_line(RgNav *nav, RgNavSize size, RgPoint from, RgPoint to, RgPoint *end) {
    RgNavSpot start, goal = {0};
    RgNavZone *zone = begin(nav, size, from, size.radius + start_leeway, &start);
    *end = from;
    if (!zone) return false;
    RgVec3 toward = rg_point_sub(to, zone->origin), way = glms_vec3_sub(toward, start.at);
    if (rg_nav_span(way) > RG_NAV_MAX_REACH)
        toward = glms_vec3_muladds(way, RG_NAV_MAX_REACH / rg_nav_span(way), start.at);
    else rg_nav_snap(nav, zone, toward, zone->size.radius + 0.2F, &goal);
    if (goal.poly) toward = goal.at;
    RG_RESERVE(nav->chain, MOST_CROSSED);
    float share = 0;
    RgNavPoly last = start.poly;
    // The edge of what is built looks like a wall, so it goes again until nothing is missing where it stops.
    for (uint64_t built = UINT64_MAX; built != nav->tiles_built;) {
        int count = rg_detour_cast(zone->detour, start, toward, &share, nav->chain.items, MOST_CROSSED);
        last = count ? nav->chain.items[count - 1] : start.poly;
        built = nav->tiles_built;
        if (share < 1) rg_nav_need_beyond(nav, zone, last);
    }
    RgVec3 reached = rg_detour_nearest_on(zone->detour, last, glms_vec3_lerp(start.at, toward, share));
    *end = grounded(nav, zone, reached);
    return goal.poly && glms_vec3_distance(reached, goal.at) < 0.3F;
}
