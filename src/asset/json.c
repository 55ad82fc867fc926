#include "asset/json.h"

#include <string.h>

#include "asset/json_extent.h"
#include "asset/limits.h"
#include "base/file.h"
#include "base/text.h"

static json_t *read_with(const char *path, size_t flags, RgError *err) {
    char *text = rg_file_read_text(path, RG_MAX_JSON_BYTES, err);
    if (!text || !rg_json_check_values(text, strlen(text), (RgWhere){.file = path}, err)) {
        free(text);
        return NULL;
    }
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY | flags, &problem);
    free(text);
    if (!value)
        rg_fail(err, (RgWhere){.file = path, .line = problem.line > 0 ? problem.line : 0},
                "is not valid JSON: %s; mend it near column %d", problem.text, problem.column);
    return value;
}

json_t *rg_json_read(const char *path, RgError *err) {
    return read_with(path, 0, err);
}

json_t *rg_json_read_unique(const char *path, RgError *err) {
    return read_with(path, JSON_REJECT_DUPLICATES, err);
}

bool rg_json_write(const json_t *value, const char *path, RgError *err) {
    char *body = json_dumps(value, JSON_INDENT(1) | JSON_ENCODE_ANY);
    if (!body) return rg_fail(err, (RgWhere){.file = path}, "cannot be written, because the data contains itself");
    char *text = rg_format("%s\n", body);
    bool ok = rg_file_write(path, text, strlen(text), err);
    free(text);
    free(body);
    return ok;
}

const char *rg_json_key(const json_t *object, const char *typed) {
    void *exact = json_object_iter_at((json_t *)object, typed);
    if (exact) return json_object_iter_key(exact);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value)
        if (rg_text_matches(key, typed)) return key;
    return NULL;
}

json_t *rg_json_member(const json_t *object, const char *typed) {
    const char *key = rg_json_key(object, typed);
    return key ? json_object_get(object, key) : NULL;
}
