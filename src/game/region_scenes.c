#include "game/region_scenes.h"

#include "base/text.h"
#include "world/object.h"
#include "world/transform.h"

typedef struct {
    RgWorld *world;
    RgRegionVisitor *visit;
    void *user;
    RgMap seen; // Paths.
} Tour;

static void visit_from(Tour *tour, uint32_t first);

static bool visit_file(Tour *tour, RgRegion *region, const char *path, RgError *err) {
    RgWorld *world = tour->world;
    RgModels known = {0};
    rg_world_models(world, &known);
    RgPlanSource source = {.game = rg_world_game_folder(world), .path = path, .known = &known};
    RgPlan *plan = rg_plan_load(&source, rg_world_report(world), err);
    free(known.items);
    RgObjectId root = plan ? rg_object_create(world, "", region->id, err) : (RgObjectId){0};
    if (!root.generation) rg_plan_free(plan);
    uint32_t first_inner = rg_world_regions(world)->count;
    RgSceneInstance *instance = root.generation ? rg_instance_place(world, plan, RG_INSTANCE_PART, root, err) : NULL;
    if (instance) {
        region->root = root;
        rg_region_measure(world, region);
        tour->visit(tour->user, region, root, instance);
        visit_from(tour, first_inner);
        rg_instance_remove(world, instance);
    }
    rg_object_destroy(world, root);
    return instance;
}

static void visit_from(Tour *tour, uint32_t first) {
    RgWorld *world = tour->world;
    for (uint32_t i = first, end = rg_world_regions(world)->count; i < end; i++) {
        RgRegion *region = rg_world_regions(world)->items[i];
        const RgObject *object = rg_object_get(world, region->id);
        if (!object || !object->settings.region.file[0]) continue;
        RgError err;
        char *path = rg_region_is_sound(world, region, &err)
                         ? rg_region_find_file(rg_world_game_folder(world), object->settings.region.file,
                                               rg_object_where(object), &err)
                         : NULL;
        bool is_new = path && !rg_map_get(&tour->seen, rg_hash_text(0, path), NULL);
        if (is_new) rg_map_set(&tour->seen, rg_hash_text(0, path), 0);
        if (!path || (is_new && !visit_file(tour, region, path, &err)))
            rg_report_error(rg_world_report(world), RG_PROBLEM, &err);
        free(path);
    }
}

void rg_regions_visit(RgWorld *world, RgRegionVisitor *visit, void *user) {
    Tour tour = {world, visit, user};
    visit_from(&tour, 0);
    rg_map_free(&tour.seen);
}

// Meters, of the farthest corner of its bounds.
static double overhang_of(const RgWorld *world, const RgRegion *region, const RgObject *object) {
    RgBox box = object->has_terrain ? rg_terrain_bounds(rg_terrain_of(world, object->id)) : object->mesh->bounds;
    RgAffine place = rg_transform_affine(world, object->id);
    double most = 0;
    for (int i = 0; i < 8 && !rg_box_is_empty(box); i++) {
        RgPoint corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z};
        most = fmax(most, rg_region_distance(region, rg_affine_apply(&place, corner)));
    }
    return most;
}

void rg_region_check_bounds(const RgWorld *world, const RgRegion *region, const RgSceneInstance *instance) {
    const RgObject *worst = NULL;
    double most = RG_WIDEST_GROUND_MARGIN;
    for (uint32_t i = 0; region->usable && i < instance->plan->items.count; i++) {
        const RgObject *object = rg_object_get(world, instance->objects[i]);
        bool solid = object && object->active && !object->settings.physics.trigger &&
                     (object->has_terrain || (object->mesh && object->settings.physics.collider));
        double overhang = solid ? overhang_of(world, region, object) : 0;
        if (overhang <= most) continue;
        most = overhang;
        worst = object;
    }
    if (worst)
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(worst),
                  "it reaches %.0f m outside the region \"%s\", where bodies do not wait for it; raise that object's "
                  "region_size, or model the region around its origin",
                  most, rg_object_get(world, region->id)->name);
}
