// Real animated models must pose as Blender poses them. Skips without Blender or the models.
#include "support/scenes.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "asset/json.h"
#include "world/animator.h"
#include "world/object.h"
#include "world/skin.h"
#include "world/transform.h"

#define MODELS RG_SOURCE_FOLDER "/../shared/gltf"

// Of the model's size. Between keys Blender turns along a chord, where glTF asks for the arc.
static const float tolerance = 0.001F;

typedef RG_ARRAY(RgVec3) Points;

// NULL if Blender is not installed.
static json_t *ask_blender(void) {
    const char *out = scratch_path("poses.json"), *script = RG_SOURCE_FOLDER "/tests/world/blender_poses.py";
    const char *models = MODELS;
    const char *words[] = {
        "blender", "-b", "--factory-startup", "--python-exit-code", "1", "--python", script, "--", models, out, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int failure = posix_spawnp(&child, "blender", &quiet, NULL, (char *const *)words, environ), status = 0;
    posix_spawn_file_actions_destroy(&quiet);
    if (failure) return NULL;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    RgError err;
    json_t *results = rg_json_read(out, NULL, &err);
    assert_non_null(results);
    return results;
}

static RgVec3 to_vec3(const json_t *list) {
    RgVec3 vector;
    for (size_t axis = 0; axis < 3; axis++) vector.raw[axis] = (float)json_number_value(json_array_get(list, axis));
    return vector;
}

static RgVec3 posed_vertex(const RgWorld *world, const RgObject *object, const RgPrimitive *part, size_t vertex) {
    RgVec3 shaped = part->positions[vertex], posed = {0};
    for (uint32_t key = 0; key < object->mesh->shape_key_count; key++)
        if (part->shape_keys[key].positions)
            shaped = glms_vec3_muladds(part->shape_keys[key].positions[vertex], object->shape_weights[key], shaped);
    for (size_t i = 0; i < (part->joints ? RG_JOINTS_PER_VERTEX : 1); i++) {
        RgAffine place = part->joints ? rg_joint_affine(world, object, part->joints[vertex * RG_JOINTS_PER_VERTEX + i])
                                      : rg_transform_affine(world, object->id);
        RgVec3 pulled = rg_point_sub(rg_affine_apply(&place, rg_point_add((RgPoint){0}, shaped)), (RgPoint){0});
        posed = glms_vec3_muladds(pulled, part->joints ? part->weights[vertex].raw[i] : 1, posed);
    }
    return posed;
}

static Points posed_vertices(const RgWorld *world) {
    Points points = {0};
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        for (uint32_t i = 0; object && object->mesh && i < object->mesh->primitive_count; i++)
            for (size_t vertex = 0; vertex < object->mesh->primitives[i].vertex_count; vertex++)
                RG_PUSH(points, posed_vertex(world, object, &object->mesh->primitives[i], vertex));
    }
    return points;
}

static void show_only(RgWorld *world, const RgClip *clip, double time) {
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        RgAnimator *animator =
            rg_world_slot(world, slot) ? rg_animator_find(world, rg_world_slot(world, slot)->id) : NULL;
        if (!animator || rg_animator_root(animator).slot != slot) continue;
        rg_animator_stop(animator, 0);
        for (uint32_t i = 0; i < rg_animator_clip_count(animator); i++)
            if (rg_animator_clip(animator, i).name == clip->name)
                rg_layer_play(animator, 0, &(RgPlay){.clips = {i}, .clip_count = 1, .speed = 1});
        rg_layer_seek(animator, 0, time - clip->start);
    }
}

// The farthest that any of Blender's nodes or vertices is from ours, as a share of the model's size.
// Blender renumbers vertices, so each of its own is compared with the nearest.
static float difference(const RgWorld *world, const json_t *pose) {
    Points ours = posed_vertices(world);
    RgBox box = rg_box_empty();
    RG_EACH (point, ours) box = rg_box_add(box, *point);
    const json_t *vertices = json_object_get(pose, "vertices");
    assert_true(json_array_size(vertices) > 0);
    float worst = 0;
    for (size_t i = 0; i < json_array_size(vertices); i++) {
        RgVec3 theirs = to_vec3(json_array_get(vertices, i));
        float nearest = INFINITY;
        RG_EACH (point, ours) nearest = fminf(nearest, glms_vec3_distance2(*point, theirs));
        worst = fmaxf(worst, sqrtf(nearest));
    }
    free(ours.items);
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (!object || object->joints) continue;
        char name[32];
        snprintf(name, sizeof name, "node %d", object->node);
        const json_t *theirs = json_object_get(json_object_get(pose, "nodes"), name);
        assert_non_null(theirs);
        RgVec3 position = rg_point_sub(rg_transform_position(world, object->id), (RgPoint){0});
        worst = fmaxf(worst, glms_vec3_distance(position, to_vec3(theirs)));
    }
    return worst / glms_vec3_distance(box.min, box.max);
}

// Returns how many of its poses differ.
static int compare_clip(const json_t *result) {
    Messages *messages = new_messages();
    RgWorld *world = rg_world_create(&messages->report);
    place_file(world, json_string_value(json_object_get(result, "file")));
    RgModels models = {0};
    rg_world_models(world, &models);
    const RgModel *model = models.items[0];
    free(models.items);
    const RgClip *clip = &model->clips[json_integer_value(json_object_get(result, "clip"))];
    const json_t *poses = json_object_get(result, "poses");
    int wrong = 0;
    for (size_t i = 0; i < json_array_size(poses); i++) {
        double time = json_number_value(json_object_get(json_array_get(poses, i), "time"));
        show_only(world, clip, time);
        float share = difference(world, json_array_get(poses, i));
        if (share <= tolerance) continue;
        print_message("%s: \"%s\" at %g s differs by %g of its size\n", model->path, clip->name, time, share);
        wrong++;
    }
    rg_world_destroy(world);
    free_messages(messages);
    return wrong;
}

TEST(joints_and_vertices_are_where_blender_puts_them) {
    json_t *results = rg_folder_exists(MODELS) ? ask_blender() : NULL;
    if (!results) {
        print_message("skipped: it needs Blender and ../shared\n");
        skip();
    }
    assert_true(json_array_size(results) > 0);
    int wrong = 0;
    for (size_t i = 0; i < json_array_size(results); i++) wrong += compare_clip(json_array_get(results, i));
    print_message("compared %zu clips\n", json_array_size(results));
    json_decref(results);
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(joints_and_vertices_are_where_blender_puts_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
