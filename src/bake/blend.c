// Mixes probes with those around them: to even out noise, and to close the seams between bricks of two sizes.
#include "bake/work.h"

// A probe with this much noise counts no more than each pair of its neighbors.
static const float plain_noise = 0.08F;

typedef struct {
    RgLightCube cubes[RG_SHARE_COUNT];
    float total;
} Mix;

static void mix_in(Mix *mix, const RgProbe *probe, float weight) {
    for (int share = 0; share < RG_SHARE_COUNT; share++)
        rg_cube_add_packed(&mix->cubes[share], &probe->shares[share], glms_vec3_fill(weight));
    mix->total += weight;
}

static void store(Mix *mix, RgProbe *probe) {
    for (int share = 0; share < RG_SHARE_COUNT; share++) {
        RgLightCube *cube = &mix->cubes[share];
        for (int face = 0; face < RG_PROBE_FACES; face++)
            cube->faces[face] = glms_vec3_divs(cube->faces[face], mix->total);
        probe->shares[share] = rg_cube_pack(cube);
    }
}

bool rg_probes_see_each_other(const RgBakeWork *work, uint32_t a, uint32_t b) {
    return rg_places_see_each_other(work->tracer, work->sites[a].place, work->sites[b].place);
}

// One of the eight bricks that meet at a lattice point. Several may be the same.
static uint32_t brick_beside(const RgBakedLight *light, RgVec3 point, int corner) {
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] += corner >> axis & 1 ? light->spacing / 2 : -light->spacing / 2;
    return rg_brick_at(light, point);
}

// The probe of this level at a lattice point, if there is one.
static bool probe_at(const RgBakeWork *work, RgVec3 point, uint16_t level, uint32_t *number) {
    const RgBakedLight *light = work->light;
    for (int beside = 0; beside < 8; beside++) {
        uint32_t brick = brick_beside(light, point, beside);
        if (light->bricks.items[brick].level != level) continue;
        RgProbeCell cell = rg_probe_cell(light, brick, point);
        *number =
            rg_cell_probe(&cell, (cell.within.x > 0.5F) | (cell.within.y > 0.5F) << 1 | (cell.within.z > 0.5F) << 2);
        return glms_vec3_distance(work->sites[*number].lattice_point, point) < light->spacing / 2;
    }
    return false;
}

static float brightness_of(const RgProbe *probe) {
    float sum = 0;
    for (int share = 0; share < RG_SHARE_COUNT; share++) sum += rg_exponent_scale(probe->shares[share].exponent);
    return sum;
}

// Neighbors count in opposite pairs, which keeps a steady slope of light as it is.
void rg_probe_smooth(const RgBakeWork *work, uint32_t number) {
    const RgProbeSite *site = &work->sites[number];
    const RgProbe *own = &work->earlier[number];
    if (site->noise == 0 || own->trust < UINT8_MAX) return;
    float spacing = rg_brick_spacing(work->light, site->level), strength = glm_min(site->noise / plain_noise, 1.5F);
    Mix mix = {0};
    mix_in(&mix, own, 1);
    // Half of the 26 places around it.
    for (int i = 0; i < 13; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        RgVec3 step = rg_vec3((float)x, (float)y, (float)z);
        uint32_t pair[2];
        bool usable = true;
        for (int side = 0; usable && side < 2; side++)
            usable = probe_at(work, glms_vec3_muladds(step, side ? spacing : -spacing, site->lattice_point),
                              site->level, &pair[side]) &&
                     work->sites[pair[side]].noise > 0 && rg_probes_see_each_other(work, number, pair[side]);
        if (!usable) continue;
        const RgProbe *a = &work->earlier[pair[0]], *b = &work->earlier[pair[1]];
        float bend = logf((brightness_of(a) + brightness_of(b)) / (2 * brightness_of(own))) / (0.15F + 3 * site->noise);
        float weight = strength * strength * expf(-bend * bend) / (2 * glms_vec3_norm2(step));
        mix_in(&mix, a, weight);
        mix_in(&mix, b, weight);
    }
    store(&mix, &work->light->probes.items[number]);
}

// Returns false if no coarser brick touches the probe, or if that one's probes do not all see it.
static bool find_coarser(const RgBakeWork *work, uint32_t number, RgProbeCell *cell) {
    const RgBakedLight *light = work->light;
    const RgProbeSite *site = &work->sites[number];
    uint16_t level = site->level;
    for (int beside = 0; beside < 8; beside++) {
        uint32_t brick = brick_beside(light, site->lattice_point, beside);
        if (light->bricks.items[brick].level <= level) continue;
        level = light->bricks.items[brick].level;
        *cell = rg_probe_cell(light, brick, site->lattice_point);
    }
    if (level == site->level) return false;
    float seen = 0;
    for (int corner = 0; corner < 8; corner++) {
        float nearness = rg_cell_nearness(cell, corner);
        if (nearness > 1e-3F && rg_probes_see_each_other(work, number, rg_cell_probe(cell, corner))) seen += nearness;
    }
    return seen > 0.99F;
}

bool rg_probe_follows_coarser(const RgBakeWork *work, uint32_t probe) {
    RgProbeCell cell;
    return find_coarser(work, probe, &cell);
}

// Probes are numbered from the coarsest, so each follows ones that are final.
void rg_bake_close_seams(RgBakeWork *work) {
    RgProbe *probes = work->light->probes.items;
    for (uint32_t number = 0; number < work->light->probes.count; number++) {
        RgProbeCell cell;
        if (!find_coarser(work, number, &cell)) continue;
        Mix mix = {0};
        for (int corner = 0; corner < 8; corner++) {
            float nearness = rg_cell_nearness(&cell, corner);
            uint32_t other = rg_cell_probe(&cell, corner);
            if (nearness > 1e-3F && rg_probes_see_each_other(work, number, other))
                mix_in(&mix, &probes[other], nearness);
        }
        store(&mix, &probes[number]);
    }
}
