// A model's picture on its way to the card, for card_textures.c and ahead.c.
#pragma once
#include "render/stage.h"

enum { RG_MOST_PICTURE_LEVELS = 15 };

typedef struct RgCardPicture {
    RgTexture texture; // None if it could not be decoded.
    uint64_t key;
    uint32_t users;
    uint32_t pins; // By regions that are still to arrive.
} RgCardPicture;

typedef struct {
    RgTexture *texture;
    const RgImageSource *source;
    RgPictureKind kind;
    float cutoff;   // Above 0 if a material cuts it out there.
    uint32_t place; // Among its model's `pictures`.
    uint64_t key;
    RgImage levels[RG_MOST_PICTURE_LEVELS];
    int level_count; // 0 until it is decoded, and if that failed.
    RgError err;
} RgPendingPicture;

typedef RG_ARRAY(RgPendingPicture) RgPendingPictures;

// These two on any thread. The first appends those that its materials use, and gives the model its `picture_keys`.
void rg_card_pictures_list(RgCardModel *model, RgPendingPictures *out);
void rg_card_pictures_decode(RgPendingPicture *pictures, uint32_t count, int max_side, bool on_every_core);
RgTextureShape rg_card_picture_shape(const RgPendingPicture *picture);
void rg_card_picture_drop_if_idle(RgCardPicture *picture, RgMap *shared, RgGpu *gpu);

struct RgCardAhead *rg_stage_begin_ahead(RgStage *stage, const RgWorld *world); // See ahead.h.
