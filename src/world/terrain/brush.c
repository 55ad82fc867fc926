// The brushes. A dab is worked out for every terrain before any is written, so that neighbors see the same ground.
#include <string.h>

#include "world/terrain/state.h"

// Smoothing averages over this share of the radius, so that a wide brush evens out wide bumps.
static const double smoothing_share = 0.15;

typedef struct {
    const RgTerrain *terrain;
    RgTerrainFrame frame;
    RgTerrainRect reach, changed;
    uint16_t *heights; // Of `reach`: one of these two.
    RgTerrainPaint *paint;
} Dab;

RgTerrainRect rg_terrain_brush_reach(const RgWorld *world, const RgTerrain *terrain, const RgBrush *brush) {
    return rg_terrain_rect_between(world, terrain,
                                   rg_point_add(brush->center, rg_vec3(-brush->radius, 0, -brush->radius)),
                                   rg_point_add(brush->center, rg_vec3(brush->radius, 0, brush->radius)));
}

static double weight_at(const RgBrush *brush, RgPoint point) {
    double x = point.x - brush->center.x, z = point.z - brush->center.z;
    double near = 1 - sqrt(x * x + z * z) / brush->radius;
    return near > 0 ? near * near * (3 - 2 * near) : 0;
}

// Past the edge it reads the terrain that lies there, or else takes the ground as level with the edge.
static double sample_anywhere(const RgWorld *world, const Dab *dab, int x, int z) {
    const RgHeightMap *map = dab->terrain->heights;
    int column = (int)glm_clamp((float)x, 0, (float)map->columns - 1),
        row = (int)glm_clamp((float)z, 0, (float)map->rows - 1);
    if (column == x && row == z) return rg_height_map_sample(map, x, z);
    RgPoint point = rg_terrain_to_world(&dab->frame, (RgPoint){x, 0, z});
    RgTerrainHit hit;
    if (rg_terrains_ground(world, point.x, point.z, &hit)) return rg_terrain_to_map(&dab->frame, hit.point).y;
    point = rg_terrain_to_world(&dab->frame, (RgPoint){column, 0, z});
    if (rg_terrains_ground(world, point.x, point.z, &hit)) return rg_terrain_to_map(&dab->frame, hit.point).y;
    point = rg_terrain_to_world(&dab->frame, (RgPoint){x, 0, row});
    if (rg_terrains_ground(world, point.x, point.z, &hit)) return rg_terrain_to_map(&dab->frame, hit.point).y;
    return rg_height_map_sample(map, column, row);
}

// The sums of the rectangles from the first corner of `area` to each sample, after a row and a column of zeros.
static double *running_sums(const RgWorld *world, const Dab *dab, RgTerrainRect area) {
    size_t stride = (size_t)area.width + 1;
    double *sums = RG_NEW(double, stride *((size_t)area.depth + 1));
    for (int z = 0; z < area.depth; z++) {
        double along_row = 0, *out = sums + (size_t)(z + 1) * stride + 1;
        for (int x = 0; x < area.width; x++, out++) {
            along_row += sample_anywhere(world, dab, area.x + x, area.z + z);
            *out = *(out - stride) + along_row;
        }
    }
    return sums;
}

static void sculpt(const RgWorld *world, Dab *dab, const RgBrush *brush) {
    RgTerrainRect rect = dab->reach;
    const RgPoint *axes = dab->frame.axes;
    double spacing = sqrt(axes[0].x * axes[0].x + axes[0].z * axes[0].z);
    int blur = (int)fmin(fmax(brush->radius * smoothing_share / spacing, 1), 64), side = 2 * blur + 1;
    RgTerrainRect area = {rect.x - blur, rect.z - blur, rect.width + 2 * blur, rect.depth + 2 * blur};
    double *sums = brush->kind == RG_BRUSH_SMOOTH ? running_sums(world, dab, area) : NULL;
    double per_meter = dab->frame.inverse[1].y, share = glm_clamp_zo(brush->strength);

    uint16_t *out = dab->heights = RG_NEW(uint16_t, (size_t)rect.width * (size_t)rect.depth);
    for (int z = 0; z < rect.depth; z++) {
        for (int x = 0; x < rect.width; x++, out++) {
            uint16_t old = rg_height_map_sample(dab->terrain->heights, rect.x + x, rect.z + z);
            RgPoint point = rg_terrain_to_world(&dab->frame, (RgPoint){rect.x + x, old, rect.z + z});
            double move = (brush->kind == RG_BRUSH_LOWER ? -per_meter : per_meter) * brush->strength;
            if (brush->kind == RG_BRUSH_FLATTEN) move = (brush->center.y - point.y) * per_meter * share;
            if (sums) {
                const double *top = sums + (size_t)z * (area.width + 1) + x;
                const double *bottom = top + (size_t)side * (area.width + 1);
                move = ((bottom[side] - bottom[0] - top[side] + top[0]) / (side * side) - old) * share;
            }
            *out = (uint16_t)fmin(fmax(floor(old + move * weight_at(brush, point) + 0.5), 0), RG_HEIGHT_TOP);
            if (*out != old)
                dab->changed = rg_terrain_rect_join(dab->changed, (RgTerrainRect){rect.x + x, rect.z + z, 1, 1});
        }
    }
    free(sums);
}

