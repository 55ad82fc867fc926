// Writes JSON for people and for version control. Jansson would write 0.1 with 17 digits, and each number on a line.
#include <stdio.h>
#include <string.h>

#include "editor/document/fields.h"

enum { LINE_WIDTH = 118, INDENT = 2 };

typedef RG_ARRAY(char) Text;
typedef enum { COMPACT, ONE_LINE, LINES } Layout;

static double with_digits(double value, int digits) {
    // These powers are exact, so one division gives the number that reading its digits would.
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (value == 0) return 0;
    for (size_t i = 0; fabs(value) < powers[digits] && i < RG_COUNT(powers); i++)
        if (fabs(value) * powers[i] >= powers[digits - 1]) return round(value * powers[i]) / powers[i];
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

json_t *rg_json_float(float value) {
    int digits = 6;
    while (digits < 9 && value != truncf(value) && (float)with_digits(value, digits) != value) digits++;
    return json_real(value == truncf(value) ? value + 0.0 : with_digits(value, digits));
}

json_t *rg_json_floats(const float *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) json_array_append_new(list, rg_json_float(values[i]));
    return list;
}

// Far from the origin a float's short form would be another place.
static json_t *coordinate(double value) {
    return fabs(value) < 64 && value == (float)value ? rg_json_float((float)value) : json_real(with_digits(value, 12));
}

json_t *rg_json_point(RgPoint point) {
    const double parts[] = {point.x, point.y, point.z};
    json_t *list = json_array();
    for (size_t i = 0; i < RG_COUNT(parts); i++) json_array_append_new(list, coordinate(parts[i]));
    return list;
}

static int append_bytes(const char *bytes, size_t size, void *user) {
    Text *out = user;
    RG_RESERVE(*out, out->count + size + 1);
    memcpy(out->items + out->count, bytes, size);
    out->count += (uint32_t)size;
    return 0;
}

static void append(Text *out, const char *text) {
    append_bytes(text, strlen(text), out);
}

static void append_real(Text *out, double value) {
    char text[40];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) break;
    }
    append(out, text);
    if (!strpbrk(text, ".e")) append(out, ".0"); // Ruby and Blender both tell 2.0 from 2.
}

static void start_line(Text *out, int depth) {
    append(out, "\n");
    for (int i = 0; i < depth * INDENT; i++) append(out, " ");
}

static void write_value(Text *out, const json_t *value, Layout layout, int depth, size_t limit);

// Gives up once the text is longer than `limit`.
static void write_members(Text *out, const json_t *value, Layout layout, int depth, size_t limit) {
    bool is_object = json_is_object(value);
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter((json_t *)value);
    append(out, is_object ? "{" : "[");
    for (size_t i = 0; i < count && out->count <= limit; i++) {
        if (i) append(out, ",");
        if (layout == LINES) start_line(out, depth + 1);
        else if (layout == ONE_LINE && (i || is_object)) append(out, " ");
        if (is_object) {
            json_t *name = json_string_nocheck(json_object_iter_key(member));
            write_value(out, name, layout, depth, limit);
            json_decref(name);
            append(out, layout == COMPACT ? ":" : ": ");
        }
        write_value(out, is_object ? json_object_iter_value(member) : json_array_get(value, i), layout, depth + 1,
                    limit);
        if (is_object) member = json_object_iter_next((json_t *)value, member);
    }
    if (count && layout == LINES) start_line(out, depth);
    else if (count && layout == ONE_LINE && is_object) append(out, " ");
    append(out, is_object ? "}" : "]");
}

static void write_value(Text *out, const json_t *value, Layout layout, int depth, size_t limit) {
    if (json_is_real(value)) {
        append_real(out, json_real_value(value));
        return;
    }
    if (!json_is_object(value) && !json_is_array(value)) {
        json_dump_callback(value, append_bytes, out, JSON_ENCODE_ANY);
        return;
    }
    if (layout == LINES && depth > (json_is_object(value) ? 1 : 0)) {
        uint32_t start = out->count, line = start;
        while (line && out->items[line - 1] != '\n') line--;
        write_members(out, value, ONE_LINE, depth, line + LINE_WIDTH);
        if (out->count <= line + LINE_WIDTH) return;
        out->count = start;
    }
    write_members(out, value, layout, depth, limit);
}

char *rg_json_text(const json_t *value, bool compact) {
    Text out = {0};
    write_value(&out, value, compact ? COMPACT : LINES, 0, SIZE_MAX);
    append(&out, compact ? "" : "\n");
    out.items[out.count] = '\0';
    return out.items;
}
