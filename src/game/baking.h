// Bakes scene files, and brings their baked light into a world.
#pragma once
#include "bake/bake.h"
#include "base/reload.h"
#include "world/region.h"

typedef enum { RG_BAKE_FAILED, RG_BAKE_WRITTEN, RG_BAKE_UP_TO_DATE, RG_BAKE_EMPTY } RgBakeOutcome;

typedef struct {
    const char *game_folder, *scene_path;
    bool only_if_needed; // Leaves a file that is sound and up to date.
    RgBakeProgress progress;
    // If the scene is a region: a world with its level, and its object there. Its suns and its sky are that level's.
    const RgWorld *level;
    RgObjectId region;
} RgBakeRequest;

// Writes the scene's .light file, or leaves the old one whole. It shares nothing with a running game, so any thread
// may call it with a `report` of its own. A scene in which nothing stands still is RG_BAKE_EMPTY, and has no file.
RgBakeOutcome rg_bake_scene(const RgBakeRequest *request, RgReport *report, RgError *err);

// Calls `bake` for each region that the level of `request` has baked, with that request made the region's.
void rg_bake_regions(RgBakeRequest request, void (*bake)(void *user, RgBakeRequest request, RgReport *report),
                     void *user, RgReport *report);

// Reads the file beside a scene, on any thread. NULL if there is none, or if it is damaged, which is reported.
RgBakedLight *rg_scene_light_read(const char *scene_path, RgReport *report);
// Warns if `light` is not that of the scene as it now is. `root` is as for rg_bake_fingerprint.
void rg_scene_light_check(const RgWorld *world, RgObjectId root, const RgBakedLight *light, const char *scene_path);
// Puts the level's baked light in place of the volume `*id`, which may be 0. Call it as the level is loaded with
// `check`, and without after a new bake, since scripts have changed the world by then. Returns whether there was one.
bool rg_level_light_load(RgWorld *world, const char *level_path, bool check, uint32_t *id);

void rg_region_light_check(const RgWorld *level, const RgRegion *region, const char *scene_path); // As above.
// Swaps in a new bake of each loaded region whose file `saved` is. NULL is any.
RgReloadResult rg_regions_reload_light(RgWorld *world, const char *saved);
