// Keeps the list of water surfaces matching the world's objects.
#include "world/internal.h"
#include "world/transform.h"

const char *rg_water_fault(const RgObject *object, const RgPrimitive *part, const RgAffine *placement) {
    if (part->topology != RG_TRIANGLES) return "has no faces";
    if (object->joints || object->shape_weights) return "is skinned or has shape keys";
    if (object->copy_count) return "is drawn as instanced copies";
    RgVec3 half = rg_box_half_size(rg_box_place(part->bounds, placement, placement->origin));
    // Meters, and the slope that rounding in a turned object's basis leaves.
    return half.y <= 0.005F + 1e-5F * (half.x + half.z) ? NULL : "is not level";
}

static void remove_surface(RgWater *water, uint32_t index) {
    water->triangle_count -= water->surfaces.items[index].triangle_count;
    rg_triangle_tree_free(&water->surfaces.items[index].tree);
    RG_SWAP_REMOVE(water->surfaces, index);
}

void rg_water_free(RgWater *water) {
    if (!water) return;
    while (water->surfaces.count) remove_surface(water, 0);
    free(water->surfaces.items);
    free(water->materials.items);
    rg_map_free(&water->slots);
    free(water);
}

static bool is_level_water(const RgWorld *world, const RgObject *object, uint32_t primitive) {
    if (!object || !object->active || !object->scene || !object->mesh || primitive >= object->mesh->primitive_count ||
        !rg_material_get(world, rg_object_material(object, primitive))->settings.water.on)
        return false;
    RgAffine placement = rg_transform_affine(world, object->id);
    return !rg_water_fault(object, &object->mesh->primitives[primitive], &placement);
}

static void remove_outdated(RgWorld *world, uint32_t slot) {
    RgWater *water = world->water;
    const RgObject *object = rg_world_slot(world, slot);
    for (uint32_t i = water->surfaces.count; i--;) {
        const RgWaterSurface *surface = &water->surfaces.items[i];
        if (surface->object.slot != slot) continue;
        if (!is_level_water(world, object, surface->primitive) || !rg_object_same(object->id, surface->object) ||
            surface->part != &object->mesh->primitives[surface->primitive] ||
            surface->triangle_count != surface->part->index_count / 3)
            remove_surface(water, i);
    }
    rg_map_remove(&water->slots, slot);
}

static RgWaterSurface *add_surface(RgWorld *world, const RgObject *object, uint32_t primitive) {
    RgWater *water = world->water;
    const RgPrimitive *part = &object->mesh->primitives[primitive];
    uint32_t triangles = part->index_count / 3;
    if (water->surfaces.count == RG_MAX_WATER_SURFACES || triangles > RG_MAX_WATER_TRIANGLES - water->triangle_count) {
        rg_report(world->report, RG_WARNING, (RgWhere){.file = rg_object_where(object).file},
                  "there is more water than %d surfaces or %d triangles, and the rest makes no rings and floats "
                  "nothing; use fewer or coarser meshes",
                  RG_MAX_WATER_SURFACES, RG_MAX_WATER_TRIANGLES);
        return NULL;
    }
    water->triangle_count += triangles;
    RG_PUSH(water->surfaces,
            (RgWaterSurface){.object = object->id, .primitive = primitive, .part = part, .triangle_count = triangles});
    return &water->surfaces.items[water->surfaces.count - 1];
}

static void add_or_move(RgWorld *world, const RgObject *object) {
    for (uint32_t i = 0; object && object->mesh && i < object->mesh->primitive_count; i++) {
        if (!is_level_water(world, object, i)) continue;
        RgWaterSurface *surface = rg_water_surface_of(world, object->id, i);
        if (!surface) surface = add_surface(world, object, i);
        if (!surface) continue;
        surface->material = rg_object_material(object, i);
        surface->waves_revision = 0;
        surface->placement = rg_transform_affine(world, object->id);
        surface->bounds = rg_box_place(surface->part->bounds, &surface->placement, surface->placement.origin);
        surface->level = surface->placement.origin.y + rg_box_center(surface->bounds).y;
        surface->moved = true;
        rg_map_set(&world->water->slots, object->id.slot, 1);
    }
}

// Objects are watched only while some material is water. All are looked at again when one that they may already wear
// turns into water or back.
static void follow_materials(RgWorld *world) {
    bool any = false, turned = false;
    RG_EACH (material, world->materials) any |= material->settings.water.on;
    world->materials_changed = false;
    if (!any) {
        if (world->water) rg_world_watch(world, RG_WATCHER_WATER, 0);
        rg_water_free(world->water);
        world->water = NULL;
        return;
    }
    if (!world->water) {
        world->water = RG_NEW(RgWater, 1);
        turned = true;
    }
    RG_RESIZE(world->water->materials, world->materials.count);
    for (uint32_t i = 0; i < world->materials.count; i++) {
        RgMaterialSeen *seen = &world->water->materials.items[i];
        RgMaterialSeen now = {world->materials.items[i].birth, world->materials.items[i].settings.water.on};
        turned |= seen->birth == now.birth && seen->water != now.water;
        *seen = now;
    }
    if (!turned) return;
    rg_world_watch(world, RG_WATCHER_WATER, RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_LOOK);
    // Watching anew forgets the objects that have just gone.
    RG_EACH (surface, world->water->surfaces)
        if (!rg_object_exists(world, surface->object)) rg_world_mark(world, surface->object.slot, RG_CHANGE_LIFE);
}

void rg_water_sync(RgWorld *world) {
    if (world->materials_changed) follow_materials(world);
    if (!world->water) return;
    const RgIndices *changed = rg_world_changed_slots(world, RG_WATCHER_WATER);
    RG_EACH (slot, *changed)
        if (rg_map_get(&world->water->slots, *slot, NULL)) remove_outdated(world, *slot);
    RG_EACH (slot, *changed) add_or_move(world, rg_world_slot(world, *slot));
    rg_world_clear_changes(world, RG_WATCHER_WATER);
}

void rg_water_set_clock(RgWorld *world, double seconds) {
    world->water_clock = seconds;
}

double rg_water_clock(const RgWorld *world) {
    return world->water_clock;
}

RgWaterSurfaces *rg_water_surfaces(const RgWorld *world) {
    return world->water && world->water->surfaces.count ? &world->water->surfaces : NULL;
}

RgWaterSurface *rg_water_surface_of(const RgWorld *world, RgObjectId object, uint32_t primitive) {
    if (!world->water) return NULL;
    RG_EACH (surface, world->water->surfaces)
        if (rg_object_same(surface->object, object) && surface->primitive == primitive) return surface;
    return NULL;
}

const RgWaterSettings *rg_water_settings(const RgWorld *world, const RgWaterSurface *surface) {
    return &rg_material_get(world, surface->material)->settings.water;
}
