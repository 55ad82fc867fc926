// Promises that hold for any level, tried on seeded random ones.
#include "stage.h"

static const char *const bodies[] = {
    "", "", "body=static", "body=dynamic", "body=dynamic", "body=kinematic", "body=character"};
static const char *const colliders[] = {
    "", "collider=box", "collider=sphere", "collider=capsule", "collider=mesh", "collider=convex"};
static const char *const others[] = {"trigger=1",     "trigger=0", "trigger=0", "layer=ghost",
                                     "layer=default", "mass=3",    "bounce=0.5"};

#define PICK(random, list) (list)[rg_random_below(random, RG_COUNT(list))]

static RgVec3 any_vector(RgRandom *random, double low, double high) {
    RgVec3 vector;
    for (int axis = 0; axis < 3; axis++) vector.raw[axis] = rg_random_between(random, low, high);
    return vector;
}

static RgQuat any_rotation(RgRandom *random) {
    RgVec3 axis = any_vector(random, -1, 1);
    return glms_quatv(rg_random_between(random, 0, 6), axis);
}

static void meddle(Stage *stage, RgRandom *random, RgObjectId *things, uint32_t count) {
    RgObjectId *thing = &things[rg_random_below(random, count)], other = things[rg_random_below(random, count)];
    if (!rg_object_exists(stage->world, other)) other = NONE;
    RgVec3 vector = any_vector(random, -3, 3), scale = any_vector(random, 0.5, 1.5);
    RgError err;
    if (!rg_object_exists(stage->world, *thing)) {
        *thing = add(stage, NONE, vector.y > -2 ? stage->cube : NULL, rg_point(vector.x, 4 + vector.y, vector.z), scale,
                     PICK(random, bodies));
        set(stage, *thing, PICK(random, colliders));
        return;
    }
    switch (rg_random_below(random, 13)) {
    case 0: rg_object_destroy(stage->world, *thing); break;
    case 1: rg_object_set_enabled(stage->world, *thing, vector.x > -1); break;
    case 2: rg_object_set_parent(stage->world, *thing, other, true, &err); break;
    case 3: set(stage, *thing, PICK(random, bodies)); break;
    case 4: set(stage, *thing, PICK(random, colliders)); break;
    case 5: set(stage, *thing, PICK(random, others)); break;
    case 6: rg_transform_set_position(stage->world, *thing, rg_point(vector.x, 3 + vector.y, vector.z)); break;
    case 7: rg_transform_set_rotation(stage->world, *thing, any_rotation(random)); break;
    case 8: rg_transform_set_scale(stage->world, *thing, glms_vec3_scale(scale, vector.x > 2 ? -1 : 1)); break;
    case 9: rg_rigidbody_set_velocity(stage->physics, *thing, vector); break;
    case 10: rg_character_move(stage->physics, *thing, vector); break;
    case 11: rg_character_jump(stage->physics, *thing, vector.x); break;
    default: shift(stage, *thing, vector.x / 20, vector.y / 20, vector.z / 20); break;
    }
}

static void assert_enters_and_exits_alternate(const Stage *stage, RgMap *open) {
    RG_EACH (contact, *rg_physics_contacts(stage->physics)) {
        bool trigger = contact->kind == RG_TRIGGER_ENTER || contact->kind == RG_TRIGGER_EXIT;
        bool enter = contact->kind == RG_TRIGGER_ENTER || contact->kind == RG_COLLISION_ENTER;
        uint64_t key = rg_hash_bytes(trigger, &contact->a, sizeof(RgObjectId)) ^
                       rg_hash_bytes(trigger, &contact->b, sizeof(RgObjectId));
        assert_int_equal(rg_map_get(open, key, NULL), !enter);
        if (enter) rg_map_set(open, key, 1);
        else rg_map_remove(open, key);
        assert_true(isfinite(contact->impulse) && isfinite(contact->point.x));
    }
}

// What a level's physics is depends on how the level stands, not on how it came to stand so.
static void assert_matches_fresh_physics(Stage *stage, RgRandom *random) {
    enum { RAYS = 200 };
    RgPoint starts[RAYS];
    double distances[RAYS];
    for (int i = 0; i < RAYS; i++) starts[i] = rg_point_add(rg_point(0, 30, 0), any_vector(random, -4, 4));
    for (int fresh = 0; fresh < 2; fresh++) {
        for (int i = 0; i < RAYS; i++) {
            RgHit hit = {0};
            rg_physics_raycast(stage->physics, starts[i], DOWN, 60, (RgQueryFilter){.triggers = true}, &hit);
            if (fresh) assert_near(hit.distance, distances[i], 0.05);
            distances[i] = hit.distance;
        }
        RgError err;
        rg_physics_destroy(stage->physics);
        stage->physics = rg_physics_create(stage->world, NULL, &err);
    }
}

