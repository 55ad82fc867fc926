// Turns an instance's objects, and each copy that was spawned from them, from one plan into another.
#include <string.h>

#include "world/instance/placing.h"
#include "world/transform.h"

typedef struct {
    uint32_t family, item;
    RgObjectId id;
} Member;

typedef struct {
    RgWorld *world;
    RgSceneInstance *instance;
    const RgPlan *old, *fresh;
    int32_t *old_of, *fresh_of;    // By item of the other plan, or -1.
    RgObjectId *by_old, *by_fresh; // The family in hand.
    RgSceneEdits *edits;
} Update;

static int compare_members(const void *a, const void *b) {
    const Member *first = a, *second = b;
    return first->family != second->family ? RG_COMPARE(first->family, second->family)
                                           : RG_COMPARE(first->item, second->item);
}

static void follow_parent(const Update *update, uint32_t index, RgObjectId id, RgObjectId parent) {
    const RgPlanItem *item = &update->fresh->items.items[index];
    int32_t before = update->old->items.items[update->old_of[index]].parent;
    if (item->parent < 0 ? before < 0 : before >= 0 && update->old_of[item->parent] == before) return;
    bool stay = item->parent >= 0 && !parent.generation; // A script destroyed the new parent.
    if (!rg_object_set_parent(update->world, id, parent, stay, &(RgError){0}) || stay) return;
    rg_transform_set_local(update->world, id, &item->pose);
    rg_transform_mark_teleport(update->world, id);
}

// The family had the old items from `old_first` up to `old_end`, less those that scripts destroyed.
static void update_item(const Update *update, uint32_t index, uint32_t family, uint32_t old_first, uint32_t old_end) {
    const RgPlanItem *item = &update->fresh->items.items[index];
    int32_t was = update->old_of[index];
    RgObjectId id = was < 0 ? (RgObjectId){0} : update->by_old[was];
    RgObjectId parent = item->parent < 0 ? update->instance->parent : update->by_fresh[item->parent];
    bool is_copy_root = family && was == (int32_t)old_first;
    if (id.generation) {
        update->by_old[was] = (RgObjectId){0};
        rg_object_at(update->world, id.slot)->item = index;
        rg_item_revise(update->world, id, &update->old->items.items[was], item, is_copy_root, update->edits);
        if (!is_copy_root) follow_parent(update, index, id, parent);
    } else if ((was < (int32_t)old_first || was >= (int32_t)old_end) && (item->parent < 0 || parent.generation)) {
        id = rg_item_place(update->world, update->instance, index, family, parent);
    }
    update->by_fresh[index] = id;
}

static void update_family(const Update *update, uint32_t family, const Member *members, uint32_t count) {
    uint32_t old_first = 0, old_end = update->old->items.count, first = 0, end = update->fresh->items.count;
    if (family) {
        int32_t root = update->fresh_of[members->item];
        old_first = members->item;
        old_end = root < 0 ? old_first : update->old->items.items[old_first].end; // With no template it lives on whole.
        first = root < 0 ? 0 : (uint32_t)root;
        end = root < 0 ? 0 : update->fresh->items.items[root].end;
    }
    for (uint32_t i = 0; i < count; i++) update->by_old[members[i].item] = members[i].id;
    for (uint32_t index = first; index < end; index++) update_item(update, index, family, old_first, old_end);
    rg_items_bind(update->world, update->fresh, update->by_fresh, first, end);
    if (!family && update->instance->objects)
        memcpy(update->instance->objects, update->by_fresh, end * sizeof *update->by_fresh);
    memset(update->by_fresh + first, 0, (end - first) * sizeof *update->by_fresh);
    for (const Member *member = members; member < members + count; member++) {
        if (!update->by_old[member->item].generation) continue;
        update->by_old[member->item] = (RgObjectId){0};
        rg_object_at(update->world, member->id.slot)->instance = NULL;
        if (member->item >= old_first && member->item < old_end) RG_PUSH(update->edits->removed, member->id);
    }
}

