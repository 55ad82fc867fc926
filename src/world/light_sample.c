// The light at a point, worked out as the shaders do but with no renderer.
#include "world/internal.h"
#include "world/shine.h"

// A baked sun shadow is used while the sun stands within about 5 degrees of where it did.
static const float same_sun_cosine = 0.996F;
static const float sun_distance = 2000; // Meters in which something can shade a point.

typedef struct {
    RgVec3 ambient;
    float sunlit;
} Baked;

static Baked blend_probes(const RgLightVolume *volume, const RgLightSources *sources, RgVec3 place) {
    const RgBakedLight *light = volume->light;
    RgShareScales scales = rg_share_scales(volume, sources);
    RgProbeCell cell = rg_probe_cell(light, rg_brick_at(light, place), place);
    Baked sum = {0};
    float total = 1e-30F;
    for (int corner = 0; corner < 8; corner++) {
        const RgProbe *probe = &light->probes.items[rg_cell_probe(&cell, corner)];
        float weight = rg_cell_nearness(&cell, corner) * rg_cell_visibility(&cell, corner, probe);
        RgLightCube cube = rg_probe_light(probe, &scales);
        for (int face = 0; face < RG_PROBE_FACES; face++)
            sum.ambient = glms_vec3_muladds(cube.faces[face], weight / RG_PROBE_FACES, sum.ambient);
        sum.sunlit += weight * (float)probe->sunlit / 255;
        total += weight;
    }
    return (Baked){glms_vec3_divs(sum.ambient, total), sum.sunlit / total};
}

static Baked blend_volumes(const RgWorld *world, const RgLightSources *sources, RgPoint position, RgVec3 sun_toward) {
    Baked sum = {0};
    float rest = 1;
    RG_EACH (volume, world->light.volumes) {
        RgVec3 place = rg_light_volume_place(volume, position);
        float inside = glms_vec3_min(glms_vec3_minv(place, glms_vec3_sub(rg_baked_light_extent(volume->light), place)));
        if (!(inside > 0) || !world->environment.baked_light) continue;
        float share = rest * glm_smoothstep(0, volume->light->fade, inside);
        Baked baked = blend_probes(volume, sources, place);
        RgVec3 baked_toward = glms_quat_rotatev(volume->rotation, volume->light->sun_toward);
        sum.ambient = glms_vec3_muladds(baked.ambient, share, sum.ambient);
        sum.sunlit += share * (glms_vec3_dot(baked_toward, sun_toward) > same_sun_cosine ? baked.sunlit : 1);
        rest -= share;
    }
    return (Baked){glms_vec3_muladds(glms_vec3(sources->sky_terms[0]), rest, sum.ambient), sum.sunlit + rest};
}

static void follow_sky(RgWorld *world) {
    RgWorldLight *light = &world->light;
    if (light->sky_name && strcmp(light->sky_name, world->environment.sky_image) == 0) return;
    free(light->sky_name);
    light->sky_name = rg_copy_text(world->environment.sky_image);
    RgError err;
    if (!rg_sky_light_load(&light->sky, &world->environment, rg_world_game_folder(world), &err))
        rg_report_error(world->report, RG_PROBLEM, &err);
}

RgVec3 rg_light_sample(RgWorld *world, RgPoint position, const RgShadowTest *shadows) {
    follow_sky(world);
    RgVec3 suns = glms_vec3_zero(), direct = glms_vec3_zero(), main_direct = glms_vec3_zero();
    RgShine main_sun = {0};
    for (uint32_t slot = 1; slot < world->links.count; slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (!object || !rg_object_shines(object)) continue;
        RgShine shine = rg_shine_of(world, object, position);
        RgVec3 toward;
        float distance;
        RgVec3 light = glms_vec3_scale(shine.light, rg_shine_at(&shine, glms_vec3_zero(), &toward, &distance));
        if (!shadows || !(glms_vec3_max(light) > 0) ||
            (shine.casts_shadow && shadows->blocked(shadows->user, position, toward, fminf(distance, sun_distance))))
            light = glms_vec3_zero();
        if (shine.kind == RG_LIGHT_SUN) suns = glms_vec3_add(suns, shine.light);
        if (shine.kind == RG_LIGHT_SUN && glms_vec3_max(shine.light) > glms_vec3_max(main_sun.light)) {
            main_sun = shine;
            main_direct = shine.casts_shadow ? light : glms_vec3_zero();
        }
        direct = glms_vec3_add(direct, light);
    }
    RgLightSources sources = rg_light_sources(&world->light.sky, &world->environment, suns);
    Baked baked = blend_volumes(world, &sources, position, main_sun.back);
    direct = glms_vec3_maxv(glms_vec3_muladds(main_direct, baked.sunlit - 1, direct), glms_vec3_zero());
    // A ball catches a beam on a quarter of its area.
    return glms_vec3_muladds(direct, 1 / (4 * GLM_PIf), baked.ambient);
}
