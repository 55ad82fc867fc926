// A model's meshes and pictures, on the card.
#pragma once
#include "asset/model.h"
#include "asset/simplify.h"
#include "base/array.h"
#include "gpu/draw.h"

// Mirrors the per-instance inputs of surface_vertex.glsl.
typedef struct {
    RgVec4 placement[3];
    RgVec4 tint, motion;
    RgVec4 previous_placement[3];
} RgInstanceData;

enum { RG_CARD_UV_MAPS = 4 };

typedef struct {
    RgSlice indices;
    float error; // As a share of the radius of the mesh's bounds.
} RgCardLevel;

typedef struct {
    const RgPrimitive *source;
    RgLayout layout;
    RgSlice vertices;
    RgCardLevel levels[1 + RG_MOST_DETAIL_LEVELS]; // The full one first.
    uint32_t level_count;
    RgSlice shape_keys; // Its own buffer, or none.
} RgGeometry;

// The triangles of a mesh that share a plane.
typedef struct {
    RgVec3 normal, point;
    RgBox bounds;
    float area;
} RgFlatFace;

typedef struct {
    RgVec3 corners[3];
    float area;
    uint32_t part;
} RgLargeTriangle;

typedef struct {
    const RgMesh *source;
    RgGeometry *parts;
    RG_ARRAY(RgBox) joint_bounds;              // Around the vertices that follow each joint.
    float *key_reach;                          // The farthest that each shape key moves a vertex.
    RG_ARRAY(RgFlatFace) faces;                // Largest first. Found when first needed.
    RG_ARRAY(RgLargeTriangle) large_triangles; // Likewise.
    bool faces_found, large_triangles_found;
} RgCardMesh;

// How a picture's smaller levels are averaged.
typedef enum { RG_PICTURE_DATA, RG_PICTURE_COLOR, RG_PICTURE_SEE_THROUGH, RG_PICTURE_KINDS } RgPictureKind;

typedef struct {
    RgModel *source;
    uint32_t users;
    RgSlice vertices, indices;
    RgCardMesh *meshes;
    struct RgCardPicture **pictures; // RG_PICTURE_KINDS for each image; NULL unless a material uses it so.
    uint64_t *picture_keys;          // Likewise: hashes of their bytes.
} RgCardModel;

typedef struct {
    uint8_t *vertices;
    RgIndices indices;
} RgMeshBytes;

// The same vertices, with one input of `width` floats in place of RgInstanceData.
RgLayout rg_layout_with_instances(RgLayout layout, uint8_t width);
void rg_card_meshes_upload(RgCardModel *model);
// The same in two halves, of which any thread may do the first. The second frees the bytes.
RgMeshBytes rg_card_meshes_prepare(RgCardModel *model);
void rg_card_meshes_send(RgCardModel *model, RgMeshBytes *bytes);
void rg_mesh_bytes_free(RgMeshBytes *bytes);
void rg_card_meshes_free(RgCardModel *model);

// Models whose pictures have the same bytes share them through `shared`, so a reload decodes only those that changed.
void rg_card_textures_upload(RgCardModel *model, RgMap *shared, RgGpu *gpu, RgReport *report);
void rg_card_textures_free(RgCardModel *model, RgMap *shared, RgGpu *gpu);
// NULL if the material has no such map, or its picture could not be read.
const RgTexture *rg_card_texture(const RgCardModel *model, const RgMaterial *material, RgMapKind kind);
