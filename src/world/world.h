// The objects of one simulation, and a record of what changed among them. One thread at a time.
#pragma once
#include "asset/model.h"
#include "base/array.h"
#include "world/settings.h"

typedef struct RgWorld RgWorld;
typedef struct RgScene RgScene;
typedef struct RgSceneInstance RgSceneInstance;

// All zeroes names no object. Store ids; borrow pointers only until the world next gains an object.
typedef struct {
    uint32_t slot, generation;
} RgObjectId;

typedef RG_ARRAY(RgObjectId) RgObjectIds;

static inline bool rg_object_same(RgObjectId a, RgObjectId b) {
    return a.slot == b.slot && a.generation == b.generation;
}

typedef struct {
    RgObjectId id;
    const char *name;
    uint64_t order; // Rises through a level, parents first, and on through whatever is spawned later.
    RgScene *scene; // The model that its mesh or its node is in. Or NULL.
    RgScene *look;  // Has a material for each primitive, if a text scene changed them. Or NULL.
    int32_t node;   // Its index in its scene's model, or -1.

    RgSceneInstance *instance; // Whose plan describes it or its template. Or NULL.
    uint32_t item;             // In that plan.
    uint32_t family;           // The same for objects that were spawned together. 0 unless it was spawned.

    json_t *props; // Every custom property, the engine's in their clean form. Shared with copies: do not change it.
    RgObjectSettings settings;

    bool enabled;  // Its own switch.
    bool active;   // It and all its ancestors are enabled, and none is a prefab. Otherwise it is hidden and inert.
    bool implicit; // The engine's stand-in for a missing camera or sun; not part of the level.

    const RgMesh *mesh;   // Or NULL.
    const RgPose *copies; // If there are any, the mesh is drawn at each of these instead of once.
    uint32_t copy_count;
    uint32_t *own_materials; // See world/material.h.
    RgObjectId *joints;      // One for each joint of its skin. NULL if it has none.
    float *shape_weights;    // One for each shape key of its mesh. NULL if it has none.

    bool has_light, has_camera;
    bool has_terrain;  // See world/terrain.h.
    float light_scale; // For `light_units = "auto"`. 0 if a script made the object.
    RgLight light;
    RgCamera camera;
} RgObject;

enum { RG_MAX_OBJECTS = 2000000, RG_MAX_OBJECT_DEPTH = 1024 };

// `report` outlives the world.
RgWorld *rg_world_create(RgReport *report);
void rg_world_destroy(RgWorld *world); // Ignores NULL.
RgReport *rg_world_report(const RgWorld *world);
// Where the files that properties name are looked for: "." until it is set. `folder` outlives the world.
void rg_world_set_game_folder(RgWorld *world, const char *folder);
const char *rg_world_game_folder(const RgWorld *world);

// To visit every object, try each slot below the count. An empty slot gives NULL.
uint32_t rg_world_slot_count(const RgWorld *world);
const RgObject *rg_world_slot(const RgWorld *world, uint32_t slot);
// Appends the ids of all objects, by their `order`.
void rg_world_list(const RgWorld *world, RgObjectIds *out);

// The earliest with exactly this name; one inside a prefab only if there is no other. No object if there is none.
RgObjectId rg_world_find(RgWorld *world, const char *name);
// Appends the active objects that have the tag, by their `order`.
void rg_world_find_tagged(const RgWorld *world, const char *tag, RgObjectIds *out);

// The chosen camera while it is active, else the earliest active one (an added view only if there is no other), else
// no object.
RgObjectId rg_world_camera(const RgWorld *world);
void rg_world_choose_camera(RgWorld *world, RgObjectId camera);
// Appends the cameras that a frame shows, by their `camera_order`: the one above, and each active one that is an
// added view because it has a `camera_order` or a `camera_viewport`.
void rg_world_views(const RgWorld *world, RgObjectIds *out);

// Each system that mirrors the world learns here which slots to look at again.
typedef enum {
    RG_WATCHER_PHYSICS,
    RG_WATCHER_SCRIPT,
    RG_WATCHER_RENDER,
    RG_WATCHER_AUDIO,
    RG_WATCHER_WATER,
    RG_WATCHER_NAV,
    RG_WATCHER_NEARBY,
    RG_WATCHER_NETWORK,
    RG_WATCHER_COUNT
} RgWatcher;

typedef enum {
    RG_CHANGE_LIFE = 1,     // Made, destroyed, made active or inactive, or given another parent. Compare the id.
    RG_CHANGE_MOVED = 2,    // It or an ancestor moved, turned or was scaled.
    RG_CHANGE_TELEPORT = 4, // With MOVED: it jumped, so nothing should blend or sweep from where it was.
    RG_CHANGE_LOOK = 8,     // Its mesh, materials, light, camera, or a setting that is not about physics.
    RG_CHANGE_BODY = 16,    // `settings.physics`, or its mesh.
    RG_CHANGE_SHAPE = 32,   // `shape_weights`.
} RgChange;

// Starts recording the changes in `mask` for this watcher. Objects that already exist count as just made.
void rg_world_watch(RgWorld *world, RgWatcher watcher, unsigned mask);
bool rg_world_is_watched(const RgWorld *world, RgWatcher watcher);
// The slots with changes since the watcher last cleared them, each once. It grows as more is changed.
const RgIndices *rg_world_changed_slots(const RgWorld *world, RgWatcher watcher);
unsigned rg_world_changes(const RgWorld *world, RgWatcher watcher, uint32_t slot);
void rg_world_clear_changes(RgWorld *world, RgWatcher watcher);
