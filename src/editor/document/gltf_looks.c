// Writes the engine's meshes, materials, lights and cameras as glTF, so that Blender sees them too.
#include <string.h>

#include "editor/document/fields.h"
#include "editor/document/gltf.h"
#include "world/plan.h"

enum { UNSIGNED_INT = 5125, FLOAT = 5126, VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };

static json_t *add_accessor(RgGltfFile *file, const void *values, uint32_t count, int width, const RgBox *bounds) {
    uint32_t view = rg_gltf_add_view(file, values, (size_t)count * (size_t)width * 4);
    json_object_set_new(json_array_get(rg_gltf_list(file->json, RG_GLTF_VIEWS), view), "target",
                        json_integer(width == 1 ? INDEX_BUFFER : VERTEX_BUFFER));
    json_t *accessor = json_pack("{sisisiss}", "bufferView", (int)view, "componentType",
                                 width == 1 ? UNSIGNED_INT : FLOAT, "count", (int)count, "type",
                                 width == 1   ? "SCALAR"
                                 : width == 2 ? "VEC2"
                                              : "VEC3");
    if (bounds) json_object_set_new(accessor, "min", rg_json_floats(bounds->min.raw, 3));
    if (bounds) json_object_set_new(accessor, "max", rg_json_floats(bounds->max.raw, 3));
    return json_integer(rg_gltf_append(file, RG_GLTF_ACCESSORS, accessor));
}

uint32_t rg_gltf_add_shape(RgGltfFile *file, const RgMesh *mesh) {
    const RgPrimitive *shape = mesh->primitives;
    json_t *attributes =
        json_pack("{so}", "POSITION", add_accessor(file, shape->positions, shape->vertex_count, 3, &shape->bounds));
    json_object_set_new(attributes, "NORMAL", add_accessor(file, shape->normals, shape->vertex_count, 3, NULL));
    json_object_set_new(attributes, "TEXCOORD_0", add_accessor(file, shape->uvs[0], shape->vertex_count, 2, NULL));
    json_t *indices = add_accessor(file, shape->indices, shape->index_count, 1, NULL);
    return rg_gltf_append(
        file, RG_GLTF_MESHES,
        json_pack("{sss[{soso}]}", "name", mesh->name, "primitives", "attributes", attributes, "indices", indices));
}

static const char pbr[] = "pbrMetallicRoughness", coat[] = "KHR_materials_clearcoat";

static const struct {
    const char *owner, *name; // No owner is the material itself.
    size_t offset;
    int count;
} factors[] = {
    {pbr, "baseColorFactor", offsetof(RgMaterial, color), 4},
    {pbr, "metallicFactor", offsetof(RgMaterial, metallic), 1},
    {pbr, "roughnessFactor", offsetof(RgMaterial, roughness), 1},
    {NULL, "emissiveFactor", offsetof(RgMaterial, emission), 3},
    {"KHR_materials_emissive_strength", "emissiveStrength", offsetof(RgMaterial, emission_strength), 1},
    {coat, "clearcoatFactor", offsetof(RgMaterial, coat), 1},
    {coat, "clearcoatRoughnessFactor", offsetof(RgMaterial, coat_roughness), 1},
    {"KHR_materials_transmission", "transmissionFactor", offsetof(RgMaterial, transmission), 1},
};

static const struct {
    const char *owner, *name;
} maps[RG_MAP_COUNT] = {
    [RG_MAP_COLOR] = {pbr, "baseColorTexture"},
    [RG_MAP_NORMAL] = {NULL, "normalTexture"},
    [RG_MAP_ROUGHNESS_METAL] = {pbr, "metallicRoughnessTexture"},
    [RG_MAP_OCCLUSION] = {NULL, "occlusionTexture"},
    [RG_MAP_EMISSION] = {NULL, "emissiveTexture"},
    [RG_MAP_COAT] = {coat, "clearcoatTexture"},
    [RG_MAP_COAT_ROUGHNESS] = {coat, "clearcoatRoughnessTexture"},
    [RG_MAP_COAT_NORMAL] = {coat, "clearcoatNormalTexture"},
    [RG_MAP_TRANSMISSION] = {"KHR_materials_transmission", "transmissionTexture"},
    [RG_MAP_SPECULAR] = {"KHR_materials_specular", "specularTexture"},
    [RG_MAP_SPECULAR_COLOR] = {"KHR_materials_specular", "specularColorTexture"},
};

static json_t *owner_in(RgGltfFile *file, json_t *material, const char *owner) {
    return !owner         ? material
           : owner == pbr ? rg_gltf_object(material, pbr)
                          : rg_gltf_use_extension(file, material, owner);
}

