#include "world/schema.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

const RgProp *rg_schema_find(const RgSchema *schema, const char *name) {
    RgSpan trimmed = rg_text_trim(name);
    for (size_t i = 0; i < schema->count; i++)
        if (rg_span_matches(trimmed, schema->rows[i].name)) return &schema->rows[i];
    return NULL;
}

// Games name their own properties freely, so this is strict: "player" is no slip for "layer", nor "mask" for "mass".
static bool is_slip(const char *typed, const char *name) {
    RgSpan span = rg_text_trim(typed);
    int length = (int)strlen(name), allowed = length > 8 ? 2 : 1;
    if (!span.length || (span.start[0] | 0x20) != name[0] || abs(span.length - length) > allowed) return false;
    if (length <= 5 && span.length == length) {
        int letters = 0; // Cancels out if two letters merely changed places.
        for (int i = 0; i < length; i++) letters ^= (span.start[i] | 0x20) ^ name[i];
        if (letters) return false;
    }
    return rg_text_distance(typed, name) <= allowed;
}

const RgProp *rg_schema_guess(const RgSchema *schema, const char *name) {
    for (size_t i = 0; i < schema->count; i++)
        if (is_slip(name, schema->rows[i].name)) return &schema->rows[i];
    return NULL;
}

void rg_schema_warn_of_slip(const RgSchema *schema, const char *name, RgWhere where, RgReport *report) {
    const RgProp *meant = rg_schema_guess(schema, name);
    if (meant)
        rg_report(report, RG_WARNING, where, "\"%s\" is not a property of the engine; did you mean \"%s\"?", name,
                  meant->name);
}

static int find_choice(const RgProp *prop, const char *text) {
    for (int i = 0; prop->choices[i]; i++)
        if (rg_text_matches(text, prop->choices[i])) return i;
    return -1;
}

static bool parse_number(const RgProp *prop, const json_t *value, double *number) {
    return rg_value_to_number(value, number) && (float)*number >= prop->min && (float)*number <= prop->max;
}

static bool parse_integer(const RgProp *prop, const json_t *value, int *integer) {
    double number;
    if (!parse_number(prop, value, &number) || number != floor(number)) return false;
    char text[16];
    *integer = (int)number;
    snprintf(text, sizeof text, "%d", *integer);
    return !prop->choices || find_choice(prop, text) >= 0;
}

static bool parse_rect(const json_t *value, RgVec4 *rect) {
    const char *rest = json_string_value(value);
    for (size_t i = 0; i < 4; i++) {
        double part;
        RgSpan item;
        char text[32] = "";
        if (rest && rg_text_next_item(&rest, &item)) snprintf(text, sizeof text, "%.*s", item.length, item.start);
        if (rest ? !rg_text_to_number(text, &part) : !rg_value_to_number(json_array_get(value, i), &part)) return false;
        rect->raw[i] = (float)part;
    }
    bool complete = rest ? !rg_text_trim(rest).length : json_array_size(value) == 4;
    return complete && rect->x >= 0 && rect->y >= 0 && rect->z > 0 && rect->w > 0 && rect->x + rect->z <= 1.001F &&
           rect->y + rect->w <= 1.001F;
}

// Text, a whole number that Blender took a name for, or a list of texts.
static json_t *clean_text(const json_t *value) {
    if (json_is_integer(value)) return json_sprintf("%lld", (long long)json_integer_value(value));
    if (json_is_string(value)) {
        RgSpan span = rg_text_trim(json_string_value(value));
        return json_stringn(span.start, (size_t)span.length);
    }
    json_t *joined = json_is_array(value) ? json_string("") : NULL;
    for (size_t i = 0; joined && i < json_array_size(value); i++) {
        const char *item = json_string_value(json_array_get(value, i));
        json_t *longer = item ? json_sprintf("%s%s%s", json_string_value(joined), i ? ", " : "", item) : NULL;
        json_decref(joined);
        joined = longer;
    }
    return joined;
}

