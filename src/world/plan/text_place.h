// A place in a text scene that is being checked: its messages, its references to keys, and its components.
#pragma once
#include "world/components.h"

typedef struct {
    const char *path;
    const json_t *table; // As it was written. May be NULL.
    json_t *components;  // The clean forms of those in the table, once they are needed.
    RgError *err;
} RgTextFile;

typedef struct RgTextPlace {
    RgTextFile *file;
    const struct RgTextPlace *outer; // NULL at the top.
    const char *name;                // NULL in a list.
    size_t index;
} RgTextPlace;

char *rg_text_place_path(const RgTextPlace *place); // Such as "objects.lamp.children[0]". The caller frees it.
// Both fill the file's error and return NULL.
json_t *rg_text_fail(const RgTextPlace *place, const char *format, ...) RG_PRINTF(2, 3);
json_t *rg_text_refuse(const RgTextPlace *place, const json_t *written, const char *wanted);

// These forgive letter case and stray spaces, and give NULL if there is none.
const char *rg_text_table_key(const RgTextPlace *place, const char *typed);
const RgComponentType *rg_text_type_of(const json_t *component);

bool rg_text_check_value(const RgTextPlace *place, const RgProp *row, const char *name, const json_t *value);
// These return a new reference, or fail. An object comes back as its exact key, and a component in its clean form:
// "type", an index; "props" and "values", by their rows' names; and "removed" if it is.
json_t *rg_text_reference(const RgTextPlace *place, const json_t *written, bool to_component);
json_t *rg_text_clean_component(const RgTextPlace *place, const json_t *written, const RgComponentType *type);
