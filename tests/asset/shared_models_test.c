// Real models from many exporters. They are not part of the project, so these tests skip when they are absent.
#include "support/test.h"

#include "asset/facts.h"
#include "asset/json.h"

#define MODELS RG_SOURCE_FOLDER "/../shared/gltf"

static void assert_count(const char *name, const json_t *expected, const char *key, uint64_t actual) {
    json_int_t wanted = json_integer_value(json_object_get(expected, key));
    if ((uint64_t)wanted != actual) fail_msg("%s: %s is %lld, not %lld", name, key, (long long)actual, wanted);
}

static void assert_corner(const char *name, const json_t *expected, RgPoint actual) {
    double axes[] = {actual.x, actual.y, actual.z};
    for (size_t axis = 0; axis < 3; axis++) {
        double wanted = json_number_value(json_array_get(expected, axis));
        if (fabs(axes[axis] - wanted) > 1e-5 * (1 + fabs(wanted)))
            fail_msg("%s: a bound is %.9g, not %.9g", name, axes[axis], wanted);
    }
}

static void assert_facts(const char *name, const json_t *expected, RgFacts facts) {
    assert_count(name, expected, "objects", facts.objects);
    assert_count(name, expected, "triangles", facts.triangles);
    assert_count(name, expected, "animations", facts.animations);
    assert_count(name, expected, "skins", facts.skins);
    assert_count(name, expected, "lights", facts.lights);
    assert_count(name, expected, "cameras", facts.cameras);
    const json_t *bounds = json_object_get(expected, "bounds");
    assert_int_equal(facts.has_bounds, json_is_object(bounds));
    if (!facts.has_bounds) return;
    assert_corner(name, json_object_get(bounds, "min"), facts.min);
    assert_corner(name, json_object_get(bounds, "max"), facts.max);
}

TEST(every_model_loads_cleanly_with_its_pictures_and_has_the_expected_facts) {
    if (!rg_folder_exists(MODELS)) {
        print_message("skipped: ../shared is absent\n");
        skip();
    }
    RgError err;
    json_t *all = rg_json_read(MODELS "/expected.json", NULL, &err), *expected;
    assert_true(json_object_size(all) > 0);
    const char *name;
    json_object_foreach (all, name, expected) {
        char *path = rg_path_join(MODELS, name);
        Messages *messages = new_messages();
        RgModel *model = rg_model_load(path, &messages->report, &err);
        if (!model) fail_msg("%s", err.text);
        assert_non_null(model);
        assert_string_equal(messages->text, "");
        assert_facts(name, expected, rg_model_facts(model));
        for (uint32_t i = 0; i < model->image_count; i++) {
            RgImage image;
            if (!rg_image_decode(&model->images[i], RG_MAX_IMAGE_SIDE, &image, &err)) fail_msg("%s", err.text);
            free(image.pixels);
        }
        rg_model_release(model);
        free_messages(messages);
        free(path);
    }
    json_decref(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_loads_cleanly_with_its_pictures_and_has_the_expected_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