// The other layers round down, so that a faint brush still gets there in the end.
static RgTerrainPaint painted(RgTerrainPaint old, int layer, double amount) {
    int shares[] = {255 - old.shares[0] - old.shares[1] - old.shares[2], old.shares[0], old.shares[1], old.shares[2]};
    int rest = 0;
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) {
        shares[i] = (int)(fmax(shares[i], 0) * (1 - amount));
        if (i != layer) rest += shares[i];
    }
    shares[layer] = 255 - rest;
    return (RgTerrainPaint){{(uint8_t)shares[1], (uint8_t)shares[2], (uint8_t)shares[3]}};
}

static void paint(Dab *dab, const RgBrush *brush) {
    RgTerrainRect rect = dab->reach;
    RgTerrainPaint *out = dab->paint = RG_NEW(RgTerrainPaint, (size_t)rect.width * (size_t)rect.depth);
    rg_terrain_read_paint(dab->terrain, rect, out);
    for (int z = rect.z; z < rect.z + rect.depth; z++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, out++) {
            RgPoint on_map = {x, rg_height_map_sample(dab->terrain->heights, x, z), z};
            double amount = glm_clamp_zo(brush->strength) * weight_at(brush, rg_terrain_to_world(&dab->frame, on_map));
            RgTerrainPaint old = *out;
            if (amount > 0.5 / 255) *out = painted(old, brush->layer, amount);
            if (memcmp(&old, out, sizeof old) != 0)
                dab->changed = rg_terrain_rect_join(dab->changed, (RgTerrainRect){x, z, 1, 1});
        }
    }
}

// Moves the values of `changed` to the front.
static void *packed(const Dab *dab, void *values, size_t size) {
    RgTerrainRect from = dab->reach, to = dab->changed;
    for (size_t row = 0; row < (size_t)to.depth; row++)
        memmove((char *)values + row * to.width * size,
                (char *)values + ((row + to.z - from.z) * from.width + to.x - from.x) * size, to.width * size);
    return values;
}

static bool find_level(const RgWorld *world, RgObjectId id, RgBrush *brush) {
    const RgTerrain *terrain = rg_terrain_of(world, id);
    RgTerrainFrame frame = terrain ? rg_terrain_frame(world, terrain) : (RgTerrainFrame){0};
    RgTerrainHit hit;
    if (!(terrain && rg_terrain_ground(terrain, &frame, brush->center.x, brush->center.z, &hit)) &&
        !rg_terrains_ground(world, brush->center.x, brush->center.z, &hit))
        return false;
    brush->center.y = hit.point.y;
    return true;
}

RgTerrainRect rg_terrain_brush(RgWorld *world, RgObjectId id, const RgBrush *brush) {
    RgBrush used = *brush;
    if (!(brush->radius > 0) ||
        (brush->kind == RG_BRUSH_FLATTEN && !brush->use_center && !find_level(world, id, &used)))
        return (RgTerrainRect){0};
    RG_ARRAY(Dab) dabs = {0};
    RG_EACH (terrain, world->terrains.list) {
        if (id.generation ? !rg_object_same(id, (*terrain)->id) : !rg_object_get(world, (*terrain)->id)->active)
            continue;
        Dab dab = {*terrain, rg_terrain_frame(world, *terrain), rg_terrain_brush_reach(world, *terrain, &used)};
        if (!dab.reach.width) continue;
        if (used.kind == RG_BRUSH_PAINT) paint(&dab, &used);
        else sculpt(world, &dab, &used);
        RG_PUSH(dabs, dab);
    }
    RgTerrainRect changed = id.generation && dabs.count ? dabs.items[0].changed : (RgTerrainRect){0};
    RG_EACH (dab, dabs) {
        if (dab->paint)
            rg_terrain_write_paint(world, dab->terrain->id, dab->changed, packed(dab, dab->paint, sizeof *dab->paint));
        else
            rg_terrain_write_heights(world, dab->terrain->id, dab->changed,
                                     packed(dab, dab->heights, sizeof *dab->heights));
        free(dab->paint);
        free(dab->heights);
    }
    free(dabs.items);
    return changed;
}