typedef union {
    bool flag;
    float number;
    int integer;
    RgVec3 color;
    const char *text;
    RgVec4 rect;
} Field;

static size_t field_size(const RgProp *prop) {
    static const size_t sizes[] = {
        [RG_PROP_FLAG] = sizeof(bool),  [RG_PROP_NUMBER] = sizeof(float), [RG_PROP_INTEGER] = sizeof(int),
        [RG_PROP_CHOICE] = sizeof(int), [RG_PROP_COLOR] = sizeof(RgVec3), [RG_PROP_TEXT] = sizeof(const char *),
        [RG_PROP_RECT] = sizeof(RgVec4)};
    return sizes[prop->type];
}

// For every type but text.
static bool parse(const RgProp *prop, const json_t *value, Field *field) {
    double number;
    switch (prop->type) {
    case RG_PROP_FLAG: return rg_value_to_flag(value, &field->flag);
    case RG_PROP_INTEGER: return parse_integer(prop, value, &field->integer);
    case RG_PROP_COLOR: return rg_value_to_color(value, &field->color);
    case RG_PROP_RECT: return parse_rect(value, &field->rect);
    case RG_PROP_NUMBER:
        if (!parse_number(prop, value, &number)) return false;
        field->number = (float)number;
        return true;
    case RG_PROP_CHOICE:
        if (!json_is_string(value)) return false;
        field->integer =
            rg_text_trim(json_string_value(value)).length ? find_choice(prop, json_string_value(value)) : 0;
        if (field->integer < 0 && prop->open_ended) field->integer = 0;
        return field->integer >= 0;
    case RG_PROP_TEXT: break;
    }
    return false;
}

static Field initial_field(const RgProp *prop) {
    Field field = {.color = glms_vec3_broadcast(prop->unset)};
    if (prop->type == RG_PROP_TEXT) field.text = prop->initial;
    else if (prop->initial) {
        json_t *typed = json_string(prop->initial);
        parse(prop, typed, &field);
        json_decref(typed);
    }
    return field;
}

void rg_prop_reset(const RgProp *prop, void *target) {
    Field field = initial_field(prop);
    memcpy((char *)target + prop->offset, &field, field_size(prop));
}

void rg_schema_reset(const RgSchema *schema, void *target) {
    for (size_t i = 0; i < schema->count; i++) rg_prop_reset(&schema->rows[i], target);
}

// The shortest decimal that gives this float back: 0.1 rather than 0.100000001490116.
static json_t *tidy_real(float number) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, NULL) == number) break;
    }
    return json_real(strtod(text, NULL));
}

static int srgb_byte(float linear) {
    return (int)lroundf(rg_linear_to_srgb(glm_clamp_zo(linear)) * 255);
}

json_t *rg_prop_read(const RgProp *prop, const void *target) {
    Field field = {0};
    memcpy(&field, (const char *)target + prop->offset, field_size(prop));
    if (!prop->initial && field.number == prop->unset) return json_null();
    switch (prop->type) {
    case RG_PROP_FLAG: return json_boolean(field.flag);
    case RG_PROP_NUMBER: return tidy_real(field.number);
    case RG_PROP_INTEGER: return json_integer(field.integer);
    case RG_PROP_CHOICE: return json_string(prop->choices[field.integer]);
    case RG_PROP_TEXT: return json_string(field.text);
    case RG_PROP_COLOR:
        return json_sprintf("#%02x%02x%02x", srgb_byte(field.color.x), srgb_byte(field.color.y),
                            srgb_byte(field.color.z));
    case RG_PROP_RECT:
        return json_pack("[oooo]", tidy_real(field.rect.x), tidy_real(field.rect.y), tidy_real(field.rect.z),
                         tidy_real(field.rect.w));
    }
    return json_null();
}

