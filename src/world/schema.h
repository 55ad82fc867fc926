// The custom properties that the engine understands. A property is added once, as a row of its owner's table:
// the loader, `redgem check`, scripts and the manual all read the rows.
#pragma once
#include <jansson.h>

#include "base/error.h"
#include "base/math.h"

typedef enum {
    RG_PROP_FLAG,    // bool
    RG_PROP_NUMBER,  // float
    RG_PROP_INTEGER, // int
    RG_PROP_CHOICE,  // An enum: the index among `choices`.
    RG_PROP_COLOR,   // RgVec3, linear.
    RG_PROP_TEXT,    // const char *, trimmed and never NULL. It lives in the JSON of the owner's properties.
    RG_PROP_RECT,    // RgVec4: left, top, width and height, as shares of the picture.
} RgPropType;

typedef struct {
    const char *name;
    RgPropType type;
    size_t offset;              // In the owner's struct.
    const char *initial;        // As a user would type it; NULL for a number or a color with no fixed default.
    float unset;                // What the field holds then. `help` says what that means.
    float min, max;             // For numbers and integers.
    const char *unit;           // May be NULL.
    const char *const *choices; // Ends with NULL. An integer may list its only values here.
    bool open_ended;            // Any other text is the first choice.
    const char *help;
} RgProp;

#define RG_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *owner; // "object", "environment" or "material".
    const RgProp *rows;
    size_t count;
} RgSchema;

// Forgives letter case and stray spaces. NULL if the name is not one of the schema's.
const RgProp *rg_schema_find(const RgSchema *schema, const char *name);
// The property that `name` is probably a slip for, or NULL.
const RgProp *rg_schema_guess(const RgSchema *schema, const char *name);
void rg_schema_warn_of_slip(const RgSchema *schema, const char *name, RgWhere where, RgReport *report); // If it is one.
void rg_schema_reset(const RgSchema *schema, void *target); // Every field to its default.
void rg_prop_reset(const RgProp *prop, void *target);

// Reads a value however it was typed. On success sets the field, and keeps the clean form in the JSON object
// `props` under the row's name. On failure changes nothing.
bool rg_prop_store(const RgProp *prop, const json_t *value, void *target, json_t *props, RgWhere where, RgError *err);
// Adds a file's `extras` to `props`. Those in the schema are stored; a bad value is reported and left out, and a near
// misspelling is reported and kept.
void rg_schema_load(const RgSchema *schema, const json_t *extras, void *target, json_t *props, RgWhere where,
                    RgReport *report);
// Sets any property: stores one that is in the schema, and keeps a copy of any other. `*props` may be shared, and is
// then replaced by a copy.
bool rg_schema_set(const RgSchema *schema, const char *name, const json_t *value, void *target, json_t **props,
                   RgWhere where, RgError *err);
// Takes any property away, and gives one that is in the schema its default.
void rg_schema_unset(const RgSchema *schema, const char *name, void *target, json_t **props);
void rg_props_unshare(json_t **props); // Replaces it by a copy if anything else holds it.
// The field in its clean form, as a new reference: true, 2.5, "dynamic", "#ff8800". JSON null while it is unset.
json_t *rg_prop_read(const RgProp *prop, const void *target);

// The readers behind rg_prop_store, for other values that people type. Each returns false if it cannot tell.
bool rg_value_to_flag(const json_t *value, bool *flag);
bool rg_value_to_number(const json_t *value, double *number);
// "#ff8800", "F80", linear floats as Blender stores a color, or whole numbers up to 255.
bool rg_value_to_color(const json_t *value, RgVec3 *linear);
