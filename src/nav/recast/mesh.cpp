// A Detour mesh, and the questions that are asked of it.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <vector>

#include "nav/recast/bridge.h"

extern "C" {
#include "base/memory.h"
}

struct RgDetour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    // Scratch for rg_detour_pull.
    mutable std::vector<RgVec3> points;
    mutable std::vector<unsigned char> flags;
    mutable std::vector<dtPolyRef> polys;
};

namespace {

struct Polygon {
    const dtMeshTile *tile = nullptr;
    const dtPoly *poly = nullptr;

    Polygon(const RgDetour *detour, RgNavPoly reference) {
        detour->mesh.getTileAndPolyByRefUnsafe(reference, &tile, &poly);
    }

    bool is_link() const { return poly->getType() == DT_POLYTYPE_OFFMESH_CONNECTION; }

    RgVec3 corner(int index) const {
        const float *at = tile->verts + size_t(3) * poly->verts[index % poly->vertCount];
        return rg_vec3(at[0], at[1], at[2]);
    }

    template <typename Visit> void each_link(Visit visit) const {
        for (unsigned i = poly->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) visit(tile->links[i]);
    }
};

RgNavExit exit_through(const RgDetour *detour, RgNavPoly reference, const Polygon &from, const dtLink &link) {
    if (from.is_link()) return {link.ref, from.corner(link.edge), from.corner(link.edge)};
    if (link.edge == 0xff) { // Onto a jump link.
        Polygon jump(detour, link.ref);
        RgVec3 end = jump.corner(0);
        jump.each_link([&](const dtLink &back) {
            if (back.ref == reference) end = jump.corner(back.edge);
        });
        return {link.ref, end, end};
    }
    RgVec3 left = from.corner(link.edge), right = from.corner(link.edge + 1);
    if (link.side == 0xff) return {link.ref, left, right};
    return {link.ref, glms_vec3_lerp(left, right, float(link.bmin) / 255),
            glms_vec3_lerp(left, right, float(link.bmax) / 255)};
}

} // namespace

RgDetour *rg_detour_create(void) {
    auto *detour = new RgDetour;
    dtNavMeshParams params = {{0, 0, 0}, RG_NAV_TILE_METERS, RG_NAV_TILE_METERS, RG_NAV_MAX_TILES, RG_NAV_MAX_POLYS};
    // Searching is in nav/search.c, so Detour needs few nodes.
    if (dtStatusFailed(detour->mesh.init(&params)) || dtStatusFailed(detour->query.init(&detour->mesh, 64)))
        rg_out_of_memory(RG_NAV_MAX_TILES, sizeof(dtMeshTile));
    return detour;
}

void rg_detour_destroy(RgDetour *detour) {
    delete detour;
}

RgNavPoly rg_detour_add(RgDetour *detour, RgRecastTile tile) {
    dtTileRef first = 0;
    if (tile.data && dtStatusFailed(detour->mesh.addTile(tile.data, tile.size, DT_TILE_FREE_DATA, 0, &first)))
        dtFree(tile.data);
    return first;
}

void rg_detour_remove(RgDetour *detour, RgNavPoly first) {
    detour->mesh.removeTile(first, nullptr, nullptr);
}

bool rg_detour_exists(const RgDetour *detour, RgNavPoly poly) {
    return detour->mesh.isValidPolyRef(poly);
}

bool rg_detour_is_link(const RgDetour *detour, RgNavPoly poly) {
    return Polygon(detour, poly).is_link();
}

int rg_detour_corners(const RgDetour *detour, RgNavPoly poly, RgVec3 corners[6], unsigned *walls) {
    Polygon polygon(detour, poly);
    int count = polygon.poly->vertCount;
    for (int i = 0; i < count; i++) corners[i] = polygon.corner(i);
    *walls = 0;
    for (int i = 0; i < count; i++) *walls |= unsigned(polygon.poly->neis[i] == 0) << i;
    return count;
}

unsigned rg_detour_tile_sides(const RgDetour *detour, RgNavPoly poly) {
    const dtPoly *polygon = Polygon(detour, poly).poly;
    unsigned sides = 0;
    for (int i = 0; i < polygon->vertCount; i++)
        if (polygon->neis[i] & DT_EXT_LINK) sides |= 1U << (polygon->neis[i] & 7) / 2;
    return sides;
}

int rg_detour_exits(const RgDetour *detour, RgNavPoly poly, RgNavExit exits[RG_NAV_MAX_EXITS]) {
    Polygon from(detour, poly);
    int count = 0;
    from.each_link([&](const dtLink &link) {
        if (link.ref && count < RG_NAV_MAX_EXITS) exits[count++] = exit_through(detour, poly, from, link);
    });
    return count;
}

RgNavSpot rg_detour_nearest(const RgDetour *detour, RgVec3 point, float across, float up_and_down) {
    RgNavSpot spot = {};
    const float reach[] = {across, up_and_down, across};
    detour->query.findNearestPoly(point.raw, reach, &detour->filter, &spot.poly, spot.at.raw);
    return spot;
}

RgVec3 rg_detour_nearest_on(const RgDetour *detour, RgNavPoly poly, RgVec3 point) {
    RgVec3 nearest = point;
    detour->query.closestPointOnPoly(poly, point.raw, nearest.raw, nullptr);
    return nearest;
}

int rg_detour_slide(const RgDetour *detour, RgNavSpot *spot, RgVec3 toward, RgNavPoly *crossed, int most) {
    int count = 0;
    RgVec3 reached = spot->at;
    detour->query.moveAlongSurface(spot->poly, spot->at.raw, toward.raw, &detour->filter, reached.raw, crossed, &count,
                                   most);
    // Detour would slide onto a jump link as if it were floor.
    for (int i = 1; i < count; i++)
        if (rg_detour_is_link(detour, crossed[i])) count = i;
    if (!count) return 0;
    spot->poly = crossed[count - 1];
    spot->at = rg_detour_nearest_on(detour, spot->poly, reached);
    return count;
}

int rg_detour_cast(const RgDetour *detour, RgNavSpot from, RgVec3 toward, float *share, RgNavPoly *crossed, int most) {
    int count = 0;
    float normal[3];
    *share = 0;
    detour->query.raycast(from.poly, from.at.raw, toward.raw, &detour->filter, share, normal, crossed, &count, most);
    *share = std::min(*share, 1.F);
    return std::min(count, most);
}

int rg_detour_pull(const RgDetour *detour, RgVec3 from, RgVec3 to, const RgNavPoly *chain, int count, RgNavTurn *turns,
                   int most) {
    if (detour->points.size() < size_t(most)) {
        detour->points.resize(size_t(most));
        detour->flags.resize(size_t(most));
        detour->polys.resize(size_t(most));
    }
    int found = 0;
    detour->query.findStraightPath(from.raw, to.raw, chain, count, detour->points[0].raw, detour->flags.data(),
                                   detour->polys.data(), &found, most);
    for (size_t i = 0; i < size_t(found); i++) {
        bool jumps = detour->flags[i] & DT_STRAIGHTPATH_OFFMESH_CONNECTION;
        turns[i] = {detour->points[i], jumps ? detour->polys[i] : 0, (detour->flags[i] & DT_STRAIGHTPATH_END) != 0};
    }
    return found;
}
