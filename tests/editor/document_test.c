// The editor's document, on real files.
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "asset/document.h"
#include "editor/editing.h"
#include "editor/shell/preferences.h"

static const char street[] =
    "{\"comment\": \"kept\", \"root\": \"street\", \"objects\": {"
    "\"bulb\": {\"type\": \"Light\", \"intensity\": 800}, \"heavy\": {\"type\": \"Body\", \"mass\": 9},"
    "\"lamp\": {\"components\": [{\"type\": \"Mesh\", \"mesh\": \"cylinder\"}, \"heavy\"],"
    "  \"children\": [{\"name\": \"Bulb\", \"components\": [\"bulb\"], \"position\": [0, 3, 0]}]},"
    "\"bench\": {\"Position\": [0, 0, 2], \"components\": [{\"type\": \"Body\", \"Mass\": 3}, \"heavy\"], "
    "\"children\": [{\"name\": \"Seat\"}]},"
    "\"street\": {\"children\": [\"lamp\", \"bench\", {\"name\": \"Old\", \"removed\": true},"
    "  {\"prefab\": \"lamp\", \"name\": \"Right\", \"position\": [4, 0, 0], \"children\": [{\"name\": \"Sign\"}],"
    "   \"overrides\": {\"Bulb\": {\"position\": [0, 4, 0]}, \"Bulb/Light\": {\"color\": \"#a0c8ff\"}}}]}}}";

static const char tower[] =
    "{\"root\": \"tower\", \"objects\": {\"tower\": {\"rotation\": [0, 30, 0], \"scale\": 2, \"position\": [0, 1, 0],"
    "\"props\": {\"health\": 3}, \"components\": [{\"type\": \"Mesh\", \"mesh\": \"cube\", \"color\": \"#336699\"}],"
    "\"children\": [{\"name\": \"Arm\", \"children\": [{\"name\": \"Bulb\", \"components\": [{\"type\": "
    "\"Light\"}]}]}, {\"name\": \"Arm\"}]}}}";

// A skinned triangle whose bone a clip moves, and a spinning copy of it.
static void write_rig(const char *folder) {
    const float values[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1};
    char *path = rg_format("%s/prefabs/rig.bin", folder);
    assert_true(rg_file_write(scratch_path(path), values, sizeof values, &(RgError){0}));
    free(path);
    scratch_write(
        path = rg_format("%s/prefabs/rig.gltf", folder),
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 3]}], \"nodes\": ["
        "{\"name\": \"Rig\", \"children\": [1, 2]}, {\"name\": \"Body\", \"mesh\": 0, \"skin\": 0}, {\"name\": "
        "\"Bone\"},"
        "{\"name\": \"Coin\", \"translation\": [2, 0, 0], \"extras\": {\"health\": 1}}], \"skins\": [{\"joints\": "
        "[2]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"WEIGHTS_0\": 1, \"JOINTS_0\": 2}}]}],"
        "\"animations\": [{\"samplers\": [{\"input\": 3, \"output\": 4}], \"channels\": ["
        "{\"sampler\": 0, \"target\": {\"node\": 2, \"path\": \"translation\"}}, {\"sampler\": 0, \"target\": "
        "{\"node\": 3, \"path\": \"translation\"}}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\", \"min\": [0, "
        "0, 0], \"max\": [1, 1, 0]},"
        "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC4\"},"
        "{\"bufferView\": 0, \"byteOffset\": 84, \"componentType\": 5121, \"count\": 3, \"type\": \"VEC4\"},"
        "{\"bufferView\": 0, \"byteOffset\": 96, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\", \"min\": "
        "[0], \"max\": [1]},"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 104}], \"buffers\": [{\"uri\": \"rig.bin\", \"byteLength\": "
        "104}]}");
    free(path);
}

static const char *in_game(const char *folder, const char *name) {
    char *relative = rg_format("%s/%s", folder, name);
    const char *path = scratch_path(relative);
    free(relative);
    return path;
}

static void write_in(const char *folder, const char *name, const char *text) {
    assert_true(rg_file_write(in_game(folder, name), text, strlen(text), &(RgError){0}));
}

static const char *make_game(const char *folder, RgDocKind kind) {
    write_rig(folder);
    write_in(folder, "prefabs/tower.json", tower);
    if (kind == RG_DOC_TEXT) write_in(folder, "scene.json", street);
    else copy_file(RG_SOURCE_FOLDER "/games/starter/scene.glb", in_game(folder, "scene.glb"));
    if (kind == RG_DOC_OVERLAY) write_in(folder, "level.blend", "");
    return scratch_path(folder);
}

