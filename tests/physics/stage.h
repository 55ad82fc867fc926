// A world with physics, built from code, and a count of the contacts that it has reported.
#pragma once
#include "support/test.h"

#include "base/random.h"
#include "physics/character.h"
#include "physics/query.h"
#include "physics/rigidbody.h"
#include "world/object.h"
#include "world/transform.h"

#define STEP (1.0 / 60)
#define NONE ((RgObjectId){0})
#define ALL ((RgQueryFilter){0})
#define DOWN rg_vec3(0, -1, 0)

// The test's body gets a fresh `stage`.
#define STAGE_TEST(name)                                                                                               \
    static void name##_on(Stage *stage);                                                                               \
    TEST(name) {                                                                                                       \
        Stage *stage = open_stage();                                                                                   \
        name##_on(stage);                                                                                              \
        close_stage(stage);                                                                                            \
    }                                                                                                                  \
    static void name##_on(Stage *stage)

typedef struct {
    Messages *messages;
    RgWorld *world;
    RgPhysics *physics;
    RgArena arena;
    RgContacts heard;
    const RgMesh *cube, *plane; // One meter across. The plane faces up.
} Stage;

static inline const RgMesh *make_mesh(Stage *stage, const RgVec3 *positions, uint32_t vertex_count,
                                      const uint32_t *indices, uint32_t index_count) {
    RgPrimitive *primitive = RG_ARENA_NEW(&stage->arena, RgPrimitive, 1);
    *primitive = (RgPrimitive){RG_TRIANGLES, vertex_count, index_count, indices, positions, .bounds = rg_box_empty()};
    for (uint32_t i = 0; i < vertex_count; i++) primitive->bounds = rg_box_add(primitive->bounds, positions[i]);
    RgMesh *mesh = RG_ARENA_NEW(&stage->arena, RgMesh, 1);
    *mesh = (RgMesh){.name = "", .primitives = primitive, .primitive_count = 1, .bounds = primitive->bounds};
    return mesh;
}

// Its layers: "ghost" meets only itself, and "player" meets all but "ghost".
static inline Stage *open_stage(void) {
    static const RgVec3 corners[] = {{{-.5F, -.5F, -.5F}}, {{.5F, -.5F, -.5F}}, {{-.5F, .5F, -.5F}}, {{.5F, .5F, -.5F}},
                                     {{-.5F, -.5F, .5F}},  {{.5F, -.5F, .5F}},  {{-.5F, .5F, .5F}},  {{.5F, .5F, .5F}}};
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    static const RgVec3 square[] = {{{-.5F, 0, -.5F}}, {{.5F, 0, -.5F}}, {{-.5F, 0, .5F}}, {{.5F, 0, .5F}}};
    Stage *stage = RG_NEW(Stage, 1);
    stage->messages = new_messages();
    stage->world = rg_world_create(&stage->messages->report);
    RgError err;
    stage->physics = rg_physics_create(stage->world, &(RgLayers){{"default", "ghost", "player"}, {5, 2, 5}, 3}, &err);
    assert_non_null(stage->physics);
    stage->cube = make_mesh(stage, corners, 8, faces, 36);
    stage->plane = make_mesh(stage, square, 4, faces, 6);
    return stage;
}

static inline void close_stage(Stage *stage) {
    rg_physics_destroy(stage->physics);
    rg_world_destroy(stage->world);
    rg_arena_free(&stage->arena);
    free_messages(stage->messages);
    free(stage->heard.items);
    free(stage);
}

// `properties` is like "body=dynamic mass=2".
static inline void set(Stage *stage, RgObjectId id, const char *properties) {
    char name[32], text[32];
    for (int used; sscanf(properties, " %31[^=]=%31s%n", name, text, &used) == 2; properties += used) {
        json_t *value = json_string(text);
        RgError err;
        if (!rg_object_set_prop(stage->world, id, name, value, &err)) fail_msg("%s", err.text);
        json_decref(value);
    }
}

static inline RgObjectId add(Stage *stage, RgObjectId parent, const RgMesh *mesh, RgPoint position, RgVec3 scale,
                             const char *properties) {
    RgError err;
    RgObjectId id = rg_object_create(stage->world, "Thing", parent, &err);
    rg_object_edit(stage->world, id, RG_CHANGE_BODY)->mesh = mesh;
    rg_transform_set_local(stage->world, id, &(RgPose){position, rg_quat(0, 0, 0, 1), scale});
    set(stage, id, properties);
    return id;
}

static inline RgObjectId block(Stage *stage, RgPoint position, RgVec3 size, const char *properties) {
    return add(stage, NONE, stage->cube, position, size, properties);
}

static inline RgObjectId cube(Stage *stage, double x, double y, double z, const char *properties) {
    return block(stage, rg_point(x, y, z), rg_vec3(1, 1, 1), properties);
}

// Its top is at 0.
static inline RgObjectId ground(Stage *stage) {
    return block(stage, rg_point(0, -0.5, 0), rg_vec3(200, 1, 200), "collider=box");
}

// 0.8 m wide and 1.8 m tall, with its origin at its feet.
static inline RgObjectId person(Stage *stage, double x, double y, double z) {
    RgObjectId id = add(stage, NONE, NULL, rg_point(x, y, z), rg_vec3(1, 1, 1), "body=character");
    add(stage, id, stage->cube, rg_point(0, 0.9, 0), rg_vec3(0.8F, 1.8F, 0.8F), "");
    return id;
}

static inline RgPoint at(const Stage *stage, RgObjectId id) {
    return rg_transform_position(stage->world, id);
}

static inline void shift(Stage *stage, RgObjectId id, double x, double y, double z) {
    RgPoint now = at(stage, id);
    rg_transform_set_position(stage->world, id, rg_point(now.x + x, now.y + y, now.z + z));
}

static inline void turn(Stage *stage, RgObjectId id, float degrees, RgVec3 axis) {
    rg_transform_set_rotation(stage->world, id, glms_quatv(glm_rad(degrees), axis));
}

static inline void run(Stage *stage, int steps) {
    while (steps-- > 0) {
        rg_physics_step(stage->physics, STEP);
        RG_EACH (contact, *rg_physics_contacts(stage->physics)) RG_PUSH(stage->heard, *contact);
    }
}

static inline int heard(const Stage *stage, RgContactKind kind, RgObjectId a, RgObjectId b) {
    int count = 0;
    RG_EACH (contact, stage->heard)
        count += contact->kind == kind && ((rg_object_same(contact->a, a) && rg_object_same(contact->b, b)) ||
                                           (rg_object_same(contact->a, b) && rg_object_same(contact->b, a)));
    return count;
}

static inline bool grounded(Stage *stage, RgObjectId id) {
    return rg_character_ground(stage->physics, id).generation;
}

// The height of whatever is highest there, or -1000.
static inline double height_at(Stage *stage, double x, double z) {
    RgHit hit;
    return rg_physics_raycast(stage->physics, rg_point(x, 50, z), DOWN, 100, ALL, &hit) ? hit.point.y : -1000;
}
