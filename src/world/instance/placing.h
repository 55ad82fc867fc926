// What placing a plan and updating it share.
#pragma once
#include "world/instance.h"
#include "world/internal.h"

// place.c
void rg_instance_hold_scenes(RgWorld *world, RgSceneInstance *instance); // Of its plan; adds to those that it has.
RgObjectId rg_item_place(RgWorld *world, RgSceneInstance *instance, uint32_t index, uint32_t family, RgObjectId parent);
// Gives an object that has no own materials the item's scene, look and mesh, with fresh shape weights and no joints.
void rg_item_dress(RgWorld *world, RgObject *object, const RgPlanItem *item);
const float *rg_item_shape_weights(const RgPlanItem *item); // Or NULL.
// Binds skins and animators among the items from `first` up to `end`. `objects` is by item.
void rg_items_bind(RgWorld *world, const RgPlan *plan, const RgObjectId *objects, uint32_t first, uint32_t end);
// The object that sets the level's look, or NULL. Reports any others.
RgObject *rg_instance_environment(RgWorld *world, const RgSceneInstance *instance);
void rg_check_variant(RgWorld *world, const RgObject *object);

// match.c: for each item of `fresh`, the same one in `old` or -1. The caller frees the result.
int32_t *rg_plans_match(const RgPlan *old, const RgPlan *fresh);

// revise.c: applies what differs between two items but the parent. A spawned copy keeps its own place and switch.
void rg_item_revise(RgWorld *world, RgObjectId id, const RgPlanItem *old, const RgPlanItem *fresh, bool is_copy_root,
                    RgSceneEdits *edits);
