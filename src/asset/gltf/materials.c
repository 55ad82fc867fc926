#include "asset/gltf/sections.h"

enum { NEAREST = 9728, LINEAR, NEAREST_MIP_NEAREST = 9984, LINEAR_MIP_NEAREST, NEAREST_MIP_LINEAR };
enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const float large = 1e6F; // Bounds the values that glTF leaves open, so that lighting sums stay finite.

static RgWrap wrap_from(uint32_t code) {
    return code == CLAMP_TO_EDGE ? RG_WRAP_CLAMP : code == MIRRORED_REPEAT ? RG_WRAP_MIRROR : RG_WRAP_REPEAT;
}

static RgSampling read_sampling(RgGltf *gltf, const json_t *json) {
    uint32_t minify = rg_gltf_whole(gltf, json, "minFilter", 0);
    return (RgSampling){
        .wrap_u = wrap_from(rg_gltf_whole(gltf, json, "wrapS", 0)),
        .wrap_v = wrap_from(rg_gltf_whole(gltf, json, "wrapT", 0)),
        .magnify_nearest = rg_gltf_whole(gltf, json, "magFilter", 0) == NEAREST,
        .minify_nearest = minify == NEAREST || minify == NEAREST_MIP_NEAREST || minify == NEAREST_MIP_LINEAR,
        .mips = minify == NEAREST || minify == LINEAR                           ? RG_MIPS_NONE
                : minify == NEAREST_MIP_NEAREST || minify == LINEAR_MIP_NEAREST ? RG_MIPS_NEAREST
                                                                                : RG_MIPS_BLEND,
    };
}

static int32_t choose_image(RgGltf *gltf, const json_t *texture) {
    const RgModel *model = gltf->model;
    int32_t plain = rg_gltf_index(gltf, texture, "source", model->image_count);
    int32_t webp = rg_gltf_index(gltf, rg_gltf_extension(texture, "EXT_texture_webp"), "source", model->image_count);
    return webp >= 0 && (model->images[webp].data || plain < 0) ? webp : plain;
}

static void read_map(RgGltf *gltf, const json_t *owner, const char *key, const char *strength_key, RgTextureUse *use) {
    const json_t *json = json_object_get(owner, key);
    if (!json) return;
    const json_t *texture = rg_gltf_follow(gltf, json, "index", "textures");
    const json_t *transform = rg_gltf_extension(json, "KHR_texture_transform");
    use->image = choose_image(gltf, texture);
    if (use->image < 0) rg_gltf_warn(gltf, "%s has no PNG, JPEG or WebP picture; export it with one", key);
    use->sampling = read_sampling(gltf, rg_gltf_follow(gltf, texture, "sampler", "samplers"));
    if (strength_key) use->strength = rg_gltf_number(gltf, json, strength_key, 1, -large, large);
    rg_gltf_floats(gltf, transform, "offset", use->offset.raw, 2);
    rg_gltf_floats(gltf, transform, "scale", use->scale.raw, 2);
    use->rotation = rg_gltf_number(gltf, transform, "rotation", 0, -large, large);

    // Blender writes -1 for a UV map that the mesh lacks.
    float uv_map = rg_gltf_number(gltf, json, "texCoord", 0, 0, large);
    use->uv_map = (uint32_t)rg_gltf_number(gltf, transform, "texCoord", uv_map, 0, large);
    if (use->uv_map < RG_MAX_UV_MAPS) return;
    rg_gltf_warn(gltf, "%s uses UV map %u, and only the first %d load; use one of those", key, use->uv_map,
                 RG_MAX_UV_MAPS);
    use->uv_map = 0;
}

static void read_color(RgGltf *gltf, const json_t *owner, const char *key, float *color, uint32_t count) {
    rg_gltf_floats(gltf, owner, key, color, count);
    for (uint32_t i = 0; i < count; i++) color[i] = glm_clamp(color[i], 0, i == 3 ? 1 : large);
}

