// Objects that walk by themselves. One that is not an active agent reads as idle and ignores orders.
#pragma once
#include "nav/nav.h"

typedef struct {
    RgPoint point;
    RgObjectId target; // Followed in place of `point`, until another order.
    float within;      // It has arrived this near. Below 0 selects the point itself, or just touching the target.
    bool partial;      // With no way there, it goes as near as it can.
} RgAgentOrder;

void rg_agent_order(RgNav *nav, RgObjectId id, const RgAgentOrder *order);
void rg_agent_stop(RgNav *nav, RgObjectId id);
// Asleep it costs nothing, keeps its order for later, and others walk through it.
void rg_agent_set_asleep(RgNav *nav, RgObjectId id, bool asleep);
void rg_agent_face(RgNav *nav, RgObjectId id, RgPoint point); // Turns there at its own rate, while it stands.

typedef enum {
    RG_AGENT_IDLE,
    RG_AGENT_PLANNING, // It has no path yet.
    RG_AGENT_WALKING,
    RG_AGENT_JUMPING,
    RG_AGENT_BESIDE, // It has caught up with what it follows.
} RgAgentState;

typedef struct {
    RgAgentState state;
    bool asleep, arrived;
    RgVec3 velocity;
    RgPoint destination; // Unless it is idle.
    RgObjectId target;
} RgAgentStatus;

RgAgentStatus rg_agent_status(RgNav *nav, RgObjectId id);
const RgNavPoints *rg_agent_path(RgNav *nav, RgObjectId id); // What is left of it, until the next call.

typedef enum {
    RG_AGENT_ARRIVED,
    RG_AGENT_JUMPED,
    RG_AGENT_UNREACHABLE,
    RG_AGENT_OFF_MESH,
    RG_AGENT_STUCK,
    RG_AGENT_LOST, // What it followed is gone.
} RgAgentNews;

typedef struct {
    RgObjectId agent;
    RgAgentNews news;
    uint32_t order; // Counts its orders.
} RgAgentEvent;

typedef RG_ARRAY(RgAgentEvent) RgAgentEvents;

const RgAgentEvents *rg_agent_events(const RgNav *nav);                // Of the last step.
bool rg_agent_event_is_current(RgNav *nav, const RgAgentEvent *event); // It has had no other order since.
