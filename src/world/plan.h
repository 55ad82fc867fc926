// The objects that a scene file describes, with its prefabs, overrides and overlay worked out: what a world is made
// from, and what a reload compares. Loading one touches no world, so any thread may. It never changes once loaded.
#pragma once
#include "asset/model.h"
#include "base/stamp.h"

typedef struct {
    // Its path of names before any overlay moved or renamed it, such as "Street/Lamp#2/Bulb". "#2" is the second of
    // that name, and a backslash goes before a name's own "/", "#" or backslash. Unique in the plan.
    const char *key;
    uint64_t key_hash; // With the seed 0.
    const char *name;
    const char *file; // That describes it.
    int32_t parent;   // An earlier item, or -1.
    uint32_t end;     // Its descendants are the items between it and this one.
    RgPose pose;      // Relative to the parent.
    // If it became the root of a prefab file: the pose that the root has there, which `pose` includes. Or NULL.
    const RgPose *inner;
    json_t *props; // As they were written. Or NULL.
    bool enabled;

    RgModel *model;         // That its mesh or its node is in. Or NULL.
    const RgMesh *mesh;     // Or NULL.
    int32_t node;           // Or -1.
    int32_t cast;           // That its joints are found in, or -1.
    RgModel *look;          // If its materials are changed: a model with one for each primitive, and their pictures.
    const RgLight *light;   // Or NULL.
    const RgCamera *camera; // Or NULL.
    float light_scale;      // For the lights of its glTF file, or 0 if it is from a text scene.

    // Where it came from, for an editor.
    int32_t own_node;    // The node of the level's own file that it is, or -1.
    const char *at;      // Its place in the level's own text, such as "objects.lamp.children[0]". Or NULL.
    json_t *mesh_values; // The fields of its MeshRenderer that are not properties. Or NULL.
    uint32_t ordinal;    // Among its siblings as the files have them, counting those that are removed.
    bool is_host;        // Its `prefab_file` was placed.
    bool hands_down;     // Its first child is that file's root, and took its properties.
    bool in_prefab;      // An ancestor's `prefab_file` brought it.
} RgPlanItem;

// One use of a model that has clips or skins.
typedef struct {
    RgModel *model;
    int32_t *items; // By node; -1 for one that is left out.
} RgPlanCast;

typedef struct {
    const char *path;
    RG_ARRAY(RgPlanItem) items; // Each before its children.
    RG_ARRAY(RgPlanCast) casts;
    RG_ARRAY(RgModel *) models; // All that it uses, each retained once.
    RgStampedFiles files;       // All that it read or looked for.
    bool incomplete;            // A file that it names is missing or broken. That was reported.
    float text_light_scale;     // For the lights of text scenes, if `light_units` is "auto".
    RgArena arena;
} RgPlan;

typedef RG_ARRAY(RgModel *) RgModels;

// How much a level holds before its overlay, and the files that this was told from. It starts as all zeroes.
typedef struct {
    double objects, values;
    RgStampedFiles files;
} RgPlanSize;

typedef struct {
    const char *game; // The folder that files are named from.
    const char *path; // A .glb, .gltf or .json scene; or with `as_prefab`, a name as `prefab_file` takes it.
    bool as_prefab;   // The plan is one object that has that prefab.
    // Each is shared in place of reading its files again, unless they changed or `saved` names one. May be NULL.
    const RgModels *known;
    const char *saved;
    // Fails if any file that it names is missing or broken, rather than going on without it.
    bool strict;
    // For an editor: these stand in for what is on disk. Each may be NULL.
    RgModel *model;
    const json_t *text, *overlay; // `text` is from rg_plan_check_text.
    const json_t *clean_overlay;  // From rg_plan_check_overlay, in place of `overlay`.
    RgPlanSize *size;             // Kept between loads of one `model` or `text`, which is then measured only once.
    json_t *followed;             // Gets, for each key of the overlay that is not exact, the key that it meant.
} RgPlanSource;

// What it can do without goes to `report`.
RgPlan *rg_plan_load(const RgPlanSource *source, RgReport *report, RgError *err);
void rg_plan_free(RgPlan *plan); // Ignores NULL.

// A text scene as it was written, checked once for any number of loads. A new reference, or NULL.
json_t *rg_plan_check_text(const json_t *written, const char *path, RgError *err);
json_t *rg_plan_check_overlay(const json_t *written, const char *path, RgError *err);
// The same for one entry of an overlay: of its "change" at `key`, or with no key of its "add" at `index`.
json_t *rg_plan_check_entry(const json_t *overlay, const json_t *entry, const char *path, const char *key, size_t index,
                            RgError *err);
bool rg_plan_key_is_given(const char *key); // An overlay's `add` gave it, or the key that it starts with.
// Takes the next name of a key, unescaped, and advances `*rest`. The caller frees it. NULL at the end.
char *rg_key_next(const char **rest, uint32_t *occurrence);

// A node's custom property that holds what glTF cannot: the fields of a text scene's object, and their version.
#define RG_NODE_FIELDS "redgem_object"

bool rg_plan_is_scene_file(const char *path); // By its name: glTF or text.
bool rg_plan_is_text(const char *path);
// Where the overlay of a glTF scene is, or would be. The caller frees it.
char *rg_plan_overlay_path(const char *scene_path);
// A JSON Schema of text scenes and overlays, as a new reference.
json_t *rg_plan_json_schema(void);
// Turns a file's intensities into linear light, from whether any is too bright to be unitless.
float rg_guess_light_scale(const RgLight *lights, uint32_t count);

#define RG_PHYSICAL_LIGHT_SCALE (1.0F / 683) // Lumens in a watt. Blender's exporter multiplies by it.
