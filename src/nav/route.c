// Keeps an agent on the mesh and on a path. Agents queue for paths, and each step does a fixed amount of that work.
#include <string.h>

#include "nav/state.h"
#include "world/object.h"
#include "world/transform.h"

enum { POLYGONS_A_STEP = 4000, MOST_TILES_A_STEP = 8, WAITING_A_TILE = 128, LOOK_AHEAD = 24, MOST_CROSSED = 16 };
static const float seat_leeway = 1.5F; // Meters past its radius that an agent may be from the mesh.
static const float zone_reach = 1500;  // Meters from its zone's origin, after which it takes a nearer one.
static const float elbow_room = 0.2F;  // Meters between a follower and its target.

void rg_agent_ask_for_path(RgNav *nav, RgAgent *agent) {
    if (!agent->queued) RG_PUSH(nav->queue, agent->id);
    agent->queued = true;
}

static void lose_path(RgAgent *agent) {
    agent->chain.count = 0;
    if (agent->state == RG_AGENT_WALKING) agent->state = RG_AGENT_PLANNING;
}

// Keeps as much of its path as is still there.
static void check_path(RgNav *nav, RgAgent *agent) {
    agent->revision = agent->zone->revision;
    uint32_t broken = agent->chain.count;
    while (broken && rg_detour_exists(agent->zone->detour, agent->chain.items[broken - 1])) broken--;
    if (!broken) return;
    lose_path(agent);
    if (agent->state != RG_AGENT_IDLE) rg_agent_ask_for_path(nav, agent);
}

void rg_agent_slide(RgNav *nav, RgAgent *agent, RgVec3 offset) {
    RgNavZone *zone = agent->zone;
    RgVec3 from = agent->spot.at, toward = glms_vec3_add(from, offset);
    if (rg_nav_tile_of(toward.x) != rg_nav_tile_of(from.x) || rg_nav_tile_of(toward.z) != rg_nav_tile_of(from.z))
        rg_nav_need_around(nav, zone, toward, 0);
    RgNavPoly crossed[MOST_CROSSED];
    int count = rg_detour_slide(zone->detour, &agent->spot, toward, crossed, MOST_CROSSED);
    RgNavChain *chain = &agent->chain;
    for (int i = 1; i < count && chain->count; i++) {
        // Further along its path, or else off it, and then the way back is added.
        uint32_t at = chain->count, nearest = at > LOOK_AHEAD ? at - LOOK_AHEAD : 0;
        while (at > nearest && chain->items[at - 1] != crossed[i]) at--;
        if (at > nearest) chain->count = at;
        else RG_PUSH(*chain, crossed[i]);
        agent->turn_age = -1;
    }
}

// After physics or a script has moved it a little.
static bool catch_up(RgNav *nav, RgAgent *agent) {
    RgVec3 feet = rg_point_sub(agent->feet, agent->zone->origin), offset = glms_vec3_sub(feet, agent->spot.at);
    if (rg_nav_span(offset) > agent->radius + seat_leeway) return false;
    rg_agent_slide(nav, agent, offset);
    RgVec3 slack = glms_vec3_sub(feet, agent->spot.at);
    if (rg_nav_span(slack) > fmaxf(agent->radius + 0.3F, rg_nav_span(agent->slack) + 0.01F) || fabsf(slack.y) > 1.5F)
        return false;
    agent->slack = slack;
    return true;
}

bool rg_agent_seat(RgNav *nav, RgAgent *agent) {
    RgNavZone *zone = agent->zone;
    if (zone && agent->revision != zone->revision) {
        if (!rg_detour_exists(zone->detour, agent->spot.poly)) agent->spot.poly = 0;
        check_path(nav, agent);
    }
    bool seated = zone && agent->spot.poly && rg_nav_span(agent->spot.at) < zone_reach;
    if (seated && (!agent->adrift || catch_up(nav, agent))) {
        agent->adrift = false;
        return true;
    }
    lose_path(agent);
    zone = agent->zone = rg_nav_zone(nav, agent->size, agent->feet);
    RgVec3 feet = rg_point_sub(agent->feet, zone->origin);
    bool known = rg_nav_snap(nav, zone, feet, agent->radius + seat_leeway, &agent->spot);
    agent->revision = zone->revision;
    if (!known) agent->spot.poly = 0;
    else if (!agent->spot.poly && agent->state != RG_AGENT_IDLE) rg_agent_finish(nav, agent, RG_AGENT_OFF_MESH);
    if (!agent->spot.poly) return false;
    agent->slack = glms_vec3_sub(feet, agent->spot.at);
    agent->since_probe = INFINITY;
    agent->adrift = false;
    return true;
}

