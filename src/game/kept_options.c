#include "game/kept_options.h"

#include "asset/kept_file.h"
#include "base/file.h"

// A write waits for the disk, which would make a dragged slider stutter.
enum { STEPS_TO_SETTLE = 30 };

static bool accepts(const json_t *document, void *user) {
    (void)user;
    return rg_player_options_check(json_object_get(document, "options"), &(RgError){0});
}

static const RgKeptFormat format = {"redgem-options", 1, accepts};

void rg_kept_options_open(RgKeptOptions *kept, const char *game_name, RgReport *report) {
    char *name = rg_format("games/%s/options.json", game_name);
    *kept = (RgKeptOptions){rg_path_user_settings(name)};
    free(name);
    json_t *document = NULL;
    RgError err;
    if (kept->path && !rg_kept_file_read(kept->path, &format, &document, report, &err)) {
        rg_report_error(report, RG_WARNING, &err);
        free(kept->path);
        kept->path = NULL;
    }
    kept->read = json_incref(json_object_get(document, "options"));
    json_decref(document);
}

void rg_kept_options_follow(RgKeptOptions *kept, const RgPlayerOptions *options, bool closing, RgReport *report) {
    if (!kept->path || options->revision == kept->written_revision) return;
    kept->steady_steps = options->revision == kept->seen_revision ? kept->steady_steps + 1 : 0;
    kept->seen_revision = options->revision;
    if (kept->steady_steps < STEPS_TO_SETTLE && !closing) return;
    kept->written_revision = options->revision;
    if (kept->read ? json_equal(kept->read, options->chosen) : !json_object_size(options->chosen)) return;
    json_decref(kept->read);
    kept->read = json_deep_copy(options->chosen);
    json_t *fields = json_pack("{s:O}", "options", options->chosen);
    RgError err;
    if (!rg_kept_file_write(kept->path, &format, fields, &err)) rg_report_error(report, RG_WARNING, &err);
    json_decref(fields);
}

void rg_kept_options_free(RgKeptOptions *kept) {
    free(kept->path);
    json_decref(kept->read);
}
