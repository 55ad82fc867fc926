#include "asset/gltf/sections.h"

static const float farthest = (float)RG_MAX_MAGNITUDE, nearest = 1e-6F; // Meters.

static RgCamera read_camera(RgGltf *gltf, const json_t *json) {
    static const char *const types[] = {"perspective", "orthographic"};
    int type = rg_gltf_choice(gltf, json, "type", types, RG_COUNT(types), -1);
    const json_t *lens = json_object_get(json, types[type]);
    RgCamera camera = {.orthographic = type == 1, .extras = rg_gltf_extras(json)};
    camera.near = rg_gltf_number(gltf, lens, "znear", 0.1F, camera.orthographic ? 0 : nearest, farthest);
    camera.far = rg_gltf_number(gltf, lens, "zfar", 0, 0, farthest);
    if (camera.far > 0 && camera.far <= camera.near)
        rg_gltf_fail(gltf, "zfar is %g, which is not beyond znear at %g; raise the camera's Clip End", camera.far,
                     camera.near);

    if (camera.orthographic) {
        float half_width = fabsf(rg_gltf_number(gltf, lens, "xmag", 0, -farthest, farthest));
        camera.half_height = fabsf(rg_gltf_number(gltf, lens, "ymag", 0, -farthest, farthest));
        if (camera.half_height >= nearest) camera.aspect = half_width / camera.half_height;
        else rg_gltf_fail(gltf, "ymag is 0 or missing; give the camera an Orthographic Scale");
    } else {
        camera.aspect = rg_gltf_number(gltf, lens, "aspectRatio", 0, 0, farthest);
        camera.field_of_view = rg_gltf_number(gltf, lens, "yfov", 0, -farthest, farthest);
        if (camera.field_of_view < 1e-6F || camera.field_of_view >= GLM_PIf)
            rg_gltf_fail(gltf, "yfov is %g; give the camera a field of view between 0 and pi radians",
                         camera.field_of_view);
    }
    return camera;
}

void rg_gltf_read_cameras(RgGltf *gltf) {
    uint32_t count = gltf->model->camera_count = rg_gltf_count(gltf, gltf->root, "cameras");
    RgCamera *cameras = RG_GLTF_NEW(gltf, RgCamera, count);
    for (uint32_t i = 0; cameras && i < count && !gltf->failed; i++)
        cameras[i] = read_camera(gltf, rg_gltf_enter(gltf, gltf->root, "cameras", i));
    gltf->model->cameras = cameras;
}
