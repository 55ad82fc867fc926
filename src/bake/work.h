// What the steps of a bake share, and the steps. Rays and probes both use the volume's own places.
#pragma once
#include "bake/bake.h"
#include "bake/sources.h"

// Which side of the faces around it a probe mostly sees.
typedef enum { RG_IN_FRONT, RG_BURIED, RG_BURIED_IF_DARK } RgProbeSide;

typedef struct {
    RgVec3 lattice_point;
    RgVec3 place; // Where it ended up, out of any wall.
    uint16_t level;
    RgProbeSide side;
    float noise; // The standard error of its light, as a share of that.
} RgProbeSite;

typedef struct {
    RgBakedLight *light;
    RgTracer *tracer;
    RgSources sources;
    RgProbeSite *sites; // One for each probe.
    RgProbe *earlier;   // The probes as the step before left them.
    float quality;      // Multiplies the number of rays.
    bool spacing_is_set;
} RgBakeWork;

// Chooses the box and its finest spacing. Returns false if there is nothing to bake.
bool rg_bake_frame(RgBakedLight *light, const RgWorld *world, const RgBakeInput *input);
// Cuts the box into bricks, finest where surfaces face each other, until there are about `probe_budget` probes.
void rg_bake_bricks(RgBakeWork *work, uint32_t probe_budget);

// Each of these is a job for one probe, and they run in this order.
void rg_probe_settle(const RgBakeWork *work, uint32_t number);     // Its place.
void rg_probe_sketch(const RgBakeWork *work, uint32_t number);     // Its light from a few whole paths.
void rg_probe_find_walls(const RgBakeWork *work, uint32_t number); // And its trust.
void rg_probe_spread(const RgBakeWork *work, uint32_t number);     // One more bounce, which evens the sketch out.
void rg_probe_gather(const RgBakeWork *work, uint32_t number);     // Its light from many rays, which end in the sketch.
void rg_probe_smooth(const RgBakeWork *work, uint32_t number);     // Evens out its noise with its neighbors.

int rg_probe_brightest_exponent(const RgProbe *probe); // Of its shares. 0 if it has no light at all.
// Follows one path.
bool rg_path_finds_light(const RgBakeWork *work, RgRay ray, RgDice *dice);

bool rg_probes_see_each_other(const RgBakeWork *work, uint32_t a, uint32_t b);
// Where a probe lies on a coarser brick it takes that one's light, so that no seam shows. Returns false elsewhere.
bool rg_probe_follows_coarser(const RgBakeWork *work, uint32_t probe);
void rg_bake_close_seams(RgBakeWork *work);
