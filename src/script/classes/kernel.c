// What every object can call: printing, `require` and `quit`; and what happens when a name is missing.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "script/vm.h"

static mrb_value write_output(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *text;
    mrb_int size;
    mrb_get_args(mrb, "s", &text, &size);
    FILE *output = rg_rb_host(mrb)->output;
    if (output) fwrite(text, 1, (size_t)size, output);
    if (output && memchr(text, '\n', (size_t)size)) fflush(output);
    return mrb_nil_value();
}

static mrb_value warn(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *text = mrb_string_cstr(mrb, mrb_obj_as_string(mrb, mrb_get_arg1(mrb)));
    rg_report(rg_world_report(rg_rb_host(mrb)->world), RG_WARNING, rg_rb_caller(mrb), "%s", text);
    return mrb_nil_value();
}

static mrb_value require(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    mrb_value path = rg_rb_find_script(mrb, name);
    if (mrb_nil_p(path))
        mrb_raisef(mrb, mrb_class_get(mrb, "LoadError"), "there is no \"%s\" to require; put it in the game's scripts/",
                   name);
    return mrb_bool_value(rg_rb_load_file(mrb, mrb_string_cstr(mrb, path)));
}

static mrb_value require_relative(mrb_state *mrb, mrb_value self) {
    RgWhere caller = rg_rb_caller(mrb);
    if (!caller.file) return require(mrb, self);
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    mrb_value folder = rg_rb_take_text(mrb, rg_path_folder(caller.file));
    mrb_value path = mrb_format(mrb, "%v/%s%s", folder, name, strstr(name, ".rb") ? "" : ".rb");
    if (!rg_file_exists(mrb_string_cstr(mrb, path)))
        mrb_raisef(mrb, mrb_class_get(mrb, "LoadError"), "there is no %v to require; check the name", path);
    return mrb_bool_value(rg_rb_load_file(mrb, mrb_string_cstr(mrb, path)));
}

// Naming CameraFollow loads scripts/camera_follow.rb, so the order in which scripts load never matters.
static mrb_value const_missing(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_sym name;
    mrb_get_args(mrb, "n", &name);
    mrb_value top = mrb_obj_value(mrb->object_class);
    mrb_value path = rg_rb_find_script(mrb, rg_rb_to_text(mrb, mrb_symbol_value(name)));
    if (!mrb_nil_p(path)) rg_rb_load_file(mrb, mrb_string_cstr(mrb, path));
    if (!mrb_const_defined_at(mrb, top, name)) rg_rb_load_on_demand(mrb, rg_rb_to_text(mrb, mrb_symbol_value(name)));
    if (!mrb_const_defined_at(mrb, top, name)) mrb_name_error(mrb, name, "uninitialized constant %n", name);
    return mrb_const_get(mrb, top, name);
}

typedef struct {
    const char *typed;
    mrb_sym best; // 0 while none is close.
    int distance;
} MethodGuess;

static int offer_method(mrb_state *mrb, mrb_sym name, mrb_method_t body, void *user) {
    MethodGuess *guess = user;
    const char *candidate = mrb_sym_name(mrb, name);
    RgSpelling spelling = {.typed = guess->typed};
    if (!MRB_METHOD_UNDEF_P(body) && strlen(candidate) > 2 && candidate[0] != '_')
        rg_spelling_offer(&spelling, candidate);
    if (spelling.best && (!guess->best || spelling.distance < guess->distance))
        *guess = (MethodGuess){guess->typed, name, spelling.distance};
    return 0;
}

// mruby's own message does not say what lacks the method, and most often that is a nil from `find`.
static mrb_value method_missing(mrb_state *mrb, mrb_value self) {
    mrb_sym name;
    const mrb_value *rest;
    mrb_int count;
    mrb_get_args(mrb, "n*!", &name, &rest, &count);
    mrb_value arguments = mrb_ary_new_from_values(mrb, count, rest);
    MethodGuess guess = {.typed = rg_rb_to_text(mrb, mrb_symbol_value(name))};
    bool is_module = mrb_module_p(self) || mrb_class_p(self);
    struct RClass *owner = mrb_class(mrb, self);
    for (; owner && owner != mrb->object_class && !mrb_nil_p(self); owner = owner->super)
        mrb_mt_foreach(mrb, owner, offer_method, &guess);
    mrb_value hint = guess.best && guess.best != name ? mrb_format(mrb, "; did you mean '%n'?", guess.best)
                                                      : mrb_str_new_lit(mrb, "");
    mrb_value receiver = mrb_format(mrb, is_module ? "%v" : "%Y", self);
    mrb_no_method_error(mrb, name, arguments, "undefined method '%n' for %v%v", name, receiver, hint);
}

static mrb_value quit(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_get_args(mrb, "");
    rg_rb_script(mrb)->requests.quit = true;
    return mrb_nil_value();
}

void rg_rb_define_kernel(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"__write", write_output},
        {"warn", warn},
        {"require", require},
        {"require_relative", require_relative},
        {"quit", quit},
        {0},
    };
    mrb_define_class(mrb, "LoadError", mrb_class_get(mrb, "ScriptError"));
    rg_rb_add_methods(mrb, mrb->kernel_module, methods);
    rg_rb_add_methods(mrb, mrb->object_class, (RgMethod[]){{"method_missing", method_missing}, {0}});
    rg_rb_add_methods(mrb, mrb->module_class, (RgMethod[]){{"const_missing", const_missing}, {0}});
}
