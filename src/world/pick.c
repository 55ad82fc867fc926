#include "world/pick.h"

#include "base/text.h"
#include "world/colliders.h"
#include "world/object.h"
#include "world/skin.h"
#include "world/terrain.h"
#include "world/transform.h"

static const double farthest = 1e5; // Meters.

// A ray in a mesh's own space. Its distances are still the world's.
typedef struct {
    RgVec3 from, direction;
    float distance;
    RgVec3 normal;
    bool hit;
} Probe;

typedef struct {
    const RgWorld *world;
    RgFaceTrees *trees;
    RgRay ray;
    const char *layers;
    RgPick *pick;
    bool heeds_pick; // The objects' property.
    bool (*wanted)(void *user, const RgObject *object);
    void *user;
} Picking;

RgRay rg_camera_ray(const RgWorld *world, const RgObject *camera, float across, float up) {
    RgPose pose = rg_transform_pose(world, camera->id);
    const RgCamera *lens = &camera->camera;
    float half = lens->orthographic ? lens->half_height : tanf(lens->field_of_view / 2);
    RgVec3 aside = glms_quat_rotatev(pose.rotation, rg_vec3(across * half, up * half, 0));
    RgVec3 forward = glms_quat_rotatev(pose.rotation, rg_vec3(0, 0, -1));
    if (lens->orthographic) return (RgRay){rg_point_add(pose.position, aside), forward};
    return (RgRay){pose.position, glms_vec3_normalize(glms_vec3_add(aside, forward))};
}

// Where it enters, which is below 0 if it starts inside.
static bool enters_box(const Probe *probe, RgBox box, float *distance, int *side) {
    float near = -INFINITY, far = probe->distance;
    for (int axis = 0; axis < 3; axis++) {
        float step = probe->direction.raw[axis], from = probe->from.raw[axis];
        if (step == 0 && (from < box.min.raw[axis] || from > box.max.raw[axis])) return false;
        if (step == 0) continue;
        float a = (box.min.raw[axis] - from) / step, b = (box.max.raw[axis] - from) / step;
        if (fminf(a, b) > near) *side = axis;
        near = fmaxf(near, fminf(a, b));
        far = fminf(far, fmaxf(a, b));
    }
    *distance = near;
    return far >= 0 && near <= far * 1.00001F;
}

static bool hits_box(Probe *probe, RgBox box) {
    float distance;
    int side = 0;
    if (!enters_box(probe, box, &distance, &side) || distance < 0) return false;
    probe->distance = distance;
    probe->normal = rg_vec3(side == 0, side == 1, side == 2);
    return true;
}

static void try_triangle(void *user, RgVec3 a, RgVec3 b, RgVec3 c) {
    Probe *probe = user;
    static const float seam = 1e-5F; // So that a ray cannot slip between two triangles.
    RgVec3 ab = glms_vec3_sub(b, a), ac = glms_vec3_sub(c, a), away = glms_vec3_sub(probe->from, a);
    RgVec3 side = glms_vec3_cross(probe->direction, ac);
    float scale = 1 / glms_vec3_dot(ab, side), u = glms_vec3_dot(away, side) * scale;
    if (!(u >= -seam && u <= 1 + seam)) return;
    RgVec3 other_side = glms_vec3_cross(away, ab);
    float v = glms_vec3_dot(probe->direction, other_side) * scale, distance = glms_vec3_dot(ac, other_side) * scale;
    if (!(v >= -seam && u + v <= 1 + seam && distance >= 0 && distance < probe->distance)) return;
    probe->distance = distance;
    probe->normal = glms_vec3_cross(ab, ac);
    probe->hit = true;
}

static bool reaches_box(void *probe, RgBox box) {
    float distance;
    int side;
    return enters_box(probe, box, &distance, &side);
}

static bool passes_near(RgRay ray, const RgAffine *place, RgBox bounds, double limit) {
    RgVec3 center =
        glms_vec3_add(rg_point_sub(place->origin, ray.from), glms_mat3_mulv(place->basis, rg_box_center(bounds)));
    RgVec3 half = rg_box_half_size(bounds);
    float square = 0, along = glms_vec3_dot(center, ray.direction);
    for (int axis = 0; axis < 3; axis++)
        square += 3 * half.raw[axis] * half.raw[axis] * glms_vec3_norm2(place->basis.col[axis]);
    if (glms_vec3_norm2(glms_vec3_muladds(ray.direction, -along, center)) > square) return false;
    return along + sqrtf(square) >= 0 && along - sqrtf(square) <= limit;
}

bool rg_object_is_pickable(const RgWorld *world, const RgObject *object) {
    while (object && object->settings.pick == RG_PICK_AUTO)
        object = rg_object_get(world, rg_object_parent(world, object->id));
    return !object || object->settings.pick != RG_PICK_NONE;
}

