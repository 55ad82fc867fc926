// What the editor asks and remembers, so that no work is lost.
#include <signal.h>
#include <sys/resource.h>

#include "editor/user.h"
#include "platform/card.h"

static void raise_crate(const char *height) {
    click("Objects/A");
    fill_in("Position/Y", height);
}

static double saved_height(const char *game) {
    Messages *messages = new_messages();
    RgDoc *doc = open_doc(scratch_path(game), messages);
    double height = rg_doc_item(doc, rg_doc_find(doc, "A", &(RgError){0}))->pose.position.y;
    rg_doc_close(doc);
    free_messages(messages);
    return height;
}

static void ask_to_close(void) {
    send_event((RgEvent){RG_EVENT_CLOSE});
    frames(2);
}

TEST(closing_asks_about_unsaved_work) {
    open_yard("close");
    raise_crate("2");
    ask_to_close();
    strike("escape");
    assert_false(rg_editor_is_done(user.editor));
    strike("ctrl, q");
    click("Dialog/Don't Save");
    assert_true(rg_editor_is_done(user.editor));
    open_editor("close");
    assert_false(sees("Dialog/Recover"));
    assert_near(pose_of("A").position.y, 0.5, 0);
    click("Objects/A");
    click("Cards/Name");
    type_text("Kept"); // And never entered.
    ask_to_close();
    click("Dialog/Save");
    assert_true(rg_editor_is_done(user.editor));
    open_editor("close");
    assert_true(sees("Objects/Kept"));
}

TEST(work_is_autosaved_and_offered_after_a_crash) {
    open_yard("crash");
    raise_crate("3");
    user.now += 11;
    frames(1);
    Messages *messages = new_messages();
    RgDoc *after_crash = open_doc(scratch_path("crash"), messages);
    assert_true(rg_doc_can_recover(after_crash));
    rg_doc_close(after_crash);
    free_messages(messages);
    for (int start = 0; start < 2; start++) { // Leaving the question unanswered keeps the work.
        open_editor("crash");
        assert_true(sees("Dialog/Recover"));
    }
    click("Dialog/Recover");
    assert_near(pose_of("A").position.y, 3, 0);
    assert_true(rg_doc_is_dirty(user.doc));
}

static void change_on_disk(const char *game, double height) {
    RgError err;
    Messages *messages = new_messages();
    RgDoc *other = open_doc(scratch_path(game), messages);
    RgDocId id = rg_doc_find(other, "A", &err);
    RgPose pose = rg_doc_item(other, id)->pose;
    pose.position.y = height;
    MUST(rg_doc_set_pose(other, id, &pose, &err) && rg_doc_save(other, false, &err));
    rg_doc_close(other);
    free_messages(messages);
    user.now += 2;
    finish_work();
}

TEST(a_change_on_disk_is_reloaded_or_asked_about) {
    open_yard("disk");
    change_on_disk("disk", 4);
    assert_near(pose_of("A").position.y, 4, 0);
    raise_crate("1");
    strike("ctrl, s");
    raise_crate("2");
    change_on_disk("disk", 5);
    strike("enter");
    click("Dialog/Decide Later");
    assert_near(saved_height("disk"), 5, 0);
    strike("ctrl, s");
    assert_near(saved_height("disk"), 5, 0);
    click("Dialog/Save Mine");
    assert_near(saved_height("disk"), 2, 0);
    raise_crate("3");
    change_on_disk("disk", 6);
    click("Dialog/Load Theirs");
    assert_near(pose_of("A").position.y, 6, 0);
}

TEST(a_save_that_fails_says_so_and_keeps_the_editor_open) {
    open_yard("full");
    raise_crate("2");
    ask_to_close();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    RgVec2 save = at("Dialog/Save");
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    click_at(save);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_true(sees("The level was not saved") && !rg_editor_is_done(user.editor));
    assert_near(saved_height("full"), 0.5, 0);
    click("Dialog/Try Again");
    assert_true(rg_editor_is_done(user.editor));
    assert_near(saved_height("full"), 2, 0);
}

TEST(the_graphics_card_and_the_layout_are_kept_for_the_next_start) {
    scratch_write("card.home/redgem/settings.json", "{\"other\": 1}");
    copy_file(RG_SOURCE_FOLDER "/tests/formats/editor_settings/version_1.json",
              scratch_path("card.home/redgem/editor.json"));
    open_yard("card");
    assert_near(at("Left Edge").x, 202, 0);
    choose("Edit/Graphics Card/Integrated");
    drag(at("Left Edge"), beside(at("Left Edge"), 50, 0));
    open_editor("card");
    assert_near(at("Left Edge").x, 252, 1);
    assert_int_equal(rg_card_choice(NULL, &(RgReport){0}), RG_CARD_INTEGRATED);
    json_t *settings = rg_json_read(scratch_path("card.home/redgem/settings.json"), NULL, &(RgError){0});
    assert_non_null(json_object_get(settings, "other"));
    json_decref(settings);
}

TEST(a_bake_runs_while_editing_goes_on) {
    open_yard("bake");
    choose("GameObject/Environment");
    click("Environment/Baked Light");
    fill_in("Bake Spacing/Value", "6");
    click("Toolbar/Bake");
    RgVec2 button = at("Dialog/Save and Bake");
    press_at(button, "mouse_left");
    set_button("mouse_left", false);
    assert_true(rg_editor_is_working(user.editor));
    raise_crate("2");
    finish_work();
    assert_true(rg_file_exists(scratch_path("bake/scene.light")) && rg_doc_sim(user.doc)->level_light);
    assert_near(pose_of("A").position.y, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closing_asks_about_unsaved_work),
        cmocka_unit_test(work_is_autosaved_and_offered_after_a_crash),
        cmocka_unit_test(a_change_on_disk_is_reloaded_or_asked_about),
        cmocka_unit_test(a_save_that_fails_says_so_and_keeps_the_editor_open),
        cmocka_unit_test(the_graphics_card_and_the_layout_are_kept_for_the_next_start),
        cmocka_unit_test(a_bake_runs_while_editing_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
