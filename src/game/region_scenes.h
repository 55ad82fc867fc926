// The files of a level's regions, for the commands that go through all of them.
#pragma once
#include "game/region_reader.h"

// Gets a region whose scene is placed under `root`, a child of its object.
typedef void RgRegionVisitor(void *user, const RgRegion *region, RgObjectId root, const RgSceneInstance *instance);

// Places each region of the world in turn, with those in it, and removes it again. A file is visited once, wherever it
// is first used. One that cannot be loaded goes to the world's report.
void rg_regions_visit(RgWorld *world, RgRegionVisitor *visit, void *user);
// Warns of a floor that lies outside the region's bounds, where nothing would wait for it.
void rg_region_check_bounds(const RgWorld *world, const RgRegion *region, const RgSceneInstance *instance);