TEST(any_run_of_changes_keeps_bodies_and_contacts_in_step_with_the_world) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Stage *stage = open_stage();
        RgRandom random = rg_random_start(seed);
        RgObjectId things[24] = {0};
        RgMap open = {0};
        ground(stage);
        for (int step = 0; step < 300; step++) {
            for (int i = 0; i < 3; i++) meddle(stage, &random, things, RG_COUNT(things));
            run(stage, 1);
            assert_enters_and_exits_alternate(stage, &open);
        }
        assert_true(stage->heard.count > 20);
        // These two remember their first shape on purpose: a character, and a body that turns under a stretch.
        for (size_t i = 0; i < RG_COUNT(things); i++) {
            const RgObject *thing = rg_object_get(stage->world, things[i]);
            if (!thing) continue;
            assert_true(isfinite(at(stage, things[i]).y));
            if (thing->settings.physics.body == RG_BODY_CHARACTER ||
                (thing->settings.physics.body != RG_BODY_NONE && rg_object_parent(stage->world, things[i]).generation))
                set(stage, things[i], "body=static");
        }
        assert_matches_fresh_physics(stage, &random);
        rg_map_free(&open);
        close_stage(stage);
    }
}

enum { HEAP = 150 }; // Enough for Jolt's threads to be used.

static Stage *drop_heap(RgPoint center, RgObjectId *things) {
    Stage *stage = open_stage();
    RgRandom random = rg_random_start(7);
    block(stage, rg_point_add(center, rg_vec3(0, -0.5F, 0)), rg_vec3(80, 1, 80), "collider=box");
    block(stage, rg_point_add(center, rg_vec3(0, 2, 0)), rg_vec3(6, 1, 6), "trigger=1");
    for (int i = 0; i < HEAP; i++) {
        int layer = i / 25;
        RgPoint place = rg_point_add(center, rg_vec3(i % 5 * 1.75F, 1 + layer * 2, i / 5 % 5 * 1.75F));
        things[i] = block(stage, place, any_vector(&random, 0.5, 1), i % 30 ? "body=dynamic" : "body=character");
        set(stage, things[i], colliders[i % 4]);
        rg_transform_set_rotation(stage->world, things[i], any_rotation(&random));
        rg_character_move(stage->physics, things[i], rg_vec3(1, 0, 1));
    }
    return stage;
}

TEST(simulations_side_by_side_agree_exactly_even_far_from_the_origin) {
    RgPoint centers[] = {{0, 0, 0}, {0, 0, 0}, {130560, 0, 130560}};
    RgObjectId things[HEAP];
    Stage *stages[3];
    for (int i = 0; i < 3; i++) stages[i] = drop_heap(centers[i], things);
    for (int step = 0; step < 150; step++)
        for (int i = 0; i < 3; i++) run(stages[i], 1);
    assert_true(stages[0]->heard.count > HEAP);
    for (int i = 1; i < 3; i++) {
        for (int thing = 0; thing < HEAP; thing++) {
            RgPoint expected = at(stages[0], things[thing]);
            assert_xyz_near(rg_point_sub(at(stages[i], things[thing]), centers[i]), expected.x, expected.y, expected.z,
                            1e-9);
        }
        assert_int_equal(stages[i]->heard.count, stages[0]->heard.count);
        for (uint32_t n = 0; n < stages[0]->heard.count; n++) {
            RgContact a = stages[0]->heard.items[n], b = stages[i]->heard.items[n];
            assert_true(a.kind == b.kind && a.a.slot == b.a.slot && a.b.slot == b.b.slot && a.impulse == b.impulse);
        }
    }
    for (int i = 0; i < 3; i++) close_stage(stages[i]);
}

TEST(a_character_never_leaves_a_closed_room) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Stage *stage = open_stage();
        RgRandom random = rg_random_start(seed);
        block(stage, rg_point(0, 3, 0), rg_vec3(10, 6, 10), "collider=mesh");
        for (int i = 0; i < 8; i++) {
            RgVec3 place = any_vector(&random, -4, 4);
            RgObjectId clutter = cube(stage, place.x, 0.9, place.z, i % 2 ? "body=dynamic" : "collider=box");
            rg_transform_set_rotation(stage->world, clutter, any_rotation(&random));
        }
        RgObjectId hero = person(stage, 0, 3, 0);
        for (int turns = 0; turns < 40; turns++) {
            RgVec3 wish = any_vector(&random, -15, 15);
            rg_character_move(stage->physics, hero, wish);
            if (wish.y > 5) rg_character_jump(stage->physics, hero, wish.y);
            run(stage, 20);
            assert_near(at(stage, hero).y, 2.1, 2.15);
            assert_true(fmax(fabs(at(stage, hero).x), fabs(at(stage, hero).z)) < 4.65);
        }
        close_stage(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_of_changes_keeps_bodies_and_contacts_in_step_with_the_world),
        cmocka_unit_test(simulations_side_by_side_agree_exactly_even_far_from_the_origin),
        cmocka_unit_test(a_character_never_leaves_a_closed_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
