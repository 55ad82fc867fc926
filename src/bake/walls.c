// Finds the planes that a probe cannot see past, and how far it can be trusted.
#include "bake/work.h"

enum { FEW_TARGETS = 192, TARGETS = 960, MOST_CANDIDATES = 32, BURIED_TRUST = 2, LIGHT_SEEKERS = 48 };

// Cutting off a place that a probe sees costs little, as others serve it. A leak costs much more.
static const float usual_cost_of_cutting = 0.12F, cost_of_cutting_by_a_room = 0.02F;
// What lies just behind a face is most likely inside a solid, where no light is asked for.
static const float worth_of_solid = 0.2F;

// Meters. Farther apart than this, few targets would miss a room whose corner reaches into the cells.
static const float careful_spacing = 0.4F;
// In cells.
static const float farthest_closing = 0.4F;

// Places in the eight cells around the lattice point, measured in cells from it.
typedef struct {
    float x[TARGETS], y[TARGETS], z[TARGETS];
    float gain[TARGETS];  // From cutting it off.
    RgVec3 hits[TARGETS]; // Where the way to a hidden one is blocked.
    int count, hit_count;
    float cost_of_cutting;
    RgVec4 planes[MOST_CANDIDATES];
    int plane_count, planes_seen;
} Targets;

static void offer_plane(Targets *targets, RgVec3 normal, RgVec3 through, RgDice *dice) {
    RgVec4 plane = glms_vec4(normal, glms_vec3_dot(normal, through));
    for (int i = 0; i < targets->plane_count; i++)
        if (glms_vec4_norm2(glms_vec4_sub(plane, targets->planes[i])) < 0.002F) return;
    uint32_t slot = rg_dice_bits(dice) % (uint32_t)++targets->planes_seen;
    if (targets->plane_count < MOST_CANDIDATES) targets->planes[targets->plane_count++] = plane;
    else if (slot >= MOST_CANDIDATES / 4 && slot < MOST_CANDIDATES) targets->planes[slot] = plane;
}

static void look_around(const RgTracer *tracer, const RgProbeSite *site, float spacing, Targets *targets,
                        RgDice *dice) {
    float nearest = INFINITY;
    RgVec3 nearest_at, toward_nearest;
    for (int i = 0; i < targets->count; i++) {
        RgVec3 at = glms_vec3_subs(glms_vec3_scale(rg_in_cube((uint32_t)i + 1), 2), 1);
        RgVec3 offset = glms_vec3_sub(glms_vec3_muladds(at, spacing, site->lattice_point), site->place);
        RgRay ray = {site->place, glms_vec3_normalize(offset), glms_vec3_norm(offset)};
        RgRayHit hit;
        bool hidden = rg_trace(tracer, ray, &hit);
        float weight = 0.1F + sqrtf((1 - fabsf(at.x)) * (1 - fabsf(at.y)) * (1 - fabsf(at.z)));
        targets->x[i] = at.x;
        targets->y[i] = at.y;
        targets->z[i] = at.z;
        targets->gain[i] = hidden ? weight : -targets->cost_of_cutting * weight;
        if (!hidden) continue;
        RgVec3 through = glms_vec3_divs(glms_vec3_sub(hit.place, site->lattice_point), spacing);
        offer_plane(targets, glms_vec3_negate(hit.normal), through, dice);
        targets->hits[targets->hit_count++] = through;
        RgRayHit back;
        RgRay return_ray = {glms_vec3_add(site->place, offset), glms_vec3_negate(ray.direction), ray.reach};
        if (!hit.finish->two_sided && rg_trace(tracer, return_ray, &back) && back.from_behind)
            targets->gain[i] *= worth_of_solid;
        if (hit.distance < nearest) {
            nearest = hit.distance;
            nearest_at = through;
            toward_nearest = ray.direction;
        }
    }
    // Seen from outside, no face of a corner hides it without cutting off much else.
    if (nearest < INFINITY) {
        if (targets->plane_count == MOST_CANDIDATES) targets->plane_count--;
        offer_plane(targets, toward_nearest, nearest_at, dice);
    }
}

static bool is_beyond(const Targets *targets, int i, RgVec4 plane) {
    return targets->x[i] * plane.x + targets->y[i] * plane.y + targets->z[i] * plane.z > plane.w;
}

// Takes the plane that does the most good, and leaves what it cuts off out of the later choices.
static RgVec4 choose_wall(Targets *targets) {
    const RgVec4 *best = NULL;
    float most = 0;
    for (const RgVec4 *plane = targets->planes; plane < targets->planes + targets->plane_count; plane++) {
        float gain = 0;
        for (int i = 0; i < targets->count; i++) gain += (float)is_beyond(targets, i, *plane) * targets->gain[i];
        if (gain <= most) continue;
        most = gain;
        best = plane;
    }
    if (!best) return (RgVec4){.w = INFINITY};
    for (int i = 0; i < targets->count; i++)
        if (is_beyond(targets, i, *best)) targets->gain[i] = 0;
    return *best;
}

