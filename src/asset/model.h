// A glTF file, decoded and checked: every index is in range, every number finite, and the nodes form a forest.
// A model never changes once loaded. Names are never NULL. An index of -1 means none.
#pragma once
#include <jansson.h>

#include "asset/material.h"
#include "asset/mesh.h"
#include "base/arena.h"
#include "base/error.h"
#include "base/stamp.h"

typedef enum { RG_LIGHT_SUN, RG_LIGHT_POINT, RG_LIGHT_SPOT } RgLightKind;

// Shines along its object's -Z.
typedef struct {
    RgLightKind kind;
    RgVec3 color;                   // Linear.
    float intensity;                // As in the file: lux for a sun and candela otherwise, unless it is unitless.
    float range;                    // Meters. 0 leaves it to the engine.
    float inner_angle, outer_angle; // Radians from a spot's axis.
    json_t *extras;                 // Or NULL.
} RgLight;

// Looks along its object's -Z.
typedef struct {
    bool orthographic;
    float field_of_view; // Radians, from the bottom of the picture to the top.
    float half_height;   // Meters, when orthographic.
    float aspect;        // Width over height that the author framed it for, or 0.
    float near, far;     // Meters. A far of 0 is endless.
    json_t *extras;      // Or NULL.
} RgCamera;

typedef struct {
    const char *name;
    RgPose pose; // Relative to the parent.
    int32_t parent, mesh, skin, camera, light;
    const uint32_t *children;
    uint32_t child_count;
    const float *weights; // One for each of the mesh's shape keys: the node's own, else the mesh's. NULL with none.
    const RgPose *copies; // EXT_mesh_gpu_instancing: the mesh is drawn at each, relative to the node. Or NULL.
    uint32_t copy_count;
    json_t *extras; // A JSON object, or NULL.
} RgNode;

// Every joint index in a mesh that is drawn with a skin is below its joint_count.
typedef struct {
    const uint32_t *joints; // Nodes.
    const RgMat4 *inverse_binds;
    uint32_t joint_count;
} RgSkin;

typedef enum { RG_PATH_POSITION, RG_PATH_ROTATION, RG_PATH_SCALE, RG_PATH_WEIGHTS } RgChannelPath;
typedef enum { RG_KEYS_LINEAR, RG_KEYS_STEP, RG_KEYS_CUBIC } RgKeyKind;

typedef struct {
    uint32_t node;
    RgChannelPath path;
    RgKeyKind kind;
    uint32_t key_count;  // At least 1.
    uint32_t width;      // Floats in a value: 3, 4, or the number of shape keys of the node's mesh.
    const float *times;  // Seconds, never falling.
    const float *values; // One a key; for cubic keys three: the in-tangent, the value and the out-tangent.
} RgChannel;

typedef struct {
    const char *name;
    const RgChannel *channels;
    uint32_t channel_count;
    float start, end; // Seconds: its first key and its last.
} RgClip;

typedef struct RgDocument RgDocument;

typedef struct RgModel {
    const char *path;
    const char *generator; // The program that wrote it, or "".
    const RgNode *nodes;
    const RgMesh *meshes;
    const RgMaterial *materials;
    const RgImageSource *images;
    const RgLight *lights;
    const RgCamera *cameras;
    const RgSkin *skins;
    const RgClip *clips;
    const char *const *variants; // Names from KHR_materials_variants.
    const uint32_t *roots;       // Of the default scene.
    uint32_t node_count, mesh_count, material_count, image_count, light_count, camera_count, skin_count, clip_count,
        variant_count, root_count;

    json_t *scene_extras; // The custom properties of the default scene: a JSON object, or NULL.

    RgDocument *document; // The file as it was read, with nothing lost. It owns each `extras`. NULL if it had no file.
    RgStampedFiles files; // That it was made from.
    uint64_t recipe;      // How whoever shares it tells what it was made from, or 0.
    struct RgModel *source; // Retained, because this one borrows from it. Or NULL.
    json_t *kept;           // Owns the `extras` of one with no document.
    RgArena arena;
    uint32_t references;
} RgModel;

// Reads a .glb or .gltf file. What it can do without, such as a missing picture, goes to `report`.
// The caller holds the one reference.
RgModel *rg_model_load(const char *path, RgReport *report, RgError *err);
RgModel *rg_model_decode(RgDocument *document, RgReport *report, RgError *err); // Takes it. NULL gives NULL.
RgModel *rg_model_create(const char *path); // An empty one to fill from its arena. `path` is for messages.
RgModel *rg_model_retain(RgModel *model);   // Any thread may retain and release.
void rg_model_release(RgModel *model);      // Ignores NULL.