static RgDocId find(const RgDoc *doc, const char *name) {
    RgError err;
    RgDocId id = rg_doc_find(doc, name, &err);
    MUST(id);
    return id;
}

static void set_number(RgDoc *doc, const char *object, const char *name, int number) {
    RgError err;
    RgDocId id = find(doc, object);
    json_t *value = json_integer(number);
    MUST(rg_doc_set_prop(doc, &id, 1, name, value, &err));
    json_decref(value);
}

static double number_of(const RgDoc *doc, const char *object, const char *name) {
    return json_number_value(json_object_get(rg_doc_item(doc, find(doc, object))->props, name));
}

static void assert_same_gltf(const char *original, const char *saved) {
    RgError err;
    RgDocument *before = rg_document_read(original, &err), *after = rg_document_read(saved, &err);
    MUST(before && after);
    if (!json_equal(before->json, after->json)) fail_msg("%s has other JSON than it had", saved);
    for (uint32_t i = 0; i < before->buffer_count; i++)
        if (before->buffers[i].data)
            assert_memory_equal(before->buffers[i].data, after->buffers[i].data, before->buffers[i].size);
    rg_document_free(before);
    rg_document_free(after);
}

// REDGEM_SEED=N tries other edits, and saves more often.
static uint64_t seed(void) {
    const char *chosen = getenv("REDGEM_SEED");
    return chosen ? strtoull(chosen, NULL, 10) : 0;
}

static void edit_at_random(RgDocKind kind, const char *folder) {
    RgRandom random = rg_random_start(seed());
    Messages *messages = new_messages();
    RgDoc *doc = open_doc(make_game(folder, kind), messages);
    assert_int_equal(rg_doc_kind(doc), kind);
    json_t *first = snapshot(doc);
    for (int i = 1; i <= 1000; i++) {
        random_edit(doc, &random);
        if (i % (seed() ? 10 : 100) == 0) assert_reopens_alike(doc, messages);
    }
    json_t *last = snapshot(doc);
    int steps = 0;
    while (rg_doc_undo(doc)) steps++;
    assert_true(steps > 500);
    assert_shows(doc, first);
    assert_reopens_alike(doc, messages);
    if (kind == RG_DOC_TEXT) {
        json_t *written = json_loads(street, 0, NULL), *saved = rg_json_read(rg_doc_path(doc), NULL, &(RgError){0});
        assert_true(json_equal(written, saved));
        json_decref(written);
        json_decref(saved);
    } else {
        assert_same_gltf(RG_SOURCE_FOLDER "/games/starter/scene.glb", rg_doc_path(doc));
    }
    while (steps--) assert_true(rg_doc_redo(doc));
    assert_shows(doc, last);
    assert_reopens_alike(doc, messages);
    if (strstr(messages->text, "does nothing") || strstr(messages->text, "to override")) fail_msg("%s", messages->text);
    json_decref(first);
    json_decref(last);
    rg_doc_close(doc);
    free_messages(messages);
}

TEST(a_thousand_edits_of_a_gltf_file_save_as_shown_and_undo) {
    edit_at_random(RG_DOC_GLTF, "random-gltf");
}

TEST(a_thousand_edits_of_an_overlay_save_as_shown_and_undo) {
    edit_at_random(RG_DOC_OVERLAY, "random-overlay");
}

TEST(a_thousand_edits_of_a_text_scene_save_as_shown_and_undo) {
    edit_at_random(RG_DOC_TEXT, "random-text");
}

static void edit_and_undo(const char *original, const char *path) {
    Messages *messages = new_messages();
    RgDoc *doc = open_doc(path, messages);
    RgRandom random = rg_random_start(rg_hash_text(seed(), rg_path_name(path)));
    for (int i = 0; i < 25; i++) random_edit(doc, &random);
    assert_reopens_alike(doc, messages);
    while (rg_doc_undo(doc)) continue;
    RgError err;
    MUST(rg_doc_save(doc, false, &err));
    assert_same_gltf(original, path);
    rg_doc_close(doc);
    free_messages(messages);
}

