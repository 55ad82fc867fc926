#include "asset/model.h"

#include "asset/gltf/sections.h"

static void (*const sections[])(RgGltf *) = {
    rg_gltf_read_images, rg_gltf_read_materials, rg_gltf_read_meshes, rg_gltf_read_cameras, rg_gltf_read_lights,
    rg_gltf_read_skins,  rg_gltf_read_nodes,     rg_gltf_read_scene,  rg_gltf_read_clips,
};

RgModel *rg_model_load(const char *path, RgReport *report, RgError *err) {
    return rg_model_decode(rg_document_read(path, err), report, err);
}

RgModel *rg_model_decode(RgDocument *document, RgReport *report, RgError *err) {
    if (!document) return NULL;
    RgModel *model = RG_NEW(RgModel, 1);
    *model = (RgModel){.path = document->path,
                       .generator = rg_gltf_text(json_object_get(document->json, "asset"), "generator", ""),
                       .document = document,
                       .references = 1};
    RgGltf gltf = {.document = document, .root = document->json, .model = model, .report = report, .err = err};
    for (size_t i = 0; i < RG_COUNT(sections) && !gltf.failed; i++) {
        gltf.place = (RgGltfPlace){0};
        sections[i](&gltf);
    }
    rg_map_free(&gltf.decoded);
    rg_arena_free(&gltf.scratch);
    rg_stamped_files_append(&model->files, &document->files);
    if (!gltf.failed) return model;
    rg_model_release(model);
    return NULL;
}

RgModel *rg_model_create(const char *path) {
    RgModel *model = RG_NEW(RgModel, 1);
    *model = (RgModel){.generator = "", .references = 1};
    model->path = rg_arena_copy_text(&model->arena, path);
    return model;
}

RgModel *rg_model_retain(RgModel *model) {
    __atomic_add_fetch(&model->references, 1, __ATOMIC_RELAXED);
    return model;
}

void rg_model_release(RgModel *model) {
    if (!model || __atomic_sub_fetch(&model->references, 1, __ATOMIC_ACQ_REL) > 0) return;
    json_decref(model->kept);
    rg_model_release(model->source);
    rg_stamped_files_free(&model->files);
    rg_document_free(model->document);
    rg_arena_free(&model->arena);
    free(model);
}
