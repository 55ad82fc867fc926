// What every object can call: printing, `require` and `quit`.
#include <string.h>

#include "base/file.h"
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
    if (!mrb_const_defined_at(mrb, top, name)) mrb_name_error(mrb, name, "uninitialized constant %n", name);
    return mrb_const_get(mrb, top, name);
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
    rg_rb_add_methods(mrb, mrb->module_class, (RgMethod[]){{"const_missing", const_missing}, {0}});
}
