#include "bake/tracer.h"

#include <string.h>

#include "bake/embree.h"
#include "world/object.h"
#include "world/transform.h"

// Triangles that are copied into one tree, which is fastest to trace. Further meshes are instances, to save memory.
enum { MOST_FLAT_TRIANGLES = 2000000, TERRAIN_SIDE = 1024 };

// What one of the scene's geometries is.
typedef struct {
    uint32_t finish;
    RgMat3 turn_normal; // From an instance's space.
} Piece;

struct RgTracer {
    RgEmbree embree;
    RTCScene scene;
    RG_ARRAY(Piece) pieces;
    RG_ARRAY(RgFinish) finishes;
    RG_ARRAY(RTCScene) prototypes;
    RgMap prototype_by_part;
    RgSwatches swatches;
    uint64_t flat_triangles;
};

static bool passes(const struct RTCFilterFunctionNArguments *arguments, bool is_shadow) {
    const RgTracer *tracer = arguments->geometryUserPtr;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    uint32_t piece = hit->instID[0] == RTC_INVALID_GEOMETRY_ID ? hit->geomID : hit->instID[0];
    const RgFinish *finish = &tracer->finishes.items[tracer->pieces.items[piece].finish];
    if (is_shadow && !finish->casts_shadow) return true;
    if (!finish->has_gaps) return false;
    uint32_t chance = ((const struct RTCRay *)arguments->ray)->id;
    if (!chance) return true;
    float cover = rg_finish_cover(finish, (RgSpot){hit->primID, hit->u, hit->v});
    return cover < 1 && (float)(rg_hash_number((uint64_t)piece << 32 | hit->primID, chance) >> 40) >= cover * 0x1p24F;
}

static void filter_hit(const struct RTCFilterFunctionNArguments *arguments) {
    if (passes(arguments, false)) arguments->valid[0] = 0;
}

static void filter_shadow(const struct RTCFilterFunctionNArguments *arguments) {
    if (passes(arguments, true)) arguments->valid[0] = 0;
}

static void attach(const RgTracer *tracer, RTCScene scene, RTCGeometry geometry, uint32_t id) {
    tracer->embree.CommitGeometry(geometry);
    tracer->embree.AttachGeometryByID(scene, geometry, id);
    tracer->embree.ReleaseGeometry(geometry);
}

static RTCScene new_scene(const RgTracer *tracer) {
    RTCScene scene = tracer->embree.NewScene(tracer->embree.device);
    tracer->embree.SetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST); // No ray slips between two triangles.
    return scene;
}

static bool needs_filter(const RgFinish *finish) {
    return finish->has_gaps || !finish->casts_shadow;
}

static RTCGeometry new_triangles(RgTracer *tracer, const RgPrimitive *part, RgMat3 basis, RgVec3 offset,
                                 bool filtered) {
    const RgEmbree *embree = &tracer->embree;
    RTCGeometry geometry = embree->NewGeometry(embree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    RgVec3 *places = embree->SetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                  sizeof(RgVec3), part->vertex_count);
    uint32_t *indices = embree->SetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                     3 * sizeof(uint32_t), part->index_count / 3);
    if (!places || !indices) rg_out_of_memory(part->index_count, sizeof(RgVec3));
    for (uint32_t i = 0; i < part->vertex_count; i++)
        places[i] = glms_vec3_add(glms_mat3_mulv(basis, part->positions[i]), offset);
    memcpy(indices, part->indices, part->index_count * sizeof *indices);
    embree->SetGeometryUserData(geometry, tracer);
    if (filtered) {
        embree->SetGeometryIntersectFilterFunction(geometry, filter_hit);
        embree->SetGeometryOccludedFilterFunction(geometry, filter_shadow);
    }
    return geometry;
}

