// A plan, placed in a world. A world holds any number of these: its level, regions, and the prefab files that scripts
// have spawned. Each can be changed into another plan, or removed, alone.
#pragma once
#include "world/plan.h"
#include "world/world.h"

typedef enum {
    RG_INSTANCE_LEVEL, // Its environment object sets the look of the world.
    RG_INSTANCE_PART,  // Placed once, beside the level.
    RG_INSTANCE_PREFAB // Has no objects but those that are spawned from it.
} RgInstanceKind;

struct RgSceneInstance {
    RgPlan *plan;
    RgInstanceKind kind;
    RgObjectId parent;   // Of its top objects. May be none.
    RgObjectId *objects; // By item; any may be gone. NULL for a prefab.
    RG_ARRAY(RgScene *) scenes;
    struct RgRegion *region; // That it is the contents of, or NULL.
};

typedef RG_ARRAY(RgSceneInstance *) RgSceneInstances;

const RgSceneInstances *rg_world_instances(const RgWorld *world); // The level comes first.
// Appends the models in use, for RgPlanSource.known. They are borrowed.
void rg_world_models(const RgWorld *world, RgModels *out);

// Takes the plan, even on failure. Bad properties go to the world's report and keep their defaults.
RgSceneInstance *rg_instance_place(RgWorld *world, RgPlan *plan, RgInstanceKind kind, RgObjectId parent, RgError *err);
// Destroys its objects. Copies of them live on.
void rg_instance_remove(RgWorld *world, RgSceneInstance *instance);
RgPlan *rg_instance_withdraw(RgWorld *world, RgSceneInstance *instance); // The same, and hands back its plan.
// A new copy of what `prefab_file = name` would place, with no parent. The file is read once a level.
RgObjectId rg_world_spawn_file(RgWorld *world, const char *name, RgError *err);
// A new copy of one item and its descendants as the plan has them, whatever became of the original. It has no parent.
RgObjectId rg_instance_spawn_item(RgWorld *world, RgSceneInstance *instance, uint32_t item, RgError *err);

// Makes the plan, which it takes, the only thing in the world, with a fresh environment. A level with no camera gets
// one that frames it; one with neither a light nor an environment object gets a sun.
bool rg_world_place_level(RgWorld *world, RgPlan *plan, RgError *err);
void rg_level_refresh_stand_ins(RgWorld *world); // After an update, once what it removed is gone.

// What describes the object, or its template. NULL for one that a script made.
const RgPlanItem *rg_object_item(const RgObject *object);
const char *rg_object_key(const RgObject *object); // NULL for that, and for a copy.

typedef struct {
    RgObjectId id;
    json_t *names;      // An array of the properties that were set or taken away; empty if it only moved.
    RgVec3 shift;       // How far its authored position moved, in the world.
    json_t *old_script; // What its `script` was, if that or its `ui` changed. Or NULL.
} RgEditedObject;

typedef struct {
    RG_ARRAY(RgEditedObject) edited;
    RgObjectIds removed; // They still exist, so that their scripts can end: the caller destroys them.
} RgSceneEdits;

// Applies the differences between its plan and `fresh`, which it takes even on failure, to its objects and their
// copies. What scripts and physics changed stays, unless that same value differs. Appends to `edits`.
bool rg_instance_update(RgWorld *world, RgSceneInstance *instance, RgPlan *fresh, RgSceneEdits *edits, RgError *err);
void rg_scene_edits_free(RgSceneEdits *edits);
