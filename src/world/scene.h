// A model as a world uses it: with materials that scripts can change. Every object made from the model shares it, and
// it goes when its last user does.
#pragma once
#include "world/world.h"

struct RgScene {
    RgModel *model;
    uint32_t *materials; // The world's index for each of the model's, then for the default material.
    uint32_t users;
};

// Whatever keeps a mesh or a material's index for longer than its object lives must be a user.
RgScene *rg_scene_use(RgWorld *world, RgModel *model);
void rg_scene_release(RgWorld *world, RgScene *scene); // Ignores NULL.

uint32_t rg_world_level_serial(const RgWorld *world); // Rises with each level.

// What an object's light intensity is multiplied by to give irradiance (at 1 m, for a lamp).
float rg_light_scale(const RgWorld *world, const RgObject *object);
