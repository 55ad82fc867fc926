#include "world/particles.h"

#include "script/vm.h"
#include "world/object.h"

static uint32_t to_count(mrb_state *mrb, mrb_value value) {
    return (uint32_t)rg_rb_to_number_in(mrb, value, "count", 0, RG_MAX_PARTICLES);
}

static const RgEmitter *emitter_of(mrb_state *mrb, mrb_value self) {
    const RgEmitter *emitter = rg_emitter_of(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    if (!emitter) mrb_raise(mrb, E_RUNTIME_ERROR, "the object has no emitter any more; set its `particles` property");
    return emitter;
}

static mrb_value count(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, emitter_of(mrb, self)->particles.count);
}

static mrb_value burst(mrb_state *mrb, mrb_value self) {
    rg_emitter_burst(rg_rb_host(mrb)->world, emitter_of(mrb, self)->owner, to_count(mrb, mrb_get_arg1(mrb)));
    return self;
}

static mrb_value clear(mrb_state *mrb, mrb_value self) {
    rg_emitter_clear(rg_rb_host(mrb)->world, emitter_of(mrb, self)->owner);
    return self;
}

static mrb_value setting(mrb_state *mrb, mrb_value self) {
    const RgProp *prop = rg_schema_find(&rg_emitter_schema, rg_rb_to_text(mrb, mrb_get_arg1(mrb)));
    const RgEmitterSettings *settings = &emitter_of(mrb, self)->settings;
    return prop ? rg_rb_setting(mrb, prop, settings) : mrb_nil_value();
}

static mrb_value setting_names(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value names = mrb_ary_new(mrb);
    for (size_t i = 0; i < rg_emitter_schema.count; i++)
        mrb_ary_push(mrb, names, mrb_symbol_value(mrb_intern_cstr(mrb, rg_emitter_schema.rows[i].name)));
    return names;
}

static mrb_value loose_burst(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value values, position, rotation, amount;
    mrb_get_args(mrb, "Hooo", &values, &position, &rotation, &amount);
    RgAffine placement =
        rg_affine_from_pose(&(RgPose){rg_rb_to_point(mrb, position), rg_rb_to_quat(mrb, rotation), {{1, 1, 1}}});
    uint32_t wanted = to_count(mrb, amount);
    RgError err;
    json_t *props = rg_rb_to_json(mrb, values);
    bool ok = rg_particles_burst(rg_rb_host(mrb)->world, props, &placement, wanted, &err);
    json_decref(props);
    if (!ok) rg_rb_raise(mrb, &err);
    return mrb_nil_value();
}

static mrb_value total(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int sum = 0;
    RG_EACH (emitter, *rg_world_emitters(rg_rb_host(mrb)->world)) sum += emitter->particles.count;
    return mrb_int_value(mrb, sum);
}

static mrb_value object_particles(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_to_object(mrb, self);
    return rg_emitter_of(rg_rb_host(mrb)->world, id) ? rg_rb_part(mrb, id, "ParticleEmitter") : mrb_nil_value();
}

void rg_rb_define_particles(mrb_state *mrb) {
    rg_rb_define_part(mrb, "ParticleEmitter",
                      (RgMethod[]){{"count", count}, {"burst", burst}, {"clear", clear}, {"__setting", setting}, {0}});
    rg_rb_define_module(mrb, "Particles",
                        (RgMethod[]){{"count", total}, {"__burst", loose_burst}, {"__names", setting_names}, {0}});
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"particles", object_particles}, {0}});
}
