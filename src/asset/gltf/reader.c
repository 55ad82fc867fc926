#include "asset/gltf/reader.h"

#include <stdio.h>
#include <string.h>

RG_PRINTF(4, 0)
static void describe(const RgGltf *gltf, RgError *out, const char *remedy, const char *format, va_list arguments) {
    const RgGltfPlace *place = &gltf->place;
    char item[64] = "", part[64] = "";
    if (place->list) snprintf(item, sizeof item, "%s[%u]", place->list, place->index);
    if (place->part) snprintf(part, sizeof part, ".%s[%u]", place->part, place->part_index);
    char *cause = rg_format_list(format, arguments);
    rg_fail(out, (RgWhere){.file = gltf->document->path, .object = place->name}, "%s%s%s%s%s", item, part,
            place->list ? ": " : "", cause, remedy);
    free(cause);
}

bool rg_gltf_corrupt(RgGltf *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!gltf->failed) describe(gltf, gltf->err, "; export the file again", format, arguments);
    va_end(arguments);
    gltf->failed = true;
    return false;
}

bool rg_gltf_fail(RgGltf *gltf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!gltf->failed) describe(gltf, gltf->err, "", format, arguments);
    va_end(arguments);
    gltf->failed = true;
    return false;
}

void rg_gltf_warn(RgGltf *gltf, const char *format, ...) {
    if (gltf->failed) return;
    RgError message;
    va_list arguments;
    va_start(arguments, format);
    describe(gltf, &message, "", format, arguments);
    va_end(arguments);
    rg_report_error(gltf->report, RG_WARNING, &message);
}

bool rg_gltf_spend(RgGltf *gltf, uint64_t count, size_t size) {
    size_t limit = RG_DECODED_BASE_BYTES + RG_DECODED_PER_INPUT_BYTE * gltf->document->input_bytes, bytes;
    if (limit > RG_MAX_DECODED_BYTES) limit = RG_MAX_DECODED_BYTES;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > limit - gltf->decoded_bytes)
        return rg_gltf_fail(
            gltf, "decodes to more than %zu MiB, the limit for a file of this size; simplify or split it", limit >> 20);
    gltf->decoded_bytes += bytes;
    return !gltf->failed;
}

bool rg_gltf_tally(RgGltf *gltf, uint64_t *total, uint64_t more, uint64_t limit, const char *what) {
    *total += more;
    return *total <= limit || rg_gltf_fail(gltf, "takes the file past the limit of %llu %s; simplify or split it",
                                           (unsigned long long)limit, what);
}

void *rg_gltf_alloc(RgGltf *gltf, uint64_t count, size_t size) {
    return rg_gltf_spend(gltf, count, size) ? rg_arena_alloc(&gltf->model->arena, count, size) : NULL;
}

void *rg_gltf_recall(const RgGltf *gltf, uint64_t key) {
    uint64_t address;
    return rg_map_get(&gltf->decoded, key, &address) ? (void *)(uintptr_t)address : NULL;
}

void rg_gltf_remember(RgGltf *gltf, uint64_t key, const void *decoded) {
    rg_map_set(&gltf->decoded, key, (uintptr_t)decoded);
}

uint32_t rg_gltf_count(RgGltf *gltf, const json_t *owner, const char *key) {
    const json_t *list = json_object_get(owner, key);
    if (list && !json_is_array(list)) rg_gltf_corrupt(gltf, "%s is not a list", key);
    return (uint32_t)json_array_size(list); // At most RG_MAX_LIST_ITEMS, or it would not have been parsed.
}

static json_t *require_object(RgGltf *gltf, json_t *item) {
    if (json_is_object(item)) return item;
    rg_gltf_corrupt(gltf, "is not a JSON object");
    return NULL;
}

json_t *rg_gltf_enter(RgGltf *gltf, const json_t *owner, const char *key, uint32_t index) {
    json_t *item = json_array_get(json_object_get(owner, key), index);
    gltf->place = (RgGltfPlace){.list = key, .index = index, .name = rg_gltf_text(item, "name", NULL)};
    return require_object(gltf, item);
}

json_t *rg_gltf_enter_part(RgGltf *gltf, const json_t *owner, const char *key, uint32_t index) {
    gltf->place.part = key;
    gltf->place.part_index = index;
    return require_object(gltf, json_array_get(json_object_get(owner, key), index));
}

const char *rg_gltf_text(const json_t *owner, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(owner, key));
    return text ? text : fallback;
}

