// Reads regions on a thread of its own, in the order that they were asked for. What a read gives does not depend on
// when it ran. One thread at a time may call these.
#pragma once
#include "physics/ahead.h"
#include "render/ahead.h"
#include "world/baked_light.h"
#include "world/region.h"
#include "world/terrain.h"

typedef struct {
    RgSeverity severity;
    char *text;
} RgKeptMessage;

typedef struct RgRegionRead {
    RgRegion *region;  // Not for the reader's thread.
    uint64_t due_step; // Nor this.

    // Once it is done.
    RgPlan *plan; // NULL if it failed, as `messages` says.
    RgTerrainPreload *terrains;
    RgShapesAhead *shapes;
    RgBakedLight *light; // Or NULL.
    RgCardAhead *card;   // Or NULL. Whoever asked ends it.
    RG_ARRAY(RgKeptMessage) messages;

    // For region_reader.c alone.
    char *file, *level_file, *object_name;
    RgPose pose;
    RgModels known;
    bool done;
} RgRegionRead;

typedef struct RgRegionReader RgRegionReader;

// The path of the scene that a `region` property means. The caller frees it.
char *rg_region_find_file(const char *game_folder, const char *name, RgWhere where, RgError *err);
bool rg_region_is_sound(const RgWorld *world, const RgRegion *region, RgError *err); // It is not within itself.

RgRegionReader *rg_region_reader_create(const char *game_folder); // The folder outlives it.
void rg_region_reader_destroy(RgRegionReader *reader);            // Once every read is taken. Ignores NULL.
RgRegionRead *rg_region_reader_ask(RgRegionReader *reader, const RgWorld *world, RgRegion *region, RgCardAhead *card);
RgRegionRead *rg_region_reader_peek(const RgRegionReader *reader, uint32_t place); // Among those not taken, or NULL.
bool rg_region_reader_is_done(RgRegionReader *reader, const RgRegionRead *read);
void rg_region_reader_wait(RgRegionReader *reader);          // Until it has nothing to do.
RgRegionRead *rg_region_reader_take(RgRegionReader *reader); // The earliest, which it waits for.
// Each frees on the reader's thread, since that takes milliseconds too.
void rg_region_reader_discard(RgRegionReader *reader, RgRegionRead *read);
void rg_region_reader_discard_plan(RgRegionReader *reader, RgPlan *plan);
