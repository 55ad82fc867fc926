// The Hierarchy, the Inspector and the Assets, by mouse and keys.
#include "editor/panes/cards.h"
#include "editor/user.h"

static void assert_json(json_t *value, const char *expected) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(6));
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
    json_decref(value);
}

static json_t *field_of(const char *name, const char *type, const char *field) {
    return rg_doc_field(user.doc, named(name), (RgDocField){rg_component_type_find(type), field});
}

TEST(the_hierarchy_searches_renames_copies_deletes_and_moves) {
    open_yard("tree");
    click("Objects/A");
    click_with("shift", at("Objects/C"));
    assert_string_equal(selected(), "A B C ");
    click("Objects/B");
    strike("down");
    strike("f2");
    type_text("Box ## 100%s");
    strike("enter");
    assert_string_equal(selected(), "Box ## 100%s ");
    strike("ctrl, z");

    drag(at("Objects/A"), at("Objects/B"));
    assert_int_equal(rg_doc_parent(user.doc, named("A")), named("B"));
    assert_xyz_near(pose_of("A").position, -3, 0.5, 0, 1e-5);
    drag(at("Objects/B"), at("Objects/A"));
    assert_int_equal(rg_doc_parent(user.doc, named("B")), named("Yard"));
    drag(at("Objects/Lamp"), beside(at("Objects/Floor"), 0, -9));
    assert_int_equal(rg_doc_first_child(user.doc, named("Yard")), named("Lamp"));
    click("B/Fold");
    assert_false(sees("Objects/A"));
    click("C/Enabled");
    assert_false(rg_doc_item(user.doc, named("C"))->enabled);

    uint32_t count = rg_doc_count(user.doc);
    click("Objects/B");
    strike("ctrl, d");
    strike("ctrl, c");
    strike("ctrl, v");
    assert_int_equal(rg_doc_count(user.doc), count + 4);
    right_click("Objects/Lamp");
    click("Object Menu/Delete");
    assert_false(sees("Objects/Lamp"));
    strike("ctrl, z");
    assert_string_equal(selected(), "Lamp ");
    strike("ctrl, f");
    type_text(" LAM");
    strike("delete"); // It belongs to the field.
    assert_true(sees("Objects/Lamp") && !sees("Objects/Floor"));
}

TEST(the_inspector_edits_several_objects_within_the_schemas_ranges) {
    open_yard("fields");
    click("Objects/A");
    click_with("ctrl", at("Objects/C"));
    fill_in("Position/Y", "2");
    assert_xyz_near(pose_of("A").position, -3, 2, 0, 0);
    assert_xyz_near(pose_of("C").position, 3, 2, 0, 0);
    fill_in("Position/X", "3"); // Which the active one has already.
    assert_near(pose_of("A").position.x, 3, 0);
    fill_in("Mesh/Color/Value", "#ff8000");
    fill_in("Mesh/Roughness/Value", "7");
    assert_json(field_of("A", "Mesh", "color"), "\"#ff8000\"");
    assert_json(field_of("C", "Mesh", "roughness"), "1.0");
    drag(at("Mesh/Roughness/Value"), beside(at("Mesh/Roughness/Value"), -60, 0));
    assert_json(field_of("A", "Mesh", "roughness"), "0.7");
    strike("ctrl, z");
    assert_json(field_of("A", "Mesh", "roughness"), "1.0");
    right_click("Mesh/Color/Label");
    click("Field Menu/Reset");
    assert_json(field_of("A", "Mesh", "color"), "\"#e7e7e7\"");

    assert_false(sees("Mesh/Wave Height/Value"));
    click("Mesh/Water/Value");
    assert_true(sees("Mesh/Wave Height/Value"));
    click_with("ctrl", at("Objects/Lamp"));
    assert_false(sees("Mesh/Header") || sees("Light/Header"));
    click("Objects/Lamp");
    click("Light/Color/Swatch");
    drag(at("Swatch/Picker"), beside(at("Swatch/Picker"), 40, -60));
    strike("escape");
    assert_true(rg_doc_item(user.doc, named("Lamp"))->light->color.y < 0.5F);
    strike("ctrl, z");
    assert_json(field_of("Lamp", "Light", "color"), "\"#ffffff\"");

    fill_in("Properties/New Name", "loot");
    fill_in("Properties/New Value", "[1, 2]");
    fill_in("Loot/Y", "5");
    assert_json(json_deep_copy(prop_of("Lamp", "loot")), "[1,5.0]");
    click("Cards/Name");
    type_text("Torch");
    click("Objects/B"); // What was typed goes to the object that it was meant for.
    assert_true(rg_doc_item(user.doc, named("Torch"))->light);
    assert_string_equal(selected(), "B ");
}

