// Zones and their tiles: built when they are needed, and dropped when the world changes or nothing uses them.
#include "base/jobs.h"
#include "nav/state.h"

enum { ZONE_SPACING = 512, STEPS_BETWEEN_SWEEPS = 600, STEPS_UNUSED = 7200, BATCH = 64 };

// The least of 0.2, 0.3, 0.4, 0.6, 0.8, 1.2 and so on that is not below it.
static float round_up(float meters) {
    float size = 0.2F;
    while (size * 1.5F < meters - 1e-3F) size *= 2;
    return size < meters - 1e-3F ? size * 1.5F : size;
}

static RgNavSize shared_size(RgNavSize size) {
    return (RgNavSize){round_up(size.radius), ceilf(size.height * 5 - 0.01F) / 5,
                       floorf(size.step_height * 20 + 0.01F) / 20, roundf(size.slope_limit)};
}

static double on_zone_grid(double coordinate) {
    return round(coordinate / ZONE_SPACING) * ZONE_SPACING;
}

RgNavZone *rg_nav_zone(RgNav *nav, RgNavSize size, RgPoint point) {
    size = shared_size(size);
    RgPoint origin = {on_zone_grid(point.x), on_zone_grid(point.y), on_zone_grid(point.z)};
    RG_EACH (each, nav->zones) {
        RgNavZone *zone = *each;
        if (zone->origin.x == origin.x && zone->origin.z == origin.z && zone->origin.y == origin.y &&
            zone->size.radius == size.radius && zone->size.height == size.height &&
            zone->size.step_height == size.step_height && zone->size.slope_limit == size.slope_limit)
            return zone;
    }
    RgNavZone *zone = RG_NEW(RgNavZone, 1);
    *zone = (RgNavZone){.size = size, .origin = origin, .detour = rg_detour_create()};
    RG_PUSH(nav->zones, zone);
    return zone;
}

int rg_nav_tile_of(float coordinate) {
    return (int)floorf(glm_clamp(coordinate, -1e7F, 1e7F) / RG_NAV_TILE_METERS);
}

RgNavTile *rg_nav_tile_with(const RgNavZone *zone, RgNavPoly poly) {
    return zone->by_index.items[rg_nav_poly_tile(poly)];
}

static uint64_t key_of(int x, int z) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
}

static void drop_tile(RgNavZone *zone, RgNavTile *tile) {
    if (tile->first) rg_detour_remove(zone->detour, tile->first);
    zone->tiles.items[zone->tiles.count - 1]->place = tile->place;
    RG_SWAP_REMOVE(zone->tiles, tile->place);
    rg_map_remove(&zone->by_place, key_of(tile->x, tile->z));
    zone->revision++;
    free(tile->marks);
    free(tile);
}

typedef struct {
    const RgNavZone *zone;
    int x, z;
    RgNavGeometry geometry;
    RgRecastTile built;
} Job;

static void run_job(void *jobs, uint32_t index) {
    Job *job = (Job *)jobs + index;
    const RgNavGeometry *geometry = &job->geometry;
    RgNavSize size = job->zone->size;
    job->built =
        rg_recast_build(&(RgRecastInput){job->x, job->z, size.radius, size.height, size.step_height, size.slope_limit,
                                         geometry->corners.items, geometry->runs.items, geometry->links.items,
                                         geometry->corners.count, geometry->runs.count, geometry->links.count});
}

// What was used in this step stays, since a search may be in it.
static void make_room(const RgNav *nav, RgNavZone *zone) {
    if (zone->tiles.count < RG_NAV_MAX_TILES) return;
    RgNavTile *oldest = zone->tiles.items[0];
    RG_EACH (tile, zone->tiles)
        if ((*tile)->used < oldest->used) oldest = *tile;
    if (oldest->used < nav->step) drop_tile(zone, oldest);
}

static void add_tile(RgNav *nav, RgNavZone *zone, Job *job) {
    if (job->built.too_intricate)
        rg_report(rg_world_report(nav->world), RG_WARNING, (RgWhere){0},
                  "the level near (%.0f, %.0f) is too intricate to walk on; give it simpler colliders, or set "
                  "navigation to \"ignore\" on small things",
                  zone->origin.x + (job->x + 0.5) * RG_NAV_TILE_METERS,
                  zone->origin.z + (job->z + 0.5) * RG_NAV_TILE_METERS);
    make_room(nav, zone);
    RgNavTile *tile = RG_NEW(RgNavTile, 1);
    *tile = (RgNavTile){job->x,
                        job->z,
                        rg_detour_add(zone->detour, job->built),
                        .used = nav->step,
                        .place = zone->tiles.count,
                        .has_links = job->geometry.links.count > 0};
    if (tile->first) {
        uint32_t index = rg_nav_poly_tile(tile->first);
        if (index >= zone->by_index.count) RG_RESIZE(zone->by_index, index + 1);
        zone->by_index.items[index] = tile;
        tile->poly_count = job->built.poly_count;
        tile->marks = RG_NEW(uint32_t, 2 * (size_t)tile->poly_count);
    }
    RG_PUSH(zone->tiles, tile);
    rg_map_set_pointer(&zone->by_place, key_of(tile->x, tile->z), tile);
    nav->tiles_built++;
    free(job->geometry.corners.items);
    free(job->geometry.runs.items);
    free(job->geometry.links.items);
}

