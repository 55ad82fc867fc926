// The surfaces that copies stand on. Triangles are binned on a level grid, since every search is vertical.
#include "world/scatter/state.h"
#include "world/skin.h"
#include "world/transform.h"

enum { MOST_BINS_A_SIDE = 512, MOST_ENTRIES_A_TRIANGLE = 16 };

static void add_mesh(RgGround *ground, const RgMesh *mesh, const RgAffine *place) {
    RgVec3 offset = rg_point_sub(place->origin, ground->origin);
    for (const RgPrimitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        for (uint32_t i = 0; part->topology == RG_TRIANGLES && i < part->index_count; i++) {
            RgVec3 corner = glms_vec3_add(glms_mat3_mulv(place->basis, part->positions[part->indices[i]]), offset);
            RG_PUSH(ground->corners, corner);
            ground->bounds = rg_box_add(ground->bounds, corner);
        }
    }
}

static int bin_along(const RgGround *ground, int axis, float place) {
    float low = ground->bounds.min.raw[axis], share = (place - low) / (ground->bounds.max.raw[axis] - low);
    return (int)fminf(fmaxf(share * (float)ground->side, 0), (float)ground->side - 1);
}

static RgTerrainRect bins_under(const RgGround *ground, uint32_t first_corner) {
    const RgVec3 *corners = ground->corners.items + first_corner;
    RgBox box = rg_box_add(rg_box_add((RgBox){corners[0], corners[0]}, corners[1]), corners[2]);
    int x = bin_along(ground, 0, box.min.x), z = bin_along(ground, 2, box.min.z);
    return (RgTerrainRect){x, z, bin_along(ground, 0, box.max.x) - x + 1, bin_along(ground, 2, box.max.z) - z + 1};
}

// Long thin triangles lie over many bins each, and then the grid has to be coarser.
static uint32_t choose_side(RgGround *ground) {
    uint32_t triangles = ground->corners.count / 3;
    for (ground->side = (int)fmin(sqrt(triangles) + 1, MOST_BINS_A_SIDE);; ground->side = (ground->side + 1) / 2) {
        uint64_t entries = 0;
        for (uint32_t first = 0; first < ground->corners.count; first += 3) {
            RgTerrainRect bins = bins_under(ground, first);
            entries += (uint64_t)bins.width * (uint64_t)bins.depth;
        }
        if (entries <= (uint64_t)MOST_ENTRIES_A_TRIANGLE * triangles) return (uint32_t)entries;
    }
}

static void fill_bins(RgGround *ground) {
    uint32_t entries = choose_side(ground), bin_count = (uint32_t)(ground->side * ground->side);
    RG_RESIZE(ground->binned, entries);
    RG_RESIZE(ground->bin_starts, bin_count + 1);
    uint32_t *starts = ground->bin_starts.items;
    for (int filling = 0; filling < 2; filling++) {
        for (uint32_t first = 0; first < ground->corners.count; first += 3) {
            RgTerrainRect bins = bins_under(ground, first);
            for (int i = 0; i < bins.width * bins.depth; i++) {
                uint32_t *start = &starts[(bins.z + i / bins.width) * ground->side + bins.x + i % bins.width];
                if (filling) ground->binned.items[--*start] = first;
                else ++*start;
            }
        }
        for (uint32_t bin = 1; !filling && bin <= bin_count; bin++) starts[bin] += starts[bin - 1];
    }
}

RgGround rg_ground_gather(const RgWorld *world, RgObjectId root) {
    RgGround ground = {.origin = rg_transform_position(world, root), .bounds = rg_box_empty()};
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at)) {
        const RgObject *object = rg_object_get(world, at);
        if (!rg_object_same(at, root) && (!object->enabled || object->settings.prefab || !object->settings.visible))
            continue;
        const RgTerrain *terrain = rg_terrain_of(world, at);
        if (terrain) {
            RG_PUSH(ground.terrains,
                    (RgGroundTerrain){terrain, &object->settings.terrain, rg_terrain_frame(world, terrain), at,
                                      terrain->heights->columns, terrain->heights->rows});
            ground.bounds = rg_box_join(ground.bounds, rg_object_bounds(world, object, ground.origin));
        }
        RgAffine place = rg_transform_affine(world, at);
        if (object->mesh && !object->copy_count) add_mesh(&ground, object->mesh, &place);
        for (uint32_t i = 0; object->mesh && i < object->copy_count; i++) {
            RgAffine local = rg_affine_from_pose(&object->copies[i]), copy = rg_affine_mul(&place, &local);
            add_mesh(&ground, object->mesh, &copy);
        }
    }
    if (ground.corners.count) fill_bins(&ground);
    return ground;
}

static void find_on_triangle(const RgGround *ground, const RgVec3 *corners, float x, float z, RgGroundHit *hit) {
    const float slack = 1e-5F;
    RgVec3 a = glms_vec3_sub(corners[1], corners[0]), b = glms_vec3_sub(corners[2], corners[0]);
    float area = a.x * b.z - a.z * b.x, east = x - corners[0].x, south = z - corners[0].z;
    float u = (east * b.z - south * b.x) / area, v = (a.x * south - a.z * east) / area;
    if (!(u >= -slack && v >= -slack && u + v <= 1 + slack)) return;
    double height = ground->origin.y + corners[0].y + u * a.y + v * b.y;
    if (height <= hit->height) return;
    RgVec3 normal = glms_vec3_cross(a, b);
    *hit = (RgGroundHit){height, glms_vec3_divs(normal, copysignf(glms_vec3_norm(normal), normal.y))};
}

bool rg_ground_find(const RgGround *ground, double x, double z, RgGroundHit *hit) {
    hit->height = -INFINITY;
    RG_EACH (terrain, ground->terrains) {
        RgTerrainHit found;
        if (rg_terrain_ground(terrain->terrain, &terrain->frame, x, z, &found) && found.point.y > hit->height)
            *hit = (RgGroundHit){found.point.y, found.normal, terrain, found};
    }
    if (ground->corners.count) {
        float east = (float)(x - ground->origin.x), south = (float)(z - ground->origin.z);
        const uint32_t *bin =
            ground->bin_starts.items + (size_t)bin_along(ground, 2, south) * ground->side + bin_along(ground, 0, east);
        for (uint32_t i = bin[0]; i < bin[1]; i++)
            find_on_triangle(ground, ground->corners.items + ground->binned.items[i], east, south, hit);
    }
    return hit->height > -INFINITY;
}

void rg_ground_renew(RgGround *ground, const RgWorld *world) {
    uint32_t kept = 0;
    RG_EACH (each, ground->terrains) {
        const RgTerrain *terrain = each->terrain = rg_terrain_of(world, each->id);
        if (!terrain || terrain->heights->columns != each->columns || terrain->heights->rows != each->rows) continue;
        each->settings = &rg_object_get(world, each->id)->settings.terrain;
        ground->terrains.items[kept++] = *each;
    }
    ground->terrains.count = kept;
}

void rg_ground_free(RgGround *ground) {
    free(ground->terrains.items);
    free(ground->corners.items);
    free(ground->bin_starts.items);
    free(ground->binned.items);
}
