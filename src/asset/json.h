// JSON files as people save them.
#pragma once
#include <jansson.h>

#include "base/error.h"

// Returns a new reference, or NULL with the file and the line in `err`.
// Of a key that an object has twice the last counts, with a warning in `repeats` unless that is NULL.
json_t *rg_json_read(const char *path, RgReport *repeats, RgError *err);
json_t *rg_json_read_unique(const char *path, RgError *err); // The same, but refuses a key that an object has twice.
bool rg_json_write(const json_t *value, const char *path, RgError *err);

// These forgive letter case and stray spaces, and give NULL if the object has no such key.
const char *rg_json_key(const json_t *object, const char *typed);
json_t *rg_json_member(const json_t *object, const char *typed);
