#include "physics/fit.h"

#include "base/map.h"

static const float thinnest = 0.02F;  // Meters. A plane gets this much depth, behind its face.
static const float smallest = 0.002F; // Meters, for any radius or half size.
static const float bluntest = 0.05F;  // Meters taken off a rounded edge.
// The bounds of a coarse ball are not quite a cube.
static const float roundest_ratio = 0.84F;
enum { ELLIPSOID_RINGS = 11, ELLIPSOID_SECTORS = 20 }; // With both poles, within Jolt's 256 corners.

typedef RG_ARRAY(RgVec3) Points;

static RgVec3 diagonal_of(RgMat3 basis) {
    return rg_vec3(basis.m00, basis.m11, basis.m22);
}

bool rg_basis_is_sheared(RgMat3 basis) {
    for (int axis = 0; axis < 3; axis++) {
        RgVec3 column = basis.col[axis];
        if (hypotf(column.raw[(axis + 1) % 3], column.raw[(axis + 2) % 3]) > fabsf(column.raw[axis]) * 1e-3F)
            return true;
    }
    return false;
}

static RgBox stretched_bounds(const RgPiece *piece) {
    return rg_box_place(piece->bounds, &piece->place, (RgPoint){0});
}

// Takes over the caller's reference.
static const RgJoltShape *shift(const RgJoltShape *shape, RgVec3 offset, RgQuat rotation) {
    const RgJoltShape *shifted = rg_jolt_compound(&(RgJoltPiece){shape, {offset, rotation}}, 1);
    rg_jolt_shape_release(shape);
    return shifted;
}

static Points triangle_corners(const RgMesh *mesh, RgMat3 basis) {
    Points corners = {0};
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const RgPrimitive *primitive = &mesh->primitives[i];
        if (primitive->topology != RG_TRIANGLES) continue;
        for (uint32_t corner = 0; corner < primitive->index_count; corner++)
            RG_PUSH(corners, glms_mat3_mulv(basis, primitive->positions[primitive->indices[corner]]));
    }
    return corners;
}

// The way that a flat mesh faces once it is stretched; zero if it has as much facing each way.
static RgVec3 facing_of(const RgPiece *piece) {
    if (!piece->mesh) return (RgVec3){0};
    Points corners = triangle_corners(piece->mesh, piece->place.basis);
    RgVec3 sum = {0};
    float area = 0;
    for (uint32_t i = 0; i < corners.count; i += 3) {
        RgVec3 normal = glms_vec3_cross(glms_vec3_sub(corners.items[i + 1], corners.items[i]),
                                        glms_vec3_sub(corners.items[i + 2], corners.items[i]));
        sum = glms_vec3_add(sum, normal);
        area += glms_vec3_norm(normal);
    }
    free(corners.items);
    if (!(glms_vec3_norm(sum) > area / 2)) return (RgVec3){0};
    return glms_vec3_scale(glms_vec3_divs(sum, glms_vec3_norm(sum)), glms_mat3_det(piece->place.basis) < 0 ? -1 : 1);
}

static const RgJoltShape *fit_box(const RgPiece *piece) {
    RgBox bounds = stretched_bounds(piece);
    RgVec3 half = glms_vec3_maxv(rg_box_half_size(bounds), glms_vec3_broadcast(smallest));
    RgVec3 center = rg_box_center(bounds);
    for (int axis = 0; axis < 3; axis++) {
        if (half.raw[axis] > smallest) continue;
        half.raw[axis] = glm_clamp(glms_vec3_max(half) / 4, smallest, thinnest / 2);
        center.raw[axis] -= roundf(facing_of(piece).raw[axis]) * half.raw[axis];
    }
    float rounding = piece->rounded ? fminf(bluntest, glms_vec3_min(half) / 8) : 0;
    return shift(rg_jolt_box(half, rounding), center, rg_quat(0, 0, 0, 1));
}

// Frees the points.
static const RgJoltShape *fit_hull(const RgPiece *piece, Points points) {
    float rounding = piece->rounded ? bluntest / 2 : 0;
    const RgJoltShape *hull = rg_jolt_hull(points.items, points.count, rounding);
    if (hull && rg_jolt_shape_inner_radius(hull) < smallest / 4) { // Flat, so it would have no mass.
        rg_jolt_shape_release(hull);
        hull = NULL;
        RgVec3 depth = glms_vec3_scale(facing_of(piece), -thinnest);
        for (uint32_t i = 0, count = points.count; i < count; i++) {
            RgVec3 behind = glms_vec3_add(points.items[i], depth);
            RG_PUSH(points, behind);
        }
        if (!glms_vec3_eq(depth, 0)) hull = rg_jolt_hull(points.items, points.count, rounding);
    }
    free(points.items);
    if (hull && rg_jolt_shape_volume(hull) > 1e-9F) return hull;
    rg_jolt_shape_release(hull);
    return fit_box(piece);
}

