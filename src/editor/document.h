// A level or a prefab that is being edited: its objects, every change to them, undo, and its files. It needs no
// display, and `redgem scene` uses it as the editor does. docs/editor-files.md has the rules. One thread at a time.
//
// Each change shows in the document's world when the call returns, and is one undo step unless a group is open. One
// that fails fills `err` and changes nothing.
#pragma once
#include "game/sim.h"
#include "world/components.h"
#include "world/terrain.h"

typedef struct RgDoc RgDoc;

// Names one object for as long as the document is open: through renaming, moving, saving, and deleting and undoing.
// Ids are small numbers, so an array can be indexed by them. 0 is no object, or as a parent the top.
typedef uint32_t RgDocId;
typedef RgIndices RgDocIds;

// Opening.

typedef enum {
    RG_DOC_OVERLAY, // A glTF level that has a .blend source or an overlay already: its own file is never written.
    RG_DOC_GLTF,    // Saved in place.
    RG_DOC_TEXT,    // Saved in place. It has one object at the top, and whatever is put "at the top" goes under that.
} RgDocKind;

typedef struct {
    bool in_place; // A glTF file is edited itself, whatever source or overlay it has.
    bool create;   // A scene file that does not exist starts empty. A folder with no level always does.
} RgDocOptions;

// `path` is a game's folder, a level, an overlay or a prefab file. Nothing is written until it is saved.
// `options` may be NULL. `report` outlives the document, and gets what is wrong with the level.
RgDoc *rg_doc_open(const char *path, const RgDocOptions *options, RgReport *report, RgError *err);
void rg_doc_close(RgDoc *doc); // Ignores NULL. It leaves the autosave: see rg_doc_discard_autosave.

RgDocKind rg_doc_kind(const RgDoc *doc);
const char *rg_doc_path(const RgDoc *doc);      // Of the level.
const char *rg_doc_save_path(const RgDoc *doc); // That, or its overlay.
RgGame *rg_doc_game(const RgDoc *doc);
// The level as it is now, with no script running. Draw it and query it, but change it only through the document. Its
// physics is left unsynced: call rg_physics_sync before asking that anything.
RgSim *rg_doc_sim(const RgDoc *doc);
RgWorld *rg_doc_world(const RgDoc *doc);
uint64_t rg_doc_revision(const RgDoc *doc);      // Rises with every change.
uint64_t rg_doc_tree_revision(const RgDoc *doc); // Rises with every change but of poses and of terrains' ground.

// Objects. Each of these takes any id, and gives 0, NULL or false for one that does not exist now.

uint32_t rg_doc_count(const RgDoc *doc);
RgDocId rg_doc_at(const RgDoc *doc, uint32_t index); // In the hierarchy's order, each before its children.
// Its name, local pose, switch, properties as written, `parent` and `end` as indices. Valid until the next change.
const RgPlanItem *rg_doc_item(const RgDoc *doc, RgDocId id);
bool rg_doc_exists(const RgDoc *doc, RgDocId id);
RgDocId rg_doc_parent(const RgDoc *doc, RgDocId id);
RgDocId rg_doc_first_child(const RgDoc *doc, RgDocId id); // Of 0: the first at the top.
RgDocId rg_doc_next_sibling(const RgDoc *doc, RgDocId id);
bool rg_doc_is_under(const RgDoc *doc, RgDocId id, RgDocId ancestor); // Or is that one itself.
// It comes from a prefab that an ancestor names. It can be changed, copied and deleted, but keeps its parent and its
// order. In a file that is saved in place it takes no new children.
bool rg_doc_is_part(const RgDoc *doc, RgDocId id);

RgObjectId rg_doc_object(const RgDoc *doc, RgDocId id); // In rg_doc_world. It may differ after the next change.
RgDocId rg_doc_id_of(const RgDoc *doc, RgObjectId object);
// By its path of names, such as "Street/Lamp#2", or by a name that only one object has.
RgDocId rg_doc_find(const RgDoc *doc, const char *name, RgError *err);
char *rg_doc_path_of(const RgDoc *doc, RgDocId id); // That path. The caller frees it.

// Changing objects. Those that take many ids do the work once, so prefer them to a loop.

// These touch only the one object, so a drag may call them each frame for any number.
bool rg_doc_set_pose(RgDoc *doc, RgDocId id, const RgPose *local, RgError *err);
bool rg_doc_set_world_pose(RgDoc *doc, RgDocId id, const RgPose *pose, RgError *err); // As rg_transform_pose gives it.
bool rg_doc_set_degrees(RgDoc *doc, RgDocId id, RgVec3 degrees, RgError *err);
RgVec3 rg_doc_degrees(const RgDoc *doc, RgDocId id); // Its local rotation, as it was typed if it was.

