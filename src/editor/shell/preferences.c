#include "editor/shell/preferences.h"

#include "asset/json.h"
#include "base/file.h"
#include "world/schema.h"

enum { FORMAT_VERSION = 1 };

#define AT(field) offsetof(RgPreferences, field)

static const RgProp rows[] = {
    {"left_width", RG_PROP_NUMBER, AT(left_width), "260", .max = 1e4F},
    {"right_width", RG_PROP_NUMBER, AT(right_width), "340", .max = 1e4F},
    {"bottom_height", RG_PROP_NUMBER, AT(bottom_height), "200", .max = 1e4F},
    {"grid", RG_PROP_FLAG, AT(grid), "true"},
    {"icons", RG_PROP_FLAG, AT(icons), "true"},
    {"local", RG_PROP_FLAG, AT(local), "false"},
    {"snap", RG_PROP_FLAG, AT(snap), "false"},
    {"move_step", RG_PROP_NUMBER, AT(move_step), "0.5", .min = 1e-3F, .max = 1e3F},
    {"turn_step", RG_PROP_NUMBER, AT(turn_step), "15", .min = 0.1F, .max = 1e3F},
    {"scale_step", RG_PROP_NUMBER, AT(scale_step), "0.1", .min = 1e-3F, .max = 1e3F},
    {"zoom", RG_PROP_NUMBER, AT(zoom), "1", .min = 0.5F, .max = 3},
};
static const RgSchema schema = {"editor", rows, RG_COUNT(rows)};

// A new reference: an empty object if there is no such file, and NULL if it cannot be used.
static json_t *read_object(const char *path, RgError *err) {
    if (!path || !rg_file_exists(path)) return json_object();
    json_t *read = rg_json_read(path, NULL, err);
    if (!read || json_is_object(read)) return read;
    json_decref(read);
    rg_fail(err, (RgWhere){.file = path}, "does not hold a JSON object; mend it or delete it");
    return NULL;
}

// Takes `values`.
static bool merge_into(const char *name, json_t *values, RgError *err) {
    char *path = rg_path_user_settings(name);
    json_t *whole = read_object(path, err);
    if (whole && !json_object_get(whole, "version"))
        json_object_set_new(whole, "version", json_integer(FORMAT_VERSION));
    bool ok =
        whole && json_object_update(whole, values) == 0 &&
        (path ? rg_json_write(whole, path, err) : rg_fail(err, (RgWhere){0}, "settings need a home folder; set HOME"));
    json_decref(whole);
    json_decref(values);
    free(path);
    return ok;
}

RgPreferences rg_preferences_default(void) {
    RgPreferences preferences = {0};
    rg_schema_reset(&schema, &preferences);
    return preferences;
}

RgPreferences rg_preferences_read(RgReport *report) {
    RgPreferences preferences = rg_preferences_default();
    RgError err;
    char *path = rg_path_user_settings("editor.json");
    json_t *saved = read_object(path, &err), *kept = json_object();
    if (saved) rg_schema_load(&schema, saved, &preferences, kept, (RgWhere){.file = path}, report);
    else rg_report_error(report, RG_WARNING, &err);
    preferences.card = rg_card_choice(NULL, report);
    json_decref(saved);
    json_decref(kept);
    free(path);
    return preferences;
}

bool rg_preferences_write(const RgPreferences *preferences, RgError *err) {
    json_t *values = json_object();
    for (size_t i = 0; i < RG_COUNT(rows); i++)
        json_object_set_new(values, rows[i].name, rg_prop_read(&rows[i], preferences));
    return merge_into("editor.json", values, err);
}

bool rg_preferences_write_card(RgCardChoice card, RgError *err) {
    static const char *const names[] = {"auto", "dedicated", "integrated"};
    return merge_into("settings.json", json_pack("{s:s}", "gpu", names[card]), err);
}
