// Selecting, the gizmo and the camera, by mouse and keys.
#include "editor/user.h"

TEST(clicks_and_boxes_select) {
    open_yard("select");
    click_at(at_place(-3, 0.5, 0));
    assert_string_equal(selected(), "A ");
    click_with("shift", at_place(3, 0.5, 0)); // A game's pointer would pass through it.
    assert_string_equal(selected(), "A C ");
    click_with("ctrl", at_place(-3, 0.5, 0));
    assert_string_equal(selected(), "C ");
    click("Icons/Lamp");
    assert_string_equal(selected(), "Lamp ");
    strike("escape");
    drag(beside(at_place(-3, 0.5, 0), -40, -40), beside(at_place(0, 0.5, 0), 40, 60));
    assert_string_equal(selected(), "A B ");
    assert_null(rg_doc_undo_name(user.doc));
}

// To where the arrow's tip would be if the object were `meters` farther along it.
static void pull_arrow(const char *handle, RgPoint from, RgVec3 axis, float meters) {
    RgVec2 tip = at(handle);
    float length = 0, nearest = INFINITY;
    for (int i = 0; i < 2500; i++) {
        float tried = (float)i / 500;
        RgPoint place = rg_point_add(from, glms_vec3_scale(axis, tried));
        float distance = glms_vec2_distance(at_place(place.x, place.y, place.z), tip);
        if (distance < nearest) length = tried;
        nearest = fminf(nearest, distance);
    }
    RgPoint to = rg_point_add(from, glms_vec3_scale(axis, length + meters));
    drag(tip, at_place(to.x, to.y, to.z));
}

TEST(the_gizmo_moves_along_the_world_or_the_object_and_snaps) {
    open_yard("move");
    click("Objects/B");
    pull_arrow("Gizmo/X", rg_point(0, 0.5, 0), rg_vec3(1, 0, 0), 1.3F);
    assert_near(pose_of("B").position.x, 1.3, 0.03);
    assert_xyz_near(pose_of("B").position, pose_of("B").position.x, 0.5, 0, 0);
    strike("ctrl, z");
    assert_null(rg_doc_undo_name(user.doc));

    set_button("ctrl", true);
    pull_arrow("Gizmo/X", rg_point(0, 0.5, 0), rg_vec3(1, 0, 0), 1.4F);
    set_button("ctrl", false);
    assert_xyz_near(pose_of("B").position, 1.5, 0.5, 0, 0);
    click("Toolbar/Local Axes");
    click("Toolbar/Snap");
    pull_arrow("Gizmo/X", rg_point(1.5, 0.5, 0), rg_vec3(0, 0, -1), 2.1F);
    assert_xyz_near(pose_of("B").position, 1.5, 0.5, -2, 1e-5);

    drag(at("Gizmo/ZX"), beside(at("Gizmo/ZX"), -90, 60));
    RgPoint slid = pose_of("B").position;
    assert_true(slid.x < 1.5 && slid.y == 0.5 && slid.z > -2);
    press_at(at("Gizmo/Y"), "mouse_left");
    glide_to(beside(user.pointer, 0, -80));
    assert_true(pose_of("B").position.y > 1);
    strike("escape");
    glide_to(beside(user.pointer, 0, -20));
    strike("mouse_left");
    assert_xyz_near(pose_of("B").position, slid.x, slid.y, slid.z, 0);

    set_button("shift", true);
    drag(at("Gizmo/Middle"), at_place(-3, 1, 0));
    set_button("shift", false);
    assert_xyz_near(pose_of("B").position, -3, 1.5, 0, 0.02);
}

TEST(several_objects_turn_and_scale_about_their_middle) {
    open_yard("turn");
    click("Objects/A");
    click_with("ctrl", at("Objects/C"));
    strike("e");
    strike("y");
    press_at(at("Gizmo/Y"), "mouse_left");
    for (int i = 0; i < 100 && fabs(pose_of("A").position.x) > 0.01; i++) move_to(beside(user.pointer, 4, 0));
    strike("mouse_left");
    assert_xyz_near(pose_of("A").position, 0, 0.5, 3, 1e-4); // Its near side followed the pointer to the right.
    assert_xyz_near(pose_of("C").position, 0, 0.5, -3, 1e-4);
    assert_xyz_near(rg_doc_degrees(user.doc, named("C")), 0, 90, 0, 1e-3);
    strike("ctrl, z");
    strike("r");
    drag(at("Gizmo/Middle"), beside(at("Gizmo/Middle"), 92, 0));
    assert_xyz_near(pose_of("A").scale, 2, 2, 2, 1e-5);
    assert_xyz_near(pose_of("A").position, -6, 0.5, 0, 1e-4);
    drag(at("Gizmo/Y"), beside(at("Gizmo/Y"), 0, -40));
    assert_true(pose_of("C").scale.y > 2.5F && pose_of("C").scale.x == 2);
}

static float width_on_screen(void) {
    return glms_vec2_distance(at_place(-3, 0.5, 0), at_place(-3, 1.5, 0));
}

