// Keeps each terrain matching its object, and a record of what changed in it.
#include <string.h>

#include "world/terrain/state.h"

const RgTerrains *rg_world_terrains(const RgWorld *world) {
    return &world->terrains.list;
}

const RgTerrain *rg_terrain_of(const RgWorld *world, RgObjectId id) {
    const RgObject *object = rg_object_get(world, id);
    if (!object || !object->has_terrain) return NULL;
    RG_EACH (terrain, world->terrains.list)
        if ((*terrain)->id.slot == id.slot) return *terrain;
    return NULL;
}

static size_t sample_count(const RgHeightMap *heights) {
    return (size_t)heights->columns * (size_t)heights->rows;
}

static void record(RgWorld *world, RgTerrain *terrain, RgTerrainChange change) {
    uint32_t place = terrain->change_count++ % RG_TERRAIN_HISTORY;
    if (terrain->history[place].serial > terrain->forgotten_serial)
        terrain->forgotten_serial = terrain->history[place].serial;
    terrain->history[place].serial = terrain->serial = ++world->terrains.serial;
    terrain->history[place].change = change;
    if (change.heights.width) rg_world_mark(world, terrain->id.slot, RG_CHANGE_BODY);
}

void rg_terrain_renew(RgWorld *world, RgTerrain *terrain) {
    terrain->forgotten_serial = terrain->serial = ++world->terrains.serial;
    rg_world_mark(world, terrain->id.slot, RG_CHANGE_BODY | RG_CHANGE_LOOK);
}

RgTerrainChange rg_terrain_changes_since(const RgTerrain *terrain, uint64_t serial) {
    RgTerrainRect whole = rg_terrain_whole(terrain->heights);
    if (serial < terrain->forgotten_serial) return (RgTerrainChange){whole, whole, 1};
    RgTerrainChange sum = {0};
    for (int i = 0; i < RG_TERRAIN_HISTORY; i++) {
        const RgTerrainChange *change = &terrain->history[i].change;
        if (terrain->history[i].serial <= serial) continue;
        sum = (RgTerrainChange){rg_terrain_rect_join(sum.heights, change->heights),
                                rg_terrain_rect_join(sum.paint, change->paint), sum.rise + change->rise};
    }
    return sum;
}

static RgTerrain *add(RgWorld *world, RgObject *object) {
    RgTerrain *terrain = RG_NEW(RgTerrain, 1);
    *terrain = (RgTerrain){.id = object->id, .heights_name = rg_copy_text(""), .paint_name = rg_copy_text("")};
    RG_PUSH(world->terrains.list, terrain);
    object->has_terrain = true;
    return terrain;
}

void rg_terrain_remove(RgWorld *world, RgObject *object) {
    RgTerrain *terrain = rg_terrain_edit(world, object->id);
    if (!terrain) return;
    uint32_t kept = 0;
    RG_EACH (other, world->terrains.list)
        if (*other != terrain) world->terrains.list.items[kept++] = *other;
    world->terrains.list.count = kept;
    rg_height_map_release(terrain->heights);
    free(terrain->paint);
    free(terrain->heights_name);
    free(terrain->paint_name);
    free(terrain);
    object->has_terrain = false;
    rg_world_mark(world, object->id.slot, RG_CHANGE_BODY | RG_CHANGE_LOOK);
}

// Returns whether it was something else.
static bool rename_to(char **name, const char *wanted) {
    if (strcmp(*name, wanted) == 0) return false;
    free(*name);
    *name = rg_copy_text(wanted);
    return true;
}

void rg_terrain_copy(RgWorld *world, RgObjectId original, RgObject *copy) {
    const RgTerrain *from = rg_terrain_of(world, original);
    RgTerrain *terrain = add(world, copy);
    size_t count = sample_count(from->heights);
    uint16_t *samples = memcpy(RG_NEW(uint16_t, count), from->heights->samples, count * sizeof *samples);
    terrain->heights = rg_height_map_create(from->heights->columns, from->heights->rows, samples);
    if (from->paint) terrain->paint = memcpy(RG_NEW(RgTerrainPaint, count), from->paint, count * sizeof *from->paint);
    terrain->flat_samples = from->flat_samples;
    rename_to(&terrain->heights_name, from->heights_name);
    rename_to(&terrain->paint_name, from->paint_name);
    rg_terrain_refresh(world, copy->id);
}

void rg_terrain_replace_heights(RgTerrain *terrain, RgHeightMap *heights) {
    if (terrain->heights)
        terrain->paint =
            rg_terrain_fit_paint(terrain->paint, terrain->heights->columns, terrain->heights->rows, heights);
    rg_height_map_release(terrain->heights);
    terrain->heights = heights;
}

