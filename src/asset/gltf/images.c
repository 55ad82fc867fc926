#include <stdio.h>

#include "asset/gltf/sections.h"
#include "asset/gltf/uri.h"
#include "asset/gltf/view.h"

static RgImageSource read_image(RgGltf *gltf, const json_t *json, uint32_t index) {
    const char *uri = rg_gltf_text(json, "uri", NULL);
    char owner[32];
    snprintf(owner, sizeof owner, "images[%u]", index);
    RgBuffer bytes = {0};
    RgError problem;
    if (!uri) {
        const RgGltfView *view = json_object_get(json, "bufferView") ? rg_gltf_view(gltf, json) : NULL;
        if (view) bytes = (RgBuffer){view->data, view->size};
        else if (!gltf->failed)
            rg_report(gltf->report, RG_PROBLEM, (RgWhere){.file = gltf->model->path, .object = gltf->place.name},
                      "%s: the picture is missing; find it in Blender and export again", owner);
    } else if (!rg_document_fetch(gltf->document, uri, owner, &bytes, &problem))
        rg_report_error(gltf->report, RG_PROBLEM, &problem);

    char *file = uri && !rg_uri_is_data(uri) ? rg_uri_unescape(uri, NULL) : NULL;
    const char *label = file ? file : gltf->place.name;
    char *name = label ? rg_format("%s: %s \"%.200s\"", gltf->model->path, owner, label)
                       : rg_format("%s: %s", gltf->model->path, owner);
    RgImageSource image = {rg_arena_copy_text(&gltf->model->arena, name), bytes.data, bytes.size};
    if (image.data && !rg_image_check(&image, RG_MAX_IMAGE_SIDE, &problem)) {
        rg_report_error(gltf->report, RG_PROBLEM, &problem);
        image = (RgImageSource){.name = image.name};
    }
    free(name);
    free(file);
    return image;
}

void rg_gltf_read_images(RgGltf *gltf) {
    uint32_t count = gltf->model->image_count = rg_gltf_count(gltf, gltf->root, "images");
    if (count > RG_MAX_IMAGES)
        rg_gltf_fail(gltf, "has %u images and the limit is %d; split the file", count, RG_MAX_IMAGES);
    RgImageSource *images = RG_GLTF_NEW(gltf, RgImageSource, count);
    for (uint32_t i = 0; images && i < count && !gltf->failed; i++)
        images[i] = read_image(gltf, rg_gltf_enter(gltf, gltf->root, "images", i), i);
    gltf->model->images = images;
}