static bool is_wanted(const Picking *picking, const RgObject *object) {
    if (picking->heeds_pick) return rg_object_is_pickable(picking->world, object);
    return !picking->wanted || picking->wanted(picking->user, object);
}

static bool is_picked_as_box(const Picking *picking, const RgObject *object) {
    return picking->heeds_pick && object->settings.pick == RG_PICK_BOX;
}

// With no mesh, the bounds are what is hit.
static void try_shape(const Picking *picking, const RgObject *object, const RgAffine *place, RgBox bounds,
                      const RgMesh *mesh) {
    RgRay ray = picking->ray;
    RgPick *pick = picking->pick;
    if (!passes_near(ray, place, bounds, pick->distance) || fabsf(glms_mat3_det(place->basis)) < 1e-18F ||
        !is_wanted(picking, object))
        return;
    RgMat3 inverse = glms_mat3_inv(place->basis);
    Probe probe = {glms_mat3_mulv(inverse, rg_point_sub(ray.from, place->origin)),
                   glms_mat3_mulv(inverse, ray.direction), (float)pick->distance};
    if (mesh) rg_faces_search(picking->trees, mesh, &(RgFaceSearch){reaches_box, try_triangle, &probe});
    if (!(mesh ? probe.hit : hits_box(&probe, bounds))) return;
    RgVec3 normal = glms_mat3_mulv(glms_mat3_transpose(inverse), probe.normal);
    *pick = (RgPick){object->id, .normal = glms_vec3_divs(normal, glms_vec3_norm(normal)), .distance = probe.distance};
}

static bool is_shown(const RgObject *object, RgRay ray, RgPoint origin, const char *layers) {
    const RgObjectSettings *settings = &object->settings;
    if (!settings->visible || (layers[0] && !rg_text_lists(layers, settings->render_layer))) return false;
    if (settings->visible_from == 0 && settings->visible_to == 0) return true;
    float distance = glms_vec3_norm(rg_point_sub(origin, ray.from));
    return distance >= settings->visible_from && (settings->visible_to == 0 || distance <= settings->visible_to);
}

static void try_object(const Picking *picking, const RgObject *object) {
    const RgWorld *world = picking->world;
    static const RgBox empty_bounds = {{{-1, -1, -1}}, {{1, 1, 1}}}; // As Blender draws a cube empty.
    RgAffine place = rg_transform_affine(world, object->id);
    if (is_picked_as_box(picking, object)) {
        RgBox figure = object->mesh && !object->joints ? object->mesh->bounds : rg_collider_figure(world, object);
        try_shape(picking, object, &place, rg_box_is_empty(figure) ? empty_bounds : figure, NULL);
        return;
    }
    const RgMesh *mesh = object->mesh;
    if (rg_box_is_empty(mesh->bounds) || !is_shown(object, picking->ray, place.origin, picking->layers)) return;
    // A figure that moves is easier to click as a box, which goes with its first bone.
    if (object->joints) place = rg_joint_affine(world, object, 0);
    if (!object->copy_count) try_shape(picking, object, &place, mesh->bounds, object->joints ? NULL : mesh);
    for (uint32_t i = 0; i < object->copy_count; i++) {
        RgAffine copy = rg_affine_from_pose(&object->copies[i]);
        copy = rg_affine_mul(&place, &copy);
        try_shape(picking, object, &copy, mesh->bounds, mesh);
    }
}

static bool find_nearest(const Picking *picking) {
    const RgWorld *world = picking->world;
    RgRay ray = picking->ray;
    RgPick *pick = picking->pick;
    *pick = (RgPick){.distance = farthest};
    RgTerrainHit ground;
    if (rg_terrains_cast(world, ray.from, ray.direction, farthest, &ground) &&
        is_wanted(picking, rg_object_get(world, ground.terrain)))
        *pick = (RgPick){ground.terrain, .normal = ground.normal, .distance = ground.distance};
    for (uint32_t slot = 1, count = rg_world_slot_count(world); slot < count; slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && object->active && (object->mesh || is_picked_as_box(picking, object)))
            try_object(picking, object);
    }
    pick->point = rg_point_add(ray.from, glms_vec3_scale(ray.direction, (float)pick->distance));
    if (glms_vec3_dot(pick->normal, ray.direction) > 0) pick->normal = glms_vec3_negate(pick->normal);
    return pick->object.generation;
}

bool rg_world_pick(const RgWorld *world, RgFaceTrees *trees, RgRay ray, const char *layers, RgPick *pick) {
    return find_nearest(&(Picking){world, trees, ray, layers, pick, .heeds_pick = true});
}

bool rg_world_pick_among(const RgWorld *world, RgFaceTrees *trees, RgRay ray,
                         bool (*wanted)(void *user, const RgObject *object), void *user, RgPick *pick) {
    return find_nearest(&(Picking){world, trees, ray, "", pick, .wanted = wanted, .user = user});
}
