#include "asset/json.h"

#include <string.h>

#include "base/file.h"

enum { MAX_JSON_BYTES = 256 << 20 };

json_t *rg_json_read(const char *path, RgError *err) {
    char *text = rg_file_read_text(path, MAX_JSON_BYTES, err);
    if (!text) return NULL;
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &problem);
    free(text);
    if (!value)
        rg_fail(err, (RgWhere){.file = path, .line = problem.line > 0 ? problem.line : 0},
                "is not valid JSON: %s; mend it near column %d", problem.text, problem.column);
    return value;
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
