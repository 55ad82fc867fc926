// Agents keep out of each other's way: they veer from a collision that is coming, and push apart where they overlap.
#include "nav/state.h"

enum { MOST_NEIGHBORS = 6 };
static const double cell_meters = 2;
static const float foresight = 1.4F;    // Meters between two agents, within which they notice each other.
static const float horizon = 1.2F;      // Seconds.
static const float berth = 0.12F;       // Meters that it likes to pass by.
static const float stiffness = 0.6F;    // The share of an overlap that one step undoes.
static const float politeness = 0.8F;   // Seconds without headway.
static const float standing_weight = 6; // How much harder it is to push one that stands.

typedef struct {
    RgAgent *agent;
    RgVec3 offset; // Level.
    float distance, gap;
} Neighbor;

static int32_t cell_of(double coordinate) {
    return (int32_t)floor(fmin(fmax(coordinate / cell_meters, -1e9), 1e9));
}

static RgAgent **bucket_of(const RgNav *nav, int32_t x, int32_t z) {
    return &nav->buckets[((uint32_t)x + (uint32_t)z * 2654435761U) % RG_NAV_BUCKETS];
}

void rg_crowd_leave(RgAgent *agent) {
    if (!agent->link) return;
    *agent->link = agent->next;
    if (agent->next) agent->next->link = agent->link;
    agent->link = NULL;
}

void rg_crowd_place(RgNav *nav, RgAgent *agent) {
    int32_t x = cell_of(agent->feet.x), z = cell_of(agent->feet.z);
    if (agent->link && !agent->asleep && x == agent->cell[0] && z == agent->cell[1]) return;
    rg_crowd_leave(agent);
    if (agent->asleep) return;
    if (!nav->buckets) nav->buckets = RG_NEW(RgAgent *, RG_NAV_BUCKETS);
    agent->cell[0] = x;
    agent->cell[1] = z;
    agent->link = bucket_of(nav, x, z);
    agent->next = *agent->link;
    if (agent->next) agent->next->link = &agent->next;
    *agent->link = agent;
}

// The nearest first.
static int find_neighbors(const RgNav *nav, const RgAgent *agent, Neighbor *found) {
    double reach = agent->radius + nav->widest + foresight;
    int32_t left = cell_of(agent->feet.x - reach), right = cell_of(agent->feet.x + reach);
    int count = 0;
    float widest_gap = foresight;
    for (int32_t z = cell_of(agent->feet.z - reach), last = cell_of(agent->feet.z + reach); z <= last; z++) {
        for (int32_t x = left; x <= right; x++) {
            for (RgAgent *other = *bucket_of(nav, x, z); other; other = other->next) {
                RgVec3 offset = rg_point_sub(other->feet, agent->feet);
                float both = agent->radius + other->radius, limit = both + widest_gap;
                if (offset.x * offset.x + offset.z * offset.z >= limit * limit || other == agent ||
                    other->cell[0] != x || other->cell[1] != z || offset.y > agent->height ||
                    -offset.y > other->height || other->state == RG_AGENT_JUMPING)
                    continue;
                float distance = rg_nav_span(offset);
                int at = count < MOST_NEIGHBORS ? count++ : count - 1;
                for (; at && found[at - 1].gap > distance - both; at--) found[at] = found[at - 1];
                found[at] = (Neighbor){other, rg_nav_level(offset), distance, distance - both};
                if (count == MOST_NEIGHBORS) widest_gap = found[count - 1].gap;
            }
        }
    }
    return count;
}

// How hard to veer: above 0 is to the right. Two that meet head on both go right.
static float veer_from(const RgAgent *agent, const Neighbor *neighbor, RgVec3 velocity, RgVec3 right) {
    RgVec3 closing = rg_nav_level(glms_vec3_sub(velocity, neighbor->agent->velocity));
    float approach = glms_vec3_dot(neighbor->offset, closing), square = glms_vec3_norm2(closing);
    if (approach <= 0 || square < 1e-4F || glms_vec3_dot(neighbor->offset, velocity) <= 0) return 0;
    RgVec3 miss = glms_vec3_muladds(closing, -approach / square, neighbor->offset);
    float clear = agent->radius + neighbor->agent->radius + berth, by = rg_nav_span(miss);
    float seconds = fmaxf(neighbor->gap, 0) * neighbor->distance / approach;
    if (by >= clear || seconds >= horizon) return 0;
    float urgency = (1 - seconds / horizon) * (1 - 0.7F * by / clear) * fminf(sqrtf(square) / agent->speed, 1);
    return glms_vec3_dot(miss, right) > 0.05F ? -urgency : urgency;
}

