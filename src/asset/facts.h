// A summary of a model's default scene in its rest pose.
#pragma once
#include "asset/model.h"

typedef struct {
    uint32_t objects, skins, lights, cameras; // Nodes in the scene, and those of them that have each thing.
    uint32_t animations;                      // In the file.
    uint64_t triangles;                       // Every copy counted.
    // False with no geometry, or if any of it is skinned, has shape keys or is instanced.
    bool has_bounds;
    RgPoint min, max; // Around the corners of the box that the file states for each primitive, in world space.
} RgFacts;

RgFacts rg_model_facts(const RgModel *model);

// For summing up objects from several models. `node` is NULL for a mesh that is drawn apart from any.
RgFacts rg_facts_none(void);
void rg_facts_add_mesh(RgFacts *facts, const RgNode *node, const RgMesh *mesh, const RgAffine *world);
void rg_facts_finish(RgFacts *facts);
