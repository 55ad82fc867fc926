// Where regions lie, and which of them cameras and players are near.
#include <string.h>

#include "base/text.h"
#include "world/region/state.h"
#include "world/transform.h"

static const float fog_depth = 4; // Times the distance that fog hides two thirds at: 2% of a thing shows there.
static const float clear_distance = 500, nearest_distance = 16, farthest_usual_distance = 2000; // Meters.

// A region leaves farther out than it arrives, so that pacing along the limit reads nothing again.
static float keeping_distance(float distance) {
    return distance * 1.2F + 8;
}

RgRegions *rg_regions_ensure(RgWorld *world) {
    if (!world->regions) {
        world->regions = RG_NEW(RgRegions, 1);
        world->regions->gone = json_object();
    }
    return world->regions;
}

const RgRegionList *rg_world_regions(const RgWorld *world) {
    static const RgRegionList none;
    return world->regions ? &world->regions->list : &none;
}

RgRegion *rg_region_of(const RgWorld *world, RgObjectId id) {
    RgRegion *region = world->regions ? rg_map_get_pointer(&world->regions->by_slot, id.slot) : NULL;
    return region && rg_object_same(region->id, id) ? region : NULL;
}

RgRegion *rg_region_home(const RgWorld *world, RgObjectId id) {
    const RgObject *object = rg_object_get(world, id);
    if (!world->regions || !object) return NULL;
    if (object->instance && object->instance->region && !object->family) return object->instance->region;
    const RgStray *stray = rg_stray_of(world, id);
    if (stray) return rg_region_of(world, stray->home);
    for (; id.generation; id = rg_object_parent(world, id)) {
        RgRegion *region = rg_region_of(world, rg_object_parent(world, id));
        if (region && rg_object_same(region->root, id)) return region;
    }
    return NULL;
}

static void prune(const RgWorld *world, RgObjectIds *ids, RgObjectId also) {
    uint32_t kept = 0;
    RG_EACH (id, *ids)
        if (rg_object_exists(world, *id) && !rg_object_same(*id, also)) ids->items[kept++] = *id;
    ids->count = kept;
}

void rg_regions_follow(RgWorld *world, RgObjectId id, bool follow) {
    RgRegions *regions = rg_regions_ensure(world);
    prune(world, &regions->named, id);
    if (follow) RG_PUSH(regions->named, id);
}

static void add_region(RgWorld *world, const RgObject *object) {
    RgRegions *regions = rg_regions_ensure(world);
    const RgRegion *outer = rg_region_home(world, object->id);
    const char *key = rg_object_key(object) ? rg_object_key(object) : object->name;
    RgRegion *region = RG_NEW(RgRegion, 1);
    *region = (RgRegion){.id = object->id,
                         .name = outer ? rg_format("%s/%s", outer->name, key) : rg_copy_text(key),
                         .nearest = INFINITY};
    RG_PUSH(regions->list, region);
    rg_map_set_pointer(&regions->by_slot, object->id.slot, region);
}

void rg_regions_notice(RgWorld *world, const RgObject *object) {
    if (object->settings.region.file[0] && !rg_region_of(world, object->id)) add_region(world, object);
    RgSlot *slot = &world->slots.items[object->id.slot];
    if (slot->is_player || !object->settings.tag[0] || !rg_object_has_tag(object, "player")) return;
    if (world->players.count == world->players.capacity) prune(world, &world->players, (RgObjectId){0});
    slot->is_player = true;
    RG_PUSH(world->players, object->id);
}

static void free_region(RgRegions *regions, RgRegion *region) {
    if (rg_map_get_pointer(&regions->by_slot, region->id.slot) == region)
        rg_map_remove(&regions->by_slot, region->id.slot);
    regions->outdated = true;
    free(region->name);
    free(region->file);
    free(region);
}

static void free_grid(RgRegionGrid *grid) {
    rg_map_free(&grid->first);
    free(grid->entries.items);
    *grid = (RgRegionGrid){0};
}

void rg_regions_clear(RgWorld *world) {
    RgRegions *regions = world->regions;
    if (!regions) return;
    RG_EACH (region, regions->list) free_region(regions, *region);
    regions->list.count = 0;
    free_grid(&regions->reaches);
    free_grid(&regions->grounds);
    rg_strays_prune(world, true);
}

