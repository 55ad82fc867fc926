// The game's files.
#pragma once
#include "editor/editor.h"
#include "editor/shell/dialogs.h"

typedef enum {
    RG_ASSET_OTHER,
    RG_ASSET_FOLDER,
    RG_ASSET_LEVEL,
    RG_ASSET_PREFAB, // Or any other model.
    RG_ASSET_SOURCE, // For Blender.
    RG_ASSET_SCRIPT,
    RG_ASSET_PICTURE,
    RG_ASSET_SOUND,
    RG_ASSET_SHADER,
    RG_ASSET_DATA,
    RG_ASSET_BAKED_LIGHT,
    RG_ASSET_KIND_COUNT
} RgAssetKind;

typedef struct {
    const char *icon;
    RgGuiColor color;
} RgAssetLook;

// Files and folders are named from the game's folder, which is "".
typedef struct {
    RgTexts files, folders; // The second with each before those in it.
    uint64_t seen_revision;
    char folder[RG_LONGEST_PATH], chosen[RG_LONGEST_PATH], search[128];
} RgAssets;

RgAssetKind rg_asset_kind(const char *file); // By its name and its folder.
RgAssetLook rg_asset_look(RgAssetKind kind);
const char *rg_asset_short_name(const char *file); // As a property names it: without "images/" and the like.
bool rg_assets_is_level(const RgAssets *assets, const char *file); // And no overlay of one.

void rg_assets_follow(RgEditor *editor); // Each frame. It lists the files again if any changed.
void rg_assets_reveal(RgAssets *assets, const char *file);
void rg_assets_open(RgEditor *editor,
                    const char *file); // A scene here, and any other file in the user's program for it.
void rg_assets_free(RgAssets *assets);

void rg_assets_pane(RgEditor *editor, RgGuiBox strip, RgGuiBox box);
