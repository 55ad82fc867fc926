#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "world/internal.h"
#include "world/skin.h"
#include "world/transform.h"

bool rg_object_exists(const RgWorld *world, RgObjectId id) {
    return id.slot < world->links.count && id.generation % 2 && world->links.items[id.slot].generation == id.generation;
}

const RgObject *rg_object_get(const RgWorld *world, RgObjectId id) {
    return rg_object_exists(world, id) ? rg_object_at(world, id.slot) : NULL;
}

RgObject *rg_object_edit(RgWorld *world, RgObjectId id, unsigned changes) {
    assert(rg_object_exists(world, id));
    rg_world_mark(world, id.slot, changes);
    return rg_object_at(world, id.slot);
}

RgWhere rg_object_where(const RgObject *object) {
    const char *model = object->scene ? object->scene->model->path : NULL;
    return (RgWhere){.file = object->instance ? rg_object_item(object)->file : model, .object = object->name};
}

static void attach(RgWorld *world, uint32_t slot, uint32_t parent) {
    if (!parent) return;
    RgLink *links = world->links.items;
    links[slot].parent = parent;
    links[slot].previous = links[parent].last_child;
    *(links[parent].last_child ? &links[links[parent].last_child].next : &links[parent].first_child) = slot;
    links[parent].last_child = slot;
}

static void detach(RgWorld *world, uint32_t slot) {
    RgLink *links = world->links.items, *link = &links[slot];
    if (!link->parent) return;
    *(link->previous ? &links[link->previous].next : &links[link->parent].first_child) = link->next;
    *(link->next ? &links[link->next].previous : &links[link->parent].last_child) = link->previous;
    link->parent = link->next = link->previous = 0;
}

static uint32_t take_slot(RgWorld *world) {
    if (world->free_slots.count) return world->free_slots.items[--world->free_slots.count];
    uint32_t slot = world->links.count;
    RG_RESIZE(world->links, slot + 1);
    RG_RESIZE(world->affines, slot + 1);
    RG_RESIZE(world->slots, slot + 1);
    return slot;
}

RgObject *rg_object_add(RgWorld *world, const char *name, uint32_t parent) {
    uint32_t slot = take_slot(world);
    RgLink *link = &world->links.items[slot];
    link->generation++;
    link->local = rg_pose_identity();
    link->stale = true;
    char *owned = rg_copy_text(name);
    world->slots.items[slot] = (RgSlot){.owned_name = owned,
                                        .object = {.id = rg_id_of(world, slot),
                                                   .name = owned,
                                                   .order = world->next_order++,
                                                   .node = -1,
                                                   .props = json_incref(world->no_props),
                                                   .settings = world->default_settings,
                                                   .enabled = true,
                                                   .active = !parent || rg_object_at(world, parent)->active}};
    attach(world, slot, parent);
    rg_names_add(world, slot);
    rg_world_mark(world, slot, ~0U);
    return rg_object_at(world, slot);
}

bool rg_world_has_room(const RgWorld *world, uint32_t more_objects, RgWhere where, RgError *err) {
    return (uint64_t)world->links.count - 1 - world->free_slots.count + more_objects <= RG_MAX_OBJECTS ||
           rg_fail(err, where, "a world holds at most %d objects; destroy some first", RG_MAX_OBJECTS);
}

static uint32_t depth_of(const RgWorld *world, uint32_t slot) {
    uint32_t depth = 0;
    for (; slot; slot = world->links.items[slot].parent) depth++;
    return depth;
}

static bool fits_under(const RgWorld *world, uint32_t parent, uint32_t levels, RgWhere where, RgError *err) {
    return depth_of(world, parent) + levels <= RG_MAX_OBJECT_DEPTH ||
           rg_fail(err, where, "objects nest at most %d deep; choose a parent nearer the top", RG_MAX_OBJECT_DEPTH);
}

void rg_object_rename(RgWorld *world, RgObjectId id, const char *name) {
    RgSlot *slot = &world->slots.items[id.slot];
    char *before = slot->owned_name;
    rg_names_remove(world, id.slot);
    slot->object.name = slot->owned_name = rg_copy_text(name);
    rg_names_add(world, id.slot);
    free(before);
}

RgObjectId rg_object_create(RgWorld *world, const char *name, RgObjectId parent, RgError *err) {
    RgWhere where = {.object = name};
    if (!rg_world_has_room(world, 1, where, err) || !fits_under(world, parent.slot, 1, where, err))
        return (RgObjectId){0};
    return rg_object_add(world, name, parent.slot)->id;
}

static void *duplicate(const void *items, size_t count, size_t size) {
    return items ? memcpy(rg_alloc(count, size), items, count * size) : NULL;
}