TEST(the_camera_frames_orbits_pans_zooms_and_flies) {
    open_yard("camera");
    RgVec2 middle = at("Scene View");
    click("Objects/A");
    strike("f");
    assert_true(glms_vec2_distance(at_place(-3, 0.5, 0), middle) < 1);
    RgVec2 other = at_place(-2, 0.5, 0);
    set_button("alt", true);
    drag(middle, beside(middle, 150, 20));
    set_button("alt", false);
    assert_true(glms_vec2_distance(at_place(-3, 0.5, 0), middle) < 1 &&
                glms_vec2_distance(at_place(-2, 0.5, 0), other) > 30);
    drag_with("mouse_middle", middle, beside(middle, 50, -30));
    assert_true(glms_vec2_distance(at_place(-3, 0.5, 0), beside(middle, 50, -30)) < 1);
    float before = width_on_screen();
    turn_wheel(-3);
    assert_true(width_on_screen() < 0.7F * before);

    before = width_on_screen();
    press_at(middle, "mouse_right");
    strike("e");
    set_button("w", true);
    frames(25);
    set_button("w", false);
    strike("mouse_right");
    assert_true(width_on_screen() > 1.2F * before);
    assert_true(sees("Gizmo/ZX")); // Flying with E did not choose Rotate.
    click("Compass/Y");
    strike("o");
    assert_true(width_on_screen() < 0.01F);
    assert_string_equal(selected(), "A ");
    assert_null(rg_doc_undo_name(user.doc));
}

// Those of the Scene view for which `is_wanted` holds.
static int count_pixels(bool (*is_wanted)(const uint8_t *pixel)) {
    RgGuiBox view, pane;
    assert_true(rg_gui_find(rg_editor_gui(user.editor), "Scene View", &view, &pane));
    RgImage image = look();
    int count = 0;
    for (int y = (int)view.y + 100; y < (int)(view.y + view.height); y++) // Below the compass.
        for (int x = (int)view.x; x < (int)(view.x + view.width); x++)
            count += is_wanted(image.pixels + 4 * (y * image.width + x));
    free(image.pixels);
    return count;
}

static bool is_orange(const uint8_t *pixel) {
    return pixel[0] > 240 && abs(pixel[1] - 153) < 12 && pixel[2] < 60;
}

static bool is_green(const uint8_t *pixel) {
    return pixel[1] > pixel[0] + 50 && pixel[1] > pixel[2] + 50;
}

static bool is_cyan(const uint8_t *pixel) {
    return pixel[2] > pixel[0] + 60 && pixel[1] > pixel[0] + 40;
}

TEST(outlines_colliders_and_navigation_are_drawn_and_only_on_a_change) {
    open_yard("drawn");
    assert_int_equal(count_pixels(is_orange) + count_pixels(is_green) + count_pixels(is_cyan), 0);
    click("Objects/A");
    assert_true(count_pixels(is_orange) > 100);
    strike("escape");
    click("Switches/Colliders");
    assert_true(count_pixels(is_green) > 300);
    click("Switches/Colliders");
    click("Switches/Navigation");
    assert_true(count_pixels(is_cyan) > 20000);
    click("Objects/A");
    click_with("ctrl", at("Objects/C"));
    assert_false(sees("View/Paths"));
    rg_editor_draw(user.editor);
    frames(1);
    assert_true(sees("View/Paths"));
    move_to(at("Scene View"));
    int drawn = 0;
    for (int i = 0; i < 60; i++) {
        frames(1);
        drawn += rg_editor_draw(user.editor);
    }
    assert_in_range(drawn, 1, 10);
}

TEST(a_prefabs_tile_is_a_picture_of_it) {
    scratch_write("tiles/prefabs/lime.json", "{\"root\": \"Lime\", \"objects\": {\"Lime\": {\"components\": "
                                             "[{\"type\": \"Mesh\", \"mesh\": \"cube\", \"color\": \"#20e020\"}]}}}");
    scratch_write("tiles/prefabs/broken.json", "{");
    open_editor("tiles");
    click("Tabs/Game"); // The quickest to draw.
    click("Folders/prefabs");
    for (int i = 0; i < 2; i++) {
        rg_editor_draw(user.editor);
        frames(1);
    }
    RgVec2 middle = beside(at("Files/lime.json"), 0, -10);
    RgImage image = look();
    assert_true(is_green(image.pixels + 4 * ((int)middle.y * image.width + (int)middle.x)));
    free(image.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_and_boxes_select),
        cmocka_unit_test(the_gizmo_moves_along_the_world_or_the_object_and_snaps),
        cmocka_unit_test(several_objects_turn_and_scale_about_their_middle),
        cmocka_unit_test(the_camera_frames_orbits_pans_zooms_and_flies),
        cmocka_unit_test(outlines_colliders_and_navigation_are_drawn_and_only_on_a_change),
        cmocka_unit_test(a_prefabs_tile_is_a_picture_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
