// JSON files as people save them.
#pragma once
#include <jansson.h>

#include "base/error.h"

// Returns a new reference, or NULL with the file and the line in `err`.
json_t *rg_json_read(const char *path, RgError *err);
bool rg_json_write(const json_t *value, const char *path, RgError *err);
