// One step of each agent that has something to do. One with a character body is moved by physics; any other is placed.
#include "nav/state.h"
#include "world/transform.h"

enum { STEPS_A_TURN = 6, STEPS_BETWEEN_PLANS = 10, TILES_A_STEP = 4 };
static const float near_enough = 0.03F, near_enough_on_foot = 0.1F; // Meters; the second with a character body.
static const float probe_spacing = 0.3F;                            // Meters between looks at the real ground.
static const float patience = 3, patience_in_a_crowd = 12;          // Seconds without headway.
static const float settling = 0.25F;                                // Seconds.
static const float follow_slack = 0.25F; // Meters that a target draws away before its follower sets off again.

static RgVec3 limited(RgVec3 vector, float most) {
    float length = rg_nav_span(vector);
    return length > most ? glms_vec3_scale(vector, most / length) : vector;
}

// Returns whether it faces that way now.
static bool turn_toward(RgNav *nav, const RgAgent *agent, RgVec3 way, float seconds) {
    if (agent->turn_speed <= 0 || rg_nav_span(way) < 1e-3F) return true;
    RgQuat rotation = rg_transform_pose(nav->world, agent->id).rotation;
    RgVec3 forward = glms_quat_rotatev(rotation, rg_vec3(0, 0, -1));
    float angle = atan2f(forward.z * way.x - forward.x * way.z, forward.x * way.x + forward.z * way.z);
    if (fabsf(angle) < 2e-3F) return true;
    // It eases into the last of a turn, which hides the jitter of a crowd.
    float most = fminf(agent->turn_speed * seconds, fmaxf(fabsf(angle) * 15 * seconds, 0.004F));
    float half = glm_clamp(angle, -most, most) / 2;
    rotation = glms_quat_normalize(glms_quat_mul(rg_quat(0, sinf(half), 0, cosf(half)), rotation));
    rg_transform_set_rotation(nav->world, agent->id, rotation);
    return false;
}

static void place(RgNav *nav, RgAgent *agent, RgPoint feet) {
    agent->feet = feet;
    rg_transform_set_position(nav->world, agent->id, rg_point_add(feet, rg_vec3(0, agent->lift, 0)));
    rg_crowd_place(nav, agent);
}

static bool has_body(const RgNav *nav, const RgAgent *agent) {
    return agent->is_character && nav->host.move_character;
}

static void drive(RgNav *nav, RgAgent *agent, RgVec3 velocity) {
    nav->host.move_character(nav->host.user, agent->id, velocity);
    agent->driving = true;
}

// Returns how far the walls let it go.
static RgVec3 move(RgNav *nav, RgAgent *agent, RgVec3 offset, float seconds) {
    RgVec3 before = agent->spot.at, slack = rg_nav_level(agent->slack);
    rg_agent_slide(nav, agent, offset);
    RgVec3 moved = rg_nav_level(glms_vec3_sub(agent->spot.at, before));
    RgVec3 taken_in = limited(slack, fmaxf(agent->speed, 1) * seconds / 2);
    if (has_body(nav, agent)) {
        drive(nav, agent, glms_vec3_divs(glms_vec3_sub(moved, taken_in), seconds));
        agent->adrift = true;
        return moved;
    }
    RgPoint on_mesh = rg_point_add(agent->zone->origin, agent->spot.at);
    agent->since_probe += rg_nav_span(moved);
    if (agent->since_probe > probe_spacing) {
        agent->ground = rg_nav_ground_offset(nav, on_mesh, agent->id);
        agent->since_probe = 0;
    }
    agent->slack = glms_vec3_sub(agent->slack, taken_in);
    agent->slack.y += (agent->ground - agent->slack.y) * fminf(20 * seconds, 1);
    place(nav, agent, rg_point_add(on_mesh, agent->slack));
    return moved;
}

static void take_off(RgNav *nav, RgAgent *agent) {
    const RgNavZone *zone = agent->zone;
    RgVec3 ends[6];
    unsigned walls;
    rg_detour_corners(zone->detour, agent->turn.link, ends, &walls);
    bool forward = glms_vec3_distance2(ends[0], agent->turn.at) < glms_vec3_distance2(ends[1], agent->turn.at);
    RgPoint landing = rg_point_add(zone->origin, ends[forward]);
    landing.y += rg_nav_ground_offset(nav, landing, agent->id);
    RgVec3 way = rg_point_sub(landing, agent->feet);
    float gravity = has_body(nav, agent) && nav->host.gravity ? fmaxf(nav->host.gravity(nav->host.user), 0.1F) : 20;
    float peak = fmaxf(way.y, 0) + 0.4F + 0.12F * rg_nav_span(way), speed = sqrtf(2 * gravity * peak);
    agent->jump.from = agent->feet;
    agent->jump.to = landing;
    agent->jump.elapsed = 0;
    agent->jump.seconds = speed / gravity + sqrtf(2 * (peak - way.y) / gravity);
    agent->jump.speed = speed;
    agent->jump.gravity = gravity;
    agent->state = RG_AGENT_JUMPING;
    agent->chain.count = 0;
    if (has_body(nav, agent) && nav->host.jump_character) nav->host.jump_character(nav->host.user, agent->id, speed);
    rg_agent_tell(nav, agent, RG_AGENT_JUMPED);
}

