// Parses the JSON of a glTF file, which exporters do not always write strictly.
#pragma once
#include <jansson.h>

#include "base/error.h"

bool rg_gltf_check_json_size(uint64_t size, RgWhere where, RgError *err);
// NaN becomes null, an infinity the largest number, an integer past 64 bits a real, and a byte that is not UTF-8
// U+FFFD: one odd custom property must not cost the level. Returns a new reference, or NULL.
json_t *rg_gltf_parse_json(const char *text, size_t size, const char *path, RgError *err);
