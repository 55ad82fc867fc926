// Moves a probe out of walls.
#include "bake/work.h"

enum { FEELERS = 32, MOST_MOVES = 3, LIGHT_SEEKERS = 12 };

// In cells.
static const float clearance = 0.08F, farthest_move = 0.9F;
// A two-sided shell that is wider than this many meters may be a room, so a probe in it stays there.
static const float narrowest_room = 1.2F;

typedef struct {
    bool buried, sees_fronts;
    RgRayHit nearest, way_out; // At an infinite distance if there is none.
    RgVec3 toward_way_out;
} Surroundings;

static Surroundings feel(const RgTracer *tracer, RgVec3 place, RgDice *dice) {
    Surroundings around = {.nearest.distance = INFINITY, .way_out.distance = INFINITY};
    RgSpread spread = rg_spread_start(dice);
    int behind = 0, in_front = 0;
    for (int i = 0; i < FEELERS; i++) {
        RgRay ray = {place, rg_spread_next(&spread), INFINITY};
        RgRayHit hit;
        if (!rg_trace(tracer, ray, &hit)) continue;
        behind += hit.from_behind;
        in_front += !hit.from_behind;
        if (hit.distance < around.nearest.distance) around.nearest = hit;
        if (hit.from_behind && hit.distance < around.way_out.distance) {
            around.way_out = hit;
            around.toward_way_out = ray.direction;
        }
    }
    around.buried = behind > FEELERS / 4;
    around.sees_fronts = in_front > FEELERS / 5;
    return around;
}

static bool is_lit(const RgBakeWork *work, RgVec3 place, RgDice *dice) {
    for (int i = 0; i < LIGHT_SEEKERS; i++)
        if (rg_path_finds_light(work, (RgRay){place, rg_dice_direction(dice), INFINITY}, dice)) return true;
    return false;
}

static bool may_leave(const RgTracer *tracer, RgVec3 place, const RgRayHit *way_out) {
    RgRayHit far_side;
    return !way_out->finish->two_sided ||
           (rg_trace(tracer, (RgRay){place, way_out->normal, narrowest_room}, &far_side) && far_side.from_behind);
}

// Up to `distance`, and at most halfway to the next surface.
static RgVec3 step_clear(const RgTracer *tracer, RgVec3 from, RgVec3 direction, float distance) {
    RgRayHit hit;
    if (rg_trace(tracer, (RgRay){from, direction, 2 * distance}, &hit)) distance = hit.distance / 2;
    return glms_vec3_muladds(direction, distance, from);
}

static RgVec3 keep_clear(const RgTracer *tracer, RgVec3 place, const RgRayHit *nearest, float spacing) {
    float lacking = clearance * spacing - nearest->distance;
    return lacking > 0 ? step_clear(tracer, place, nearest->normal, lacking) : place;
}

// Returns false if there is no open place nearby.
static bool find_way_out(const RgTracer *tracer, Surroundings around, float spacing, RgDice *dice, RgVec3 *place) {
    RgVec3 start = *place;
    for (int moves = 0; moves < MOST_MOVES && around.buried && may_leave(tracer, *place, &around.way_out); moves++) {
        RgVec3 outward = glms_vec3_negate(around.way_out.normal);
        *place = glms_vec3_muladds(around.toward_way_out, around.way_out.distance, *place);
        *place = step_clear(tracer, glms_vec3_muladds(outward, 0.005F, *place), outward, clearance * spacing);
        if (glms_vec3_distance(*place, start) > farthest_move * spacing) return false;
        around = feel(tracer, *place, dice);
    }
    return !around.buried;
}

void rg_probe_settle(const RgBakeWork *work, uint32_t number) {
    RgProbeSite *site = &work->sites[number];
    float spacing = rg_brick_spacing(work->light, site->level);
    RgDice dice = rg_dice(1, number);
    Surroundings around = feel(work->tracer, site->lattice_point, &dice);
    site->place = keep_clear(work->tracer, site->lattice_point, &around.nearest, spacing);
    if (!around.buried) return;
    // It may only be behind a sheet, or in a mesh that is inside out, which two sides hide. Then the light tells.
    bool unsure = around.way_out.finish->two_sided || around.sees_fronts;
    site->side = unsure ? RG_BURIED_IF_DARK : RG_BURIED;
    RgVec3 outside = site->lattice_point;
    if (!find_way_out(work->tracer, around, spacing, &dice, &outside)) return;
    if (unsure && (is_lit(work, site->place, &dice) || !is_lit(work, outside, &dice))) return;
    site->place = outside;
    site->side = RG_IN_FRONT;
}
