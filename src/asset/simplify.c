#include "asset/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "base/map.h"

enum { ATTRIBUTES = 8, FEWEST_INDICES = 3 * 64, FEWEST_RIGID_TRIANGLES = 1000 };

static const float finest_error = 0.004F; // As a share of the mesh's size. It doubles with each level.

// A vertex's normal, and then either its color and UV or a signature of the joints that it follows. A straight arm's
// elbow adds nothing to its shape, and only the signature keeps it.
static float *describe_vertices(const RgPrimitive *part) {
    float *attributes = RG_NEW(float, (size_t)part->vertex_count *ATTRIBUTES);
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        float *out = attributes + vertex * ATTRIBUTES;
        for (int axis = 0; part->normals && axis < 3; axis++) out[axis] = part->normals[vertex].raw[axis];
        for (int i = 0; !part->joints && part->colors && i < 3; i++) out[3 + i] = part->colors[vertex].raw[i] / 4;
        for (int i = 0; !part->joints && part->uvs[0] && i < 2; i++) out[6 + i] = part->uvs[0][vertex].raw[i];
        for (size_t i = 0; part->joints && i < RG_JOINTS_PER_VERTEX; i++) {
            uint64_t bits = rg_hash_number(0, part->joints[vertex * RG_JOINTS_PER_VERTEX + i]);
            for (int axis = 0; axis < 3; axis++)
                out[3 + axis] += part->weights[vertex].raw[i] * (float)(bits >> 8 * axis & 255) / 255;
        }
    }
    return attributes;
}

// Corners that are split for flat shading cannot merge, and they show in the count of vertices.
static bool is_worth_it(const RgPrimitive *part) {
    uint32_t triangles = part->index_count / 3;
    return part->topology == RG_TRIANGLES && (part->joints || (triangles >= FEWEST_RIGID_TRIANGLES &&
                                                               part->vertex_count < triangles && !part->shape_keys));
}

uint32_t rg_primitive_simplify(const RgPrimitive *part, RgDetailLevel levels[RG_MOST_DETAIL_LEVELS]) {
    static const float weights[ATTRIBUTES] = {0.05F, 0.05F, 0.05F, 1, 1, 1, 0.25F, 0.25F};
    if (!is_worth_it(part)) return 0;
    // Rigid pieces of a level meet along their rims, and a heap of small stones must not thin out.
    unsigned options = part->joints ? meshopt_SimplifyPrune : meshopt_SimplifyLockBorder;
    const RgDetailLevel *from = &(RgDetailLevel){(uint32_t *)part->indices, part->index_count};
    float *attributes = describe_vertices(part);
    float size = meshopt_simplifyScale(part->positions->raw, part->vertex_count, sizeof(RgVec3));
    uint32_t count = 0, heavier = part->index_count;
    for (int step = 0; step < RG_MOST_DETAIL_LEVELS && heavier > FEWEST_INDICES; step++) {
        float error;
        uint32_t *indices = RG_NEW(uint32_t, from->index_count);
        size_t kept = meshopt_simplifyWithAttributes(indices, from->indices, from->index_count, part->positions->raw,
                                                     part->vertex_count, sizeof(RgVec3), attributes,
                                                     ATTRIBUTES * sizeof(float), weights, ATTRIBUTES, NULL, 0,
                                                     finest_error * (float)(1 << step), options, &error);
        if (!kept || kept > (size_t)heavier * 4 / 5) {
            free(indices);
            continue;
        }
        heavier = (uint32_t)kept;
        meshopt_optimizeVertexCache(indices, indices, kept, part->vertex_count);
        levels[count++] = (RgDetailLevel){indices, heavier, from->error + error * size};
        // Going on from the last level is quicker and a little coarser, and a level has far more rigid triangles.
        if (!part->joints) from = &levels[count - 1];
    }
    free(attributes);
    return count;
}
