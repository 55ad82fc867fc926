// Runs a Ruby file again, so that its classes become what it now says while their variables keep their values.
#include <string.h>

#include "base/file.h"
#include "script/vm.h"

#include <mruby/debug.h>
#include <mruby/gc.h>

typedef RG_ARRAY(struct RClass *) Classes;

typedef struct {
    const char *path;
    struct RProc *program;
    Classes classes;
    struct RClass *class; // The one being looked through.
    mrb_value methods;    // Of those that the file defined: class, name, body, and so on.
    mrb_value variables;  // Owner, name, value, and so on. A global's owner is nil.
} Rerun;

static int gather_class(mrb_state *mrb, struct RBasic *object, void *user) {
    if (object->tt != MRB_TT_CLASS && object->tt != MRB_TT_MODULE && object->tt != MRB_TT_SCLASS)
        return MRB_EACH_OBJ_OK;
    // What one object was given for itself is part of its state.
    mrb_value owner = mrb_iv_get(mrb, mrb_obj_value(object), mrb_intern_lit(mrb, "__attached__"));
    if (object->tt != MRB_TT_SCLASS || mrb_class_p(owner) || mrb_module_p(owner))
        RG_PUSH(*(Classes *)user, (struct RClass *)object);
    return MRB_EACH_OBJ_OK;
}

static void push_three(mrb_state *mrb, mrb_value list, mrb_value owner, mrb_sym name, mrb_value value) {
    mrb_ary_push(mrb, list, owner);
    mrb_ary_push(mrb, list, mrb_symbol_value(name));
    mrb_ary_push(mrb, list, value);
}

// A method with a scope was made by define_method or alias, perhaps long after the file was run.
static int keep_method(mrb_state *mrb, mrb_sym name, mrb_method_t method, void *user) {
    const Rerun *rerun = user;
    if (MRB_METHOD_UNDEF_P(method) || MRB_METHOD_CFUNC_P(method) || MRB_PROC_ENV_P(MRB_METHOD_PROC(method))) return 0;
    const char *file = mrb_debug_get_filename(mrb, MRB_METHOD_PROC(method)->body.irep, 0);
    if (file && strcmp(rg_path_name(file), rg_path_name(rerun->path)) == 0 && rg_file_is_same(file, rerun->path))
        push_three(mrb, rerun->methods, mrb_obj_value(rerun->class), name, mrb_obj_value(MRB_METHOD_PROC(method)));
    return 0;
}

static int keep_variable(mrb_state *mrb, mrb_sym name, mrb_value value, void *user) {
    const Rerun *rerun = user;
    if (mrb_sym_name(mrb, name)[0] == '@') push_three(mrb, rerun->variables, mrb_obj_value(rerun->class), name, value);
    return 0;
}

static mrb_value take_stock(mrb_state *mrb, void *user) {
    Rerun *rerun = user;
    mrb_objspace_each_objects(mrb, gather_class, &rerun->classes); // It collects the garbage first.
    RG_EACH (class, rerun->classes) {
        rerun->class = *class;
        mrb_mt_foreach(mrb, *class, keep_method, rerun);
        mrb_iv_foreach(mrb, mrb_obj_value(*class), keep_variable, rerun);
    }
    mrb_value globals = mrb_funcall(mrb, mrb_top_self(mrb), "global_variables", 0);
    for (mrb_int i = 0; mrb_array_p(globals) && i < RARRAY_LEN(globals); i++) {
        mrb_sym name = mrb_obj_to_sym(mrb, mrb_ary_entry(globals, i));
        push_three(mrb, rerun->variables, mrb_nil_value(), name, mrb_gv_get(mrb, name));
    }
    return mrb_nil_value();
}

static mrb_value run(mrb_state *mrb, void *user) {
    rg_rb_run(mrb, ((Rerun *)user)->program);
    return mrb_nil_value();
}

static void restore_variables(mrb_state *mrb, mrb_value variables) {
    for (mrb_int i = 0; i < RARRAY_LEN(variables); i += 3) {
        mrb_value owner = mrb_ary_entry(variables, i), value = mrb_ary_entry(variables, i + 2);
        mrb_sym name = mrb_symbol(mrb_ary_entry(variables, i + 1));
        if (mrb_nil_p(owner)) mrb_gv_set(mrb, name, value);
        else if (!mrb_frozen_p(mrb_basic_ptr(owner))) mrb_iv_set(mrb, owner, name, value);
    }
}

// Those that the file did not define again are no longer in it.
static void remove_stale_methods(mrb_state *mrb, mrb_value methods) {
    for (mrb_int i = 0; i < RARRAY_LEN(methods); i += 3) {
        struct RClass *class = mrb_class_ptr(mrb_ary_entry(methods, i)), *found_in = class;
        mrb_sym name = mrb_symbol(mrb_ary_entry(methods, i + 1));
        mrb_method_t now = mrb_method_search_vm(mrb, &found_in, name);
        if (found_in == class && !MRB_METHOD_UNDEF_P(now) && !MRB_METHOD_CFUNC_P(now) &&
            MRB_METHOD_PROC(now) == mrb_proc_ptr(mrb_ary_entry(methods, i + 2)))
            mrb_remove_method(mrb, class, name);
    }
    // Only a definition empties all of mruby's method cache.
    mrb_define_method(mrb, rg_rb_script(mrb)->behaviour, "__redefined", rg_rb_ignore_hook, MRB_ARGS_NONE());
}

void rg_rb_run_again(mrb_state *mrb, const char *path, struct RProc *program) {
    Rerun rerun = {path, program, .methods = mrb_ary_new(mrb), .variables = mrb_ary_new(mrb)};
    mrb_bool failed;
    mrb_value error = mrb_protect_error(mrb, take_stock, &rerun, &failed);
    free(rerun.classes.items);
    if (!failed) error = mrb_protect_error(mrb, run, &rerun, &failed);
    restore_variables(mrb, rerun.variables);
    if (failed) mrb_exc_raise(mrb, error);
    remove_stale_methods(mrb, rerun.methods);
}
