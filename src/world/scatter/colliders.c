// Makes a group solid, with hidden objects whose instanced meshes are colliders like any other's.
#include "world/scatter/state.h"
#include "world/transform.h"

static const float foot_share = 0.1F; // Of a template's height: how far up its trunk is measured.

typedef struct {
    const RgObject *source; // Gives its tag and its physical properties.
    const RgMesh *mesh;
    RgScene *scene;
    RgColliderKind kind;
    RgAffine place; // In a copy.
} Solid;

static const RgMesh *box_mesh(RgArena *arena, RgBox box) {
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    RgVec3 *corners = RG_ARENA_NEW(arena, RgVec3, 8);
    for (int i = 0; i < 8; i++)
        corners[i] =
            rg_vec3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z);
    RgPrimitive *primitive = RG_ARENA_NEW(arena, RgPrimitive, 1);
    *primitive = (RgPrimitive){RG_TRIANGLES, 8, RG_COUNT(faces), faces, corners, .material = -1, .bounds = box};
    RgMesh *mesh = RG_ARENA_NEW(arena, RgMesh, 1);
    *mesh = (RgMesh){"", primitive, 1, .bounds = box};
    return mesh;
}

static RgBox bounds_below(const RgScatter *scatter, float ceiling) {
    RgBox box = rg_box_empty();
    RG_EACH (part, scatter->parts) {
        const RgMesh *mesh = part->shown.mesh;
        for (uint32_t i = 0; part->level == 0 && i < mesh->primitive_count; i++) {
            for (uint32_t vertex = 0; vertex < mesh->primitives[i].vertex_count; vertex++) {
                RgVec3 point = glms_vec3_add(glms_mat3_mulv(part->place.basis, mesh->primitives[i].positions[vertex]),
                                             rg_point_sub(part->place.origin, (RgPoint){0}));
                if (point.y <= ceiling) box = rg_box_add(box, point);
            }
        }
    }
    return box;
}

// As thick as the template's foot and as tall as all of it. Its round lower end is under the ground.
static RgBox trunk_of(const RgScatter *scatter) {
    RgBox whole = bounds_below(scatter, INFINITY);
    RgBox foot = bounds_below(scatter, glm_lerp(whole.min.y, whole.max.y, foot_share));
    RgVec3 center = rg_box_center(foot), half = rg_box_half_size(foot);
    float radius = fmaxf((half.x + half.z) / 2, 0.01F),
          bottom = fminf(whole.min.y - radius, whole.max.y - 2.02F * radius);
    return (RgBox){{{center.x - radius, bottom, center.z - radius}},
                   {{center.x + radius, whole.max.y, center.z + radius}}};
}

static void copy_props(RgWorld *world, RgObjectId id, json_t *from) {
    static const char *const names[] = {"tag", "layer", "friction", "bounce"};
    for (size_t i = 0; i < RG_COUNT(names); i++)
        if (json_object_get(from, names[i]))
            rg_object_set_prop(world, id, names[i], json_object_get(from, names[i]), &(RgError){0});
}

static bool add_solid(RgWorld *world, RgScatter *scatter, const Solid *solid, RgError *err) {
    static const char *const kinds[] = {"none", "box", "sphere", "capsule", "mesh", "convex"};
    json_t *props = json_incref(solid->source->props), *kind = json_string(kinds[solid->kind]);
    char *name = rg_format("%s (scattered)", solid->source->name);
    RgObjectId id = rg_object_create(world, name, scatter->owner, err);
    if (id.generation) {
        RG_PUSH(scatter->colliders, id);
        rg_object_set_prop(world, id, "visible", json_false(), err);
        rg_object_set_prop(world, id, "collider", kind, err);
        copy_props(world, id, props);
        // With the owner's scale undone, a turned copy is not sheared.
        rg_transform_set_position(world, id, scatter->origin);
        rg_transform_set_scale(world, id, rg_vec3(1, 1, 1));
        RgAffine frame = rg_transform_affine(world, id);
        RgPose *poses = RG_ARENA_NEW(&scatter->data, RgPose, scatter->copies.count);
        RgObject *object = rg_object_edit(world, id, RG_CHANGE_BODY);
        object->implicit = true;
        object->scene = solid->scene ? rg_scene_use(world, solid->scene->model) : NULL;
        object->mesh = solid->mesh;
        object->copies = poses;
        object->copy_count = scatter->copies.count;
        RG_EACH (copy, scatter->copies) {
            RgAffine place = rg_affine_from_pose(&(RgPose){rg_point_add(scatter->origin, copy->position),
                                                           copy->rotation, glms_vec3_broadcast(copy->scale)});
            place = rg_affine_mul(&place, &solid->place);
            place = rg_affine_relative(&frame, &place);
            *poses++ = rg_affine_to_pose(&place);
        }
        RG_PUSH(scatter->collider_poses, object->copies);
    }
    free(name);
    json_decref(kind);
    json_decref(props);
    return id.generation;
}

bool rg_scatter_add_colliders(RgWorld *world, RgScatter *scatter, RgObjectId template, RgError *err) {
    static const RgBox empty_bounds = {{{-1, -1, -1}}, {{1, 1, 1}}}; // As Blender draws a cube empty.
    RgVec3 scale = rg_transform_pose(world, template).scale;
    for (RgObjectId at = template; at.generation; at = rg_object_next_under(world, template, at)) {
        const RgObject *member = rg_object_get(world, at);
        const RgBodySettings *physics = &member->settings.physics;
        bool only_gathers = !member->mesh && rg_object_first_child(world, at).generation;
        if (physics->collider == RG_COLLIDER_NONE || physics->trigger || member->implicit || only_gathers) continue;
        Solid solid = {member, member->mesh ? member->mesh : box_mesh(&scatter->data, empty_bounds),
                       member->mesh ? member->scene : NULL, physics->collider,
                       rg_template_place(world, at, template, scale)};
        if (!add_solid(world, scatter, &solid, err)) return false;
    }
    if (scatter->colliders.count) return true;
    Solid trunk = {rg_object_get(world, template),
                   box_mesh(&scatter->data, trunk_of(scatter)),
                   NULL,
                   RG_COLLIDER_CAPSULE,
                   {.basis = glms_mat3_identity()}};
    return add_solid(world, scatter, &trunk, err);
}

// A script may have spawned copies of them, which borrow the same data.
void rg_scatter_disarm_colliders(RgWorld *world, const RgScatter *scatter) {
    RG_EACH (poses, scatter->collider_poses) {
        for (uint32_t slot = 1; slot < world->links.count; slot++) {
            RgObject *object = rg_object_at(world, slot);
            if (object->copies != *poses) continue;
            rg_materials_release_own(world, object);
            object->own_materials = NULL;
            object->copies = NULL;
            object->copy_count = 0;
            object->mesh = NULL;
            object->settings.physics.collider = RG_COLLIDER_NONE;
            rg_world_mark(world, slot, RG_CHANGE_BODY | RG_CHANGE_LOOK);
        }
    }
}
