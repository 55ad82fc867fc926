// A* over the polygons. Detour's own would stop at the edge of what is built; this builds tiles as it comes to them.
#include "nav/state.h"

enum { MOST_NODES = 200000, MOST_NEW_TILES = 1500, MOST_STRAIGHT = 128, STEPS_A_FLOOD = 4, MOST_FLOODED = 4096 };
static const float greed = 1.001F;      // Breaks ties toward the goal.
static const float detour_allowed = 30; // Meters, on top of twice the distance, when the goal cannot be reached.

typedef struct {
    RgNav *nav;
    RgNavZone *zone;
    RgNavSpot from, goal;
    uint32_t flooded;
    bool flooding; // Outward from the goal, to learn early that it is walled in.
    bool cut_off;
    uint32_t nearest; // The node, with the point on it and its distance from the goal.
    RgVec3 nearest_at;
    float nearest_distance;
} Search;

// A mark is an index in a list, and counts only if the list agrees. So none ever has to be cleared.
static uint32_t *marks_of(const RgNavZone *zone, RgNavPoly poly) {
    return rg_nav_tile_with(zone, poly)->marks + 2 * (size_t)rg_nav_poly_index(poly);
}

static void push_open(RgNav *nav, RgNavOpening opening) {
    uint32_t at = nav->open.count;
    RG_PUSH(nav->open, opening);
    RgNavOpening *heap = nav->open.items;
    for (; at && heap[(at - 1) / 2].estimate > opening.estimate; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = opening;
}

static RgNavOpening pop_open(RgNav *nav) {
    RgNavOpening *heap = nav->open.items, best = heap[0], last = heap[--nav->open.count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < nav->open.count; child = 2 * at + 1) {
        if (child + 1 < nav->open.count && heap[child + 1].estimate < heap[child].estimate) child++;
        if (heap[child].estimate >= last.estimate) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return best;
}

static void reach(Search *search, RgNavNode node) {
    RgNav *nav = search->nav;
    uint32_t *mark = marks_of(search->zone, node.poly);
    float left = glms_vec3_distance(node.at, search->goal.at);
    if (*mark < nav->nodes.count && nav->nodes.items[*mark].poly == node.poly) {
        RgNavNode *known = &nav->nodes.items[*mark];
        if (known->done || known->cost + glms_vec3_distance(known->at, search->goal.at) <= node.cost + left) return;
        *known = node;
    } else {
        *mark = nav->nodes.count;
        RG_PUSH(nav->nodes, node);
    }
    push_open(nav, (RgNavOpening){node.cost + left * greed, *mark});
}

// Where the shortest way from one point to the other touches the exit. Its middle would bend paths over open ground.
static RgVec3 crossing(const RgNavExit *exit, RgVec3 from, RgVec3 to) {
    RgVec3 edge = glms_vec3_sub(exit->right, exit->left), a = glms_vec3_sub(from, exit->left),
           b = glms_vec3_sub(to, exit->left);
    float square = edge.x * edge.x + edge.z * edge.z;
    if (square < 1e-8F) return exit->left;
    float along_a = a.x * edge.x + a.z * edge.z, along_b = b.x * edge.x + b.z * edge.z;
    float off_a = fabsf(a.x * edge.z - a.z * edge.x), off_b = fabsf(b.x * edge.z - b.z * edge.x);
    float along = along_a + (along_b - along_a) * off_a / fmaxf(off_a + off_b, 1e-8F);
    return glms_vec3_muladds(edge, glm_clamp_zo(along / square), exit->left);
}

static void add_to_flood(RgNav *nav, const RgNavZone *zone, RgNavPoly poly) {
    uint32_t *mark = marks_of(zone, poly) + 1;
    if (*mark < nav->flood.count && nav->flood.items[*mark] == poly) return;
    *mark = nav->flood.count;
    RG_PUSH(nav->flood, poly);
}

// False if tiles are missing.
static bool flood_on(Search *search) {
    RgNav *nav = search->nav;
    if (search->flooded == nav->flood.count) {
        search->cut_off = true;
        search->flooding = false;
        return true;
    }
    RgNavPoly poly = nav->flood.items[search->flooded++];
    // A jump may lead in where none leads out.
    search->flooding =
        poly != search->from.poly && !rg_nav_tile_with(search->zone, poly)->has_links && search->flooded < MOST_FLOODED;
    if (!search->flooding) return true;
    if (!rg_nav_need_beyond(nav, search->zone, poly)) return false;
    RgNavExit exits[RG_NAV_MAX_EXITS];
    int count = rg_detour_exits(search->zone->detour, poly, exits);
    for (int i = 0; i < count; i++) add_to_flood(nav, search->zone, exits[i].to);
    return true;
}

static bool expand(Search *search, uint32_t index) {
    RgNavNode node = search->nav->nodes.items[index];
    if (!rg_nav_need_beyond(search->nav, search->zone, node.poly)) return false;
    RgNavExit exits[RG_NAV_MAX_EXITS];
    int count = rg_detour_exits(search->zone->detour, node.poly, exits);
    for (int i = 0; i < count; i++) {
        RgVec3 at = crossing(&exits[i], node.at, search->goal.at);
        reach(search, (RgNavNode){exits[i].to, index, at, node.cost + glms_vec3_distance(node.at, at)});
    }
    return true;
}

static void find_nearest_node(Search *search) {
    const RgDetour *detour = search->zone->detour;
    search->nearest_distance = INFINITY;
    float best = INFINITY;
    for (uint32_t i = 0; i < search->nav->nodes.count; i++) {
        const RgNavNode *node = &search->nav->nodes.items[i];
        if (rg_detour_is_link(detour, node->poly)) continue;
        RgVec3 at = rg_detour_nearest_on(detour, node->poly, search->goal.at);
        // Of the sides of a thing, which are all about as near to it, the one that is soonest reached.
        float distance = glms_vec3_distance(at, search->goal.at);
        float score = distance + 0.1F * (node->cost + glms_vec3_distance(node->at, at));
        if (score >= best) continue;
        best = score;
        search->nearest = i;
        search->nearest_at = at;
        search->nearest_distance = distance;
    }
}

static void trace_back(RgNav *nav, uint32_t last) {
    uint32_t count = 1;
    for (uint32_t at = last; at; at = nav->nodes.items[at].parent) count++;
    RG_RESIZE(nav->chain, count);
    for (uint32_t at = last; count; at = nav->nodes.items[at].parent)
        nav->chain.items[--count] = nav->nodes.items[at].poly;
}

static bool go_straight(RgNav *nav, const RgNavZone *zone, RgNavSpot from, RgNavSpot goal) {
    float share;
    RG_RESERVE(nav->chain, MOST_STRAIGHT);
    nav->chain.count = (uint32_t)rg_detour_cast(zone->detour, from, goal.at, &share, nav->chain.items, MOST_STRAIGHT);
    nav->work += nav->chain.count + 4;
    return nav->chain.count && nav->chain.items[nav->chain.count - 1] == goal.poly;
}

static RgNavOutcome run(Search *search, float leeway) {
    RgNav *nav = search->nav;
    float longest = 2 * glms_vec3_distance(search->from.at, search->goal.at) + detour_allowed;
    uint64_t built_before = nav->tiles_built;
    nav->nodes.count = nav->open.count = nav->flood.count = 0;
    reach(search, (RgNavNode){.poly = search->from.poly, .at = search->from.at});
    if (search->goal.poly) add_to_flood(nav, search->zone, search->goal.poly);
    for (uint32_t turn = 1; nav->open.count && nav->nodes.count < MOST_NODES; turn++) {
        RgNavOpening best = pop_open(nav);
        RgNavNode *node = &nav->nodes.items[best.node];
        if (node->done) continue;
        node->done = true;
        nav->work++;
        if (node->poly == search->goal.poly) {
            trace_back(nav, best.node);
            return RG_NAV_FOUND;
        }
        if (search->cut_off && (leeway <= 0 || best.estimate > longest)) break;
        if (nav->tiles_built - built_before > MOST_NEW_TILES || search->zone->tiles.count > RG_NAV_MAX_TILES) break;
        if (!expand(search, best.node)) return RG_NAV_NEEDS_TILES;
        // A search that heads straight for its goal needs no second opinion.
        bool doubtful = best.estimate > longest / 2 - detour_allowed / 2 + 2;
        if (search->flooding && doubtful && turn % STEPS_A_FLOOD == 0 && !flood_on(search)) return RG_NAV_NEEDS_TILES;
    }
    return RG_NAV_NO_WAY;
}

RgNavOutcome rg_nav_search(RgNav *nav, RgNavZone *zone, RgNavSpot from, RgVec3 goal, float leeway, RgVec3 *end) {
    if (!(glms_vec3_distance(from.at, goal) <= RG_NAV_MAX_REACH)) return RG_NAV_NO_WAY;
    Search search = {nav, zone, from};
    rg_nav_tile_with(zone, from.poly)->used = nav->step;
    if (!rg_nav_snap(nav, zone, goal, zone->size.radius + 0.6F, &search.goal)) return RG_NAV_NEEDS_TILES;
    if (!search.goal.poly && leeway <= 0) return RG_NAV_NO_WAY;
    if (!search.goal.poly) search.goal.at = goal;
    search.flooding = search.goal.poly;
    search.cut_off = !search.goal.poly;
    *end = search.goal.at;
    if (search.goal.poly && go_straight(nav, zone, from, search.goal)) return RG_NAV_FOUND;
    RgNavOutcome outcome = run(&search, leeway);
    if (outcome != RG_NAV_NO_WAY || leeway <= 0) return outcome;
    search.goal.at = goal;
    find_nearest_node(&search);
    if (search.nearest_distance > leeway) return RG_NAV_NO_WAY;
    trace_back(nav, search.nearest);
    *end = search.nearest_at;
    return RG_NAV_NEAR;
}

void rg_nav_flood(RgNav *nav, RgNavZone *zone, RgNavSpot center, float radius) {
    nav->flood.count = 0;
    add_to_flood(nav, zone, center.poly);
    for (uint32_t next = 0; next < nav->flood.count; next++) {
        RgNavPoly poly = nav->flood.items[next];
        RgNavExit exits[RG_NAV_MAX_EXITS];
        int count = rg_detour_exits(zone->detour, poly, exits);
        for (int i = 0; i < count; i++)
            if (rg_nav_span(glms_vec3_sub(crossing(&exits[i], center.at, center.at), center.at)) <= radius)
                add_to_flood(nav, zone, exits[i].to);
    }
}
