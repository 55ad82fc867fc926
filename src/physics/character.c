#include "physics/character_state.h"
#include "physics/walk.h"

static const float fastest = 200;          // Meters a second, walking, jumping or falling.
static const float push_per_kilogram = 10; // Newtons: it can push with about its own weight.
static const float usual_crouch = 0.55F;   // Of its height.
static const float touching_gap = 0.03F;   // Meters. A contact lasts while the gap stays under this.

void rg_character_attach(RgPhysics *physics, RgBody *body) {
    if (!body->character) {
        body->character = RG_NEW(RgCharacter, 1);
        RG_PUSH(physics->characters, body->id.slot);
    }
    RgCharacter *character = body->character;
    const RgBodySettings *settings = &rg_object_get(physics->world, body->id)->settings.physics;
    character->step_height = settings->step_height;
    // A ramp of exactly the limit is walkable. Jolt takes a limit under one degree for none at all.
    character->slope_limit = glm_rad(glm_clamp(settings->slope_limit + 0.1F, 1, 89));
    character->displaced = true;
    rg_jolt_character_destroy(character->jolt);
    character->jolt = rg_jolt_character_create(
        physics->jolt, &(RgJoltCharacterOptions){body->jolt, body->options.mass, character->slope_limit});
}

void rg_character_detach(RgPhysics *physics, RgBody *body) {
    if (!body->character) return;
    rg_jolt_character_destroy(body->character->jolt);
    free(body->character);
    body->character = NULL;
    uint32_t index = 0;
    while (physics->characters.items[index] != body->id.slot) index++;
    RG_SWAP_REMOVE(physics->characters, index);
}

void rg_character_place(RgBody *body, RgJoltPose pose, bool teleport) {
    RgCharacter *character = body->character;
    // Scripts turn a character in every step. Rounding apart, that leaves it where it stood.
    if (teleport || glms_vec3_distance(pose.position, body->pose.position) > 1e-3F) {
        character->displaced = true;
        character->ground = (RgObjectId){0};
    }
    if (teleport) {
        character->rise = 0;
        character->drift = character->carried = character->velocity = (RgVec3){0};
    }
    rg_jolt_character_place(character->jolt, pose);
}

void rg_character_shift(RgBody *body, RgVec3 shift) {
    body->character->footing.point = glms_vec3_add(body->character->footing.point, shift);
    body->character->shifted = true;
    rg_jolt_character_place(body->character->jolt, body->pose);
}

static void note_ground(const RgPhysics *physics, RgCharacter *character, RgJoltGround footing) {
    character->footing = footing;
    const RgBody *ground = character->rise > 0 ? NULL : rg_body_in_slot(physics, character->footing.slot);
    character->ground = ground ? ground->id : (RgObjectId){0};
    if (!ground) return;
    character->ground_pose = ground->pose;
    character->ground_origin = ground->space->origin;
    character->ground_jumps = ground->jumps;
}

static void move_object(RgPhysics *physics, RgBody *body, RgVec3 position) {
    if (glms_vec3_eqv(position, body->pose.position)) return;
    body->pose.position = position;
    physics->riders_settled = false;
    rg_transform_set_position(physics->world, body->id, rg_from_space(body->space, position));
    body->seen = rg_transform_affine(physics->world, body->id);
    rg_body_disturb(physics, body);
}

static void turn_object(RgPhysics *physics, RgBody *body, RgQuat turn) {
    if (fabsf(turn.y) < 1e-6F) return;
    RgQuat heading = glms_quat_normalize(rg_quat(0, turn.y, 0, turn.w));
    RgQuat rotation = glms_quat_mul(heading, rg_transform_pose(physics->world, body->id).rotation);
    rg_transform_set_rotation(physics->world, body->id, glms_quat_normalize(rotation));
}

static bool same_pose(RgJoltPose a, RgJoltPose b) {
    return glms_vec3_eqv(a.position, b.position) && a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
           a.rotation.z == b.rotation.z && a.rotation.w == b.rotation.w;
}

// By the ground's very move and not by its velocity, so that a rider keeps its place through any turn or reversal.
static void carry(RgPhysics *physics, RgBody *body, const RgBody *ground) {
    RgCharacter *character = body->character;
    RgJoltPose from = character->ground_pose, to = ground->pose;
    RgQuat turn = glms_quat_normalize(glms_quat_mul(to.rotation, glms_quat_conjugate(from.rotation)));
    RgVec3 feet = glms_vec3_add(body->pose.position, rg_space_shift(body->space, ground->space));
    feet.y += rg_jolt_shape_bounds(body->options.shape).min.y;
    RgVec3 arm = glms_vec3_sub(feet, from.position);
    RgVec3 swing = glms_vec3_sub(glms_quat_rotatev(turn, arm), arm);
    RgVec3 travel = glms_vec3_add(glms_vec3_sub(to.position, from.position), swing);

    character->carried = glms_vec3_add(character->carried, travel);
    move_object(physics, body,
                rg_jolt_character_slide(character->jolt, travel, rg_body_seen_from(ground, body->space)));
    if (!ground->character) turn_object(physics, body, turn);
    character->footing.point = glms_vec3_add(character->footing.point, travel);
    character->ground_pose = to;
}

