// Scene.environment. Its accessors are made from the schema's rows, in ruby/scene.rb.
#include "world/environment.h"
#include "script/vm.h"

static mrb_value keys(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value list = mrb_ary_new(mrb);
    for (size_t i = 0; i < rg_environment_schema.count; i++)
        mrb_ary_push(mrb, list, mrb_symbol_value(mrb_intern_cstr(mrb, rg_environment_schema.rows[i].name)));
    return list;
}

static mrb_value get(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    const RgProp *row = rg_schema_find(&rg_environment_schema, name);
    if (row) return rg_rb_setting(mrb, row, rg_world_environment(rg_rb_host(mrb)->world));
    row = rg_schema_guess(&rg_environment_schema, name);
    if (row) mrb_raisef(mrb, E_ARGUMENT_ERROR, "the environment has no \"%s\"; did you mean \"%s\"?", name, row->name);
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "the environment has no \"%s\"; Scene.environment.keys lists what it has", name);
}

static mrb_value set(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value key, value;
    mrb_get_args(mrb, "oo", &key, &value);
    const char *name = rg_rb_to_text(mrb, key);
    RgError err;
    json_t *typed = rg_rb_to_setting(mrb, value);
    bool ok = rg_environment_set(rg_rb_host(mrb)->world, name, typed, (RgWhere){0}, &err);
    json_decref(typed);
    if (!ok) rg_rb_raise(mrb, &err);
    return value;
}

void rg_rb_define_environment(mrb_state *mrb) {
    struct RClass *class = mrb_define_class_under(mrb, mrb_module_get(mrb, "Scene"), "Environment", mrb->object_class);
    rg_rb_add_methods(mrb, class, (RgMethod[]){{"keys", keys}, {"[]", get}, {"[]=", set}, {0}});
}
