#include "base/random.h"
#include "support/test.h"
#include "world/object.h"
#include "world/transform.h"

typedef struct {
    Messages *messages;
    RgWorld *world;
    RgError err;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = RG_NEW(Fixture, 1);
    fixture->messages = new_messages();
    fixture->world = rg_world_create(&fixture->messages->report);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    rg_world_destroy(fixture->world);
    free_messages(fixture->messages);
    free(fixture);
    return 0;
}

static const RgObjectId nobody;

static RgObjectId make(Fixture *fixture, const char *name, RgObjectId parent) {
    return rg_object_create(fixture->world, name, parent, &fixture->err);
}

TEST(a_stale_id_never_reaches_the_object_that_took_its_slot) {
    Fixture *f = *state;
    RgObjectId first = make(f, "First", nobody), child = make(f, "Child", first);
    rg_object_destroy(f->world, first);
    RgObjectId second = make(f, "Second", nobody);
    assert_int_equal(second.slot, first.slot);
    rg_object_destroy(f->world, first);
    assert_true(rg_object_exists(f->world, second));
    assert_null(rg_object_get(f->world, first));
    assert_null(rg_object_get(f->world, child));
    assert_null(rg_object_get(f->world, nobody));
}

TEST(find_gives_the_earliest_and_prefers_a_copy_to_its_prefab) {
    Fixture *f = *state;
    RgObjectId prefab = make(f, "Crate", nobody), lid = make(f, "Lid", prefab);
    assert_true(rg_object_set_prop(f->world, prefab, "prefab", json_true(), &f->err));
    assert_false(rg_object_get(f->world, lid)->active);
    assert_true(rg_object_same(rg_world_find(f->world, "Crate"), prefab));
    RgObjectId first = rg_object_spawn(f->world, prefab, &f->err), second = rg_object_spawn(f->world, prefab, &f->err);
    assert_true(rg_object_same(rg_world_find(f->world, "Crate"), first));
    assert_true(rg_object_get(f->world, rg_object_first_child(f->world, first))->active);
    assert_true(rg_object_get(f->world, prefab)->settings.prefab);
    rg_object_destroy(f->world, first);
    assert_true(rg_object_same(rg_world_find(f->world, "Crate"), second));
    assert_int_equal(rg_world_find(f->world, "crate").generation, 0);
}

TEST(respawning_takes_no_new_slots) {
    Fixture *f = *state;
    RgObjectId original = make(f, "Bullet", nobody);
    make(f, "Trail", original);
    for (int i = 0; i < 100; i++) rg_object_destroy(f->world, rg_object_spawn(f->world, original, &f->err));
    assert_int_equal(rg_world_slot_count(f->world), 5);
}

TEST(cycles_and_endless_nesting_are_refused) {
    Fixture *f = *state;
    RgObjectId top = make(f, "Top", nobody), bottom = top;
    for (int depth = 1; depth < RG_MAX_OBJECT_DEPTH; depth++) bottom = make(f, "Link", bottom);
    assert_false(rg_object_set_parent(f->world, top, bottom, true, &f->err));
    assert_mentions(f->err.text, "\"Top\": cannot be put under itself");
    assert_int_equal(make(f, "Deeper", bottom).generation, 0);
    assert_false(rg_object_set_parent(f->world, top, make(f, "Higher", nobody), true, &f->err));
    assert_mentions(f->err.text, "1024 deep");
}

static float signed_unit(RgRandom *random) {
    return (float)rg_random_between(random, -1, 1);
}

static RgPose random_pose(RgRandom *random) {
    RgPose pose = {.position = {signed_unit(random), signed_unit(random), signed_unit(random)}};
    for (int i = 0; i < 4; i++) pose.rotation.raw[i] = signed_unit(random);
    pose.rotation = glms_quat_normalize(pose.rotation);
    pose.scale = glms_vec3_broadcast(1 + 0.2F * signed_unit(random));
    pose.scale.raw[rg_random_below(random, 3)] *= rg_random_below(random, 2) ? 1 : -1;
    return pose;
}

// Where a point of the object lies, worked out afresh from the local poses.
static RgPoint probe(const RgWorld *world, RgObjectId id) {
    RgPoint point = {0.3, 0.5, 0.7};
    for (; id.generation; id = rg_object_parent(world, id)) {
        RgPose local = rg_transform_local(world, id);
        RgAffine affine = rg_affine_from_pose(&local);
        point = rg_affine_apply(&affine, point);
    }
    return point;
}

TEST(places_and_change_lists_stay_true_through_random_moves_and_reparenting) {
    enum { COUNT = 12 };
    Fixture *f = *state;
    RgRandom random = rg_random_start(7);
    RgObjectId ids[COUNT];
    RgPoint known[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) ids[i] = make(f, "Node", nobody);
    rg_world_watch(f->world, RG_WATCHER_RENDER, RG_CHANGE_MOVED);
    for (int turn = 0; turn < 600; turn++) {
        RgObjectId id = ids[rg_random_below(&random, COUNT)], other = ids[rg_random_below(&random, COUNT)];
        RgPose pose = random_pose(&random);
        rg_transform_set_local(f->world, id, &pose);
        RgPoint before = probe(f->world, other);
        rg_object_set_parent(f->world, other, turn % 4 ? id : nobody, true, &f->err);
        assert_xyz_near(probe(f->world, other), before.x, before.y, before.z, 1e-3);
        if (turn % 3) continue;
        for (int i = 0; i < COUNT; i++) {
            RgPoint now = probe(f->world, ids[i]);
            if (now.x != known[i].x) assert_true(rg_world_changes(f->world, RG_WATCHER_RENDER, ids[i].slot));
            known[i] = now;
            if (rg_random_below(&random, 2)) continue; // Some stay stale across the clearing.
            RgAffine affine = rg_transform_affine(f->world, ids[i]);
            assert_xyz_near(rg_affine_apply(&affine, (RgPoint){0.3, 0.5, 0.7}), now.x, now.y, now.z, 1e-3);
        }
        rg_world_clear_changes(f->world, RG_WATCHER_RENDER);
    }
}

int main(void) {
#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        WITH_WORLD(a_stale_id_never_reaches_the_object_that_took_its_slot),
        WITH_WORLD(find_gives_the_earliest_and_prefers_a_copy_to_its_prefab),
        WITH_WORLD(respawning_takes_no_new_slots),
        WITH_WORLD(cycles_and_endless_nesting_are_refused),
        WITH_WORLD(places_and_change_lists_stay_true_through_random_moves_and_reparenting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