// Returns how many models it and the folders in it have.
static int edit_copies(const char *from, const char *folder) {
    int count = 0;
    RgTexts names = rg_folder_list(from);
    for (int pass = 0; pass < 3; pass++) { // A model may need the files and the folders beside it.
        RG_EACH (name, names) {
            char *path = rg_path_join(from, *name), *copy = rg_path_join(folder, *name);
            bool is_model = pass == 2 && rg_plan_is_scene_file(path) && !rg_plan_is_text(path);
            if (pass == 0 && rg_file_exists(path)) copy_file(path, scratch_path(copy));
            if (pass == 1 && rg_folder_exists(path)) count += edit_copies(path, copy);
            if (is_model) edit_and_undo(path, scratch_path(copy));
            count += is_model;
            free(copy);
            free(path);
        }
    }
    rg_texts_free(&names);
    return count;
}

TEST(every_shared_model_survives_edits_and_is_the_same_once_they_are_undone) {
    static const char models[] = RG_SOURCE_FOLDER "/../shared/gltf";
    if (!rg_folder_exists(models)) skip();
    assert_true(edit_copies(models, "models") >= 71);
}

TEST(a_copy_and_a_prefab_look_like_what_they_were_made_from) {
    for (RgDocKind kind = RG_DOC_OVERLAY; kind <= RG_DOC_TEXT; kind++) {
        char folder[16];
        snprintf(folder, sizeof folder, "copies-%d", kind);
        Messages *messages = new_messages();
        RgDoc *doc = open_doc(make_game(folder, kind), messages);
        RgError err;
        RgDocId group = rg_doc_create(doc, "cube", (RgDocPlace){.position = &(RgPoint){5, 1, 2}}, &err);
        MUST(rg_doc_set_degrees(doc, group, rg_vec3(10, 20, 30), &err));
        MUST(rg_doc_add_prefab(doc, "tower", (RgDocPlace){group}, &err) &&
             rg_doc_import(doc, in_game(folder, "prefabs/rig.gltf"), (RgDocPlace){group}, NULL, &err));
        set_number(doc, "Cube/tower/Arm#2", "health", 5);
        RgDocId bulb = find(doc, "Cube/tower/Arm/Bulb"),
                light = rg_doc_create(doc, "spot_light", (RgDocPlace){group}, &err);
        MUST(light && rg_doc_delete(doc, &bulb, 1, &err));
        json_t *before = snapshot(doc);
        RgDocId instance = rg_doc_make_prefab(doc, &group, 1, "hut", &err);
        MUST(instance);
        assert_false(rg_doc_exists(doc, group));
        json_object_set(json_object_get(json_array_get(before, (size_t)(rg_doc_item(doc, instance) -
                                                                        rg_doc_item(doc, rg_doc_at(doc, 0)))),
                                        "props"),
                        "prefab_file", json_object_get(rg_doc_item(doc, instance)->props, "prefab_file"));
        assert_shows(doc, before);
        assert_false(rg_doc_make_prefab(doc, &instance, 1, "hut", &err));
        assert_mentions(err.text, "exists already");

        set_number(doc, "Cube/Spot Light", "health", 6);
        json_decref(before);
        before = snapshot(doc);
        RgDocIds made = {0};
        char *text = rg_doc_copy(doc, &instance, 1);
        MUST(rg_doc_delete(doc, &instance, 1, &err) && rg_doc_paste(doc, text, 0, &made, &err));
        assert_shows(doc, before);
        assert_reopens_alike(doc, messages);
        assert_false(rg_doc_paste(doc, "hello", 0, NULL, &err));
        free(text);
        free(made.items);
        json_decref(before);
        rg_doc_close(doc);
        free_messages(messages);
    }
}

TEST(a_new_parent_keeps_the_place_and_a_refused_change_leaves_no_step) {
    Messages *messages = new_messages();
    RgDoc *doc = open_doc(make_game("parents", RG_DOC_GLTF), messages);
    RgError err;
    RgDocId crate = find(doc, "Crate"), sun = find(doc, "Sun");
    RgPoint was = rg_transform_position(rg_doc_world(doc), rg_doc_object(doc, crate));
    MUST(rg_doc_move(doc, &crate, 1, sun, 0, &err));
    assert_int_equal(rg_doc_parent(doc, crate), sun);
    assert_xyz_near(rg_transform_position(rg_doc_world(doc), rg_doc_object(doc, crate)), was.x, was.y, was.z, 1e-4);
    assert_false(rg_doc_move(doc, &sun, 1, crate, 0, &err));
    json_t *heavy = json_string("heavy");
    assert_false(rg_doc_set_prop(doc, &crate, 1, "mass", heavy, &err));
    assert_mentions(err.text, "\"Crate\": mass is \"heavy\"");
    assert_false(rg_doc_set_pose(doc, crate, &(RgPose){.position.x = NAN}, &err));
    assert_true(rg_doc_undo(doc));
    assert_false(rg_doc_is_dirty(doc) || rg_doc_undo(doc));
    MUST(rg_doc_import(doc, in_game("parents", "prefabs/rig.gltf"), (RgDocPlace){0}, NULL, &err));
    assert_false(rg_doc_delete(doc, &(RgDocId){find(doc, "Bone")}, 1, &err));
    assert_mentions(err.text, "is a bone of \"Body\"");
    json_decref(heavy);
    rg_doc_close(doc);
    free_messages(messages);
}