static void fly(RgNav *nav, RgAgent *agent, float seconds) {
    float left = agent->jump.seconds - agent->jump.elapsed;
    float time = agent->jump.elapsed = fminf(agent->jump.elapsed + seconds, agent->jump.seconds);
    RgVec3 way = rg_nav_level(rg_point_sub(agent->jump.to, agent->jump.from));
    agent->velocity = glms_vec3_divs(way, agent->jump.seconds);
    agent->wanted = limited(agent->velocity, agent->speed);
    agent->velocity.y = agent->jump.speed - agent->jump.gravity * time;
    turn_toward(nav, agent, way, seconds);
    if (has_body(nav, agent)) {
        RgVec3 needed = glms_vec3_divs(rg_point_sub(agent->jump.to, agent->feet), fmaxf(left, seconds));
        drive(nav, agent, limited(needed, 2 * rg_nav_span(agent->velocity))); // It may have brushed a ledge.
    } else {
        RgPoint feet = rg_point_lerp(agent->jump.from, agent->jump.to, time / agent->jump.seconds);
        feet.y = agent->jump.from.y + (agent->jump.speed - agent->jump.gravity * time / 2) * time;
        place(nav, agent, feet);
    }
    if (time < agent->jump.seconds) return;
    agent->spot.poly = 0;
    agent->velocity = agent->wanted;
    bool was_stopped = isinf(agent->order.within);
    agent->state = was_stopped ? RG_AGENT_IDLE : RG_AGENT_PLANNING;
    if (was_stopped) rg_agent_halt(nav, agent);
    else rg_agent_ask_for_path(nav, agent);
}

static void watch_headway(RgNav *nav, RgAgent *agent, bool crowded, float seconds) {
    float before = agent->stalled, limit = crowded ? patience_in_a_crowd : patience;
    float expected = fminf(agent->radius, agent->speed * patience / 4);
    agent->stalled += seconds;
    // One that follows waits its turn behind others for as long as it takes.
    if (rg_nav_span(rg_point_sub(agent->feet, agent->checkpoint)) >= expected ||
        (crowded && agent->order.target.generation)) {
        agent->checkpoint = agent->feet;
        agent->stalled = 0;
    } else if (agent->stalled > limit) {
        rg_agent_finish(nav, agent, RG_AGENT_STUCK);
    } else if (before <= patience / 2 && agent->stalled > patience / 2) {
        rg_agent_ask_for_path(nav, agent);
    }
}

static void advance(RgNav *nav, RgAgent *agent, const RgCrowdAdvice *advice, float seconds) {
    RgVec3 change = limited(glms_vec3_sub(advice->velocity, agent->wanted), agent->acceleration * seconds);
    agent->wanted = glms_vec3_add(agent->wanted, change);
    RgVec3 push = limited(glms_vec3_add(advice->push, agent->shove), fmaxf(agent->speed, 2) * seconds);
    agent->shove = (RgVec3){0};
    RgVec3 moved = move(nav, agent, glms_vec3_muladds(agent->wanted, seconds, push), seconds);
    agent->velocity = glms_vec3_lerp(agent->velocity, glms_vec3_divs(moved, seconds), fminf(20 * seconds, 1));
    if (rg_nav_span(agent->wanted) > 0.1F * agent->speed) turn_toward(nav, agent, agent->wanted, seconds);
}

// Meters to go in a straight line before it is there. Below 0 once it is.
static float distance_left(RgNav *nav, const RgAgent *agent, float to_end) {
    float tolerance = has_body(nav, agent) ? near_enough_on_foot : near_enough;
    float stop = rg_agent_stopping_distance(nav, agent);
    RgVec3 to_point = rg_point_sub(agent->order.point, agent->feet);
    if (stop > 0 && rg_nav_span(to_point) <= stop && fabsf(to_point.y) <= fmaxf(stop, agent->height)) return -1;
    bool is_stale = glms_vec3_norm(rg_point_sub(agent->order.point, agent->planned)) > follow_slack;
    if (to_end < tolerance) return is_stale ? 0 : -1;
    return stop > 0 ? glm_clamp(rg_nav_span(to_point) - stop + tolerance, 0.05F, to_end) : to_end;
}

// It works its way in among those who are there already, for as long as that brings it closer.
static bool has_found_a_place(RgAgent *agent, float distance, float seconds) {
    if (distance < agent->closest - agent->radius / 4) {
        agent->closest = distance;
        agent->since_closer = 0;
    }
    return (agent->since_closer += seconds) > settling;
}