void rg_regions_free(RgWorld *world) {
    RgRegions *regions = world->regions;
    free(world->players.items);
    if (!regions) return;
    rg_map_free(&regions->by_slot);
    json_decref(regions->gone);
    void *lists[] = {regions->list.items, regions->named.items, regions->views.items, regions->followers.items,
                     regions->strays.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    free(regions);
}

double rg_region_distance(const RgRegion *region, RgPoint point) {
    double x = point.x - region->center.x, z = point.z - region->center.z;
    double across = fabs(x * region->across.x + z * region->across.y) - region->half_size.x;
    double along = fabs(z * region->across.x - x * region->across.y) - region->half_size.z;
    double up = fabs(point.y - region->center.y) - region->half_size.y;
    across = across > 0 ? across : 0;
    along = along > 0 ? along : 0;
    up = up > 0 ? up : 0;
    return sqrt(across * across + along * along + up * up);
}

static int64_t square_of(const RgRegionGrid *grid, double place) {
    return (int64_t)floor(fmax(fmin(place / grid->side, 1e9), -1e9));
}

static uint64_t key_of(int64_t x, int64_t z) {
    return (uint64_t)x << 32 | (uint32_t)z;
}

static const struct RgRegionEntry *entry_at(const RgRegionGrid *grid, uint64_t index) {
    return index ? &grid->entries.items[index - 1] : NULL;
}

static const struct RgRegionEntry *first_near(const RgRegionGrid *grid, RgPoint point) {
    uint64_t index = 0;
    if (grid->entries.count)
        rg_map_get(&grid->first, key_of(square_of(grid, point.x), square_of(grid, point.z)), &index);
    return entry_at(grid, index);
}

// From its center. With no `usual_distance` it is that of its ground.
static double reach_of(const RgWorld *world, const RgRegion *region, float usual_distance) {
    float own = rg_object_get(world, region->id)->settings.region.distance;
    float beyond = usual_distance > 0 ? keeping_distance(own > 0 ? own : usual_distance) : RG_WIDEST_GROUND_MARGIN;
    return hypotf(region->half_size.x, region->half_size.z) + beyond;
}

static void fill_grid(const RgWorld *world, RgRegionGrid *grid, float usual_distance) {
    rg_map_clear(&grid->first);
    grid->entries.count = 0;
    grid->side = 1;
    RG_EACH (region, world->regions->list)
        if ((*region)->usable) grid->side = fmax(grid->side, reach_of(world, *region, usual_distance));
    RG_EACH (region, world->regions->list) {
        if (!(*region)->usable) continue;
        double reach = reach_of(world, *region, usual_distance);
        RgPoint center = (*region)->center;
        for (int64_t x = square_of(grid, center.x - reach); x <= square_of(grid, center.x + reach); x++) {
            for (int64_t z = square_of(grid, center.z - reach); z <= square_of(grid, center.z + reach); z++) {
                uint64_t next = 0;
                rg_map_get(&grid->first, key_of(x, z), &next);
                RG_PUSH(grid->entries, (struct RgRegionEntry){*region, (uint32_t)next});
                rg_map_set(&grid->first, key_of(x, z), grid->entries.count);
            }
        }
    }
}

static float usual_distance_of(const RgWorld *world) {
    float fog = world->environment.fog_density;
    return fog > 0 ? glm_clamp(fog_depth / fog, nearest_distance, farthest_usual_distance) : clear_distance;
}

bool rg_region_measure(const RgWorld *world, RgRegion *region) {
    float usual_distance = usual_distance_of(world);
    const RgObject *object = rg_object_get(world, region->id);
    RgRegion before = *region;
    region->nearest = INFINITY;
    region->usable = object && object->active && object->settings.region.file[0];
    if (!region->usable) return before.usable;
    const RgRegionSettings *settings = &object->settings.region;
    RgAffine place = rg_transform_affine(world, region->id);
    RgVec2 across = {{place.basis.m00, place.basis.m02}};
    region->center = place.origin;
    region->across = glms_vec2_norm(across) > 1e-6F ? glms_vec2_normalize(across) : (RgVec2){{1, 0}};
    float length = settings->length > 0 ? settings->length : settings->size;
    region->half_size =
        rg_vec3(fminf(settings->size / 2 * glms_vec3_norm(place.basis.col[0]), 1e9F),
                settings->height > 0 ? settings->height / 2 * glms_vec3_norm(place.basis.col[1]) : INFINITY,
                fminf(length / 2 * glms_vec3_norm(place.basis.col[2]), 1e9F));
    region->distance = settings->distance > 0 ? settings->distance : usual_distance;
    return !before.usable || before.center.x != region->center.x || before.center.z != region->center.z ||
           before.half_size.x != region->half_size.x || before.half_size.z != region->half_size.z ||
           (before.distance != region->distance &&
            (settings->distance > 0 || before.distance < usual_distance / 1.25F));
}

static void add_follower(RgWorld *world, RgObjectId id) {
    const RgObject *object = rg_object_get(world, id);
    if (object && object->active) RG_PUSH(world->regions->followers, rg_transform_position(world, id));
}

static void find_followers(RgWorld *world) {
    RgRegions *regions = world->regions;
    regions->followers.count = regions->views.count = 0;
    rg_world_views(world, &regions->views);
    RG_EACH (id, regions->views) add_follower(world, *id);
    RG_EACH (id, regions->named) add_follower(world, *id);
    RG_EACH (id, world->players)
        if (rg_object_exists(world, *id) && rg_object_has_tag(rg_object_at(world, id->slot), "player"))
            add_follower(world, *id);
}

static void measure_all(RgWorld *world) {
    RgRegions *regions = world->regions;
    float usual = usual_distance_of(world);
    uint32_t kept = 0;
    RG_EACH (at, regions->list) {
        RgRegion *region = *at;
        regions->outdated |= rg_region_measure(world, region);
        bool idle = region->state == RG_REGION_AWAY || region->state == RG_REGION_BROKEN;
        if (idle && !rg_object_exists(world, region->id)) free_region(regions, region);
        else regions->list.items[kept++] = region;
    }
    regions->list.count = kept;
    if (!regions->outdated && usual <= regions->surveyed_distance) return;
    regions->outdated = false;
    regions->surveyed_distance = usual * 1.25F; // Fog that lifts does so a little in each step.
    fill_grid(world, &regions->reaches, regions->surveyed_distance);
    fill_grid(world, &regions->grounds, 0);
}

void rg_regions_survey(RgWorld *world) {
    RgRegions *regions = world->regions;
    if (!regions) return;
    measure_all(world);
    find_followers(world);
    const RgRegionGrid *grid = &regions->reaches;
    RG_EACH (follower, regions->followers)
        for (const struct RgRegionEntry *at = first_near(grid, *follower); at; at = entry_at(grid, at->next))
            at->region->nearest = fminf(at->region->nearest, (float)rg_region_distance(at->region, *follower));
    RG_EACH (at, regions->list) {
        RgRegion *region = *at;
        bool held = region->state != RG_REGION_AWAY && region->state != RG_REGION_LEAVING;
        bool near = region->nearest <= (held ? keeping_distance(region->distance) : region->distance);
        region->wanted = region->usable && (region->pinned || near);
        if (!held || !region->usable ||
            strcmp(region->file, rg_object_get(world, region->id)->settings.region.file) == 0)
            continue;
        // It names another file now, which arrives once this one has left.
        region->wanted = false;
        if (region->state == RG_REGION_BROKEN) region->state = RG_REGION_AWAY;
    }
}

bool rg_regions_are_followed_near(const RgWorld *world, RgPoint point, float distance) {
    RG_EACH (follower, world->regions->followers)
        if (glms_vec3_norm(rg_point_sub(*follower, point)) <= distance) return true;
    return false;
}

RgRegionGround rg_regions_ground(const RgWorld *world, RgPoint point, float margin) {
    RgRegionGround ground = RG_GROUND_PRESENT;
    if (!world->regions) return ground;
    const RgRegionGrid *grid = &world->regions->grounds;
    for (const struct RgRegionEntry *at = first_near(grid, point); at; at = entry_at(grid, at->next)) {
        if (at->region->state == RG_REGION_PRESENT) continue;
        double distance = rg_region_distance(at->region, point);
        if (at->region->state != RG_REGION_BROKEN && distance <= margin) return RG_GROUND_AWAITED;
        if (distance == 0) ground = RG_GROUND_MISSING;
    }
    return ground;
}
