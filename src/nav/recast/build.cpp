// Triangles in, one tile of Detour's out.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "nav/recast/bridge.h"

namespace {

constexpr float finest_cell_height = 0.05F;
constexpr float outline_error = 1.1F;                    // Cells.
constexpr float height_spacing = 2, height_error = 0.2F; // Meters, for the surface inside polygons.
constexpr int smallest_island = 6;                       // Cells.

template <typename Part> using Owned = std::unique_ptr<Part, void (*)(Part *)>;

int cells_a_side(float radius) {
    return std::clamp(int(lroundf(2 * RG_NAV_TILE_METERS / radius)), 40, 160);
}

int radius_in_cells(float radius) {
    return int(ceilf(radius / rg_recast_cell(radius) - 0.1F));
}

int border_in_cells(float radius) {
    return radius_in_cells(radius) + 3;
}

struct Build {
    const RgRecastInput &input;
    rcContext context{false};
    int border = border_in_cells(input.radius), side = cells_a_side(input.radius) + 2 * border;
    float cell = rg_recast_cell(input.radius), cell_height = finest_cell_height;
    float low[3] = {}, high[3] = {};
    int height = 0, climb = 0; // Cells.
};

void measure(Build &build) {
    const RgRecastInput &input = build.input;
    float bottom = INFINITY, top = -INFINITY, margin = float(build.border) * build.cell;
    for (uint32_t i = 0; i < input.corner_count; i++) {
        bottom = std::min(bottom, input.corners[i].y);
        top = std::max(top, input.corners[i].y);
    }
    while ((top - bottom + 4) / build.cell_height > RC_SPAN_MAX_HEIGHT) build.cell_height *= 2;
    build.low[0] = float(input.x * RG_NAV_TILE_METERS) - margin;
    build.low[2] = float(input.z * RG_NAV_TILE_METERS) - margin;
    build.high[0] = build.low[0] + float(build.side) * build.cell;
    build.high[2] = build.low[2] + float(build.side) * build.cell;
    // Floors are at round heights, and should not lie on the border between two cells.
    build.low[1] = floorf(bottom) - 1 + finest_cell_height / 8;
    build.high[1] = top + 1;
    build.height = std::max(3, int(ceilf(input.height / build.cell_height - 0.01F)));
    build.climb = std::max(1, int(input.step_height / build.cell_height + 0.01F));
}

// Either face counts, as it does in physics.
void rasterize(Build &build, const RgRecastRun &run, rcHeightfield &field) {
    float least_rise = cosf(glm_rad(build.input.slope_limit));
    for (const RgVec3 *at = build.input.corners + run.first, *end = at + run.count; at < end; at += 3) {
        RgVec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
        bool walkable = !run.obstacle && fabsf(normal.y) > least_rise * glms_vec3_norm(normal);
        rcRasterizeTriangle(&build.context, at[0].raw, at[1].raw, at[2].raw, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA,
                            field, run.obstacle ? 0 : 2);
    }
}

RgBox bounds_of(const Build &build, const RgRecastRun &run) {
    RgBox box = rg_box_empty();
    for (uint32_t i = 0; i < run.count; i++) box = rg_box_add(box, build.input.corners[run.first + i]);
    return box;
}

// Recast sees only surfaces, and would find a room inside a thick wall. So each column of the body becomes one span.
void rasterize_filled(Build &build, const RgRecastRun &run, RgBox box, rcHeightfield &scratch, rcHeightfield &field) {
    rasterize(build, run, scratch);
    auto column = [&](const RgVec3 &corner, int axis, int beyond) {
        float cells = std::clamp((corner.raw[axis] - build.low[axis]) / build.cell, 0.F, float(build.side));
        return std::clamp(int(cells) + beyond, 0, build.side - 1);
    };
    for (int z = column(box.min, 2, -1), last_z = column(box.max, 2, 1); z <= last_z; z++) {
        for (int x = column(box.min, 0, -1), last_x = column(box.max, 0, 1); x <= last_x; x++) {
            rcSpan *&bottom = scratch.spans[x + z * build.side], *top = bottom;
            if (!bottom) continue;
            while (top->next) top = top->next;
            // An obstacle is made too high to step on.
            int ceiling = std::min(int(top->smax) + (run.obstacle ? build.climb + 1 : 0), RC_SPAN_MAX_HEIGHT);
            rcAddSpan(&build.context, field, x, z, bottom->smin, uint16_t(ceiling), top->area, 2);
            top->next = scratch.freelist;
            scratch.freelist = bottom;
            bottom = nullptr;
        }
    }
}

bool find_floors(Build &build, rcCompactHeightfield &floors) {
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField),
        scratch(rcAllocHeightfield(), rcFreeHeightField);
    for (rcHeightfield *each : {field.get(), scratch.get()})
        if (!rcCreateHeightfield(&build.context, *each, build.side, build.side, build.low, build.high, build.cell,
                                 build.cell_height))
            return false;
    for (uint32_t i = 0; i < build.input.run_count; i++) {
        const RgRecastRun &run = build.input.runs[i];
        RgBox box = bounds_of(build, run);
        if (run.filled && (run.obstacle || box.max.y - box.min.y > build.input.height))
            rasterize_filled(build, run, box, *scratch, *field);
        else rasterize(build, run, *field);
    }
    // A slope within the limit rises this much from cell to cell, however low the step is.
    float slope_rise = build.cell * tanf(glm_rad(std::min(build.input.slope_limit, 70.F)));
    rcFilterLowHangingWalkableObstacles(&build.context, build.climb, *field);
    build.climb = std::max(build.climb, int(ceilf(slope_rise / build.cell_height)));
    // Recast's filter of ledges is left out: it drops slopes that are within the limit, and erosion keeps clear of
    // edges.
    rcFilterWalkableLowHeightSpans(&build.context, build.height, *field);
    return rcBuildCompactHeightfield(&build.context, build.height, build.climb, *field, floors) && floors.spanCount &&
           rcErodeWalkableArea(&build.context, radius_in_cells(build.input.radius), floors);
}

