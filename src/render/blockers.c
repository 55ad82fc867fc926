// A sweep from near to far. An instance is tested against a mask of the triangles that are wholly nearer than it is,
// and if it shows, its own large triangles wait their turn to join the mask. So the mask needs no depth, and at a bit a
// pixel it can be as fine as the picture: what shows through a crack one pixel wide is still drawn.
#include "render/blockers.h"

#include <string.h>

#include "render/batches.h"

enum {
    FEWEST_TRIANGLES = 20000, // In view. Fewer are drawn sooner than they are tested.
    MOST_OF_A_MESH = 1024,
    MOST_WAITING = 16384,
    MOST_ROWS = 400000,
    RESTING_FRAMES = 15, // After a frame in which it hid too little to pay for itself.
};

static const float smallest_share = 1.0F / 8000; // Of the picture, that a triangle must be able to cover.

static int compare_areas(const void *a, const void *b) {
    return RG_COMPARE(((const RgLargeTriangle *)b)->area, ((const RgLargeTriangle *)a)->area);
}

static void find_large_triangles(RgCardMesh *mesh) {
    float least_area = glms_vec3_distance2(mesh->source->bounds.min, mesh->source->bounds.max) / 20000;
    for (uint32_t i = 0; i < mesh->source->primitive_count; i++) {
        const RgPrimitive *part = &mesh->source->primitives[i];
        if (part->topology != RG_TRIANGLES) continue;
        for (const uint32_t *at = part->indices; at < part->indices + part->index_count; at += 3) {
            RgVec3 a = part->positions[at[0]], b = part->positions[at[1]], c = part->positions[at[2]];
            float area = glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a))) / 2;
            if (area > least_area) RG_PUSH(mesh->large_triangles, (RgLargeTriangle){{a, b, c}, area, i});
        }
    }
    RG_SORT(mesh->large_triangles, compare_areas);
    uint32_t kept = mesh->large_triangles.count < MOST_OF_A_MESH ? mesh->large_triangles.count : MOST_OF_A_MESH;
    mesh->large_triangles.items = rg_resize(mesh->large_triangles.items, kept, sizeof(RgLargeTriangle));
    mesh->large_triangles.count = mesh->large_triangles.capacity = kept;
    mesh->large_triangles_found = true;
}

// Sixteen to each doubling of the distance past the near plane.
static uint32_t slice_of(float past_near) {
    const float nearest = 0.0625F;
    float distance = (past_near > 0 ? past_near : 0) + nearest;
    uint32_t bits, nearest_bits;
    memcpy(&bits, &distance, sizeof bits);
    memcpy(&nearest_bits, &nearest, sizeof bits);
    uint32_t slice = (bits - nearest_bits) >> 19;
    return slice < RG_BLOCKER_SLICES ? slice : RG_BLOCKER_SLICES - 1;
}

typedef struct {
    RgBlockers *blockers;
    const RgSurfaces *surfaces;
    const RgView *view;
    RgMat3 to_view;       // Into x and y that are pixels from the center at 1 m, and z along the view.
    RgVec2 center;        // In pixels, with the jitter.
    float pixels_a_meter; // At 1 m.
    uint32_t next_slice;
} Sweep;

static RgVec2 to_pixels(const Sweep *sweep, RgVec3 seen) {
    float shrink = sweep->view->orthographic ? 1 : 1 / seen.z;
    return (RgVec2){{seen.x * shrink + sweep->center.x, seen.y * shrink + sweep->center.y}};
}

// `side` is 1 to take only a triangle that runs counterclockwise, -1 for clockwise, and 0 for either.
static void add_waiting(Sweep *sweep, RgVec3 a, RgVec3 b, RgVec3 c, float side) {
    // Floats would misplace the edges of a triangle that reaches farther than this.
    const float most_pixels = 1e6F;
    RgWaitingBlocker blocker = {{to_pixels(sweep, a), to_pixels(sweep, b), to_pixels(sweep, c)}};
    const RgVec2 *at = blocker.corners;
    float turn = glms_vec2_cross(glms_vec2_sub(at[1], at[0]), glms_vec2_sub(at[2], at[0]));
    float reach = 0;
    for (int i = 0; i < 3; i++) reach += fabsf(at[i].x) + fabsf(at[i].y);
    if (turn * side < 0 || !(reach < most_pixels)) return;
    uint32_t *slice = &sweep->blockers->slices[slice_of(glm_max(a.z, glm_max(b.z, c.z)) - sweep->view->near)];
    blocker.next = *slice;
    RG_PUSH(sweep->blockers->waiting, blocker);
    *slice = sweep->blockers->waiting.count;
}