bool rg_doc_rename(RgDoc *doc, RgDocId id, const char *name, RgError *err);
bool rg_doc_set_enabled(RgDoc *doc, const RgDocId *ids, uint32_t count, bool enabled, RgError *err);
// Any custom property; the engine's own are checked. A NULL `value` takes it away. Values are copied.
bool rg_doc_set_prop(RgDoc *doc, const RgDocId *ids, uint32_t count, const char *name, const json_t *value,
                     RgError *err);

// Components: the types of world/components.h, with the fields that rg_component_fields lists.

bool rg_doc_has_component(const RgDoc *doc, RgDocId id, const RgComponentType *type);
// With its defaults. A Script or a Sound starts with an empty name.
bool rg_doc_add_component(RgDoc *doc, const RgDocId *ids, uint32_t count, const RgComponentType *type, RgError *err);
bool rg_doc_remove_component(RgDoc *doc, const RgDocId *ids, uint32_t count, const RgComponentType *type, RgError *err);

// The name of each of its mesh's materials, once, from index 0. NULL past the last.
const char *rg_doc_material(const RgDoc *doc, RgDocId id, uint32_t index);

typedef struct {
    const RgComponentType *type;
    const char *name;     // RgComponentField's.
    const char *material; // For a MeshRenderer. NULL reads the first material, and sets them all.
} RgDocField;

// Its value now, as rg_prop_read gives it: a new reference, which is JSON null while it is unset. A texture that is
// packed in a model reads as RG_DOC_PACKED_TEXTURE. NULL if there is no such object or field.
json_t *rg_doc_field(const RgDoc *doc, RgDocId id, RgDocField field);
// Adds the component to those that lack it. A NULL `value` gives the field its default, or what its model has.
bool rg_doc_set_field(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocField field, const json_t *value,
                      RgError *err);

#define RG_DOC_PACKED_TEXTURE "(in the model)"

// Making, moving and deleting objects. Where ids include an object's ancestor, the object is only carried along.

typedef struct {
    const char *name;   // Such as "point_light".
    const char *label;  // For a menu, and the object's name.
    const char *group;  // "", "Shapes", "Lights" or "Effects".
    const char *fields; // A text scene's object.
} RgDocPreset;

// empty, cube, sphere, capsule, cylinder, cone, plane, quad, sun, point_light, spot_light, camera, environment,
// terrain, water and particles. Ends with no name.
extern const RgDocPreset rg_doc_presets[];

// All zeroes is last at the top, at its origin.
typedef struct {
    RgDocId parent;
    const RgPoint *position; // In the world. May be NULL.
    const char *name;        // NULL takes its own, with a number if another object has that.
} RgDocPlace;

RgDocId rg_doc_create(RgDoc *doc, const char *preset, RgDocPlace place, RgError *err);
RgDocId rg_doc_add(RgDoc *doc, const json_t *fields, RgDocPlace place, RgError *err); // A text scene's object.
// An instance of a model or a text scene in the game, named as `prefab_file` takes it.
RgDocId rg_doc_add_prefab(RgDoc *doc, const char *name, RgDocPlace place, RgError *err);
// Brings in a glTF file from anywhere. A glTF document takes all of it into itself. For the others it is packed into
// prefabs/ at once, and an instance is added. Appends the new top objects to `made`, which may be NULL, as below.
bool rg_doc_import(RgDoc *doc, const char *path, RgDocPlace place, RgDocIds *made, RgError *err);

bool rg_doc_duplicate(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocIds *made, RgError *err);
// Text for the clipboard, which any level of the same game can paste. The caller frees it. NULL with no objects.
char *rg_doc_copy(RgDoc *doc, const RgDocId *ids, uint32_t count);
// They keep their places in the world.
bool rg_doc_paste(RgDoc *doc, const char *text, RgDocId parent, RgDocIds *made, RgError *err);

// A glTF file that is saved in place drops what only its deleted objects used, so no other file may name its meshes.
// These are the copied objects whole, to paste wherever their model is not open.
typedef struct RgDocParcel RgDocParcel;

RgDocParcel *rg_doc_parcel(RgDoc *doc, const RgDocId *ids, uint32_t count,
                           const char *text); // NULL if `text` is enough.
