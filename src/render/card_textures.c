// Decodes a model's pictures on every core, and makes their smaller levels in linear light.
#include "base/jobs.h"
#include "render/card_model.h"

enum { MOST_LEVELS = 15, LINEAR_STEPS = 4096 };

typedef struct RgCardPicture {
    RgTexture texture; // None if it could not be decoded.
    uint64_t key;
    uint32_t users;
} RgCardPicture;

typedef struct {
    RgTexture *texture;
    const RgImageSource *source;
    RgPictureKind kind;
    float cutoff; // Above 0 if a material cuts it out there.
    RgImage levels[MOST_LEVELS];
    int level_count;
    RgError err;
} Picture;

typedef struct {
    Picture *pictures;
    int max_side;
    float to_linear[256];
    uint8_t to_srgb[LINEAR_STEPS + 1];
} Work;

static RgPictureKind kind_of(const RgMaterial *material, RgMapKind map) {
    if (map == RG_MAP_COLOR && material->alpha_mode != RG_ALPHA_OPAQUE) return RG_PICTURE_SEE_THROUGH;
    return map == RG_MAP_COLOR || map == RG_MAP_EMISSION || map == RG_MAP_SPECULAR_COLOR ? RG_PICTURE_COLOR
                                                                                         : RG_PICTURE_DATA;
}

static void average(const Work *work, RgPictureKind kind, const uint8_t *const from[4], uint8_t *out) {
    float sums[3] = {0}, total = 0;
    for (int channel = kind == RG_PICTURE_DATA ? 0 : 3; channel < 4; channel++)
        out[channel] = (uint8_t)((from[0][channel] + from[1][channel] + from[2][channel] + from[3][channel] + 2) / 4);
    if (kind == RG_PICTURE_DATA) return;
    for (int i = 0; i < 4; i++) {
        // The color of a clear texel is often black, and would darken the edges of distant leaves.
        float weight = kind == RG_PICTURE_SEE_THROUGH ? (float)from[i][3] + 0.01F : 1;
        for (int channel = 0; channel < 3; channel++) sums[channel] += work->to_linear[from[i][channel]] * weight;
        total += weight;
    }
    for (int channel = 0; channel < 3; channel++)
        out[channel] = work->to_srgb[lrintf(sums[channel] / total * LINEAR_STEPS)];
}

static RgImage halve(const Work *work, RgPictureKind kind, const RgImage *image) {
    RgImage half = {rg_level_size(image->width, 1), rg_level_size(image->height, 1)};
    half.pixels = rg_alloc((size_t)half.width * (size_t)half.height, 4);
    size_t right = image->width > 1 ? 4 : 0, down = image->height > 1 ? 4 * (size_t)image->width : 0;
    for (size_t y = 0; y < (size_t)half.height; y++) {
        for (size_t x = 0; x < (size_t)half.width; x++) {
            const uint8_t *corner = image->pixels + 2 * (y * down + x * right);
            average(work, kind, (const uint8_t *const[]){corner, corner + right, corner + down, corner + down + right},
                    half.pixels + 4 * (y * (size_t)half.width + x));
        }
    }
    return half;
}

// The share of the texels whose alpha is at least each value.
static void measure_cover(const RgImage *image, float cover[256]) {
    size_t counts[256] = {0}, texels = (size_t)image->width * (size_t)image->height, passed = 0;
    for (size_t i = 0; i < texels; i++) counts[image->pixels[4 * i + 3]]++;
    for (int alpha = 255; alpha >= 0; alpha--) {
        passed += counts[alpha];
        cover[alpha] = (float)passed / (float)texels;
    }
}

// Averaging wears a cut-out away, so that distant trees would lose their leaves. This scales each level's alpha until
// as much of it passes the cutoff as of the full picture.
static void keep_cover(Picture *picture) {
    int cutoff = (int)ceilf(fminf(picture->cutoff, 1) * 255);
    float cover[256];
    measure_cover(&picture->levels[0], cover);
    float wanted = cover[cutoff];
    for (RgImage *level = picture->levels + 1; level < picture->levels + picture->level_count; level++) {
        measure_cover(level, cover);
        int passing = cutoff;
        for (int alpha = 1; alpha < 256; alpha++)
            if (fabsf(cover[alpha] - wanted) < fabsf(cover[passing] - wanted) - 0.005F) passing = alpha;
        float scale = (float)cutoff / (float)passing;
        for (size_t i = 0; i < (size_t)level->width * (size_t)level->height; i++)
            level->pixels[4 * i + 3] = (uint8_t)fminf(ceilf((float)level->pixels[4 * i + 3] * scale), 255);
    }
}

