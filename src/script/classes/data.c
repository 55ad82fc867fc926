// The files behind Data, which is in ruby/on_demand/data.rb.
#include "asset/game_file.h"
#include "asset/json.h"
#include "base/tree.h"
#include "script/binding.h"

static mrb_noreturn void raise_io_error(mrb_state *mrb, const RgError *err) {
    mrb_raise(mrb, mrb_class_get(mrb, "IOError"), err->text);
}

static char *find_named(mrb_state *mrb) {
    RgError err;
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    char *path = rg_game_file_find(rg_rb_host(mrb)->game_folder, "data", name, (const char *const[]){".json", NULL},
                                   (RgWhere){0}, &err);
    if (!path) raise_io_error(mrb, &err);
    return path;
}

static mrb_value real_path(mrb_state *mrb, mrb_value self) {
    (void)self;
    char *path = find_named(mrb), *real = rg_path_real(path);
    if (real) free(path);
    return rg_rb_take_text(mrb, real ? real : path);
}

static mrb_value read_values(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    char *path = find_named(mrb);
    json_t *values = rg_json_read(path, rg_world_report(rg_rb_host(mrb)->world), &err);
    free(path);
    if (!values) raise_io_error(mrb, &err);
    return rg_rb_take_json(mrb, values);
}

void rg_rb_define_data(mrb_state *mrb) {
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "GameFiles"),
                            (RgMethod[]){{"__data_path", real_path}, {"__read_data", read_values}, {0}});
}
