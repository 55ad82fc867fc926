#include "game/check_terrain.h"

#include "world/object.h"
#include "world/terrain.h"

static const double widest_seam = 0.02;       // Meters.
static const float smallest_seen_step = 0.2F; // Of the distance between samples.

static void check_unused_settings(const RgWorld *world, const RgObject *object) {
    const char *name;
    json_t *value;
    json_object_foreach (object->props, name, value) {
        const RgProp *prop = rg_schema_find(&rg_object_schema, name);
        if (!prop || prop->offset - offsetof(RgObjectSettings, terrain.size) >=
                         sizeof(RgTerrainSettings) - offsetof(RgTerrainSettings, size))
            continue;
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "has %s but no terrain; set terrain to a picture of its heights", name);
        return;
    }
}

// An 8-bit picture's samples are all multiples of 257.
static void check_steps(const RgWorld *world, const RgObject *object, const RgTerrain *terrain) {
    const RgHeightMap *map = terrain->heights;
    RgHeightRange range = rg_height_map_range(map, RG_HEIGHT_LEVELS, 0, 0);
    float step = terrain->height / 255;
    if (range.low == range.high || step < fminf(smallest_seen_step * terrain->spacing, 1)) return;
    for (int i = 0; i < map->columns * map->rows; i++)
        if (map->samples[i] % 257) return;
    rg_report(rg_world_report(world), RG_NOTE, rg_object_where(object),
              "its heights go in steps of %.2g m, which show as terraces; save %s as a 16-bit PNG", step,
              object->settings.terrain.heights);
}

// The greatest difference in height along the edge that they share, or 0 if they overlap or lie apart.
static double gap_between(const RgWorld *world, const RgTerrain *terrain, const RgTerrain *other) {
    RgTerrainFrame frame = rg_terrain_frame(world, terrain), other_frame = rg_terrain_frame(world, other);
    const RgHeightMap *map = terrain->heights;
    double widest = 0;
    for (int side = 0; side < 4; side++) {
        for (int along = 1; along < (side < 2 ? map->rows : map->columns) - 1; along++) {
            int x = side < 2 ? side * (map->columns - 1) : along, z = side < 2 ? along : side % 2 * (map->rows - 1);
            double inward = side % 2 ? -0.5 : 0.5;
            RgPoint edge = rg_terrain_to_world(&frame, (RgPoint){x, rg_height_map_sample(map, x, z), z});
            RgPoint inside =
                rg_terrain_to_world(&frame, (RgPoint){x + (side < 2) * inward, 0, z + (side >= 2) * inward});
            RgTerrainHit hit;
            if (!rg_terrain_ground(other, &other_frame, inside.x, inside.z, &hit) &&
                rg_terrain_ground(other, &other_frame, edge.x, edge.z, &hit))
                widest = fmax(widest, fabs(hit.point.y - edge.y));
        }
    }
    return widest;
}

static void check_seams(const RgWorld *world, const RgObject *object, const RgTerrain *terrain) {
    RG_EACH (other, *rg_world_terrains(world)) {
        if (*other == terrain) return; // Each pair once.
        const RgObject *neighbor = rg_object_get(world, (*other)->id);
        double gap = object->active && neighbor->active ? gap_between(world, terrain, *other) : 0;
        if (gap > widest_seam + terrain->height / RG_HEIGHT_TOP)
            rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                      "its edge is up to %.2g m above or below that of \"%s\"; give both pictures the same row of "
                      "pixels there, and both objects the same terrain_height and elevation",
                      gap, neighbor->name);
    }
}

void rg_check_terrains(const RgWorld *world) {
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && !rg_terrain_is_wanted(&object->settings.terrain)) check_unused_settings(world, object);
    }
    RG_EACH (terrain, *rg_world_terrains(world)) {
        const RgObject *object = rg_object_get(world, (*terrain)->id);
        rg_terrain_palette(world, *terrain); // It reports the layers' pictures.
        check_steps(world, object, *terrain);
        check_seams(world, object, *terrain);
    }
}
