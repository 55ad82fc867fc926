// What comes into a level from other files, and what leaves it for them.
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "editor/user.h"
#include "world/terrain.h"

static const char other_level[] = "{\"version\": 1, \"root\": \"Cave\", \"objects\": {\"Cave\": {}}}";

static double hill_in(const RgDoc *doc) {
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(rg_doc_world(doc), 0, 0, &hit));
    return hit.point.y;
}

static double raise_hill(void) {
    RgError err;
    MUST(rg_doc_sculpt(user.doc, named("Terrain"), &(RgBrush){RG_BRUSH_RAISE, .radius = 10, .strength = 1}, &err));
    assert_true(hill_in(user.doc) > 0);
    return hill_in(user.doc);
}

static void save_and_open(const char *folder, const char *tile) {
    strike("ctrl, s");
    click(folder);
    double_click(tile);
    finish_work();
    assert_mentions(rg_doc_path(user.doc), rg_path_name(tile));
}

static const RgObject *object_of(RgDocId id) {
    return rg_object_get(rg_doc_world(user.doc), rg_doc_object(user.doc, id));
}

static void assert_crate_is_whole(uint64_t fingerprint, RgPoint place) {
    const RgObject *crate = object_of(named("Crate"));
    assert_true(crate->mesh && crate->mesh->fingerprint == fingerprint);
    assert_xyz_near(pose_of("Crate").position, place.x, place.y, place.z, 1e-5);
    assert_string_equal(json_string_value(json_object_get(crate->props, "body")), "dynamic");
}

TEST(what_is_cut_from_a_gltf_level_keeps_its_mesh_in_another) {
    const char *starter = RG_SOURCE_FOLDER "/games/starter/scene.glb";
    copy_file(starter, scratch_path("cut/scene.glb"));
    scratch_write("cut/scenes/cave.json", other_level);
    scratch_write("cut/scenes/hall.gltf", "{\"asset\": {\"version\": \"2.0\"}}");
    open_editor("cut");
    uint64_t fingerprint = object_of(named("Crate"))->mesh->fingerprint;
    RgPoint place = pose_of("Crate").position;
    click("Objects/Crate");
    strike("ctrl, x");
    static const char *const tiles[] = {"Files/cave.json", "Files/hall.gltf"};
    for (size_t i = 0; i < RG_COUNT(tiles); i++) {
        save_and_open("Folders/scenes", tiles[i]);
        uint32_t count = rg_doc_count(user.doc);
        strike("ctrl, v");
        strike("ctrl, z");
        assert_int_equal(rg_doc_count(user.doc), count);
        strike("ctrl, y");
        assert_crate_is_whole(fingerprint, place);
    }
    for (size_t i = 0; i < RG_COUNT(tiles); i++) {
        save_and_open("Folders/scenes", tiles[i]);
        assert_crate_is_whole(fingerprint, place);
    }
}

TEST(a_terrain_that_is_cut_keeps_its_hill_in_another_level) {
    scratch_write("hill/scenes/cave.json", other_level);
    open_yard("hill");
    choose("GameObject/Terrain");
    double hill = raise_hill();
    strike("ctrl, x");
    save_and_open("Folders/scenes", "Files/cave.json");
    strike("ctrl, v");
    assert_near(hill_in(user.doc), hill, 1e-3);
}

TEST(a_prefab_of_a_terrain_has_ground_of_its_own) {
    open_yard("island");
    choose("GameObject/Terrain");
    double hill = raise_hill();
    RgError err;
    RgDocId terrain = named("Terrain");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    RgDocId on_full_disk = rg_doc_make_prefab(user.doc, &terrain, 1, "Isle", &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(on_full_disk);
    assert_mentions(err.text, "make room");
    assert_near(hill_in(user.doc), hill, 0);
    choose("GameObject/Make Prefab…");
    strike("enter");
    assert_string_equal(rg_doc_undo_name(user.doc), "Make Prefab");
    for (int saved = 0; saved < 2; saved++) {
        Messages *messages = new_messages();
        RgDoc *prefab = open_doc(scratch_path("island/prefabs/Terrain.json"), messages);
        assert_near(hill_in(prefab), hill, 1e-3);
        rg_doc_close(prefab);
        free_messages(messages);
        assert_true(raise_hill() > hill);
        strike("ctrl, s");
    }
}

// Stands in for Blender, which tests/blender/import_test.py runs: its sources hold glTF already.
static void use_copier_as_blender(void) {
    const char *copier =
        scratch_write("copier", "#!/bin/sh\nshift $(($# - 2))\nmkdir -p \"${2%/*}\"\ncp \"$1\" \"$2\"\n");
    assert_int_equal(chmod(copier, 0700), 0);
    setenv("BLENDER", copier, true);
}

static const char *write_model(const char *file, const char *node, int edition) {
    char *text =
        rg_format("{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"name\": \"%s\", "
                  "\"extras\": {\"edition\": %d}}]}",
                  node, edition);
    const char *path = scratch_write(file, text);
    free(text);
    return path;
}

static void drop(const char *path) {
    send_event((RgEvent){RG_EVENT_DROP, .text = path});
}

TEST(models_for_blender_are_imported_in_turn_and_replaced_when_asked) {
    use_copier_as_blender();
    write_model("models/well.blend", "Well", 1);
    open_yard("models");
    uint32_t count = rg_doc_count(user.doc);
    drop(write_model("rock#2.fbx", "Rock", 1));
    drop(write_model("é \"%s\".obj", "Tree", 1));
    drag(at("Files/well.blend"), at_place(2, 0, 3));
    finish_work();
    assert_true(sees("Objects/Rock") && sees("Objects/Tree"));
    assert_xyz_near(pose_of("Well").position, 2, 0, 3, 0.05);

    static const char *const answers[] = {"Dialog/Cancel", "Dialog/Add That One", "Dialog/Replace"};
    for (size_t i = 0; i < RG_COUNT(answers); i++) {
        drop(write_model("rock#2.fbx", "Rock", 2));
        finish_work();
        click(answers[i]);
        finish_work();
        user.now += 2;
        frames(2);
        assert_int_equal(rg_doc_count(user.doc), count + 3 + (i > 0));
        assert_near(json_number_value(json_object_get(object_of(named("Rock"))->props, "edition")), i == 2 ? 2 : 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_cut_from_a_gltf_level_keeps_its_mesh_in_another),
        cmocka_unit_test(a_terrain_that_is_cut_keeps_its_hill_in_another_level),
        cmocka_unit_test(a_prefab_of_a_terrain_has_ground_of_its_own),
        cmocka_unit_test(models_for_blender_are_imported_in_turn_and_replaced_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