static RTCGeometry new_instance(RgTracer *tracer, const RgFinish *finish, RgMat3 basis, RgVec3 offset) {
    const RgEmbree *embree = &tracer->embree;
    uint64_t key = (uintptr_t)finish->part + needs_filter(finish), index = tracer->prototypes.count;
    if (!rg_map_get(&tracer->prototype_by_part, key, &index)) {
        RTCScene prototype = new_scene(tracer);
        attach(tracer, prototype,
               new_triangles(tracer, finish->part, glms_mat3_identity(), glms_vec3_zero(), needs_filter(finish)), 0);
        embree->CommitScene(prototype);
        rg_map_set(&tracer->prototype_by_part, key, index);
        RG_PUSH(tracer->prototypes, prototype);
    }
    RTCGeometry geometry = embree->NewGeometry(embree->device, RTC_GEOMETRY_TYPE_INSTANCE);
    embree->SetGeometryInstancedScene(geometry, tracer->prototypes.items[index]);
    RgVec3 columns[] = {basis.col[0], basis.col[1], basis.col[2], offset};
    embree->SetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
    return geometry;
}

// It wears the finish that was added last.
static void add_piece(RgTracer *tracer, RTCGeometry geometry, RgMat3 turn_normal) {
    attach(tracer, tracer->scene, geometry, tracer->pieces.count);
    RG_PUSH(tracer->pieces, (Piece){tracer->finishes.count - 1, turn_normal});
}

static void add_copy(RgTracer *tracer, const RgFinish *finish, RgMat3 basis, RgVec3 offset) {
    float determinant = glms_mat3_det(basis);
    if (tracer->flat_triangles + finish->part->index_count / 3 <= MOST_FLAT_TRIANGLES) {
        tracer->flat_triangles += finish->part->index_count / 3;
        add_piece(tracer, new_triangles(tracer, finish->part, basis, offset, needs_filter(finish)),
                  glms_mat3_scale(glms_mat3_identity(), determinant < 0 ? -1 : 1));
    } else if (isnormal(determinant)) {
        add_piece(tracer, new_instance(tracer, finish, basis, offset), glms_mat3_transpose(glms_mat3_inv(basis)));
    }
}

static void add_mesh(RgTracer *tracer, const RgWorld *world, const RgObject *object, RgPoint origin) {
    RgAffine placed = rg_transform_affine(world, object->id);
    for (uint32_t primitive = 0; primitive < object->mesh->primitive_count; primitive++) {
        RgFinish finish;
        if (!rg_finish_of_primitive(&finish, &tracer->swatches, world, object, primitive)) continue;
        RG_PUSH(tracer->finishes, finish);
        if (!object->copy_count) add_copy(tracer, &finish, placed.basis, rg_point_sub(placed.origin, origin));
        for (uint32_t i = 0; i < object->copy_count; i++) {
            RgAffine local = rg_affine_from_pose(&object->copies[i]), copy = rg_affine_mul(&placed, &local);
            add_copy(tracer, &finish, copy.basis, rg_point_sub(copy.origin, origin));
        }
    }
}

static void add_terrain(RgTracer *tracer, const RgWorld *world, const RgTerrain *terrain, RgPoint origin) {
    RgTerrainRect all = {0, 0, terrain->heights->columns, terrain->heights->rows};
    RgTerrainTriangles triangles = {0};
    rg_terrain_triangles(world, terrain, all, all.width * all.depth > 2 * TERRAIN_SIDE * TERRAIN_SIDE ? 2 : 1, origin,
                         &triangles);
    RgPrimitive part = {.vertex_count = triangles.positions.count,
                        .index_count = triangles.indices.count,
                        .indices = triangles.indices.items,
                        .positions = triangles.positions.items};
    RG_PUSH(tracer->finishes, rg_finish_of_terrain(world, terrain, origin));
    add_piece(tracer, new_triangles(tracer, &part, glms_mat3_identity(), glms_vec3_zero(), false),
              glms_mat3_identity());
    free(triangles.positions.items);
    free(triangles.indices.items);
}

