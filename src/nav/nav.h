// Where things can walk. The mesh is built in tiles as it is asked about, from the world's colliders and terrains, and
// follows their changes. Until the first question it does nothing. Meters; deterministic; one thread at a time.
#pragma once
#include "base/random.h"
#include "world/debug_lines.h"

typedef struct RgNav RgNav;

// What physics does for navigation. Any function may be NULL.
typedef struct {
    void *user;
    // The height of the first solid thing other than `walker` within `depth` below `from`.
    bool (*ground)(void *user, RgPoint from, float depth, RgObjectId walker, double *height);
    void (*move_character)(void *user, RgObjectId id, RgVec3 velocity);
    void (*jump_character)(void *user, RgObjectId id, float speed);
    float (*gravity)(void *user); // Downward.
} RgNavHost;

// Who is walking. Each size has a mesh of its own, and sizes that are nearly the same share one.
typedef struct {
    float radius, height, step_height;
    float slope_limit; // Degrees.
} RgNavSize;

typedef RG_ARRAY(RgPoint) RgNavPoints;

enum { RG_NAV_MAX_REACH = 2000, RG_NAV_MAX_RADIUS = 200 }; // Of a path or a line, and of a search around a point.

RgNav *rg_nav_create(RgWorld *world, const RgNavHost *host); // One a world. `host` is copied, and may be NULL.
void rg_nav_destroy(RgNav *nav);                             // Ignores NULL.
// Walks the agents. Call it before physics.
void rg_nav_step(RgNav *nav, double seconds);

RgNavSize rg_nav_size_of(const RgObjectSettings *settings); // NULL gives an agent's defaults.

// Each of these builds the tiles that it needs before it answers.

// The turning points from one place to the other, with both ends, until the next call. NULL if there is no way; with
// `partial`, the way to the nearest place that there is one to.
const RgNavPoints *rg_nav_path(RgNav *nav, RgNavSize size, RgPoint from, RgPoint to, bool partial);
bool rg_nav_nearest(RgNav *nav, RgNavSize size, RgPoint point, float within, RgPoint *nearest);
// Evenly among the places that can be walked to from `center` without leaving the circle.
bool rg_nav_random_point(RgNav *nav, RgNavSize size, RgPoint center, float radius, RgRandom *random, RgPoint *point);
// Whether a straight walk gets there. `end` is how far it gets.
bool rg_nav_line(RgNav *nav, RgNavSize size, RgPoint from, RgPoint to, RgPoint *end);
// Builds the square around a point on every core, and keeps it for the level. Returns how many tiles were missing.
uint32_t rg_nav_build(RgNav *nav, RgNavSize size, RgPoint center, float radius);

typedef struct {
    uint32_t tiles, polygons, agents, walking, waiting;
    uint64_t tiles_built; // Ever.
} RgNavStats;

// These only read, so looking never changes a game.
RgNavStats rg_nav_stats(const RgNav *nav);
// Appends the built tiles, the jump links and the agents' paths near a point.
void rg_nav_outline(const RgNav *nav, RgPoint center, float reach, RgDebugLines *lines);

typedef struct {
    RgDebugLines *edges, *paths;
    RgNavPoints *faces; // Three corners for each triangle. May be NULL.
} RgNavSketch;

void rg_nav_sketch(const RgNav *nav, RgPoint center, float reach, RgNavSketch sketch); // The same, apart.
