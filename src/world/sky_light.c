#include "world/sky_light.h"

#include <string.h>

#include "asset/game_file.h"

// Clouds and windows stay under this many times a sky's typical brightness, and a sun is thousands of times over it.
static const float sun_threshold = 24;

RgLinearImage rg_sky_halve(RgLinearImage image) {
    RgLinearImage half = {image.width > 1 ? image.width / 2 : 1, image.height > 1 ? image.height / 2 : 1};
    half.pixels = RG_NEW(float, 3 * (size_t)half.width * (size_t)half.height);
    size_t right = image.width > 1 ? 3 : 0, down = image.height > 1 ? 3 * (size_t)image.width : 0;
    float *out = half.pixels;
    for (size_t y = 0; y < (size_t)half.height; y++) {
        for (size_t x = 0; x < (size_t)half.width; x++) {
            const float *from = image.pixels + 2 * (y * down + x * right);
            for (size_t i = 0; i < 3; i++)
                *out++ = (from[i] + from[i + right] + from[i + down] + from[i + down + right]) / 4;
        }
    }
    free(image.pixels);
    return half;
}

void rg_sky_light_take_picture(RgSkyLight *sky, const RgLinearImage *image) {
    size_t count = (size_t)image->width * (size_t)image->height, upper = (count + 1) / 2;
    const RgVec3 *from = (const RgVec3 *)image->pixels;
    RgVec3 *held = RG_NEW(RgVec3, count);
    double logarithms = 0;
    for (size_t i = 0; i < upper; i++) logarithms += log2f(glms_vec3_max(from[i]) + 1e-6F);
    float limit = sun_threshold * fmaxf((float)exp2(logarithms / (double)upper), 0.7F);
    for (size_t i = 0; i < count; i++)
        held[i] = glms_vec3_scale(from[i], limit / glm_max(glms_vec3_max(from[i]), limit));
    sky->picture = (RgLinearImage){image->width, image->height, held->raw};
}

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
static RgVec3 picture_at(const RgLinearImage *image, float around, float down) {
    float x = (0.5F + around / (2 * GLM_PIf)) * (float)image->width - 0.5F;
    float y = down / GLM_PIf * (float)image->height - 0.5F;
    int left = (int)floorf(x), top = (int)floorf(y);
    return glms_vec3_lerp(
        glms_vec3_lerp(texel_of(image, left, top), texel_of(image, left + 1, top), x - (float)left),
        glms_vec3_lerp(texel_of(image, left, top + 1), texel_of(image, left + 1, top + 1), x - (float)left),
        y - (float)top);
}

RgVec3 rg_sky_stored(const RgSkyLight *sky, RgVec3 direction) {
    if (!sky->picture.pixels) return gradient_shares(direction.y);
    return picture_at(&sky->picture, atan2f(direction.z, direction.x), acosf(glm_clamp(direction.y, -1, 1)));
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

void rg_sky_light_measure(RgSkyLight *sky) {
    int rows = sky->picture.pixels ? 256 : 64, columns = 2 * rows;
    memset(sky->terms, 0, sizeof sky->terms);
    sky->horizon = glms_vec3_zero();
    for (int row = 0; row < rows; row++) {
        float down = ((float)row + 0.5F) / (float)rows * GLM_PIf, ring = sinf(down), height = cosf(down);
        RgVec3 sums[RG_HARMONIC_TERMS] = {0};
        for (int column = 0; column < columns; column++) {
            float around = ((float)column + 0.5F) / (float)rows * GLM_PIf;
            RgVec3 direction = rg_vec3(ring * cosf(around), height, ring * sinf(around));
            RgVec3 light = sky->picture.pixels ? picture_at(&sky->picture, around, down) : gradient_shares(height);
            add_harmonic_weights(sums, direction, glms_vec3_divs(light, (float)columns));
        }
        for (int i = 0; i < RG_HARMONIC_TERMS; i++)
            sky->terms[i] = glms_vec3_muladds(sums[i], ring * GLM_PI_2f / (float)rows, sky->terms[i]);
        if (row == rows / 2 - 4) sky->horizon = sky->picture.pixels ? sums[0] : gradient_shares(0);
    }
}

RgMat3 rg_sky_colors(const RgSkyLight *sky, const RgEnvironment *environment) {
    RgMat3 gradient = {.col = {environment->sky_top, environment->sky_horizon, environment->ground_color}};
    return glms_mat3_scale(sky->picture.pixels ? glms_mat3_identity() : gradient, environment->sky_intensity);
}

// Turns the pair of terms that vary as the cosine and the sine of some angle about the vertical.
static void turn_pair(RgVec4 *cosine_term, RgVec4 *sine_term, float angle) {
    RgVec4 first = *cosine_term, second = *sine_term;
    *cosine_term = glms_vec4_muladds(second, sinf(angle), glms_vec4_scale(first, cosf(angle)));
    *sine_term = glms_vec4_muladds(first, -sinf(angle), glms_vec4_scale(second, cosf(angle)));
}

void rg_sky_ambient(const RgSkyLight *sky, const RgEnvironment *environment, RgVec4 terms[RG_HARMONIC_TERMS]) {
    RgMat3 colors = glms_mat3_scale(rg_sky_colors(sky, environment), environment->ambient);
    for (int i = 0; i < RG_HARMONIC_TERMS; i++) terms[i] = glms_vec4(glms_mat3_mulv(colors, sky->terms[i]), 0);
    float angle = glm_rad(environment->sky_rotation);
    turn_pair(&terms[1], &terms[3], angle);
    turn_pair(&terms[4], &terms[5], angle);
    terms[6] = glms_vec4_scale(terms[6], 0.5F); // x * z is half the sine of the doubled angle.
    turn_pair(&terms[8], &terms[6], 2 * angle);
    terms[6] = glms_vec4_scale(terms[6], 2);
}

RgVec3 rg_harmonics(const RgVec4 terms[RG_HARMONIC_TERMS], RgVec3 normal) {
    float x = normal.x, y = normal.y, z = normal.z;
    float weights[] = {1, x, y, z, x * y, y * z, x * z, 3 * y * y - 1, x * x - z * z};
    RgVec3 light = glms_vec3_zero();
    for (int i = 0; i < RG_HARMONIC_TERMS; i++) light = glms_vec3_muladds(glms_vec3(terms[i]), weights[i], light);
    return glms_vec3_maxv(light, glms_vec3_zero());
}

bool rg_sky_light_load(RgSkyLight *sky, const RgEnvironment *environment, const char *game_folder, RgError *err) {
    rg_sky_light_free(sky);
    bool ok = true;
    if (environment->sky_image[0]) {
        RgImageSource source;
        RgLinearImage image = {0};
        ok = rg_game_picture_read(game_folder, environment->sky_image, true,
                                  (RgWhere){.file = game_folder, .object = "sky_image"}, &source, err) &&
             rg_image_decode_linear(&source, RG_WIDEST_SKY, &image, err);
        while (ok && image.width > RG_WIDEST_SKY_LIGHT) image = rg_sky_halve(image);
        if (ok) rg_sky_light_take_picture(sky, &image);
        free(image.pixels);
        rg_game_picture_free(&source);
    }
    rg_sky_light_measure(sky);
    return ok;
}

void rg_sky_light_free(RgSkyLight *sky) {
    free(sky->picture.pixels);
    *sky = (RgSkyLight){0};
}