bool find_polygons(Build &build, rcPolyMesh &polygons, rcPolyMeshDetail &heights) {
    rcContext *context = &build.context;
    Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    return find_floors(build, *floors) && rcBuildLayerRegions(context, *floors, build.border, smallest_island) &&
           rcBuildContours(context, *floors, outline_error, 0, *outlines, 0) && outlines->nconts &&
           rcBuildPolyMesh(context, *outlines, DT_VERTS_PER_POLYGON, polygons) && polygons.npolys &&
           rcBuildPolyMeshDetail(context, polygons, *floors, height_spacing, height_error, heights);
}

RgRecastTile pack(const Build &build, const rcPolyMesh &polygons, const rcPolyMeshDetail &heights) {
    const RgRecastInput &input = build.input;
    RgRecastTile tile = {};
    tile.too_intricate = uint32_t(polygons.npolys) + input.link_count > RG_NAV_MAX_POLYS;
    if (tile.too_intricate) return tile;
    std::vector<unsigned short> flags(size_t(polygons.npolys) + input.link_count, 1);
    std::vector<float> ends, reaches(input.link_count, input.radius + 1);
    std::vector<unsigned char> ways, areas(input.link_count, RC_WALKABLE_AREA);
    for (uint32_t i = 0; i < input.link_count; i++) {
        for (const RgVec3 &end : input.links[i].ends) ends.insert(ends.end(), end.raw, end.raw + 3);
        ways.push_back(input.links[i].both_ways);
    }
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = params.offMeshConFlags = flags.data();
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = heights.meshes;
    params.detailVerts = heights.verts;
    params.detailVertsCount = heights.nverts;
    params.detailTris = heights.tris;
    params.detailTriCount = heights.ntris;
    params.offMeshConVerts = ends.data();
    params.offMeshConRad = reaches.data();
    params.offMeshConDir = ways.data();
    params.offMeshConAreas = areas.data();
    params.offMeshConCount = int(input.link_count);
    params.tileX = input.x;
    params.tileY = input.z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.walkableHeight = input.height;
    params.walkableRadius = input.radius;
    // How far apart in height the edges of two tiles are still joined, and a link's end and its floor.
    params.walkableClimb = std::max(float(build.climb) * build.cell_height, std::min(0.45F * input.height, 0.8F));
    params.cs = build.cell;
    params.ch = build.cell_height;
    params.buildBvTree = true;
    if (dtCreateNavMeshData(&params, &tile.data, &tile.size))
        tile.poly_count = uint32_t(reinterpret_cast<const dtMeshHeader *>(tile.data)->polyCount);
    return tile;
}

} // namespace

float rg_recast_cell(float radius) {
    return float(RG_NAV_TILE_METERS) / float(cells_a_side(radius));
}

float rg_recast_margin(float radius) {
    return float(border_in_cells(radius)) * rg_recast_cell(radius);
}

RgRecastTile rg_recast_build(const RgRecastInput *input) {
    if (!input->corner_count) return {};
    Build build{*input};
    measure(build);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> heights(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    return find_polygons(build, *polygons, *heights) ? pack(build, *polygons, *heights) : RgRecastTile{};
}
