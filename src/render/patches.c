// Sorts a group's copies into patches, and the patches into blocks.
#include "gpu/buffer_write.h"
#include "render/scatter.h"

enum { PATCHES_A_BLOCK_SIDE = 16 };

typedef struct {
    uint64_t key; // Its block, and in the last byte its place there.
    uint32_t number, count;
} Square;

// Each copy is visited twice: to find its square, and then to be sent in the squares' order.
typedef struct RgScatterUpload {
    uint32_t count, found, sent, patch;
    float patch_side;
    RG_ARRAY(Square) squares;
    RgMap numbers;
    uint32_t *square_of, *order;
} RgScatterUpload;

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

void rg_scatter_upload_start(RgCardScatter *scatter, uint32_t count, float patch_side) {
    scatter->upload = RG_NEW(RgScatterUpload, 1);
    *scatter->upload =
        (RgScatterUpload){.count = count, .patch_side = patch_side, .square_of = RG_NEW(uint32_t, count)};
}

static void find_square(RgScatterUpload *upload, const RgCardCopy *copy) {
    uint64_t key = key_of(copy, upload->patch_side), number = upload->squares.count;
    if (!rg_map_get(&upload->numbers, key, &number)) {
        rg_map_set(&upload->numbers, key, number);
        RG_PUSH(upload->squares, (Square){key, (uint32_t)number});
    }
    upload->squares.items[number].count++;
    upload->square_of[upload->found++] = (uint32_t)number;
}

static void lay_out_patches(RgCardScatter *scatter) {
    RgScatterUpload *upload = scatter->upload;
    RG_SORT(upload->squares, compare_squares);
    uint32_t *next_of = RG_NEW(uint32_t, upload->squares.count), first = 0;
    RG_EACH (square, upload->squares) {
        next_of[square->number] = first;
        RG_PUSH(scatter->patches, (RgPatch){rg_box_empty(), .first = first});
        first += square->count;
    }
    upload->order = RG_NEW(uint32_t, upload->count);
    for (uint32_t i = 0; i < upload->count; i++) upload->order[next_of[upload->square_of[i]]++] = i;
    free(next_of);
    scatter->copy_bounds.items = RG_NEW(RgCopyBounds, upload->count);
    scatter->copy_bounds.count = scatter->copy_bounds.capacity = upload->count;
    scatter->copies = rg_gpu_buffer_create(NULL, upload->count * sizeof(RgCardCopy));
}

static void send(RgCardScatter *scatter, RgCopyAt *copy_at, const void *source, uint32_t count) {
    RgScatterUpload *upload = scatter->upload;
    RgCardCopy *copies = RG_NEW(RgCardCopy, count);
    for (uint32_t i = 0; i < count; i++) {
        upload->patch += scatter->patches.items[upload->patch].count == upload->squares.items[upload->patch].count;
        copies[i] = copy_at(source, upload->order[upload->sent + i]);
        add_to_patch(scatter, &scatter->patches.items[upload->patch], &copies[i]);
    }
    rg_gpu_buffer_write(scatter->copies, upload->sent * sizeof *copies, copies, count * sizeof *copies);
    upload->sent += count;
    free(copies);
}

static void join_blocks(RgCardScatter *scatter) {
    const Square *squares = scatter->upload->squares.items;
    for (uint32_t i = 0; i < scatter->patches.count; i++) {
        if (!i || squares[i].key >> 8 != squares[i - 1].key >> 8)
            RG_PUSH(scatter->blocks, (RgPatch){rg_box_empty(), .first = i});
        RgPatch *block = &scatter->blocks.items[scatter->blocks.count - 1], *patch = &scatter->patches.items[i];
        *block = (RgPatch){rg_box_join(block->bounds, patch->bounds), fmaxf(block->largest, patch->largest),
                           block->first, block->count + 1};
    }
}

void rg_scatter_upload(RgCardScatter *scatter, RgCopyAt *copy_at, const void *source, uint32_t later_calls) {
    enum { MOST_SENT_AT_ONCE = 8192 }; // They stay in the cache.
    RgScatterUpload *upload = scatter->upload;
    uint32_t visits = (2 * upload->count - upload->found - upload->sent + later_calls) / (later_calls + 1);
    for (; visits && upload->found < upload->count; visits--) {
        RgCardCopy copy = copy_at(source, upload->found);
        find_square(upload, &copy);
    }
    if (upload->found == upload->count && !upload->order) lay_out_patches(scatter);
    for (uint32_t count; visits; visits -= count)
        send(scatter, copy_at, source, count = visits < MOST_SENT_AT_ONCE ? visits : MOST_SENT_AT_ONCE);
    if (upload->sent < upload->count) return;
    join_blocks(scatter);
    rg_scatter_upload_end(scatter);
}

void rg_scatter_upload_end(RgCardScatter *scatter) {
    RgScatterUpload *upload = scatter->upload;
    if (!upload) return;
    free(upload->square_of);
    free(upload->order);
    free(upload->squares.items);
    rg_map_free(&upload->numbers);
    free(upload);
    scatter->upload = NULL;
}
