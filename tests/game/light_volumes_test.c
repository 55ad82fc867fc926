// Baked volumes as regions use them: several at once, moved and turned, on the card and off it.
#include "world/light_volumes.h"

#include "base/random.h"
#include "game/baking.h"
#include "game/display.h"
#include "game/sim.h"
#include "support/test.h"
#include "world/object.h"
#include "world/transform.h"

// A roof of 8 x 4 m, 1 m up and mostly toward +X, and a matte floor that is not baked.
static const char scene[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1,2,3]}],\"nodes\":["
    "{\"name\":\"Roof\",\"mesh\":0,\"translation\":[2,1,0],\"scale\":[4,1,2]},"
    "{\"name\":\"Floor\",\"mesh\":0,\"scale\":[9,1,9],\"extras\":{\"bake\":false}},"
    "{\"name\":\"Eye\",\"camera\":0,\"translation\":[0,0.5,0],\"rotation\":[-0.7071068,0,0,0.7071068]},"
    "{\"extras\":{\"environment\":true,\"bake_probes\":2000,\"bake_quality\":0.2,\"ambient_occlusion\":0,"
    "\"reflections\":0,\"antialias\":\"none\"}}],"
    "\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":0.1,\"znear\":0.1}}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"mode\":6,\"material\":0}]}],"
    "\"materials\":[{\"doubleSided\":true,\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\","
    "\"min\":[-1,0,-1],\"max\":[1,0,1]}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":48}],"
    "\"buffers\":[{\"byteLength\":48,\"uri\":\"data:application/octet-stream;base64,"
    "AACAvwAAAAAAAIC/AACAvwAAAAAAAIA/AACAPwAAAAAAAIA/AACAPwAAAAAAAIC/\"}]}";

static const char *bake_roof(Messages *messages) {
    RgError err;
    const char *path = scratch_write("scene.gltf", scene);
    if (rg_bake_scene(&(RgBakeRequest){scratch_path(""), path, true}, &messages->report, &err) == RG_BAKE_FAILED)
        fail_msg("%s", err.text);
    return path;
}

static float shown_at(RgDisplay *display, RgSim *sim, RgPoint place) {
    rg_transform_set_position(sim->world, rg_world_find(sim->world, "Floor"), place);
    rg_transform_set_position(sim->world, rg_world_find(sim->world, "Eye"), rg_point_add(place, rg_vec3(0, 0.5F, 0)));
    rg_display_observe(display, sim->world);
    rg_display_draw(display, &(RgPicture){sim->world, 0, 1, &sim->player_options.now});
    RgError err;
    RgBytes file;
    assert_true(rg_display_save(display, scratch_path("light.pfm"), &err));
    assert_true(rg_file_read(scratch_path("light.pfm"), 1 << 20, &file, &err));
    RgVec3 pixel;
    memcpy(&pixel, file.data + file.size - sizeof pixel, sizeof pixel);
    free(file.data);
    return pixel.y;
}

