// The triangles that one tile is built from.
#include "nav/state.h"
#include "world/terrain.h"

enum { RINGS = 6, SECTORS = 12, MOST_SHAPES = 4096 };
static const float height_reach = 3000; // Meters above and below a zone's origin.

typedef struct {
    RgNav *nav;
    RgNavGeometry *geometry;
    RgBox box;    // The tile and its margin, in the zone.
    RgMat3 basis; // With `offset`, from the piece to the zone.
    RgVec3 offset;
} Gathering;

static bool overlaps(RgBox a, RgBox b) {
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z && a.min.y <= b.max.y &&
           a.max.y >= b.min.y;
}

static void add_triangle(void *user, RgVec3 a, RgVec3 b, RgVec3 c) {
    Gathering *gathering = user;
    RgVec3 corners[] = {a, b, c};
    RgBox box = rg_box_empty();
    for (int i = 0; i < 3; i++) {
        corners[i] = glms_vec3_add(glms_mat3_mulv(gathering->basis, corners[i]), gathering->offset);
        box = rg_box_add(box, corners[i]);
    }
    if (!overlaps(box, gathering->box)) return;
    for (int i = 0; i < 3; i++) RG_PUSH(gathering->geometry->corners, corners[i]);
}

static void add_quad(Gathering *gathering, RgVec3 a, RgVec3 b, RgVec3 c, RgVec3 d) {
    add_triangle(gathering, a, b, c);
    add_triangle(gathering, a, c, d);
}

static void add_box(Gathering *gathering, RgBox box) {
    static const uint8_t faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    RgVec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = rg_vec3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z);
    for (int i = 0; i < 6; i++) add_quad(gathering, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
}

// Two halves of an ellipsoid, with `shaft` between them along `axis`.
static void add_round(Gathering *gathering, RgVec3 center, RgVec3 radii, int axis, float shaft) {
    RgVec3 at[RINGS + 2][SECTORS];
    for (int ring = 0; ring < RINGS + 2; ring++) {
        bool upper = ring <= RINGS / 2;
        float down = GLM_PIf * (float)(ring - !upper) / RINGS;
        for (int sector = 0; sector < SECTORS; sector++) {
            float around = 2 * GLM_PIf * (float)sector / SECTORS;
            RgVec3 unit;
            unit.raw[axis] = cosf(down);
            unit.raw[(axis + 1) % 3] = sinf(down) * cosf(around);
            unit.raw[(axis + 2) % 3] = sinf(down) * sinf(around);
            at[ring][sector] = glms_vec3_muladd(unit, radii, center);
            at[ring][sector].raw[axis] += upper ? shaft / 2 : -shaft / 2;
        }
    }
    for (int ring = 0; ring <= RINGS; ring++)
        for (int sector = 0, next = 1; sector < SECTORS; sector++, next = (next + 1) % SECTORS)
            add_quad(gathering, at[ring][sector], at[ring][next], at[ring + 1][next], at[ring + 1][sector]);
}

// Along the longest side, and round however it is stretched.
static void add_capsule(Gathering *gathering, RgBox bounds) {
    RgVec3 scale, half = rg_box_half_size(bounds);
    for (int i = 0; i < 3; i++) scale.raw[i] = fmaxf(glms_vec3_norm(gathering->basis.col[i]), 1e-6F);
    half = glms_vec3_mul(half, scale);
    int axis = half.y >= fmaxf(half.x, half.z) ? 1 : half.x >= half.z ? 0 : 2;
    float radius = fmaxf(half.raw[(axis + 1) % 3], half.raw[(axis + 2) % 3]);
    add_round(gathering, rg_box_center(bounds), glms_vec3_div(glms_vec3_broadcast(radius), scale), axis,
              2 * (half.raw[axis] - radius) / scale.raw[axis]);
}

static bool reaches_tile(void *user, RgBox box) {
    const Gathering *gathering = user;
    RgAffine place = {rg_point_add((RgPoint){0}, gathering->offset), gathering->basis};
    return overlaps(rg_box_place(box, &place, (RgPoint){0}), gathering->box);
}

// False if it has none.
static bool add_faces(Gathering *gathering, const RgMesh *mesh) {
    return rg_faces_search(&gathering->nav->face_trees, mesh, &(RgFaceSearch){reaches_tile, add_triangle, gathering});
}

void rg_nav_forget_shapes(RgNav *nav) {
    RG_EACH (shape, nav->shapes) {
        free((*shape)->hull.items);
        free(*shape);
    }
    nav->shapes.count = 0;
    rg_map_free(&nav->shape_by_fingerprint);
}

static const RgNavShape *shape_of(RgNav *nav, const RgMesh *mesh) {
    RgNavShape *shape = rg_map_get_pointer(&nav->shape_by_fingerprint, mesh->fingerprint);
    if (shape) return shape;
    if (nav->shapes.count == MOST_SHAPES) rg_nav_forget_shapes(nav);
    shape = RG_NEW(RgNavShape, 1);
    RG_PUSH(nav->shapes, shape);
    rg_map_set_pointer(&nav->shape_by_fingerprint, mesh->fingerprint, shape);
    RgNavCorners points = {0};
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        for (uint32_t vertex = 0; vertex < mesh->primitives[i].vertex_count; vertex++)
            RG_PUSH(points, mesh->primitives[i].positions[vertex]);
    shape->has_hull = rg_nav_hull(points.items, points.count, &shape->hull);
    free(points.items);
    return shape;
}

