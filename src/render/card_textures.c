// Decodes a model's pictures on every core, and makes their smaller levels in linear light.
#include "base/jobs.h"
#include "render/card_picture.h"

enum { LINEAR_STEPS = 4096 };

typedef struct {
    RgPendingPicture *pictures;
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
static void keep_cover(RgPendingPicture *picture) {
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
    RgPendingPicture *picture = &work->pictures[index];
    if (!rg_image_decode(picture->source, work->max_side, &picture->levels[0], &picture->err)) return;
    picture->level_count = rg_texture_full_levels(picture->levels[0].width, picture->levels[0].height);
    for (int level = 1; level < picture->level_count; level++)
        picture->levels[level] = halve(work, picture->kind, &picture->levels[level - 1]);
    if (picture->cutoff > 0) keep_cover(picture);
}

RgTextureShape rg_card_picture_shape(const RgPendingPicture *picture) {
    return (RgTextureShape){.format = RG_FORMAT_RGBA8,
                            .width = picture->levels[0].width,
                            .height = picture->levels[0].height,
                            .levels = picture->level_count};
}

static void upload(RgGpu *gpu, RgPendingPicture *picture, RgReport *report) {
    if (!picture->level_count) {
        rg_report_error(report, RG_PROBLEM, &picture->err);
        return;
    }
    RgTexture *texture = picture->texture;
    rg_texture_ensure(gpu, texture, rg_card_picture_shape(picture));
    for (int level = 0; level < picture->level_count; level++) {
        rg_texture_write(texture, level, 0, picture->levels[level].pixels);
        free(picture->levels[level].pixels);
    }
}

void rg_card_pictures_list(RgCardModel *model, RgPendingPictures *out) {
    const RgModel *source = model->source;
    size_t places = (size_t)source->image_count * RG_PICTURE_KINDS;
    if (!model->picture_keys) model->picture_keys = RG_NEW(uint64_t, places);
    bool *listed = RG_NEW(bool, places);
    for (uint32_t i = 0; i < source->material_count * RG_MAP_COUNT; i++) {
        const RgMaterial *material = &source->materials[i / RG_MAP_COUNT];
        int32_t image = material->maps[i % RG_MAP_COUNT].image;
        RgPictureKind kind = kind_of(material, i % RG_MAP_COUNT);
        uint32_t place = (uint32_t)image * RG_PICTURE_KINDS + kind;
        if (image < 0 || !source->images[image].data || listed[place]) continue;
        listed[place] = true;
        float cutoff =
            kind == RG_PICTURE_SEE_THROUGH && material->alpha_mode == RG_ALPHA_MASK ? material->alpha_cutoff : 0;
        const RgImageSource *bytes = &source->images[image];
        uint64_t *key = &model->picture_keys[place];
        if (!*key) *key = rg_hash_bytes(rg_hash_bytes(kind, &cutoff, sizeof cutoff), bytes->data, bytes->size);
        RG_PUSH(*out, (RgPendingPicture){NULL, bytes, kind, cutoff, place, *key});
    }
    free(listed);
}

void rg_card_pictures_decode(RgPendingPicture *pictures, uint32_t count, int max_side, bool on_every_core) {
    Work work = {pictures, max_side};
    for (int i = 0; i < 256; i++) work.to_linear[i] = rg_srgb_to_linear((float)i / 255);
    for (int i = 0; i <= LINEAR_STEPS; i++)
        work.to_srgb[i] = (uint8_t)lrintf(rg_linear_to_srgb((float)i / LINEAR_STEPS) * 255);
    if (on_every_core) rg_parallel_for(count, prepare, &work);
    else
        for (uint32_t i = 0; i < count; i++) prepare(&work, i);
}

// Gives the picture its texture if it is new, and so has to be decoded.
static RgCardPicture *share(RgMap *shared, RgPendingPicture *picture) {
    RgCardPicture *found = rg_map_get_pointer(shared, picture->key);
    if (!found) {
        found = RG_NEW(RgCardPicture, 1);
        found->key = picture->key;
        picture->texture = &found->texture;
        rg_map_set_pointer(shared, picture->key, found);
    }
    found->users++;
    return found;
}

void rg_card_textures_upload(RgCardModel *model, RgMap *shared, RgGpu *gpu, RgReport *report) {
    model->pictures = RG_NEW(RgCardPicture *, (size_t)model->source->image_count * RG_PICTURE_KINDS);
    RgPendingPictures pictures = {0};
    rg_card_pictures_list(model, &pictures);
    uint32_t fresh = 0;
    RG_EACH (picture, pictures) {
        model->pictures[picture->place] = share(shared, picture);
        if (picture->texture) pictures.items[fresh++] = *picture;
    }
    int max_side = glm_min(RG_MAX_IMAGE_SIDE, rg_gpu_info(gpu)->max_texture_side);
    // A few at a time, so that a level's pictures are never all in memory at once.
    for (uint32_t first = 0, most = 4 * rg_core_count(); first < fresh; first += most) {
        uint32_t count = fresh - first < most ? fresh - first : most;
        rg_card_pictures_decode(pictures.items + first, count, max_side, true);
        for (uint32_t i = 0; i < count; i++) upload(gpu, &pictures.items[first + i], report);
    }
    free(pictures.items);
}

void rg_card_picture_drop_if_idle(RgCardPicture *picture, RgMap *shared, RgGpu *gpu) {
    if (picture->users || picture->pins) return;
    rg_texture_destroy(gpu, &picture->texture);
    rg_map_remove(shared, picture->key);
    free(picture);
}

void rg_card_textures_free(RgCardModel *model, RgMap *shared, RgGpu *gpu) {
    for (size_t i = 0; i < (size_t)model->source->image_count * RG_PICTURE_KINDS; i++) {
        if (!model->pictures[i]) continue;
        model->pictures[i]->users--;
        rg_card_picture_drop_if_idle(model->pictures[i], shared, gpu);
    }
    free((void *)model->pictures);
    free(model->picture_keys);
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
