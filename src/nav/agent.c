// Agents as objects have them, and their orders.
#include "nav/state.h"
#include "world/object.h"
#include "world/transform.h"

RgAgent *rg_agent_of(const RgNav *nav, RgObjectId id) {
    RgAgent *agent = id.slot < nav->records.count ? nav->records.items[id.slot].agent : NULL;
    return agent && rg_object_same(agent->id, id) ? agent : NULL;
}

void rg_agent_drop(RgNav *nav, uint32_t slot) {
    RgAgent *agent = nav->records.items[slot].agent;
    if (!agent) return;
    for (uint32_t i = 0; agent->busy && i < nav->busy.count; i++)
        if (nav->busy.items[i] == agent) RG_SWAP_REMOVE(nav->busy, i);
    rg_crowd_leave(agent);
    nav->records.items[slot].agent = NULL;
    nav->agent_count--;
    free(agent->chain.items);
    free(agent);
}

// A model's origin is at its feet, or else, like a plain capsule's, well above them.
static float lift_of(const RgWorld *world, const RgObject *object) {
    RgBox figure = rg_collider_figure(world, object);
    if (rg_box_is_empty(figure) || -figure.min.y < 0.2F * (figure.max.y - figure.min.y)) return 0;
    return -figure.min.y * fabsf(rg_transform_pose(world, object->id).scale.y);
}

static void read_settings(RgNav *nav, RgAgent *agent, const RgObject *object) {
    const RgNavSettings *settings = &object->settings.nav;
    RgNavSize size = rg_nav_size_of(&object->settings), old = agent->size;
    if (size.radius != old.radius || size.height != old.height || size.step_height != old.step_height ||
        size.slope_limit != old.slope_limit)
        agent->zone = NULL;
    agent->size = size;
    agent->radius = size.radius;
    agent->height = size.height;
    agent->speed = settings->speed;
    agent->acceleration = settings->acceleration;
    agent->turn_speed = glm_rad(settings->turn_speed);
    agent->is_character = object->settings.physics.body == RG_BODY_CHARACTER;
    agent->yields = settings->yields && !agent->is_character;
    nav->widest = fmaxf(nav->widest, size.radius);
}

void rg_agent_follow_object(RgNav *nav, uint32_t slot, const RgObject *object, unsigned changes) {
    RgAgent *agent = nav->records.items[slot].agent;
    bool wanted = object && object->active && object->settings.nav.agent;
    if (agent && (!wanted || !rg_object_same(agent->id, object->id))) {
        rg_agent_halt(nav, agent);
        rg_agent_drop(nav, slot);
        agent = NULL;
    }
    if (!wanted) return;
    bool is_new = !agent;
    if (is_new) {
        agent = nav->records.items[slot].agent = RG_NEW(RgAgent, 1);
        agent->id = object->id;
        nav->agent_count++;
    }
    if (is_new || changes & (RG_CHANGE_LOOK | RG_CHANGE_BODY)) read_settings(nav, agent, object);
    if (is_new || changes & RG_CHANGE_BODY) agent->lift = lift_of(nav->world, object);
    RgPoint feet = rg_point_add(rg_transform_position(nav->world, object->id), rg_vec3(0, -agent->lift, 0));
    if (!is_new && glms_vec3_norm2(rg_point_sub(feet, agent->feet)) < 1e-8F) return;
    agent->feet = feet;
    agent->adrift = true;
    rg_crowd_place(nav, agent);
}

void rg_agent_rouse(RgNav *nav, RgAgent *agent) {
    if (agent->busy || agent->asleep) return;
    agent->busy = true;
    RG_PUSH(nav->busy, agent);
}

void rg_agent_halt(RgNav *nav, RgAgent *agent) {
    agent->velocity = agent->wanted = (RgVec3){0};
    if (agent->driving && rg_object_exists(nav->world, agent->id))
        nav->host.move_character(nav->host.user, agent->id, (RgVec3){0});
    agent->driving = false;
}

void rg_agent_tell(RgNav *nav, const RgAgent *agent, RgAgentNews news) {
    RG_PUSH(nav->events, (RgAgentEvent){agent->id, news, agent->order_count});
}