static bool add_hull(Gathering *gathering, const RgMesh *mesh) {
    const RgNavShape *shape = shape_of(gathering->nav, mesh);
    for (uint32_t i = 0; i < shape->hull.count; i += 3)
        add_triangle(gathering, shape->hull.items[i], shape->hull.items[i + 1], shape->hull.items[i + 2]);
    return shape->has_hull || add_faces(gathering, mesh);
}

static void end_run(RgNavGeometry *geometry, RgRecastRun run) {
    run.count = geometry->corners.count - run.first;
    if (run.count) RG_PUSH(geometry->runs, run);
}

static void add_piece(Gathering *gathering, const RgPiece *piece, bool obstacle) {
    RgRecastRun run = {.first = gathering->geometry->corners.count, .filled = true, .obstacle = obstacle};
    if (piece->kind == RG_COLLIDER_SPHERE)
        add_round(gathering, rg_box_center(piece->bounds), rg_box_half_size(piece->bounds), 1, 0);
    else if (piece->kind == RG_COLLIDER_CAPSULE) add_capsule(gathering, piece->bounds);
    else if (piece->kind == RG_COLLIDER_MESH && add_faces(gathering, piece->mesh)) run.filled = obstacle;
    else if (piece->kind != RG_COLLIDER_CONVEX || !add_hull(gathering, piece->mesh)) add_box(gathering, piece->bounds);
    end_run(gathering->geometry, run);
}

static void add_terrain(Gathering *gathering, const RgNavZone *zone, const RgNavSolid *solid) {
    const RgWorld *world = gathering->nav->world;
    const RgTerrain *terrain = rg_terrain_of(world, solid->id);
    RgTerrainRect rect = rg_terrain_rect_between(world, terrain, rg_point_add(zone->origin, gathering->box.min),
                                                 rg_point_add(zone->origin, gathering->box.max));
    if (!rect.width) return;
    float spacing = terrain->spacing * glms_vec3_norm(solid->place.basis.col[0]);
    int stride = (int)glm_clamp(rg_recast_cell(zone->size.radius) / fmaxf(spacing, 1e-6F), 1, 64);
    RgTerrainTriangles triangles = {0};
    rg_terrain_triangles(world, terrain, rect, stride, zone->origin, &triangles);
    RgRecastRun run = {.first = gathering->geometry->corners.count, .obstacle = solid->obstacle};
    RG_EACH (index, triangles.indices) RG_PUSH(gathering->geometry->corners, triangles.positions.items[*index]);
    end_run(gathering->geometry, run);
    free(triangles.positions.items);
    free(triangles.indices.items);
}

static void add_solid(Gathering *gathering, const RgNavZone *zone, const RgNavSolid *solid) {
    RgVec3 from_solid = rg_point_sub(zone->origin, solid->place.origin);
    RgBox wanted = {glms_vec3_add(gathering->box.min, from_solid), glms_vec3_add(gathering->box.max, from_solid)};
    RG_EACH (each, solid->pieces) {
        if (!overlaps(each->box, wanted)) continue;
        RgPoint at = each->piece.place.origin, base = solid->place.origin;
        gathering->basis = each->piece.place.basis;
        gathering->offset = rg_point_sub(rg_point(base.x + at.x, base.y + at.y, base.z + at.z), zone->origin);
        add_piece(gathering, &each->piece, solid->obstacle);
    }
}

void rg_nav_gather(RgNav *nav, const RgNavZone *zone, int x, int z, RgNavGeometry *geometry) {
    float margin = rg_recast_margin(zone->size.radius), side = RG_NAV_TILE_METERS + 2 * margin;
    RgVec3 low =
        rg_vec3((float)(x * RG_NAV_TILE_METERS) - margin, -height_reach, (float)(z * RG_NAV_TILE_METERS) - margin);
    Gathering gathering = {nav, geometry, {low, rg_vec3(low.x + side, height_reach, low.z + side)}};
    RG_EACH (each, nav->solids) {
        const RgNavSolid *solid = *each;
        RgBox box = {rg_point_sub(solid->area.min, zone->origin), rg_point_sub(solid->area.max, zone->origin)};
        if (!solid->present || !overlaps(box, gathering.box)) continue;
        if (solid->is_terrain) add_terrain(&gathering, zone, solid);
        else add_solid(&gathering, zone, solid);
    }
    RG_EACH (link, nav->links) {
        RgRecastLink here = {{rg_point_sub(link->ends[0], zone->origin), rg_point_sub(link->ends[1], zone->origin)},
                             link->both_ways};
        if (link->present && (overlaps((RgBox){here.ends[0], here.ends[0]}, gathering.box) ||
                              overlaps((RgBox){here.ends[1], here.ends[1]}, gathering.box)))
            RG_PUSH(geometry->links, here);
    }
}
