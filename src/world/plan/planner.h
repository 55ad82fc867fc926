// What the files that work out a plan share.
#pragma once
#include "world/components.h"
#include "world/plan.h"

enum { RG_TEXT_SCENE_VERSION = 1 };

// A scene or prefab file, read once. It has a model, or text, or neither if it is broken.
typedef struct {
    const char *path;
    RgModel *model;
    float light_scale;
    bool *driven; // By node: whether a clip or a skin uses its pose. NULL if none does.
    json_t *text; // In the clean form of text_form.c.
} RgSceneFile;

// What a `prefab_file` names: a whole file, or after "#" one of its nodes or keys.
typedef struct {
    RgSceneFile *file; // NULL if it cannot be had, which was reported.
    int32_t node;      // Or -1.
    const char *key;   // In a text file.
} RgPrefab;

// An item while it is worked out.
typedef struct RgDraft {
    RgPlanItem item; // Its pose is without `inner`.
    struct RgDraft *parent, *first_child, *last_child, *next, *previous;
    struct RgDraft *merged_into, *next_in_bucket;
    uint32_t namesakes;            // How many later siblings have its name.
    const char *given_key;         // By an overlay's `add`.
    json_t *values[RG_HOME_PROPS]; // Of its components. NULL for one that no text has touched.
    bool dropped[RG_HOME_PROPS];   // A component was taken away.
    bool from_gltf, driven;
    bool in_level_file; // It is a node of the level's own file, where Blender keeps names unique.
    bool expanded;      // Its `prefab_file` has been acted on.
    bool plain;         // It is known to have none, and no RG_NODE_FIELDS.
    bool hides_props;   // A null among its properties is there to take one away.
    bool removed;
    int32_t index; // In the plan, or -1.
} RgDraft;

typedef struct {
    RgModel *model;
    RgDraft **drafts; // By node.
} RgDraftCast;

// The members of an object in the clean form. Each may be NULL.
typedef struct {
    const char *name, *prefab, *key, *parent;
    json_t *at, *position, *rotation, *scale, *enabled, *removed, *props, *components, *children, *overrides;
} RgCleanFields;

// An entry of the overlay that names a parent.
typedef struct {
    RgDraft *draft;
    const char *key, *wanted;
    RgDraft *parent; // Once it is found.
} RgDraftMove;

typedef struct {
    const RgPlanSource *source;
    RgPlan *plan;
    RgReport *report;
    RgError *err;
    bool failed, names_indexed;
    RgArena scratch;
    RgDraft top;
    RG_ARRAY(RgDraft *) drafts;
    RG_ARRAY(RgDraftCast) casts;
    RG_ARRAY(RgSceneFile *) files;
    RgMap remembered;  // Files, prefabs, meshes, looks and sizes, by a hash of what was asked for.
    RgDraft **buckets; // By the hashes of their keys.
    uint32_t bucket_mask;
    RgMap by_name;
    json_t *changes;          // The overlay's, or NULL.
    uint32_t changes_applied; // To the objects with exactly their keys.
    bool changes_move;        // One of them names a parent.
    RG_ARRAY(RgDraftMove) add_moves;
    double objects, values; // That it has been measured to hold.
    size_t key_bytes;
    uint32_t expanding; // How many prefab files are being placed, one within another.
    RgSceneFile overlay;
} RgPlanner;

// planner.c
// Only the first failure is kept. Returns false.
bool rg_planner_fail(RgPlanner *planner, RgWhere where, const char *format, ...) RG_PRINTF(3, 4);
void rg_planner_lacks(RgPlanner *planner, const RgError *why); // A file cannot be had.
void rg_planner_settle(RgPlanner *planner, RgDraft *draft);    // Gives it and all below it their keys and prefabs.

// files.c
RgSceneFile *rg_planner_open(RgPlanner *planner, const char *path, RgError *err); // Never NULL; `err` if it is broken.
RgSceneFile *rg_planner_find_file(RgPlanner *planner, const char *name, RgWhere where); // NULL once it is reported.
RgPrefab rg_planner_find_prefab(RgPlanner *planner, const char *name, RgWhere where);
// A model that is known by this recipe and is up to date, or NULL. rg_planner_keep takes a reference to a new one.
RgModel *rg_planner_reuse(RgPlanner *planner, uint64_t recipe);
RgModel *rg_planner_keep(RgPlanner *planner, RgModel *model, uint64_t recipe);

// text_form.c. Each checks what a person wrote, and returns a new reference to its clean form or NULL.
json_t *rg_text_scene_clean(const json_t *written, const char *path, bool is_overlay, RgError *err);
json_t *rg_text_scene_read(const char *path, bool is_overlay, RgError *err);

// extent.c: refuses cycles, and nesting that multiplies past the limits, before anything is made.
bool rg_planner_measure(RgPlanner *planner, RgPrefab level);
bool rg_planner_measure_entry(RgPlanner *planner, const json_t *entry, bool adds); // Of the overlay, before it applies.
// A name may lead to another file than when the level's size was taken.
bool rg_planner_measure_late(RgPlanner *planner, RgPrefab prefab, RgWhere where);

// drafts.c
RgDraft *rg_draft_add(RgPlanner *planner, RgDraft *parent, const char *name, const char *file);
void rg_draft_move(RgDraft *draft, RgDraft *parent, RgDraft *before); // With no `before` it goes last.
void rg_draft_add_contents(RgPlanner *planner, RgDraft *parent, RgPrefab prefab);
void rg_draft_expand(RgPlanner *planner, RgDraft *draft); // Acts on its `prefab_file`, once.
RgPose rg_draft_pose(const RgDraft *draft);
// `*props` may be NULL or shared. A name replaces any other spelling of itself.
void rg_props_merge(json_t **props, json_t *more);
const char *rg_props_text(const json_t *props, const char *name); // NULL unless it is there and not blank.
RgWhere rg_draft_where(const RgDraft *draft);

// text_objects.c
RgCleanFields rg_clean_fields(const json_t *object);
RgDraft *rg_draft_from_text(RgPlanner *planner, RgDraft *parent, const RgSceneFile *file, RgCleanFields fields);
void rg_draft_apply(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file, RgCleanFields fields);

// node_fields.c: applies the RG_NODE_FIELDS among the draft's properties, and takes that away.
void rg_draft_apply_node_fields(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file);

// keys.c
void rg_planner_expect(RgPlanner *planner, uint32_t objects); // Makes room for their keys.
void rg_draft_give_key(RgPlanner *planner, RgDraft *draft);
RgDraft *rg_draft_with_key(const RgPlanner *planner, const char *key); // Or NULL.
// The number in a part such as "@3", which names a node or a mesh that has no name of its own. Or -1.
int32_t rg_part_index(const char *part, uint32_t count);

// overlay.c
void rg_overlay_change(RgPlanner *planner, RgDraft *draft); // Applies the entry for its key, if there is one.
void rg_overlay_finish(RgPlanner *planner);                 // Once the level's own objects are settled.

// looks.c
void rg_draft_choose_mesh(RgPlanner *planner, RgDraft *draft); // From its mesh component.