TEST(a_moved_and_turned_volume_gives_the_same_light_beside_others) {
    Messages *messages = new_messages();
    RgError err;
    const char *path = bake_roof(messages);
    RgGame *game = rg_game_open(path, &messages->report);
    RgDisplay *display =
        rg_display_open(&(RgDisplayOptions){.game_folder = game->folder, .width = 16, .height = 16, .headless = true},
                        &messages->report, &err);
    RgSim *sim = rg_sim_create(game, &(RgSimOptions){.output = stdout, .backtraces = stderr}, &messages->report, &err);
    assert_true(display && sim && rg_sim_load_level(sim, NULL, &err));
    RgPoint under = {4, 0, 0}, far = {130560, 20, 130560}, far_under = {far.x, far.y, far.z - 4};
    float shade = shown_at(display, sim, under), open = shown_at(display, sim, far_under);
    float sampled = rg_light_sample(sim->world, under, NULL).y;
    assert_true(shade < 0.7F * open);

    // More than the card shows at once.
    for (int i = 1; i <= 18; i++)
        rg_light_volume_add(sim->world, rg_scene_light_read(path, &messages->report), rg_point(-100.0 * i, 0, 0),
                            glms_quat_identity());
    uint32_t id = rg_light_volume_add(sim->world, rg_scene_light_read(path, &messages->report), far,
                                      glms_quatv(GLM_PI_2f, rg_vec3(0, 1, 0)));
    assert_near(shown_at(display, sim, far_under), shade, 0.02 * shade);
    assert_near(rg_light_sample(sim->world, far_under, NULL).y, sampled, 0.01 * sampled);
    assert_near(shown_at(display, sim, under), shade, 0.01 * shade);
    assert_near(shown_at(display, sim, rg_point(-1796, 0, 0)), shade, 0.01 * shade);
    rg_light_volume_remove(sim->world, id);
    assert_near(shown_at(display, sim, far_under), open, 0.01 * open);

    assert_int_equal(rg_sim_reload_baked_light(sim, NULL), RG_RELOAD_DONE);
    assert_int_equal(rg_light_volumes(sim->world)->count, 19);
    assert_near(shown_at(display, sim, under), shade, 0.01 * shade);
    assert_int_equal(messages->report.counts[RG_WARNING] + messages->report.counts[RG_PROBLEM], 0);
    rg_sim_destroy(sim);
    rg_display_close(display);
    rg_game_close(game);
    free_messages(messages);
}

static bool stop_halfway(void *user, float done) {
    float *last = user;
    assert_true(done >= *last);
    *last = done;
    return done < 0.5F;
}

TEST(a_cancelled_bake_writes_nothing) {
    Messages *messages = new_messages();
    RgError err;
    float done = 0;
    RgBakeRequest request = {scratch_path(""), scratch_write("other.gltf", scene), .progress = {stop_halfway, &done}};
    assert_int_equal(rg_bake_scene(&request, &messages->report, &err), RG_BAKE_FAILED);
    assert_mentions(err.text, "cancelled");
    assert_true(done >= 0.5F && done < 1 && !rg_file_exists(scratch_path("other.light")));
    free_messages(messages);
}

TEST(a_file_that_is_wrong_under_a_right_checksum_is_refused_or_harmless) {
    Messages *messages = new_messages();
    RgError err;
    RgBytes good;
    bake_roof(messages);
    assert_true(rg_file_read(scratch_path("scene.light"), 1 << 20, &good, &err));
    RgWorld *world = rg_world_create(&messages->report);
    RgRandom random = rg_random_start(1);
    uint8_t *bad = rg_alloc(good.size, 1);
    int refused = 0;
    for (int i = 0; i < 300; i++) {
        memcpy(bad, good.data, good.size);
        bad[rg_random_below(&random, 400)] = (uint8_t)rg_random_bits(&random);
        uint64_t checksum = rg_hash_bytes(0, bad, good.size - sizeof checksum);
        memcpy(bad + good.size - sizeof checksum, &checksum, sizeof checksum);
        assert_true(rg_file_write(scratch_path("bad.light"), bad, good.size, &err));
        RgBakedLight *light = rg_baked_light_read(scratch_path("bad.light"), &err);
        refused += !light;
        if (!light) continue;
        uint32_t id = rg_light_volume_add(world, light, (RgPoint){0}, glms_quat_identity());
        rg_light_sample(world, rg_point(rg_random_between(&random, -4, 8), 0.5, 0), NULL);
        rg_light_volume_remove(world, id);
    }
    assert_true(refused > 100);
    free(bad);
    free(good.data);
    rg_world_destroy(world);
    free_messages(messages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_and_turned_volume_gives_the_same_light_beside_others),
        cmocka_unit_test(a_cancelled_bake_writes_nothing),
        cmocka_unit_test(a_file_that_is_wrong_under_a_right_checksum_is_refused_or_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
