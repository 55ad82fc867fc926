#include "render/sky.h"

#include <string.h>

#include "asset/game_file.h"
#include "base/jobs.h"
#include "render/bindings.h"
#include "render/view.h"

enum { CUBE_SIDE = 256, FILTER_TAPS = 48 };

void rg_sky_update(RgSky *sky, RgGpu *gpu, const RgEnvironment *environment, const char *game_folder,
                   RgReport *report) {
    if (sky->name && strcmp(sky->name, environment->sky_image) == 0) return;
    uint32_t revision = sky->revision + 1;
    rg_sky_free(sky, gpu);
    *sky = (RgSky){.name = rg_copy_text(environment->sky_image), .revision = revision};
    if (sky->name[0]) {
        RgError err;
        RgImageSource source;
        if (!rg_game_picture_read(game_folder, sky->name, true, (RgWhere){.file = game_folder, .object = "sky_image"},
                                  &source, &err) ||
            !rg_sky_load_picture(sky, gpu, &source, &err))
            rg_report_error(report, RG_PROBLEM, &err);
        rg_game_picture_free(&source);
    }
    rg_sky_light_measure(&sky->light);
}

typedef struct {
    const RgSky *sky;
    int side;
    RgVec4 *faces;
} CubeWork;

static void fill_face(void *user, uint32_t face) {
    const CubeWork *work = user;
    RgVec4 *out = work->faces + (size_t)face * (size_t)(work->side * work->side);
    for (int y = 0; y < work->side; y++) {
        for (int x = 0; x < work->side; x++) {
            RgVec2 place = {{(float)(2 * x + 1) / (float)work->side - 1, (float)(2 * y + 1) / (float)work->side - 1}};
            *out++ = glms_vec4(
                rg_sky_stored(&work->sky->light, glms_vec3_normalize(rg_cube_direction((int)face, place))), 1);
        }
    }
}

static void make_cube(RgSky *sky, RgShaders *shaders) {
    int side = CUBE_SIDE;
    CubeWork work = {sky, side, RG_NEW(RgVec4, 6 * (size_t)(side * side))};
    rg_parallel_for(6, fill_face, &work);
    RgTextureShape shape = {RG_TEXTURE_CUBE, RG_FORMAT_RGBA16F, side, side,
                            .levels = rg_texture_full_levels(side, side)};
    RgTexture sharp = {0};
    rg_texture_ensure(shaders->gpu, &sharp, shape);
    shape.levels = RG_SKY_CUBE_LEVELS;
    rg_texture_ensure(shaders->gpu, &sky->cube, shape);
    for (int face = 0; face < 6; face++) {
        rg_texture_write(&sharp, 0, face, work.faces + face * side * side);
        rg_texture_write(&sky->cube, 0, face, work.faces + face * side * side);
    }
    free(work.faces);
    rg_texture_make_mips(&sharp);
    for (int face = 0; face < 6; face++) rg_cube_filter(shaders, &sharp, &sky->cube, face, 1, FILTER_TAPS);
    rg_texture_destroy(shaders->gpu, &sharp);
}

void rg_sky_bind_cube(RgSky *sky, RgShaders *shaders) {
    if (!sky->panorama.id) return;
    if (!sky->cube.id) make_cube(sky, shaders);
    rg_gpu_bind_texture(shaders->gpu, RG_UNIT_SKY_CUBE, &sky->cube, (RgSampler){.levels = RG_LEVELS_BLEND});
}

void rg_sky_free(RgSky *sky, RgGpu *gpu) {
    free(sky->name);
    rg_sky_light_free(&sky->light);
    rg_texture_destroy(gpu, &sky->panorama);
    rg_texture_destroy(gpu, &sky->cube);
}
