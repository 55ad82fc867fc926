#include "gltf_file.h"

#include <meshoptimizer.h>

#include "asset/facts.h"

#define ZEROES(count) "{'componentType':5126,'type':'VEC3','count':" #count "}"

TEST(each_mode_becomes_a_list) {
    static const struct {
        RgTopology topology;
        uint32_t count, indices[9];
    } modes[] = {
        {RG_POINTS, 4, {0, 1, 2, 3}},          {RG_LINES, 4, {0, 1, 2, 3}},  {RG_LINES, 8, {0, 1, 1, 2, 2, 3, 3, 0}},
        {RG_LINES, 6, {0, 1, 1, 2, 2, 3}},     {RG_TRIANGLES, 3, {0, 1, 2}}, {RG_TRIANGLES, 6, {0, 1, 2, 1, 3, 2}},
        {RG_TRIANGLES, 6, {1, 2, 0, 2, 3, 0}},
    };
    for (size_t mode = 0; mode < RG_COUNT(modes); mode++) {
        char *members = rg_format(
            "'accessors':[" ZEROES(4) "],'meshes':[{'primitives':[{'mode':%zu,'attributes':{'POSITION':0}}]}]", mode);
        RgModel *model = load(members, NULL, 0);
        const RgPrimitive *primitive = model->meshes[0].primitives;
        assert_int_equal(primitive->topology, modes[mode].topology);
        assert_int_equal(primitive->index_count, modes[mode].count);
        assert_memory_equal(primitive->indices, modes[mode].indices, modes[mode].count * sizeof(uint32_t));
        rg_model_release(model);
        free(members);
    }
}

TEST(primitives_with_nothing_to_draw_are_left_out) {
    RgModel *model =
        load("'accessors':[" ZEROES(2) "," ZEROES(0) "],'meshes':[{'primitives':[{'attributes':{}},"
                                                     "{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}}]}]",
             NULL, 0);
    assert_int_equal(model->meshes[0].primitive_count, 0);
    assert_true(rg_box_is_empty(model->meshes[0].bounds));
    rg_model_release(model);
}

TEST(interleaved_quantised_attributes_become_floats) {
    static const struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t uv[2];
    } vertices[] = {{{-5, 0, 7}, {0, -128, 0}, {0, 65535}}, {{300, 1, 2}, {0, 0, 0}, {13107, 0}}};
    RgModel *model =
        load("'bufferViews':[{'buffer':0,'byteLength':32,'byteStride':16}],'accessors':["
             "{'bufferView':0,'componentType':5122,'type':'VEC3','count':2},"
             "{'bufferView':0,'byteOffset':8,'componentType':5120,'normalized':true,'type':'VEC3','count':2},"
             "{'bufferView':0,'byteOffset':12,'componentType':5123,'normalized':true,'type':'VEC2','count':2}],"
             "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_1':2}}]}]",
             vertices, sizeof vertices);
    const RgPrimitive *primitive = model->meshes[0].primitives;
    assert_xyz_near(primitive->positions[1], 300, 1, 2, 0);
    assert_xyz_near(primitive->bounds.min, -5, 0, 2, 0);
    assert_xyz_near(primitive->normals[0], 0, -1, 0, 1e-6);
    assert_near(glms_vec3_norm(primitive->normals[1]), 1, 1e-6);
    assert_null(primitive->uvs[0]);
    assert_near(primitive->uvs[1][0].y, 1, 0);
    assert_near(primitive->uvs[1][1].x, 0.2, 1e-6);
    rg_model_release(model);
}

TEST(vertex_colors_are_the_same_in_every_packing) {
    static const struct {
        uint8_t bytes[8];
        uint16_t shorts[8];
        float floats[8];
    } data = {{255, 51, 0, 255, 255, 51, 0, 255},
              {65535, 13107, 0, 65535, 65535, 13107, 0, 65535},
              {1, 0.2F, 0, 1, 1, 0.2F, 0, 1}};
    static const int offsets[] = {0, 8, 24}, strides[] = {4, 8, 16}, components[] = {5121, 5123, 5126};
    for (int i = 0; i < 6; i++) {
        char *members = rg_format(
            "'bufferViews':[{'buffer':0,'byteOffset':%d,'byteLength':%d,'byteStride':%d}],'accessors':[" ZEROES(
                2) ","
                   "{'bufferView':0,'componentType':%d,'normalized':true,'type':'VEC%d','count':2}],"
                   "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'COLOR_0':1}}]}]",
            offsets[i / 2], strides[i / 2] * 2, strides[i / 2], components[i / 2], 3 + i % 2);
        RgModel *model = load(members, &data, sizeof data);
        for (int vertex = 0; vertex < 2; vertex++) {
            assert_xyz_near(model->meshes[0].primitives->colors[vertex], 1, 0.2, 0, 1e-6);
            assert_near(model->meshes[0].primitives->colors[vertex].w, 1, 0);
        }
        rg_model_release(model);
        free(members);
    }
}

