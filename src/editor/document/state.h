// What the files of the document share.
//
// A document is its base, which is the level's file as it was read, and edits in the terms of an overlay. The plan
// loader puts the two together, so the editor shows what a game would load. Saving leaves both as they are, which is
// why undo reaches past it.
#pragma once
#include "base/file.h"
#include "editor/document.h"
#include "world/instance.h"

// Each is a JSON object from keys to entries. Null marks one that is gone, so that undoing keeps the order.
typedef enum { RG_EDITS_ADD, RG_EDITS_CHANGE, RG_EDITS_REMOVE, RG_EDITS_ORDER, RG_EDITS_COUNT } RgEditsSection;

typedef struct {
    json_t *written, *clean;
} RgCheckedEntry;

typedef RG_ARRAY(RgCheckedEntry) RgCheckedEntries; // In the order of a section's keys.

typedef struct {
    RgModel *model;         // Or else:
    json_t *text, *checked; // As it was written, and from rg_plan_check_text.
    json_t *overlay;        // As it was read, for the members that are not edits.
    json_t *edits[RG_EDITS_COUNT];
    RgCheckedEntries checked_entries[RG_EDITS_CHANGE + 1];
    json_t *checked_changes;
    bool changes_unordered;
    RgPlanSize size;
} RgDocContent;

// A terrain's heights or paint, once they have been sculpted.
typedef struct {
    char *name, *path;
    bool is_paint, unsaved;
    int columns, rows;
    uint8_t *values;
    uint64_t stamp; // Of its file, when it was last read or written.
    bool copied;    // The clipboard may name it, so it is saved even if no terrain here has it.
} RgGround;

// Holds the value that the document does not have now. Undoing and redoing both swap the two.
typedef struct {
    enum { RG_RECORD_ENTRY, RG_RECORD_POSE, RG_RECORD_PROP, RG_RECORD_MODEL, RG_RECORD_GROUND } kind;
    RgEditsSection section;
    char *key;
    json_t *entry;
    RgPose pose;
    json_t *prop; // Its name, and its value if it has one.
    RgModel *model;
    RgGround *ground;
    RgTerrainRect rect;
    uint8_t *values;
    uint64_t subject; // Hashes what a pose or a ground record is about.
} RgRecord;

typedef struct {
    char *name;
    uint64_t serial;
    RG_ARRAY(RgRecord) records;
} RgStep;

struct RgDoc {
    RgDocKind kind;
    RgGame *game;
    char *path, *save_path;
    RgReport *report;
    RgDocContent content;
    RgMap own_text; // The hashed keys of a text scene's objects that are written once, and so can move.

    RgSim *sim, *play;
    RgSceneInstance *level;
    RgMap id_by_key;
    RG_ARRAY(int32_t) item_of;  // By id, or -1.
    RG_ARRAY(uint64_t) hash_of; // The hashes of the keys, by item.
    RgDocIds id_of;             // By item.
    uint64_t revision, tree_revision;

    RG_ARRAY(RgStep) steps;
    uint32_t done, play_start; // Counts of steps.
    RgStep open;
    RgIndices groups; // Where each starts among the open step's records.
    RgMap recorded;   // From a subject to its latest record there.
    bool unshown;     // Something was put since the last plan.
    uint64_t last_serial, saved_serial;

    RG_ARRAY(RgGround *) grounds;
    RgTerrainPreload *lender;

    uint64_t level_stamp, overlay_stamp, broken_stamp;
    bool base_left_disk; // It was saved over, or imported into.
    bool wrote_autosave;
    uint64_t autosaved_revision;
};

static inline RgPlan *rg_doc_level_plan(const RgDoc *doc) {
    return doc->level->plan;
}

static inline const RgPlanItem *rg_doc_items(const RgDoc *doc) {
    return doc->level->plan->items.items;
}

static inline RgDocId rg_doc_id_of_item(const RgDoc *doc, const RgPlanItem *item) {
    return doc->id_of.items[item - rg_doc_items(doc)];
}

static inline json_t *rg_doc_entry(const RgDoc *doc, RgEditsSection section, const char *key) {
    json_t *entry = json_object_get(doc->content.edits[section], key);
    return json_is_null(entry) ? NULL : entry;
}

// content.c
void rg_content_set_overlay(RgDocContent *content, const json_t *overlay); // Splits it into edits. May be NULL.
json_t *rg_content_overlay(const RgDocContent *content);                   // Joins them again, as a new reference.
void rg_content_follow_keys(RgDocContent *content, const json_t *followed);
void rg_content_free(RgDocContent *content);
RgPlan *rg_doc_load_plan(const RgDoc *doc, RgPlanSource source, RgReport *report, RgError *err); // With no edits.
RgPlan *rg_doc_load_edited_plan(RgDoc *doc, RgPlanSource source, RgReport *report, RgError *err);
bool rg_doc_replan(RgDoc *doc, json_t *followed, RgError *err); // Has the worlds follow the content.

// checked.c
json_t *rg_content_checked_overlay(RgDocContent *content, const char *path, RgError *err); // A new reference.
void rg_content_forget_checks(RgDocContent *content); // Once a section has lost a key.

// open.c. Takes the content, and keeps the old one if this cannot be loaded.
bool rg_doc_take_content(RgDoc *doc, RgDocContent content, bool keeps_history, RgError *err);

