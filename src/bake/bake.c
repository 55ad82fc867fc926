// The order of a bake.
#include "bake/work.h"
#include "base/jobs.h"

enum { PROBES_A_TURN = 256 }; // For each core, between two reports of progress.

// A level gets this many probes for each meter across it, within these limits.
static const float probes_per_meter = 700, fewest_probes = 50000, most_probes = 400000;

typedef struct {
    void (*job)(const RgBakeWork *work, uint32_t probe);
    float done; // About the share of a bake's time that has passed by its end.
} Step;

typedef struct {
    RgBakeWork *work;
    const Step *step;
    uint32_t first;
} Turn;

static void take_probe(void *user, uint32_t index) {
    const Turn *turn = user;
    turn->step->job(turn->work, turn->first + index);
}

static bool goes_on(RgBakeProgress progress, float done, RgError *err) {
    return !progress.report || progress.report(progress.user, done) ||
           rg_fail(err, (RgWhere){0}, "the bake was cancelled, and nothing was changed");
}

static bool light_probes(RgBakeWork *work, RgBakeProgress progress, RgError *err) {
    static const Step steps[] = {{rg_probe_settle, 0.05F}, {rg_probe_sketch, 0.2F},  {rg_probe_find_walls, 0.35F},
                                 {rg_probe_spread, 0.45F}, {rg_probe_gather, 0.97F}, {rg_probe_smooth, 0.99F}};
    uint32_t count = work->light->probes.count, stride = PROBES_A_TURN * rg_core_count();
    float before = 0.02F;
    for (const Step *step = steps; step < steps + RG_COUNT(steps); before = step++->done) {
        memcpy(work->earlier, work->light->probes.items, count * sizeof(RgProbe));
        for (Turn turn = {work, step}; turn.first < count; turn.first += stride) {
            if (!goes_on(progress, glm_lerp(before, step->done, (float)turn.first / (float)count), err)) return false;
            rg_parallel_for(count - turn.first < stride ? count - turn.first : stride, take_probe, &turn);
        }
    }
    rg_bake_close_seams(work);
    return goes_on(progress, 1, err);
}

static uint32_t probe_budget(const RgBakedLight *light, const RgEnvironment *environment) {
    if (environment->bake_probes) return (uint32_t)environment->bake_probes;
    if (environment->bake_spacing > 0) return (uint32_t)most_probes;
    return (uint32_t)glm_clamp(probes_per_meter * glms_vec3_max(rg_baked_light_extent(light)), fewest_probes,
                               most_probes);
}

static bool place_probes(RgBakeWork *work, const RgEnvironment *environment, RgError *err) {
    RgBakedLight *light = work->light;
    rg_bake_bricks(work, probe_budget(light, environment));
    if (!rg_baked_light_index(light))
        return rg_fail(err, (RgWhere){0}, "the level is too intricate to bake; raise `bake_spacing`");
    work->sites = RG_NEW(RgProbeSite, light->probes.count);
    work->earlier = RG_NEW(RgProbe, light->probes.count);
    for (uint32_t i = 0; i < light->lattice.count; i++) {
        RgBrick brick = light->bricks.items[i / RG_BRICK_PROBES];
        work->sites[light->lattice.items[i]] =
            (RgProbeSite){rg_brick_place(light, brick, (int)(i % RG_BRICK_PROBES)), .level = brick.level};
    }
    return true;
}

static void note_sources(RgBakedLight *light, const RgSources *sources) {
    light->sky = sources->sky_cube;
    RG_EACH (sun, sources->suns) light->sun = glms_vec3_add(light->sun, sun->light);
    if (sources->suns.count) light->sun_toward = sources->suns.items[0].back;
}

RgBakedLight *rg_bake(const RgWorld *world, RgBakeProgress progress, RgError *err) {
    const RgEnvironment *environment = rg_world_environment(world);
    RgBakeInput input = rg_bake_input(world, (RgObjectId){0});
    RgBakedLight *light = RG_NEW(RgBakedLight, 1);
    RgBakeWork work = {light, .quality = environment->bake_quality, .spacing_is_set = environment->bake_spacing > 0};
    light->fingerprint = rg_bake_fingerprint(world, (RgObjectId){0});
    bool ok = goes_on(progress, 0, err) &&
              (rg_bake_frame(light, world, &input) ||
               rg_fail(err, (RgWhere){0}, "there is nothing to bake; a level needs a visible mesh that stands still"));
    if (ok) work.tracer = rg_tracer_create(world, &input, light->corner, err);
    if (work.tracer) {
        rg_sources_gather(&work.sources, world, &input, light->corner);
        note_sources(light, &work.sources);
    }
    ok = work.tracer && place_probes(&work, environment, err) && light_probes(&work, progress, err);
    free(work.sites);
    free(work.earlier);
    rg_sources_free(&work.sources);
    rg_tracer_destroy(work.tracer);
    rg_bake_input_free(&input);
    if (ok) return light;
    rg_baked_light_free(light);
    return NULL;
}
