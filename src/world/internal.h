// The world's storage, for the files of world/ alone.
#pragma once
#include "world/debug_lines.h"
#include "world/environment.h"
#include "world/instance.h"
#include "world/light_volumes.h"
#include "world/material.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/region.h"
#include "world/scatter.h"
#include "world/scene.h"
#include "world/terrain.h"
#include "world/ui_element.h"
#include "world/water/state.h"

// What moving an object touches, kept apart from the rest so that many fit in the cache. Slot 0 means none.
typedef struct {
    RgPose local;
    uint32_t generation; // Rises when the object is made and when it is destroyed, so it is odd while it lives.
    uint32_t parent, first_child, last_child, next, previous;
    bool stale; // Its entry in `affines` is out of date, and then so are its descendants'.
    uint8_t changes[RG_WATCHER_COUNT];
} RgLink;

typedef struct {
    RgObject object;
    char *owned_name;
    uint32_t next_named, previous_named; // A ring of the objects whose names hash alike, earliest first.
    uint32_t copy;                       // While spawning: the slot of its copy.
    struct RgAnimator *animator;         // If it is the root or a bone of a rig.
    bool owns_scatter;                   // Or once did.
    bool is_player;                      // Or once was: it is among the world's `players`.
    bool waiting;                        // It is inactive until the rest of its region has arrived.
} RgSlot;

typedef struct RgAnimation RgAnimation;
typedef struct RgRegions RgRegions;

struct RgWorld {
    RG_ARRAY(RgLink) links;
    RG_ARRAY(RgAffine) affines;
    RG_ARRAY(RgSlot) slots;
    RgIndices free_slots;
    RgMap first_named;
    uint64_t next_order;
    RgObjectSettings default_settings;
    json_t *no_props;

    RgIndices changed[RG_WATCHER_COUNT];
    uint8_t watched[RG_WATCHER_COUNT];

    RG_ARRAY(RgScene *) scenes;
    RgMap scene_by_model;
    RgSceneInstances instances;
    uint32_t level_serial, last_family, last_material_birth;
    float text_light_scale; // The level's.
    RG_ARRAY(RgWorldMaterial) materials;
    RgIndices free_materials;
    bool materials_changed; // Some came, went or had a property set since the water last looked.
    RgWater *water;         // NULL while no material is water.
    double water_clock;
    RgAnimation *animation;
    RgObjectIds cameras; // Every object that was given one; some may be gone.
    RgObjectId chosen_camera;

    RgEnvironment environment;
    json_t *environment_props, *environment_overrides;
    RgEmitters emitters;
    RgMap emitter_by_slot;
    uint64_t emitters_made;
    uint32_t particle_count;
    struct {
        RgTerrains list;
        uint64_t serial, layers_serial;
        RgTerrainPreload *preload;
    } terrains;
    struct {
        RgScatters list;
        uint64_t last_id;
        uint32_t copy_count; // Those that are still to be sown too.
        bool defers;
    } scatters;
    RgRegions *regions;  // NULL until there is one.
    RgObjectIds players; // Some may be gone.
    const char *level_name;
    RgWorldLight light;
    RgDebugLines debug_lines;
    const char *game_folder;
    RgReport *report;
};

static inline RgObjectId rg_id_of(const RgWorld *world, uint32_t slot) {
    return (RgObjectId){slot, world->links.items[slot].generation};
}

static inline RgObject *rg_object_at(const RgWorld *world, uint32_t slot) {
    return &world->slots.items[slot].object;
}

// As rg_object_next_under. With `skip_children` it passes over those of `at`.
static inline uint32_t rg_slot_next_under(const RgWorld *world, uint32_t root, uint32_t at, bool skip_children) {
    const RgLink *links = world->links.items;
    if (!skip_children && links[at].first_child) return links[at].first_child;
    while (at != root && !links[at].next) at = links[at].parent;
    return at == root ? 0 : links[at].next;
}

static inline void rg_world_mark(RgWorld *world, uint32_t slot, unsigned changes) {
    uint8_t *recorded = world->links.items[slot].changes;
    for (int watcher = 0; watcher < RG_WATCHER_COUNT; watcher++) {
        unsigned wanted = changes & world->watched[watcher];
        if (wanted && !recorded[watcher]) RG_PUSH(world->changed[watcher], slot);
        recorded[watcher] |= (uint8_t)wanted;
    }
}

// Makes an object with no check of the limits.
RgObject *rg_object_add(RgWorld *world, const char *name, uint32_t parent);
bool rg_world_has_room(const RgWorld *world, uint32_t more_objects, RgWhere where, RgError *err);
void rg_world_empty(RgWorld *world); // Of objects and instances.
void rg_object_refresh_active(RgWorld *world, uint32_t root);
void rg_transform_invalidate(RgWorld *world, uint32_t root);

void rg_names_add(RgWorld *world, uint32_t slot);
void rg_names_remove(RgWorld *world, uint32_t slot);
void rg_cameras_add(RgWorld *world, RgObjectId id);

// Starts over from the defaults, then takes the properties of `source`, which may be NULL, and the overrides.
void rg_environment_load(RgWorld *world, RgObject *source);
void rg_environment_reapply_overrides(RgWorld *world);

// Gives the object an emitter, sets it up again, or takes it away, as its properties now say.
void rg_emitter_refresh(RgWorld *world, const RgObject *object);
bool rg_emitter_set_prop(RgWorld *world, const RgObject *object, const RgProp *prop, const json_t *value, RgError *err);
void rg_emitter_configure(RgEmitter *emitter, RgParticlePreset preset, const json_t *props, RgWhere where,
                          RgReport *report);
void rg_emitters_clear(RgWorld *world);

void rg_regions_notice(RgWorld *world, const RgObject *object); // When its `region` or its `tag` may be new.
void rg_regions_clear(RgWorld *world);
void rg_regions_free(RgWorld *world); // After that.

void rg_scatters_release_owner(RgWorld *world, RgObjectId owner);
void rg_scatters_follow_templates(RgWorld *world); // After a reload.
void rg_scatters_clear(RgWorld *world);

void rg_terrain_copy(RgWorld *world, RgObjectId original, RgObject *copy);
void rg_terrain_remove(RgWorld *world, RgObject *object);

RgScene *rg_scene_of(const RgWorld *world, const RgModel *model); // NULL if it has no users.
// Gives a newer version of a file the indices of the old one's materials, and what scripts changed in them.
void rg_scene_succeed(RgWorld *world, RgScene *old, RgScene *fresh);

void rg_materials_succeed(RgWorld *world, RgScene *old, RgScene *fresh);
// Takes the own materials from `before`, which is how the object was until it was given another mesh or look.
void rg_materials_carry_own(RgWorld *world, RgObject *before, RgObject *object);
void rg_materials_load(RgWorld *world, RgScene *scene);
void rg_materials_unload(RgWorld *world, RgScene *scene);
void rg_materials_copy_own(RgWorld *world, const RgObject *original, RgObject *copy);
void rg_materials_release_own(RgWorld *world, RgObject *object);

RgAnimation *rg_animation_create(void);
void rg_animation_destroy(RgAnimation *animation); // Once every scene is unloaded.
// `objects` has an id, or none, for each node of the scene's model. An animator that they have already goes on playing
// if its bones and clips are still the same.
void rg_animation_start(RgWorld *world, RgScene *scene, const RgObjectId *objects);
// Gives the `copy` of each rig from `root` down an animator of its own.
void rg_animation_copy(RgWorld *world, uint32_t root);
void rg_animation_stop(RgWorld *world, const RgScene *scene);