void rg_carry_characters(RgPhysics *physics) {
    physics->riders_settled = true;
    RG_EACH (slot, physics->characters) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        RgCharacter *character = body->character;
        const RgBody *ground = rg_body_of(physics, character->ground);
        bool holds = ground && ground->jumps == character->ground_jumps;
        if (holds) {
            RgVec3 shift = rg_to_space(ground->space, character->ground_origin);
            character->ground_pose.position = glms_vec3_add(character->ground_pose.position, shift);
            character->ground_origin = ground->space->origin;
        }
        if (character->shifted) rg_jolt_character_look_around(character->jolt);
        character->shifted = false;
        if (holds && !character->shown && !same_pose(ground->pose, character->ground_pose))
            carry(physics, body, ground);
        if (!character->displaced && (holds || !character->ground.generation)) continue;
        character->displaced = false;
        rg_jolt_character_look_around(character->jolt);
        note_ground(physics, character, rg_jolt_character_ground(character->jolt));
    }
}

static RgVec3 fly(RgBody *body, float gravity, float seconds, RgVec3 *velocity) {
    RgCharacter *character = body->character;
    float rise = glm_clamp(character->rise + gravity * seconds, -fastest, fastest);
    // In the step that it leaves a platform, it has been carried already.
    *velocity =
        glms_vec3_add(character->command.velocity, character->ground.generation ? (RgVec3){0} : character->drift);
    velocity->y = (character->rise + rise) / 2; // The mean over the step, so that a jump is as high as in a textbook.
    RgVec3 position = rg_jolt_character_advance(character->jolt, *velocity, seconds, false);
    float risen = (position.y - body->pose.position.y) / seconds;
    bool hit_ceiling = velocity->y > 0.1F && risen < velocity->y / 2;
    character->rise = hit_ceiling ? 0 : rise;
    return position;
}

// Through the center of mass: a push at chest height would roll a crate over instead of sliding it.
static void push(RgPhysics *physics, const RgBody *body, const RgJoltNeighbor *neighbor, RgVec3 velocity,
                 float seconds) {
    const RgBody *pushed = rg_body_in_slot(physics, neighbor->slot);
    if (pushed->kind != RG_BODY_DYNAMIC || neighbor->normal.y >= cosf(body->character->slope_limit)) return;
    RgVec3 away = glms_vec3_normalize(rg_vec3(-neighbor->normal.x, fmaxf(0, -neighbor->normal.y), -neighbor->normal.z));
    RgVec3 linear, angular;
    rg_jolt_body_velocities(physics->jolt, pushed->jolt, &linear, &angular);
    float closing = glms_vec3_dot(velocity, away) - fmaxf(0, glms_vec3_dot(linear, away));
    float impulse = fminf(closing * pushed->options.mass, body->options.mass * push_per_kilogram * seconds);
    if (impulse > 0) rg_jolt_body_add_impulse(physics->jolt, pushed->jolt, glms_vec3_scale(away, impulse), (RgVec3){0});
}

static void meet_neighbors(RgPhysics *physics, const RgBody *body, RgVec3 velocity, float seconds) {
    RgJoltNeighbor neighbor;
    for (uint32_t i = 0; rg_jolt_character_neighbor(body->character->jolt, i, &neighbor); i++) {
        if (neighbor.pressed || neighbor.gap < 0.002F) {
            float impulse = body->options.mass * fmaxf(0, -glms_vec3_dot(velocity, neighbor.normal));
            rg_contacts_touch(physics, &(RgJoltTouch){body->id.slot, neighbor.slot, neighbor.point,
                                                      glms_vec3_negate(neighbor.normal), impulse});
            push(physics, body, &neighbor, velocity, seconds);
        } else if (neighbor.gap < touching_gap) {
            rg_contacts_keep(physics, body->id.slot, neighbor.slot);
        }
    }
}

static float standing_height_of(const RgBody *body) {
    return body->standing.max.y - body->standing.min.y;
}

static void change_posture(RgPhysics *physics, RgBody *body) {
    RgCharacter *character = body->character;
    float wanted = character->command.crouch_height, standing = standing_height_of(body);
    RgWalker walker = {physics, body, character->jolt};
    if (!rg_has_headroom(&walker, wanted > 0 ? fminf(wanted, standing) : standing)) return;
    body->crouch_height = wanted;
    rg_body_update(physics, body); // It had a shape a moment ago, so this does not remove it.
    rg_jolt_character_look_around(character->jolt);
}

