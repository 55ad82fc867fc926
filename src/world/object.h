// One object's life, family and properties. Unless a comment says otherwise, an id must name an object that exists.
#pragma once
#include "world/world.h"

bool rg_object_exists(const RgWorld *world, RgObjectId id);
const RgObject *rg_object_get(const RgWorld *world, RgObjectId id); // NULL for a stale id.
// For changing its mesh, light, camera, shape weights or settings in place. `changes` are RgChange bits.
RgObject *rg_object_edit(RgWorld *world, RgObjectId id, unsigned changes);
RgWhere rg_object_where(const RgObject *object); // Its file and name, for a message.

// An empty object at its parent's origin; `parent` may be no object. Fails past the limits in world.h.
RgObjectId rg_object_create(RgWorld *world, const char *name, RgObjectId parent, RgError *err);
// A copy of any object with its descendants and their animations, with no parent, where the original stands.
// The copy is enabled and is not a prefab. It takes the slots of destroyed objects before any new ones.
RgObjectId rg_object_spawn(RgWorld *world, RgObjectId original, RgError *err);
// With its descendants, at once. Ignores a stale id.
void rg_object_destroy(RgWorld *world, RgObjectId id);
void rg_object_rename(RgWorld *world, RgObjectId id, const char *name);
void rg_object_set_enabled(RgWorld *world, RgObjectId id, bool enabled);

// Each gives no object at the end.
RgObjectId rg_object_parent(const RgWorld *world, RgObjectId id);
RgObjectId rg_object_first_child(const RgWorld *world, RgObjectId id);
RgObjectId rg_object_next_sibling(const RgWorld *world, RgObjectId id);
// Walks a subtree, parents first:
//   for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at))
RgObjectId rg_object_next_under(const RgWorld *world, RgObjectId root, RgObjectId at);
// `parent` may be no object. Refuses a cycle. With `stay` it keeps its place in the world, else its local pose.
bool rg_object_set_parent(RgWorld *world, RgObjectId id, RgObjectId parent, bool stay, RgError *err);

bool rg_object_has_tag(const RgObject *object, const char *tag);
// Sets any custom property. One of the engine's own is checked and takes effect.
bool rg_object_set_prop(RgWorld *world, RgObjectId id, const char *name, const json_t *value, RgError *err);
void rg_object_unset_prop(RgWorld *world, RgObjectId id, const char *name); // One of the engine's gets its default.
