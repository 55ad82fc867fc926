#include "asset/json.h"

#include <string.h>

#include "asset/json_extent.h"
#include "asset/limits.h"
#include "base/file.h"
#include "base/text.h"

// For the slips that people make most, where the parser's own words do not give the remedy.
static const char *remedy_for(const char *text, const json_error_t *problem) {
    if (json_error_code(problem) == json_error_invalid_utf8) return "save the file as UTF-8";
    if (!text[strspn(text, " \t\n")]) return "write {} for an empty one";
    size_t at = problem->position > 0 ? (size_t)problem->position - 1 : 0;
    if (json_error_code(problem) != json_error_invalid_syntax || at >= strlen(text)) return NULL;
    if (text[at] == '/' || text[at] == '#') return "remove the comment, which JSON does not allow";
    if (text[at] != '}' && text[at] != ']') return NULL;
    while (at > 0 && strchr(" \t\n", text[at - 1])) at--;
    return at > 0 && text[at - 1] == ',' ? "remove the comma before it" : NULL;
}

static json_t *read_with(const char *path, size_t flags, RgReport *repeats, RgError *err) {
    char *text = rg_file_read_text(path, RG_MAX_JSON_BYTES, err);
    if (!text || !rg_json_check_values(text, strlen(text), (RgWhere){.file = path}, err)) {
        free(text);
        return NULL;
    }
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY | flags, &problem);
    if (!value && repeats && json_error_code(&problem) == json_error_duplicate_key) {
        rg_report(repeats, RG_WARNING, (RgWhere){.file = path, .line = problem.line},
                  "%s; only the last counts, so rename or remove one", problem.text);
        value = json_loads(text, JSON_DECODE_ANY, &problem);
    }
    if (!value) {
        RgWhere where = {.file = path, .line = problem.line > 0 ? problem.line : 0};
        const char *remedy = remedy_for(text, &problem);
        if (remedy) rg_fail(err, where, "is not valid JSON: %s; %s", problem.text, remedy);
        else rg_fail(err, where, "is not valid JSON: %s; mend it near column %d", problem.text, problem.column);
    }
    free(text);
    return value;
}

json_t *rg_json_read(const char *path, RgReport *repeats, RgError *err) {
    return read_with(path, repeats ? JSON_REJECT_DUPLICATES : 0, repeats, err);
}

json_t *rg_json_read_unique(const char *path, RgError *err) {
    return read_with(path, JSON_REJECT_DUPLICATES, NULL, err);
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