static void describe_choices(const RgProp *prop, const json_t *value, char *out, size_t size) {
    RgSpelling spelling = {.typed = json_is_string(value) ? json_string_value(value) : ""};
    size_t used = 0;
    for (int i = 0; prop->choices[i] && used < size; i++) {
        const char *before = i == 0 ? "to " : prop->choices[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(out + used, size - used, "%s%s", before, prop->choices[i]);
        if (prop->type == RG_PROP_CHOICE) rg_spelling_offer(&spelling, prop->choices[i]);
    }
    if (spelling.best && used < size) snprintf(out + used, size - used, " (did you mean \"%s\"?)", spelling.best);
}

static bool refuse(const RgProp *prop, const json_t *value, RgWhere where, RgError *err) {
    static const char *const forms[] = {
        [RG_PROP_FLAG] = "to true or false (1 or 0)",
        [RG_PROP_NUMBER] = "to a number",
        [RG_PROP_INTEGER] = "to a whole number",
        [RG_PROP_COLOR] = "to a color such as \"#ff8800\", or to three numbers from 0 to 1",
        [RG_PROP_TEXT] = "to text",
        [RG_PROP_RECT] = "to left, top, width and height as shares of the picture, such as \"0, 0, 0.5, 1\""};
    char remedy[256];
    if (prop->choices) describe_choices(prop, value, remedy, sizeof remedy);
    else if (prop->type == RG_PROP_NUMBER || prop->type == RG_PROP_INTEGER)
        snprintf(remedy, sizeof remedy, "%s from %g to %g%s%s", forms[prop->type], prop->min, prop->max,
                 prop->unit ? " " : "", prop->unit ? prop->unit : "");
    else snprintf(remedy, sizeof remedy, "%s", forms[prop->type]);
    char *shown = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    rg_fail(err, where, "%s is %.120s; set it %s", prop->name, shown ? shown : "missing", remedy);
    free(shown);
    return false;
}

bool rg_prop_store(const RgProp *prop, const json_t *value, void *target, json_t *props, RgWhere where, RgError *err) {
    Field field = {0};
    json_t *clean = prop->type == RG_PROP_TEXT ? clean_text(value) : NULL;
    if (clean) field.text = json_string_value(clean);
    else if (json_is_null(value) && !prop->initial) field = initial_field(prop);
    else if (!parse(prop, value, &field)) return refuse(prop, value, where, err);
    memcpy((char *)target + prop->offset, &field, field_size(prop));
    json_object_set_new(props, prop->name, clean ? clean : rg_prop_read(prop, target));
    return true;
}

void rg_schema_load(const RgSchema *schema, const json_t *extras, void *target, json_t *props, RgWhere where,
                    RgReport *report) {
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)extras, name, value) {
        RgError err;
        const RgProp *prop = rg_schema_find(schema, name);
        if (prop) {
            if (!rg_prop_store(prop, value, target, props, where, &err)) rg_report_error(report, RG_PROBLEM, &err);
            else if (prop->open_ended && find_choice(prop, json_string_value(value)) < 0) {
                refuse(prop, value, where, &err);
                rg_report_error(report, RG_WARNING, &err);
            }
            continue;
        }
        json_object_set(props, name, value);
        rg_schema_warn_of_slip(schema, name, where, report);
    }
}

void rg_props_unshare(json_t **props) {
    if ((*props)->refcount == 1) return;
    json_t *own = json_copy(*props); // Shallow, so the texts that fields point to stay where they are.
    json_decref(*props);
    *props = own;
}

void rg_schema_unset(const RgSchema *schema, const char *name, void *target, json_t **props) {
    const RgProp *prop = rg_schema_find(schema, name);
    if (prop) rg_prop_reset(prop, target);
    rg_props_unshare(props);
    json_object_del(*props, prop ? prop->name : name);
}

bool rg_schema_set(const RgSchema *schema, const char *name, const json_t *value, void *target, json_t **props,
                   RgWhere where, RgError *err) {
    rg_props_unshare(props);
    const RgProp *prop = rg_schema_find(schema, name);
    if (prop) return rg_prop_store(prop, value, target, *props, where, err);
    return json_object_set_new(*props, name, json_deep_copy(value)) == 0 ||
           rg_fail(err, where, "the property \"%s\" cannot be set; give it a UTF-8 name and a value", name);
}
