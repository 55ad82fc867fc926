#include "bake/sources.h"

#include "world/object.h"

enum { SKY_TAPS = 4, MOST_CELLS_A_SIDE = 48 };

static const float smallest_cell = 2; // Meters.
// A lamp nearer than this to a surface counts as this far, or the speck under it would mottle the probes around.
static const float nearest_lamp = 0.15F;

static RgVec3 octahedral_direction(float x, float z) {
    float y = 1 - fabsf(x) - fabsf(z), fold = glm_max(-y, 0);
    return glms_vec3_normalize(rg_vec3(x - copysignf(fold, x), y, z - copysignf(fold, z)));
}

RgVec3 rg_sources_sky(const RgSources *sources, RgVec3 direction) {
    RgVec3 at = glms_vec3_scale(direction, 1 / (fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z)));
    float fold = glm_max(-at.y, 0), half = RG_SKY_MAP_SIDE * 0.4999F;
    int x = (int)((at.x + copysignf(fold, at.x) + 1) * half), z = (int)((at.z + copysignf(fold, at.z) + 1) * half);
    return sources->sky[z * RG_SKY_MAP_SIDE + x];
}

static void draw_sky(RgSources *sources, const RgSkyLight *sky, const RgEnvironment *environment) {
    RgMat3 colors = glms_mat3_scale(rg_sky_colors(sky, environment), 1.0F / (SKY_TAPS * SKY_TAPS));
    RgQuat into_sky = glms_quatv(-glm_rad(environment->sky_rotation), rg_vec3(0, 1, 0));
    int side = RG_SKY_MAP_SIDE * SKY_TAPS;
    for (int z = 0; z < side; z++) {
        for (int x = 0; x < side; x++) {
            RgVec3 direction =
                octahedral_direction((float)(2 * x + 1 - side) / (float)side, (float)(2 * z + 1 - side) / (float)side);
            RgVec3 *texel = &sources->sky[z / SKY_TAPS * RG_SKY_MAP_SIDE + x / SKY_TAPS];
            *texel = glms_vec3_add(*texel,
                                   glms_mat3_mulv(colors, rg_sky_stored(sky, glms_quat_rotatev(into_sky, direction))));
        }
    }
}

// In play its share is scaled by the sky of the moment over this one, so a color that it lacks is baked as even light.
static void gather_sky(RgSources *sources, const RgWorld *world) {
    RgEnvironment environment = *rg_world_environment(world);
    environment.sky_intensity = environment.ambient = 1;
    RgSkyLight sky = {0};
    RgError err;
    if (!rg_sky_light_load(&sky, &environment, rg_world_game_folder(world), &err))
        rg_report_error(rg_world_report(world), RG_PROBLEM, &err);
    sources->sky = RG_NEW(RgVec3, (size_t)RG_SKY_MAP_SIDE * RG_SKY_MAP_SIDE);
    draw_sky(sources, &sky, &environment);
    RgVec4 terms[RG_HARMONIC_TERMS];
    rg_sky_ambient(&sky, &environment, terms);
    sources->sky_cube = rg_baked_sky_cube(terms, glms_quat_identity());
    rg_sky_light_free(&sky);
    for (int color = 0; color < 3; color++) {
        float faintest = INFINITY;
        for (int face = 0; face < RG_PROBE_FACES; face++)
            faintest = fminf(faintest, sources->sky_cube.faces[face].raw[color]);
        if (faintest > 1e-5F) continue;
        for (int face = 0; face < RG_PROBE_FACES; face++) sources->sky_cube.faces[face].raw[color] = 1;
        for (int i = 0; i < RG_SKY_MAP_SIDE * RG_SKY_MAP_SIDE; i++) sources->sky[i].raw[color] = 1;
    }
}

static void fill_cell(const RgSources *sources, RgLampCell *cell, RgVec3 center, RgVec3 half_size) {
    float strengths[RG_LAMPS_IN_CELL];
    for (uint32_t i = 0; i < sources->lamps.count; i++) {
        const RgShine *lamp = &sources->lamps.items[i];
        RgVec3 beyond = glms_vec3_sub(glms_vec3_abs(glms_vec3_sub(lamp->position, center)), half_size);
        float square = glms_vec3_norm2(glms_vec3_maxv(beyond, glms_vec3_zero()));
        if (square >= lamp->range * lamp->range) continue;
        float strength = glms_vec3_max(lamp->light) / (square + 1);
        uint32_t rank = cell->count;
        if (cell->count < RG_LAMPS_IN_CELL) cell->count++;
        for (; rank > 0 && strengths[rank - 1] < strength; rank--) {
            if (rank == RG_LAMPS_IN_CELL) continue;
            strengths[rank] = strengths[rank - 1];
            cell->lamps[rank] = cell->lamps[rank - 1];
        }
        if (rank == RG_LAMPS_IN_CELL) continue;
        strengths[rank] = strength;
        cell->lamps[rank] = i;
    }
}

