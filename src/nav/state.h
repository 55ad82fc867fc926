// The state behind RgNav, and what the files of this folder share.
#pragma once
#include "nav/agent.h"
#include "nav/recast/bridge.h"
#include "world/colliders.h"
#include "world/face_trees.h"

typedef RG_ARRAY(RgVec3) RgNavCorners;
typedef RG_ARRAY(RgNavPoly) RgNavChain;
typedef RG_ARRAY(RgNavTurn) RgNavTurns;

typedef struct {
    RgPoint min, max;
} RgNavArea;

typedef struct {
    int x, z;
    RgNavPoly first; // None if there is nowhere to walk.
    uint32_t poly_count;
    uint32_t *marks; // Two for each polygon, which searches use.
    uint64_t used;   // The step in which it last was.
    uint32_t place;  // In its zone's list.
    bool has_links, kept;
} RgNavTile;

// Detour is single precision, so the world has a mesh for each size of walker around each point of a coarse grid.
// Zones overlap: a path is found in the zone that it starts in.
typedef struct {
    RgNavSize size;
    RgPoint origin;
    RgDetour *detour;
    RG_ARRAY(RgNavTile *) tiles, by_index; // The second by rg_nav_poly_tile.
    RgMap by_place;
    uint32_t revision; // Rises when a tile goes.
} RgNavZone;

typedef struct {
    RgPiece piece;
    RgBox box; // From its solid's origin, on the world's axes.
} RgNavPiece;

// A body that shapes the mesh while it is at rest.
typedef struct {
    RgObjectId id;
    RgAffine place;
    RgNavArea area;
    RG_ARRAY(RgNavPiece) pieces;
    uint64_t signature, terrain_serial;
    uint64_t moved; // The step in which it last did, or 0.
    uint32_t index; // In the list of solids.
    bool obstacle, is_terrain;
    bool present;  // The mesh has it.
    bool restless; // It is in the list of those that wait to come to rest.
} RgNavSolid;

typedef struct {
    RgObjectId id;
    RgPoint ends[2];
    bool both_ways, present;
} RgNavLink;

// What is worked out once for a mesh.
typedef struct {
    RgNavCorners hull;
    bool has_hull;
} RgNavShape;

typedef struct RgAgent {
    // What its neighbors read.
    RgPoint feet;
    RgVec3 velocity;
    float radius, height;
    int32_t cell[2];
    struct RgAgent *next, **link; // In the grid; `link` is NULL outside it.
    RgAgentState state;
    bool arrived, asleep, is_character, yields;

    RgObjectId id;
    RgNavSize size;
    float speed, acceleration, turn_speed;
    float lift;    // Of its origin over its feet.
    bool busy;     // It is in the list of those that are stepped.
    bool queued;   // For a path.
    bool adrift;   // Something else has moved it.
    bool turning;  // To `facing`, while it stands.
    bool driving;  // Its character has a velocity from here.
    RgVec3 facing; // Level.
    RgVec3 wanted; // The velocity that it tries for.
    RgVec3 shove;  // Meters that others have pushed it since its last step.

    RgAgentOrder order;
    uint32_t order_count;
    RgPoint planned; // Where the order's point was when the path was found.
    uint64_t planned_step;

    RgNavZone *zone;
    uint32_t revision;
    RgNavSpot spot;
    RgVec3 slack;      // From the spot to its feet.
    float ground;      // What `slack.y` tends to.
    float since_probe; // Meters since that was measured.

    RgNavChain chain; // Its path, backward: the last is the polygon that it is on.
    RgVec3 end;
    RgNavTurn turn; // The next.
    int turn_age;   // Steps since that was found.

    RgPoint checkpoint;
    float closest, since_closer; // The nearest that it has come to its goal in a crowd there, and the seconds since.
    float stalled;               // Seconds near the checkpoint.
    struct {
        RgPoint from, to;
        float elapsed, seconds, speed, gravity;
    } jump;
} RgAgent;

// What navigation knows of the object in one slot of the world.
typedef struct {
    RgAgent *agent;
    RgNavSolid *solid;
    uint32_t part_of; // The slot of the body whose shape it may add to, or 0.
    bool is_link, to_check;
} RgNavRecord;

typedef struct {
    RgNavPoly poly;
    uint32_t parent;
    RgVec3 at;
    float cost;
    bool done;
} RgNavNode;

typedef struct {
    float estimate;
    uint32_t node;
} RgNavOpening;

enum { RG_NAV_BUCKETS = 8192, RG_NAV_ANY_TILES = 1 << 30 };

struct RgNav {
    RgWorld *world;
    RgNavHost host;
    bool awake;
    uint64_t step;
    uint32_t level_serial;

    RG_ARRAY(RgNavRecord) records; // By slot.
    RG_ARRAY(RgNavSolid *) solids;
    RgIndices to_check, restless; // Slots.
    RG_ARRAY(RgNavLink) links;
    RG_ARRAY(RgNavShape *) shapes;
    RgMap shape_by_fingerprint;
    RgFaceTrees face_trees;
    RgPieces pieces; // Scratch.

    RG_ARRAY(RgNavZone *) zones;
    uint64_t tiles_built;
    int tile_allowance; // How many more may be built just now.

    RG_ARRAY(RgNavNode) nodes;
    RG_ARRAY(RgNavOpening) open;
    RgNavChain flood, chain;
    uint64_t work; // Polygons that searches have looked at.
    RgNavTurns turns;
    RgNavPoints points;

