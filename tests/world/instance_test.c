// Updating a world from one plan to another must give what loading the second afresh gives.

#include "asset/json.h"
#include "base/random.h"
#include "support/scenes.h"
#include "world/material.h"
#include "world/object.h"
#include "world/transform.h"

static int pick(RgRandom *random, int count) {
    return (int)(rg_random_unit(random) * count);
}

static json_t *random_component(RgRandom *random) {
    static const char *const meshes[] = {"cube", "cone", "quad"};
    switch (pick(random, 5)) {
    case 0: return json_pack("{sssi}", "type", "Light", "intensity", 200 + pick(random, 3));
    case 1: return json_pack("{sssi}", "type", "Camera", "field_of_view", 40 + pick(random, 3));
    case 2: return json_pack("{sssi}", "type", "Emitter", "rate", pick(random, 3));
    case 3: return json_pack("{ssss}", "type", "Mesh", "mesh", meshes[pick(random, 3)]);
    default: return json_pack("{sssssf}", "type", "Mesh", "mesh", "cube", "roughness", pick(random, 3) / 4.0);
    }
}

static json_t *random_object(RgRandom *random, int depth, bool may_nest) {
    static const char *const props[] = {"mass", "speed", "visible", "prefab"};
    json_t *object =
        json_pack("{sos[iii]sbs{}s[]s[]}", "name", json_sprintf("%c", 'a' + pick(random, 7)), "position",
                  pick(random, 2), 1, 0, "enabled", pick(random, 8) > 0, "props", "components", "children");
    if (!pick(random, 4)) json_object_set_new(object, "rotation", json_pack("[iii]", 0, 90, 0));
    if (may_nest && !pick(random, 5)) json_object_set_new(object, "prefab", json_string("part.json"));
    for (int i = pick(random, 3); i--;)
        json_object_set_new(json_object_get(object, "props"), props[pick(random, 4)], json_integer(1));
    for (int i = pick(random, 3); i--;)
        json_array_append_new(json_object_get(object, "components"), random_component(random));
    for (int i = depth ? pick(random, 4) : 0; i--;)
        json_array_append_new(json_object_get(object, "children"), random_object(random, depth - 1, may_nest));
    return object;
}

static void write_random(RgRandom *random, const char *name, int depth, bool may_nest) {
    json_t *root = random_object(random, depth, may_nest);
    json_object_set_new(root, "name", json_string("root"));
    json_t *scene = json_pack("{sss{so}}", "root", "top", "objects", "top", root);
    assert_true(rg_json_write(scene, scratch_path(name), &(RgError){0}));
    json_decref(scene);
}

static void assert_same(RgWorld *world, RgObjectId id, RgWorld *other_world, RgObjectId other_id) {
    const RgObject *object = rg_object_get(world, id), *other = rg_object_get(other_world, other_id);
    assert_non_null(object);
    assert_non_null(other);
    assert_string_equal(rg_object_key(object), rg_object_key(other));
    assert_string_equal(object->name, other->name);
    assert_true(json_equal(object->props, other->props));
    assert_true(object->active == other->active && object->settings.physics.mass == other->settings.physics.mass);
    assert_true(object->has_light == other->has_light && object->has_camera == other->has_camera);
    if (object->has_light) assert_near(object->light.intensity, other->light.intensity, 0);
    if (object->has_camera) assert_near(object->camera.field_of_view, other->camera.field_of_view, 0);
    assert_int_equal(object->mesh ? object->mesh->fingerprint : 0, other->mesh ? other->mesh->fingerprint : 0);
    if (object->mesh)
        assert_near(rg_material_get(world, rg_object_material(object, 0))->values.roughness,
                    rg_material_get(other_world, rg_object_material(other, 0))->values.roughness, 0);
    RgPoint place = rg_transform_position(other_world, other_id);
    assert_xyz_near(rg_transform_position(world, id), place.x, place.y, place.z, 1e-4);
}

static uint32_t count_objects(const RgWorld *world) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) count += rg_world_slot(world, slot) != NULL;
    return count;
}

static void update(RgWorld *world, RgSceneInstance *instance, const char *path) {
    RgSceneEdits edits = {0};
    assert_true(rg_instance_update(world, instance, load_plan(world, path), &edits, &(RgError){0}));
    RG_EACH (id, edits.removed) rg_object_destroy(world, *id);
    rg_scene_edits_free(&edits);
}

static RgWorld *new_world(Messages *messages) {
    RgWorld *world = rg_world_create(&messages->report);
    rg_world_set_game_folder(world, scratch_path("."));
    return world;
}

TEST(an_update_gives_what_a_fresh_load_does_for_a_level_and_for_a_copy_of_it) {
    RgRandom random = rg_random_start(6);
    Messages *messages = new_messages();
    const char *path = scratch_write("level.json", "{\"root\": \"root\", \"objects\": {\"root\": {}}}");
    RgWorld *world = new_world(messages);
    RgSceneInstance *instance = place_file(world, path);
    rg_object_spawn(world, instance->objects[0], &(RgError){0});
    for (int round = 0; round < 300; round++) {
        if (round % 3 == 0) write_random(&random, "part.json", 1, false);
        if (round % 3 != 0 || !round) write_random(&random, "level.json", 3, true);
        update(world, instance, path);
        RgWorld *afresh = new_world(messages);
        const RgSceneInstance *wanted = place_file(afresh, path);
        assert_int_equal(count_objects(world), 2 * count_objects(afresh));
        for (uint32_t i = 0; i < wanted->plan->items.count; i++)
            assert_same(world, instance->objects[i], afresh, wanted->objects[i]);
        rg_world_destroy(afresh);
    }
    assert_string_equal(messages->text, "");
    rg_world_destroy(world);
    free_messages(messages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_gives_what_a_fresh_load_does_for_a_level_and_for_a_copy_of_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