TEST(a_stretched_instance_of_a_turned_prefab_keeps_its_shape) {
    for (RgDocKind kind = RG_DOC_OVERLAY; kind <= RG_DOC_TEXT; kind++) {
        char folder[16];
        snprintf(folder, sizeof folder, "stretched-%d", kind);
        Messages *messages = new_messages();
        RgDoc *doc = open_doc(make_game(folder, kind), messages);
        write_in(folder, "prefabs/slab.json",
                 "{\"root\": \"slab\", \"objects\": {\"slab\": {\"rotation\": [0, 45, 20], \"scale\": [1, 2, 5]}}}");
        RgError err;
        RgDocId slab = rg_doc_add_prefab(doc, "slab", (RgDocPlace){0}, &err);
        RgDocId child = rg_doc_create(doc, "cube", (RgDocPlace){slab}, &err);
        RgPose pose = {{1, 2, 3}, rg_quat_from_degrees(rg_vec3(10, 20, 30)), {{3, -1, 0.5F}}};
        MUST(child && rg_doc_set_pose(doc, child, &pose, &err) && rg_doc_set_pose(doc, slab, &pose, &err));
        for (int i = 0; i < 20; i++) {
            pose = rg_doc_item(doc, slab)->pose;
            pose.position.x++;
            MUST(rg_doc_set_pose(doc, slab, &pose, &err));
        }
        RgDocIds made = {0};
        MUST(rg_doc_duplicate(doc, &slab, 1, &made, &err));
        for (int i = 0; i < 2; i++) {
            pose = rg_doc_item(doc, i ? made.items[0] : slab)->pose;
            assert_xyz_near(pose.position, 21, 2, 3, 1e-4);
            assert_xyz_near(pose.scale, 3, -1, 0.5, 1e-5);
            assert_xyz_near(rg_quat_to_degrees(pose.rotation), 10, 20, 30, 1e-2);
        }
        assert_reopens_alike(doc, messages);
        free(made.items);
        rg_doc_close(doc);
        free_messages(messages);
    }
}

TEST(taking_a_property_away_keeps_the_overrides_that_were_written) {
    Messages *messages = new_messages();
    RgDoc *doc = open_doc(make_game("overrides", RG_DOC_TEXT), messages);
    RgError err;
    RgDocId right = find(doc, "Right");
    MUST(rg_doc_set_prop(doc, &right, 1, "cast_shadow", json_false(), &err) &&
         rg_doc_remove_component(doc, &right, 1, rg_component_type_find("Mesh"), &err) &&
         rg_doc_set_prop(doc, &right, 1, "cast_shadow", json_false(), &err) &&
         rg_doc_set_prop(doc, &right, 1, "cast_shadow", NULL, &err));
    assert_near(rg_doc_item(doc, find(doc, "street/Right/Bulb"))->pose.position.y, 4, 0);
    assert_reopens_alike(doc, messages);
    rg_doc_close(doc);
    free_messages(messages);
}

static double height_at_center(const RgWorld *world) {
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(world, 0, 0, &hit));
    return hit.point.y;
}

static void raise_hill(RgDoc *doc, RgDocId terrain) {
    RgError err;
    rg_doc_begin(doc, "Stroke");
    for (int i = 0; i < 4; i++)
        MUST(rg_doc_sculpt(doc, terrain, &(RgBrush){RG_BRUSH_RAISE, .radius = 10, .strength = 1}, &err));
    rg_doc_end(doc);
}

