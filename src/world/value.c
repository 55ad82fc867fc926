// Values as people type them into Blender.
#include <string.h>

#include "base/text.h"
#include "world/schema.h"

bool rg_value_to_number(const json_t *value, double *number) {
    if (json_is_string(value)) return rg_text_to_number(json_string_value(value), number);
    *number = json_is_true(value) ? 1 : json_number_value(value);
    return json_is_number(value) || json_is_boolean(value);
}

bool rg_value_to_flag(const json_t *value, bool *flag) {
    double number;
    if (rg_value_to_number(value, &number)) {
        *flag = number != 0;
        return number == 0 || number == 1;
    }
    const char *text = json_string_value(value);
    *flag = text && rg_text_lists("true, yes, on", text);
    return *flag || (text && rg_text_lists("false, no, off", text));
}

static bool hex_to_color(const char *text, RgVec3 *linear) {
    RgSpan span = rg_text_trim(text);
    if (span.length && span.start[0] == '#') span = (RgSpan){span.start + 1, span.length - 1};
    if ((int)strspn(span.start, "0123456789abcdefABCDEF") != span.length) return false;
    if (span.length != 3 && span.length != 6 && span.length != 8) return false; // Blender 4 copies a color with alpha.
    for (int i = 0; i < 3; i++) {
        bool brief = span.length == 3;
        char digits[] = {span.start[brief ? i : 2 * i], span.start[brief ? i : 2 * i + 1], '\0'};
        linear->raw[i] = rg_srgb_to_linear((float)strtol(digits, NULL, 16) / 255);
    }
    return true;
}

bool rg_value_to_color(const json_t *value, RgVec3 *linear) {
    if (json_is_string(value)) return hex_to_color(json_string_value(value), linear);
    if (json_array_size(value) != 3 && json_array_size(value) != 4) return false;
    bool whole = true, above_one = false;
    for (size_t i = 0; i < 3; i++) {
        double part;
        if (!rg_value_to_number(json_array_get(value, i), &part) || part < 0 || part > 255) return false;
        whole = whole && part == floor(part);
        above_one = above_one || part > 1;
        linear->raw[i] = (float)part;
    }
    if (!above_one) return true;
    for (int i = 0; i < 3; i++) linear->raw[i] = rg_srgb_to_linear(linear->raw[i] / 255);
    return whole;
}
