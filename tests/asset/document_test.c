#include "gltf_file.h"

#include "asset/document.h"

static const char *write_gltf(const char *name, const char *text) {
    char *json = with_double_quotes(rg_copy_text(text));
    const char *path = write_bytes(name, json, strlen(json));
    free(json);
    return path;
}

static const char *write_with_buffer(const char *name, const char *uri) {
    char *text = rg_format("{'asset':{'version':'2.0'},'buffers':[{'byteLength':36,'uri':'%s'}]," TRIANGLE "}", uri);
    const char *path = write_gltf(name, text);
    free(text);
    return path;
}

static void assert_holds_the_triangle(const char *path) {
    RgModel *model = load_path(path);
    assert_memory_equal(model->meshes[0].primitives[0].positions, triangle, sizeof triangle);
    rg_model_release(model);
}

TEST(a_byte_order_mark_and_crlf_change_nothing) {
    RgModel *model = load_path(write_gltf(
        "día de sol.gltf", "\xef\xbb\xbf{'asset':{'version':'2.0'},\r\n'scenes':[{}],'nodes':[{'name':'A'}]}\r\n"));
    assert_string_equal(model->nodes[0].name, "A");
    rg_model_release(model);
}

TEST(a_buffer_may_be_a_data_uri) {
    assert_holds_the_triangle(write_with_buffer(
        "a.gltf", "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA"));
    assert_refused(write_with_buffer("a.gltf", "data:;base64,AA*A"), "data URI is corrupt");
}

TEST(a_uri_is_decoded_once_and_found_in_any_case) {
    write_bytes("My Parts/a%20b.bin", triangle, sizeof triangle);
    write_bytes("My Parts/a b.bin", "wrong", 5);
    assert_holds_the_triangle(write_with_buffer("a.gltf", "My%20Parts/a%2520b.bin"));
    assert_holds_the_triangle(write_with_buffer("a.gltf", "my parts\\\\A%2520B.BIN"));
}

TEST(a_buffer_that_is_missing_short_or_remote_is_refused) {
    assert_refused(write_with_buffer("a.gltf", "no%20such.bin"), "\"no such.bin\" is missing");
    write_bytes("short.bin", triangle, 20);
    assert_refused(write_with_buffer("a.gltf", "short.bin"), "20 of its 36 bytes");
    assert_refused(write_with_buffer("a.gltf", "scheme://elsewhere/a.bin"), "not a local file");
}

TEST(what_the_engine_does_not_understand_is_kept) {
    RgModel *model = load("'extensionsUsed':['ACME_x'],'extensions':{'ACME_x':{'level':7}}", triangle, 36);
    const json_t *kept = json_object_get(json_object_get(model->document->json, "extensions"), "ACME_x");
    assert_int_equal(json_integer_value(json_object_get(kept, "level")), 7);
    assert_int_equal(model->document->buffers[0].size, 36);
    assert_memory_equal(model->document->buffers[0].data, triangle, 36);
    rg_model_release(model);
}

TEST(odd_custom_properties_do_not_cost_the_level) {
    RgModel *model = load("'nodes':[{'name':'caf\xe9 NaN','extras':{'a':NaN,'b':-Infinity,'c':123456789012345678901234,"
                          "'d':1e999,'e':12}},{'extras':[1]},{'extras':'text'}]",
                          NULL, 0);
    const json_t *extras = model->nodes[0].extras;
    assert_string_equal(model->nodes[0].name, "caf\xef\xbf\xbd NaN");
    assert_true(json_is_null(json_object_get(extras, "a")));
    assert_true(json_number_value(json_object_get(extras, "b")) < -1e308);
    assert_near(json_number_value(json_object_get(extras, "c")), 1.2345678901e23, 1e14);
    assert_true(json_number_value(json_object_get(extras, "d")) > 1e308);
    assert_int_equal(json_integer_value(json_object_get(extras, "e")), 12);
    assert_null(model->nodes[1].extras);
    assert_null(model->nodes[2].extras);
    rg_model_release(model);
}

TEST(a_file_that_is_not_gltf_2_is_told_apart) {
    assert_refused(write_gltf("a.glb", ""), "is empty");
    assert_refused(write_gltf("a.glb", "version https://git-lfs.github.com/spec/v1"), "git lfs pull");
    assert_refused(write_gltf("a.glb", "BLENDER-v304"), ".blend file");
    assert_refused(write_gltf("a.glb", "glTF\1"), "cut off");
    assert_refused(write_bytes("a.glb", "glTF\1\0\0\0\14\0\0\0", 12), "version 1");
    assert_refused(write_bytes("a.glb", "glTF\2\0\0\0\14\0\0\0", 12), "no JSON chunk");
    assert_refused(write_gltf("a.gltf", "[]"), "is not glTF");
    assert_refused(write_gltf("a.gltf", "{'asset':{'version':'1.0'}}"), "version 1.0");
    assert_refused(write_gltf("a.gltf", "{\n\n'asset':"), "a.gltf:3");
    assert_refused(scratch_path("absent.glb"), "cannot be opened");
}

TEST(a_glb_cut_off_anywhere_is_refused) {
    RgBytes file = pack_glb(TRIANGLE, triangle, sizeof triangle);
    for (size_t size = 1; size < file.size; size += 7) assert_refused(write_bytes("a.glb", file.data, size), "cut off");
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_and_crlf_change_nothing),
        cmocka_unit_test(a_buffer_may_be_a_data_uri),
        cmocka_unit_test(a_uri_is_decoded_once_and_found_in_any_case),
        cmocka_unit_test(a_buffer_that_is_missing_short_or_remote_is_refused),
        cmocka_unit_test(what_the_engine_does_not_understand_is_kept),
        cmocka_unit_test(odd_custom_properties_do_not_cost_the_level),
        cmocka_unit_test(a_file_that_is_not_gltf_2_is_told_apart),
        cmocka_unit_test(a_glb_cut_off_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