    RgAgent **buckets;
    float widest;
    uint32_t agent_count;
    RG_ARRAY(RgAgent *) busy;
    RgObjectIds queue;
    RgAgentEvents events;
};

static inline RgVec3 rg_nav_level(RgVec3 vector) {
    return rg_vec3(vector.x, 0, vector.z);
}

static inline float rg_nav_span(RgVec3 vector) {
    return sqrtf(vector.x * vector.x + vector.z * vector.z);
}

// nav.c
void rg_nav_sync(RgNav *nav); // Wakes it, and catches up with the world.
RgNavRecord *rg_nav_record(RgNav *nav, uint32_t slot);

// solids.c
void rg_nav_check_solid(RgNav *nav, uint32_t slot, bool at_rest);
void rg_nav_settle_solids(RgNav *nav);
void rg_nav_follow_terrains(RgNav *nav);
void rg_nav_drop_solid(RgNav *nav, uint32_t slot);

// links.c
void rg_nav_follow_links(RgNav *nav);

// geometry.c
typedef struct {
    RgNavCorners corners;
    RG_ARRAY(RgRecastRun) runs;
    RG_ARRAY(RgRecastLink) links;
} RgNavGeometry;

void rg_nav_gather(RgNav *nav, const RgNavZone *zone, int x, int z, RgNavGeometry *geometry);
void rg_nav_forget_shapes(RgNav *nav);

// hull.c. Appends the triangles of the points' convex hull. False if they are flat.
bool rg_nav_hull(const RgVec3 *points, uint32_t count, RgNavCorners *triangles);

// tiles.c
RgNavZone *rg_nav_zone(RgNav *nav, RgNavSize size, RgPoint point);
int rg_nav_tile_of(float coordinate);
RgNavTile *rg_nav_tile_with(const RgNavZone *zone, RgNavPoly poly);
// Each builds what is missing, and gives false if the allowance does not stretch to that.
bool rg_nav_need_tile(RgNav *nav, RgNavZone *zone, int x, int z);
bool rg_nav_need_around(RgNav *nav, RgNavZone *zone, RgVec3 point, float reach);
bool rg_nav_need_beyond(RgNav *nav, RgNavZone *zone, RgNavPoly poly); // Wherever it leads.
void rg_nav_invalidate(RgNav *nav, RgNavArea area);
void rg_nav_drop_unused(RgNav *nav);
void rg_nav_drop_zones(RgNav *nav);

// search.c
typedef enum { RG_NAV_FOUND, RG_NAV_NEAR, RG_NAV_NO_WAY, RG_NAV_NEEDS_TILES } RgNavOutcome;

// Leaves the polygons in `nav->chain` and the last point in `end`. With no way to the goal, it gives RG_NAV_NEAR if
// there is one to within `leeway` of it.
RgNavOutcome rg_nav_search(RgNav *nav, RgNavZone *zone, RgNavSpot from, RgVec3 goal, float leeway, RgVec3 *end);
// Lists in `nav->flood` the polygons that connect to one within a circle.
void rg_nav_flood(RgNav *nav, RgNavZone *zone, RgNavSpot center, float radius);

// query.c
// The place on the mesh that a point stands for. It has no polygon if there is none. False if tiles are missing.
bool rg_nav_snap(RgNav *nav, RgNavZone *zone, RgVec3 point, float across, RgNavSpot *spot);
// How far the real ground is above a point of the mesh, which only comes near it.
float rg_nav_ground_offset(const RgNav *nav, RgPoint point, RgObjectId walker);
void rg_nav_pull(const RgNavZone *zone, RgVec3 from, RgVec3 to, const RgNavChain *chain, RgNavTurns *turns);

// agent.c
void rg_agent_follow_object(RgNav *nav, uint32_t slot, const RgObject *object, unsigned changes);
void rg_agent_drop(RgNav *nav, uint32_t slot);
RgAgent *rg_agent_of(const RgNav *nav, RgObjectId id);
void rg_agent_rouse(RgNav *nav, RgAgent *agent); // Has it stepped.
void rg_agent_halt(RgNav *nav, RgAgent *agent);
void rg_agent_tell(RgNav *nav, const RgAgent *agent, RgAgentNews news);
void rg_agent_finish(RgNav *nav, RgAgent *agent, RgAgentNews news);
void rg_agent_turns(const RgAgent *agent, RgNavChain *scratch, RgNavTurns *turns); // All that are left.

// route.c
bool rg_agent_seat(RgNav *nav, RgAgent *agent); // Makes sure of its spot. False if there is none, or none yet.
void rg_agent_ask_for_path(RgNav *nav, RgAgent *agent);
void rg_agents_plan(RgNav *nav);
void rg_agent_slide(RgNav *nav, RgAgent *agent, RgVec3 offset);
void rg_agent_find_turn(RgNav *nav, RgAgent *agent);
bool rg_agent_locate_target(RgNav *nav, RgAgent *agent); // Into its order's point. False if it is gone.
float rg_agent_stopping_distance(RgNav *nav, const RgAgent *agent);

// crowd.c
void rg_crowd_place(RgNav *nav, RgAgent *agent);
void rg_crowd_leave(RgAgent *agent);

typedef struct {
    RgVec3 velocity, push;
    bool touching;      // Another agent.
    bool among_arrived; // It touches one that has arrived where it is going, or will not budge from there.
} RgCrowdAdvice;

// `room` is how far it means to go in a straight line.
RgCrowdAdvice rg_crowd_steer(RgNav *nav, RgAgent *agent, RgVec3 velocity, float room);

// walk.c
void rg_agents_walk(RgNav *nav, float seconds);
