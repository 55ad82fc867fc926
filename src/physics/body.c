// Makes an object's body from its properties, and keeps it matching them.
#include "base/jobs.h"
#include "physics/state.h"

static const float usual_density = 20;    // Kilograms a cubic meter: a wooden crate that a character can push.
static const float vehicle_density = 150; // A family car's shell comes to about its real weight.
static const float lightest_usual_mass = 0.1F;
static const float usual_character_mass = 70;
static const double origin_grid = 256; // Meters. Whole cells keep a level's own numbers exact.
enum { MOST_THREADS = 15 };

static bool is_vehicle(const RgObject *object) {
    return object->settings.physics.body == RG_BODY_VEHICLE && !object->has_terrain;
}

RgQuat rg_body_rotation(RgBodyKind kind, const RgAffine *affine) {
    RgQuat rotation = rg_affine_to_pose(affine).rotation;
    if (kind != RG_BODY_CHARACTER) return rotation;
    // A character stays upright however its object leans.
    float length = hypotf(rotation.y, rotation.w);
    return length > 1e-4F ? rg_quat(0, rotation.y / length, 0, rotation.w / length) : rg_quat(0, 0, 0, 1);
}

RgMat3 rg_body_stretch(RgBodyKind kind, const RgAffine *affine) {
    return glms_mat3_mul(glms_mat3_transpose(glms_quat_mat3(rg_body_rotation(kind, affine))), affine->basis);
}

static bool same_stretch(RgBodyKind kind, const RgMat3 *a, const RgMat3 *b) {
    for (int axis = 0; axis < 3; axis++) {
        float length = glms_vec3_norm(a->col[axis]);
        float change = kind == RG_BODY_CHARACTER ? fabsf(glms_vec3_norm(b->col[axis]) - length)
                                                 : glms_vec3_distance(a->col[axis], b->col[axis]);
        if (!(change <= length * 1e-4F)) return false;
    }
    return true;
}

bool rg_body_was_stretched(const RgPhysics *physics, const RgBody *body) {
    RgAffine affine = rg_transform_affine(physics->world, body->id);
    RgMat3 stretch = rg_body_stretch(body->kind, &affine);
    return !same_stretch(body->kind, &body->stretch, &stretch);
}

static uint32_t layer_of(const RgPhysics *physics, const RgObject *object) {
    const char *name = object->settings.physics.layer;
    uint32_t layer = 0;
    RgError err;
    if (*name && !rg_physics_find_layer(physics, name, &layer, rg_object_where(object), &err))
        rg_report_error(rg_world_report(physics->world), RG_PROBLEM, &err);
    return layer;
}

// A body that follows an ancestor would otherwise push that ancestor along without end.
static uint32_t carrier_of(const RgWorld *world, const RgObject *object) {
    if (rg_body_kind(object) == RG_BODY_DYNAMIC || rg_body_kind(object) == RG_BODY_CHARACTER) return RG_NO_SLOT;
    for (RgObjectId at = rg_object_parent(world, object->id); at.generation; at = rg_object_parent(world, at)) {
        RgBodyKind kind = rg_body_kind(rg_object_get(world, at));
        if (kind == RG_BODY_DYNAMIC || kind == RG_BODY_CHARACTER) return at.slot;
    }
    return RG_NO_SLOT;
}

static float mass_of(const RgObject *object, const RgJoltShape *shape) {
    if (object->settings.physics.mass > 0) return object->settings.physics.mass;
    if (rg_body_kind(object) == RG_BODY_CHARACTER) return usual_character_mass;
    float volume = rg_jolt_shape_volume(shape);
    if (volume == 0) { // A mesh.
        RgVec3 half = rg_box_half_size(rg_jolt_shape_bounds(shape));
        volume = 8 * half.x * half.y * half.z;
    }
    return glm_clamp(volume * (is_vehicle(object) ? vehicle_density : usual_density), lightest_usual_mass, 1e9F);
}

// Fills the body's kind, stretch and options. False if it can have no shape.
static bool describe(RgPhysics *physics, RgBody *body) {
    const RgObject *object = rg_object_get(physics->world, body->id);
    RgAffine affine = rg_transform_affine(physics->world, body->id);
    RgBodyKind kind = rg_body_kind(object);
    RgMat3 stretch = rg_body_stretch(kind, &affine);
    if (kind != body->kind || !same_stretch(kind, &body->stretch, &stretch)) body->stretch = stretch;
    uint64_t mesh = object->mesh ? object->mesh->fingerprint : 0;
    if (kind == RG_BODY_CHARACTER && (body->kind != kind || body->figure_mesh != mesh)) {
        body->figure = rg_collider_figure(physics->world, object);
        body->figure_mesh = mesh;
    }
    body->kind = kind;
    const RgJoltShape *shape =
        rg_collider_shape(&physics->colliders, physics->world, object, body->stretch, body->figure);
    if (!shape) return false;
    float mass = mass_of(object, shape);
    body->standing = rg_jolt_shape_bounds(shape);
    if (kind != RG_BODY_CHARACTER) body->crouch_height = 0;
    if (body->crouch_height > 0) shape = rg_collider_crouched(&physics->colliders, body->standing, body->crouch_height);
    body->options = (RgJoltBodyOptions){
        .shape = shape,
        .motion = kind == RG_BODY_DYNAMIC                   ? RG_JOLT_DYNAMIC
                  : kind == RG_BODY_STATIC && !body->driven ? RG_JOLT_STATIC
                                                            : RG_JOLT_KINEMATIC,
        .ghost = rg_object_is_trigger(object),
        .layer = layer_of(physics, object),
        .slot = body->id.slot,
        .space = body->options.space,
        .carrier = carrier_of(physics->world, object),
        .mass = mass,
        .friction = object->settings.physics.friction,
        .bounce = object->settings.physics.bounce,
    };
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    return RG_COMPARE(*(const double *)a, *(const double *)b);
}

