// Looking objects up: by name, by tag, and the cameras to draw from.
#include <string.h>

#include "world/internal.h"

void rg_names_add(RgWorld *world, uint32_t slot) {
    RgSlot *slots = world->slots.items;
    uint64_t key = rg_hash_text(0, slots[slot].object.name), first;
    if (!rg_map_get(&world->first_named, key, &first)) {
        rg_map_set(&world->first_named, key, slot);
        first = slots[slot].previous_named = slot;
    }
    uint32_t last = slots[first].previous_named;
    slots[slot].previous_named = last;
    slots[slot].next_named = (uint32_t)first;
    slots[last].next_named = slots[first].previous_named = slot;
}

void rg_names_remove(RgWorld *world, uint32_t slot) {
    RgSlot *slots = world->slots.items;
    uint32_t next = slots[slot].next_named, previous = slots[slot].previous_named;
    uint64_t key = rg_hash_text(0, slots[slot].object.name), first = 0;
    slots[previous].next_named = next;
    slots[next].previous_named = previous;
    if (next == slot) rg_map_remove(&world->first_named, key);
    else if (rg_map_get(&world->first_named, key, &first) && first == slot) rg_map_set(&world->first_named, key, next);
}

static bool is_in_prefab(const RgWorld *world, uint32_t slot) {
    while (slot && !rg_object_at(world, slot)->settings.prefab) slot = world->links.items[slot].parent;
    return slot != 0;
}

RgObjectId rg_world_find(RgWorld *world, const char *name) {
    RgObjectId in_prefab = {0};
    uint64_t first;
    if (!rg_map_get(&world->first_named, rg_hash_text(0, name), &first)) return in_prefab;
    uint32_t slot = (uint32_t)first;
    do {
        const RgObject *object = rg_object_at(world, slot);
        if (strcmp(object->name, name) == 0) {
            if (object->active || !is_in_prefab(world, slot)) return object->id;
            if (!in_prefab.generation) in_prefab = object->id;
        }
        slot = world->slots.items[slot].next_named;
    } while (slot != first);
    return in_prefab;
}

static int compare_order(const void *a, const void *b, void *world) {
    return RG_COMPARE(rg_object_at(world, ((const RgObjectId *)a)->slot)->order,
                      rg_object_at(world, ((const RgObjectId *)b)->slot)->order);
}

static int compare_view_order(const void *a, const void *b, void *world) {
    int by_camera = RG_COMPARE(rg_object_at(world, ((const RgObjectId *)a)->slot)->settings.camera_order,
                               rg_object_at(world, ((const RgObjectId *)b)->slot)->settings.camera_order);
    return by_camera ? by_camera : compare_order(a, b, world);
}

static void sort_from(const RgWorld *world, RgObjectIds *ids, uint32_t start,
                      int (*compare)(const void *, const void *, void *)) {
    if (ids->count > start + 1)
        qsort_r(ids->items + start, ids->count - start, sizeof *ids->items, compare, (void *)world);
}

void rg_world_list(const RgWorld *world, RgObjectIds *out) {
    uint32_t start = out->count;
    for (uint32_t slot = 1; slot < world->links.count; slot++)
        if (rg_world_slot(world, slot)) RG_PUSH(*out, rg_id_of(world, slot));
    sort_from(world, out, start, compare_order);
}

void rg_world_find_tagged(const RgWorld *world, const char *tag, RgObjectIds *out) {
    uint32_t start = out->count;
    for (uint32_t slot = 1; slot < world->links.count; slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && object->active && rg_object_has_tag(object, tag)) RG_PUSH(*out, object->id);
    }
    sort_from(world, out, start, compare_order);
}

void rg_cameras_add(RgWorld *world, RgObjectId id) {
    uint32_t kept = 0;
    RG_EACH (camera, world->cameras)
        if (rg_object_exists(world, *camera) && camera->slot != id.slot) world->cameras.items[kept++] = *camera;
    world->cameras.count = kept;
    RG_PUSH(world->cameras, id);
}

static const RgObject *active_camera(const RgWorld *world, RgObjectId id) {
    const RgObject *object = rg_object_get(world, id);
    return object && object->active && object->has_camera ? object : NULL;
}

static bool is_added_view(const RgObject *camera) {
    return json_object_get(camera->props, "camera_order") || json_object_get(camera->props, "camera_viewport");
}

// Lower is a better choice. A camera spawned later still replaces the engine's stand-in.
static uint64_t camera_rank(const RgObject *camera) {
    return (uint64_t)is_added_view(camera) << 63 | (uint64_t)camera->implicit << 62 | camera->order;
}

RgObjectId rg_world_camera(const RgWorld *world) {
    if (active_camera(world, world->chosen_camera)) return world->chosen_camera;
    const RgObject *best = NULL;
    RG_EACH (id, world->cameras) {
        const RgObject *camera = active_camera(world, *id);
        if (camera && (!best || camera_rank(camera) < camera_rank(best))) best = camera;
    }
    return best ? best->id : (RgObjectId){0};
}

void rg_world_choose_camera(RgWorld *world, RgObjectId camera) {
    world->chosen_camera = camera;
}

void rg_world_views(const RgWorld *world, RgObjectIds *out) {
    uint32_t start = out->count;
    RgObjectId main = rg_world_camera(world);
    if (main.generation) RG_PUSH(*out, main);
    RG_EACH (id, world->cameras) {
        const RgObject *camera = active_camera(world, *id);
        if (camera && is_added_view(camera) && !rg_object_same(*id, main)) RG_PUSH(*out, *id);
    }
    sort_from(world, out, start, compare_view_order);
}
