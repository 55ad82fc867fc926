// The editor from an empty folder to a saved level, and play.
#include "editor/user.h"
#include "world/terrain.h"

static const char walker[] = "class Walker < Behaviour\n"
                             "  def start = puts(\"ready\")\n"
                             "  def fixed_update(dt)\n"
                             "    character.move(Vector3[0, 0, -Input.axis(:vertical)] * prop(:speed, 1.0))\n"
                             "  end\n"
                             "end\n";

static double ground_at(const RgWorld *world, double x, double z) {
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(world, x, z, &hit));
    return hit.point.y;
}

static double height_at(double x, double z) {
    return ground_at(rg_doc_world(user.doc), x, z);
}

static void hold_brush(RgVec2 point, int count) {
    press_at(point, "mouse_left");
    frames(count);
    strike("mouse_left");
}

static RgPoint playing_place(const char *name) {
    return rg_transform_position(rg_doc_playing(user.doc)->world, rg_doc_play_object(user.doc, named(name)));
}

static void assert_level_is_built(double hill) {
    assert_near(height_at(0, 0), hill, 1e-3);
    assert_xyz_near(pose_of("Hero").position, 0, 1.1, 16, 1e-6);
    assert_string_equal(json_string_value(prop_of("Hero", "script")), "walker.rb");
    assert_near(json_number_value(prop_of("Hero", "speed")), 6, 0);
}

TEST(a_level_is_built_played_undone_redone_saved_and_reopened) {
    open_editor("first");
    uint32_t at_first = rg_doc_count(user.doc);
    choose("GameObject/Terrain");
    assert_string_equal(selected(), "Terrain ");
    assert_false(sees("Gizmo/X"));
    fill_in("Terrain/Radius/Value", "14");
    hold_brush(at_place(0, 0, 0), 35);
    double hill = height_at(0, 0);
    assert_in_range(hill, 3, 5);
    assert_near(height_at(0, 15), 0, 0);

    choose("GameObject/Shapes/Capsule");
    fill_in("Cards/Name", "Hero");
    fill_in("Position/X", "0");
    fill_in("Position/Y", "1.1");
    fill_in("Position/Z", "16");
    choose("Add Component/Physics");
    click("Physics/Kind/Value");
    click("Kind/Value/Character");
    choose("GameObject/New Script…");
    type_text("Walker");
    strike("enter");
    scratch_write("first/scripts/walker.rb", walker);
    finish_work();
    fill_in("Walker/Speed/Value", "6");
    assert_level_is_built(hill);

    click("Toolbar/Play");
    set_button("w", true);
    for (int i = 0; i < 300 && playing_place("Hero").z > 0; i++) frames(1);
    set_button("w", false);
    assert_near(playing_place("Hero").z, 0, 0.5);
    assert_true(playing_place("Hero").y > hill);
    click("Toolbar/Play");
    assert_null(rg_doc_playing(user.doc));
    assert_level_is_built(hill);

    int steps = 0;
    for (; rg_doc_undo_name(user.doc) && steps < 99; steps++) strike("ctrl, z");
    assert_int_equal(steps, 11);
    assert_int_equal(rg_doc_count(user.doc), at_first);
    while (steps--) strike("ctrl, y");
    assert_level_is_built(hill);
    strike("ctrl, s");
    assert_false(rg_doc_is_dirty(user.doc));
    open_editor("first");
    assert_false(sees("Dialog/Recover"));
    assert_level_is_built(hill);
}

TEST(each_brush_works_and_a_stroke_is_one_step) {
    open_editor("brushes");
    choose("GameObject/Terrain");
    move_to(at_place(0, 0, 0));
    assert_true(sees("View/Brush"));
    drag(at_place(-55, 0, 0), at_place(20, 0, 0)); // From beside it.
    assert_true(height_at(-10, 0) > 0.05 && height_at(10, 0) > 0.05);
    strike("ctrl, z");
    assert_near(height_at(-10, 0) + height_at(10, 0), 0, 0);
    assert_string_equal(rg_doc_undo_name(user.doc), "Create Terrain");

    hold_brush(at_place(0, 0, 0), 60);
    double peak = height_at(0, 0);
    set_button("shift", true);
    hold_brush(at_place(0, peak, 0), 10);
    set_button("shift", false);
    assert_true(height_at(0, 0) < peak - 0.5);
    peak = height_at(0, 0);
    click("Terrain/Smooth");
    hold_brush(at_place(0, peak, 0), 30);
    assert_true(height_at(0, 0) < peak - 0.1 && height_at(0, 0) > peak / 2);
    peak = height_at(0, 0);
    click("Terrain/Flatten");
    hold_brush(at_place(0, peak, 0), 90);
    assert_near(height_at(3, 0), peak, 0.05);

    click("Terrain/Paint");
    click("Layer/3");
    hold_brush(at_place(20, 0, 20), 60);
    const RgWorld *world = rg_doc_world(user.doc);
    const RgObject *object = rg_object_get(world, rg_doc_object(user.doc, named("Terrain")));
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(world, 20, 20, &hit));
    assert_true(rg_terrain_shares(rg_terrain_of(world, object->id), &object->settings.terrain, &hit).z > 0.9F);
    assert_non_null(prop_of("Terrain", "terrain_layer_3_color"));
    strike("ctrl, z");
    assert_null(prop_of("Terrain", "terrain_layer_3_color"));

    click("Terrain/Sculpt");
    drag(at("Gizmo/Y"), beside(at("Gizmo/Y"), 0, -20));
    assert_true(pose_of("Terrain").position.y > 1);
    assert_near(height_at(0, 0) - pose_of("Terrain").position.y, peak, 0.05);
}

