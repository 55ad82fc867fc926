// The files behind ruby/on_demand/save.rb.
#include <ctype.h>

#include "asset/kept_file.h"
#include "script/lossless.h"
#include "script/vm.h"

enum { FORMAT_VERSION = 1, LONGEST_SLOT_NAME = 100 };
static const char format_name[] = "redgem-save";

typedef struct {
    mrb_state *mrb;
    mrb_value contents; // The game's version and its data.
} Reading;

static mrb_noreturn void raise_io_error(mrb_state *mrb, const char *message) {
    mrb_raise(mrb, mrb_class_get(mrb, "IOError"), message);
}

static const char *path_of(mrb_state *mrb, mrb_value slot) {
    const char *name = rg_rb_to_text(mrb, slot), *folder = rg_rb_host(mrb)->save_folder;
    bool plain = name[0] && name[0] != '.' && strlen(name) <= LONGEST_SLOT_NAME;
    for (const char *at = name; *at; at++) plain = plain && *at != '/' && *at != '\\' && !iscntrl((uint8_t)*at);
    if (!plain)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%!v cannot name a save; use 1 to %d bytes, with no slash and no dot first",
                   slot, LONGEST_SLOT_NAME);
    if (!folder) raise_io_error(mrb, "there is no folder to save in; set HOME or XDG_DATA_HOME");
    return mrb_string_cstr(mrb, mrb_format(mrb, "%s/%s.save", folder, name));
}

static mrb_value decode_contents(mrb_state *mrb, void *document) {
    mrb_value version = rg_rb_from_json(mrb, json_object_get(document, "game_version"));
    mrb_value data = rg_rb_from_lossless(mrb, json_object_get(document, "data"));
    return mrb_integer_p(version) && mrb_hash_p(data) ? mrb_assoc_new(mrb, version, data) : mrb_nil_value();
}

static bool accepts(const json_t *document, void *user) {
    Reading *reading = user;
    mrb_bool failed;
    mrb_value contents = mrb_protect_error(reading->mrb, decode_contents, (void *)document, &failed);
    reading->contents = failed ? mrb_nil_value() : contents;
    return !mrb_nil_p(reading->contents);
}

static mrb_value read_slot(mrb_state *mrb, mrb_value self) {
    (void)self;
    Reading reading = {mrb, mrb_nil_value()};
    RgKeptFormat format = {format_name, FORMAT_VERSION, accepts, &reading};
    RgReport *report = rg_world_report(rg_rb_host(mrb)->world);
    json_t *document;
    RgError err;
    if (!rg_kept_file_read(path_of(mrb, mrb_get_arg1(mrb)), &format, &document, report, &err))
        raise_io_error(mrb, err.text);
    json_decref(document);
    return reading.contents;
}

static mrb_value write_slot(mrb_state *mrb, mrb_value self) {
    mrb_value slot, data;
    mrb_int game_version;
    mrb_get_args(mrb, "oiH", &slot, &game_version, &data);
    const char *path = path_of(mrb, slot);
    json_t *fields =
        json_pack("{s:I, s:o}", "game_version", (json_int_t)game_version, "data", rg_rb_to_lossless(mrb, data));
    RgError err;
    bool ok = rg_kept_file_write(path, &(RgKeptFormat){format_name, FORMAT_VERSION}, fields, &err);
    json_decref(fields);
    if (!ok) raise_io_error(mrb, err.text);
    return self;
}

static mrb_value delete_slot(mrb_state *mrb, mrb_value self) {
    RgError err;
    if (!rg_kept_file_delete(path_of(mrb, mrb_get_arg1(mrb)), &err)) raise_io_error(mrb, err.text);
    return self;
}

static mrb_value decode(mrb_state *mrb, void *encoded) {
    return rg_rb_from_lossless(mrb, encoded);
}

// As it would come back from a file.
static mrb_value copy(mrb_state *mrb, mrb_value self) {
    (void)self;
    json_t *encoded = rg_rb_to_lossless(mrb, mrb_get_arg1(mrb));
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, decode, encoded, &failed);
    json_decref(encoded);
    if (failed) mrb_exc_raise(mrb, result);
    return result;
}

void rg_rb_define_save(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"__read_slot", read_slot}, {"__write_slot", write_slot}, {"__delete_slot", delete_slot}, {"__copy", copy}, {0},
    };
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "SaveFiles"), functions);
}
