// Traces the light that arrives at a probe. A sketch follows a few paths through all their bounces. The many rays of
// the final pass then need only the direct light where they land, and read the rest from the sketch.
#include "bake/work.h"

enum { SKETCH_PATHS = 32, FEWEST_RAYS = 128, MOST_RAYS = 1024, MOST_BOUNCES = 256, SKETCH_TRIES = 6, SUN_RAYS = 4 };

// Rays for each unit of variance over the squared mean.
static const float rays_per_variance = 300;
// Holds the time of a large level down, at the price of noise in its darkest places.
static const float most_rays_in_all = 7e7F;

// Whose light a path is for.
typedef struct {
    const RgBakeWork *work;
    bool uses_sketch;
    int plausible_exponent; // A sketched probe that is brighter may be shining through a wall.
} Path;

typedef struct {
    RgVec3 shares[RG_SHARE_COUNT];
} Radiance;

int rg_probe_brightest_exponent(const RgProbe *probe) {
    int most = 0;
    for (int share = 0; share < RG_SHARE_COUNT; share++)
        if (probe->shares[share].exponent > most) most = probe->shares[share].exponent;
    return most;
}

// Draws one of the probes around the hit, by its weight. Returns false if none seems to see it.
static bool read_sketch(const Path *path, const RgRayHit *hit, RgDice *dice, RgVec3 carried, Radiance *sum) {
    const RgBakeWork *work = path->work;
    const RgBakedLight *light = work->light;
    RgVec3 place = glms_vec3_muladds(hit->normal, rg_baked_light_lift(light), hit->place);
    if (glms_vec3_min(glms_vec3_minv(place, glms_vec3_sub(rg_baked_light_extent(light), place))) < 0) return false;
    RgProbeCell cell = rg_probe_cell(light, rg_brick_at(light, place), place);
    for (int i = 0; i < SKETCH_TRIES; i++) {
        int corner = 0;
        uint32_t bits = rg_dice_bits(dice);
        for (int axis = 0; axis < 3; axis++, bits >>= 8)
            corner |= ((float)(bits & 255) < cell.within.raw[axis] * 256) << axis;
        uint32_t number = rg_cell_probe(&cell, corner);
        const RgProbe *probe = &work->earlier[number];
        if ((float)bits + 1 > rg_cell_visibility(&cell, corner, probe) * 512) continue;
        if (rg_probe_brightest_exponent(probe) > path->plausible_exponent &&
            !rg_places_see_each_other(work->tracer, hit->place, work->sites[number].place))
            continue;
        float weights[RG_PROBE_FACES];
        rg_cube_weights(hit->normal, weights);
        for (int share = 0; share < RG_SHARE_COUNT; share++) {
            const RgPackedCube *cube = &probe->shares[share];
            if (!cube->exponent) continue;
            RgVec3 arriving = glms_vec3_zero();
            for (int face = 0; face < RG_PROBE_FACES; face++) {
                RgVec3 roots = rg_vec3(cube->faces[face][0], cube->faces[face][1], cube->faces[face][2]);
                arriving = glms_vec3_muladds(glms_vec3_mul(roots, roots), weights[face], arriving);
            }
            sum->shares[share] = glms_vec3_muladds(glms_vec3_mul(arriving, carried),
                                                   rg_exponent_scale(cube->exponent) / (255 * 255), sum->shares[share]);
        }
        return true;
    }
    return false;
}

static Radiance follow_path(const Path *path, RgRay ray, RgDice *dice) {
    const RgBakeWork *work = path->work;
    Radiance sum = {0};
    RgVec3 carried = glms_vec3_one(), *lamps = &sum.shares[RG_SHARE_LAMPS], *sun = &sum.shares[RG_SHARE_SUN];
    for (int bounce = 0; bounce < MOST_BOUNCES; bounce++) {
        RgRayHit hit;
        ray.chance = rg_dice_bits(dice) | 1;
        if (!rg_trace(work->tracer, ray, &hit)) {
            sum.shares[RG_SHARE_SKY] = glms_vec3_mul(carried, rg_sources_sky(&work->sources, ray.direction));
            break;
        }
        RgSpotColors colors = rg_finish_colors(hit.finish, hit.spot, hit.place, hit.normal);
        if (!hit.from_behind || hit.finish->two_sided) *lamps = glms_vec3_muladd(carried, colors.emission, *lamps);
        carried = glms_vec3_mul(carried, colors.albedo);
        *sun = glms_vec3_muladd(carried, rg_sources_sunlight(&work->sources, work->tracer, &hit, dice), *sun);
        *lamps = glms_vec3_muladd(carried, rg_sources_lamplight(&work->sources, work->tracer, &hit, dice), *lamps);
        if (path->uses_sketch && read_sketch(path, &hit, dice, carried, &sum)) break;
        // Russian roulette: the paths that go on carry the light of those that end.
        float survival = glm_min(2 * glms_vec3_max(carried), 1);
        if (rg_dice_unit(dice) >= survival) break;
        carried = glms_vec3_divs(carried, survival);
        ray = (RgRay){hit.place, rg_dice_bounce(dice, hit.normal), INFINITY};
    }
    return sum;
}