static void add_past_near_plane(Sweep *sweep, const RgVec3 corners[3], float side) {
    float near = sweep->view->near;
    RgVec3 kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        RgVec3 from = corners[i], to = corners[(i + 1) % 3];
        if (from.z >= near) kept[count++] = from;
        if ((from.z >= near) == (to.z >= near)) continue;
        // The same way round for both triangles on an edge, so that they are cut at the same point.
        RgVec3 in = from.z >= near ? from : to, out = from.z >= near ? to : from;
        kept[count] = glms_vec3_lerp(in, out, (in.z - near) / (in.z - out.z));
        kept[count++].z = near;
    }
    for (int i = 2; i < count; i++) add_waiting(sweep, kept[0], kept[i - 1], kept[i], side);
}

static bool blocks(const RgSurface *surface) {
    return surface->solid && !surface->shader && surface->source->values.alpha_mode == RG_ALPHA_OPAQUE;
}

static void add_blockers(Sweep *sweep, const RgInstance *instance, RgCardMesh *mesh, float nearest) {
    const RgView *view = sweep->view;
    const RgVec3 *axes = instance->placement.basis.col;
    float stretch = glm_max(glms_vec3_norm2(axes[0]), glm_max(glms_vec3_norm2(axes[1]), glms_vec3_norm2(axes[2])));
    float meters_a_pixel = (view->orthographic ? 1 : glm_max(nearest, view->near)) / sweep->pixels_a_meter;
    float least_area = smallest_share * (float)(view->width * view->height) * meters_a_pixel * meters_a_pixel;
    if (instance->deformed || instance->radius * instance->radius < 4 * least_area) return;
    if (!mesh->large_triangles_found) find_large_triangles(mesh);

    RgMat3 basis = glms_mat3_mul(sweep->to_view, instance->placement.basis);
    RgVec3 origin = glms_mat3_mulv(sweep->to_view, rg_point_sub(instance->placement.origin, view->origin));
    RG_EACH (triangle, mesh->large_triangles) {
        if (triangle->area * stretch < least_area) break;
        const RgSurface *surface = &sweep->surfaces->surfaces.items[instance->materials[triangle->part]];
        if (!blocks(surface)) continue;
        RgVec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = glms_vec3_add(glms_mat3_mulv(basis, triangle->corners[i]), origin);
        add_past_near_plane(sweep, corners, surface->two_sided ? 0.0F : instance->mirrored ? -1.0F : 1.0F);
    }
}

static void fill_slices_before(Sweep *sweep, uint32_t end) {
    RgBlockers *blockers = sweep->blockers;
    for (; sweep->next_slice < end; sweep->next_slice++) {
        for (uint32_t at = blockers->slices[sweep->next_slice]; at && blockers->mask.rows_filled < MOST_ROWS;) {
            const RgWaitingBlocker *blocker = &blockers->waiting.items[at - 1];
            const RgVec2 *corners = blocker->corners;
            RgVec2 low = glms_vec2_minv(corners[0], glms_vec2_minv(corners[1], corners[2])),
                   high = glms_vec2_maxv(corners[0], glms_vec2_maxv(corners[1], corners[2]));
            if (!rg_pixel_mask_covers(&blockers->mask, low, high))
                rg_pixel_mask_fill(&blockers->mask, corners[0], corners[1], corners[2]);
            at = blocker->next;
        }
    }
}

