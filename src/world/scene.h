// A model's objects, placed in a world. A world holds any number of scenes, and each can be unloaded alone.
#pragma once
#include "world/world.h"

struct RgScene {
    RgModel *model;
    uint32_t *materials; // The world's index for each of the model's, then for the default material.
    float light_scale;   // Turns its lights' intensities into linear light, if `light_units` is "auto".
};

// Makes an object of each node of the model's default scene, starts its animations, and applies its environment
// object. Bad properties go to the world's report and keep their defaults. The scene retains `model`.
RgScene *rg_scene_load(RgWorld *world, RgModel *model, RgError *err);
// Destroys its objects and every copy spawned from them.
void rg_scene_unload(RgWorld *world, RgScene *scene);

// Makes `model` the only thing in the world, with a fresh environment. A level with no camera gets one that frames
// it; one with neither a light nor an environment object gets a sun.
bool rg_world_load_level(RgWorld *world, RgModel *model, RgError *err);
uint32_t rg_world_level_serial(const RgWorld *world); // Rises with each level.

// What an object's light intensity is multiplied by to give irradiance (at 1 m, for a lamp).
float rg_light_scale(const RgWorld *world, const RgObject *object);
