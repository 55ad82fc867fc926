#include "asset/gltf/extensions.h"

#include <stdio.h>
#include <string.h>

static const char *const supported[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
};

json_t *rg_gltf_extension(const json_t *owner, const char *name) {
    json_t *extension = json_object_get(json_object_get(owner, "extensions"), name);
    return json_is_object(extension) ? extension : NULL;
}

json_t *rg_gltf_meshopt_extension(const json_t *owner) {
    json_t *extension = rg_gltf_extension(owner, "EXT_meshopt_compression");
    return extension ? extension : rg_gltf_extension(owner, "KHR_meshopt_compression");
}

static bool is_supported(const char *name) {
    for (size_t i = 0; i < RG_COUNT(supported); i++)
        if (strcmp(name, supported[i]) == 0) return true;
    return false;
}

bool rg_gltf_check_required_extensions(const json_t *root, RgWhere where, RgError *err) {
    const json_t *required = json_object_get(root, "extensionsRequired");
    char lacking[512] = "";
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || !name[0]) return rg_fail(err, where, "extensionsRequired[%zu] is not a name; export it again", i);
        size_t used = strlen(lacking);
        if (!is_supported(name)) snprintf(lacking + used, sizeof lacking - used, "%s%s", used ? ", " : "", name);
    }
    return !lacking[0] ||
           rg_fail(err, where, "requires %s, which redgem does not support; export it without that", lacking);
}
