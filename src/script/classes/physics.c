#include "physics/query.h"
#include "script/vm.h"

static RgPhysics *physics_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->physics;
}

static uint32_t to_layer_bit(mrb_state *mrb, mrb_value name) {
    uint32_t layer = 0;
    RgError err;
    if (!rg_physics_find_layer(physics_of(mrb), rg_rb_to_text(mrb, name), &layer, (RgWhere){0}, &err))
        rg_rb_raise(mrb, &err);
    return 1U << layer;
}

// `layers` is nil for all, a name, or an Array of names.
static RgQueryFilter to_filter(mrb_state *mrb, mrb_value layers, mrb_value ignored, mrb_bool triggers) {
    RgQueryFilter filter = {.skipped_layers = mrb_nil_p(layers) ? 0 : UINT32_MAX, .triggers = triggers};
    if (mrb_array_p(layers)) {
        for (mrb_int i = 0; i < RARRAY_LEN(layers); i++)
            filter.skipped_layers &= ~to_layer_bit(mrb, mrb_ary_entry(layers, i));
    } else if (!mrb_nil_p(layers)) {
        filter.skipped_layers &= ~to_layer_bit(mrb, layers);
    }
    // A bullet may outlive the one who fired it.
    if (!mrb_nil_p(ignored)) filter.ignored = rg_rb_peek_object(ignored);
    if (!mrb_nil_p(ignored) && !filter.ignored.generation) filter.ignored = rg_rb_to_object(mrb, ignored);
    return filter;
}

static float to_length(mrb_state *mrb, mrb_value value, const char *name) {
    if (mrb_float_p(value) && mrb_float(value) == INFINITY) return INFINITY; // Queries hold it to their own limit.
    double meters = rg_rb_to_number(mrb, value);
    if (meters < 0) mrb_raisef(mrb, E_ARGUMENT_ERROR, "%s is %v; make it 0 or more", name, value);
    return (float)meters;
}

static mrb_value cast(mrb_state *mrb, mrb_value self) {
    mrb_value origin, radius, direction, distance, layers, ignored;
    mrb_bool triggers;
    mrb_get_args(mrb, "oooooob", &origin, &radius, &direction, &distance, &layers, &ignored, &triggers);
    RgPoint from = rg_rb_to_point(mrb, origin);
    RgVec3 toward = rg_rb_to_vec3(mrb, direction);
    float thickness = to_length(mrb, radius, "radius"), reach = to_length(mrb, distance, "distance");
    RgHit hit;
    if (!rg_physics_sphere_cast(physics_of(mrb), from, thickness, toward, reach,
                                to_filter(mrb, layers, ignored, triggers), &hit))
        return mrb_nil_value();
    mrb_value parts[] = {rg_rb_object(mrb, hit.object), rg_rb_point(mrb, hit.point), rg_rb_vec3(mrb, hit.normal),
                         mrb_float_value(mrb, hit.distance)};
    return mrb_obj_new(mrb, mrb_class_get_under(mrb, mrb_class_ptr(self), "Hit"), RG_COUNT(parts), parts);
}

static mrb_value to_objects(mrb_state *mrb, const RgObjectIds *ids) {
    mrb_value list = mrb_ary_new_capa(mrb, ids->count);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (id, *ids) {
        mrb_ary_push(mrb, list, rg_rb_object(mrb, *id));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

static mrb_value overlap_sphere(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value center, radius, layers, ignored;
    mrb_bool triggers;
    mrb_get_args(mrb, "oooob", &center, &radius, &layers, &ignored, &triggers);
    return to_objects(mrb, rg_physics_overlap_sphere(physics_of(mrb), rg_rb_to_point(mrb, center),
                                                     to_length(mrb, radius, "radius"),
                                                     to_filter(mrb, layers, ignored, triggers)));
}

static mrb_value overlap_box(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value center, half_size, rotation, layers, ignored;
    mrb_bool triggers;
    mrb_get_args(mrb, "ooooob", &center, &half_size, &rotation, &layers, &ignored, &triggers);
    RgQuat turn = mrb_nil_p(rotation) ? rg_quat(0, 0, 0, 1) : rg_rb_to_quat(mrb, rotation);
    return to_objects(mrb, rg_physics_overlap_box(physics_of(mrb), rg_rb_to_point(mrb, center),
                                                  rg_rb_to_vec3(mrb, half_size), turn,
                                                  to_filter(mrb, layers, ignored, triggers)));
}

static mrb_value gravity(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgVec3 pull = rg_physics_gravity(physics_of(mrb));
    // Part by part, so that a script reads back the decimals that it wrote.
    return rg_rb_point(mrb, rg_point(mrb_float(rg_rb_float(mrb, pull.x)), mrb_float(rg_rb_float(mrb, pull.y)),
                                     mrb_float(rg_rb_float(mrb, pull.z))));
}

static mrb_value set_gravity(mrb_state *mrb, mrb_value self) {
    rg_physics_set_gravity(physics_of(mrb), rg_rb_to_vec3(mrb, mrb_get_arg1(mrb)));
    return self;
}

void rg_rb_define_physics(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"gravity", gravity},
        {"gravity=", set_gravity},
        {"__cast", cast},
        {"__overlap_sphere", overlap_sphere},
        {"__overlap_box", overlap_box},
        {0},
    };
    rg_rb_define_module(mrb, "Physics", functions);
}
