// GameFiles reads the game's folder; SaveFiles reads and writes its save folder. Scripts reach no other file.
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/tree.h"
#include "script/binding.h"

enum { MAX_FILE_BYTES = 128 << 20 };

static mrb_noreturn void raise_io_error(mrb_state *mrb, const char *message) {
    mrb_raise(mrb, mrb_class_get(mrb, "IOError"), message);
}

static const char *folder_of(mrb_state *mrb, mrb_value self) {
    const RgScriptHost *host = rg_rb_host(mrb);
    if (mrb_ptr(self) == mrb_module_get(mrb, "GameFiles")) return host->game_folder;
    if (!host->save_folder) raise_io_error(mrb, "there is no folder to save in; set HOME or XDG_DATA_HOME");
    return host->save_folder;
}

static bool climbs(const char *name) {
    for (const char *part = name;; part += strcspn(part, "/") + 1) {
        if (strcspn(part, "/") == 2 && strncmp(part, "..", 2) == 0) return true;
        if (!strchr(part, '/')) return false;
    }
}

// Whether a link leads the path, or as much of it as exists, out of the folder.
static bool strays(const char *folder, const char *name) {
    char *path = rg_format("%s/%s", folder, name);
    size_t folder_length = strlen(folder);
    while (strlen(path) > folder_length && !rg_path_exists(path)) *strrchr(path, '/') = '\0';
    bool outside = strlen(path) > folder_length && !rg_path_is_inside(folder, path);
    free(path);
    return outside;
}

static const char *path_of(mrb_state *mrb, mrb_value self, mrb_value name_value) {
    const char *folder = folder_of(mrb, self), *name = rg_rb_to_text(mrb, name_value);
    if (name[0] == '/' || climbs(name) || strays(folder, name))
        mrb_raisef(mrb, mrb_class_get(mrb, "IOError"), "\"%s\" is outside %s; name a file within it", name, folder);
    return mrb_string_cstr(mrb, rg_rb_take_text(mrb, rg_path_join(folder, name)));
}

static mrb_value read_text(mrb_state *mrb, mrb_value self) {
    RgError err;
    char *text = rg_file_read_text(path_of(mrb, self, mrb_get_arg1(mrb)), MAX_FILE_BYTES, &err);
    if (!text) raise_io_error(mrb, err.text);
    return rg_rb_take_text(mrb, text);
}

static mrb_value make_bytes(mrb_state *mrb, void *user) {
    const RgBytes *bytes = user;
    return mrb_str_new(mrb, (const char *)bytes->data, bytes->size);
}

static mrb_value read_bytes(mrb_state *mrb, mrb_value self) {
    RgError err;
    RgBytes bytes;
    if (!rg_file_read(path_of(mrb, self, mrb_get_arg1(mrb)), MAX_FILE_BYTES, &bytes, &err))
        raise_io_error(mrb, err.text);
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, make_bytes, &bytes, &failed);
    free(bytes.data);
    if (failed) mrb_exc_raise(mrb, result);
    return result;
}

static mrb_value exists(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_file_exists(path_of(mrb, self, mrb_get_arg1(mrb))));
}

static mrb_value list(mrb_state *mrb, mrb_value self) {
    mrb_value name = mrb_str_new_lit(mrb, ".");
    mrb_get_args(mrb, "|o", &name);
    RgTexts names = rg_folder_list(path_of(mrb, self, name));
    return rg_rb_take_texts(mrb, &names);
}

static mrb_value write_file(mrb_state *mrb, mrb_value self) {
    mrb_value name, contents;
    mrb_get_args(mrb, "oS", &name, &contents);
    const char *path = path_of(mrb, self, name);
    if (rg_path_is_link(path)) raise_io_error(mrb, "a save file cannot be a link; choose another name");
    if (RSTRING_LEN(contents) > MAX_FILE_BYTES) raise_io_error(mrb, "a save file may hold 128 MB; save less");
    RgError err;
    if (!rg_file_write(path, RSTRING_PTR(contents), (size_t)RSTRING_LEN(contents), &err)) raise_io_error(mrb, err.text);
    return mrb_nil_value();
}

static mrb_value delete_file(mrb_state *mrb, mrb_value self) {
    const char *path = path_of(mrb, self, mrb_get_arg1(mrb));
    if (rg_file_remove(path)) return mrb_true_value();
    if (errno != ENOENT)
        mrb_raisef(mrb, mrb_class_get(mrb, "IOError"), "%s cannot be deleted: %s", path, strerror(errno));
    return mrb_false_value();
}

void rg_rb_define_files(mrb_state *mrb) {
    static const RgMethod readers[] = {
        {"read", read_text}, {"read_bytes", read_bytes}, {"exist?", exists}, {"list", list}, {0},
    };
    mrb_define_class(mrb, "IOError", mrb->eStandardError_class);
    rg_rb_define_module(mrb, "GameFiles", readers);
    rg_rb_add_class_methods(mrb, rg_rb_define_module(mrb, "SaveFiles", readers),
                            (RgMethod[]){{"write", write_file}, {"delete", delete_file}, {0}});
    rg_rb_define_save(mrb);
    rg_rb_define_data(mrb);
}
