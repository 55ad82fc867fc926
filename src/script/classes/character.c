#include "physics/character.h"

#include "script/binding.h"
#include "world/object.h"

static RgPhysics *physics_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->physics;
}

static RgObjectId character_of(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    if (object->settings.physics.body != RG_BODY_CHARACTER)
        mrb_raisef(mrb, E_RUNTIME_ERROR, "\"%s\" is no longer a character; set its body to \"character\"",
                   object->name);
    return object->id;
}

static mrb_value move(mrb_state *mrb, mrb_value self) {
    RgVec3 wanted = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    rg_character_move(physics_of(mrb), character_of(mrb, self), wanted);
    return mrb_nil_value();
}

static mrb_value jump(mrb_state *mrb, mrb_value self) {
    float speed = (float)rg_rb_to_number(mrb, mrb_get_arg1(mrb));
    rg_character_jump(physics_of(mrb), character_of(mrb, self), speed);
    return mrb_nil_value();
}

static mrb_value crouch(mrb_state *mrb, mrb_value self) {
    mrb_value given = mrb_nil_value();
    mrb_get_args(mrb, "|o", &given);
    float height = mrb_nil_p(given) ? 0 : (float)rg_rb_to_number_in(mrb, given, "height", 0.01, 1e6);
    rg_character_crouch(physics_of(mrb), character_of(mrb, self), height);
    return mrb_nil_value();
}

static mrb_value stand(mrb_state *mrb, mrb_value self) {
    rg_character_stand(physics_of(mrb), character_of(mrb, self));
    return mrb_nil_value();
}

static mrb_value is_crouching(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_character_is_crouching(physics_of(mrb), character_of(mrb, self)));
}

static mrb_value height(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, rg_character_height(physics_of(mrb), character_of(mrb, self)));
}

static mrb_value is_grounded(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_character_ground(physics_of(mrb), character_of(mrb, self)).generation != 0);
}

static mrb_value ground(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, rg_character_ground(physics_of(mrb), character_of(mrb, self)));
}

static mrb_value ground_normal(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, rg_character_ground_normal(physics_of(mrb), character_of(mrb, self)));
}

static mrb_value velocity(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, rg_character_velocity(physics_of(mrb), character_of(mrb, self)));
}

static mrb_value object_character(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return object->settings.physics.body == RG_BODY_CHARACTER ? rg_rb_part(mrb, object->id, "Character")
                                                              : mrb_nil_value();
}

void rg_rb_define_character(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"move", move},
        {"jump", jump},
        {"crouch", crouch},
        {"stand", stand},
        {"crouching?", is_crouching},
        {"height", height},
        {"grounded?", is_grounded},
        {"ground", ground},
        {"ground_normal", ground_normal},
        {"velocity", velocity},
        {0},
    };
    rg_rb_define_part(mrb, "Character", methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"character", object_character}, {0}});
}
