#include "world/light_volumes.h"

#include "world/internal.h"

static int smaller_first(const void *first, const void *second) {
    const RgLightVolume *a = first, *b = second;
    RgVec3 a_size = rg_baked_light_extent(a->light), b_size = rg_baked_light_extent(b->light);
    int order = RG_COMPARE(a_size.x * a_size.z, b_size.x * b_size.z);
    return order ? order : RG_COMPARE(a->id, b->id);
}

uint32_t rg_light_volume_add(RgWorld *world, RgBakedLight *light, RgPoint origin, RgQuat rotation) {
    RgAffine scene = rg_affine_from_pose(&(RgPose){origin, rotation, {{1, 1, 1}}});
    uint32_t id = ++world->light.last_id;
    RG_PUSH(world->light.volumes, (RgLightVolume){id, light, rg_affine_apply(&scene, light->corner), rotation});
    RG_SORT(world->light.volumes, smaller_first);
    return id;
}

void rg_light_volume_remove(RgWorld *world, uint32_t id) {
    uint32_t kept = 0;
    RG_EACH (volume, world->light.volumes) {
        if (volume->id == id) rg_baked_light_free(volume->light);
        else world->light.volumes.items[kept++] = *volume;
    }
    world->light.volumes.count = kept;
}

const RgLightVolumes *rg_light_volumes(const RgWorld *world) {
    return &world->light.volumes;
}

RgVec3 rg_light_volume_place(const RgLightVolume *volume, RgPoint position) {
    return glms_quat_rotatev(glms_quat_conjugate(volume->rotation), rg_point_sub(position, volume->corner));
}

void rg_world_light_clear(RgWorld *world) {
    RG_EACH (volume, world->light.volumes) rg_baked_light_free(volume->light);
    free(world->light.volumes.items);
    free(world->light.sky_name);
    rg_sky_light_free(&world->light.sky);
    world->light = (RgWorldLight){.last_id = world->light.last_id};
}

RgLightSources rg_light_sources(const RgSkyLight *sky, const RgEnvironment *environment, RgVec3 sun) {
    // Whoever turns `ambient` down wants dark shadows, with no bounce either.
    RgLightSources sources = {.sun = sun, .lamps = environment->baked_lamps, .bounce = fminf(environment->ambient, 1)};
    rg_sky_ambient(sky, environment, sources.sky_terms);
    return sources;
}

RgLightCube rg_baked_sky_cube(const RgVec4 sky_terms[RG_HARMONIC_TERMS], RgQuat rotation) {
    RgLightCube cube;
    for (int face = 0; face < RG_PROBE_FACES; face++) {
        RgVec3 normal = glms_vec3_zero();
        normal.raw[face / 2] = face % 2 ? -1 : 1;
        // There is usually ground, so what comes from below came from above first.
        normal = glms_quat_rotatev(rotation, normal);
        normal.y = fabsf(normal.y) + 0.7F;
        cube.faces[face] = rg_harmonics(sky_terms, glms_vec3_normalize(normal));
    }
    return cube;
}

RgShareScales rg_share_scales(const RgLightVolume *volume, const RgLightSources *sources) {
    const RgBakedLight *baked = volume->light;
    RgShareScales scales = {.sky = rg_baked_sky_cube(sources->sky_terms, volume->rotation),
                            .lamps = glms_vec3_fill(sources->lamps * sources->bounce)};
    for (int face = 0; face < RG_PROBE_FACES; face++)
        scales.sky.faces[face] = glms_vec3_div(scales.sky.faces[face], baked->sky.faces[face]);
    for (int i = 0; i < 3; i++)
        scales.sun.raw[i] = baked->sun.raw[i] > 0 ? sources->sun.raw[i] / baked->sun.raw[i] * sources->bounce : 0;
    return scales;
}

RgLightCube rg_probe_light(const RgProbe *probe, const RgShareScales *scales) {
    RgLightCube cube = {0};
    rg_cube_add_packed(&cube, &probe->shares[RG_SHARE_SKY], glms_vec3_one());
    for (int face = 0; face < RG_PROBE_FACES; face++)
        cube.faces[face] = glms_vec3_mul(cube.faces[face], scales->sky.faces[face]);
    rg_cube_add_packed(&cube, &probe->shares[RG_SHARE_SUN], scales->sun);
    rg_cube_add_packed(&cube, &probe->shares[RG_SHARE_LAMPS], scales->lamps);
    return cube;
}