bool rg_agent_locate_target(RgNav *nav, RgAgent *agent) {
    const RgAgent *other = rg_agent_of(nav, agent->order.target);
    const RgObject *object = other ? NULL : rg_object_get(nav->world, agent->order.target);
    if (other) agent->order.point = other->feet;
    if (!object || !object->active) return other;
    agent->order.point = rg_transform_position(nav->world, object->id);
    const RgNavSolid *solid = rg_nav_record(nav, object->id.slot)->solid;
    // Its foot, or the way would be sought to its top.
    if (solid && solid->present && !solid->is_terrain && solid->area.max.y > agent->feet.y + agent->size.step_height)
        agent->order.point.y = fmax(solid->area.min.y, fmin(agent->order.point.y, agent->feet.y));
    return true;
}

float rg_agent_stopping_distance(RgNav *nav, const RgAgent *agent) {
    RgObjectId target = agent->order.target;
    if (agent->order.within >= 0 || !target.generation) return fmaxf(agent->order.within, 0);
    const RgAgent *other = rg_agent_of(nav, target);
    const RgNavSolid *solid = rg_nav_record(nav, target.slot)->solid;
    float radius = other ? other->radius : 0.4F;
    if (solid && solid->present) radius = rg_nav_span(rg_point_sub(solid->area.max, solid->area.min)) / 2;
    return agent->radius + radius + elbow_room;
}

void rg_agent_find_turn(RgNav *nav, RgAgent *agent) {
    RgNavPoly ahead[LOOK_AHEAD];
    const RgNavChain *chain = &agent->chain;
    int count = 0;
    for (uint32_t i = chain->count; i > 0 && count < LOOK_AHEAD; i--) ahead[count++] = chain->items[i - 1];
    RgNavTurn turns[3];
    int found = rg_detour_pull(agent->zone->detour, agent->spot.at, agent->end, ahead, count, turns, 3), next = 0;
    while (next + 1 < found && !turns[next].link && rg_nav_span(glms_vec3_sub(turns[next].at, agent->spot.at)) < 0.02F)
        next++;
    agent->turn = found ? turns[next] : (RgNavTurn){agent->spot.at};
    agent->turn.last &= (uint32_t)count == chain->count;
    agent->turn_age = 0;
    rg_nav_tile_with(agent->zone, agent->spot.poly)->used = nav->step;
}

// False if it has to wait for tiles.
static bool plan(RgNav *nav, RgAgent *agent) {
    if (agent->state == RG_AGENT_IDLE || agent->state == RG_AGENT_JUMPING || agent->asleep) return true;
    if (!rg_agent_seat(nav, agent)) return agent->state == RG_AGENT_IDLE;
    bool follows = agent->order.target.generation;
    if (follows && !rg_agent_locate_target(nav, agent)) return true;
    float stop = rg_agent_stopping_distance(nav, agent);
    float leeway = agent->order.partial ? INFINITY : stop > 0 ? stop + (follows ? 0.5F : 0) : 0;
    RgNavOutcome outcome = rg_nav_search(nav, agent->zone, agent->spot,
                                         rg_point_sub(agent->order.point, agent->zone->origin), leeway, &agent->end);
    if (outcome == RG_NAV_NEEDS_TILES) return false;
    if (outcome == RG_NAV_NO_WAY) {
        rg_agent_finish(nav, agent, RG_AGENT_UNREACHABLE);
        return true;
    }
    RG_RESIZE(agent->chain, nav->chain.count);
    for (uint32_t i = 0; i < nav->chain.count; i++) agent->chain.items[i] = nav->chain.items[nav->chain.count - 1 - i];
    agent->state = RG_AGENT_WALKING;
    agent->arrived = false;
    agent->planned = agent->order.point;
    agent->planned_step = nav->step;
    agent->turn_age = -1;
    return true;
}

void rg_agents_plan(RgNav *nav) {
    uint32_t tiles = 2 + nav->queue.count / WAITING_A_TILE, next = 0, kept = 0;
    nav->tile_allowance = (int)(tiles < MOST_TILES_A_STEP ? tiles : MOST_TILES_A_STEP);
    // Those that wait for tiles keep their turn, and meanwhile the others go by.
    for (uint64_t limit = nav->work + POLYGONS_A_STEP; next < nav->queue.count && nav->work < limit; next++) {
        RgObjectId id = nav->queue.items[next];
        RgAgent *agent = rg_agent_of(nav, id);
        nav->work += 2;
        if (!agent) continue;
        if (plan(nav, agent)) agent->queued = false;
        else nav->queue.items[kept++] = id;
    }
    if (next == kept) return;
    memmove(nav->queue.items + kept, nav->queue.items + next, (nav->queue.count - next) * sizeof(RgObjectId));
    nav->queue.count -= next - kept;
}