static uint32_t joint_count(const RgObject *object) {
    return object->joints ? rg_object_skin(object)->joint_count : 0;
}

// A script may have put objects of several families together, and each stays one of its own.
static uint32_t family_of_copy(RgWorld *world, uint32_t from, uint32_t parent) {
    const RgObject *original = rg_object_at(world, from), *above = rg_object_at(world, world->links.items[from].parent);
    bool follows = parent && above->instance == original->instance && above->family == original->family;
    return follows ? rg_object_at(world, parent)->family : ++world->last_family;
}

static void copy_one(RgWorld *world, uint32_t from, uint32_t parent) {
    RgObjectId id = rg_object_add(world, rg_object_at(world, from)->name, parent)->id;
    const RgObject *original = rg_object_at(world, from);
    RgObject *copy = rg_object_at(world, id.slot), fresh = *copy;
    json_decref(fresh.props);
    *copy = *original;
    copy->id = id;
    copy->name = fresh.name;
    copy->order = fresh.order;
    copy->implicit = false;
    copy->family = family_of_copy(world, from, parent);
    if (copy->scene) copy->scene->users++;
    if (copy->look) copy->look->users++;
    json_incref(copy->props);
    copy->joints = duplicate(original->joints, joint_count(original), sizeof *copy->joints);
    copy->shape_weights =
        duplicate(original->shape_weights, copy->mesh ? copy->mesh->shape_key_count : 0, sizeof(float));
    rg_materials_copy_own(world, original, copy);
    if (copy->settings.particles) rg_emitter_refresh(world, copy);
    if (copy->has_terrain) rg_terrain_copy(world, original->id, copy);
    if (copy->has_camera) rg_cameras_add(world, id);
    rg_regions_notice(world, copy);
    world->links.items[id.slot].local = world->links.items[from].local;
    world->slots.items[from].copy = id.slot;
}

// Points the copies' skins and clips at the copied objects.
static void rebind_copies(RgWorld *world, uint32_t root) {
    RgSlot *slots = world->slots.items;
    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false)) {
        RgObject *copy = rg_object_at(world, slots[at].copy);
        for (RgObjectId *joint = copy->joints; joint && joint < copy->joints + joint_count(copy); joint++)
            if (rg_object_exists(world, *joint) && slots[joint->slot].copy)
                *joint = rg_id_of(world, slots[joint->slot].copy);
    }
    rg_animation_copy(world, root);
    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false)) slots[at].copy = 0;
}

RgObjectId rg_object_spawn(RgWorld *world, RgObjectId original, RgError *err) {
    uint32_t root = original.slot, count = 0;
    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false)) count++;
    if (!rg_world_has_room(world, count, rg_object_where(rg_object_at(world, root)), err)) return (RgObjectId){0};

    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false))
        copy_one(world, at, at == root ? 0 : world->slots.items[world->links.items[at].parent].copy);
    RgObject *copy = rg_object_at(world, world->slots.items[root].copy);
    world->links.items[copy->id.slot].local = rg_transform_pose(world, original);
    copy->enabled = true;
    if (copy->settings.prefab) rg_object_set_prop(world, copy->id, "prefab", json_false(), err);
    rg_object_refresh_active(world, copy->id.slot);
    rebind_copies(world, root);
    return copy->id;
}

static void release(RgWorld *world, uint32_t slot) {
    RgSlot *record = &world->slots.items[slot];
    detach(world, slot);
    rg_names_remove(world, slot);
    if (record->owns_scatter) rg_scatters_release_owner(world, record->object.id);
    if (record->object.has_terrain) rg_terrain_remove(world, &record->object);
    rg_materials_release_own(world, &record->object);
    json_decref(record->object.props);
    free(record->object.joints);
    free(record->object.shape_weights);
    free(record->owned_name);
    rg_scene_release(world, record->object.look);
    rg_scene_release(world, record->object.scene);
    *record = (RgSlot){0};
    world->links.items[slot].generation++;
    rg_world_mark(world, slot, RG_CHANGE_LIFE);
    RG_PUSH(world->free_slots, slot);
}

void rg_object_destroy(RgWorld *world, RgObjectId id) {
    if (!rg_object_exists(world, id)) return;
    for (uint32_t at = id.slot;;) {
        while (world->links.items[at].last_child) at = world->links.items[at].last_child;
        uint32_t parent = world->links.items[at].parent;
        release(world, at);
        if (at == id.slot) return;
        at = parent;
    }
}

void rg_object_refresh_active(RgWorld *world, uint32_t root) {
    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false)) {
        RgObject *object = rg_object_at(world, at);
        uint32_t parent = world->links.items[at].parent;
        bool active = object->enabled && !object->settings.prefab && !world->slots.items[at].waiting &&
                      (!parent || rg_object_at(world, parent)->active);
        if (active != object->active) rg_world_mark(world, at, RG_CHANGE_LIFE);
        object->active = active;
    }
}