json_t *rg_gltf_extras(const json_t *owner) {
    json_t *extras = json_object_get(owner, "extras");
    return json_is_object(extras) ? extras : NULL;
}

// Some exporters write 3 as 3.0.
static bool is_whole(const json_t *value) {
    return json_is_number(value) && json_number_value(value) == floor(json_number_value(value));
}

uint32_t rg_gltf_whole(RgGltf *gltf, const json_t *owner, const char *key, uint32_t fallback) {
    const json_t *value = json_object_get(owner, key);
    if (!value) return fallback;
    double number = json_number_value(value);
    if (!is_whole(value)) rg_gltf_corrupt(gltf, "%s is not a whole number", key);
    else if (number < 0 || number > UINT32_MAX)
        rg_gltf_corrupt(gltf, "%s is %.12g, outside the limits of 0 and %u", key, number, UINT32_MAX);
    else return (uint32_t)number;
    return fallback;
}

float rg_gltf_number(RgGltf *gltf, const json_t *owner, const char *key, float fallback, float min, float max) {
    const json_t *value = json_object_get(owner, key);
    if (json_is_number(value)) return (float)fmin(fmax(json_number_value(value), min), max);
    if (value) rg_gltf_fail(gltf, "%s is NaN or not a number; give it a value and export again", key);
    return fallback;
}

bool rg_gltf_doubles(RgGltf *gltf, const json_t *owner, const char *key, double *out, uint32_t count) {
    const json_t *list = json_object_get(owner, key);
    if (!list) return false;
    if (!json_is_array(list) || json_array_size(list) != count)
        return rg_gltf_corrupt(gltf, "%s is not a list of %u numbers", key, count);
    for (uint32_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(list, i);
        if (!json_is_number(value))
            return rg_gltf_fail(gltf, "%s[%u] is NaN or not a number; give it a value and export again", key, i);
        if (fabs(json_number_value(value)) > RG_MAX_MAGNITUDE)
            return rg_gltf_fail(gltf, "%s[%u] is infinite or past the limit of %g; make it smaller and export again",
                                key, i, RG_MAX_MAGNITUDE);
        out[i] = json_number_value(value);
    }
    return true;
}

void rg_gltf_floats(RgGltf *gltf, const json_t *owner, const char *key, float *out, uint32_t count) {
    double wide[16] = {0};
    if (!rg_gltf_doubles(gltf, owner, key, wide, count)) return;
    for (uint32_t i = 0; i < count; i++) out[i] = (float)wide[i];
}

int rg_gltf_choice(RgGltf *gltf, const json_t *owner, const char *key, const char *const *words, size_t count,
                   int fallback) {
    if (!json_object_get(owner, key) && fallback >= 0) return fallback;
    const char *text = rg_gltf_text(owner, key, "");
    for (size_t i = 0; i < count; i++)
        if (strcmp(text, words[i]) == 0) return (int)i;
    rg_gltf_corrupt(gltf, "%s is \"%.60s\", which glTF does not define", key, text);
    return 0;
}

int32_t rg_gltf_index_value(RgGltf *gltf, const json_t *value, const char *label, uint32_t count) {
    if (!value) return -1;
    double index = json_number_value(value);
    if (!is_whole(value)) rg_gltf_corrupt(gltf, "%s is not an index", label);
    else if (index < 0 || index >= count)
        rg_gltf_corrupt(gltf, "%s index %.12g is out of range: there are %u", label, index, count);
    else return (int32_t)index;
    return -1;
}

int32_t rg_gltf_index(RgGltf *gltf, const json_t *owner, const char *key, uint32_t count) {
    return rg_gltf_index_value(gltf, json_object_get(owner, key), key, count);
}

int32_t rg_gltf_required_index(RgGltf *gltf, const json_t *owner, const char *key, uint32_t count) {
    int32_t index = rg_gltf_index(gltf, owner, key, count);
    if (index < 0) rg_gltf_corrupt(gltf, "%s is missing", key);
    return index;
}

json_t *rg_gltf_follow(RgGltf *gltf, const json_t *owner, const char *key, const char *list) {
    if (!json_object_get(owner, key)) return NULL;
    int32_t index = rg_gltf_index(gltf, owner, key, rg_gltf_count(gltf, gltf->root, list));
    json_t *item = index < 0 ? NULL : json_array_get(json_object_get(gltf->root, list), (size_t)index);
    if (json_is_object(item)) return item;
    rg_gltf_corrupt(gltf, "%s[%d] is not a JSON object", list, index);
    return NULL;
}
