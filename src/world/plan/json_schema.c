// Writes a JSON Schema of text scenes from the same tables that check them.
#include "world/plan/planner.h"
#include "world/plan/text_form.h"
#include "world/settings.h"

static json_t *typed(const char *type) {
    return json_pack("{ss}", "type", type);
}

static json_t *reference(const char *name) {
    return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *either(json_t *a, json_t *b) {
    return json_pack("{s[oo]}", "anyOf", a, b);
}

static json_t *list_of(json_t *items) {
    return json_pack("{ssso}", "type", "array", "items", items);
}

static json_t *table_of(json_t *values) {
    return json_pack("{ssso}", "type", "object", "additionalProperties", values);
}

static json_t *numbers(int least, int most) {
    return json_pack("{sssosisi}", "type", "array", "items", typed("number"), "minItems", least, "maxItems", most);
}

static json_t *closed(json_t *properties) {
    return json_pack("{sssosb}", "type", "object", "properties", properties, "additionalProperties", false);
}

static json_t *described(json_t *schema, const char *help) {
    json_object_set_new(schema, "description", json_string(help));
    return schema;
}

static json_t *values_of(const RgProp *row) {
    if (row->type == RG_PROP_FLAG) return typed("boolean");
    if (row->type == RG_PROP_TEXT) return either(typed("string"), list_of(typed("string")));
    if (row->type == RG_PROP_COLOR)
        return either(json_pack("{ssss}", "type", "string", "format", "color-hex"), numbers(3, 4));
    if (row->type == RG_PROP_RECT) return either(typed("string"), numbers(4, 4));
    if (!row->choices) {
        RgProp bound = {.type = RG_PROP_NUMBER, .initial = ""};
        return json_pack("{sssoso}", "type", row->type == RG_PROP_INTEGER ? "integer" : "number", "minimum",
                         rg_prop_read(&bound, &row->min), "maximum", rg_prop_read(&bound, &row->max));
    }
    json_t *choices = json_array();
    for (const char *const *choice = row->choices; *choice; choice++)
        json_array_append_new(choices, row->type == RG_PROP_INTEGER ? json_integer(strtol(*choice, NULL, 10))
                                                                    : json_string(*choice));
    return json_pack("{so}", "enum", choices);
}

static json_t *schema_of_row(const RgProp *row) {
    json_t *schema = described(either(values_of(row), typed("null")), row->help);
    RgProp alone = *row;
    RgVec4 field;
    alone.offset = 0;
    rg_prop_reset(&alone, &field);
    if (row->initial) json_object_set_new(schema, "default", rg_prop_read(&alone, &field));
    return schema;
}

static json_t *fields_of_component(const RgComponentType *type) {
    json_t *properties = json_pack("{s{ss}soso}", "type", "const", type->name, "comment", typed("string"), "removed",
                                   described(typed("boolean"), "true takes this component away."));
    RgComponentFields fields = {0};
    rg_component_fields(type, &fields);
    RG_EACH (field, fields) json_object_set_new(properties, field->name, schema_of_row(field->row));
    free(fields.items);
    if (type->rows[0].home == RG_HOME_MESH) {
        json_object_set_new(
            properties, "materials",
            described(table_of(reference(type->name)), "The same fields, for one material by its name."));
        json_object_set_new(properties, "uniforms", described(typed("object"), "Values for its shader's uniforms."));
    }
    return described(closed(properties), type->help);
}

// With a rule for each type, an editor offers only the fields of the one that is written.
static void define_components(json_t *definitions) {
    json_t *names = json_array(), *rules = json_array(), *any = json_pack("[o]", reference("object"));
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        json_object_set_new(definitions, type->name, fields_of_component(type));
        json_array_append_new(names, json_string(type->name));
        json_array_append_new(any, reference(type->name));
        json_array_append_new(rules, json_pack("{s{s{s{ss}}s[s]}so}", "if", "properties", "type", "const", type->name,
                                               "required", "type", "then", reference(type->name)));
    }
    json_object_set_new(definitions, "component",
                        json_pack("{sss[s]s{s{so}}so}", "type", "object", "required", "type", "properties", "type",
                                  "enum", names, "allOf", rules));
    json_object_set_new(definitions, "override", json_pack("{so}", "anyOf", any));
}

static json_t *schema_of_props(void) {
    json_t *properties = json_object();
    for (size_t i = 0; i < rg_object_schema.count; i++)
        json_object_set_new(properties, rg_object_schema.rows[i].name, schema_of_row(&rg_object_schema.rows[i]));
    return json_pack("{ssso}", "type", "object", "properties", properties);
}

static json_t *schema_of_field(RgFieldKind kind) {
    switch (kind) {
    case RG_FIELD_FLAG: return typed("boolean");
    case RG_FIELD_VERSION: return json_pack("{si}", "const", RG_TEXT_SCENE_VERSION);
    case RG_FIELD_VECTOR: return numbers(3, 3);
    case RG_FIELD_SCALE: return either(typed("number"), numbers(3, 3));
    case RG_FIELD_PROPS: return schema_of_props();
    case RG_FIELD_COMPONENTS: return list_of(either(typed("string"), reference("component")));
    case RG_FIELD_CHILDREN:
    case RG_FIELD_ADD: return list_of(either(typed("string"), reference("object")));
    case RG_FIELD_OVERRIDES: return table_of(reference("override"));
    case RG_FIELD_CHANGE: return table_of(reference("object"));
    case RG_FIELD_TABLE:
        return table_of(json_pack("{s{s[s]}soso}", "if", "required", "type", "then", reference("component"), "else",
                                  reference("object")));
    case RG_FIELD_KEYS: return list_of(typed("string"));
    case RG_FIELD_ORDER: return table_of(list_of(typed("string")));
    default: return typed("string");
    }
}

static json_t *schema_of_fields(const RgTextField *fields) {
    json_t *properties = json_object();
    for (const RgTextField *field = fields; field->name; field++)
        json_object_set_new(properties, field->name, described(schema_of_field(field->kind), field->help));
    return closed(properties);
}

json_t *rg_plan_json_schema(void) {
    json_t *definitions = json_pack("{so}", "object", schema_of_fields(rg_object_fields));
    define_components(definitions);
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                               "A redgem scene, prefab or overlay");
    json_object_update_new(schema, schema_of_fields(rg_file_fields));
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}
