// Writes objects as they are now in the form of a text scene, with nothing left that depends on the document.
#pragma once
#include "editor/document/state.h"

// Starts as {doc}.
typedef struct {
    const RgDoc *doc;
    RG_ARRAY(RgPlan *) bare; // Prefabs as their files have them.
    RgMap mesh_names;
    json_t *kept;
} RgDescriber;

void rg_describer_free(RgDescriber *describer);

// Each returns a new reference.
json_t *rg_describe(RgDescriber *describer, const RgPlanItem *item); // With its children, and its local pose.
// Only what an instance changes in its prefab: "props", "components" and "overrides". NULL if that cannot be read.
json_t *rg_describe_overrides(RgDescriber *describer, const RgPlanItem *host);
json_t *rg_describe_mesh_name(const RgDoc *doc, const RgPlanItem *item);  // As a MeshRenderer's "mesh".
json_t *rg_describe_mesh(RgDescriber *describer, const RgPlanItem *item); // Its MeshRenderer.
json_t *rg_props_difference(const json_t *was, const json_t *props);      // With null for those that are gone.

// copies.c: a list of them, posed as seen from `frame`, or from their parents if that is NULL.
json_t *rg_describe_from(const RgDoc *doc, const RgDocIds *tops, const RgAffine *frame);

bool rg_node_is_animated(const RgModel *model, uint32_t node); // A clip sets its pose.
