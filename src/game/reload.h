// Live reload: takes saved files into a running game, between two steps. docs/live-reload.md says what each does.
#pragma once
#include "game/display.h"
#include "game/sim.h"
#include "game/speaker.h"

typedef struct RgReloader RgReloader;

// All but `game` may be NULL.
typedef struct {
    RgGame *game;
    RgSim *sims[2]; // Every simulation of `game`, since each borrows from its game.json.
    RgDisplay *display;
    RgSpeaker *speaker; // Of the first simulation.
    RgUi *ui;           // One more that has loaded the game's pictures.
} RgReloadTargets;

// In the order in which files that are saved together are taken.
typedef enum {
    RG_FILE_CONFIG,
    RG_FILE_PICTURE,
    RG_FILE_FONT,
    RG_FILE_SHADER,
    RG_FILE_SOUND,
    RG_FILE_DATA,
    RG_FILE_SCRIPT,
    RG_FILE_SCENE,
    RG_FILE_BAKED_LIGHT,
    RG_FILE_OTHER
} RgFileKind;

typedef struct {
    char *file; // From the game's folder.
    RgFileKind kind;
} RgReloadedFile;

typedef RG_ARRAY(RgReloadedFile) RgReloadedFiles;

// Listens to `report`, which outlives it, so make it before loading the game to have those errors shown too.
// Without `watch` it takes only the files that it is given.
RgReloader *rg_reloader_create(const char *game_folder, bool watch, RgReport *report);
void rg_reloader_destroy(RgReloader *reloader); // Ignores NULL.

// Each returns the files that took effect, which last until the next call. After RG_FILE_CONFIG, the caller brings
// the window and the borders into line with the game's new settings.
const RgReloadedFiles *rg_reloader_poll(RgReloader *reloader, const RgReloadTargets *targets);
const RgReloadedFiles *rg_reloader_apply(RgReloader *reloader, const RgReloadTargets *targets, const RgTexts *files);

const RgTexts *rg_reloader_errors(const RgReloader *reloader); // Those not yet mended, oldest first.
// The same, for RgPicture's `notice`. NULL if there are none.
const RgDrawList *rg_reloader_notice(RgReloader *reloader, int width, int height);

// Reads game.json again for the game and its simulations. Any mistake in it leaves the settings as they were.
RgReloadResult rg_reload_config(const RgReloadTargets *targets, const char *path, RgReport *report);