TEST(every_preset_and_every_component_has_its_card) {
    open_editor("cards");
    for (const RgDocPreset *preset = rg_doc_presets; preset->name; preset++) {
        char path[128];
        snprintf(path, sizeof path, "GameObject/%s%s%s", preset->group, preset->group[0] ? "/" : "", preset->label);
        choose(path);
        assert_int_equal(rg_editor_selection(user.editor)->items[0], named(preset->label));
    }
    click("Objects/Empty");
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        if (strcmp(type->name, "Script") == 0) continue;
        char path[128];
        snprintf(path, sizeof path, "Add Component/%s", rg_component_title(type));
        choose(path);
        assert_true(rg_doc_has_component(user.doc, named("Empty"), type));
        snprintf(path, sizeof path, "%s/Card Menu", rg_component_title(type));
        click(path);
        click("Card Menu/Remove Component");
        assert_false(rg_doc_has_component(user.doc, named("Empty"), type));
    }
}

TEST(a_scripts_prop_calls_are_found_with_their_defaults) {
    static const char source[] = "TOP = 4.5 # Meters.\nSUM = 1 + 2\n"
                                 "# prop(:commented, 1)\n"
                                 "a = prop(:speed, -1_0.5) # How fast.\n"
                                 "b = prop(:kind, :scout) + prop(\"title\", 'a # b') + prop(:on, true)\n"
                                 "c = prop(:top, TOP), prop(:sum, SUM), prop(:worked, 2 * x), prop(:list, [1, [2]])\n"
                                 "d = other.prop(:theirs, 1), game_object.prop(:mine), 'prop(:quoted)', my_prop(:no)\n"
                                 "e = \"#{prop(:inside, 3)}\", prop(:mine, 7), prop(name), prop(:open, [1,";
    assert_json(rg_script_props(source),
                "{\"speed\":{\"default\":-10.5,\"help\":\"How fast.\"},\"kind\":{\"default\":\"scout\"},"
                "\"title\":{\"default\":\"a # b\"},\"on\":{\"default\":true},\"top\":{\"default\":4.5},\"sum\":{},"
                "\"worked\":{},\"list\":{\"default\":[1,[2]]},\"mine\":{\"default\":7},\"inside\":{\"default\":3},"
                "\"open\":{}}");
    for (size_t length = 0; length < sizeof source; length++) {
        char *cut = rg_format("%.*s", (int)length, source);
        json_t *props = rg_script_props(cut);
        assert_true(json_object_size(props) <= 11);
        json_decref(props);
        free(cut);
    }
}

TEST(a_script_in_any_folder_has_its_superclasses_fields_too) {
    scratch_write("kin/scripts/kit/locked_door.rb", "class LockedDoor < Door\n  def key = prop(:key, \"iron\")\nend\n");
    scratch_write("kin/scripts/door.rb", "class Door < LockedDoor\n  def open? = prop(:open, false)\nend\n");
    open_yard("kin");
    click("Objects/A");
    fill_in("Properties/New Name", "script");
    fill_in("Properties/New Value", "LockedDoor");
    fill_in("Locked Door/Key/Value", "12");
    click("Locked Door/Open/Value");
    assert_string_equal(json_string_value(prop_of("A", "key")), "12");
    assert_true(json_is_true(prop_of("A", "open")));
    assert_false(sees("Properties/Key/Value"));
}

TEST(assets_are_made_imported_and_dragged_in) {
    open_yard("assets");
    drag(at("Objects/A"), at("Assets/Files"));
    strike("enter");
    assert_true(rg_file_exists(scratch_path("assets/prefabs/A.json")));
    click("Folders/prefabs");
    drag(at("Files/A.json"), at_place(2, 0, 3));
    RgDocId copy = rg_editor_selection(user.editor)->items[0];
    assert_true(rg_doc_item(user.doc, copy)->is_host);
    assert_xyz_near(rg_doc_item(user.doc, copy)->pose.position, 2, 0, 3, 0.05);

    RgError err;
    const char *picture = scratch_path("bricks.png");
    MUST(rg_image_write_png(&(RgImage){1, 1, (uint8_t[]){200, 80, 40, 255}}, picture, &err));
    send_event((RgEvent){RG_EVENT_DROP, .text = picture});
    frames(2);
    click("Objects/B");
    drag(at("Files/bricks.png"), at("Mesh/Texture/Value"));
    assert_json(field_of("B", "Mesh", "texture"), "\"bricks.png\"");

    uint32_t count = rg_doc_count(user.doc);
    strike("ctrl, i");
    type_text(scratch_write("broken.glb", "glTF"));
    strike("enter");
    assert_true(sees("Dialog/Cancel") && rg_doc_count(user.doc) == count);
    type_text(RG_SOURCE_FOLDER "/games/starter/scene.glb");
    strike("enter");
    assert_true(!sees("Dialog/Cancel") && rg_doc_count(user.doc) > count);
    click("Folders/prefabs");
    double_click("Files/A.json");
    click("Dialog/Save");
    assert_mentions(rg_doc_path(user.doc), "prefabs/A.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hierarchy_searches_renames_copies_deletes_and_moves),
        cmocka_unit_test(the_inspector_edits_several_objects_within_the_schemas_ranges),
        cmocka_unit_test(every_preset_and_every_component_has_its_card),
        cmocka_unit_test(a_scripts_prop_calls_are_found_with_their_defaults),
        cmocka_unit_test(a_script_in_any_folder_has_its_superclasses_fields_too),
        cmocka_unit_test(assets_are_made_imported_and_dragged_in),
    };
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