// The grid spans the lamps themselves and a little more. Its outer cells serve all that lies beyond.
static void sort_lamps(RgSources *sources) {
    sources->reach = rg_box_empty();
    RG_EACH (lamp, sources->lamps) sources->reach = rg_box_add(sources->reach, lamp->position);
    sources->reach.min = glms_vec3_subs(sources->reach.min, smallest_cell);
    sources->reach.max = glms_vec3_adds(sources->reach.max, smallest_cell);
    RgVec3 extent = glms_vec3_sub(sources->reach.max, sources->reach.min), size;
    float side = fmaxf(smallest_cell, glms_vec3_max(extent) / MOST_CELLS_A_SIDE);
    for (int axis = 0; axis < 3; axis++) {
        sources->sides[axis] = (int)fmaxf(extent.raw[axis] / side, 1);
        size.raw[axis] = fmaxf(extent.raw[axis], smallest_cell) / (float)sources->sides[axis];
    }
    sources->cells_per_meter = glms_vec3_div(glms_vec3_one(), size);
    int count = sources->sides[0] * sources->sides[1] * sources->sides[2];
    sources->cells = RG_NEW(RgLampCell, (size_t)count);
    for (int i = 0; i < count; i++) {
        RgVec3 at;
        for (int axis = 0, rest = i; axis < 3; rest /= sources->sides[axis++])
            at.raw[axis] = (float)(rest % sources->sides[axis]) + 0.5F;
        fill_cell(sources, &sources->cells[i], glms_vec3_muladd(at, size, sources->reach.min),
                  glms_vec3_scale(size, 0.5F));
    }
}

static int brighter_first(const void *a, const void *b) {
    return RG_COMPARE(glms_vec3_max(((const RgShine *)b)->light), glms_vec3_max(((const RgShine *)a)->light));
}

void rg_sources_gather(RgSources *sources, const RgWorld *world, const RgBakeInput *input, RgPoint origin) {
    gather_sky(sources, world);
    RG_EACH (id, input->lights) {
        RgShine shine = rg_shine_of(world, rg_object_get(world, *id), origin);
        if (!(glms_vec3_max(shine.light) > 0)) continue;
        if (shine.kind == RG_LIGHT_SUN && glms_vec3_norm2(shine.back) > 0.5F) RG_PUSH(sources->suns, shine);
        if (shine.kind != RG_LIGHT_SUN && glms_vec3_norm(shine.position) < 1e8F) RG_PUSH(sources->lamps, shine);
    }
    RG_SORT(sources->suns, brighter_first);
    if (sources->lamps.count) sort_lamps(sources);
}

void rg_sources_free(RgSources *sources) {
    free(sources->sky);
    free(sources->suns.items);
    free(sources->lamps.items);
    free(sources->cells);
}

static bool is_shaded(const RgTracer *tracer, const RgShine *shine, RgRay ray, RgDice *dice) {
    ray.chance = rg_dice_bits(dice) | 1;
    return shine->casts_shadow && rg_trace_shadow(tracer, ray);
}

RgVec3 rg_sources_sunlight(const RgSources *sources, const RgTracer *tracer, const RgRayHit *hit, RgDice *dice) {
    RgVec3 light = glms_vec3_zero();
    RG_EACH (sun, sources->suns) {
        float facing = glms_vec3_dot(sun->back, hit->normal);
        if (facing > 0 && !is_shaded(tracer, sun, (RgRay){hit->place, sun->back, INFINITY}, dice))
            light = glms_vec3_muladds(sun->light, facing / GLM_PIf, light);
    }
    return light;
}

// One lamp stands for all, chosen by how much it would give if nothing were in the way.
RgVec3 rg_sources_lamplight(const RgSources *sources, const RgTracer *tracer, const RgRayHit *hit, RgDice *dice) {
    if (!sources->cells) return glms_vec3_zero();
    RgVec3 at = glms_vec3_mul(glms_vec3_sub(hit->place, sources->reach.min), sources->cells_per_meter);
    int number = 0;
    for (int axis = 2; axis >= 0; axis--)
        number = number * sources->sides[axis] + (int)glm_clamp(at.raw[axis], 0, (float)sources->sides[axis] - 1);
    const RgLampCell *cell = &sources->cells[number];
    float sums[RG_LAMPS_IN_CELL], total = 0;
    RgRay ray = {hit->place};
    for (uint32_t i = 0; i < cell->count; i++) {
        const RgShine *lamp = &sources->lamps.items[cell->lamps[i]];
        float share =
            glm_min(rg_shine_at(lamp, hit->place, &ray.direction, &ray.reach), 1 / (nearest_lamp * nearest_lamp));
        total += share * glm_max(glms_vec3_dot(ray.direction, hit->normal), 0) * glms_vec3_max(lamp->light);
        sums[i] = total;
    }
    if (!(total > 0)) return glms_vec3_zero();
    uint32_t chosen = 0;
    for (float drawn = rg_dice_unit(dice) * total; chosen + 1 < cell->count && sums[chosen] <= drawn;) chosen++;
    const RgShine *lamp = &sources->lamps.items[cell->lamps[chosen]];
    rg_shine_at(lamp, hit->place, &ray.direction, &ray.reach);
    ray.reach = glm_max(ray.reach - 0.04F, 0); // Its shadow maps begin as far from it.
    if (is_shaded(tracer, lamp, ray, dice)) return glms_vec3_zero();
    return glms_vec3_scale(lamp->light, total / (GLM_PIf * glms_vec3_max(lamp->light)));
}