static bool is_standing(const RgAgent *agent) {
    return agent->state == RG_AGENT_IDLE || agent->state == RG_AGENT_BESIDE;
}

// It has found no way around, and shoulders through. One that follows waits for room instead.
static bool is_impatient(const RgAgent *agent) {
    return agent->stalled > politeness && !agent->order.target.generation;
}

static float weight_of(const RgAgent *agent) {
    return agent->radius * agent->radius *
           (is_standing(agent)    ? standing_weight
            : is_impatient(agent) ? 3 * standing_weight
                                  : 1);
}

static bool has_arrived_there(const RgAgent *other, const RgAgent *agent) {
    return other->arrived && other->state == RG_AGENT_IDLE && !agent->order.target.generation &&
           glms_vec3_norm(rg_point_sub(other->order.point, agent->order.point)) < agent->radius + other->radius;
}

static RgVec3 push_from(RgNav *nav, const RgAgent *agent, const Neighbor *neighbor) {
    RgAgent *other = neighbor->agent;
    float angle = (float)(agent->id.slot % 64) * 2.4F; // For two in the very same place.
    RgVec3 toward = neighbor->distance > 1e-4F ? glms_vec3_divs(neighbor->offset, neighbor->distance)
                                               : rg_vec3(cosf(angle), 0, sinf(angle));
    float overlap = -neighbor->gap * stiffness, share = weight_of(other) / (weight_of(agent) + weight_of(other));
    bool stands = is_standing(other);
    if (stands &&
        (!other->yields || (agent->state == RG_AGENT_WALKING && agent->turn.last && has_arrived_there(other, agent)))) {
        share = 1;
    } else if (stands && overlap > 0.01F) {
        other->shove = glms_vec3_muladds(toward, overlap * (1 - share), other->shove);
        rg_agent_rouse(nav, other);
    }
    return glms_vec3_scale(toward, -overlap * share);
}

RgCrowdAdvice rg_crowd_steer(RgNav *nav, RgAgent *agent, RgVec3 velocity, float room) {
    Neighbor neighbors[MOST_NEIGHBORS];
    int count = find_neighbors(nav, agent, neighbors);
    RgCrowdAdvice advice = {velocity};
    float speed = rg_nav_span(velocity), veer = 0, pace = 1;
    RgVec3 forward = glms_vec3_divs(velocity, fmaxf(speed, 1e-6F)), right = rg_vec3(-forward.z, 0, forward.x);
    for (const Neighbor *neighbor = neighbors; neighbor < neighbors + count; neighbor++) {
        const RgAgent *other = neighbor->agent;
        if (neighbor->gap < 0) advice.push = glms_vec3_add(advice.push, push_from(nav, agent, neighbor));
        bool joins = has_arrived_there(other, agent);
        advice.touching |= neighbor->gap < berth;
        bool takes_its_place = is_standing(other) && !other->yields && room < neighbor->distance + other->radius;
        advice.among_arrived |= (joins || takes_its_place) && neighbor->gap < berth;
        if (is_impatient(agent) && is_standing(other) && other->yields) continue;
        if (speed < 1e-3F || joins || neighbor->gap > room || rg_object_same(other->id, agent->order.target)) continue;
        veer += veer_from(agent, neighbor, velocity, right);
        // It does not barge into the back of another, or a queue would be crushed against the walls.
        float ahead = glms_vec3_dot(neighbor->offset, forward) / fmaxf(neighbor->distance, 1e-4F);
        float drawing_away = glm_clamp_zo(glms_vec3_dot(other->velocity, forward) / speed);
        if (neighbor->gap < 0 && ahead > 0.5F) pace = fminf(pace, fmaxf(drawing_away, 0.4F));
    }
    RgVec3 heading = glms_vec3_muladds(right, glm_clamp(1.5F * veer, -2, 2), forward);
    if (speed >= 1e-3F) advice.velocity = glms_vec3_scale(heading, pace * speed / rg_nav_span(heading));
    return advice;
}
