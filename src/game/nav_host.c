#include "game/nav_host.h"

#include "physics/character.h"
#include "physics/query.h"

static bool ground(void *physics, RgPoint from, float depth, RgObjectId walker, double *height) {
    RgHit hit;
    if (!rg_physics_raycast(physics, from, rg_vec3(0, -1, 0), depth, (RgQueryFilter){.ignored = walker}, &hit) ||
        rg_character_height(physics, hit.object) > 0)
        return false;
    *height = hit.point.y;
    return true;
}

static void move_character(void *physics, RgObjectId id, RgVec3 velocity) {
    rg_character_move(physics, id, velocity);
}

static void jump_character(void *physics, RgObjectId id, float speed) {
    rg_character_jump(physics, id, speed);
}

static float gravity(void *physics) {
    return -rg_physics_gravity(physics).y;
}

RgNav *rg_nav_over_physics(RgWorld *world, RgPhysics *physics) {
    return rg_nav_create(world, &(RgNavHost){physics, ground, move_character, jump_character, gravity});
}
