// Finds surfaces that lie exactly on each other, so that the later one in the level shows whatever order they are
// drawn in. Depth alone cannot settle it: two triangulations of one plane round differently at every pixel.
#include "render/stage.h"

enum { MOST_FACES = 1024, MOST_FACES_COMPARED = 48, MOST_NEIGHBORS = 256, MOST_COVERS = 32 };

static int compare_areas(const void *a, const void *b) {
    return RG_COMPARE(((const RgFlatFace *)b)->area, ((const RgFlatFace *)a)->area);
}

static void add_triangle(RgCardMesh *mesh, RgMap *by_plane, RgVec3 a, RgVec3 b, RgVec3 c, float size) {
    RgVec3 normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    float area = glms_vec3_norm(normal);
    if (!(area > 0 && area < INFINITY)) return;
    normal = glms_vec3_divs(normal, area);
    long plane[] = {lrintf(normal.x * 1000), lrintf(normal.y * 1000), lrintf(normal.z * 1000),
                    lrintf(glms_vec3_dot(normal, a) / size * 50000)};
    uint64_t key = rg_hash_bytes(0, plane, sizeof plane), index = mesh->faces.count;
    if (!rg_map_get(by_plane, key, &index)) {
        rg_map_set(by_plane, key, index);
        RG_PUSH(mesh->faces, (RgFlatFace){normal, a, rg_box_empty()});
    }
    RgFlatFace *face = &mesh->faces.items[index];
    face->bounds = rg_box_add(rg_box_add(rg_box_add(face->bounds, a), b), c);
    face->area += area;
}

static void find_faces(RgCardMesh *mesh) {
    RgMap by_plane = {0};
    float size = glms_vec3_distance(mesh->source->bounds.min, mesh->source->bounds.max);
    for (uint32_t i = 0; i < mesh->source->primitive_count; i++) {
        const RgPrimitive *part = &mesh->source->primitives[i];
        for (const uint32_t *at = part->indices;
             part->topology == RG_TRIANGLES && at < part->indices + part->index_count; at += 3)
            add_triangle(mesh, &by_plane, part->positions[at[0]], part->positions[at[1]], part->positions[at[2]], size);
    }
    rg_map_free(&by_plane);
    RG_SORT(mesh->faces, compare_areas);
    if (mesh->faces.count > MOST_FACES) mesh->faces.count = MOST_FACES;
    mesh->faces.items = rg_resize(mesh->faces.items, mesh->faces.count, sizeof *mesh->faces.items);
    mesh->faces.capacity = mesh->faces.count;
    mesh->faces_found = true;
}

// On how many axes the boxes share more than `slack`; -1 if they are apart.
static int shared_axes(RgBox a, RgBox b, float slack) {
    int axes = 0;
    for (int i = 0; i < 3; i++) {
        float shared = glm_min(a.max.raw[i], b.max.raw[i]) - glm_max(a.min.raw[i], b.min.raw[i]);
        if (shared < -slack) return -1;
        axes += shared > slack;
    }
    return axes;
}

typedef struct {
    const RgFlatFace *face;
    RgVec3 normal, point; // In the world's axes, from a shared origin.
} PlacedFace;

// The largest faces of one instance that reach into the other's bounds.
static int place_faces(RgStage *stage, const RgInstance *self, const RgInstance *other, RgPoint origin,
                       PlacedFace *out) {
    RgCardMesh *mesh = stage->tracks.items[self->slot].mesh;
    if (!mesh->faces_found) find_faces(mesh);
    RgAffine other_here = rg_affine_relative(&self->placement, &other->placement);
    RgBox reach = rg_box_place(other->mesh->source->bounds, &other_here, (RgPoint){0});
    float slack = 1e-4F * glms_vec3_distance(reach.min, reach.max);
    const RgVec3 *axes = self->placement.basis.col;
    RgMat3 normal_matrix = {.col = {glms_vec3_cross(axes[1], axes[2]), glms_vec3_cross(axes[2], axes[0]),
                                    glms_vec3_cross(axes[0], axes[1])}};
    int count = 0;
    RG_EACH (face, mesh->faces) {
        if (shared_axes(face->bounds, reach, slack) < 0) continue;
        RgPoint point = rg_affine_apply(&self->placement, rg_point_add((RgPoint){0}, face->point));
        RgVec3 normal = glms_vec3_scale_as(glms_mat3_mulv(normal_matrix, face->normal), self->mirrored ? -1 : 1);
        out[count++] = (PlacedFace){face, normal, rg_point_sub(point, origin)};
        if (count == MOST_FACES_COMPARED) break;
    }
    return count;
}