// Tiles join the mesh in the jobs' order, so the number of threads changes nothing.
static void run_jobs(RgNav *nav, RgNavZone *zone, Job *jobs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) rg_nav_gather(nav, zone, jobs[i].x, jobs[i].z, &jobs[i].geometry);
    rg_parallel_for(count, run_job, jobs);
    for (uint32_t i = 0; i < count; i++) add_tile(nav, zone, &jobs[i]);
}

bool rg_nav_need_tile(RgNav *nav, RgNavZone *zone, int x, int z) {
    RgNavTile *tile = rg_map_get_pointer(&zone->by_place, key_of(x, z));
    if (tile) tile->used = nav->step;
    if (tile || nav->tile_allowance <= 0) return tile;
    Job job = {zone, x, z};
    run_jobs(nav, zone, &job, 1);
    nav->tile_allowance -= job.geometry.corners.count > 0;
    return true;
}

bool rg_nav_need_around(RgNav *nav, RgNavZone *zone, RgVec3 point, float reach) {
    for (int z = rg_nav_tile_of(point.z - reach); z <= rg_nav_tile_of(point.z + reach); z++)
        for (int x = rg_nav_tile_of(point.x - reach); x <= rg_nav_tile_of(point.x + reach); x++)
            if (!rg_nav_need_tile(nav, zone, x, z)) return false;
    return true;
}

bool rg_nav_need_beyond(RgNav *nav, RgNavZone *zone, RgNavPoly poly) {
    static const int8_t beside[8][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    RgNavTile *tile = rg_nav_tile_with(zone, poly);
    tile->used = nav->step;
    unsigned sides = tile->has_links ? 255 : rg_detour_tile_sides(zone->detour, poly);
    for (int side = 0; sides >> side; side++)
        if (sides >> side & 1 && !rg_nav_need_tile(nav, zone, tile->x + beside[side][0], tile->z + beside[side][1]))
            return false;
    return true;
}

uint32_t rg_nav_build(RgNav *nav, RgNavSize size, RgPoint center, float radius) {
    rg_nav_sync(nav);
    RgNavZone *zone = rg_nav_zone(nav, size, center);
    RgVec3 at = rg_point_sub(center, zone->origin);
    int left = rg_nav_tile_of(at.x - radius), right = rg_nav_tile_of(at.x + radius);
    int top = rg_nav_tile_of(at.z - radius), bottom = rg_nav_tile_of(at.z + radius);
    Job jobs[BATCH];
    uint32_t count = 0;
    for (int z = top; z <= bottom; z++) {
        for (int x = left; x <= right; x++) {
            if (rg_map_get(&zone->by_place, key_of(x, z), NULL)) continue;
            jobs[count++ % BATCH] = (Job){zone, x, z};
            if (count % BATCH == 0) run_jobs(nav, zone, jobs, BATCH);
        }
    }
    run_jobs(nav, zone, jobs, count % BATCH);
    RG_EACH (each, zone->tiles)
        (*each)->kept |= (*each)->x >= left && (*each)->x <= right && (*each)->z >= top && (*each)->z <= bottom;
    return count;
}

void rg_nav_invalidate(RgNav *nav, RgNavArea area) {
    RG_EACH (each, nav->zones) {
        RgNavZone *zone = *each;
        float margin = rg_recast_margin(zone->size.radius);
        RgVec3 low = rg_point_sub(area.min, zone->origin), high = rg_point_sub(area.max, zone->origin);
        int left = rg_nav_tile_of(low.x - margin), right = rg_nav_tile_of(high.x + margin);
        int top = rg_nav_tile_of(low.z - margin), bottom = rg_nav_tile_of(high.z + margin);
        if ((int64_t)(right - left + 1) * (bottom - top + 1) > zone->tiles.count) {
            for (uint32_t i = zone->tiles.count; i-- > 0;) {
                RgNavTile *tile = zone->tiles.items[i];
                if (tile->x >= left && tile->x <= right && tile->z >= top && tile->z <= bottom) drop_tile(zone, tile);
            }
            continue;
        }
        for (int z = top; z <= bottom; z++) {
            for (int x = left; x <= right; x++) {
                RgNavTile *tile = rg_map_get_pointer(&zone->by_place, key_of(x, z));
                if (tile) drop_tile(zone, tile);
            }
        }
    }
}

static void drop_zone(RgNav *nav, uint32_t index) {
    RgNavZone *zone = nav->zones.items[index];
    RG_EACH (record, nav->records)
        if (record->agent && record->agent->zone == zone) record->agent->zone = NULL;
    while (zone->tiles.count) drop_tile(zone, zone->tiles.items[0]);
    rg_detour_destroy(zone->detour);
    rg_map_free(&zone->by_place);
    free(zone->tiles.items);
    free(zone->by_index.items);
    free(zone);
    RG_SWAP_REMOVE(nav->zones, index);
}

void rg_nav_drop_unused(RgNav *nav) {
    if (nav->step % STEPS_BETWEEN_SWEEPS) return;
    for (uint32_t i = nav->zones.count; i-- > 0;) {
        RgNavZone *zone = nav->zones.items[i];
        for (uint32_t j = zone->tiles.count; j-- > 0;) {
            RgNavTile *tile = zone->tiles.items[j];
            if (!tile->kept && nav->step - tile->used > STEPS_UNUSED) drop_tile(zone, tile);
        }
        if (!zone->tiles.count) drop_zone(nav, i);
    }
}

void rg_nav_drop_zones(RgNav *nav) {
    while (nav->zones.count) drop_zone(nav, 0);
}