void rg_character_step(RgPhysics *physics, RgBody *body, float seconds, bool meets) {
    RgCharacter *character = body->character;
    RgRegionGround below = rg_body_ground(physics, body);
    if (below == RG_GROUND_AWAITED) {
        character->displaced = true;
        character->velocity = (RgVec3){0};
        rg_jolt_character_look_around(character->jolt);
        if (meets) meet_neighbors(physics, body, character->velocity, seconds);
        return;
    }
    if (character->command.crouch_height != body->crouch_height) change_posture(physics, body);
    bool grounded = character->ground.generation;
    if (grounded) {
        RgVec3 platform = glms_vec3_divs(character->carried, seconds);
        character->drift = rg_vec3(platform.x, 0, platform.z);
        character->rise = character->command.jump ? fmaxf(platform.y, 0) + character->command.jump_speed : 0;
    } else if (character->command.jump) {
        character->rise = character->command.jump_speed;
    }
    character->command.jump = false;

    bool walks = grounded && character->rise <= 0 && physics->gravity.y <= 0;
    RgVec3 velocity = character->command.velocity;
    RgStance stance = {body->pose.position, character->footing};
    if (walks) {
        RgWalker walker = {physics, body, character->jolt, character->step_height, character->slope_limit};
        stance = rg_walk(&walker, stance, velocity, seconds);
    } else {
        bool hovers = below == RG_GROUND_MISSING && character->rise <= 0;
        if (hovers) character->rise = 0;
        stance.position = fly(body, hovers ? 0 : physics->gravity.y, seconds, &velocity);
        stance.footing = rg_jolt_character_ground(character->jolt);
    }
    character->velocity = glms_vec3_divs(glms_vec3_sub(stance.position, body->pose.position), seconds);
    character->carried = (RgVec3){0};
    move_object(physics, body, stance.position);
    note_ground(physics, character, stance.footing);
    if (meets) meet_neighbors(physics, body, velocity, seconds);
}

void rg_step_characters(RgPhysics *physics, float seconds) {
    RG_EACH (slot, physics->characters) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body->character->shown) rg_character_step(physics, body, seconds, true);
    }
}

RgCharacter *rg_character_of(RgPhysics *physics, RgObjectId id) {
    rg_physics_sync(physics);
    const RgBody *body = rg_body_of(physics, id);
    return body ? body->character : NULL;
}

void rg_character_move(RgPhysics *physics, RgObjectId id, RgVec3 velocity) {
    RgCharacter *character = rg_character_of(physics, id);
    if (!character) return;
    velocity = rg_within_reason(rg_vec3(velocity.x, 0, velocity.z));
    character->command.velocity = glms_vec3_scale(velocity, fastest / fmaxf(glms_vec3_norm(velocity), fastest));
}

void rg_character_jump(RgPhysics *physics, RgObjectId id, float speed) {
    RgCharacter *character = rg_character_of(physics, id);
    if (!character) return;
    character->command.jump = true;
    character->command.jump_speed = glm_clamp(speed, -fastest, fastest);
}

void rg_character_crouch(RgPhysics *physics, RgObjectId id, float height) {
    RgCharacter *character = rg_character_of(physics, id);
    if (!character) return;
    character->command.crouch_height = height > 0 ? height : usual_crouch * standing_height_of(rg_body_of(physics, id));
}

void rg_character_stand(RgPhysics *physics, RgObjectId id) {
    RgCharacter *character = rg_character_of(physics, id);
    if (character) character->command.crouch_height = 0;
}

bool rg_character_is_crouching(RgPhysics *physics, RgObjectId id) {
    return rg_character_of(physics, id) && rg_body_of(physics, id)->crouch_height > 0;
}

float rg_character_height(RgPhysics *physics, RgObjectId id) {
    if (!rg_character_of(physics, id)) return 0;
    return 2 * rg_box_half_size(rg_jolt_shape_bounds(rg_body_of(physics, id)->options.shape)).y;
}

RgObjectId rg_character_ground(RgPhysics *physics, RgObjectId id) {
    const RgCharacter *character = rg_character_of(physics, id);
    return character ? character->ground : (RgObjectId){0};
}

RgVec3 rg_character_ground_normal(RgPhysics *physics, RgObjectId id) {
    const RgCharacter *character = rg_character_of(physics, id);
    return character && character->ground.generation ? character->footing.normal : rg_vec3(0, 1, 0);
}

RgVec3 rg_character_velocity(RgPhysics *physics, RgObjectId id) {
    const RgCharacter *character = rg_character_of(physics, id);
    return character ? character->velocity : (RgVec3){0};
}
