#include "asset/kept_file.h"

#include <errno.h>
#include <string.h>

#include "asset/json_extent.h"
#include "base/file.h"
#include "base/file_guard.h"
#include "base/tree.h"

enum { MAX_FILE_BYTES = 256 << 20 };

static bool is_usable(const json_t *document, const RgKeptFormat *format) {
    const char *name = json_string_value(json_object_get(document, "format"));
    return name && strcmp(name, format->name) == 0 &&
           json_integer_value(json_object_get(document, "version")) == format->version &&
           (!format->accepts || format->accepts(document, format->user));
}

static bool set_aside(const char *damaged, const char *path, RgReport *report, RgError *err) {
    char *kept = NULL;
    for (int number = 1; !kept || rg_path_exists(kept); number++) {
        free(kept);
        kept = rg_format("%s.damaged-%d", path, number);
    }
    RgWhere where = {.file = damaged};
    bool ok = rename(damaged, kept) == 0 ||
              rg_fail(err, where, "is damaged, and cannot be moved aside: %s; move it yourself", strerror(errno));
    if (ok)
        rg_report(report, RG_WARNING, where,
                  "is damaged; it is kept as %s, and the one before it is used if there is one", rg_path_name(kept));
    free(kept);
    return ok;
}

static bool read_one(const char *file, const char *path, const RgKeptFormat *format, json_t **document,
                     RgReport *report, RgError *err) {
    RgBytes bytes;
    if (!rg_path_exists(file)) return true;
    if (!rg_file_read(file, MAX_FILE_BYTES, &bytes, err)) return false;
    if (!rg_json_check_values((const char *)bytes.data, bytes.size, (RgWhere){.file = file}, err)) {
        free(bytes.data);
        return false;
    }
    json_t *read = json_loadb((const char *)bytes.data, bytes.size, JSON_ALLOW_NUL, NULL);
    free(bytes.data);
    json_int_t version = json_integer_value(json_object_get(read, "version"));
    if (is_usable(read, format)) *document = read;
    else json_decref(read);
    if (version > format->version)
        return rg_fail(err, (RgWhere){.file = file},
                       "has version %lld, and this redgem reads version %d; get a newer redgem", (long long)version,
                       format->version);
    return *document || set_aside(file, path, report, err);
}

bool rg_kept_file_read(const char *path, const RgKeptFormat *format, json_t **document, RgReport *report,
                       RgError *err) {
    *document = NULL;
    char *previous = rg_format("%s.previous", path);
    bool ok = read_one(path, path, format, document, report, err) &&
              (*document || read_one(previous, path, format, document, report, err));
    free(previous);
    return ok;
}

static bool write_to_disk(const char *path, const char *text) {
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    bool ok = fputs(text, file) >= 0 && fputc('\n', file) != EOF;
    return fclose(file) == 0 && ok && rg_path_reach_disk(path);
}

// A kill between the two renames leaves only the previous file, which a read then takes.
static bool replace(const char *folder, const char *path, const char *text) {
    char *draft = rg_format("%s.draft", path), *previous = rg_format("%s.previous", path);
    bool ok =
        write_to_disk(draft, text) && (rename(path, previous) == 0 || errno == ENOENT) && rename(draft, path) == 0;
    int reason = errno;
    if (ok) rg_path_reach_disk(folder); // Some file systems refuse this, and keep the names safe by themselves.
    else rg_file_remove(draft);
    free(draft);
    free(previous);
    errno = reason;
    return ok;
}

bool rg_kept_file_write(const char *path, const RgKeptFormat *format, json_t *fields, RgError *err) {
    json_t *document = json_pack("{s:s, s:i}", "format", format->name, "version", format->version);
    json_object_update_missing(document, fields);
    char *text = json_dumps(document, 0), *folder_path = rg_path_folder(path);
    json_decref(document);
    RgWhere where = {.file = path};
    bool ok = text && strlen(text) < MAX_FILE_BYTES
                  ? rg_json_check_values(text, strlen(text), where, err) && rg_folder_make(folder_path, err)
                  : rg_fail(err, where, "would be over %d MB; save less", MAX_FILE_BYTES >> 20);
    int lock = ok ? rg_folder_lock(folder_path) : RG_LOCK_FAILED; // Two copies of a game would share the draft.
    if (ok && (lock < 0 || !replace(folder_path, path, text)))
        ok = rg_fail(err, where, "cannot be written: %s; the last one is unchanged", strerror(errno));
    rg_file_unlock(lock);
    free(folder_path);
    free(text);
    return ok;
}

bool rg_kept_file_delete(const char *path, RgError *err) {
    char *previous = rg_format("%s.previous", path);
    bool ok = ((rg_file_remove(previous) || errno == ENOENT) && (rg_file_remove(path) || errno == ENOENT)) ||
              rg_fail(err, (RgWhere){.file = path}, "cannot be deleted: %s", strerror(errno));
    free(previous);
    return ok;
}
