// Decoded geometry: plain arrays, whatever the file's packing or compression.
#pragma once
#include <jansson.h>

#include "base/math.h"

enum { RG_MAX_UV_MAPS = 8, RG_JOINTS_PER_VERTEX = 4 };

// Strips, fans and loops arrive as lists.
typedef enum { RG_TRIANGLES, RG_LINES, RG_POINTS } RgTopology;

// Offsets for each vertex. Either may be NULL.
typedef struct {
    const RgVec3 *positions, *normals;
} RgShapeKey;

typedef struct {
    RgTopology topology;
    uint32_t vertex_count, index_count; // Both above 0; the indices make whole triangles or lines.
    const uint32_t *indices;            // Counter-clockwise from the front.
    const RgVec3 *positions;
    const RgVec3 *normals;             // Unit length. NULL asks for flat shading.
    const RgVec4 *tangents;            // Or NULL. w is 1 or -1.
    const RgVec2 *uvs[RG_MAX_UV_MAPS]; // Each may be NULL.
    const RgVec4 *colors;              // Linear, with alpha. Or NULL.
    const uint16_t *joints;            // RG_JOINTS_PER_VERTEX a vertex, the heaviest. Or NULL.
    const RgVec4 *weights;             // They add up to 1. NULL when `joints` is.
    const RgShapeKey *shape_keys;      // As many as the mesh has.
    int32_t material;                  // -1 is rg_material_default.
    const int32_t *variant_materials;  // One for each of the model's variants. NULL if it has no others.
    RgBox bounds;                      // Of `positions`.
    RgBox stated_bounds;               // What the file says they are, which lossy compression may have widened.
} RgPrimitive;

typedef struct {
    const char *name;
    const RgPrimitive *primitives; // Those with nothing to draw are left out, so there may be none.
    uint32_t primitive_count;
    uint32_t shape_key_count;
    const char *const *shape_key_names; // "" where the file gives none.
    RgBox bounds;
    uint64_t fingerprint; // The same for meshes with the same positions and faces, whatever file they are in.
    json_t *extras;       // A JSON object, or NULL.
} RgMesh;

uint64_t rg_mesh_fingerprint(const RgMesh *mesh);