static void prepare(void *user, uint32_t index) {
    const Work *work = user;
    Picture *picture = &work->pictures[index];
    if (!rg_image_decode(picture->source, work->max_side, &picture->levels[0], &picture->err)) return;
    picture->level_count = rg_texture_full_levels(picture->levels[0].width, picture->levels[0].height);
    for (int level = 1; level < picture->level_count; level++)
        picture->levels[level] = halve(work, picture->kind, &picture->levels[level - 1]);
    if (picture->cutoff > 0) keep_cover(picture);
}

static void upload(RgGpu *gpu, Picture *picture, RgReport *report) {
    if (!picture->level_count) {
        rg_report_error(report, RG_PROBLEM, &picture->err);
        return;
    }
    RgTexture *texture = picture->texture;
    rg_texture_ensure(gpu, texture,
                      (RgTextureShape){.format = RG_FORMAT_RGBA8,
                                       .width = picture->levels[0].width,
                                       .height = picture->levels[0].height,
                                       .levels = picture->level_count});
    for (int level = 0; level < picture->level_count; level++) {
        rg_texture_write(texture, level, 0, picture->levels[level].pixels);
        free(picture->levels[level].pixels);
    }
}

// Gives the picture its texture if it is new, and so has to be decoded.
static RgCardPicture *share(RgMap *shared, Picture *picture) {
    uint64_t manner = rg_hash_bytes(picture->kind, &picture->cutoff, sizeof picture->cutoff);
    uint64_t key = rg_hash_bytes(manner, picture->source->data, picture->source->size);
    RgCardPicture *found = rg_map_get_pointer(shared, key);
    if (!found) {
        found = RG_NEW(RgCardPicture, 1);
        found->key = key;
        picture->texture = &found->texture;
        rg_map_set_pointer(shared, key, found);
    }
    found->users++;
    return found;
}

void rg_card_textures_upload(RgCardModel *model, RgMap *shared, RgGpu *gpu, RgReport *report) {
    const RgModel *source = model->source;
    model->pictures = RG_NEW(RgCardPicture *, (size_t)source->image_count * RG_PICTURE_KINDS);
    RG_ARRAY(Picture) pictures = {0};
    for (uint32_t i = 0; i < source->material_count * RG_MAP_COUNT; i++) {
        const RgMaterial *material = &source->materials[i / RG_MAP_COUNT];
        int32_t image = material->maps[i % RG_MAP_COUNT].image;
        RgPictureKind kind = kind_of(material, i % RG_MAP_COUNT);
        uint32_t texture = (uint32_t)image * RG_PICTURE_KINDS + kind;
        if (image < 0 || !source->images[image].data || model->pictures[texture]) continue;
        bool cut = kind == RG_PICTURE_SEE_THROUGH && material->alpha_mode == RG_ALPHA_MASK;
        Picture picture = {NULL, &source->images[image], kind, cut ? material->alpha_cutoff : 0};
        model->pictures[texture] = share(shared, &picture);
        if (picture.texture) RG_PUSH(pictures, picture);
    }
    if (!pictures.count) return;

    Work work = {.max_side = glm_min(RG_MAX_IMAGE_SIDE, rg_gpu_info(gpu)->max_texture_side)};
    for (int i = 0; i < 256; i++) work.to_linear[i] = rg_srgb_to_linear((float)i / 255);
    for (int i = 0; i <= LINEAR_STEPS; i++)
        work.to_srgb[i] = (uint8_t)lrintf(rg_linear_to_srgb((float)i / LINEAR_STEPS) * 255);
    // A few at a time, so that a level's pictures are never all in memory at once.
    for (uint32_t first = 0, most = 4 * rg_core_count(); first < pictures.count; first += most) {
        uint32_t count = pictures.count - first < most ? pictures.count - first : most;
        work.pictures = pictures.items + first;
        rg_parallel_for(count, prepare, &work);
        for (uint32_t i = 0; i < count; i++) upload(gpu, &work.pictures[i], report);
    }
    free(pictures.items);
}

void rg_card_textures_free(RgCardModel *model, RgMap *shared, RgGpu *gpu) {
    for (size_t i = 0; i < (size_t)model->source->image_count * RG_PICTURE_KINDS; i++) {
        RgCardPicture *picture = model->pictures[i];
        if (!picture || --picture->users) continue;
        rg_texture_destroy(gpu, &picture->texture);
        rg_map_remove(shared, picture->key);
        free(picture);
    }
    free((void *)model->pictures);
}

const RgTexture *rg_card_texture(const RgCardModel *model, const RgMaterial *material, RgMapKind kind) {
    if (material->maps[kind].image < 0) return NULL;
    RgCardPicture *const *kinds = &model->pictures[(size_t)material->maps[kind].image * RG_PICTURE_KINDS];
    // A script may have changed the alpha mode since the pictures were made.
    for (int i = 0; i < RG_PICTURE_KINDS; i++) {
        const RgCardPicture *picture = kinds[(kind_of(material, kind) + RG_PICTURE_KINDS - i) % RG_PICTURE_KINDS];
        if (picture && picture->texture.id) return &picture->texture;
    }
    return NULL;
}
