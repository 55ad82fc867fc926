// Applies to one object what its author changed, value by value, and leaves the rest as the game has it.
#include <string.h>

#include "world/instance/placing.h"
#include "world/transform.h"

// Meters, or a share. Exporting a file twice may round its numbers differently.
static const float tolerance = 2e-6F;

static bool revise_pose(RgWorld *world, RgObjectId id, const RgPose *old, const RgPose *fresh) {
    bool moved = glms_vec3_norm(rg_point_sub(fresh->position, old->position)) > tolerance;
    bool scaled = glms_vec3_distance(fresh->scale, old->scale) > tolerance * glms_vec3_norm(old->scale);
    float sign = copysignf(1, glms_quat_dot(old->rotation, fresh->rotation)), turn = 0;
    for (int i = 0; i < 4; i++) turn += fabsf(old->rotation.raw[i] * sign - fresh->rotation.raw[i]);
    if (!moved && !scaled && turn <= tolerance) return false;
    RgPose pose = rg_transform_local(world, id);
    if (moved) pose.position = fresh->position;
    if (turn > tolerance) pose.rotation = fresh->rotation;
    if (scaled) pose.scale = fresh->scale;
    rg_transform_set_local(world, id, &pose);
    rg_transform_mark_teleport(world, id);
    return true;
}

static void revise_light(RgWorld *world, RgObject *object, const RgLight *old, const RgLight *fresh) {
    if (old == fresh) return;
    RgLight light = object->light;
    if (old && fresh) {
        if (old->kind != fresh->kind) light.kind = fresh->kind;
        if (!glms_vec3_eqv(old->color, fresh->color)) light.color = fresh->color;
        if (old->intensity != fresh->intensity) light.intensity = fresh->intensity;
        if (old->range != fresh->range) light.range = fresh->range;
        if (old->inner_angle != fresh->inner_angle || old->outer_angle != fresh->outer_angle) {
            light.inner_angle = fresh->inner_angle;
            light.outer_angle = fresh->outer_angle;
        }
    } else {
        object->has_light = fresh;
        if (fresh) light = *fresh;
    }
    light.extras = NULL;
    object->light = light;
    rg_world_mark(world, object->id.slot, RG_CHANGE_LOOK);
}

static void revise_camera(RgWorld *world, RgObject *object, const RgCamera *old, const RgCamera *fresh) {
    if (old == fresh) return;
    RgCamera *camera = &object->camera;
    if (old && fresh && old->orthographic == fresh->orthographic) {
        if (old->field_of_view != fresh->field_of_view) camera->field_of_view = fresh->field_of_view;
        if (old->half_height != fresh->half_height) camera->half_height = fresh->half_height;
        if (old->near != fresh->near || old->far != fresh->far) {
            camera->near = fresh->near;
            camera->far = fresh->far;
        }
        camera->aspect = fresh->aspect;
        return;
    }
    object->has_camera = fresh;
    if (fresh) *camera = *fresh;
    if (fresh) rg_cameras_add(world, object->id);
    camera->extras = NULL;
}

static bool same_copies(const RgObject *a, const RgObject *b) {
    for (uint32_t i = 0; a->copy_count == b->copy_count && i < a->copy_count; i++)
        if (!glms_vec3_eq(rg_point_sub(a->copies[i].position, b->copies[i].position), 0) ||
            !glms_vec3_eqv(a->copies[i].scale, b->copies[i].scale) ||
            glms_quat_norm(glms_quat_sub(a->copies[i].rotation, b->copies[i].rotation)) > 0)
            return false;
    return a->copy_count == b->copy_count;
}

static void keep_shape_weights(RgObject *object, const RgObject *before, const RgPlanItem *old,
                               const RgPlanItem *fresh) {
    if (!object->shape_weights || !before->shape_weights ||
        before->mesh->shape_key_count != object->mesh->shape_key_count)
        return;
    const float *was = rg_item_shape_weights(old), *is = rg_item_shape_weights(fresh);
    for (uint32_t i = 0; i < object->mesh->shape_key_count; i++)
        if ((was ? was[i] : 0) == (is ? is[i] : 0)) object->shape_weights[i] = before->shape_weights[i];
}

