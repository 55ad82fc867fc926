#include "render/sky.h"

#include <string.h>

#include "asset/game_file.h"
#include "base/jobs.h"
#include "render/bindings.h"
#include "render/view.h"

enum { CUBE_SIDE = 256, FILTER_TAPS = 48 };

// How much of the top, the horizon and the ground colors lie at this height. As rg_sky_gradient.
static RgVec3 gradient_shares(float height) {
    float top = 1 - powf(1 - fmaxf(height, 0), 4), ground = glm_smoothstep(0, 0.2F, -height);
    return rg_vec3(top, 1 - top - ground, ground);
}

static RgVec3 texel_of(const RgLinearImage *image, int x, int y) {
    x = (x + image->width) % image->width;
    y = y < 0 ? 0 : y < image->height ? y : image->height - 1;
    return ((const RgVec3 *)image->pixels)[y * image->width + x];
}

// The picture's middle lies toward +X, as in Blender.
static RgVec3 stored_light(const RgSky *sky, RgVec3 direction) {
    const RgLinearImage *image = &sky->small;
    if (!image->pixels) return gradient_shares(direction.y);
    float x = (0.5F + atan2f(direction.z, direction.x) / (2 * GLM_PIf)) * (float)image->width - 0.5F;
    float y = acosf(glm_clamp(direction.y, -1, 1)) / GLM_PIf * (float)image->height - 0.5F;
    int left = (int)floorf(x), top = (int)floorf(y);
    return glms_vec3_lerp(
        glms_vec3_lerp(texel_of(image, left, top), texel_of(image, left + 1, top), x - (float)left),
        glms_vec3_lerp(texel_of(image, left, top + 1), texel_of(image, left + 1, top + 1), x - (float)left),
        y - (float)top);
}

// Each term of rg_harmonics, times what a matte surface makes of it: 1, 2/3 and 1/4 for the three orders.
static void add_harmonic_weights(RgVec3 terms[RG_HARMONIC_TERMS], RgVec3 n, RgVec3 light) {
    float weights[] = {1,
                       2 * n.x,
                       2 * n.y,
                       2 * n.z,
                       3.75F * n.x * n.y,
                       3.75F * n.y * n.z,
                       3.75F * n.x * n.z,
                       0.3125F * (3 * n.y * n.y - 1),
                       0.9375F * (n.x * n.x - n.z * n.z)};
    for (int i = 0; i < RG_HARMONIC_TERMS; i++) terms[i] = glms_vec3_muladds(light, weights[i], terms[i]);
}

static void measure(RgSky *sky) {
    int rows = sky->small.pixels ? 256 : 64, columns = 2 * rows;
    memset(sky->terms, 0, sizeof sky->terms);
    sky->horizon = glms_vec3_zero();
    for (int row = 0; row < rows; row++) {
        float down = ((float)row + 0.5F) / (float)rows * GLM_PIf, ring = sinf(down), height = cosf(down);
        RgVec3 sums[RG_HARMONIC_TERMS] = {0};
        for (int column = 0; column < columns; column++) {
            float around = ((float)column + 0.5F) / (float)rows * GLM_PIf;
            RgVec3 direction = rg_vec3(ring * cosf(around), height, ring * sinf(around));
            add_harmonic_weights(sums, direction, glms_vec3_divs(stored_light(sky, direction), (float)columns));
        }
        for (int i = 0; i < RG_HARMONIC_TERMS; i++)
            sky->terms[i] = glms_vec3_muladds(sums[i], ring * GLM_PI_2f / (float)rows, sky->terms[i]);
        if (row == rows / 2 - 4) sky->horizon = sky->small.pixels ? sums[0] : gradient_shares(0);
    }
}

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
    measure(sky);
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
            *out++ = glms_vec4(stored_light(work->sky, glms_vec3_normalize(rg_cube_direction((int)face, place))), 1);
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

RgMat3 rg_sky_colors(const RgSky *sky, const RgEnvironment *environment) {
    RgMat3 gradient = {.col = {environment->sky_top, environment->sky_horizon, environment->ground_color}};
    return glms_mat3_scale(sky->small.pixels ? glms_mat3_identity() : gradient, environment->sky_intensity);
}

// Turns the pair of terms that vary as the cosine and the sine of some angle about the vertical.
static void turn_pair(RgVec4 *cosine_term, RgVec4 *sine_term, float angle) {
    RgVec4 first = *cosine_term, second = *sine_term;
    *cosine_term = glms_vec4_muladds(second, sinf(angle), glms_vec4_scale(first, cosf(angle)));
    *sine_term = glms_vec4_muladds(first, -sinf(angle), glms_vec4_scale(second, cosf(angle)));
}

void rg_sky_ambient(const RgSky *sky, const RgEnvironment *environment, RgVec4 terms[RG_HARMONIC_TERMS]) {
    RgMat3 colors = glms_mat3_scale(rg_sky_colors(sky, environment), environment->ambient);
    for (int i = 0; i < RG_HARMONIC_TERMS; i++) terms[i] = glms_vec4(glms_mat3_mulv(colors, sky->terms[i]), 0);
    float angle = glm_rad(environment->sky_rotation);
    turn_pair(&terms[1], &terms[3], angle);
    turn_pair(&terms[4], &terms[5], angle);
    terms[6] = glms_vec4_scale(terms[6], 0.5F); // x * z is half the sine of the doubled angle.
    turn_pair(&terms[8], &terms[6], 2 * angle);
    terms[6] = glms_vec4_scale(terms[6], 2);
}

void rg_sky_free(RgSky *sky, RgGpu *gpu) {
    free(sky->name);
    free(sky->small.pixels);
    rg_texture_destroy(gpu, &sky->panorama);
    rg_texture_destroy(gpu, &sky->cube);
}
