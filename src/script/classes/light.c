#include <string.h>

#include "physics/query.h"
#include "script/binding.h"
#include "world/light_volumes.h"
#include "world/object.h"

static const char *const kind_names[] = {[RG_LIGHT_SUN] = "sun", [RG_LIGHT_POINT] = "point", [RG_LIGHT_SPOT] = "spot"};

static const RgLight *light_of(mrb_state *mrb, mrb_value self) {
    return &rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self))->light;
}

static RgLight *edit(mrb_state *mrb, mrb_value self) {
    return &rg_object_edit(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), RG_CHANGE_LOOK)->light;
}

static float number_in(mrb_state *mrb, const char *name, double min, double max) {
    return (float)rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), name, min, max);
}

static mrb_value kind(mrb_state *mrb, mrb_value self) {
    return mrb_symbol_value(mrb_intern_cstr(mrb, kind_names[light_of(mrb, self)->kind]));
}

static mrb_value set_kind(mrb_state *mrb, mrb_value self) {
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    for (RgLightKind known = 0; known < RG_COUNT(kind_names); known++) {
        if (strcmp(name, kind_names[known]) != 0) continue;
        edit(mrb, self)->kind = known;
        return self;
    }
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "kind is \"%s\"; set it to :sun, :point or :spot", name);
}

static mrb_value color(mrb_state *mrb, mrb_value self) {
    return rg_rb_color(mrb, glms_vec4(light_of(mrb, self)->color, 1));
}

static mrb_value set_color(mrb_state *mrb, mrb_value self) {
    RgVec3 linear = glms_vec3(rg_rb_to_color(mrb, mrb_get_arg1(mrb)));
    edit(mrb, self)->color = linear;
    return self;
}

static mrb_value intensity(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, light_of(mrb, self)->intensity);
}

static mrb_value set_intensity(mrb_state *mrb, mrb_value self) {
    float amount = (float)fmax(rg_rb_to_number(mrb, mrb_get_arg1(mrb)), 0); // A fade may overshoot.
    edit(mrb, self)->intensity = amount;
    return self;
}

static mrb_value range(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, light_of(mrb, self)->range);
}

static mrb_value set_range(mrb_state *mrb, mrb_value self) {
    float meters = number_in(mrb, "range", 0, 1e9);
    edit(mrb, self)->range = meters;
    return self;
}

// As Blender has it: the whole width of the cone in degrees, and the share of that which fades.
static mrb_value spot_size(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, 2 * glm_deg(light_of(mrb, self)->outer_angle));
}

static float blend_of(const RgLight *light) {
    return light->outer_angle > 0 ? 1 - light->inner_angle / light->outer_angle : 0;
}

static mrb_value spot_blend(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, blend_of(light_of(mrb, self)));
}

static mrb_value set_spot_size(mrb_state *mrb, mrb_value self) {
    float outer = glm_rad(number_in(mrb, "spot_size", 0.1, 180)) / 2;
    RgLight *light = edit(mrb, self);
    light->inner_angle = outer * (1 - blend_of(light));
    light->outer_angle = outer;
    return self;
}

static mrb_value set_spot_blend(mrb_state *mrb, mrb_value self) {
    float blend = number_in(mrb, "spot_blend", 0, 1);
    RgLight *light = edit(mrb, self);
    light->inner_angle = light->outer_angle * (1 - blend);
    return self;
}

static mrb_value object_light(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_to_object(mrb, self);
    return rg_object_get(rg_rb_host(mrb)->world, id)->has_light ? rg_rb_part(mrb, id, "Light") : mrb_nil_value();
}

// Blender's new lamp: 10 W, which is this many candela, and a 45 degree cone if it is made a spot.
static mrb_value object_add_light(mrb_state *mrb, mrb_value self) {
    RgObject *object = rg_object_edit(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), RG_CHANGE_LOOK);
    if (!object->has_light)
        object->light = (RgLight){.kind = RG_LIGHT_POINT,
                                  .color = rg_vec3(1, 1, 1),
                                  .intensity = 543.5F,
                                  .inner_angle = glm_rad(19.125F),
                                  .outer_angle = glm_rad(22.5F)};
    object->has_light = true;
    return object_light(mrb, self);
}

// Only what stands still casts shade, so that nobody hides in their own.
static bool is_shaded(void *user, RgPoint from, RgVec3 toward, float distance) {
    enum { MOST_BODIES_PASSED = 8 };
    const float lamp_housing = 0.3F; // Meters around a lamp in which its own post's collider may lie.
    const RgScriptHost *host = user;
    RgQueryFilter filter = {0};
    RgHit hit;
    distance -= lamp_housing;
    for (int i = 0; i < MOST_BODIES_PASSED && distance > 0; i++) {
        if (!rg_physics_raycast(host->physics, from, toward, distance, filter, &hit)) return false;
        const RgObjectSettings *settings = &rg_object_get(host->world, hit.object)->settings;
        if (settings->physics.body <= RG_BODY_STATIC && settings->cast_shadow && settings->visible) return true;
        filter.ignored = hit.object;
        from = hit.point;
        distance -= hit.distance;
    }
    return false;
}

static mrb_value sample_color(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value position;
    mrb_bool direct;
    mrb_get_args(mrb, "ob", &position, &direct);
    const RgScriptHost *host = rg_rb_host(mrb);
    RgShadowTest shadows = {is_shaded, (void *)host};
    return rg_rb_vec3(mrb, rg_light_sample(host->world, rg_rb_to_point(mrb, position), direct ? &shadows : NULL));
}

void rg_rb_define_light(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"kind", kind},
        {"kind=", set_kind},
        {"color", color},
        {"color=", set_color},
        {"intensity", intensity},
        {"intensity=", set_intensity},
        {"range", range},
        {"range=", set_range},
        {"spot_size", spot_size},
        {"spot_size=", set_spot_size},
        {"spot_blend", spot_blend},
        {"spot_blend=", set_spot_blend},
        {0},
    };
    rg_rb_add_class_methods(mrb, rg_rb_define_part(mrb, "Light", methods),
                            (RgMethod[]){{"__sample", sample_color}, {0}});
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"),
                      (RgMethod[]){{"light", object_light}, {"__add_light", object_add_light}, {0}});
}