bool rg_path_finds_light(const RgBakeWork *work, RgRay ray, RgDice *dice) {
    Radiance radiance = follow_path(&(Path){work}, ray, dice);
    for (int share = 0; share < RG_SHARE_COUNT; share++)
        if (glms_vec3_max(radiance.shares[share]) > 0) return true;
    return false;
}

typedef struct {
    RgLightCube cubes[RG_SHARE_COUNT];
    float weights[RG_PROBE_FACES];
    float sum, squares; // Of the rays' brightness.
    RgSpread spread;
    RgDice dice;
} Tally;

static Tally start_tally(uint64_t purpose, uint32_t number) {
    Tally tally = {.dice = rg_dice(purpose, number)};
    tally.spread = rg_spread_start(&tally.dice);
    return tally;
}

static void cast_up_to(const RgBakeWork *work, uint32_t probe, uint32_t count, bool uses_sketch, Tally *tally) {
    const int twice = 4; // Steps of an exponent.
    Path path = {work, uses_sketch, rg_probe_brightest_exponent(&work->earlier[probe]) + twice};
    RgVec3 from = work->sites[probe].place;
    while (tally->spread.count < count) {
        RgVec3 direction = rg_spread_next(&tally->spread), all = glms_vec3_zero();
        Radiance radiance = follow_path(&path, (RgRay){from, direction, INFINITY}, &tally->dice);
        for (int axis = 0; axis < 3; axis++) {
            int face = 2 * axis + (direction.raw[axis] < 0);
            float facing = fabsf(direction.raw[axis]);
            tally->weights[face] += facing;
            for (int share = 0; share < RG_SHARE_COUNT; share++)
                tally->cubes[share].faces[face] =
                    glms_vec3_muladds(radiance.shares[share], facing, tally->cubes[share].faces[face]);
        }
        for (int share = 0; share < RG_SHARE_COUNT; share++) all = glms_vec3_add(all, radiance.shares[share]);
        float brightness = all.x + all.y + all.z;
        tally->sum += brightness;
        tally->squares += brightness * brightness;
    }
}

// Over the squared mean.
static float variance_of(const Tally *tally) {
    float mean = tally->sum / (float)tally->spread.count;
    return mean > 1e-9F ? glm_max(tally->squares / (tally->sum * mean) - 1, 0) : 0;
}

static void store(Tally *tally, RgProbe *probe) {
    for (int share = 0; share < RG_SHARE_COUNT; share++) {
        RgLightCube *cube = &tally->cubes[share];
        for (int face = 0; face < RG_PROBE_FACES; face++)
            cube->faces[face] = glms_vec3_divs(cube->faces[face], tally->weights[face]);
        probe->shares[share] = rg_cube_pack(cube);
    }
}

void rg_probe_sketch(const RgBakeWork *work, uint32_t number) {
    RgProbe *probe = &work->light->probes.items[number];
    RgVec3 place = work->sites[number].place;
    Tally tally = start_tally(2, number);
    cast_up_to(work, number, SKETCH_PATHS, false, &tally);
    store(&tally, probe);
    int lit = 0;
    for (int i = 0; i < SUN_RAYS && work->sources.suns.count; i++)
        lit += !rg_trace_shadow(work->tracer,
                                (RgRay){place, work->light->sun_toward, INFINITY, rg_dice_bits(&tally.dice) | 1});
    probe->sunlit = (uint8_t)(lit * UINT8_MAX / SUN_RAYS);
}

void rg_probe_spread(const RgBakeWork *work, uint32_t number) {
    RgProbe *probe = &work->light->probes.items[number];
    if (probe->trust < UINT8_MAX) return;
    Tally tally = start_tally(5, number);
    cast_up_to(work, number, SKETCH_PATHS, true, &tally);
    store(&tally, probe);
}

void rg_probe_gather(const RgBakeWork *work, uint32_t number) {
    if (rg_probe_follows_coarser(work, number)) return;
    RgProbeSite *site = &work->sites[number];
    RgProbe *probe = &work->light->probes.items[number];
    float most = glm_min(MOST_RAYS, most_rays_in_all / (float)work->light->probes.count) * work->quality;
    if (probe->trust < UINT8_MAX) most /= 8;
    Tally tally = start_tally(3, number);
    cast_up_to(work, number, probe->trust < UINT8_MAX ? FEWEST_RAYS / 4 : FEWEST_RAYS, true, &tally);
    while (1.5F * (float)tally.spread.count < glm_min(most, variance_of(&tally) * rays_per_variance * work->quality))
        cast_up_to(work, number, 2 * tally.spread.count, true, &tally);
    site->noise = sqrtf(variance_of(&tally) / (float)tally.spread.count);
    store(&tally, probe);
}
