#include "render/ahead.h"

#include "gpu/texture_rows.h"
#include "render/card_picture.h"
#include "render/terrain.h"
#include "world/object.h"
#include "world/scene.h"

enum { BYTES_A_STEP = 1 << 20 };

typedef struct {
    RgCardModel *model;
    RgMeshBytes meshes;
} PendingModel;

typedef struct {
    uint64_t key;
    RgLayerPictures pictures;
} PendingLayers;

struct RgCardAhead {
    RgStage *stage;
    int max_side;
    uint64_t layers_serial;
    RgMap known; // The addresses of models, and the keys of pictures and layers, that are on the card or listed here.
    RG_ARRAY(RgCardPicture *) pinned;

    // Each is sent from its last to its first.
    RgPendingPictures pictures;
    RG_ARRAY(PendingLayers) layers;
    RG_ARRAY(PendingModel) models;
    RgTexture texture; // That is being filled,
    int part, row;     // and the level or the layer, and the row, that comes next.
};

static void pin(RgCardAhead *ahead, RgCardPicture *picture) {
    picture->pins++;
    RG_PUSH(ahead->pinned, picture);
}

// Returns whether it is new.
static bool learn(RgCardAhead *ahead, uint64_t key) {
    if (rg_map_get(&ahead->known, key, NULL)) return false;
    rg_map_set(&ahead->known, key, 0);
    return true;
}

RgCardAhead *rg_stage_begin_ahead(RgStage *stage, const RgWorld *world) {
    RgCardAhead *ahead = RG_NEW(RgCardAhead, 1);
    *ahead = (RgCardAhead){stage, (int)glm_min(RG_MAX_IMAGE_SIDE, rg_gpu_info(stage->gpu)->max_texture_side),
                           rg_terrain_layers_serial(world)};
    RG_EACH (model, stage->models) {
        learn(ahead, (uintptr_t)(*model)->source);
        for (size_t i = 0; i < (size_t)(*model)->source->image_count * RG_PICTURE_KINDS; i++)
            if ((*model)->pictures[i] && learn(ahead, (*model)->pictures[i]->key)) pin(ahead, (*model)->pictures[i]);
    }
    if (stage->terrains)
        RG_EACH (set, stage->terrains->layer_sets) learn(ahead, (*set)->key);
    return ahead;
}

static void prepare_model(RgCardAhead *ahead, const RgScene *scene) {
    if (!scene || !learn(ahead, (uintptr_t)scene->model)) return;
    RgCardModel *model = RG_NEW(RgCardModel, 1);
    model->source = rg_model_retain(scene->model);
    RG_PUSH(ahead->models, (PendingModel){model, rg_card_meshes_prepare(model)});
    RgPendingPictures used = {0};
    rg_card_pictures_list(model, &used);
    RG_EACH (picture, used)
        if (learn(ahead, picture->key)) RG_PUSH(ahead->pictures, *picture);
    free(used.items);
}

void rg_card_ahead_prepare(RgCardAhead *ahead, const RgWorld *rehearsal) {
    for (uint32_t slot = 0; slot < rg_world_slot_count(rehearsal); slot++) {
        const RgObject *object = rg_world_slot(rehearsal, slot);
        if (object && object->mesh) prepare_model(ahead, object->scene);
        if (object && object->mesh) prepare_model(ahead, object->look);
        uint64_t key = object && object->has_terrain ? rg_layer_pictures_key(object, ahead->layers_serial) : 0;
        if (key && learn(ahead, key))
            RG_PUSH(ahead->layers,
                    (PendingLayers){key, rg_layer_pictures_read(rg_world_game_folder(rehearsal), object)});
    }
    rg_card_pictures_decode(ahead->pictures.items, ahead->pictures.count, ahead->max_side, false);
}

// Sends the next rows of one part of `ahead->texture`, and frees its pixels after the last. Returns the bytes.
static size_t send_rows(RgCardAhead *ahead, RgImage *image, int level, int layer, size_t budget) {
    size_t row_bytes = 4 * (size_t)image->width;
    size_t affordable = budget / row_bytes + 1;
    int count = (int)fmin((double)affordable, image->height - ahead->row);
    rg_texture_write_rows(&ahead->texture, level, layer, ahead->row, count, image->pixels);
    ahead->row += count;
    if (ahead->row == image->height) {
        free(image->pixels);
        image->pixels = NULL;
        ahead->row = 0;
        ahead->part++;
    }
    return (size_t)count * row_bytes;
}