void rg_object_set_enabled(RgWorld *world, RgObjectId id, bool enabled) {
    rg_object_edit(world, id, 0)->enabled = enabled;
    rg_object_refresh_active(world, id.slot);
}

RgObjectId rg_object_parent(const RgWorld *world, RgObjectId id) {
    return rg_id_of(world, world->links.items[id.slot].parent);
}

RgObjectId rg_object_first_child(const RgWorld *world, RgObjectId id) {
    return rg_id_of(world, world->links.items[id.slot].first_child);
}

RgObjectId rg_object_next_sibling(const RgWorld *world, RgObjectId id) {
    return rg_id_of(world, world->links.items[id.slot].next);
}

RgObjectId rg_object_next_under(const RgWorld *world, RgObjectId root, RgObjectId at) {
    return rg_id_of(world, rg_slot_next_under(world, root.slot, at.slot, false));
}

bool rg_object_set_parent(RgWorld *world, RgObjectId id, RgObjectId parent, bool stay, RgError *err) {
    RgWhere where = rg_object_where(rg_object_at(world, id.slot));
    uint32_t top = depth_of(world, id.slot), deepest = top;
    for (uint32_t at = id.slot; at; at = rg_slot_next_under(world, id.slot, at, false)) {
        if (at == parent.slot)
            return rg_fail(err, where, "cannot be put under itself or its own descendant; choose another parent");
        uint32_t depth = depth_of(world, at);
        if (depth > deepest) deepest = depth;
    }
    if (!fits_under(world, parent.slot, deepest - top + 1, where, err)) return false;

    RgPose pose = rg_transform_pose(world, id);
    detach(world, id.slot);
    attach(world, id.slot, parent.slot);
    for (uint32_t at = id.slot; at; at = rg_slot_next_under(world, id.slot, at, false))
        rg_world_mark(world, at, RG_CHANGE_LIFE);
    rg_transform_invalidate(world, id.slot);
    if (stay) {
        rg_transform_place(world, id, pose.position, pose.rotation);
        rg_transform_set_scale(world, id, pose.scale);
    }
    rg_object_refresh_active(world, id.slot);
    return true;
}

bool rg_object_has_tag(const RgObject *object, const char *tag) {
    return rg_text_lists(object->settings.tag, tag);
}

static void follow_prop(RgWorld *world, RgObject *object, const char *name) {
    RgObjectId id = object->id;
    const RgProp *prop = rg_schema_find(&rg_object_schema, name);
    if (!prop) return;
    bool physical = prop->offset - offsetof(RgObjectSettings, physics) < sizeof(RgBodySettings);
    rg_world_mark(world, id.slot, physical ? RG_CHANGE_BODY : RG_CHANGE_LOOK);
    if (prop->offset == offsetof(RgObjectSettings, particles)) rg_emitter_refresh(world, object);
    if (prop->offset - offsetof(RgObjectSettings, terrain) < sizeof(RgTerrainSettings)) rg_terrain_refresh(world, id);
    if (prop->type == RG_PROP_TEXT) rg_regions_notice(world, object);
    if (prop->offset == offsetof(RgObjectSettings, prefab)) rg_object_refresh_active(world, id.slot);
}

void rg_object_unset_prop(RgWorld *world, RgObjectId id, const char *name) {
    RgObject *object = rg_object_edit(world, id, 0);
    const RgProp *look = object->settings.environment ? rg_schema_find(&rg_environment_schema, name) : NULL;
    if (look) rg_schema_unset(&rg_environment_schema, name, &world->environment, &world->environment_props);
    rg_schema_unset(&rg_object_schema, look ? look->name : name, &object->settings, &object->props);
    if (object->settings.particles && rg_schema_find(&rg_emitter_schema, name)) rg_emitter_refresh(world, object);
    follow_prop(world, object, name);
}

bool rg_object_set_prop(RgWorld *world, RgObjectId id, const char *name, const json_t *value, RgError *err) {
    RgObject *object = rg_object_edit(world, id, 0);
    RgWhere where = rg_object_where(object);
    if (object->settings.environment && rg_schema_find(&rg_environment_schema, name) &&
        !rg_environment_set(world, name, value, where, err))
        return false;
    const RgProp *emitter_prop = object->settings.particles ? rg_schema_find(&rg_emitter_schema, name) : NULL;
    if (emitter_prop && !rg_emitter_set_prop(world, object, emitter_prop, value, err)) return false;
    if (!rg_schema_set(&rg_object_schema, name, value, &object->settings, &object->props, where, err)) return false;
    follow_prop(world, object, name);
    return true;
}
