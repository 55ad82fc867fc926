#include "asset/gltf/sections.h"

static RgLight read_light(RgGltf *gltf, const json_t *json) {
    static const char *const kinds[] = {"directional", "point", "spot"};
    const json_t *spot = json_object_get(json, "spot");
    RgLight light = {.color = glms_vec3_one(), .extras = rg_gltf_extras(json)};
    light.kind = rg_gltf_choice(gltf, json, "type", kinds, RG_COUNT(kinds), -1);
    rg_gltf_floats(gltf, json, "color", light.color.raw, 3);
    light.color = glms_vec3_maxv(light.color, glms_vec3_zero());
    light.intensity = rg_gltf_number(gltf, json, "intensity", 1, 0, (float)RG_MAX_MAGNITUDE);
    light.range = rg_gltf_number(gltf, json, "range", 0, 0, (float)RG_MAX_MAGNITUDE);
    light.outer_angle = rg_gltf_number(gltf, spot, "outerConeAngle", GLM_PI_4f, 1e-4F, GLM_PI_2f);
    light.inner_angle = rg_gltf_number(gltf, spot, "innerConeAngle", 0, 0, light.outer_angle);
    return light;
}

void rg_gltf_read_lights(RgGltf *gltf) {
    const json_t *extension = rg_gltf_extension(gltf->root, "KHR_lights_punctual");
    uint32_t count = gltf->model->light_count = rg_gltf_count(gltf, extension, "lights");
    RgLight *lights = RG_GLTF_NEW(gltf, RgLight, count);
    for (uint32_t i = 0; lights && i < count && !gltf->failed; i++)
        lights[i] = read_light(gltf, rg_gltf_enter(gltf, extension, "lights", i));
    gltf->model->lights = lights;
}