static bool lies_on(RgStage *stage, const RgInstance *over, const RgInstance *under) {
    if (over->deformed || under->deformed) return false;
    PlacedFace above[MOST_FACES_COMPARED], below[MOST_FACES_COMPARED];
    int below_count = place_faces(stage, under, over, under->center, below);
    int above_count = below_count ? place_faces(stage, over, under, under->center, above) : 0;
    // The underside of a crate is hidden by the floor it stands on, but a poster may face either way.
    bool either_way = over->mesh->faces.count == 1 || under->mesh->faces.count == 1;
    for (const PlacedFace *a = above; a < above + above_count; a++) {
        for (const PlacedFace *b = below; b < below + below_count; b++) {
            float alike = glms_vec3_dot(a->normal, b->normal);
            RgVec3 apart = glms_vec3_sub(a->point, b->point);
            if ((either_way ? fabsf(alike) : alike) < 0.99999F ||
                fabsf(glms_vec3_dot(apart, b->normal)) > 1e-4F + 2e-6F * (over->radius + under->radius))
                continue;
            // Tiles that only meet along an edge share one axis.
            RgAffine over_here = rg_affine_relative(&under->placement, &over->placement);
            RgBox bounds = rg_box_place(a->face->bounds, &over_here, (RgPoint){0});
            if (shared_axes(bounds, b->face->bounds, 1e-4F * glms_vec3_distance(bounds.min, bounds.max)) >= 2)
                return true;
        }
    }
    return false;
}

static void find_overlaps(RgStage *stage, uint32_t index) {
    RgInstance *instances = stage->instances.items;
    rg_grid_find_touching(stage, index, &stage->neighbors);
    uint32_t compared = 0;
    RG_EACH (neighbor, stage->neighbors) {
        if (instances[*neighbor].unchecked) continue; // Its own turn will find this pair.
        bool later = instances[*neighbor].order > instances[index].order;
        RgOverlap pair = {later ? index : *neighbor, later ? *neighbor : index};
        if (lies_on(stage, &instances[pair.over], &instances[pair.under])) RG_PUSH(stage->overlaps, pair);
        // A heap of things in one place would take quadratic time. A large one, such as the ground, meets each once.
        if (instances[*neighbor].radius * 4 > instances[index].radius && ++compared == MOST_NEIGHBORS) break;
    }
    instances[index].unchecked = false;
}

static int compare_latest_first(const void *a, const void *b, void *instances) {
    const RgInstance *all = instances;
    return RG_COMPARE(all[((const RgOverlap *)b)->under].order, all[((const RgOverlap *)a)->under].order);
}

void rg_overlaps_update(RgStage *stage, const RgVisibles *visible) {
    RgInstance *instances = stage->instances.items;
    uint32_t kept = 0;
    RG_EACH (pair, stage->overlaps) {
        instances[pair->under].covers = 0;
        if (!instances[pair->under].unchecked && !instances[pair->over].unchecked)
            stage->overlaps.items[kept++] = *pair;
    }
    stage->overlaps.count = kept;
    RG_EACH (seen, *visible)
        if (instances[seen->instance].unchecked) find_overlaps(stage, seen->instance);
    if (stage->overlaps.count > kept)
        qsort_r(stage->overlaps.items, stage->overlaps.count, sizeof(RgOverlap), compare_latest_first, instances);
    RG_EACH (pair, stage->overlaps) {
        uint8_t covers = instances[pair->over].covers + (instances[pair->over].covers < MOST_COVERS);
        if (covers > instances[pair->under].covers) instances[pair->under].covers = covers;
    }
}
