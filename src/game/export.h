// A game as a folder that runs by itself (docs/shipping.md).
#pragma once
#include "game/game.h"

typedef struct {
    const char *scene;  // The file that the game was opened by, or NULL if that was its folder.
    const char *folder; // Missing, empty or an earlier export.
    bool server, archive;
} RgExportOptions;

typedef struct {
    char *program, *archive; // The caller frees them. `archive` is NULL if none was asked for.
    uint64_t size, archive_size;
} RgExportResult;

// Checks the game first. Returns false, having reported why, and then an earlier export is as it was.
bool rg_export(const RgGame *game, const RgExportOptions *options, RgReport *report, RgExportResult *result);

// For an exported program: what to give rg_game_open, which the caller frees.
char *rg_exported_game_find(RgError *err);
