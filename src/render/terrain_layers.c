// Turns the pictures of a terrain's layers into one array. A picture's brightness stands for its relief.
#include <stb_image_resize.h>
#include <string.h>

#include "asset/game_file.h"
#include "base/jobs.h"
#include "render/terrain.h"
#include "world/object.h"

enum { LARGEST_SIDE = 2048 };

// A relief's slopes are measured over this share of its picture, so that they do not depend on its resolution.
static const float slope_span = 1.0F / 128;

typedef struct {
    const char *game_folder;
    const RgObject *object;
    RgImage pictures[RG_TERRAIN_LAYERS];
    uint8_t *reliefs[RG_TERRAIN_LAYERS];
    RgError faults[RG_TERRAIN_LAYERS];
    int side;
} Work;

static void decode(void *user, uint32_t layer) {
    Work *work = user;
    const char *name = work->object->settings.terrain.layers[layer].picture;
    RgImageSource source = {0};
    if (name[0] && rg_game_picture_read(work->game_folder, name, false, rg_object_where(work->object), &source,
                                        &work->faults[layer]))
        rg_image_decode(&source, RG_MAX_IMAGE_SIDE, &work->pictures[layer], &work->faults[layer]);
    rg_game_picture_free(&source);
}

static void fit(RgImage *picture, int side) {
    if (picture->width == side && picture->height == side) return;
    size_t size = (size_t)side * (size_t)side * 4;
    uint8_t *fitted = memset(rg_alloc(size, 1), 255, size);
    if (picture->pixels)
        stbir_resize_uint8_srgb_edgemode(picture->pixels, picture->width, picture->height, 0, fitted, side, side, 0, 4,
                                         STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_WRAP);
    free(picture->pixels);
    *picture = (RgImage){side, side, fitted};
}

static float brightness(const uint8_t *color) {
    return (float)(color[0] + 2 * color[1] + color[2]) / 4;
}

static uint8_t to_byte(float around_zero) {
    return (uint8_t)glm_clamp(128.5F + around_zero, 0, 255);
}

// Every layer's relief gets the same middle and about the same spread, so that none always wins where two meet.
static void put_relief_in_alpha(uint8_t *pixels, size_t count) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += brightness(pixels + 4 * i);
        squares += brightness(pixels + 4 * i) * brightness(pixels + 4 * i);
    }
    float mean = (float)(sum / (double)count), spread = (float)sqrt(fmax(squares / (double)count - mean * mean, 0));
    for (size_t i = 0; i < count; i++)
        pixels[4 * i + 3] = to_byte((brightness(pixels + 4 * i) - mean) * 48 / (spread + 4));
}

static void prepare(void *user, uint32_t layer) {
    Work *work = user;
    size_t side = (size_t)work->side, span = (size_t)fmaxf((float)side * slope_span / 2, 1);
    fit(&work->pictures[layer], work->side);
    const uint8_t *heights = work->pictures[layer].pixels + 3;
    put_relief_in_alpha(work->pictures[layer].pixels, side * side);
    uint8_t *out = work->reliefs[layer] = rg_alloc(side * side, 4);
    for (size_t y = 0; y < side; y++) {
        const uint8_t *row = heights + 4 * side * y, *above = heights + 4 * side * ((y + side - span) % side),
                      *below = heights + 4 * side * ((y + span) % side);
        for (size_t x = 0; x < side; x++, out += 4) {
            size_t left = x >= span ? x - span : x + side - span, right = x + span < side ? x + span : x + span - side;
            out[0] = to_byte((float)(row[4 * right] - row[4 * left]));
            out[1] = to_byte((float)(below[4 * x] - above[4 * x]));
            out[3] = row[4 * x];
        }
    }
}

uint64_t rg_layer_pictures_key(const RgObject *object, uint64_t layers_serial) {
    uint64_t key = layers_serial;
    bool any = false;
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) {
        const char *name = object->settings.terrain.layers[i].picture;
        key = rg_hash_text(rg_hash_number(key, (uint64_t)i), name);
        any |= name[0] != '\0';
    }
    return any ? key | 1 : 0;
}

RgLayerPictures rg_layer_pictures_read(const char *game_folder, const RgObject *object) {
    Work work = {game_folder, object, .side = 2};
    rg_parallel_for(RG_TERRAIN_LAYERS, decode, &work);
    // A power of two, or its smaller levels would not meet at their edges.
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++)
        while (work.side < LARGEST_SIDE && (work.side < work.pictures[i].width || work.side < work.pictures[i].height))
            work.side *= 2;
    rg_parallel_for(RG_TERRAIN_LAYERS, prepare, &work);
    RgLayerPictures read;
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) {
        read.images[i] = work.pictures[i];
        read.images[RG_TERRAIN_LAYERS + i] = (RgImage){work.side, work.side, work.reliefs[i]};
        read.faults[i] = work.faults[i];
    }
    return read;
}

RgTextureShape rg_layer_pictures_shape(const RgLayerPictures *pictures) {
    int side = pictures->images[0].width;
    return (RgTextureShape){
        RG_TEXTURE_ARRAY, RG_FORMAT_RGBA8, side, side, RG_COUNT(pictures->images), rg_texture_full_levels(side, side)};
}

void rg_layer_pictures_free(RgLayerPictures *pictures) {
    for (size_t i = 0; i < RG_COUNT(pictures->images); i++) free(pictures->images[i].pixels);
}

RgLayerSet *rg_layer_pictures_upload(RgStage *stage, uint64_t key, const char *game_folder, const RgObject *object) {
    RgLayerPictures pictures = rg_layer_pictures_read(game_folder, object);
    RgTexture array = {0};
    rg_texture_ensure(stage->gpu, &array, rg_layer_pictures_shape(&pictures));
    for (int i = 0; i < array.shape.layers; i++) rg_texture_write(&array, 0, i, pictures.images[i].pixels);
    RgLayerSet *set = rg_stage_add_layers(stage, key, array, &pictures);
    rg_layer_pictures_free(&pictures);
    return set;
}
