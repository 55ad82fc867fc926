#include "asset/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "base/map.h"

enum { ATTRIBUTES = 6, FEWEST_INDICES = 3 * 64 };

static const float finest_error = 0.004F; // As a share of the mesh's size. It doubles with each level.

// A vertex's normal, and a signature of the joints that it follows. A straight arm's elbow adds nothing to its shape,
// and only the signature keeps it.
static float *describe_vertices(const RgPrimitive *part) {
    float *attributes = RG_NEW(float, (size_t)part->vertex_count *ATTRIBUTES);
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        float *out = attributes + vertex * ATTRIBUTES;
        for (int axis = 0; part->normals && axis < 3; axis++) out[axis] = part->normals[vertex].raw[axis];
        for (size_t i = 0; part->joints && i < RG_JOINTS_PER_VERTEX; i++) {
            uint64_t bits = rg_hash_number(0, part->joints[vertex * RG_JOINTS_PER_VERTEX + i]);
            for (int axis = 0; axis < 3; axis++)
                out[3 + axis] += part->weights[vertex].raw[i] * (float)(bits >> 8 * axis & 255) / 255;
        }
    }
    return attributes;
}

uint32_t rg_primitive_simplify(const RgPrimitive *part, RgDetailLevel levels[RG_MOST_DETAIL_LEVELS]) {
    static const float weights[ATTRIBUTES] = {0.05F, 0.05F, 0.05F, 1, 1, 1};
    if (part->topology != RG_TRIANGLES) return 0;
    float *attributes = describe_vertices(part);
    float size = meshopt_simplifyScale(part->positions->raw, part->vertex_count, sizeof(RgVec3));
    uint32_t count = 0, heavier = part->index_count;
    for (int step = 0; step < RG_MOST_DETAIL_LEVELS && heavier > FEWEST_INDICES; step++) {
        float error;
        uint32_t *indices = RG_NEW(uint32_t, part->index_count);
        size_t kept = meshopt_simplifyWithAttributes(indices, part->indices, part->index_count, part->positions->raw,
                                                     part->vertex_count, sizeof(RgVec3), attributes,
                                                     ATTRIBUTES * sizeof(float), weights, ATTRIBUTES, NULL, 0,
                                                     finest_error * (float)(1 << step), meshopt_SimplifyPrune, &error);
        if (!kept || kept > (size_t)heavier * 4 / 5) {
            free(indices);
            continue;
        }
        heavier = (uint32_t)kept;
        meshopt_optimizeVertexCache(indices, indices, kept, part->vertex_count);
        levels[count++] = (RgDetailLevel){indices, heavier, error * size};
    }
    free(attributes);
    return count;
}