void rg_doc_parcel_free(RgDocParcel *parcel);
// As rg_doc_paste, but imports the parcel, which may be NULL, if it was made with this text and is needed here.
bool rg_doc_paste_parcel(RgDoc *doc, const RgDocParcel *parcel, const char *text, RgDocId parent, RgDocIds *made,
                         RgError *err);

bool rg_doc_delete(RgDoc *doc, const RgDocId *ids, uint32_t count, RgError *err);
// Reorders and reparents: puts them under `parent` in front of its child `before`, or last if that is 0. They keep
// their places in the world.
bool rg_doc_move(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocId parent, RgDocId before, RgError *err);
// Writes them to a new file in prefabs/ at once, and puts an instance of it in their place, which is returned.
// `name` has no folder or ending. Undoing brings the objects back and leaves the file.
RgDocId rg_doc_make_prefab(RgDoc *doc, const RgDocId *ids, uint32_t count, const char *name, RgError *err);

// Terrain. One dab of a brush; a stroke is a group of them. Its pictures are written when the document is saved.
bool rg_doc_sculpt(RgDoc *doc, RgDocId terrain, const RgBrush *brush, RgError *err);

// Undo.

// All changes until the matching end are one step, such as a drag. Groups nest, and the outermost gives the name. One
// that changed nothing leaves no step.
void rg_doc_begin(RgDoc *doc, const char *name);
void rg_doc_end(RgDoc *doc);
void rg_doc_cancel(RgDoc *doc); // Ends the innermost group, and takes back what it changed.
// Each first ends any open group. False if there is no such step.
bool rg_doc_undo(RgDoc *doc);
bool rg_doc_redo(RgDoc *doc);
const char *rg_doc_undo_name(const RgDoc *doc); // NULL if there is none.
const char *rg_doc_redo_name(const RgDoc *doc);

// Files.

bool rg_doc_is_dirty(const RgDoc *doc);
// Writes all its files or none, and keeps the edits and the undo steps either way. It refuses to replace what changed
// on disk, unless `overwrite`: ask first when rg_doc_poll says RG_DOC_CONFLICT.
bool rg_doc_save(RgDoc *doc, bool overwrite, RgError *err);
bool rg_doc_revert(RgDoc *doc, RgError *err); // Takes what is on disk, and drops the edits and the undo steps.

typedef enum {
    RG_DOC_UNCHANGED,
    RG_DOC_RELOADED, // The level or a file that it uses changed, and shows now, under any unsaved edits.
    RG_DOC_BROKEN,   // It changed and cannot be read. That was reported, and the last good version stays.
    RG_DOC_CONFLICT, // Both it and the document changed. Said each time, until a save with `overwrite` or a revert.
} RgDocDisk;

// Looks at its files' stamps: call it about once a second, or when a watcher fires. It waits while a group is open.
RgDocDisk rg_doc_poll(RgDoc *doc);

// Keeps unsaved work in the user's data folder. It does nothing if nothing changed since the last call.
bool rg_doc_autosave(RgDoc *doc, RgError *err);
bool rg_doc_can_recover(const RgDoc *doc);     // An earlier run left unsaved work. Ask just after opening.
bool rg_doc_recover(RgDoc *doc, RgError *err); // Brings it back, still unsaved.
void rg_doc_discard_autosave(RgDoc *doc);      // When the user gives the work up. Saving does this too.

// Play.

// A new simulation of the level as it is now, unsaved terrain included, with its scripts started. The document owns it,
// and the caller steps it. Changes to the document reach it as a live reload would, and undo stops at its start.
// `report` outlives the play.
RgSim *rg_doc_play(RgDoc *doc, const RgSimOptions *options, RgReport *report, RgError *err);
RgSim *rg_doc_playing(const RgDoc *doc); // Or NULL.
bool rg_doc_edited_in_play(const RgDoc *doc);
void rg_doc_stop(RgDoc *doc, bool keep_edits); // Destroys the simulation. Edits that are kept stay undo steps.
// Between the document's objects and the playing world's. One that a script made has no id.
RgObjectId rg_doc_play_object(const RgDoc *doc, RgDocId id);
RgDocId rg_doc_play_id_of(const RgDoc *doc, RgObjectId object);
// The level as it is now, for a bake or a check. The caller frees it. Give the world that it goes in the unsaved
// terrain first, with rg_doc_lend_terrain; that world must not outlive the document.
RgPlan *rg_doc_plan(RgDoc *doc, RgReport *report, RgError *err);
void rg_doc_lend_terrain(const RgDoc *doc, RgWorld *world);