TEST(an_overlay_keeps_the_work_and_the_hill_through_the_next_export) {
    Messages *messages = new_messages();
    const char *game = make_game("export", RG_DOC_OVERLAY), *level = in_game("export", "scene.glb");
    uint64_t stamp = rg_file_stamp(level);
    RgDoc *doc = open_doc(game, messages);
    RgError err;
    raise_hill(doc, rg_doc_create(doc, "terrain", (RgDocPlace){0}, &err));
    set_number(doc, "Crate", "health", 4);
    assert_false(rg_folder_exists(in_game("export", "images")));
    MUST(rg_doc_save(doc, false, &err));
    assert_true(rg_file_stamp(level) == stamp);
    set_number(doc, "Player", "health", 9);

    // The artist gives the crate a parent, and makes an object with the name of the designer's.
    RgDoc *artist = rg_doc_open(level, &(RgDocOptions){.in_place = true}, &messages->report, &err);
    RgDocId shelf = rg_doc_create(artist, "empty", (RgDocPlace){.name = "Terrain"}, &err);
    MUST(rg_doc_move(artist, &(RgDocId){find(artist, "Crate")}, 1, shelf, 0, &err) && rg_doc_save(artist, false, &err));
    rg_doc_close(artist);
    assert_int_equal(rg_doc_poll(doc), RG_DOC_RELOADED);
    assert_int_equal(rg_doc_poll(doc), RG_DOC_UNCHANGED);
    assert_true(rg_doc_is_dirty(doc));
    assert_near(number_of(doc, "Terrain/Crate", "health") + number_of(doc, "Player", "health"), 13, 0);
    set_number(doc, "Crate", "health", 5);
    assert_near(number_of(doc, "Crate", "health"), 5, 0);
    assert_near(height_at_center(rg_doc_world(doc)), 4, 0.01);
    assert_reopens_alike(doc, messages);
    rg_doc_close(doc);
    free_messages(messages);
}

TEST(a_file_that_changed_on_disk_is_reloaded_or_asked_about) {
    Messages *messages = new_messages();
    const char *game = make_game("disk", RG_DOC_TEXT);
    RgDoc *doc = open_doc(game, messages), *other = open_doc(game, messages);
    RgError err;
    set_number(doc, "Right", "health", 1);
    set_number(other, "bench", "health", 2);
    MUST(rg_doc_save(other, false, &err));
    assert_false(rg_doc_save(doc, false, &err));
    assert_mentions(err.text, "changed by another program");
    assert_int_equal(rg_doc_poll(doc), RG_DOC_RELOADED);
    assert_near(number_of(doc, "Right", "health") + number_of(doc, "bench", "health"), 3, 0);
    MUST(rg_doc_save(doc, false, &err));
    assert_int_equal(rg_doc_poll(doc), RG_DOC_UNCHANGED);

    set_number(other, "bench", "health", 8);
    assert_int_equal(rg_doc_poll(other), RG_DOC_CONFLICT);
    assert_false(rg_doc_save(other, false, &err));
    MUST(rg_doc_save(other, true, &err));
    assert_int_equal(rg_doc_poll(doc), RG_DOC_RELOADED);
    assert_near(number_of(doc, "bench", "health"), 8, 0);

    write_in("disk", "scene.json", "{\"root\": ");
    assert_int_equal(rg_doc_poll(doc), RG_DOC_BROKEN);
    assert_near(number_of(doc, "bench", "health"), 8, 0);
    assert_false(rg_doc_save(doc, false, &err));
    rg_doc_close(other);
    rg_doc_close(doc);
    free_messages(messages);
}

// Root would write anyway, so the thread lays its privileges aside meanwhile.
static void assert_not_saved_while_read_only(RgDoc *doc, const char *path) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct usual[_LINUX_CAPABILITY_U32S_3], plain[_LINUX_CAPABILITY_U32S_3];
    assert_int_equal(syscall(SYS_capget, &header, usual), 0);
    memcpy(plain, usual, sizeof plain);
    plain[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
    assert_int_equal(chmod(path, 0555), 0);
    rg_doc_poll(doc); // A new mode is a new stamp.
    assert_int_equal(syscall(SYS_capset, &header, plain), 0);
    RgError err;
    bool saved = rg_doc_save(doc, false, &err);
    assert_int_equal(syscall(SYS_capset, &header, usual), 0);
    assert_int_equal(chmod(path, 0755), 0);
    assert_false(saved);
    assert_mentions(err.text, "Permission denied");
}