// objects.c
RgDocId rg_doc_id_of_key(const RgDoc *doc, const char *key); // Whether or not it exists now. 0 if it never has.
RgDocId rg_doc_give_id(RgDoc *doc, const char *key);
void rg_doc_index_items(RgDoc *doc);
const RgPlanItem *rg_doc_need(const RgDoc *doc, RgDocId id, RgError *err);
RgWhere rg_doc_where(const RgDoc *doc, const RgPlanItem *item);
RgAffine rg_doc_affine(const RgDoc *doc, RgDocId id); // In the world. The identity for 0.
// Those that exist and have no ancestor among them, in the hierarchy's order. The caller frees the items.
RgDocIds rg_doc_topmost(const RgDoc *doc, const RgDocId *ids, uint32_t count);
char *rg_key_append(const char *above, const char *name, uint32_t occurrence); // `above` may be "".
// Its path of present names from its ancestor `from`, or from the top if that is NULL. The caller frees it.
char *rg_items_path(const RgPlanItem *items, const RgPlanItem *item, const RgPlanItem *from);
char *rg_doc_name_in_game(const RgDoc *doc, const char *path);

// history.c. The first three need an open group.
void rg_doc_put(RgDoc *doc, RgEditsSection section, const char *key, json_t *entry); // Takes it. NULL removes.
void rg_doc_put_model(RgDoc *doc, RgModel *model);                                   // Takes it.
RgRecord *rg_doc_record_once(RgDoc *doc, uint64_t subject); // NULL if the innermost group has one for it.
// Ends the group that a change opened: shows it if `ok` and it loads, and else takes it back. Returns which.
bool rg_doc_finish(RgDoc *doc, bool ok, RgError *err);
bool rg_doc_show(RgDoc *doc, RgError *err); // What has been put so far.
void rg_doc_end_groups(RgDoc *doc);
void rg_doc_forget_history(RgDoc *doc);
void rg_doc_forget_poses(RgDoc *doc); // And properties: those that were recorded are of a base that is gone.
void rg_doc_mark_saved(RgDoc *doc);
void rg_doc_drop_steps_after(RgDoc *doc, uint32_t count);

// values.c
void rg_doc_patch(RgDoc *doc, const RgPlanItem *item, json_t *patch);    // Takes the fields, and merges them in.
void rg_doc_swap_prop(RgDoc *doc, const RgPlanItem *item, json_t *prop); // With the item's and its object's.
void rg_doc_show_pose(RgDoc *doc, const RgPlanItem *item, const RgPose *pose);
bool rg_doc_put_prop(RgDoc *doc, RgDocId id, const char *name, const json_t *value, RgError *err);
bool rg_doc_check_value(const RgProp *row, const json_t *value, RgWhere where, RgError *err);

// tree.c
bool rg_doc_release_parts(RgDoc *doc, RgDocId host, RgError *err); // Before it is given another prefab.
RgDocId rg_doc_real_parent(const RgDoc *doc, RgDocId parent);
bool rg_doc_can_delete(const RgDoc *doc, const RgDocIds *tops, RgError *err);
bool rg_doc_takes_children(const RgDoc *doc, RgDocId parent, RgError *err);
// Records a text scene's object and its children, and returns the id that it will have. It needs an open group.
RgDocId rg_doc_put_object(RgDoc *doc, const json_t *fields, RgDocId parent);
char *rg_doc_free_name(const RgDoc *doc, const char *wanted, RgMap *taken); // `taken` starts empty, and is kept up.

// ground.c
static inline size_t rg_ground_value_size(bool is_paint) {
    return is_paint ? sizeof(RgTerrainPaint) : sizeof(uint16_t);
}

RgGround *rg_doc_add_ground(RgDoc *doc, const char *name, bool is_paint, int columns, int rows); // All zeroes.
void rg_doc_swap_ground(RgDoc *doc, RgRecord *record);
void rg_doc_show_ground(RgDoc *doc, RgGround *ground, RgTerrainRect rect);
bool rg_doc_uses_ground(const RgDoc *doc, const RgGround *ground);
// Gives each terrain at or under `tops` a copy of the pictures that are this level's, named for `file`, and writes
// those. Appends their paths. It needs an open group.
bool rg_doc_give_grounds_to(RgDoc *doc, const RgDocIds *tops, const char *file, RgTexts *written, RgError *err);
void rg_doc_drop_grounds(RgDoc *doc); // After the history.

// play.c
RgSceneInstance *rg_doc_played_level(const RgDoc *doc); // NULL unless this level is the one that plays.

// fold_text.c
void rg_doc_find_own_text(RgDoc *doc);
json_t *rg_doc_fold_text(const RgDoc *doc, RgError *err); // The base with the edits in it.

// fold_gltf.c. The same, as a file's bytes. With `roots` it is a .glb of those alone, as seen from `frame`.
bool rg_doc_fold_gltf(RgDoc *doc, const RgDocIds *roots, const RgAffine *frame, RgBytes *out, RgError *err);
bool rg_doc_sets_light_units(const RgDoc *doc); // So they are not told from the lights.

// prefabs.c
bool rg_doc_import_model(RgDoc *doc, const RgModel *model, RgDocPlace place, RgDocIds *made, RgError *err);

// save.c
bool rg_doc_write_ground(RgGround *ground, RgError *err);
bool rg_doc_write_new_file(const char *path, RgBytes bytes, RgError *err); // Whole and on the disk, or not at all.
