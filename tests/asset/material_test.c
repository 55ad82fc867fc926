#include "gltf_file.h"

static void write_picture(const char *name) {
    RgError err;
    assert_true(rg_image_write_png(&(RgImage){1, 1, (uint8_t[]){1, 2, 3, 255}}, scratch_path(name), &err));
}

TEST(an_empty_material_has_the_defaults_of_gltf) {
    RgModel *model = load("'materials':[{}]", NULL, 0);
    const RgMaterial *material = model->materials;
    assert_true(material->color.x == 1 && material->metallic == 1 && material->roughness == 1);
    assert_true(material->ior == 1.5F && material->specular == 1 && material->emission_strength == 1);
    for (int kind = 0; kind < RG_MAP_COUNT; kind++) assert_int_equal(material->maps[kind].image, -1);
    rg_model_release(model);
}

TEST(factors_are_read_from_the_extensions_and_kept_in_range) {
    RgModel *model =
        load("'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[1,0.5,0],"
             "'pbrMetallicRoughness':{'baseColorFactor':[-1,0.5,1,2],'roughnessFactor':7},'extensions':{"
             "'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':8},"
             "'KHR_materials_clearcoat':{'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.25},"
             "'KHR_materials_transmission':{'transmissionFactor':0.75},'KHR_materials_ior':{'ior':2},"
             "'KHR_materials_volume':{'thicknessFactor':3,'attenuationDistance':Infinity},"
             "'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[2,1,0]}}}]",
             NULL, 0);
    const RgMaterial *material = model->materials;
    assert_true(material->alpha_mode == RG_ALPHA_MASK && material->alpha_cutoff == 0.25F);
    assert_true(material->double_sided && material->unlit && material->roughness == 1);
    assert_true(material->color.x == 0 && material->color.y == 0.5F && material->color.w == 1);
    assert_true(material->emission.y == 0.5F && material->emission_strength == 8);
    assert_true(material->coat == 0.5F && material->coat_roughness == 0.25F);
    assert_true(material->transmission == 0.75F && material->ior == 2 && material->thickness == 3);
    assert_true(material->specular == 0.5F && material->specular_color.x == 2);
    rg_model_release(model);
}

TEST(each_texture_has_its_own_uv_map_sampler_and_transform) {
    write_picture("old brick.png");
    RgModel *model =
        load("'images':[{'uri':'old%20brick.png'}],'textures':[{'source':0},{'source':0,'sampler':0}],"
             "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9729}],"
             "'materials':[{'occlusionTexture':{'index':0,'texCoord':1,'strength':0.5},'normalTexture':{'index':1,"
             "'extensions':{'KHR_texture_transform':{'offset':[1,2],'scale':[3,4],'rotation':0.5,'texCoord':2}}}}]",
             NULL, 0);
    RgTextureUse occlusion = model->materials->maps[RG_MAP_OCCLUSION], normal = model->materials->maps[RG_MAP_NORMAL];
    assert_non_null(model->images[occlusion.image].data);
    assert_true(occlusion.uv_map == 1 && occlusion.strength == 0.5F && occlusion.scale.x == 1);
    assert_true(occlusion.sampling.wrap_u == RG_WRAP_REPEAT && occlusion.sampling.mips == RG_MIPS_BLEND);
    assert_true(normal.uv_map == 2 && normal.offset.y == 2 && normal.scale.x == 3 && normal.rotation == 0.5F);
    assert_true(normal.sampling.wrap_u == RG_WRAP_CLAMP && normal.sampling.wrap_v == RG_WRAP_MIRROR);
    assert_true(normal.sampling.magnify_nearest && !normal.sampling.minify_nearest);
    assert_int_equal(normal.sampling.mips, RG_MIPS_NONE);
    rg_model_release(model);
}

TEST(a_missing_or_unreadable_picture_is_reported_and_the_model_loads) {
    write_picture("plain.png");
    scratch_write("notes.png", "not a picture");
    const char *path = write_glb("'images':[{'uri':'plain.png'},{'uri':'gone%20away.webp'},{'uri':'notes.png'}],"
                                 "'textures':[{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}],"
                                 "'materials':[{'emissiveTexture':{'index':0}}]",
                                 NULL, 0);
    RgError err;
    Messages *messages = new_messages();
    RgModel *model = rg_model_load(path, &messages->report, &err);
    assert_non_null(model);
    assert_int_equal(messages->report.counts[RG_PROBLEM], 2);
    assert_mentions(messages->text, "level.glb: images[1]: the file \"gone away.webp\" is missing");
    assert_mentions(messages->text, "\"notes.png\": is not a PNG");
    assert_null(model->images[2].data);
    assert_int_equal(model->materials->maps[RG_MAP_EMISSION].image, 0);
    rg_model_release(model);
    free_messages(messages);
}

TEST(variants_fall_back_to_the_usual_material) {
    RgModel *model = load(
        TRIANGLE
        ",'materials':[{},{}],'extensions':{'KHR_materials_variants':{'variants':[{'name':'Day'},{'name':'Night'}]}},"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0,"
        "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[1]}]}}}]}]",
        triangle, sizeof triangle);
    assert_string_equal(model->variants[1], "Night");
    assert_memory_equal(model->meshes[0].primitives->variant_materials, ((int32_t[]){0, 1}), 8);
    rg_model_release(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_material_has_the_defaults_of_gltf),
        cmocka_unit_test(factors_are_read_from_the_extensions_and_kept_in_range),
        cmocka_unit_test(each_texture_has_its_own_uv_map_sampler_and_transform),
        cmocka_unit_test(a_missing_or_unreadable_picture_is_reported_and_the_model_loads),
        cmocka_unit_test(variants_fall_back_to_the_usual_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
