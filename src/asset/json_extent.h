// Parsed JSON takes up to eighty times the memory of its text, so a text is measured before it is parsed.
#pragma once
#include "base/error.h"

typedef struct {
    size_t values, depth, longest_list; // Lists that lie deeper than RG_MAX_JSON_DEPTH count only as values.
} RgJsonExtent;

RgJsonExtent rg_json_measure(const char *text, size_t size);
bool rg_json_check_values(const char *text, size_t size, RgWhere where, RgError *err); // Against RG_MAX_JSON_VALUES.