TEST(play_pauses_steps_and_offers_to_keep_edits) {
    scratch_write("play/scripts/drift.rb",
                  "class Drift < Behaviour\n"
                  "  def fixed_update(dt) = transform.translate(Vector3[prop(:pace, 0.01), 0, 0])\n"
                  "end\n");
    open_yard("play");
    click("Objects/A");
    choose("Add Component/Script/drift.rb");
    for (int keep = 0; keep < 2; keep++) {
        strike("f5");
        click("Toolbar/Pause");
        double before = playing_place("A").x;
        assert_true(before > -3);
        frames(10);
        assert_near(playing_place("A").x, before, 0);
        fill_in("Drift/Pace/Value", "2");
        click("Toolbar/Step");
        assert_near(playing_place("A").x, before + 2, 1e-5);
        click("Toolbar/Play");
        click(keep ? "Dialog/Keep" : "Dialog/Discard");
        assert_null(rg_doc_playing(user.doc));
        assert_near(pose_of("A").position.x, -3, 0);
        assert_near(json_number_value(prop_of("A", "pace")), keep ? 2 : 0, 0);
    }
}

TEST(the_consoles_lines_lead_to_their_objects) {
    scratch_write("talk/scripts/talker.rb", "class Talker < Behaviour\n  def start = puts(\"%s hello\")\nend\n");
    scratch_write("talk/scripts/broken.rb", "class Broken < Behaviour\n  def start = raise(\"oh\")\nend\n");
    open_yard("talk");
    click("Folders/scripts");
    drag(at("Files/talker.rb"), at("Objects/A"));
    drag(at("Files/broken.rb"), at_place(0, 0.5, 0));
    click("Objects/C");
    fill_in("Properties/New Name", "script");
    fill_in("Properties/New Value", "absent.rb");
    strike("ctrl, s");
    finish_work();
    click("Tabs/Console");
    click("Objects/Lamp");
    click("Messages/scene.json: \"C\": its script scripts/absent.rb is missing; add the file, or change `script`");
    assert_string_equal(selected(), "C ");
    click("Toolbar/Play");
    click("Messages/%s hello");
    assert_string_equal(selected(), "A ");
    click("Messages/scripts/broken.rb:2: \"B\": oh (RuntimeError)");
    assert_string_equal(selected(), "B ");
}

TEST(regions_show_near_the_camera_and_open_and_bake_alone) {
    scratch_write("land/regions/rock.json", "{\"root\": \"Rock\", \"objects\": {\"Rock\": {\"scale\": 4, "
                                            "\"components\": [{\"type\": \"Mesh\", \"mesh\": \"cube\"}]}}}");
    open_editor("land");
    choose("GameObject/Environment");
    click("Environment/Baked Light");
    fill_in("Bake Spacing/Value", "6");
    choose("GameObject/Empty");
    choose("Add Component/Region");
    click("Region/Choose");
    click("Choose/regions/rock.json");
    RgWorld *world = rg_doc_world(user.doc);
    assert_true(rg_world_find(world, "Rock").generation && !sees("Objects/Rock"));
    strike("escape");
    click_at(at_place(1, 1, 2));
    assert_string_equal(selected(), "Empty ");
    fill_in("Position/X", "9000");
    assert_false(rg_world_find(world, "Rock").generation);
    strike("f");
    assert_near(rg_transform_position(world, rg_world_find(world, "Rock")).x, 9000, 0);
    strike("delete");
    assert_false(rg_world_find(world, "Rock").generation);
    strike("ctrl, z");
    click("Cards/Open Region");
    click("Dialog/Save");
    assert_true(sees("Objects/Rock"));

    click("Toolbar/Bake");
    finish_work();
    assert_true(rg_file_exists(scratch_path("land/regions/rock.light")));
    assert_false(rg_file_exists(scratch_path("land/scene.light")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_built_played_undone_redone_saved_and_reopened),
        cmocka_unit_test(each_brush_works_and_a_stroke_is_one_step),
        cmocka_unit_test(play_pauses_steps_and_offers_to_keep_edits),
        cmocka_unit_test(the_consoles_lines_lead_to_their_objects),
        cmocka_unit_test(regions_show_near_the_camera_and_open_and_bake_alone),
    };
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