TEST(a_sparse_shape_key_with_no_base_starts_from_zero) {
    static const struct {
        uint32_t place;
        float offset[3];
    } data = {2, {4, 5, 6}};
    RgModel *model =
        load("'bufferViews':[{'buffer':0,'byteLength':16}],'accessors':[" ZEROES(
                 3) ","
                    "{'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
                    "'indices':{'bufferView':0,'componentType':5125},'values':{'bufferView':0,'byteOffset':4}}}],"
                    "'meshes':[{'weights':[0.25],'extras':{'targetNames':['Smile']},"
                    "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}],"
                    "'nodes':[{'mesh':0},{'mesh':0,'weights':[1]}]",
             &data, sizeof data);
    const RgShapeKey *key = model->meshes[0].primitives->shape_keys;
    assert_xyz_near(key->positions[0], 0, 0, 0, 0);
    assert_xyz_near(key->positions[2], 4, 5, 6, 0);
    assert_null(key->normals);
    assert_string_equal(model->meshes[0].shape_key_names[0], "Smile");
    assert_near(model->nodes[0].weights[0], 0.25, 0);
    assert_near(model->nodes[1].weights[0], 1, 0);
    rg_model_release(model);
}

TEST(the_four_heaviest_joints_are_kept_and_add_up_to_one) {
    static const uint8_t data[] = {0, 1, 2, 99, 10, 40, 5, 0, 3, 4, 5, 6, 30, 20, 1, 0};
    RgModel *model =
        load("'bufferViews':[{'buffer':0,'byteLength':16}],'accessors':[" ZEROES(
                 1) ","
                    "{'bufferView':0,'componentType':5121,'type':'VEC4','count':1},"
                    "{'bufferView':0,'byteOffset':4,'componentType':5121,'normalized':true,'type':'VEC4','count':1},"
                    "{'bufferView':0,'byteOffset':8,'componentType':5121,'type':'VEC4','count':1},"
                    "{'bufferView':0,'byteOffset':12,'componentType':5121,'normalized':true,'type':'VEC4','count':1}],"
                    "'meshes':[{'primitives':[{'mode':0,"
                    "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}],"
                    "'skins':[{'joints':[1,2,3,4,5]}],'nodes':[{'mesh':0,'skin':0},{},{},{},{},{}]",
             data, sizeof data);
    const RgPrimitive *primitive = model->meshes[0].primitives;
    assert_memory_equal(primitive->joints, ((uint16_t[]){1, 3, 4, 0}), 8);
    assert_xyz_near(primitive->weights[0], 0.4, 0.3, 0.2, 1e-6);
    assert_near(model->skins[0].inverse_binds[4].m33, 1, 0);
    rg_model_release(model);
}

TEST(meshopt_data_is_decoded_and_filtered_without_its_fallback) {
    uint8_t data[512] = {0};
    uint32_t exponential[9];
    meshopt_encodeFilterExp(exponential, 3, 12, 15, triangle, meshopt_EncodeExpSeparate);
    size_t vertex_bytes = meshopt_encodeVertexBuffer(data, 256, exponential, 3, 12);
    size_t index_bytes = meshopt_encodeIndexBuffer(data + 256, 256, (unsigned[]){0, 2, 1}, 3);
    char *members = rg_format(
        "'buffers':[{'byteLength':512},{'byteLength':42,'uri':'absent.bin',"
        "'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],'bufferViews':["
        "{'buffer':1,'byteLength':36,'byteStride':12,'extensions':{'EXT_meshopt_compression':"
        "{'buffer':0,'byteLength':%zu,'byteStride':12,'count':3,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}},"
        "{'buffer':1,'byteOffset':36,'byteLength':6,'extensions':{'EXT_meshopt_compression':"
        "{'buffer':0,'byteOffset':256,'byteLength':%zu,'byteStride':2,'count':3,'mode':'TRIANGLES'}}}],"
        "'accessors':[" TRIANGLE_ACCESSOR ",{'bufferView':1,'componentType':5123,'type':'SCALAR','count':3}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]",
        vertex_bytes, index_bytes);
    RgModel *model = load(members, data, sizeof data);
    const RgPrimitive *primitive = model->meshes[0].primitives;
    assert_xyz_near(primitive->positions[2], 0, 2, 0, 1e-3);
    assert_memory_equal(primitive->indices, ((uint32_t[]){0, 2, 1}), 12);
    rg_model_release(model);
    data[0] = 0;
    assert_refused(write_glb(members, data, sizeof data), "meshopt data is corrupt");
    free(members);
}

TEST(instanced_copies_are_placed_and_counted) {
    RgModel *model = load(TRIANGLE ",'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,"
                                   "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}]",
                          triangle, sizeof triangle);
    assert_int_equal(model->nodes[0].copy_count, 3);
    assert_xyz_near(model->nodes[0].copies[2].position, 0, 2, 0, 0);
    assert_xyz_near(model->nodes[0].copies[2].scale, 1, 1, 1, 0);
    assert_int_equal(rg_model_facts(model).triangles, 3);
    assert_false(rg_model_facts(model).has_bounds);
    rg_model_release(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_becomes_a_list),
        cmocka_unit_test(primitives_with_nothing_to_draw_are_left_out),
        cmocka_unit_test(interleaved_quantised_attributes_become_floats),
        cmocka_unit_test(vertex_colors_are_the_same_in_every_packing),
        cmocka_unit_test(a_sparse_shape_key_with_no_base_starts_from_zero),
        cmocka_unit_test(the_four_heaviest_joints_are_kept_and_add_up_to_one),
        cmocka_unit_test(meshopt_data_is_decoded_and_filtered_without_its_fallback),
        cmocka_unit_test(instanced_copies_are_placed_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