// Its box must lie past the near plane.
static bool is_hidden(const Sweep *sweep, const RgInstance *instance, float margin) {
    // Lines and points are wider than their bounds.
    const float spare_pixels = 1;
    RgVec3 half_size = glms_vec3_adds(instance->half_size, margin), corners[8];
    corners[0] =
        glms_mat3_mulv(sweep->to_view, glms_vec3_sub(rg_point_sub(instance->center, sweep->view->origin), half_size));
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 1 << axis; i++)
            corners[(1 << axis) + i] = glms_vec3_muladds(sweep->to_view.col[axis], 2 * half_size.raw[axis], corners[i]);
    RgVec2 low = to_pixels(sweep, corners[0]), high = low;
    for (int i = 1; i < 8; i++) {
        RgVec2 place = to_pixels(sweep, corners[i]);
        low = glms_vec2_minv(low, place);
        high = glms_vec2_maxv(high, place);
    }
    return rg_pixel_mask_covers(&sweep->blockers->mask, glms_vec2_subs(low, spare_pixels),
                                glms_vec2_adds(high, spare_pixels));
}

static uint32_t triangles_of(const RgInstance *instance) {
    const RgMesh *mesh = instance->mesh->source;
    uint32_t indices = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) indices += mesh->primitives[i].index_count;
    return indices / 3;
}

// Returns how many triangles are in view. `order` gets places in `visible`, with distances past the near plane.
static uint64_t sort_by_nearest_corner(RgBlockers *blockers, const RgStage *stage, const RgView *view, float margin,
                                       const RgVisibles *visible) {
    uint64_t triangles = 0;
    RgVec3 toward_corner = glms_vec3_abs(view->forward);
    RG_RESIZE(blockers->order, visible->count);
    for (uint32_t i = 0; i < visible->count; i++) {
        const RgInstance *instance = &stage->instances.items[visible->items[i].instance];
        float past_near = glms_vec3_dot(view->forward, rg_point_sub(instance->center, view->origin)) -
                          glms_vec3_dot(toward_corner, glms_vec3_adds(instance->half_size, margin)) - view->near;
        blockers->order.items[i] = (RgVisible){i, past_near > 0 ? past_near : 0};
        triangles += triangles_of(instance);
    }
    rg_sort_nearest_first(&blockers->order, &blockers->scratch);
    return triangles;
}

static Sweep begin_sweep(RgBlockers *blockers, const RgSurfaces *surfaces, const RgView *view) {
    rg_pixel_mask_clear(&blockers->mask, view->width, view->height);
    memset(blockers->slices, 0, sizeof blockers->slices);
    blockers->waiting.count = 0;
    RgVec2 half = {{(float)view->width / 2, (float)view->height / 2}};
    RgMat3 rows = {.col = {glms_vec3_scale(view->right, half.x / view->half_width),
                           glms_vec3_scale(view->up, half.y / view->half_height), view->forward}};
    return (Sweep){blockers,
                   surfaces,
                   view,
                   glms_mat3_transpose(rows),
                   glms_vec2_add(half, view->jitter),
                   half.y / view->half_height};
}

void rg_blockers_cull(RgBlockers *blockers, RgStage *stage, const RgSurfaces *surfaces, const RgView *view,
                      float margin, RgVisibles *visible) {
    if (blockers->frames_to_rest && blockers->frames_to_rest--) return;
    if (sort_by_nearest_corner(blockers, stage, view, margin, visible) < FEWEST_TRIANGLES) return;
    Sweep sweep = begin_sweep(blockers, surfaces, view);
    uint64_t hidden_triangles = 0;
    RG_EACH (next, blockers->order) {
        uint32_t *index = &visible->items[next->instance].instance, slice = slice_of(next->distance);
        const RgInstance *instance = &stage->instances.items[*index];
        fill_slices_before(&sweep, slice);
        // The sort is not exact, so the mask may already hold this one's own slice.
        if (next->distance > 0 && slice == sweep.next_slice && is_hidden(&sweep, instance, margin)) {
            hidden_triangles += triangles_of(instance);
            *index = UINT32_MAX;
        } else if (blockers->waiting.count < MOST_WAITING)
            add_blockers(&sweep, instance, stage->tracks.items[instance->slot].mesh, next->distance + view->near);
    }
    if (hidden_triangles < blockers->mask.rows_filled / 8 + visible->count) blockers->frames_to_rest = RESTING_FRAMES;
    uint32_t kept = 0;
    RG_EACH (seen, *visible)
        if (seen->instance != UINT32_MAX) visible->items[kept++] = *seen;
    visible->count = kept;
}

void rg_blockers_free(RgBlockers *blockers) {
    free(blockers->mask.words.items);
    free(blockers->waiting.items);
    free(blockers->order.items);
    free(blockers->scratch.items);
}
