// A loose grid with several sizes of cell, for culling and for finding neighbors. Only cells in use exist.
#include "render/stage.h"

enum { LEVELS = 12 };

// Meters. An instance goes in the smallest size whose side is at least twice its radius.
static double cell_side(uint32_t level) {
    return (double)(32U << 2 * level);
}

// Far beyond any level, but it keeps a runaway object's cell number in range.
static int64_t cell_number(double coordinate, double side) {
    return (int64_t)floor(fmax(fmin(coordinate / side, 1e15), -1e15));
}

static uint64_t cell_key(uint32_t level, int64_t x, int64_t y, int64_t z) {
    return rg_hash_number(rg_hash_number(rg_hash_number(rg_hash_number(0, level), (uint64_t)x), (uint64_t)y),
                          (uint64_t)z);
}

// An instance's `cell` is 1 more than the cell's index, so that 0 is none.
void rg_grid_remove(RgStage *stage, uint32_t instance) {
    RgInstance *leaving = &stage->instances.items[instance];
    if (!leaving->cell) return;
    RgCell *cell = &stage->grid.cells.items[leaving->cell - 1];
    stage->instances.items[cell->members.items[cell->members.count - 1]].place_in_cell = leaving->place_in_cell;
    RG_SWAP_REMOVE(cell->members, leaving->place_in_cell);
    if (!cell->members.count) {
        rg_map_remove(&stage->grid.by_key, cell->key);
        RG_PUSH(stage->grid.free_cells, leaving->cell);
    }
    leaving->cell = 0;
}

static uint32_t find_or_add_cell(RgGrid *grid, uint64_t key, RgPoint corner) {
    uint64_t number;
    if (rg_map_get(&grid->by_key, key, &number)) return (uint32_t)number;
    number = grid->cells.count + 1;
    if (grid->free_cells.count) number = grid->free_cells.items[--grid->free_cells.count];
    else RG_RESIZE(grid->cells, (uint32_t)number);
    RgCell *cell = &grid->cells.items[number - 1];
    *cell = (RgCell){corner, rg_box_empty(), key, cell->members};
    rg_map_set(&grid->by_key, key, number);
    return (uint32_t)number;
}

void rg_grid_place(RgStage *stage, uint32_t instance) {
    RgGrid *grid = &stage->grid;
    RgInstance *moved = &stage->instances.items[instance];
    if (!isfinite(moved->radius + moved->center.x + moved->center.y + moved->center.z)) {
        rg_grid_remove(stage, instance); // Its ancestors' scales overflowed, and there is nothing to draw.
        return;
    }
    uint32_t level = 0;
    while (level + 1 < LEVELS && 2 * moved->radius > cell_side(level)) level++;
    double side = cell_side(level);
    int64_t x = cell_number(moved->center.x, side), y = cell_number(moved->center.y, side),
            z = cell_number(moved->center.z, side);
    uint64_t key = cell_key(level, x, y, z);
    if (!moved->cell || grid->cells.items[moved->cell - 1].key != key) {
        rg_grid_remove(stage, instance);
        moved->cell = find_or_add_cell(grid, key, (RgPoint){(double)x * side, (double)y * side, (double)z * side});
        moved->place_in_cell = grid->cells.items[moved->cell - 1].members.count;
        RG_PUSH(grid->cells.items[moved->cell - 1].members, instance);
        grid->used_levels |= 1U << level;
    }
    RgCell *cell = &grid->cells.items[moved->cell - 1];
    RgVec3 center = rg_point_sub(moved->center, cell->corner);
    cell->bounds = rg_box_join(
        cell->bounds, (RgBox){glms_vec3_sub(center, moved->half_size), glms_vec3_add(center, moved->half_size)});
}

void rg_grid_free(RgGrid *grid) {
    RG_EACH (cell, grid->cells) free(cell->members.items);
    free(grid->cells.items);
    free(grid->free_cells.items);
    rg_map_free(&grid->by_key);
}

static bool boxes_touch(RgVec3 apart, RgVec3 half_a, RgVec3 half_b) {
    const float slack = 0.002F; // Meters.
    return fabsf(apart.x) <= half_a.x + half_b.x + slack && fabsf(apart.y) <= half_a.y + half_b.y + slack &&
           fabsf(apart.z) <= half_a.z + half_b.z + slack;
}

