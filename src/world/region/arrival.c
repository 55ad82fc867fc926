// Puts a region's objects in the world, a few at a time.
#include "base/file.h"
#include "world/instance/placing.h"
#include "world/region/state.h"

bool rg_object_is_actor(const RgObject *object) {
    const RgObjectSettings *settings = &object->settings;
    return settings->script[0] || settings->ui || settings->physics.body > RG_BODY_STATIC ||
           settings->physics.joint.kind || settings->region.file[0] || object->has_camera;
}

bool rg_region_open(RgWorld *world, RgRegion *region, RgPlan *plan, RgError *err) {
    region->root = (RgObjectId){0};
    if (rg_world_has_room(world, plan->items.count + 1, (RgWhere){.file = plan->path}, err))
        region->root = rg_object_create(world, rg_path_name(plan->path), region->id, err);
    if (!region->root.generation) {
        rg_plan_free(plan);
        region->state = RG_REGION_BROKEN;
        return false;
    }
    region->instance = RG_NEW(RgSceneInstance, 1);
    *region->instance = (RgSceneInstance){.plan = plan,
                                          .kind = RG_INSTANCE_PART,
                                          .parent = region->root,
                                          .objects = RG_NEW(RgObjectId, plan->items.count),
                                          .region = region};
    RG_PUSH(world->instances, region->instance);
    rg_instance_hold_scenes(world, region->instance);
    region->placed = 0;
    region->state = RG_REGION_ARRIVING;
    return true;
}

static void finish(RgWorld *world, RgRegion *region) {
    const RgSceneInstance *instance = region->instance;
    rg_items_bind(world, instance->plan, instance->objects, 0, region->placed);
    for (const RgObjectId *id = instance->objects; id < instance->objects + region->placed; id++) {
        if (!rg_object_exists(world, *id) || !world->slots.items[id->slot].waiting) continue;
        world->slots.items[id->slot].waiting = false;
        rg_object_refresh_active(world, id->slot);
    }
    region->state = RG_REGION_PRESENT;
}

uint32_t rg_region_place(RgWorld *world, RgRegion *region, uint32_t most) {
    RgSceneInstance *instance = region->instance;
    const RgPlan *plan = instance->plan;
    uint32_t count = 0, whole_until = 0;
    while (region->placed < plan->items.count && (count < most || region->placed < whole_until)) {
        const RgPlanItem *item = &plan->items.items[region->placed];
        RgObjectId parent = item->parent < 0 ? region->root : instance->objects[item->parent];
        if (!rg_object_exists(world, parent) || rg_region_omits(world, region, item->key)) {
            region->placed = item->end;
            continue;
        }
        RgObjectId id = instance->objects[region->placed] = rg_item_place(world, instance, region->placed, 0, parent);
        RgObject *object = rg_object_at(world, id.slot);
        // A skin has no bones until all are placed.
        bool skinned = item->node >= 0 && item->model->nodes[item->node].skin >= 0;
        if (skinned || rg_object_is_actor(object)) {
            world->slots.items[id.slot].waiting = true;
            object->active = false;
        }
        // Such a collider takes its shape from its children.
        bool gathers = !object->mesh && (object->settings.physics.collider || object->settings.physics.body);
        if (gathers && object->active && item->end > whole_until) whole_until = item->end;
        region->placed++;
        count++;
    }
    if (region->placed == plan->items.count) finish(world, region);
    return count;
}
