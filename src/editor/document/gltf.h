// A glTF file that is being put together. It changes JSON, so whatever the engine does not understand stays.
#pragma once
#include "asset/document.h"
#include "asset/model.h"

// The lists that other things refer to by index.
typedef enum {
    RG_GLTF_NODES,
    RG_GLTF_SKINS,
    RG_GLTF_MESHES,
    RG_GLTF_CAMERAS,
    RG_GLTF_LIGHTS,
    RG_GLTF_MATERIALS,
    RG_GLTF_TEXTURES,
    RG_GLTF_IMAGES,
    RG_GLTF_SAMPLERS,
    RG_GLTF_ACCESSORS,
    RG_GLTF_VIEWS,
    // These are never pruned.
    RG_GLTF_BUFFERS,
    RG_GLTF_VARIANTS,
    RG_GLTF_PACKETS,
    RG_GLTF_ANIMATIONS,
    RG_GLTF_SCENES,
    RG_GLTF_LIST_COUNT
} RgGltfList;

typedef struct {
    json_t *json;
    const json_t *original;     // As it was read.
    RG_ARRAY(RgBuffer) buffers; // Borrowed, or among `owned`. One with no "uri" is packed in.
    RG_ARRAY(void *) owned;
    RgMap successors; // From a list and an index, to the changed copy that takes its place if nothing else uses it.
    RgMap pictures;   // From the hash of one that was packed, to its index.
    bool has_gaps;    // Some bytes of its buffers are no longer used.
} RgGltfFile;

// gltf_file.c
RgGltfFile rg_gltf_file_start(const RgDocument *document); // Which outlives it.
void rg_gltf_file_free(RgGltfFile *file);
json_t *rg_gltf_list(const json_t *root, RgGltfList list); // NULL if it has none.
const char *rg_gltf_list_path(RgGltfList list);
uint32_t rg_gltf_append(RgGltfFile *file, RgGltfList list, json_t *item); // Takes it, and returns its index.
// The same, for a changed copy of the item at `old`, which may be -1.
uint32_t rg_gltf_succeed(RgGltfFile *file, RgGltfList list, int32_t old, json_t *item);
void rg_gltf_declare(RgGltfFile *file, const char *list, const char *name);       // In "extensionsUsed", say.
json_t *rg_gltf_object(json_t *owner, const char *name);                          // Made if it is missing.
json_t *rg_gltf_use_extension(RgGltfFile *file, json_t *owner, const char *name); // The same, and declared.
json_t *rg_gltf_default_scene(RgGltfFile *file);                                  // The same.
uint32_t rg_gltf_add_view(RgGltfFile *file, const void *bytes, size_t size);      // Copies them.
void rg_gltf_pack_image(RgGltfFile *file, json_t *image, const uint8_t *bytes, size_t size);
void rg_gltf_pack_all(RgGltfFile *file, RgDocument *document); // So that it needs no file beside it.
bool rg_gltf_file_bytes(RgGltfFile *file, bool binary, RgBytes *out, const char *path, RgError *err);
bool rg_gltf_is_binary(const RgDocument *document);
RgModel *rg_gltf_bytes_decode(const char *path, RgBytes bytes, RgError *err); // Copies them, and reports nothing.

// gltf_indices.c
// Drops what only deleted things used; or with `everything`, all that the scenes do not use.
void rg_gltf_prune(RgGltfFile *file, bool everything);
// Appends all of `other`, which is spent but must outlive `file`. Its default scene's objects join the default scene.
void rg_gltf_join(RgGltfFile *file, RgGltfFile *other);

// gltf_looks.c. Each returns an index.
uint32_t rg_gltf_add_shape(RgGltfFile *file, const RgMesh *mesh);
// A copy of the mesh at `index`, which is `mesh` of `model`, with the look's materials.
uint32_t rg_gltf_add_look(RgGltfFile *file, uint32_t index, const RgModel *model, const RgMesh *mesh,
                          const RgModel *look);
uint32_t rg_gltf_add_light(RgGltfFile *file, int32_t old, const RgLight *light, const char *name);
uint32_t rg_gltf_add_camera(RgGltfFile *file, int32_t old, const RgCamera *camera, const char *name);
// The engine tells a file's light units from its brightest light. These keep each light as it looks now.
float rg_gltf_light_scale(const RgGltfFile *file);
void rg_gltf_scale_lights(RgGltfFile *file, float factor);
