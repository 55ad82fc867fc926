#include "physics/shape.h"

#include "physics/fit.h"

typedef struct RgCachedShape {
    uint64_t key;
    const RgJoltShape *shape;
} RgCachedShape;

enum { SPARE_SHAPES = 256 }; // Unused ones that are kept for the next spawn.

static const RgJoltShape *look_up(const RgShapeCache *cache, uint64_t key) {
    uint64_t index;
    return rg_map_get(&cache->indices, key, &index) ? cache->entries.items[index].shape : NULL;
}

// Takes over the caller's reference.
static const RgJoltShape *remember(RgShapeCache *cache, uint64_t key, const RgJoltShape *shape) {
    if (!shape) return NULL;
    rg_map_set(&cache->indices, key, cache->entries.count);
    RG_PUSH(cache->entries, (RgCachedShape){key, shape});
    return shape;
}

static const RgJoltShape *recall(RgShapeCache *cache, uint64_t key) {
    const RgJoltShape *own = look_up(cache, key), *ready = own || !cache->ahead ? NULL : look_up(cache->ahead, key);
    return ready ? remember(cache, key, rg_jolt_shape_retain(ready)) : own;
}

// An object that keeps changing size leaves a trail of shapes.
void rg_shape_cache_sweep(RgShapeCache *cache) {
    rg_map_clear(&cache->indices);
    cache->kept = 0;
    RG_EACH (entry, cache->entries) {
        if (rg_jolt_shape_is_shared(entry->shape)) {
            rg_map_set(&cache->indices, entry->key, cache->kept);
            cache->entries.items[cache->kept++] = *entry;
        } else {
            rg_jolt_shape_release(entry->shape);
        }
    }
    cache->entries.count = cache->kept;
}

// Coarse enough that the rounding in a turned copy's basis does not show.
static uint64_t hash_basis(uint64_t hash, RgMat3 basis) {
    for (int axis = 0; axis < 3; axis++) {
        int exponent;
        frexpf(glms_vec3_norm(basis.col[axis]) * 1.37F, &exponent); // The factor keeps round scales off the boundary.
        hash = rg_hash_number(hash, (uint64_t)exponent);
        for (int row = 0; row < 3; row++)
            hash = rg_hash_number(hash, (uint64_t)lroundf(ldexpf(basis.raw[axis][row], 16 - exponent)));
    }
    return hash;
}

// Scaled copies of a mesh share its triangles and their search tree.
static const RgJoltShape *scale_triangles(RgShapeCache *cache, const RgPiece *piece) {
    RgMat3 basis = piece->place.basis;
    RgVec3 scale = rg_vec3(basis.m00, basis.m11, basis.m22), size = glms_vec3_abs(scale);
    // Jolt's tolerances are in meters, so a mesh in other units is better made at its real size.
    if (rg_basis_is_sheared(basis) || glms_vec3_min(size) < 0.02F || glms_vec3_max(size) > 50) return NULL;
    uint64_t key = piece->mesh->fingerprint;
    const RgJoltShape *plain = recall(cache, key);
    if (!plain) plain = remember(cache, key, rg_fit_triangles(piece->mesh, glms_mat3_identity()));
    return plain ? rg_jolt_scaled(plain, scale) : NULL;
}

static RgJoltPiece place_piece(RgShapeCache *cache, const RgPiece *piece) {
    RgQuat rotation = rg_affine_to_pose(&piece->place).rotation;
    if (fabsf(rotation.x) + fabsf(rotation.y) + fabsf(rotation.z) < 1e-5F) rotation = rg_quat(0, 0, 0, 1);
    RgPiece unturned = *piece;
    unturned.place =
        (RgAffine){.basis = glms_mat3_mul(glms_mat3_transpose(glms_quat_mat3(rotation)), piece->place.basis)};

    uint64_t key = rg_hash_number(piece->mesh ? piece->mesh->fingerprint : 0,
                                  piece->kind * 4U + piece->rounded * 2U + piece->roomy);
    key = hash_basis(rg_hash_bytes(key, &piece->bounds, sizeof piece->bounds), unturned.place.basis);
    const RgJoltShape *shape = recall(cache, key);
    if (!shape) {
        if (piece->kind == RG_COLLIDER_MESH) shape = scale_triangles(cache, &unturned);
        shape = remember(cache, key, shape ? shape : rg_fit_shape(&unturned));
    }
    return (RgJoltPiece){shape, {rg_point_sub(piece->place.origin, (RgPoint){0}), rotation}};
}

static uint64_t hash_piece(uint64_t hash, const RgJoltPiece *piece) {
    hash = hash_basis(rg_hash_number(hash, (uintptr_t)piece->shape), glms_quat_mat3(piece->pose.rotation));
    for (int axis = 0; axis < 3; axis++)
        hash = rg_hash_number(hash, (uint64_t)llround(piece->pose.position.raw[axis] * 1e4));
    return hash;
}

const RgJoltShape *rg_shape_of_pieces(RgShapeCache *cache, const RgPiece *pieces, uint32_t count) {
    if (cache->entries.count > cache->kept * 2 + SPARE_SHAPES) rg_shape_cache_sweep(cache);
    RgJoltPiece first = place_piece(cache, &pieces[0]);
    if (count == 1 && glms_vec3_eq(first.pose.position, 0) && first.pose.rotation.w == 1) return first.shape;

    RgJoltPiece *placed = RG_NEW(RgJoltPiece, count);
    uint64_t key = count;
    for (uint32_t i = 0; i < count; i++) {
        placed[i] = place_piece(cache, &pieces[i]);
        key = hash_piece(key, &placed[i]);
    }
    const RgJoltShape *shape = recall(cache, key);
    if (!shape) shape = remember(cache, key, rg_jolt_compound(placed, count));
    free(placed);
    return shape;
}

void rg_shape_cache_free(RgShapeCache *cache) {
    RG_EACH (entry, cache->entries) rg_jolt_shape_release(entry->shape);
    free(cache->entries.items);
    rg_map_free(&cache->indices);
    *cache = (RgShapeCache){0};
}
