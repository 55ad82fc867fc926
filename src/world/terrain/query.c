// Where a terrain's surface is.
#include "world/terrain/state.h"
#include "world/transform.h"

// Cells. A place on the seam of two terrains is on both, however its numbers round.
static const double rim = 1e-4;

static double dot(RgPoint a, RgPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static RgPoint cross(RgPoint a, RgPoint b) {
    return (RgPoint){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static RgPoint times(RgPoint a, double factor) {
    return (RgPoint){a.x * factor, a.y * factor, a.z * factor};
}

static RgPoint plus(RgPoint a, RgPoint b) {
    return (RgPoint){a.x + b.x, a.y + b.y, a.z + b.z};
}

static RgPoint mix_of(const RgPoint axes[3], RgPoint amounts) {
    return plus(plus(times(axes[0], amounts.x), times(axes[1], amounts.y)), times(axes[2], amounts.z));
}

RgTerrainFrame rg_terrain_frame(const RgWorld *world, const RgTerrain *terrain) {
    RgAffine placement = rg_transform_affine(world, terrain->id);
    return rg_terrain_frame_at(terrain, &placement);
}

RgTerrainFrame rg_terrain_frame_at(const RgTerrain *terrain, const RgAffine *placement) {
    double units[] = {terrain->spacing, (double)terrain->height / RG_HEIGHT_TOP, terrain->spacing};
    RgTerrainFrame frame;
    RgPoint *axes = frame.axes;
    for (int i = 0; i < 3; i++) axes[i] = times(rg_point_add((RgPoint){0}, placement->basis.col[i]), units[i]);
    RgPoint to_corner = {(1 - terrain->heights->columns) / 2.0, 0, (1 - terrain->heights->rows) / 2.0};
    frame.origin = plus(placement->origin, mix_of(axes, to_corner));
    double volume = dot(axes[0], cross(axes[1], axes[2]));
    for (int i = 0; i < 3; i++)
        frame.inverse[i] = times(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), volume != 0 ? 1 / volume : NAN);
    frame.upright = axes[1].x == 0 && axes[1].z == 0 && axes[0].y == 0 && axes[2].y == 0;
    return frame;
}

RgPoint rg_terrain_to_world(const RgTerrainFrame *frame, RgPoint on_map) {
    return plus(frame->origin, mix_of(frame->axes, on_map));
}

static RgPoint turn_to_map(const RgTerrainFrame *frame, RgPoint offset) {
    return (RgPoint){dot(frame->inverse[0], offset), dot(frame->inverse[1], offset), dot(frame->inverse[2], offset)};
}

RgPoint rg_terrain_to_map(const RgTerrainFrame *frame, RgPoint point) {
    return turn_to_map(frame, plus(point, times(frame->origin, -1)));
}

RgBox rg_terrain_bounds(const RgTerrain *terrain) {
    RgHeightRange range = rg_height_map_range(terrain->heights, RG_HEIGHT_LEVELS, 0, 0);
    float x = terrain->spacing * (float)(terrain->heights->columns - 1) / 2, unit = terrain->height / RG_HEIGHT_TOP;
    float z = terrain->spacing * (float)(terrain->heights->rows - 1) / 2;
    return (RgBox){{{-x, (float)range.low * unit, -z}}, {{x, (float)range.high * unit, z}}};
}

static int within_reason(double samples) {
    return (int)fmin(fmax(samples, -2), RG_MAX_TERRAIN_SAMPLES + 1);
}

RgTerrainRect rg_terrain_rect_between(const RgWorld *world, const RgTerrain *terrain, RgPoint a, RgPoint b) {
    RgTerrainFrame frame = rg_terrain_frame(world, terrain);
    RgAffine affine = rg_transform_affine(world, terrain->id);
    RgBox bounds = rg_box_place(rg_terrain_bounds(terrain), &affine, affine.origin);
    RgPoint low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    for (int i = 0; i < 8; i++) {
        double y = affine.origin.y + (i & 4 ? bounds.min.y : bounds.max.y);
        RgPoint corner = rg_terrain_to_map(&frame, (RgPoint){i & 1 ? a.x : b.x, y, i & 2 ? a.z : b.z});
        low = (RgPoint){fmin(low.x, corner.x), 0, fmin(low.z, corner.z)};
        high = (RgPoint){fmax(high.x, corner.x), 0, fmax(high.z, corner.z)};
    }
    int x = within_reason(floor(low.x)), z = within_reason(floor(low.z));
    return rg_height_map_clip(terrain->heights, (RgTerrainRect){x, z, within_reason(ceil(high.x)) - x + 1,
                                                                within_reason(ceil(high.z)) - z + 1});
}

static RgTerrainHit hit_at(const RgTerrain *terrain, const RgTerrainFrame *frame, RgPoint on_map) {
    RgVec2 slope;
    on_map.y = rg_height_map_surface(terrain->heights, on_map.x, on_map.z, &slope);
    RgPoint normal = mix_of(frame->inverse, (RgPoint){-slope.x, 1, -slope.y});
    normal = times(normal, 1 / sqrt(dot(normal, normal)));
    return (RgTerrainHit){terrain->id, rg_terrain_to_world(frame, on_map), on_map, rg_point_sub(normal, (RgPoint){0})};
}

static bool cast(const RgTerrain *terrain, const RgTerrainFrame *frame, RgPoint from, RgPoint direction,
                 double distance, RgTerrainHit *hit) {
    RgPoint start = rg_terrain_to_map(frame, from), travel = turn_to_map(frame, direction);
    RgHeightHit found;
    if (!isfinite(dot(start, travel)) || !rg_height_map_cast(terrain->heights, start, travel, distance, &found))
        return false;
    *hit = hit_at(terrain, frame, plus(start, times(travel, found.share)));
    hit->distance = found.share;
    return true;
}

bool rg_terrain_ground(const RgTerrain *terrain, const RgTerrainFrame *frame, double x, double z, RgTerrainHit *hit) {
    const RgHeightMap *heights = terrain->heights;
    if (!frame->upright) {
        double above = fabs(frame->axes[0].y) * heights->columns + fabs(frame->axes[1].y) * RG_HEIGHT_TOP +
                       fabs(frame->axes[2].y) * heights->rows + 1;
        return cast(terrain, frame, (RgPoint){x, frame->origin.y + above, z}, (RgPoint){0, -1, 0}, 2 * above, hit);
    }
    RgPoint at = rg_terrain_to_map(frame, (RgPoint){x, frame->origin.y, z});
    if (!(at.x >= -rim && at.z >= -rim && at.x <= heights->columns - 1 + rim && at.z <= heights->rows - 1 + rim))
        return false;
    *hit = hit_at(terrain, frame, at);
    return true;
}

bool rg_terrains_ground(const RgWorld *world, double x, double z, RgTerrainHit *hit) {
    bool any = false;
    RG_EACH (terrain, world->terrains.list) {
        if (!rg_object_get(world, (*terrain)->id)->active) continue;
        RgTerrainFrame frame = rg_terrain_frame(world, *terrain);
        RgTerrainHit found;
        if (!rg_terrain_ground(*terrain, &frame, x, z, &found) || (any && found.point.y <= hit->point.y)) continue;
        *hit = found;
        any = true;
    }
    return any;
}

bool rg_terrains_cast(const RgWorld *world, RgPoint from, RgVec3 direction, double distance, RgTerrainHit *hit) {
    RgPoint along = rg_point_add((RgPoint){0}, direction);
    along = times(along, 1 / sqrt(dot(along, along)));
    bool any = false;
    RG_EACH (terrain, world->terrains.list) {
        if (!rg_object_get(world, (*terrain)->id)->active) continue;
        RgTerrainFrame frame = rg_terrain_frame(world, *terrain);
        any |= cast(*terrain, &frame, from, along, any ? hit->distance : distance, hit);
    }
    return any;
}

void rg_terrain_triangles(const RgWorld *world, const RgTerrain *terrain, RgTerrainRect rect, int stride,
                          RgPoint origin, RgTerrainTriangles *out) {
    rect = rg_height_map_clip(terrain->heights, rect);
    if (rect.width < 2 || rect.depth < 2) return;
    RgTerrainFrame frame = rg_terrain_frame(world, terrain);
    bool mirrored = dot(frame.axes[0], cross(frame.axes[1], frame.axes[2])) < 0;
    int across = (rect.width - 2) / stride + 2, down = (rect.depth - 2) / stride + 2;
    for (int row = 0; row < down; row++) {
        int z = rect.z + (row == down - 1 ? rect.depth - 1 : row * stride);
        for (int column = 0; column < across; column++) {
            int x = rect.x + (column == across - 1 ? rect.width - 1 : column * stride);
            RgPoint point = rg_terrain_to_world(&frame, (RgPoint){x, rg_height_map_sample(terrain->heights, x, z), z});
            uint32_t last = out->positions.count, first = last - (uint32_t)across - 1;
            RG_PUSH(out->positions, rg_point_sub(point, origin));
            uint32_t corners[] = {first, last - 1, last, first, last, first + 1};
            for (int i = 0; row && column && i < 6; i++) RG_PUSH(out->indices, corners[mirrored ? 5 - i : i]);
        }
    }
}