RgTracer *rg_tracer_create(const RgWorld *world, const RgBakeInput *input, RgPoint origin, RgError *err) {
    RgTracer *tracer = RG_NEW(RgTracer, 1);
    if (!rg_embree_open(&tracer->embree, err)) {
        free(tracer);
        return NULL;
    }
    tracer->scene = new_scene(tracer);
    RG_EACH (id, input->meshes) add_mesh(tracer, world, rg_object_get(world, *id), origin);
    RG_EACH (id, input->terrains) add_terrain(tracer, world, rg_terrain_of(world, *id), origin);
    tracer->embree.CommitScene(tracer->scene);
    enum RTCError fault = tracer->embree.GetDeviceError(tracer->embree.device);
    if (fault == RTC_ERROR_NONE) return tracer;
    rg_fail(err, (RgWhere){0}, "Embree could not take in the level (error %d); give some of it `bake = false`", fault);
    rg_tracer_destroy(tracer);
    return NULL;
}

void rg_tracer_destroy(RgTracer *tracer) {
    if (!tracer) return;
    tracer->embree.ReleaseScene(tracer->scene);
    RG_EACH (prototype, tracer->prototypes) tracer->embree.ReleaseScene(*prototype);
    rg_embree_close(&tracer->embree);
    RG_EACH (finish, tracer->finishes) free(finish->ground);
    free(tracer->finishes.items);
    free(tracer->pieces.items);
    free(tracer->prototypes.items);
    rg_map_free(&tracer->prototype_by_part);
    rg_swatches_free(&tracer->swatches);
    free(tracer);
}

static struct RTCRay embree_ray(RgRay ray) {
    return (struct RTCRay){ray.from.x,      ray.from.y, ray.from.z, 0,          ray.direction.x, ray.direction.y,
                           ray.direction.z, 0,          ray.reach,  UINT32_MAX, ray.chance,      0};
}

bool rg_trace(const RgTracer *tracer, RgRay ray, RgRayHit *hit) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit found = {embree_ray(ray),
                              {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
    tracer->embree.Intersect1(tracer->scene, &context, &found);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return false;
    bool instanced = found.hit.instID[0] != RTC_INVALID_GEOMETRY_ID;
    const Piece *piece = &tracer->pieces.items[instanced ? found.hit.instID[0] : found.hit.geomID];
    RgVec3 normal = glms_mat3_mulv(piece->turn_normal, rg_vec3(found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z));
    float length = glms_vec3_norm(normal);
    hit->from_behind = glms_vec3_dot(normal, ray.direction) > 0;
    hit->normal = isnormal(length) ? glms_vec3_scale(normal, (hit->from_behind ? -1.0F : 1.0F) / length)
                                   : glms_vec3_negate(ray.direction);
    hit->distance = found.ray.tfar;
    // Back along the ray too: near a corner, the normal alone may lead along the inside of the other wall.
    float error = 2e-4F + 1e-6F * (glms_vec3_max(glms_vec3_abs(ray.from)) + hit->distance);
    hit->place = glms_vec3_muladds(ray.direction, glm_max(hit->distance - 2 * error, 0), ray.from);
    hit->place = glms_vec3_muladds(hit->normal, error, hit->place);
    hit->finish = &tracer->finishes.items[piece->finish];
    hit->spot = (RgSpot){found.hit.primID, found.hit.u, found.hit.v};
    return true;
}

bool rg_trace_shadow(const RgTracer *tracer, RgRay ray) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRay cast = embree_ray(ray);
    tracer->embree.Occluded1(tracer->scene, &context, &cast);
    return cast.tfar < 0;
}

bool rg_places_see_each_other(const RgTracer *tracer, RgVec3 a, RgVec3 b) {
    RgVec3 offset = glms_vec3_sub(b, a);
    float distance = glms_vec3_norm(offset);
    RgRayHit hit;
    return distance < 1e-4F || !rg_trace(tracer, (RgRay){a, glms_vec3_divs(offset, distance), distance}, &hit);
}