static RgTexture take_texture(RgCardAhead *ahead) {
    RgTexture texture = ahead->texture;
    ahead->texture = (RgTexture){0};
    ahead->part = ahead->row = 0;
    return texture;
}

static void drop_last_picture(RgCardAhead *ahead) {
    const RgPendingPicture *picture = &ahead->pictures.items[--ahead->pictures.count];
    for (int level = 0; level < picture->level_count; level++) free(picture->levels[level].pixels);
}

static size_t send_picture(RgCardAhead *ahead, size_t budget) {
    RgStage *stage = ahead->stage;
    RgPendingPicture *picture = &ahead->pictures.items[ahead->pictures.count - 1];
    RgCardPicture *shared = rg_map_get_pointer(&stage->pictures, picture->key);
    if (!shared && ahead->part < picture->level_count) {
        rg_texture_ensure(stage->gpu, &ahead->texture, rg_card_picture_shape(picture));
        return send_rows(ahead, &picture->levels[ahead->part], ahead->part, 0, budget);
    }
    RgTexture texture = take_texture(ahead);
    if (shared) {
        rg_texture_destroy(stage->gpu, &texture);
    } else {
        if (!picture->level_count) rg_report_error(stage->report, RG_PROBLEM, &picture->err);
        shared = RG_NEW(RgCardPicture, 1);
        *shared = (RgCardPicture){texture, picture->key};
        rg_map_set_pointer(&stage->pictures, picture->key, shared);
    }
    pin(ahead, shared);
    drop_last_picture(ahead);
    return 0;
}

static size_t send_layers(RgCardAhead *ahead, size_t budget) {
    RgStage *stage = ahead->stage;
    PendingLayers *layers = &ahead->layers.items[ahead->layers.count - 1];
    bool there = rg_stage_find_layers(stage, layers->key);
    if (!there && ahead->part < (int)RG_COUNT(layers->pictures.images)) {
        rg_texture_ensure(stage->gpu, &ahead->texture, rg_layer_pictures_shape(&layers->pictures));
        return send_rows(ahead, &layers->pictures.images[ahead->part], 0, ahead->part, budget);
    }
    RgTexture texture = take_texture(ahead);
    if (there) rg_texture_destroy(stage->gpu, &texture);
    else rg_stage_add_layers(stage, layers->key, texture, &layers->pictures);
    rg_layer_pictures_free(&layers->pictures);
    ahead->layers.count--;
    return there ? 0 : budget;
}

static void drop_model(PendingModel *pending) {
    rg_mesh_bytes_free(&pending->meshes);
    rg_card_meshes_free(pending->model);
    rg_model_release(pending->model->source);
    free(pending->model->picture_keys);
    free(pending->model);
}

static size_t send_model(RgCardAhead *ahead) {
    RgStage *stage = ahead->stage;
    PendingModel *pending = &ahead->models.items[--ahead->models.count];
    if (rg_stage_find_model(stage, pending->model->source)) {
        drop_model(pending);
        return 0;
    }
    rg_card_meshes_send(pending->model, &pending->meshes);
    rg_card_textures_upload(pending->model, &stage->pictures, stage->gpu, stage->report);
    RG_PUSH(stage->models, pending->model); // It stays for as long as anything else holds its source.
    return pending->model->vertices.size + pending->model->indices.size;
}

bool rg_card_ahead_send(RgCardAhead *ahead) {
    size_t sent = 0;
    while (sent < BYTES_A_STEP) {
        if (ahead->pictures.count) sent += send_picture(ahead, BYTES_A_STEP - sent);
        else if (ahead->layers.count) sent += send_layers(ahead, BYTES_A_STEP - sent);
        else if (ahead->models.count) sent += send_model(ahead);
        else break;
    }
    return sent > 0;
}

void rg_card_ahead_complete(RgCardAhead *ahead) {
    while (ahead && rg_card_ahead_send(ahead)) continue;
}

void rg_card_ahead_end(RgCardAhead *ahead) {
    if (!ahead) return;
    rg_texture_destroy(ahead->stage->gpu, &ahead->texture);
    while (ahead->pictures.count) drop_last_picture(ahead);
    RG_EACH (layers, ahead->layers) rg_layer_pictures_free(&layers->pictures);
    RG_EACH (model, ahead->models) drop_model(model);
    RG_EACH (picture, ahead->pinned) {
        (*picture)->pins--;
        rg_card_picture_drop_if_idle(*picture, &ahead->stage->pictures, ahead->stage->gpu);
    }
    rg_map_free(&ahead->known);
    void *lists[] = {ahead->pinned.items, ahead->pictures.items, ahead->layers.items, ahead->models.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    free(ahead);
}
