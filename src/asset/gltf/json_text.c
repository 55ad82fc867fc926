#include "asset/gltf/json_text.h"

#include <math.h>
#include <string.h>

#include "asset/json_extent.h"
#include "asset/limits.h"
#include "base/array.h"
#include "base/text.h"

enum { REPLACEMENT = 0xfffd, MAX_INTEGER_DIGITS = 18 };

typedef RG_ARRAY(char) Text;

bool rg_gltf_check_json_size(uint64_t size, RgWhere where, RgError *err) {
    return size <= RG_MAX_JSON_BYTES ||
           rg_fail(err, where, "has %llu bytes of JSON and the limit is %d; export it as .glb, or split it",
                   (unsigned long long)size, RG_MAX_JSON_BYTES);
}

static bool check_extent(const char *text, size_t size, RgWhere where, RgError *err) {
    if (!rg_gltf_check_json_size(size, where, err)) return false;
    RgJsonExtent extent = rg_json_measure(text, size);
    if (extent.depth > RG_MAX_JSON_DEPTH)
        return rg_fail(err, where, "its JSON nests deeper than the limit of %d; flatten its custom properties",
                       RG_MAX_JSON_DEPTH);
    if (extent.values > RG_MAX_JSON_VALUES)
        return rg_fail(err, where, "has %zu JSON values and the limit is %d; split the file", extent.values,
                       RG_MAX_JSON_VALUES);
    return extent.longest_list <= RG_MAX_LIST_ITEMS ||
           rg_fail(err, where, "has a list of %zu items and the limit is %d; split the file", extent.longest_list,
                   RG_MAX_LIST_ITEMS);
}

static void append(Text *out, const char *bytes, size_t size) {
    if (size == 0) return;
    RG_RESERVE(*out, out->count + size);
    memcpy(out->items + out->count, bytes, size);
    out->count += (uint32_t)size;
}

static void append_text(Text *out, const char *text) {
    append(out, text, strlen(text));
}

// Each of these copies one token and returns what follows it.
static const char *mend_string(Text *out, const char *in) {
    append(out, in++, 1);
    while (*in && *in != '"') {
        const char *start = in;
        if (in[0] == '\\' && in[1]) in++;
        if (rg_text_next_code_point(&in) == REPLACEMENT) append_text(out, "\xef\xbf\xbd");
        else append(out, start, (size_t)(in - start));
    }
    if (*in) append(out, in++, 1);
    return in;
}

static const char *mend_number(Text *out, const char *in) {
    size_t digits = strspn(in, "0123456789"), length = strspn(in, "0123456789.eE+-");
    bool integer = length == digits;
    if (isinf(strtod(in, NULL))) append_text(out, "1.7976931348623157e308");
    else {
        append(out, in, length);
        if (integer && digits > MAX_INTEGER_DIGITS) append_text(out, ".0");
    }
    return in + length;
}

static const char *mend_token(Text *out, const char *in) {
    if (*in == '"') return mend_string(out, in);
    if (*in >= '0' && *in <= '9') return mend_number(out, in);
    if (strncmp(in, "NaN", strlen("NaN")) == 0) {
        append_text(out, "null");
        return in + strlen("NaN");
    }
    if (strncmp(in, "Infinity", strlen("Infinity")) == 0) {
        append_text(out, "1.7976931348623157e308");
        return in + strlen("Infinity");
    }
    append(out, in, 1);
    return in + 1;
}

static json_t *parse_mended(const char *text, size_t size, json_error_t *problem) {
    char *terminated = memcpy(rg_alloc(size + 1, 1), text, size);
    Text mended = {0};
    for (const char *in = terminated; *in;) in = mend_token(&mended, in);
    json_t *root = json_loadb(mended.items ? mended.items : "", mended.count, JSON_ALLOW_NUL, problem);
    free(mended.items);
    free(terminated);
    return root;
}

json_t *rg_gltf_parse_json(const char *text, size_t size, const char *path, RgError *err) {
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        size -= 3;
    }
    if (!check_extent(text, size, (RgWhere){.file = path}, err)) return NULL;
    json_error_t problem;
    json_t *root = json_loadb(text, size, JSON_ALLOW_NUL, &problem);
    if (!root) root = parse_mended(text, size, &problem);
    if (!root)
        rg_fail(err, (RgWhere){.file = path, .line = problem.line > 0 ? problem.line : 0},
                "is cut off, corrupt or not glTF: its JSON is invalid near column %d (%s); export it again",
                problem.column, problem.text);
    return root;
}