static void update_families(const Update *update) {
    RG_ARRAY(Member) members = {0};
    RG_EACH (slot, update->world->slots) {
        const RgObject *object = &slot->object;
        if (object->instance != update->instance) continue;
        if (object->family) RG_PUSH(members, (Member){object->family, object->item, object->id});
        else update->by_old[object->item] = object->id;
    }
    RG_SORT(members, compare_members);
    Member *own = RG_NEW(Member, update->old->items.count), *own_end = own;
    for (uint32_t item = 0; item < update->old->items.count; item++)
        if (update->by_old[item].generation) *own_end++ = (Member){0, item, update->by_old[item]};
    if (update->instance->objects) update_family(update, 0, own, (uint32_t)(own_end - own));
    free(own);
    for (uint32_t first = 0, end = 0; first < members.count; first = end) {
        while (end < members.count && members.items[end].family == members.items[first].family) end++;
        update_family(update, members.items[first].family, members.items + first, end - first);
    }
    free(members.items);
}

// A file that was saved again is a new model, whose materials take the places of the old one's.
static void succeed_scenes(RgWorld *world, RgSceneInstance *instance, uint32_t old_count) {
    RgScene **scenes = instance->scenes.items;
    for (uint32_t i = old_count; i < instance->scenes.count; i++)
        for (uint32_t j = 0; scenes[i]->users == 1 && scenes[i]->model->document && j < old_count; j++)
            if (scenes[j]->model->recipe == scenes[i]->model->recipe) rg_scene_succeed(world, scenes[j], scenes[i]);
}

static void update_level(RgWorld *world, RgSceneInstance *instance, RgObjectId old_environment) {
    RgObject *environment = rg_instance_environment(world, instance);
    if (!rg_object_same(environment ? environment->id : (RgObjectId){0}, old_environment))
        rg_environment_load(world, environment);
    else rg_environment_reapply_overrides(world);
}

bool rg_instance_update(RgWorld *world, RgSceneInstance *instance, RgPlan *fresh, RgSceneEdits *edits, RgError *err) {
    RgPlan *old = instance->plan;
    uint32_t more = fresh->items.count > old->items.count ? fresh->items.count - old->items.count : 0;
    if (!rg_world_has_room(world, more, (RgWhere){.file = fresh->path}, err)) {
        rg_plan_free(fresh);
        return false;
    }
    Update update = {.world = world,
                     .instance = instance,
                     .old = old,
                     .fresh = fresh,
                     .old_of = rg_plans_match(old, fresh),
                     .fresh_of = memset(RG_NEW(int32_t, old->items.count), -1, old->items.count * sizeof(int32_t)),
                     .by_old = RG_NEW(RgObjectId, old->items.count),
                     .by_fresh = RG_NEW(RgObjectId, fresh->items.count),
                     .edits = edits};
    for (uint32_t i = 0; i < fresh->items.count; i++)
        if (update.old_of[i] >= 0) update.fresh_of[update.old_of[i]] = (int32_t)i;
    const RgObject *environment = rg_instance_environment(world, instance);
    RgObjectId old_environment = environment ? environment->id : (RgObjectId){0};

    uint32_t old_scenes = instance->scenes.count;
    instance->plan = fresh;
    if (instance->kind == RG_INSTANCE_LEVEL) world->text_light_scale = fresh->text_light_scale;
    if (instance->objects) instance->objects = rg_resize(instance->objects, fresh->items.count + 1, sizeof(RgObjectId));
    rg_instance_hold_scenes(world, instance);
    succeed_scenes(world, instance, old_scenes);
    update_families(&update);
    rg_scatters_follow_templates(world);
    if (instance->kind == RG_INSTANCE_LEVEL) update_level(world, instance, old_environment);

    for (uint32_t i = 0; i < instance->scenes.count; i++) {
        if (i < old_scenes) rg_scene_release(world, instance->scenes.items[i]);
        else instance->scenes.items[i - old_scenes] = instance->scenes.items[i];
    }
    instance->scenes.count -= old_scenes;
    rg_plan_free(old);
    free(update.old_of);
    free(update.fresh_of);
    free(update.by_old);
    free(update.by_fresh);
    return true;
}

void rg_scene_edits_free(RgSceneEdits *edits) {
    RG_EACH (edited, edits->edited) {
        json_decref(edited->names);
        json_decref(edited->old_script);
    }
    free(edits->edited.items);
    free(edits->removed.items);
    *edits = (RgSceneEdits){0};
}