static void read_surface(RgGltf *gltf, const json_t *json, RgMaterial *material) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    const json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    material->color = glms_vec4_one();
    read_color(gltf, pbr, "baseColorFactor", material->color.raw, 4);
    material->metallic = rg_gltf_number(gltf, pbr, "metallicFactor", 1, 0, 1);
    material->roughness = rg_gltf_number(gltf, pbr, "roughnessFactor", 1, 0, 1);
    read_color(gltf, json, "emissiveFactor", material->emission.raw, 3);
    material->emission_strength = rg_gltf_number(gltf, rg_gltf_extension(json, "KHR_materials_emissive_strength"),
                                                 "emissiveStrength", 1, 0, large);
    material->alpha_mode = rg_gltf_choice(gltf, json, "alphaMode", alpha_modes, RG_COUNT(alpha_modes), RG_ALPHA_OPAQUE);
    material->alpha_cutoff = rg_gltf_number(gltf, json, "alphaCutoff", 0.5F, 0, large);
    material->double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material->unlit = rg_gltf_extension(json, "KHR_materials_unlit") != NULL;
    read_map(gltf, pbr, "baseColorTexture", NULL, &material->maps[RG_MAP_COLOR]);
    read_map(gltf, pbr, "metallicRoughnessTexture", NULL, &material->maps[RG_MAP_ROUGHNESS_METAL]);
    read_map(gltf, json, "normalTexture", "scale", &material->maps[RG_MAP_NORMAL]);
    read_map(gltf, json, "occlusionTexture", "strength", &material->maps[RG_MAP_OCCLUSION]);
    read_map(gltf, json, "emissiveTexture", NULL, &material->maps[RG_MAP_EMISSION]);
}

static void read_layers(RgGltf *gltf, const json_t *json, RgMaterial *material) {
    const json_t *coat = rg_gltf_extension(json, "KHR_materials_clearcoat");
    material->coat = rg_gltf_number(gltf, coat, "clearcoatFactor", 0, 0, 1);
    material->coat_roughness = rg_gltf_number(gltf, coat, "clearcoatRoughnessFactor", 0, 0, 1);
    read_map(gltf, coat, "clearcoatTexture", NULL, &material->maps[RG_MAP_COAT]);
    read_map(gltf, coat, "clearcoatRoughnessTexture", NULL, &material->maps[RG_MAP_COAT_ROUGHNESS]);
    read_map(gltf, coat, "clearcoatNormalTexture", "scale", &material->maps[RG_MAP_COAT_NORMAL]);

    const json_t *transmission = rg_gltf_extension(json, "KHR_materials_transmission");
    material->transmission = rg_gltf_number(gltf, transmission, "transmissionFactor", 0, 0, 1);
    read_map(gltf, transmission, "transmissionTexture", NULL, &material->maps[RG_MAP_TRANSMISSION]);
    material->ior = rg_gltf_number(gltf, rg_gltf_extension(json, "KHR_materials_ior"), "ior", material->ior, 0, large);
    material->thickness =
        rg_gltf_number(gltf, rg_gltf_extension(json, "KHR_materials_volume"), "thicknessFactor", 0, 0, large);

    const json_t *specular = rg_gltf_extension(json, "KHR_materials_specular");
    material->specular = rg_gltf_number(gltf, specular, "specularFactor", 1, 0, 1);
    read_color(gltf, specular, "specularColorFactor", material->specular_color.raw, 3);
    read_map(gltf, specular, "specularTexture", NULL, &material->maps[RG_MAP_SPECULAR]);
    read_map(gltf, specular, "specularColorTexture", NULL, &material->maps[RG_MAP_SPECULAR_COLOR]);
}

static void read_variant_names(RgGltf *gltf) {
    const json_t *extension = rg_gltf_extension(gltf->root, "KHR_materials_variants");
    uint32_t count = gltf->model->variant_count = rg_gltf_count(gltf, extension, "variants");
    const char **names = RG_GLTF_NEW(gltf, const char *, count);
    for (uint32_t i = 0; names && i < count; i++)
        names[i] = rg_gltf_text(json_array_get(json_object_get(extension, "variants"), i), "name", "");
    gltf->model->variants = names;
}

void rg_gltf_read_materials(RgGltf *gltf) {
    read_variant_names(gltf);
    uint32_t count = gltf->model->material_count = rg_gltf_count(gltf, gltf->root, "materials");
    RgMaterial *materials = RG_GLTF_NEW(gltf, RgMaterial, count);
    for (uint32_t i = 0; materials && i < count && !gltf->failed; i++) {
        const json_t *json = rg_gltf_enter(gltf, gltf->root, "materials", i);
        materials[i] = rg_material_default();
        materials[i].name = rg_gltf_text(json, "name", "");
        materials[i].extras = rg_gltf_extras(json);
        read_surface(gltf, json, &materials[i]);
        read_layers(gltf, json, &materials[i]);
    }
    gltf->model->materials = materials;
}