static const RgJoltShape *fit_convex(const RgPiece *piece) {
    Points points = {0};
    RgMap seen = {0}; // Files split a corner for each of its faces, and Jolt checks every point against every face.
    for (uint32_t i = 0; i < piece->mesh->primitive_count; i++) {
        const RgPrimitive *primitive = &piece->mesh->primitives[i];
        for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
            uint64_t key = rg_hash_bytes(0, &primitive->positions[vertex], sizeof(RgVec3));
            if (rg_map_get(&seen, key, NULL)) continue;
            rg_map_set(&seen, key, 0);
            RG_PUSH(points, glms_mat3_mulv(piece->place.basis, primitive->positions[vertex]));
        }
    }
    rg_map_free(&seen);
    return fit_hull(piece, points);
}

// `share` runs from -1 to 1 across the bounds.
static RgVec3 point_in_bounds(const RgPiece *piece, RgVec3 share) {
    RgVec3 point = glms_vec3_muladd(share, rg_box_half_size(piece->bounds), rg_box_center(piece->bounds));
    return glms_mat3_mulv(piece->place.basis, point);
}

static const RgJoltShape *fit_sheared_box(const RgPiece *piece) {
    Points points = {0};
    for (int corner = 0; corner < 8; corner++)
        RG_PUSH(points, point_in_bounds(piece, rg_vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1)));
    return fit_hull(piece, points);
}

static const RgJoltShape *fit_ellipsoid(const RgPiece *piece) {
    Points points = {0};
    RG_PUSH(points, point_in_bounds(piece, rg_vec3(0, 1, 0)));
    RG_PUSH(points, point_in_bounds(piece, rg_vec3(0, -1, 0)));
    for (int ring = 1; ring <= ELLIPSOID_RINGS; ring++) {
        float down = GLM_PIf * ring / (ELLIPSOID_RINGS + 1);
        for (int sector = 0; sector < ELLIPSOID_SECTORS; sector++) {
            float around = 2 * GLM_PIf * sector / ELLIPSOID_SECTORS;
            RG_PUSH(points,
                    point_in_bounds(piece, rg_vec3(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around))));
        }
    }
    return fit_hull(piece, points);
}

static const RgJoltShape *fit_sphere(const RgPiece *piece) {
    RgVec3 scale = glms_vec3_abs(diagonal_of(piece->place.basis));
    RgVec3 half = glms_vec3_mul(rg_box_half_size(piece->bounds), scale);
    float radius = glms_vec3_max(half), roundness = glms_vec3_min(half) / radius;
    bool even = glms_vec3_min(scale) >= glms_vec3_max(scale) * 0.99F;
    bool round = radius < smallest || roundness > 0.99F || (even && (piece->roomy || roundness > roundest_ratio));
    if (!round || rg_basis_is_sheared(piece->place.basis)) return fit_ellipsoid(piece);
    return shift(rg_jolt_sphere(fmaxf(radius, smallest)), point_in_bounds(piece, (RgVec3){0}), rg_quat(0, 0, 0, 1));
}

// Along the longest side.
static const RgJoltShape *fit_capsule(const RgPiece *piece) {
    RgBox bounds = stretched_bounds(piece);
    RgVec3 half = rg_box_half_size(bounds);
    int axis = half.y >= fmaxf(half.x, half.z) ? 1 : half.x >= half.z ? 0 : 2;
    float radius = fmaxf(fmaxf(half.raw[(axis + 1) % 3], half.raw[(axis + 2) % 3]), smallest);
    float half_shaft = half.raw[axis] - radius;
    if (half_shaft < smallest) return shift(rg_jolt_sphere(radius), rg_box_center(bounds), rg_quat(0, 0, 0, 1));
    RgQuat from_y = axis == 1 ? rg_quat(0, 0, 0, 1) : glms_quatv(GLM_PI_2f, rg_vec3(axis == 2, 0, axis == 0));
    return shift(rg_jolt_capsule(half_shaft, radius), rg_box_center(bounds), from_y);
}

const RgJoltShape *rg_fit_triangles(const RgMesh *mesh, RgMat3 basis) {
    Points corners = triangle_corners(mesh, basis);
    const RgJoltShape *shape = corners.count ? rg_jolt_mesh(corners.items, corners.count) : NULL;
    free(corners.items);
    return shape;
}

const RgJoltShape *rg_fit_shape(const RgPiece *piece) {
    switch (piece->kind) {
    case RG_COLLIDER_SPHERE: return fit_sphere(piece);
    case RG_COLLIDER_CAPSULE: return fit_capsule(piece);
    case RG_COLLIDER_CONVEX: return fit_convex(piece);
    case RG_COLLIDER_MESH: {
        const RgJoltShape *triangles = rg_fit_triangles(piece->mesh, piece->place.basis);
        return triangles ? triangles : fit_box(piece);
    }
    default: return rg_basis_is_sheared(piece->place.basis) ? fit_sheared_box(piece) : fit_box(piece);
    }
}
