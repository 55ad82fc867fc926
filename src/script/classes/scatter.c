// What ruby/on_demand/scatter.rb stands on. They are methods of Scene, since a game may have a Scatter of its own.
#include "world/scatter.h"

#include "script/vm.h"

static mrb_value option(mrb_state *mrb, mrb_value options, const char *name) {
    return mrb_hash_get(mrb, options, mrb_symbol_value(mrb_intern_cstr(mrb, name)));
}

static double number_in(mrb_state *mrb, mrb_value options, const char *name, double min, double max) {
    return rg_rb_to_number_in(mrb, option(mrb, options, name), name, min, max);
}

// Ruby passes a range as two numbers, either of which may be nil.
static void read_range(mrb_state *mrb, mrb_value options, const char *name, double min, double max, RgRange *range) {
    mrb_value ends = mrb_ensure_array_type(mrb, option(mrb, options, name));
    if (!mrb_nil_p(mrb_ary_entry(ends, 0)))
        range->low = rg_rb_to_number_in(mrb, mrb_ary_entry(ends, 0), name, min, max);
    if (!mrb_nil_p(mrb_ary_entry(ends, 1)))
        range->high = rg_rb_to_number_in(mrb, mrb_ary_entry(ends, 1), name, min, max);
    if (range->low > range->high) mrb_raisef(mrb, E_ARGUMENT_ERROR, "%s runs downward; put its lower end first", name);
}

static RgObjectId object_or_none(mrb_state *mrb, mrb_value value) {
    return mrb_nil_p(value) ? (RgObjectId){0} : rg_rb_to_object(mrb, value);
}

// A tint multiplies, so three numbers may pass 1 to brighten.
static RgVec3 to_tint(mrb_state *mrb, mrb_value value) {
    if (!mrb_array_p(value) || RARRAY_LEN(value) != 3) return glms_vec3(rg_rb_to_color(mrb, value));
    RgVec3 tint;
    for (int i = 0; i < 3; i++) tint.raw[i] = (float)rg_rb_to_number_in(mrb, mrb_ary_entry(value, i), "a tint", 0, 16);
    return tint;
}

static void read_levels(mrb_state *mrb, mrb_value levels, RgScatterOptions *out) {
    if (RARRAY_LEN(levels) > RG_MAX_SCATTER_LEVELS)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "lods has at most %d lighter templates; leave some out",
                   RG_MAX_SCATTER_LEVELS - 1);
    out->level_count = (uint32_t)RARRAY_LEN(levels);
    for (uint32_t i = 0; i < out->level_count || i == 0; i++) {
        mrb_value pair = mrb_ensure_array_type(mrb, mrb_ary_entry(levels, i));
        out->templates[i] = rg_rb_to_object(mrb, mrb_ary_entry(pair, 0));
        out->distances[i] = (float)rg_rb_to_number_in(mrb, mrb_ary_entry(pair, 1), "a distance in lods", 0, 1e9);
    }
}

static mrb_value place(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value given;
    mrb_get_args(mrb, "H", &given);
    RgScatterOptions options = rg_scatter_options();
    options.count = (uint64_t)number_in(mrb, given, "count", 0, 1e15);
    options.seed = (uint64_t)(int64_t)number_in(mrb, given, "seed", -9e18, 9e18);
    options.tint_variation = (float)number_in(mrb, given, "tint_variation", 0, 1);
    options.fade = (float)number_in(mrb, given, "fade", 0, 1e6);
    options.normals_up = (float)number_in(mrb, given, "normals_up", 0, 1);
    if (mrb_test(option(mrb, given, "layer")))
        options.layer = (int)number_in(mrb, given, "layer", 1, RG_TERRAIN_LAYERS);
    options.align = mrb_test(option(mrb, given, "align"));
    options.collide = mrb_test(option(mrb, given, "collide"));
    read_range(mrb, given, "scale", 1e-4, 1e4, &options.scale);
    read_range(mrb, given, "slope", 0, 90, &options.slope);
    read_range(mrb, given, "height", -1e12, 1e12, &options.height);
    mrb_value area = option(mrb, given, "area"), tints = mrb_ensure_array_type(mrb, option(mrb, given, "tints"));
    options.has_area = mrb_array_p(area);
    for (int i = 0; i < 2; i++) {
        if (options.has_area) options.corners[i] = rg_rb_to_point(mrb, mrb_ary_entry(area, i));
        options.tints[i] = to_tint(mrb, mrb_ary_entry(tints, i));
    }
    if (mrb_test(option(mrb, given, "density"))) options.density = rg_rb_to_text(mrb, option(mrb, given, "density"));
    options.ground = object_or_none(mrb, option(mrb, given, "ground"));
    options.owner = object_or_none(mrb, option(mrb, given, "owner"));
    read_levels(mrb, mrb_ensure_array_type(mrb, option(mrb, given, "levels")), &options);

    uint64_t id;
    RgError err;
    if (!rg_scatter_place(rg_rb_host(mrb)->world, &options, rg_rb_caller(mrb), &id, &err)) rg_rb_raise(mrb, &err);
    return mrb_int_value(mrb, (mrb_int)id);
}

static const RgScatter *group_of(mrb_state *mrb) {
    mrb_int id;
    mrb_get_args(mrb, "i", &id);
    return rg_scatter_get(rg_rb_host(mrb)->world, (uint64_t)id);
}

static const RgScatter *whole_group_of(mrb_state *mrb) {
    const RgScatter *scatter = group_of(mrb);
    if (scatter && scatter->sowing) rg_scatters_finish(rg_rb_host(mrb)->world, scatter->id);
    return scatter;
}

static mrb_value is_alive(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(group_of(mrb) != NULL);
}

static mrb_value count(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScatter *scatter = whole_group_of(mrb);
    return scatter ? mrb_int_value(mrb, scatter->copies.count) : mrb_nil_value();
}

static mrb_value total(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int sum = 0;
    RG_EACH (scatter, *rg_world_scatters(rg_rb_host(mrb)->world))
        sum += (*scatter)->sowing ? (*scatter)->copies.capacity : (*scatter)->copies.count;
    return mrb_int_value(mrb, sum);
}

static mrb_value positions(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScatter *scatter = whole_group_of(mrb);
    mrb_value list = mrb_ary_new(mrb);
    if (!scatter) return list;
    RgAffine placement = rg_scatter_placement(rg_rb_host(mrb)->world, scatter);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (copy, scatter->copies) {
        mrb_ary_push(mrb, list,
                     rg_rb_point(mrb, rg_affine_apply(&placement, rg_point_add((RgPoint){0}, copy->position))));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

static mrb_value remove_group(mrb_state *mrb, mrb_value self) {
    const RgScatter *scatter = group_of(mrb);
    if (scatter) rg_scatter_remove(rg_rb_host(mrb)->world, scatter->id);
    return self;
}

void rg_rb_define_scatter(mrb_state *mrb) {
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Scene"),
                            (RgMethod[]){{"__scatter", place},
                                         {"__scatter_alive", is_alive},
                                         {"__scatter_count", count},
                                         {"__scatter_total", total},
                                         {"__scatter_positions", positions},
                                         {"__scatter_remove", remove_group},
                                         {0}});
}