// Returns whether they are new.
static bool follow_heights(RgWorld *world, const RgObject *object, RgTerrain *terrain) {
    const RgTerrainSettings *settings = &object->settings.terrain;
    int side = settings->heights[0] ? 0 : settings->samples < 2 ? 2 : settings->samples;
    if (!rename_to(&terrain->heights_name, settings->heights) && side == terrain->flat_samples) return false;
    terrain->flat_samples = side;
    RgHeightMap *heights = side ? rg_height_map_create(side, side, RG_NEW(uint16_t, (size_t)side * (size_t)side))
                                : rg_terrain_load_heights(world, object);
    if (heights) rg_terrain_replace_heights(terrain, heights);
    return heights;
}

static bool follow_paint(RgWorld *world, const RgObject *object, RgTerrain *terrain) {
    const char *name = object->settings.terrain.paint;
    if (!rename_to(&terrain->paint_name, name)) return false;
    RgTerrainPaint *paint = name[0] ? rg_terrain_load_paint(world, object, terrain->heights) : NULL;
    if (name[0] && !paint) return false;
    free(terrain->paint);
    terrain->paint = paint;
    return true;
}

void rg_terrain_refresh(RgWorld *world, RgObjectId id) {
    RgObject *object = rg_object_at(world, id.slot);
    const RgTerrainSettings *settings = &object->settings.terrain;
    if (!rg_terrain_is_wanted(settings)) {
        rg_terrain_remove(world, object);
        return;
    }
    RgTerrain *terrain = object->has_terrain ? rg_terrain_edit(world, id) : add(world, object);
    bool renewed = follow_heights(world, object, terrain);
    if (!terrain->heights) {
        rg_terrain_remove(world, object);
        return;
    }
    rg_materials_release_own(world, object);
    object->own_materials = NULL;
    object->mesh = NULL;
    object->copy_count = 0;
    free(object->joints);
    free(object->shape_weights);
    object->joints = NULL;
    object->shape_weights = NULL;

    renewed |= follow_paint(world, object, terrain);
    int longest =
        terrain->heights->columns > terrain->heights->rows ? terrain->heights->columns : terrain->heights->rows;
    float spacing = settings->size / (float)(longest - 1);
    renewed |= spacing != terrain->spacing || settings->height != terrain->height;
    terrain->spacing = spacing;
    terrain->height = settings->height;
    if (renewed) rg_terrain_renew(world, terrain);
    else record(world, terrain, (RgTerrainChange){0});
}

static void copy_rows(void *to, size_t to_stride, const void *from, size_t from_stride, RgTerrainRect rect,
                      size_t size) {
    for (size_t row = 0; row < (size_t)rect.depth; row++)
        memcpy((char *)to + row * to_stride * size, (const char *)from + row * from_stride * size,
               (size_t)rect.width * size);
}

static size_t first_of(const RgTerrain *terrain, RgTerrainRect rect) {
    return (size_t)rect.z * (size_t)terrain->heights->columns + (size_t)rect.x;
}

void rg_terrain_read_heights(const RgTerrain *terrain, RgTerrainRect rect, uint16_t *out) {
    copy_rows(out, (size_t)rect.width, terrain->heights->samples + first_of(terrain, rect),
              (size_t)terrain->heights->columns, rect, sizeof *out);
}

void rg_terrain_read_paint(const RgTerrain *terrain, RgTerrainRect rect, RgTerrainPaint *out) {
    if (terrain->paint)
        copy_rows(out, (size_t)rect.width, terrain->paint + first_of(terrain, rect), (size_t)terrain->heights->columns,
                  rect, sizeof *out);
    else if (rect.width) memset(out, 0, (size_t)rect.width * (size_t)rect.depth * sizeof *out);
}

void rg_terrain_write_heights(RgWorld *world, RgObjectId id, RgTerrainRect rect, const uint16_t *values) {
    if (!rect.width) return;
    RgTerrain *terrain = rg_terrain_edit(world, id);
    int rise = 0;
    for (int z = 0; z < rect.depth; z++) {
        uint16_t *row = terrain->heights->samples + first_of(terrain, rect) + (size_t)z * terrain->heights->columns;
        for (int x = 0; x < rect.width; x++, values++) {
            if (*values - row[x] > rise) rise = *values - row[x];
            row[x] = *values;
        }
    }
    rg_height_map_refit(terrain->heights, rect);
    terrain->unsaved = true;
    record(world, terrain, (RgTerrainChange){.heights = rect, .rise = (float)rise / RG_HEIGHT_TOP});
}

void rg_terrain_write_paint(RgWorld *world, RgObjectId id, RgTerrainRect rect, const RgTerrainPaint *values) {
    if (!rect.width) return;
    RgTerrain *terrain = rg_terrain_edit(world, id);
    if (!terrain->paint) terrain->paint = RG_NEW(RgTerrainPaint, sample_count(terrain->heights));
    copy_rows(terrain->paint + first_of(terrain, rect), (size_t)terrain->heights->columns, values, (size_t)rect.width,
              rect, sizeof *values);
    terrain->unsaved = true;
    record(world, terrain, (RgTerrainChange){.paint = rect});
}