// The middle one of the bodies that are about to be made, axis by axis, so that a stray one does not count.
static RgPoint choose_origin(const RgPhysics *physics) {
    double *values = RG_NEW(double, physics->outdated.count), middle[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t count = 0;
        RG_EACH (slot, physics->outdated) {
            const RgObject *object = rg_world_slot(physics->world, *slot);
            if (!object) continue;
            RgPoint at = rg_transform_position(physics->world, object->id);
            values[count++] = axis == 0 ? at.x : axis == 1 ? at.y : at.z;
        }
        qsort(values, count, sizeof *values, compare_numbers);
        middle[axis] = floor(values[count / 2] / origin_grid + 0.5) * origin_grid;
    }
    free(values);
    return rg_point(middle[0], middle[1], middle[2]);
}

static void open_space(RgPhysics *physics) {
    rg_spaces_free(&physics->spaces);
    physics->spaces.anchor = choose_origin(physics);
    if (physics->jolt) return;
    uint32_t threads = rg_core_count() - 1;
    physics->jolt = rg_jolt_create(&(RgJoltOptions){.bodies = RG_MAX_BODIES,
                                                    .body_pairs = 2 * RG_MAX_CONTACTS,
                                                    .contacts = RG_MAX_CONTACTS,
                                                    .threads = threads < MOST_THREADS ? threads : MOST_THREADS,
                                                    .meets = physics->layers.meets});
    rg_jolt_set_gravity(physics->jolt, physics->gravity);
}

bool rg_physics_has_room(const RgPhysics *physics, RgObjectId id) {
    if (physics->body_count + physics->spaces.echoes < RG_MAX_BODIES) return true;
    rg_report(rg_world_report(physics->world), RG_PROBLEM,
              (RgWhere){.file = rg_object_where(rg_object_get(physics->world, id)).file},
              "there are more than %d bodies, and the rest get none; join static colliders into fewer meshes",
              RG_MAX_BODIES);
    return false;
}

void rg_body_create(RgPhysics *physics, RgObjectId id) {
    if (!rg_physics_has_room(physics, id)) return;
    RgBody made = {.id = id, .seen = rg_transform_affine(physics->world, id), .born_step = physics->step};
    if (!describe(physics, &made)) return;
    if (!physics->body_count) open_space(physics);
    made.space = rg_space_at(physics, made.seen.origin);
    made.space->bodies++;
    made.options.space = made.space->index;
    made.pose = (RgJoltPose){rg_to_space(made.space, made.seen.origin), rg_body_rotation(made.kind, &made.seen)};
    made.sweep_start = made.pose.position;
    made.jolt = rg_jolt_body_create(physics->jolt, &made.options, made.pose);

    RgBody *body = physics->slots.items[id.slot].body = RG_NEW(RgBody, 1);
    *body = made;
    physics->body_count++;
    rg_body_unsettle(physics, body);
    physics->trigger_count += body->options.ghost;
    rg_body_disturb(physics, body);
    if (body->kind == RG_BODY_CHARACTER) rg_character_attach(physics, body);
    if (is_vehicle(rg_object_get(physics->world, id))) rg_vehicle_attach(physics, body);
}

void rg_body_update(RgPhysics *physics, RgBody *body) {
    RgBodyKind old_kind = body->kind;
    bool was_trigger = body->options.ghost;
    rg_body_drop_echoes(physics, body, NULL);
    rg_body_unsettle(physics, body);
    if (!describe(physics, body)) {
        rg_body_remove(physics, body);
        return;
    }
    physics->trigger_count += body->options.ghost - was_trigger;
    physics->bodies_changed |= body->kind != old_kind || body->options.ghost != was_trigger;

    if (!was_trigger) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    if (body->kind != old_kind) {
        // A body that is let go keeps the speed that it was moved with. Any other stops.
        if (body->kind != RG_BODY_DYNAMIC)
            rg_jolt_body_set_velocities(physics->jolt, body->jolt, (RgVec3){0}, (RgVec3){0});
        body->driven = body->self_propelled = false;
        body->pose.rotation = rg_body_rotation(body->kind, &body->seen);
        rg_jolt_body_place(physics->jolt, body->jolt, body->pose);
    }
    rg_jolt_body_change(physics->jolt, body->jolt, &body->options);
    rg_jolt_body_wake(physics->jolt, body->jolt);
    if (!body->options.ghost) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    rg_body_disturb(physics, body);
    if (body->kind == RG_BODY_CHARACTER) rg_character_attach(physics, body);
    else rg_character_detach(physics, body);
    if (is_vehicle(rg_object_get(physics->world, body->id))) rg_vehicle_attach(physics, body);
    else rg_vehicle_detach(physics, body);
}

void rg_body_remove(RgPhysics *physics, RgBody *body) {
    rg_character_detach(physics, body);
    rg_vehicle_detach(physics, body);
    rg_joints_release(physics, body);
    rg_body_drop_echoes(physics, body, NULL);
    free(body->echoes.items);
    body->space->bodies--;
    body->space->movers -= body->counted;
    if (!body->options.ghost) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    rg_jolt_body_destroy(physics->jolt, body->jolt);
    physics->slots.items[body->id.slot].body = NULL;
    physics->body_count--;
    physics->trigger_count -= body->options.ghost;
    physics->bodies_changed = true;
    physics->riders_settled = false;
    free(body);
}