void rg_agent_finish(RgNav *nav, RgAgent *agent, RgAgentNews news) {
    agent->arrived = news == RG_AGENT_ARRIVED;
    agent->state = agent->arrived && agent->order.target.generation ? RG_AGENT_BESIDE : RG_AGENT_IDLE;
    agent->chain.count = 0;
    rg_agent_halt(nav, agent);
    rg_agent_tell(nav, agent, news);
}

static RgAgent *synced(RgNav *nav, RgObjectId id) {
    rg_nav_sync(nav);
    return rg_agent_of(nav, id);
}

static bool is_under_way(const RgAgent *agent, const RgAgentOrder *order) {
    const RgAgentOrder *old = &agent->order;
    return agent->state != RG_AGENT_IDLE && rg_object_same(old->target, order->target) &&
           old->within == order->within && old->partial == order->partial &&
           (order->target.generation || glms_vec3_norm(rg_point_sub(old->point, order->point)) < 0.01F);
}

void rg_agent_order(RgNav *nav, RgObjectId id, const RgAgentOrder *order) {
    RgAgent *agent = synced(nav, id);
    if (!agent || is_under_way(agent, order)) return;
    agent->order = *order;
    agent->order_count++;
    agent->arrived = agent->turning = false;
    agent->stalled = 0;
    agent->closest = INFINITY;
    if (order->target.generation) rg_agent_locate_target(nav, agent);
    if (agent->state == RG_AGENT_JUMPING) agent->chain.count = 0; // It lands first.
    else agent->state = RG_AGENT_PLANNING;
    rg_agent_ask_for_path(nav, agent);
    rg_agent_rouse(nav, agent);
}

void rg_agent_stop(RgNav *nav, RgObjectId id) {
    RgAgent *agent = synced(nav, id);
    if (!agent) return;
    agent->order_count++;
    agent->arrived = false;
    agent->chain.count = 0;
    if (agent->state == RG_AGENT_JUMPING) {
        agent->order = (RgAgentOrder){.point = agent->jump.to, .within = INFINITY};
        return;
    }
    agent->state = RG_AGENT_IDLE;
    rg_agent_halt(nav, agent);
}

void rg_agent_set_asleep(RgNav *nav, RgObjectId id, bool asleep) {
    RgAgent *agent = synced(nav, id);
    if (!agent || agent->asleep == asleep) return;
    agent->asleep = asleep;
    rg_crowd_place(nav, agent);
    if (asleep) rg_agent_halt(nav, agent);
    else rg_agent_rouse(nav, agent);
}

void rg_agent_face(RgNav *nav, RgObjectId id, RgPoint point) {
    RgAgent *agent = synced(nav, id);
    if (!agent) return;
    agent->facing = rg_nav_level(rg_point_sub(point, agent->feet));
    agent->turning = true;
    rg_agent_rouse(nav, agent);
}

RgAgentStatus rg_agent_status(RgNav *nav, RgObjectId id) {
    const RgAgent *agent = synced(nav, id);
    if (!agent) return (RgAgentStatus){0};
    return (RgAgentStatus){agent->state,    agent->asleep,      agent->arrived,
                           agent->velocity, agent->order.point, agent->state ? agent->order.target : (RgObjectId){0}};
}

void rg_agent_turns(const RgAgent *agent, RgNavChain *scratch, RgNavTurns *turns) {
    turns->count = scratch->count = 0;
    if (agent->state != RG_AGENT_WALKING || !agent->zone) return;
    for (uint32_t i = agent->chain.count; i-- > 0 && rg_detour_exists(agent->zone->detour, agent->chain.items[i]);)
        RG_PUSH(*scratch, agent->chain.items[i]);
    if (scratch->count) rg_nav_pull(agent->zone, agent->spot.at, agent->end, scratch, turns);
}

const RgNavPoints *rg_agent_path(RgNav *nav, RgObjectId id) {
    const RgAgent *agent = synced(nav, id);
    nav->points.count = 0;
    if (!agent) return &nav->points;
    rg_agent_turns(agent, &nav->chain, &nav->turns);
    RG_EACH (turn, nav->turns) RG_PUSH(nav->points, rg_point_add(agent->zone->origin, turn->at));
    return &nav->points;
}

const RgAgentEvents *rg_agent_events(const RgNav *nav) {
    return &nav->events;
}

bool rg_agent_event_is_current(RgNav *nav, const RgAgentEvent *event) {
    const RgAgent *agent = rg_agent_of(nav, event->agent);
    return agent && agent->order_count == event->order;
}