// Each picture is packed once, however many materials were given it.
static int add_image(RgGltfFile *file, const RgImageSource *picture) {
    uint64_t hash = rg_hash_bytes(0, picture->data, picture->size), index;
    if (rg_map_get(&file->pictures, hash, &index)) return (int)index;
    json_t *image = json_object();
    json_object_set_new(image, "name", json_string(rg_path_name(picture->name)));
    rg_gltf_pack_image(file, image, picture->data, picture->size);
    index = rg_gltf_append(file, RG_GLTF_IMAGES, image);
    rg_map_set(&file->pictures, hash, index);
    return (int)index;
}

static void write_map(RgGltfFile *file, json_t *material, RgMapKind kind, const RgTextureUse *was,
                      const RgTextureUse *map, const RgModel *look) {
    bool rescaled = map->image >= 0 && !glms_vec2_eqv(was->scale, map->scale);
    if (was->image == map->image && !rescaled) return;
    json_t *owner = owner_in(file, material, maps[kind].owner), *use = rg_gltf_object(owner, maps[kind].name);
    if (rescaled)
        json_object_set_new(rg_gltf_use_extension(file, use, "KHR_texture_transform"), "scale",
                            rg_json_floats(map->scale.raw, 2));
    if (map->image < 0) json_object_del(owner, maps[kind].name);
    if (map->image < 0 || was->image == map->image) return;
    const RgImageSource *picture = &look->images[map->image];
    const json_t *old = json_object_get(use, "index");
    json_t *texture = json_object(), *holder = texture;
    if (old)
        json_object_set(
            texture, "sampler",
            json_object_get(json_array_get(rg_gltf_list(file->json, RG_GLTF_TEXTURES), (size_t)json_number_value(old)),
                            "sampler"));
    if (picture->data[0] == 'R') {
        holder = rg_gltf_use_extension(file, texture, "EXT_texture_webp");
        rg_gltf_declare(file, "extensionsRequired", "EXT_texture_webp");
    }
    json_object_set_new(holder, "source", json_integer(add_image(file, picture)));
    json_object_set_new(use, "index", json_integer(rg_gltf_append(file, RG_GLTF_TEXTURES, texture)));
}

// Changes only what differs, so the rest keeps its very digits.
static int32_t add_material(RgGltfFile *file, int32_t old, const RgModel *model, const RgMaterial *now,
                            const RgModel *look) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    RgMaterial was = old < 0 ? rg_material_default() : model->materials[old];
    const json_t *original = old < 0 ? NULL : json_array_get(rg_gltf_list(file->json, RG_GLTF_MATERIALS), (size_t)old);
    json_t *material = original ? json_deep_copy(original) : json_object();
    for (size_t i = 0; i < RG_COUNT(factors); i++) {
        const float *values = (const float *)((const char *)now + factors[i].offset);
        bool same =
            memcmp(values, (const char *)&was + factors[i].offset, (size_t)factors[i].count * sizeof(float)) == 0;
        if (same && (original || factors[i].owner != pbr)) continue; // The engine's default is not glTF's.
        json_object_set_new(owner_in(file, material, factors[i].owner), factors[i].name,
                            factors[i].count == 1 ? rg_json_float(*values) : rg_json_floats(values, factors[i].count));
    }
    if (now->alpha_mode != was.alpha_mode)
        json_object_set_new(material, "alphaMode", json_string(alpha_modes[now->alpha_mode]));
    if (now->double_sided != (original && was.double_sided))
        json_object_set_new(material, "doubleSided", json_boolean(now->double_sided));
    for (int kind = 0; kind < RG_MAP_COUNT; kind++)
        write_map(file, material, kind, &was.maps[kind], &now->maps[kind], look);
    if (json_object_size(now->extras)) json_object_set_new(material, "extras", json_deep_copy(now->extras));
    if (!json_equal(material, original)) return (int32_t)rg_gltf_succeed(file, RG_GLTF_MATERIALS, old, material);
    json_decref(material);
    return old;
}