TEST(a_save_that_fails_writes_nothing_and_keeps_the_edits) {
    Messages *messages = new_messages();
    const char *game = make_game("full", RG_DOC_GLTF), *level = in_game("full", "scene.glb");
    RgDoc *doc = open_doc(game, messages);
    RgError err;
    raise_hill(doc, rg_doc_create(doc, "terrain", (RgDocPlace){0}, &err));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, usual.rlim_max}); // Room for the picture, but not for the level.
    bool saved = rg_doc_save(doc, false, &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_mentions(err.text, "scene.glb: cannot be saved: File too large; make room");
    assert_int_equal(rmdir(in_game("full", "images")), 0);
    assert_same_gltf(RG_SOURCE_FOLDER "/games/starter/scene.glb", level);
    MUST(rg_folder_make(in_game("full", "images"), &err));
    assert_not_saved_while_read_only(doc, game);
    assert_not_saved_while_read_only(doc, level);
    assert_int_equal(rmdir(in_game("full", "images")), 0);
    assert_not_saved_while_read_only(doc, game);
    assert_same_gltf(RG_SOURCE_FOLDER "/games/starter/scene.glb", level);
    assert_true(rg_doc_is_dirty(doc));
    assert_reopens_alike(doc, messages);
    rg_doc_close(doc);
    free_messages(messages);
}

TEST(the_first_version_of_an_autosave_and_of_the_clipboard_still_open) {
    RgError err;
    Messages *messages = new_messages();
    setenv("XDG_DATA_HOME", scratch_path("old data"), true);
    write_in("old", "scene.json", "{\"root\": \"Level\", \"objects\": {\"Level\": {}}}");
    RgDoc *doc = open_doc(scratch_path("old"), messages);
    MUST(rg_doc_create(doc, "sphere", (RgDocPlace){0}, &err) && rg_doc_autosave(doc, &err));
    rg_doc_close(doc);
    // Its name depends on the game's place.
    RgTexts names = rg_folder_list(scratch_path("old data/redgem/autosave"));
    assert_int_equal(names.count, 1);
    char *autosave = rg_path_join(scratch_path("old data/redgem/autosave"), names.items[0]);
    copy_file(RG_SOURCE_FOLDER "/tests/formats/autosave/version_1.autosave", autosave);
    doc = open_doc(scratch_path("old"), messages);
    MUST(rg_doc_recover(doc, &err));
    find(doc, "Cube");
    assert_near(height_at_center(rg_doc_world(doc)), 4, 0.01);
    char *clipboard = rg_file_read_text(RG_SOURCE_FOLDER "/tests/formats/clipboard/version_1.json", 4096, &err);
    RgDocIds pasted = {0};
    uint32_t before = rg_doc_count(doc);
    MUST(clipboard && rg_doc_paste(doc, clipboard, 0, &pasted, &err));
    assert_int_equal(pasted.count, 1);
    assert_int_equal(rg_doc_count(doc), before + 1);
    assert_string_equal(messages->text, "");
    rg_doc_close(doc);
    free(pasted.items);
    free(clipboard);
    free(autosave);
    rg_texts_free(&names);
    free_messages(messages);
}

TEST(the_first_version_of_the_preferences_still_opens) {
    Messages *messages = new_messages();
    setenv("XDG_CONFIG_HOME", scratch_path("old config"), true);
    copy_file(RG_SOURCE_FOLDER "/tests/formats/editor_preferences/version_1.json",
              scratch_path("old config/redgem/editor.json"));
    RgPreferences read = rg_preferences_read(&messages->report);
    assert_true(read.left_width == 300 && !read.grid && read.snap && read.move_step == 0.25F && read.zoom == 1.5F);
    assert_string_equal(messages->text, "");
    free_messages(messages);
}

TEST(an_autosave_brings_back_what_a_crash_would_lose) {
    for (RgDocKind kind = RG_DOC_OVERLAY; kind <= RG_DOC_TEXT; kind++) {
        char folder[16];
        snprintf(folder, sizeof folder, "crash-%d", kind);
        Messages *messages = new_messages();
        const char *game = make_game(folder, kind);
        RgDoc *doc = open_doc(game, messages);
        RgRandom random = rg_random_start(kind);
        for (int round = 0; round < 3; round++) {
            RgError err;
            assert_false(rg_doc_can_recover(doc));
            for (int i = 0; i < 60; i++) {
                random_edit(doc, &random);
                if (round == 1 && i == 30) MUST(rg_doc_save(doc, false, &err));
            }
            raise_hill(doc, rg_doc_create(doc, "terrain", (RgDocPlace){0}, &err));
            MUST(rg_doc_autosave(doc, &err));
            json_t *before = snapshot(doc);
            rg_doc_close(doc);
            doc = open_doc(game, messages);
            assert_true(rg_doc_can_recover(doc));
            MUST(rg_doc_recover(doc, &err));
            assert_true(rg_doc_is_dirty(doc));
            assert_shows(doc, before);
            assert_reopens_alike(doc, messages);
            json_decref(before);
        }
        rg_doc_close(doc);
        free_messages(messages);
    }
}

