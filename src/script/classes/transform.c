#include "world/transform.h"
#include "script/vm.h"

static RgWorld *world_of(mrb_state *mrb) {
    return rg_rb_script(mrb)->host.world;
}

static RgPose world_pose(mrb_state *mrb, mrb_value self) {
    return rg_transform_pose(world_of(mrb), rg_rb_to_object(mrb, self));
}

static RgPose local_pose(mrb_state *mrb, mrb_value self) {
    return rg_transform_local(world_of(mrb), rg_rb_to_object(mrb, self));
}

static mrb_value store_local(mrb_state *mrb, mrb_value self, const RgPose *pose) {
    rg_transform_set_local(world_of(mrb), rg_rb_peek_object(self), pose);
    return self;
}

// One number scales every axis.
static RgVec3 scale_argument(mrb_state *mrb) {
    mrb_value value = mrb_get_arg1(mrb);
    if (!mrb_float_p(value) && !mrb_integer_p(value)) return rg_rb_to_vec3(mrb, value);
    return glms_vec3_broadcast((float)rg_rb_to_number(mrb, value));
}

static mrb_value position(mrb_state *mrb, mrb_value self) {
    return rg_rb_point(mrb, rg_transform_position(world_of(mrb), rg_rb_to_object(mrb, self)));
}

static mrb_value rotation(mrb_state *mrb, mrb_value self) {
    return rg_rb_quat(mrb, world_pose(mrb, self).rotation);
}

static mrb_value scale(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, world_pose(mrb, self).scale);
}

static mrb_value set_position(mrb_state *mrb, mrb_value self) {
    RgPoint point = rg_rb_to_point(mrb, mrb_get_arg1(mrb));
    rg_transform_set_position(world_of(mrb), rg_rb_to_object(mrb, self), point);
    return self;
}

static mrb_value set_rotation(mrb_state *mrb, mrb_value self) {
    RgQuat turn = rg_rb_to_quat(mrb, mrb_get_arg1(mrb));
    rg_transform_set_rotation(world_of(mrb), rg_rb_to_object(mrb, self), turn);
    return self;
}

static mrb_value set_scale(mrb_state *mrb, mrb_value self) {
    RgVec3 factors = scale_argument(mrb);
    rg_transform_set_scale(world_of(mrb), rg_rb_to_object(mrb, self), factors);
    return self;
}

static mrb_value local_position(mrb_state *mrb, mrb_value self) {
    return rg_rb_point(mrb, local_pose(mrb, self).position);
}

static mrb_value local_rotation(mrb_state *mrb, mrb_value self) {
    return rg_rb_quat(mrb, local_pose(mrb, self).rotation);
}

static mrb_value local_scale(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, local_pose(mrb, self).scale);
}

static mrb_value set_local_position(mrb_state *mrb, mrb_value self) {
    RgPose pose = local_pose(mrb, self);
    pose.position = rg_rb_to_point(mrb, mrb_get_arg1(mrb));
    return store_local(mrb, self, &pose);
}

static mrb_value set_local_rotation(mrb_state *mrb, mrb_value self) {
    RgPose pose = local_pose(mrb, self);
    pose.rotation = rg_rb_to_quat(mrb, mrb_get_arg1(mrb));
    return store_local(mrb, self, &pose);
}

static mrb_value set_local_scale(mrb_state *mrb, mrb_value self) {
    RgPose pose = local_pose(mrb, self);
    pose.scale = scale_argument(mrb);
    return store_local(mrb, self, &pose);
}

static mrb_value rotate(mrb_state *mrb, mrb_value self) {
    RgQuat turn = rg_quat_from_degrees(rg_rb_degrees_argument(mrb));
    rg_transform_turn(world_of(mrb), rg_rb_to_object(mrb, self), &turn);
    return self;
}

static mrb_value to_world(mrb_state *mrb, mrb_value self) {
    RgAffine affine = rg_transform_affine(world_of(mrb), rg_rb_to_object(mrb, self));
    return rg_rb_point(mrb, rg_affine_apply(&affine, rg_rb_to_point(mrb, mrb_get_arg1(mrb))));
}

static mrb_value to_local(mrb_state *mrb, mrb_value self) {
    RgAffine affine = rg_transform_affine(world_of(mrb), rg_rb_to_object(mrb, self));
    return rg_rb_point(mrb, rg_affine_unapply(&affine, rg_rb_to_point(mrb, mrb_get_arg1(mrb))));
}

static mrb_value mark_teleport(mrb_state *mrb, mrb_value self) {
    rg_transform_mark_teleport(world_of(mrb), rg_rb_to_object(mrb, self));
    return self;
}

void rg_rb_define_transform(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"position", position},
        {"position=", set_position},
        {"rotation", rotation},
        {"rotation=", set_rotation},
        {"scale", scale},
        {"scale=", set_scale},
        {"local_position", local_position},
        {"local_position=", set_local_position},
        {"local_rotation", local_rotation},
        {"local_rotation=", set_local_rotation},
        {"local_scale", local_scale},
        {"local_scale=", set_local_scale},
        {"rotate", rotate},
        {"to_world", to_world},
        {"to_local", to_local},
        {"__mark_teleport", mark_teleport},
        {0},
    };
    rg_rb_define_part(mrb, "Transform", methods);
}
