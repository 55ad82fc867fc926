#include "asset/json_extent.h"

#include "asset/limits.h"

RgJsonExtent rg_json_measure(const char *text, size_t size) {
    RgJsonExtent extent = {0};
    size_t depth = 0, items[RG_MAX_JSON_DEPTH + 1] = {0}; // Of each open list, and 0 for an object.
    for (size_t at = 0; at < size; at++) {
        char letter = text[at];
        if (letter == '"') {
            for (at++; at < size && text[at] != '"'; at++) at += text[at] == '\\';
        } else if (letter == ',') {
            extent.values++;
            if (depth < RG_COUNT(items) && items[depth] && ++items[depth] > extent.longest_list)
                extent.longest_list = items[depth];
        } else if (letter == '[' || letter == '{') {
            extent.values++;
            if (++depth > extent.depth) extent.depth = depth;
            if (depth < RG_COUNT(items)) items[depth] = letter == '[';
        } else if ((letter == ']' || letter == '}') && depth) {
            depth--;
        }
    }
    return extent;
}

bool rg_json_check_values(const char *text, size_t size, RgWhere where, RgError *err) {
    return size <= RG_MAX_JSON_VALUES || rg_json_measure(text, size).values <= RG_MAX_JSON_VALUES ||
           rg_fail(err, where, "has over %d JSON values; split it", RG_MAX_JSON_VALUES);
}