uint32_t rg_gltf_add_look(RgGltfFile *file, uint32_t index, const RgModel *model, const RgMesh *mesh,
                          const RgModel *look) {
    json_t *copy = json_deep_copy(json_array_get(rg_gltf_list(file->json, RG_GLTF_MESHES), index)), *primitive;
    RgMap made = {0};
    size_t at;
    json_array_foreach (json_object_get(copy, "primitives"), at, primitive) {
        const json_t *written = json_object_get(primitive, "material");
        int32_t old = json_is_number(written) ? (int32_t)json_number_value(written) : -1;
        uint32_t drawn = 0; // The model leaves out primitives that draw nothing.
        while (drawn < mesh->primitive_count && mesh->primitives[drawn].material != old) drawn++;
        uint64_t fresh;
        if (drawn == mesh->primitive_count) continue;
        if (!rg_map_get(&made, drawn, &fresh))
            fresh = (uint64_t)add_material(file, old, model, &look->materials[drawn], look);
        rg_map_set(&made, drawn, fresh);
        json_object_set_new(primitive, "material", json_integer((json_int_t)fresh));
    }
    rg_map_free(&made);
    return rg_gltf_succeed(file, RG_GLTF_MESHES, (int32_t)index, copy);
}

static json_t *copy_or_new(const RgGltfFile *file, RgGltfList list, int32_t old, const char *name) {
    return old < 0 ? json_pack("{ss}", "name", name)
                   : json_deep_copy(json_array_get(rg_gltf_list(file->json, list), (size_t)old));
}

static void set_if_positive(json_t *owner, const char *name, float value) {
    if (value > 0) json_object_set_new(owner, name, rg_json_float(value));
    else json_object_del(owner, name);
}

uint32_t rg_gltf_add_light(RgGltfFile *file, int32_t old, const RgLight *light, const char *name) {
    static const char *const kinds[] = {"directional", "point", "spot"};
    json_t *json = copy_or_new(file, RG_GLTF_LIGHTS, old, name);
    json_object_set_new(json, "type", json_string(kinds[light->kind]));
    json_object_set_new(json, "color", rg_json_floats(light->color.raw, 3));
    json_object_set_new(json, "intensity", rg_json_float(light->intensity));
    set_if_positive(json, "range", light->range);
    if (light->kind == RG_LIGHT_SPOT) {
        float inner = fminf(light->inner_angle, nextafterf(light->outer_angle, 0)); // glTF wants it the smaller.
        json_object_set_new(rg_gltf_object(json, "spot"), "innerConeAngle", rg_json_float(inner));
        json_object_set_new(rg_gltf_object(json, "spot"), "outerConeAngle", rg_json_float(light->outer_angle));
    } else {
        json_object_del(json, "spot");
    }
    return rg_gltf_succeed(file, RG_GLTF_LIGHTS, old, json);
}

uint32_t rg_gltf_add_camera(RgGltfFile *file, int32_t old, const RgCamera *camera, const char *name) {
    static const char *const types[] = {"perspective", "orthographic"};
    json_t *json = copy_or_new(file, RG_GLTF_CAMERAS, old, name);
    json_object_set_new(json, "type", json_string(types[camera->orthographic]));
    json_object_del(json, types[!camera->orthographic]);
    json_t *lens = rg_gltf_object(json, types[camera->orthographic]);
    if (camera->orthographic) {
        set_if_positive(lens, "xmag", camera->half_height * (camera->aspect > 0 ? camera->aspect : 1));
        set_if_positive(lens, "ymag", camera->half_height);
    } else {
        set_if_positive(lens, "aspectRatio", camera->aspect);
        set_if_positive(lens, "yfov", camera->field_of_view);
    }
    json_object_set_new(lens, "znear", rg_json_float(camera->near));
    set_if_positive(lens, "zfar", camera->far);
    return rg_gltf_succeed(file, RG_GLTF_CAMERAS, old, json);
}

static float intensity_of(const json_t *light) {
    return json_object_get(light, "intensity") ? (float)json_number_value(json_object_get(light, "intensity")) : 1;
}

float rg_gltf_light_scale(const RgGltfFile *file) {
    size_t index;
    json_t *json;
    json_array_foreach (rg_gltf_list(file->json, RG_GLTF_LIGHTS), index, json) {
        const char *type = json_string_value(json_object_get(json, "type"));
        RgLight light = {type && strcmp(type, "directional") == 0 ? RG_LIGHT_SUN : RG_LIGHT_POINT,
                         .intensity = intensity_of(json)};
        if (rg_guess_light_scale(&light, 1) < 1) return RG_PHYSICAL_LIGHT_SCALE;
    }
    return 1;
}

void rg_gltf_scale_lights(RgGltfFile *file, float factor) {
    size_t index;
    json_t *json;
    json_array_foreach (factor == 1 ? NULL : rg_gltf_list(file->json, RG_GLTF_LIGHTS), index, json)
        json_object_set_new(json, "intensity", rg_json_float(intensity_of(json) * factor));
}