static void find_in_cell(const RgStage *stage, const RgCell *cell, const RgInstance *self, RgIndices *out) {
    RgVec3 apart = glms_vec3_add(rg_point_sub(cell->corner, self->center), rg_box_center(cell->bounds));
    if (!boxes_touch(apart, self->half_size, rg_box_half_size(cell->bounds))) return;
    RG_EACH (member, cell->members) {
        const RgInstance *other = &stage->instances.items[*member];
        if (other->slot != self->slot &&
            boxes_touch(rg_point_sub(other->center, self->center), self->half_size, other->half_size))
            RG_PUSH(*out, *member);
    }
}

void rg_grid_find_touching(const RgStage *stage, uint32_t instance, RgIndices *out) {
    const RgGrid *grid = &stage->grid;
    const RgInstance *self = &stage->instances.items[instance];
    out->count = 0;
    if (self->radius > 2 * cell_side(0)) { // It spans more small cells than are likely to exist.
        RG_EACH (cell, grid->cells) find_in_cell(stage, cell, self, out);
        return;
    }
    for (uint32_t level = 0; level < LEVELS; level++) {
        if (!(grid->used_levels & 1U << level)) continue;
        double side = cell_side(level);
        RgVec3 reach = glms_vec3_adds(self->half_size, (float)side / 2);
        RgPoint low = rg_point_add(self->center, glms_vec3_negate(reach)), high = rg_point_add(self->center, reach);
        uint64_t number;
        for (int64_t x = cell_number(low.x, side); x <= cell_number(high.x, side); x++)
            for (int64_t y = cell_number(low.y, side); y <= cell_number(high.y, side); y++)
                for (int64_t z = cell_number(low.z, side); z <= cell_number(high.z, side); z++)
                    if (rg_map_get(&grid->by_key, cell_key(level, x, y, z), &number))
                        find_in_cell(stage, &grid->cells.items[number - 1], self, out);
    }
}

bool rg_volume_touches(const RgVolume *volume, RgVec3 center, float radius) {
    for (int i = 0; i < volume->plane_count; i++)
        if (glms_vec3_dot(glms_vec3(volume->planes[i]), center) + volume->planes[i].w < -radius) return false;
    return true;
}

bool rg_volume_touches_box(const RgVolume *volume, RgVec3 center, RgVec3 half_size, float margin, unsigned *planes) {
    for (unsigned left = *planes; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        RgVec3 normal = glms_vec3(volume->planes[i]);
        float inside = glms_vec3_dot(normal, center) + volume->planes[i].w;
        float reach = glms_vec3_dot(glms_vec3_abs(normal), half_size);
        if (inside < -reach - margin) return false;
        if (inside > reach) *planes &= ~(1U << i);
    }
    return true;
}

static void cull_members(const RgStage *stage, const RgCell *cell, const RgVolume *volume, float margin,
                         unsigned cut_by, RgVisibles *out) {
    RG_EACH (member, cell->members) {
        const RgInstance *instance = &stage->instances.items[*member];
        if (!(instance->render_layer & volume->render_layers) || (volume->casters_only && !instance->casts_shadow))
            continue;
        RgVec3 center = rg_point_sub(instance->center, volume->origin);
        unsigned planes = cut_by;
        if (!rg_volume_touches_box(volume, center, instance->half_size, margin, &planes)) continue;
        float distance = glms_vec3_norm(center);
        bool is_a_dot = instance->radius == 0 && instance->mesh->parts[0].source->topology == RG_POINTS;
        if (instance->radius < volume->smallest + volume->smallest_per_meter * distance && !is_a_dot) continue;
        if (instance->visible_from > 0 || instance->visible_to < INFINITY) {
            float from_eye = glms_vec3_norm(rg_point_sub(instance->placement.origin, volume->eye));
            if (from_eye < instance->visible_from || from_eye >= instance->visible_to) continue;
        }
        RG_PUSH(*out, (RgVisible){*member, distance});
    }
}

void rg_grid_cull(const RgStage *stage, const RgVolume *volume, float margin, RgVisibles *out) {
    out->count = 0;
    RG_EACH (cell, stage->grid.cells) {
        unsigned planes = (1U << volume->plane_count) - 1;
        RgVec3 center = glms_vec3_add(rg_point_sub(cell->corner, volume->origin), rg_box_center(cell->bounds));
        if (cell->members.count &&
            rg_volume_touches_box(volume, center, rg_box_half_size(cell->bounds), margin, &planes))
            cull_members(stage, cell, volume, margin, planes, out);
    }
}
