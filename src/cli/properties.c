#include <stdio.h>

#include "cli/command.h"
#include "world/environment.h"
#include "world/particles.h"
#include "world/ui_element.h"

enum { FORMAT_VERSION = 1 };

static const RgOption options[] = {{"--json", NULL, "with each one's type, choices, range and default, as JSON"}, {0}};

static const RgSchema *const schemas[] = {&rg_object_schema, &rg_material_schema, &rg_environment_schema,
                                          &rg_emitter_schema, &rg_ui_schema};

static const char *type_name(RgPropType type) {
    switch (type) {
    case RG_PROP_FLAG: return "flag";
    case RG_PROP_NUMBER: return "number";
    case RG_PROP_INTEGER: return "integer";
    case RG_PROP_CHOICE: return "choice";
    case RG_PROP_COLOR: return "color";
    case RG_PROP_RECT: return "rect";
    case RG_PROP_TEXT: break;
    }
    return "text";
}

// A value as a user would type it, in its clean form. Null for none.
static json_t *clean_form(const RgProp *prop, const char *typed) {
    RgProp alone = *prop;
    alone.offset = 0;
    RgVec4 field; // The largest kind.
    json_t *text = typed ? json_string(typed) : NULL, *props = json_object();
    bool ok = text && rg_prop_store(&alone, text, &field, props, (RgWhere){0}, &(RgError){0});
    json_t *clean = ok ? rg_prop_read(&alone, &field) : json_null();
    json_decref(props);
    json_decref(text);
    return clean;
}

static json_t *describe(const RgProp *prop) {
    json_t *row = json_pack("{s:s, s:s, s:o, s:s, s:s*}", "name", prop->name, "type", type_name(prop->type), "default",
                            clean_form(prop, prop->initial), "help", prop->help, "unit", prop->unit);
    if (prop->type == RG_PROP_NUMBER || prop->type == RG_PROP_INTEGER) {
        json_object_set_new(row, "min", json_real(prop->min));
        json_object_set_new(row, "max", json_real(prop->max));
    }
    if (prop->choices) json_object_set_new(row, "choices", json_array());
    for (const char *const *choice = prop->choices; choice && *choice; choice++)
        json_array_append_new(json_object_get(row, "choices"), clean_form(prop, *choice));
    return row;
}

static void print_json(void) {
    json_t *tables = json_object();
    for (size_t i = 0; i < RG_COUNT(schemas); i++) {
        json_t *rows = json_array();
        for (size_t row = 0; row < schemas[i]->count; row++)
            json_array_append_new(rows, describe(&schemas[i]->rows[row]));
        json_object_set_new(tables, schemas[i]->owner, rows);
    }
    json_t *document = json_pack("{s:i, s:o}", "version", FORMAT_VERSION, "tables", tables);
    json_dumpf(document, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(document);
}

static void print_list(void) {
    for (size_t i = 0; i < RG_COUNT(schemas); i++) {
        printf("%s%s:\n", i ? "\n" : "", schemas[i]->owner);
        for (const RgProp *prop = schemas[i]->rows; prop < schemas[i]->rows + schemas[i]->count; prop++)
            printf("  %-29s %-8s %s\n", prop->name, type_name(prop->type), prop->help);
    }
}

static RgExitStatus properties(const RgArguments *arguments) {
    if (rg_option_text(arguments, "--json")) print_json();
    else print_list();
    return RG_EXIT_SUCCESS;
}

const RgCommand rg_command_properties = {"properties", "", "Lists the engine's custom properties.", options,
                                         properties};