TEST(play_sees_unsaved_work_and_its_edits_are_kept_or_dropped) {
    Messages *messages = new_messages();
    RgError err;
    MUST(rg_folder_make(scratch_path("fresh"), &err));
    RgDoc *doc = open_doc(scratch_path("fresh"), messages);
    raise_hill(doc, rg_doc_create(doc, "terrain", (RgDocPlace){0}, &err));
    RgDocId crate = rg_doc_create(doc, "cube", (RgDocPlace){.position = &(RgPoint){0, 6, 0}}, &err);
    MUST(rg_doc_add_component(doc, &crate, 1, rg_component_type_find("Body"), &err));
    json_t *before = snapshot(doc);
    for (int keep = 0; keep < 2; keep++) {
        RgSim *sim = rg_doc_play(doc, &(RgSimOptions){0}, &messages->report, &err);
        MUST(sim);
        for (int i = 0; i < 60; i++) MUST(rg_sim_step(sim, &(RgInput){0}, &err));
        assert_false(rg_doc_undo(doc));
        set_number(doc, "Cube", "health", 3);
        const RgObject *played = rg_object_get(sim->world, rg_doc_play_object(doc, crate));
        assert_int_equal(rg_doc_play_id_of(doc, played->id), crate);
        assert_near(json_number_value(json_object_get(played->props, "health")), 3, 0);
        assert_near(rg_transform_position(sim->world, played->id).y, 4.5, 0.1);
        assert_true(rg_doc_edited_in_play(doc));
        rg_doc_stop(doc, keep);
        assert_near(number_of(doc, "Cube", "health"), keep ? 3 : 0, 0);
        if (keep) rg_doc_undo(doc);
        assert_shows(doc, before);
    }
    assert_true(rg_doc_undo(doc) && rg_doc_undo(doc));
    assert_string_equal(rg_doc_undo_name(doc), "Stroke");
    assert_true(rg_doc_undo(doc));
    assert_near(height_at_center(rg_doc_world(doc)), 0, 0);
    assert_false(rg_file_exists(rg_doc_path(doc)));
    json_decref(before);
    rg_doc_close(doc);
    free_messages(messages);
}

int main(int count, char **words) {
    setenv("XDG_DATA_HOME", scratch_path("data"), true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_edits_of_a_gltf_file_save_as_shown_and_undo),
        cmocka_unit_test(a_thousand_edits_of_an_overlay_save_as_shown_and_undo),
        cmocka_unit_test(a_thousand_edits_of_a_text_scene_save_as_shown_and_undo),
        cmocka_unit_test(every_shared_model_survives_edits_and_is_the_same_once_they_are_undone),
        cmocka_unit_test(a_copy_and_a_prefab_look_like_what_they_were_made_from),
        cmocka_unit_test(a_new_parent_keeps_the_place_and_a_refused_change_leaves_no_step),
        cmocka_unit_test(a_stretched_instance_of_a_turned_prefab_keeps_its_shape),
        cmocka_unit_test(taking_a_property_away_keeps_the_overrides_that_were_written),
        cmocka_unit_test(an_overlay_keeps_the_work_and_the_hill_through_the_next_export),
        cmocka_unit_test(a_file_that_changed_on_disk_is_reloaded_or_asked_about),
        cmocka_unit_test(a_save_that_fails_writes_nothing_and_keeps_the_edits),
        cmocka_unit_test(the_first_version_of_an_autosave_and_of_the_clipboard_still_open),
        cmocka_unit_test(the_first_version_of_the_preferences_still_opens),
        cmocka_unit_test(an_autosave_brings_back_what_a_crash_would_lose),
        cmocka_unit_test(play_sees_unsaved_work_and_its_edits_are_kept_or_dropped),
    };
    if (count > 1) cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
