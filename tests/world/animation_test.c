// What scripts cannot see of animation: the keys' arithmetic, memory, and the record of changes.
#include "support/scenes.h"

#include "world/animation.h"
#include "world/animation/keys.h"
#include "world/animator.h"
#include "world/object.h"
#include "world/transform.h"

static _Atomic size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-*)
#ifdef __SANITIZE_ADDRESS__
void __sanitizer_malloc_hook(const volatile void *block, size_t size);
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    allocations += block && size;
}
#else
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}
void *realloc(void *block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}
#endif
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-*)

// Two clips of a second, on a leg. One turns the hip by 90 degrees; the other carries it 2 m and turns the knee.
static const char leg_file[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"skins\": [{\"joints\": [1, 2, 3]}],"
    "\"nodes\": [{\"name\": \"Rig\", \"children\": [1]}, {\"name\": \"Hip\", \"children\": [2]},"
    "  {\"name\": \"Knee\", \"translation\": [0, -1, 0], \"children\": [3]},"
    "  {\"name\": \"Foot\", \"translation\": [0, -1, 0]}],"
    "\"buffers\": [{\"uri\": \"keys.bin\", \"byteLength\": 64}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": "
    "64}],"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\"},"
    "  {\"bufferView\": 0, \"byteOffset\": 8, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC4\"},"
    "  {\"bufferView\": 0, \"byteOffset\": 40, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\"}],"
    "\"animations\": [{\"name\": \"Kick\", \"samplers\": [{\"input\": 0, \"output\": 1}],"
    "    \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 1, \"path\": \"rotation\"}}]},"
    "  {\"name\": \"Hop\", \"samplers\": [{\"input\": 0, \"output\": 1}, {\"input\": 0, \"output\": 2}],"
    "    \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 2, \"path\": \"rotation\"}},"
    "      {\"sampler\": 1, \"target\": {\"node\": 1, \"path\": \"translation\"}}]}]}";

typedef struct {
    Messages *messages;
    RgWorld *world;
    RgSceneInstance *scene;
    RgAnimator *animator;
} Stage;

static Stage open_stage(void) {
    static const float keys[] = {0, 1, 0, 0, 0, 1, (float)M_SQRT1_2, 0, 0, (float)M_SQRT1_2, 0, 0, 0, 0, 0, -2};
    RgError err;
    assert_true(rg_file_write(scratch_path("keys.bin"), keys, sizeof keys, &err));
    Stage stage = {new_messages()};
    stage.world = rg_world_create(&stage.messages->report);
    stage.scene = place_file(stage.world, scratch_write("leg.gltf", leg_file));
    stage.animator = rg_animator_find(stage.world, rg_world_find(stage.world, "Rig"));
    assert_non_null(stage.animator);
    return stage;
}

static void close_stage(Stage stage) {
    rg_world_destroy(stage.world);
    free_messages(stage.messages);
}

static void run(Stage stage, int steps) {
    while (steps--) {
        rg_world_clear_changes(stage.world, RG_WATCHER_RENDER);
        rg_animation_step(stage.world, 1.0 / 60);
        rg_animation_aim_bones(stage.world, 1.0 / 60);
    }
}

static void use_everything(Stage stage) {
    RgAnimator *animator = stage.animator;
    RgError err;
    run(stage, 1);
    rg_layer_play(animator, 0,
                  &(RgPlay){.clips = {0, 1}, .marks = {0, 1}, .clip_count = 2, .value = 0.7F, .speed = 1.3, .fade = 9});
    uint32_t layer = rg_animator_add_layer(animator);
    rg_layer_mask(animator, layer, 1, false);
    rg_layer_play(animator, layer, &(RgPlay){.clips = {0}, .clip_count = 1, .speed = -1, .fade = 20});
    rg_animator_add_cue(animator, 1, 0.5, 7);
    assert_true(rg_animator_start_root_motion(animator, -1, &err));
    assert_true(rg_animator_reach(animator, 2, &(RgReach){.target.point = {1, -1, 0}, .weight = 0.5F}, &err));
    rg_animator_look(animator, 0, &(RgLook){.target.point = {5, 0, 0}, .sideways = 1, .speed = 1, .weight = 1});
}

TEST(a_steady_step_allocates_nothing) {
    size_t before = allocations;
    Stage stage = open_stage();
    assert_true(allocations > before); // Or the count is not working.
    rg_world_watch(stage.world, RG_WATCHER_RENDER, RG_CHANGE_MOVED);
    use_everything(stage);
    run(stage, 60);
    before = allocations;
    run(stage, 1500);
    assert_int_equal(allocations, before);
    close_stage(stage);
}

TEST(two_worlds_stepped_alike_end_alike_to_the_bit) {
    Stage stages[] = {open_stage(), open_stage()};
    RgPoint feet[2];
    for (int i = 0; i < 2; i++) {
        use_everything(stages[i]);
        run(stages[i], 333);
        feet[i] = rg_transform_position(stages[i].world, rg_animator_bone(stages[i].animator, 2));
        close_stage(stages[i]);
    }
    assert_true(feet[0].z < -1);
    assert_memory_equal(&feet[0], &feet[1], sizeof(RgPoint));
}

TEST(a_held_pose_changes_nothing) {
    Stage stage = open_stage();
    rg_world_watch(stage.world, RG_WATCHER_RENDER, RG_CHANGE_MOVED);
    rg_layer_play(stage.animator, 0, &(RgPlay){.clips = {1}, .clip_count = 1, .speed = 1, .once = true});
    run(stage, 60);
    assert_int_equal(rg_world_changed_slots(stage.world, RG_WATCHER_RENDER)->count, 3);
    run(stage, 1);
    assert_int_equal(rg_world_changed_slots(stage.world, RG_WATCHER_RENDER)->count, 0);
    close_stage(stage);
}

TEST(a_copy_of_part_of_a_rig_plays_that_part_and_goes_with_the_scene) {
    Stage stage = open_stage();
    use_everything(stage);
    run(stage, 10);
    RgError err;
    RgObjectId knee = rg_object_spawn(stage.world, rg_animator_bone(stage.animator, 1), &err);
    rg_object_destroy(stage.world, rg_animator_root(stage.animator));
    rg_layer_play(rg_animator_find(stage.world, knee), 0, &(RgPlay){.clips = {1}, .clip_count = 1, .speed = 1});
    run(stage, 60);
    assert_near(rg_transform_local(stage.world, knee).rotation.x, M_SQRT1_2, 1e-6);
    rg_object_destroy(stage.world, knee);
    rg_instance_remove(stage.world, stage.scene);
    run(stage, 1);
    assert_false(rg_object_exists(stage.world, knee));
    close_stage(stage);
}

TEST(a_rotation_turns_evenly_along_the_shorter_arc) {
    for (int degrees = 1; degrees < 180; degrees++) {
        double half = degrees * M_PI / 360, sign = degrees % 2 ? -1 : 1;
        float values[] = {0, 0, 0, 1, 0, (float)(sign * sin(half)), 0, (float)(sign * cos(half))}, out[4];
        RgChannel channel = {
            .path = RG_PATH_ROTATION, .key_count = 2, .width = 4, .times = (float[]){0, 16}, .values = values};
        for (int time = 0; time < 16; time++) {
            rg_channel_sample(&channel, (float)time, &(RgKeyCursor){0}, out);
            assert_near(atan2((double)out[1], (double)out[3]) * 360 / M_PI, degrees * time / 16.0, 0.002);
        }
    }
}

static float sample(const RgChannel *channel, float time) {
    float out;
    rg_channel_sample(channel, time, &(RgKeyCursor){0}, &out);
    return out;
}

TEST(cubic_keys_follow_their_tangents_and_step_keys_hold) {
    // Time cubed from 1 to 3 s, whose slopes there are 3 and 27.
    RgChannel channel = {.path = RG_PATH_WEIGHTS,
                         .kind = RG_KEYS_CUBIC,
                         .key_count = 2,
                         .width = 1,
                         .times = (float[]){1, 3},
                         .values = (float[]){-99, 1, 3, 27, 27, -99}};
    assert_near(sample(&channel, 1.5F), 3.375, 1e-5);
    assert_near(sample(&channel, 0), 1, 0);
    assert_near(sample(&channel, 9), 27, 0);
    channel.kind = RG_KEYS_STEP;
    assert_near(sample(&channel, 2.99F), -99, 0);
    assert_near(sample(&channel, 3), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(two_worlds_stepped_alike_end_alike_to_the_bit),
        cmocka_unit_test(a_held_pose_changes_nothing),
        cmocka_unit_test(a_copy_of_part_of_a_rig_plays_that_part_and_goes_with_the_scene),
        cmocka_unit_test(a_rotation_turns_evenly_along_the_shorter_arc),
        cmocka_unit_test(cubic_keys_follow_their_tangents_and_step_keys_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
