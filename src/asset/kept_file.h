// A small JSON file of the player's that must survive a crash: a save, or the options.
// It is an object that starts with its "format" and "version". PATH.previous holds the one before.
#pragma once
#include <jansson.h>

#include "base/error.h"

typedef struct {
    const char *name;
    int version;
    // Whether the rest of the document can be used. May be NULL.
    bool (*accepts)(const json_t *document, void *user);
    void *user;
} RgKeptFormat;

// Sets `*document` to a new reference, or to NULL if there is no such file. A damaged file is reported and moved to
// PATH.damaged-N, and the previous one stands in. Fails, moving nothing, if the file cannot be read or is from a newer
// redgem; it must not be written then.
bool rg_kept_file_read(const char *path, const RgKeptFormat *format, json_t **document, RgReport *report, RgError *err);
// Adds the header to `fields`. When it returns the file is on the disk; until then the last one can still be read.
bool rg_kept_file_write(const char *path, const RgKeptFormat *format, json_t *fields, RgError *err);
bool rg_kept_file_delete(const char *path, RgError *err); // With the previous one. Damaged ones stay.
