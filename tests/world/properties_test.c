// Custom properties as people type them.
#include "support/scenes.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/scene.h"

typedef struct {
    Messages *messages;
    RgWorld *world;
    const RgObject *object;
} Loaded;

// A level with one object that has these extras, and a mesh that has its own.
static Loaded load_with_mesh(const char *extras, const char *mesh_extras) {
    char *text = rg_format(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'meshes': [{'primitives': [], 'extras': {%s}}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}],"
        "'nodes': [{'name': 'Gate.002', 'mesh': 0, 'camera': 0, 'extras': {%s}}]}",
        mesh_extras, extras);
    for (char *at = text; (at = strchr(at, '\'')); at++) *at = '"';
    Loaded loaded = {.messages = new_messages()};
    RgError err;
    loaded.world = rg_world_create(&loaded.messages->report);
    assert_true(rg_world_place_level(loaded.world, load_plan(loaded.world, scratch_write("crypt.gltf", text)), &err));
    free(text);
    loaded.object = rg_object_get(loaded.world, rg_world_find(loaded.world, "Gate.002"));
    return loaded;
}

static Loaded load(const char *extras) {
    return load_with_mesh(extras, "");
}

static void unload(Loaded loaded) {
    rg_world_destroy(loaded.world);
    free_messages(loaded.messages);
}

TEST(untidy_forms_load_as_the_clean_one) {
    static const char *const forms[][2] = {
        {"'trigger': true", "'trigger': 1"},
        {"'trigger': true", "'trigger': 1.0"},
        {"'trigger': true", "'Trigger': 'True'"},
        {"'cast_shadow': false", "'Cast Shadow': ' 0 '"},
        {"'body': 'dynamic'", "'Body ': 'Dynamic '"},
        {"'mass': 2.5", "'mass': '2.5'"},
        {"'tint': '#ff8800'", "'tint': 'FF8800'"},
        {"'tint': '#ff8800'", "'tint': [1.0, 0.2462, 0.0, 1.0]"},
        {"'tint': '#ff8800'", "'tint': [255, 136, 0]"},
        {"'tag': 'enemy, boss'", "'tag': ['enemy', 'boss']"},
        {"'camera_viewport': [0, 0, 0.5, 1]", "'camera_viewport': '0, 0, 0.5, 1'"},
        {"'environment': true, 'msaa': 4", "'environment': 1, 'MSAA': '4'"},
    };
    for (size_t i = 0; i < RG_COUNT(forms); i++) {
        Loaded clean = load(forms[i][0]), untidy = load(forms[i][1]);
        assert_string_equal(untidy.messages->text, "");
        if (!json_equal(clean.object->props, untidy.object->props)) fail_msg("%s is not %s", forms[i][1], forms[i][0]);
        unload(clean);
        unload(untidy);
    }
}

TEST(a_bad_or_ambiguous_value_is_named_with_its_remedy_and_left_out) {
    static const char *const cases[][2] = {
        {"'mass': '2,5'", "crypt.gltf: \"Gate.002\": mass is \"2,5\"; set it to a number from 0.001 to 1e+09 kg"},
        {"'mass': -1", "mass is -1; set it"},
        {"'trigger': 2", "trigger is 2; set it to true or false"},
        {"'body': 'dinamic'", "(did you mean \"dynamic\"?)"},
        {"'tint': 112233", "tint is 112233; set it to a color"},
        {"'tint': [1.5, 0, 0]", "tint is [1.5, 0, 0]"},
        {"'camera_viewport': [0.5, 0, 0.7, 1]", "set it to left, top, width and height"},
    };
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        Loaded loaded = load(cases[i][0]);
        assert_mentions(loaded.messages->text, cases[i][1]);
        assert_int_equal(json_object_size(loaded.object->props), 0);
        unload(loaded);
    }
}

TEST(a_slip_is_pointed_out_but_a_game_s_own_names_are_left_alone) {
    Loaded loaded =
        load("'colider': 'box', 'player': 1, 'mask': 2, 'speed': 3, 'tint2x': 4, 'groups': {'a': [], 'b': {}}");
    assert_mentions(loaded.messages->text, "\"colider\" is not a property of the engine; did you mean \"collider\"?");
    assert_int_equal(loaded.messages->report.counts[RG_WARNING], 1);
    assert_int_equal(json_object_size(loaded.object->props), 6);
    unload(loaded);
}

TEST(a_mesh_s_properties_are_seen_and_the_object_s_own_win) {
    Loaded loaded = load_with_mesh("'Mass': 7, 'coins': 1", "'mass': 3, 'body': 'static', 'coins': 5");
    assert_int_equal(loaded.object->settings.physics.body, RG_BODY_STATIC);
    assert_near(loaded.object->settings.physics.mass, 7, 0);
    assert_int_equal(json_integer_value(json_object_get(loaded.object->props, "coins")), 1);
    unload(loaded);
}

TEST(every_default_is_a_value_that_its_own_row_accepts) {
    const RgSchema *schemas[] = {&rg_object_schema, &rg_material_schema, &rg_environment_schema, &rg_emitter_schema};
    max_align_t target[128];
    json_t *props = json_object();
    for (size_t i = 0; i < RG_COUNT(schemas); i++) {
        for (const RgProp *prop = schemas[i]->rows; prop < schemas[i]->rows + schemas[i]->count; prop++) {
            RgError err;
            json_t *initial = prop->initial ? json_string(prop->initial) : json_null();
            if (!rg_prop_store(prop, initial, target, props, (RgWhere){0}, &err)) fail_msg("%s", err.text);
            json_decref(initial);
        }
    }
    json_decref(props);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_forms_load_as_the_clean_one),
        cmocka_unit_test(a_bad_or_ambiguous_value_is_named_with_its_remedy_and_left_out),
        cmocka_unit_test(a_slip_is_pointed_out_but_a_game_s_own_names_are_left_alone),
        cmocka_unit_test(a_mesh_s_properties_are_seen_and_the_object_s_own_win),
        cmocka_unit_test(every_default_is_a_value_that_its_own_row_accepts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
