#include "game/config.h"
#include "support/test.h"

static bool action_has(const RgConfig *config, const char *action, const char *button) {
    RgButtons buttons;
    RgError err;
    return rg_input_map_buttons(&config->input_map, action, &buttons, (RgWhere){0}, &err) &&
           rg_buttons_has(&buttons, rg_button_find(button));
}

TEST(values_are_read_however_they_are_typed) {
    Messages *messages = new_messages();
    RgConfig config;
    const char *path =
        scratch_write("game.json", "\xef\xbb\xbf{\"Title\": \"Hop\", \"_note\": 1,\r\n"
                                   "\"window\": {\"width\": \"640\", \"height\": 360.0, \"vsync\": 0},"
                                   "\"input\": {\"actions\": {\"jump\": \"Return, W\", \"pick\": [1]}}}");
    assert_true(rg_config_read(&config, path, &messages->report));
    assert_string_equal(messages->text, "");
    assert_string_equal(config.title, "Hop");
    assert_true(config.width == 640 && config.height == 360 && !config.vsync);
    assert_true(action_has(&config, "jump", "enter") && action_has(&config, "jump", "w") &&
                action_has(&config, "pick", "1"));
    assert_false(action_has(&config, "jump", "space"));
    assert_true(action_has(&config, "fire", "mouse_left"));
    rg_config_free(&config);
    free_messages(messages);
}

TEST(two_layers_meet_if_either_lists_the_other) {
    Messages *messages = new_messages();
    RgConfig config;
    const char *path = scratch_write(
        "game.json", "{\"layers\": {\"player\": [\"default\", \"pickup\"], \"pickup\": [], \"ghost\": []}}");
    assert_true(rg_config_read(&config, path, &messages->report));
    assert_int_equal(config.layers.count, 4);
    assert_string_equal(config.layers.names[2], "pickup");
    assert_memory_equal(config.layers.meets, ((uint32_t[]){1 | 2, 1 | 4, 2, 0}), 4 * sizeof(uint32_t));
    rg_config_free(&config);
    free_messages(messages);
}

static void expect_message(const char *json, bool readable, const char *message) {
    Messages *messages = new_messages();
    RgConfig config;
    assert_int_equal(rg_config_read(&config, scratch_write("game.json", json), &messages->report), readable);
    assert_mentions(messages->text, "game.json");
    assert_mentions(messages->text, message);
    assert_int_equal(config.width, 1280);
    rg_config_free(&config);
    free_messages(messages);
}

TEST(a_mistake_is_named_and_keeps_the_default) {
    expect_message("{\"titel\": \"Hop\"}", true, "did you mean \"title\"");
    expect_message("{\"window\": {\"width\": -3}}", true, "\"width\": is -3");
    expect_message("{\"window\": [640, 360]}", true, "a table");
    expect_message("{\"input\": {\"actions\": {\"jump\": [\"spaec\"]}}}", true, "did you mean \"space\"");
    expect_message("{\"input\": {\"actions\": {\"jump\": [{}]}}}", true, "a list of names");
    expect_message("{\"input\": {\"axes\": {\"turn\": {\"analog\": \"mouse_xx\"}}}}", true, "did you mean \"mouse_x\"");
    expect_message("{\"input\": {\"dead_zone\": 1}}", true, "0 to 0.9");
    expect_message("{\"layers\": {\"player\": [\"defualt\"]}}", true, "did you mean \"default\"");
}

TEST(layers_past_the_limit_are_refused) {
    char json[1024] = "{\"layers\": {";
    for (int i = 0; i < RG_MAX_LAYERS; i++)
        snprintf(json + strlen(json), sizeof json - strlen(json), "\"l%d\": []%s", i,
                 i + 1 < RG_MAX_LAYERS ? "," : "}}");
    expect_message(json, true, "\"l31\": is one layer too many");
}

TEST(a_file_that_cannot_be_understood_is_refused) {
    expect_message("{\"title\": \n}", false, "game.json:2");
    expect_message("[]", false, "a table");
    expect_message("{\"version\": 2}", false, "newer redgem");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_however_they_are_typed),
        cmocka_unit_test(two_layers_meet_if_either_lists_the_other),
        cmocka_unit_test(a_mistake_is_named_and_keeps_the_default),
        cmocka_unit_test(layers_past_the_limit_are_refused),
        cmocka_unit_test(a_file_that_cannot_be_understood_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
