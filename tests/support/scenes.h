// Puts scene files in a world, for tests of world/ and above.
#pragma once
#include "support/test.h"
#include "world/instance.h"

// Its prefabs are looked for in the world's game folder. Fails the test if it does not load.
static inline RgPlan *load_plan(const RgWorld *world, const char *path) {
    RgError err;
    RgPlan *plan = rg_plan_load(&(RgPlanSource){rg_world_game_folder(world), path}, rg_world_report(world), &err);
    if (!plan) fail_msg("%s", err.text);
    return plan;
}

// Beside whatever the world holds, with no stand-in camera or sun.
static inline RgSceneInstance *place_file(RgWorld *world, const char *path) {
    RgSceneInstance *instance =
        rg_instance_place(world, load_plan(world, path), RG_INSTANCE_PART, (RgObjectId){0}, &(RgError){0});
    assert_non_null(instance);
    return instance;
}
