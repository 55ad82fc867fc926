// Takes a character back to an earlier state, and through its steps again.
#include "physics/character_state.h"

RgCharacterCommand rg_character_command(RgPhysics *physics, RgObjectId id) {
    const RgCharacter *character = rg_character_of(physics, id);
    return character ? character->command : (RgCharacterCommand){0};
}

void rg_character_set_command(RgPhysics *physics, RgObjectId id, RgCharacterCommand command) {
    RgCharacter *character = rg_character_of(physics, id);
    if (character) character->command = command;
}

RgVec3 rg_character_momentum(RgPhysics *physics, RgObjectId id) {
    const RgCharacter *character = rg_character_of(physics, id);
    if (!character || character->ground.generation) return (RgVec3){0};
    return rg_vec3(character->drift.x, character->rise, character->drift.z);
}

void rg_character_restore(RgPhysics *physics, RgObjectId id, RgPoint position, RgVec3 momentum) {
    rg_transform_set_position(physics->world, id, position);
    RgCharacter *character = rg_character_of(physics, id);
    if (!character) return;
    character->rise = momentum.y;
    character->drift = rg_vec3(momentum.x, 0, momentum.z);
    character->carried = (RgVec3){0};
    character->ground = (RgObjectId){0};
    character->displaced = momentum.y == 0; // Anything else is in the air, however near the ground.
    if (character->displaced) rg_carry_characters(physics);
    else rg_jolt_character_look_around(character->jolt);
}

void rg_character_replay(RgPhysics *physics, RgObjectId id, float seconds) {
    if (rg_character_of(physics, id)) rg_character_step(physics, rg_body_of(physics, id), seconds, false);
}

void rg_character_show(RgPhysics *physics, RgObjectId id, const RgVec3 *velocity) {
    RgCharacter *character = rg_character_of(physics, id);
    if (!character) return;
    character->shown = velocity != NULL;
    character->velocity = velocity ? *velocity : (RgVec3){0};
    character->rise = 0;
}