static void walk(RgNav *nav, RgAgent *agent, float seconds) {
    float stride = agent->speed * seconds;
    if (agent->turn_age < 0 || ++agent->turn_age >= STEPS_A_TURN ||
        rg_nav_span(glms_vec3_sub(agent->turn.at, agent->spot.at)) < 2 * stride)
        rg_agent_find_turn(nav, agent);
    RgVec3 way = rg_nav_level(glms_vec3_sub(agent->turn.at, agent->spot.at));
    float distance = rg_nav_span(way), speed = agent->speed, room = INFINITY;
    if (agent->turn.link && distance < fmaxf(agent->radius, 2 * stride)) {
        take_off(nav, agent);
        fly(nav, agent, seconds);
        return;
    }
    if (agent->turn.last) {
        room = distance_left(nav, agent, distance);
        speed = room < 0 ? 0 : fminf(speed, fminf(sqrtf(agent->acceleration * room), room / seconds));
    }
    RgCrowdAdvice advice = rg_crowd_steer(nav, agent, glms_vec3_scale(way, speed / fmaxf(distance, 1e-6F)), room);
    if (room < 0 || (agent->turn.last && advice.among_arrived && has_found_a_place(agent, distance, seconds))) {
        rg_agent_finish(nav, agent, RG_AGENT_ARRIVED);
        return;
    }
    if (room < 4 * stride) agent->wanted = limited(agent->wanted, speed); // So that it does not circle its goal.
    advance(nav, agent, &advice, seconds);
    watch_headway(nav, agent, advice.touching, seconds);
}

// While it waits for a path, it carries on and slows gently.
static void coast(RgNav *nav, RgAgent *agent, float seconds) {
    if (rg_nav_span(agent->wanted) < 0.05F || !rg_agent_seat(nav, agent)) {
        rg_agent_halt(nav, agent);
        return;
    }
    RgCrowdAdvice advice = rg_crowd_steer(nav, agent, glms_vec3_scale(agent->wanted, fmaxf(1 - 4 * seconds, 0)), 0);
    advance(nav, agent, &advice, seconds);
}

static void stand(RgNav *nav, RgAgent *agent, float seconds) {
    if (agent->turning) agent->turning = !turn_toward(nav, agent, agent->facing, seconds);
    if (agent->shove.x == 0 && agent->shove.z == 0) return;
    RgVec3 shove = agent->shove;
    agent->shove = (RgVec3){0};
    if (!rg_agent_seat(nav, agent)) return;
    RgVec3 push = rg_crowd_steer(nav, agent, (RgVec3){0}, 0).push;
    move(nav, agent, limited(glms_vec3_muladds(push, 0.5F, shove), 2 * seconds), seconds);
}

static void keep_up_with_target(RgNav *nav, RgAgent *agent) {
    if (!rg_agent_locate_target(nav, agent)) {
        rg_agent_finish(nav, agent, RG_AGENT_LOST);
        return;
    }
    RgVec3 way = rg_point_sub(agent->order.point, agent->feet);
    float distance = glms_vec3_norm(way), strayed = glms_vec3_norm(rg_point_sub(agent->order.point, agent->planned));
    if (agent->state == RG_AGENT_BESIDE) {
        agent->facing = rg_nav_level(way);
        agent->turning = true;
        // It may have stopped short, at the end of the mesh, and stays there until one of the two moves.
        bool moved =
            strayed > follow_slack || rg_nav_span(rg_point_sub(agent->feet, agent->checkpoint)) > agent->radius;
        if (moved && distance > rg_agent_stopping_distance(nav, agent) + follow_slack) {
            agent->state = RG_AGENT_PLANNING;
            agent->arrived = agent->turning = false;
        }
    } else if (strayed > fmaxf(follow_slack, 0.1F * distance) &&
               nav->step - agent->planned_step >= STEPS_BETWEEN_PLANS) {
        rg_agent_ask_for_path(nav, agent);
    }
}

static void step_agent(RgNav *nav, RgAgent *agent, float seconds) {
    if (agent->state == RG_AGENT_JUMPING) {
        fly(nav, agent, seconds);
        return;
    }
    if (agent->state != RG_AGENT_IDLE && agent->order.target.generation) keep_up_with_target(nav, agent);
    if (agent->state == RG_AGENT_WALKING) rg_agent_seat(nav, agent);
    if (agent->state == RG_AGENT_WALKING) {
        walk(nav, agent, seconds);
    } else if (agent->state == RG_AGENT_PLANNING) {
        rg_agent_ask_for_path(nav, agent);
        coast(nav, agent, seconds);
    } else {
        stand(nav, agent, seconds);
    }
}

void rg_agents_walk(RgNav *nav, float seconds) {
    nav->tile_allowance = TILES_A_STEP; // For those whose own tile has changed under them.
    // Those that are roused meanwhile wait for the next step.
    for (uint32_t i = 0, count = nav->busy.count; i < count; i++)
        if (!nav->busy.items[i]->asleep) step_agent(nav, nav->busy.items[i], seconds);
    uint32_t kept = 0;
    RG_EACH (each, nav->busy) {
        RgAgent *agent = *each;
        agent->busy = !agent->asleep &&
                      (agent->state != RG_AGENT_IDLE || agent->turning || agent->shove.x != 0 || agent->shove.z != 0);
        if (agent->busy) nav->busy.items[kept++] = agent;
    }
    nav->busy.count = kept;
}