// A buried probe is dark, and would blot any surface that it reached. So its walls close in until all that it sees
// lies beyond one, by `margin` cells.
static void close_in(RgVec4 walls[RG_PROBE_WALLS], const Targets *targets, float margin) {
    for (const RgVec3 *hit = targets->hits; hit < targets->hits + targets->hit_count; hit++) {
        RgVec4 *nearest = walls;
        float least = INFINITY;
        for (RgVec4 *wall = walls; wall < walls + RG_PROBE_WALLS; wall++) {
            float room = wall->w - glms_vec3_dot(glms_vec3(*wall), *hit);
            if (room >= least) continue;
            least = room;
            nearest = wall;
        }
        if (least > 0 && least < farthest_closing) nearest->w -= least;
    }
    for (int i = 0; i < RG_PROBE_WALLS; i++) walls[i].w -= margin;
}

static RgProbeWall pack_wall(RgVec4 wall) {
    return (RgProbeWall){{(int8_t)lroundf(wall.x * 127), (int8_t)lroundf(wall.y * 127), (int8_t)lroundf(wall.z * 127)},
                         (int8_t)lroundf(glm_clamp(wall.w * 64, -127, 127))};
}

static bool has_light_just_beyond(const RgBakeWork *work, const RgProbeSite *site, RgDice *dice) {
    for (int i = 0; i < LIGHT_SEEKERS; i++) {
        RgRay ray = {site->place, rg_dice_direction(dice), 2 * rg_brick_spacing(work->light, site->level)};
        RgRayHit hit;
        if (!rg_trace(work->tracer, ray, &hit) || !hit.finish->two_sided) continue;
        RgVec3 outward = glms_vec3_negate(hit.normal);
        ray = (RgRay){glms_vec3_muladds(outward, 0.005F, hit.place), rg_dice_bounce(dice, outward), INFINITY};
        if (rg_path_finds_light(work, ray, dice)) return true;
    }
    return false;
}

static bool is_dark(const RgProbe *probe) {
    return rg_probe_brightest_exponent(probe) == 0;
}

// Whether one of the probes that it shares a cell with stands in the open, and has under a quarter of its light.
static bool outshines_a_neighbor(const RgBakeWork *work, uint32_t number, float spacing) {
    const int four_times = 8; // Steps of an exponent.
    int own = rg_probe_brightest_exponent(&work->earlier[number]);
    for (int octant = 0; octant < 8; octant++) {
        RgVec3 place = work->sites[number].lattice_point;
        for (int axis = 0; axis < 3; axis++) place.raw[axis] += octant >> axis & 1 ? spacing / 2 : -spacing / 2;
        RgProbeCell cell = rg_probe_cell(work->light, rg_brick_at(work->light, place), place);
        for (int corner = 0; corner < 8; corner++) {
            uint32_t other = rg_cell_probe(&cell, corner);
            if (work->sites[other].side == RG_IN_FRONT &&
                rg_probe_brightest_exponent(&work->earlier[other]) + four_times < own)
                return true;
        }
    }
    return false;
}

// Deep in a cave its own few paths may all have missed the light.
static bool sees_a_lit_probe(const RgBakeWork *work, uint32_t number, RgDice *dice) {
    const RgProbeSite *site = &work->sites[number];
    for (int i = 0; i < LIGHT_SEEKERS; i++) {
        float distance = rg_dice_unit(dice) * RG_BRICK_CELLS * rg_brick_spacing(work->light, site->level);
        RgVec3 place = glms_vec3_muladds(rg_dice_direction(dice), distance, site->place);
        RgProbeCell cell = rg_probe_cell(work->light, rg_brick_at(work->light, place), place);
        uint32_t other = rg_cell_probe(&cell, i % 8);
        if (!is_dark(&work->earlier[other]) && rg_probes_see_each_other(work, number, other)) return true;
    }
    return false;
}

// Either side of a two-sided face may be the one that is seen, so there only darkness tells the inside of a solid.
static bool is_buried(const RgBakeWork *work, uint32_t number, RgDice *dice) {
    const RgProbeSite *site = &work->sites[number];
    if (site->side == RG_BURIED) return true;
    if (!is_dark(&work->earlier[number]) || sees_a_lit_probe(work, number, dice)) return false;
    return site->side == RG_BURIED_IF_DARK || has_light_just_beyond(work, site, dice);
}

void rg_probe_find_walls(const RgBakeWork *work, uint32_t number) {
    const RgProbeSite *site = &work->sites[number];
    RgProbe *probe = &work->light->probes.items[number];
    float spacing = rg_brick_spacing(work->light, site->level);
    RgDice dice = rg_dice(4, number);
    bool careful = spacing > careful_spacing && outshines_a_neighbor(work, number, spacing);
    Targets targets;
    targets.count = careful ? TARGETS : FEW_TARGETS;
    targets.cost_of_cutting = careful ? cost_of_cutting_by_a_room : usual_cost_of_cutting;
    targets.hit_count = targets.plane_count = targets.planes_seen = 0;
    look_around(work->tracer, site, spacing, &targets, &dice);
    probe->trust = is_buried(work, number, &dice) ? BURIED_TRUST : UINT8_MAX;
    RgVec4 walls[RG_PROBE_WALLS];
    for (int i = 0; i < RG_PROBE_WALLS; i++) walls[i] = choose_wall(&targets);
    if (probe->trust == BURIED_TRUST) close_in(walls, &targets, rg_baked_light_lift(work->light) / (2 * spacing));
    for (int i = 0; i < RG_PROBE_WALLS; i++) probe->walls[i] = pack_wall(walls[i]);
}
