// The fields of text scenes and overlays, for the checker and the JSON Schema.
#pragma once
#include <stdbool.h>

typedef enum {
    RG_FIELD_TEXT,
    RG_FIELD_FLAG,
    RG_FIELD_VECTOR,
    RG_FIELD_SCALE, // A vector, or one number for all three.
    RG_FIELD_PREFAB,
    RG_FIELD_PROPS,
    RG_FIELD_COMPONENTS,
    RG_FIELD_CHILDREN,
    RG_FIELD_OVERRIDES,
    RG_FIELD_VERSION,
    RG_FIELD_ROOT,
    RG_FIELD_TABLE,
    RG_FIELD_ADD,
    RG_FIELD_CHANGE,
    RG_FIELD_KEYS,
    RG_FIELD_ORDER
} RgFieldKind;

typedef struct {
    const char *name;
    RgFieldKind kind;
    const char *help;
    bool overlay_only;
} RgTextField;

extern const RgTextField rg_file_fields[], rg_object_fields[]; // Each ends with no name.
