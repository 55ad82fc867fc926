// The parts of an export.
#pragma once
#include "game/export.h"

// The programs' RPATH also names the libraries' folder (cmake/export.cmake).
#define RG_EXPORT_GAME "game-files"
#define RG_EXPORT_LIBRARIES "libraries"
#define RG_EXPORT_LICENSES "licenses"
#define RG_EXPORT_MANIFEST "game-files.json"

enum { RG_EXPORT_VERSION = 1 };

// manifest.c. It returns NULL for a folder that is not an export, or is a damaged or newer one.
json_t *rg_export_manifest_read(const char *folder, RgError *err);
// `start` is the game's folder or first scene, from RG_EXPORT_GAME. It lists what the folder now holds.
bool rg_export_manifest_write(const char *folder, const char *start, RgError *err);

// files.c. It copies what a player needs of the game into `to`.
bool rg_export_game_files(const RgGame *game, const RgExportOptions *options, const char *to, RgReport *report,
                          bool *uses_draco, RgError *err);

// service.c
bool rg_export_service_files(const char *folder, const char *name, RgError *err);

// archive.c. It writes a .tar.gz in which `folder` is called `name`.
bool rg_export_archive(const char *folder, const char *name, const char *path, RgError *err);
