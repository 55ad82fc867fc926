// Sorts a group's copies into patches, and the patches into blocks.
#include "render/scatter.h"

enum { PATCHES_A_BLOCK_SIDE = 16 };

typedef struct {
    uint64_t key; // Its block, and in the last byte its place there.
    uint32_t number, count;
} Square;

static uint64_t key_of(const RgCardCopy *copy, float side) {
    const float most = 1 << 23;
    uint64_t x = (uint64_t)(floorf(glm_clamp(copy->placement[0].w / side, -most, most)) + most);
    uint64_t z = (uint64_t)(floorf(glm_clamp(copy->placement[2].w / side, -most, most)) + most);
    return z / PATCHES_A_BLOCK_SIDE << 36 | x / PATCHES_A_BLOCK_SIDE << 8 | z % PATCHES_A_BLOCK_SIDE << 4 |
           x % PATCHES_A_BLOCK_SIDE;
}

static int compare_squares(const void *a, const void *b) {
    return RG_COMPARE(((const Square *)a)->key, ((const Square *)b)->key);
}

static void add_to_patch(RgCardScatter *scatter, RgPatch *patch, const RgCardCopy *copy) {
    RgVec3 middle = rg_box_center(scatter->bounds), half = rg_box_half_size(scatter->bounds), reach, rows[3];
    RgCopyBounds *bounds = &scatter->copy_bounds.items[patch->first + patch->count++];
    RgVec3 scales = {0}; // Squared.
    for (int i = 0; i < 3; i++) {
        rows[i] = glms_vec3(copy->placement[i]);
        bounds->origin.raw[i] = copy->placement[i].w;
        bounds->center.raw[i] = copy->placement[i].w + glms_vec3_dot(rows[i], middle);
        reach.raw[i] = glms_vec3_dot(glms_vec3_abs(rows[i]), half);
        scales = glms_vec3_muladd(rows[i], rows[i], scales);
    }
    bounds->radius = sqrtf(glms_vec3_dot(scales, glms_vec3_mul(half, half)));
    bounds->mirrored = glms_vec3_dot(rows[0], glms_vec3_cross(rows[1], rows[2])) < 0;
    scatter->any_mirrored |= bounds->mirrored;
    RgBox box = {glms_vec3_sub(bounds->center, reach), glms_vec3_add(bounds->center, reach)};
    patch->bounds = rg_box_add(rg_box_join(patch->bounds, box), bounds->origin);
    patch->largest = glm_max(patch->largest, bounds->radius);
}

void rg_scatter_upload(RgCardScatter *scatter, uint32_t count,
                       RgCardCopy (*copy_at)(const void *source, uint32_t index), const void *source,
                       float patch_side) {
    RG_ARRAY(Square) squares = {0};
    RgMap numbers = {0};
    uint32_t *square_of = RG_NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        RgCardCopy copy = copy_at(source, i);
        uint64_t key = key_of(&copy, patch_side), number = squares.count;
        if (!rg_map_get(&numbers, key, &number)) {
            rg_map_set(&numbers, key, number);
            RG_PUSH(squares, (Square){key, (uint32_t)number});
        }
        squares.items[number].count++;
        square_of[i] = (uint32_t)number;
    }
    RG_SORT(squares, compare_squares);

    uint32_t *patch_of = RG_NEW(uint32_t, squares.count), first = 0;
    RG_EACH (square, squares) {
        patch_of[square->number] = scatter->patches.count;
        RG_PUSH(scatter->patches, (RgPatch){rg_box_empty(), .first = first});
        first += square->count;
    }
    RgCardCopy *sorted = RG_NEW(RgCardCopy, count);
    RG_RESIZE(scatter->copy_bounds, count);
    for (uint32_t i = 0; i < count; i++) {
        RgPatch *patch = &scatter->patches.items[patch_of[square_of[i]]];
        RgCardCopy *copy = &sorted[patch->first + patch->count];
        *copy = copy_at(source, i);
        add_to_patch(scatter, patch, copy);
    }
    scatter->copies = rg_gpu_buffer_create(sorted, count * sizeof *sorted);

    for (uint32_t i = 0; i < squares.count; i++) {
        if (!i || squares.items[i].key >> 8 != squares.items[i - 1].key >> 8)
            RG_PUSH(scatter->blocks, (RgPatch){rg_box_empty(), .first = i});
        RgPatch *block = &scatter->blocks.items[scatter->blocks.count - 1], *patch = &scatter->patches.items[i];
        *block = (RgPatch){rg_box_join(block->bounds, patch->bounds), fmaxf(block->largest, patch->largest),
                           block->first, block->count + 1};
    }
    free(sorted);
    free(patch_of);
    free(square_of);
    free(squares.items);
    rg_map_free(&numbers);
}
