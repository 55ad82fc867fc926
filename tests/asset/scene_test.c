#include "gltf_file.h"

#include "asset/facts.h"

TEST(a_matrix_becomes_a_pose_and_parents_place_their_children) {
    RgModel *model =
        load(TRIANGLE ",'scene':1,'scenes':[{'nodes':[2]},{'nodes':[0],'extras':{'fog':1}}],'nodes':["
                      "{'name':'門 [a].001','matrix':[0,0,-2,0, 0,2,0,0, 2,0,0,0, 130560.001,0,0,1],'children':[1]},"
                      "{'mesh':0,'translation':[0,1,0],'rotation':[0,0,0,0]},{'mesh':0}]",
             triangle, sizeof triangle);
    assert_string_equal(model->nodes[0].name, "門 [a].001");
    assert_near(model->nodes[0].pose.position.x, 130560.001, 1e-9);
    assert_xyz_near(model->nodes[0].pose.scale, 2, 2, 2, 1e-6);
    assert_int_equal(model->nodes[1].parent, 0);
    assert_non_null(json_object_get(model->scene_extras, "fog"));
    RgFacts facts = rg_model_facts(model);
    assert_int_equal(facts.objects, 2);
    assert_int_equal(facts.triangles, 1);
    assert_xyz_near(facts.min, 130560.001, 2, -2, 1e-5);
    assert_xyz_near(facts.max, 130560.001, 6, 0, 1e-5);
    rg_model_release(model);
}

TEST(a_scene_holds_each_node_once_however_it_lists_them) {
    RgModel *model = load("'scenes':[{'nodes':[2,1,1]}],'nodes':[{'children':[1]},{'children':[2]},{}]", NULL, 0);
    assert_int_equal(model->root_count, 1);
    assert_int_equal(model->roots[0], 1);
    assert_int_equal(model->nodes[1].parent, -1);
    assert_int_equal(model->nodes[0].child_count, 0);
    assert_int_equal(rg_model_facts(model).objects, 2);
    rg_model_release(model);
}

TEST(cameras_and_lights_keep_their_values) {
    RgModel *model =
        load("'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25}},"
             "{'type':'orthographic','orthographic':{'xmag':4,'ymag':2,'znear':0,'zfar':9}}],"
             "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},"
             "{'type':'spot','intensity':10870,'range':8,'color':[1,0.5,0],'spot':{'outerConeAngle':0.5}}]}},"
             "'nodes':[{'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}]",
             NULL, 0);
    const RgCamera *lens = &model->cameras[0], *flat = &model->cameras[model->nodes[0].camera];
    assert_true(!lens->orthographic && lens->field_of_view == 0.5F && lens->near == 0.25F && lens->far == 0);
    assert_true(flat->orthographic && flat->half_height == 2 && flat->aspect == 2 && flat->far == 9);
    const RgLight *spot = &model->lights[model->nodes[0].light];
    assert_true(model->lights[0].kind == RG_LIGHT_SUN && model->lights[0].intensity == 1);
    assert_true(spot->kind == RG_LIGHT_SPOT && spot->intensity == 10870 && spot->range == 8);
    assert_true(spot->inner_angle == 0 && spot->outer_angle == 0.5F && spot->color.y == 0.5F);
    rg_model_release(model);
}

TEST(a_clip_spans_its_keys_and_its_channels_share_their_data) {
    static const float data[] = {1, 5, 0, 0, 0, 2, 0, 3, 0, 0};
    RgModel *model =
        load("'bufferViews':[{'buffer':0,'byteLength':40}],'accessors':["
             "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':2},"
             "{'bufferView':0,'byteOffset':8,'componentType':5126,'type':'VEC4','count':2},"
             "{'componentType':5126,'type':'VEC3','count':6}],'nodes':[{},{}],"
             "'animations':[{'name':'Spin','samplers':[{'input':0,'output':1},"
             "{'input':0,'output':2,'interpolation':'CUBICSPLINE'}],'channels':["
             "{'sampler':0,'target':{'path':'pointer'}},{'sampler':0,'target':{'node':0,'path':'weights'}},"
             "{'sampler':0,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'node':0,'path':'scale'}}]}]",
             data, sizeof data);
    const RgClip *clip = model->clips;
    assert_true(clip->channel_count == 2 && clip->start == 1 && clip->end == 5);
    assert_true(clip->channels[0].node == 1 && clip->channels[0].width == 4);
    assert_near(clip->channels[0].values[5], 1, 1e-6);
    assert_true(clip->channels[1].kind == RG_KEYS_CUBIC && clip->channels[1].key_count == 2);
    assert_ptr_equal(clip->channels[0].times, clip->channels[1].times);
    rg_model_release(model);
}

TEST(a_model_lives_until_its_last_reference_goes) {
    RgModel *model = load("'nodes':[{'name':'Kept'}]", NULL, 0);
    rg_model_release(rg_model_retain(model));
    assert_string_equal(model->nodes[0].name, "Kept");
    rg_model_release(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_becomes_a_pose_and_parents_place_their_children),
        cmocka_unit_test(a_scene_holds_each_node_once_however_it_lists_them),
        cmocka_unit_test(cameras_and_lights_keep_their_values),
        cmocka_unit_test(a_clip_spans_its_keys_and_its_channels_share_their_data),
        cmocka_unit_test(a_model_lives_until_its_last_reference_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
