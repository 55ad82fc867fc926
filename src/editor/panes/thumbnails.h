// Small pictures of the game's pictures and prefabs. One is made in a frame, so that a full folder opens at once.
#pragma once
#include "editor/editor.h"
#include "gpu/texture.h"

typedef struct {
    char *file;
    uint64_t stamp, seen_revision;
    RgTexture texture; // None if there is nothing to show.
    bool bottom_first;
} RgThumbnail;

typedef struct {
    RG_ARRAY(RgThumbnail *) all;
    RgThumbnail *wanted;         // In the last layout, and not up to date. Or NULL.
    struct RgRenderer *renderer; // NULL until a prefab needs it.
    RgReport report;             // Unheard: whatever uses a file reports what is wrong with it.
} RgThumbnails;

const RgThumbnail *rg_thumbnail_of(RgEditor *editor, const char *file); // NULL until it has been made.
void rg_thumbnails_make_wanted(RgEditor *editor);                       // Within a frame of the card.
void rg_thumbnails_free(RgThumbnails *thumbnails, RgGpu *gpu);