// The old plan's models are still held, so `before` can be read throughout.
static void revise_mesh(RgWorld *world, RgObject *object, const RgPlanItem *old, const RgPlanItem *fresh) {
    if (old->model == fresh->model && old->mesh == fresh->mesh && old->look == fresh->look &&
        old->node == fresh->node && (object->mesh || !fresh->mesh || object->has_terrain))
        return;
    RgObject before = *object;
    object->own_materials = NULL;
    object->shape_weights = NULL;
    rg_item_dress(world, object, fresh);
    rg_materials_carry_own(world, &before, object);
    keep_shape_weights(object, &before, old, fresh);
    free(before.shape_weights);
    bool same = (before.mesh ? before.mesh->fingerprint : 0) == (object->mesh ? object->mesh->fingerprint : 0) &&
                same_copies(&before, object);
    rg_world_mark(world, object->id.slot, RG_CHANGE_LOOK | (same ? 0 : RG_CHANGE_BODY));
}

static void revise_props(RgWorld *world, RgObjectId id, json_t *old, json_t *fresh, bool is_copy_root, json_t **names) {
    if (old == fresh || json_equal(old, fresh)) return;
    *names = json_array();
    const char *name;
    json_t *value;
    json_object_foreach (old, name, value) {
        if (json_object_get(fresh, name)) continue;
        rg_object_unset_prop(world, id, name);
        json_array_append_new(*names, json_string(name));
    }
    json_object_foreach (fresh, name, value) {
        const RgProp *row = rg_schema_find(&rg_object_schema, name);
        if (json_equal(value, json_object_get(old, name)) || (is_copy_root && row && strcmp(row->name, "prefab") == 0))
            continue;
        RgError err;
        if (!rg_object_set_prop(world, id, name, value, &err)) rg_report_error(world->report, RG_PROBLEM, &err);
        else json_array_append_new(*names, json_string(name));
        if (!row)
            rg_schema_warn_of_slip(&rg_object_schema, name, rg_object_where(rg_object_get(world, id)), world->report);
    }
    rg_check_variant(world, rg_object_get(world, id));
}

// Most items of a plan that was made again from the same files are so, and this is the quick way to tell.
static bool is_unchanged(const RgObject *object, const RgPlanItem *old, const RgPlanItem *fresh) {
    const RgPose *was = &old->pose, *is = &fresh->pose;
    return old->props == fresh->props && old->model == fresh->model && old->mesh == fresh->mesh &&
           old->look == fresh->look && old->node == fresh->node && old->light == fresh->light &&
           old->camera == fresh->camera && old->enabled == fresh->enabled && object->mesh == fresh->mesh &&
           was->position.x == is->position.x && was->position.y == is->position.y &&
           was->position.z == is->position.z && glms_vec3_eqv(was->scale, is->scale) &&
           was->rotation.x == is->rotation.x && was->rotation.y == is->rotation.y &&
           was->rotation.z == is->rotation.z && was->rotation.w == is->rotation.w &&
           (old->name == fresh->name || strcmp(old->name, fresh->name) == 0);
}

void rg_item_revise(RgWorld *world, RgObjectId id, const RgPlanItem *old, const RgPlanItem *fresh, bool is_copy_root,
                    RgSceneEdits *edits) {
    RgObject *object = rg_object_at(world, id.slot);
    object->light_scale = fresh->light_scale > 0 ? fresh->light_scale : world->text_light_scale;
    if (is_unchanged(object, old, fresh)) return;
    if (strcmp(old->name, fresh->name) != 0) rg_object_rename(world, id, fresh->name);
    RgPose pose = fresh->pose;
    if (is_copy_root) {
        pose.position = old->pose.position;
        pose.rotation = old->pose.rotation;
    }
    bool posed = revise_pose(world, id, &old->pose, &pose);
    if (old->enabled != fresh->enabled && !is_copy_root) rg_object_set_enabled(world, id, fresh->enabled);
    json_t *names = NULL, *props_before = json_incref(object->props);
    const char *script_before = object->settings.script;
    int ui_before = object->settings.ui;
    revise_props(world, id, old->props, fresh->props, is_copy_root, &names);
    revise_mesh(world, object, old, fresh);
    revise_light(world, object, old->light, fresh->light);
    revise_camera(world, object, old->camera, fresh->camera);
    if (posed || names) {
        RgObjectId parent = rg_object_parent(world, id);
        RgVec3 shift = rg_point_sub(pose.position, old->pose.position);
        if (parent.generation) shift = glms_mat3_mulv(rg_transform_affine(world, parent).basis, shift);
        bool same_scripts = strcmp(script_before, object->settings.script) == 0 && ui_before == object->settings.ui;
        RG_PUSH(edits->edited, (RgEditedObject){id, names ? names : json_array(), shift,
                                                same_scripts ? NULL : json_string(script_before)});
    }
    json_decref(props_before);
}
