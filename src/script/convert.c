// Between Ruby values and the engine's JSON and texts.
#include <string.h>

#include "base/text.h"
#include "script/vm.h"
#include "world/object.h"

// A structure that contains itself is cut off at these.
enum { MAX_DEPTH = 64, MAX_VALUES = 4000000 };

mrb_value rg_rb_from_json(mrb_state *mrb, const json_t *value) {
    if (json_is_string(value)) return mrb_str_new(mrb, json_string_value(value), json_string_length(value));
    if (json_is_integer(value)) return mrb_int_value(mrb, json_integer_value(value));
    if (json_is_real(value)) return mrb_float_value(mrb, json_real_value(value));
    if (json_is_boolean(value)) return mrb_bool_value(json_is_true(value));
    if (!json_is_array(value) && !json_is_object(value)) return mrb_nil_value();

    mrb_value result = json_is_array(value) ? mrb_ary_new(mrb) : mrb_hash_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    size_t index;
    const char *key;
    json_t *item;
    json_array_foreach (value, index, item) {
        mrb_ary_push(mrb, result, rg_rb_from_json(mrb, item));
        mrb_gc_arena_restore(mrb, mark);
    }
    json_object_foreach ((json_t *)value, key, item) {
        mrb_hash_set(mrb, result, mrb_symbol_value(mrb_intern_cstr(mrb, key)), rg_rb_from_json(mrb, item));
        mrb_gc_arena_restore(mrb, mark);
    }
    return result;
}

static mrb_value make_text(mrb_state *mrb, void *text) {
    return mrb_str_new_cstr(mrb, text);
}

static mrb_value make_texts(mrb_state *mrb, void *texts) {
    mrb_value list = mrb_ary_new(mrb);
    RG_EACH (text, *(RgTexts *)texts) mrb_ary_push(mrb, list, mrb_str_new_cstr(mrb, *text));
    return list;
}

static mrb_value make_json(mrb_state *mrb, void *value) {
    return rg_rb_from_json(mrb, value);
}

static mrb_value unless_failed(mrb_state *mrb, mrb_value result, bool failed) {
    if (failed) mrb_exc_raise(mrb, result);
    return result;
}

mrb_value rg_rb_take_text(mrb_state *mrb, char *text) {
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, make_text, text, &failed);
    free(text);
    return unless_failed(mrb, result, failed);
}

mrb_value rg_rb_take_texts(mrb_state *mrb, RgTexts *texts) {
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, make_texts, texts, &failed);
    rg_texts_free(texts);
    return unless_failed(mrb, result, failed);
}

mrb_value rg_rb_take_json(mrb_state *mrb, json_t *value) {
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, make_json, value, &failed);
    json_decref(value);
    return unless_failed(mrb, result, failed);
}

// Ruby's floats drop their last two bits. This gives back 0.1 for what would be written as 0.09999999999999998.
static json_t *number_to_json(double number) {
    if (!isfinite(number)) return json_null();
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", number);
    double shortest = strtod(digits, NULL);
    return json_real(fabs(shortest - number) <= fabs(number) * 0x1p-50 ? shortest : number);
}

static json_t *numbers_to_json(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, number_to_json(numbers[i]));
    return list;
}

// Ruby's strings are bytes, and JSON's must be UTF-8.
static json_t *bytes_to_json(const char *bytes, size_t size) {
    json_t *text = json_stringn(bytes, size);
    if (text) return text;
    char *copy = rg_format("%.*s", (int)size, bytes), *escaped = rg_alloc(size * 4 + 1, 1);
    rg_text_escape(escaped, size * 4 + 1, copy);
    text = json_string(escaped);
    free(escaped);
    free(copy);
    return text;
}

static json_t *symbol_to_json(mrb_state *mrb, mrb_sym symbol) {
    mrb_int size = 0;
    const char *name = mrb_sym_name_len(mrb, symbol, &size);
    return bytes_to_json(name, (size_t)size);
}

static json_t *engine_value_to_json(const RgScript *script, mrb_value value) {
    const RgPoint *point = rg_rb_inline_peek(value, script->vector3);
    const float *rotation = rg_rb_inline_peek(value, script->quaternion);
    const float *color = rg_rb_inline_peek(value, script->color);
    const RgObject *object = rg_object_get(script->host.world, rg_rb_peek_object(value));
    if (point) return numbers_to_json((double[]){point->x, point->y, point->z}, 3);
    if (rotation) return numbers_to_json((double[]){rotation[0], rotation[1], rotation[2], rotation[3]}, 4);
    if (color) return numbers_to_json((double[]){color[0], color[1], color[2], color[3]}, color[3] == 1 ? 3 : 4);
    return object ? bytes_to_json(object->name, strlen(object->name)) : json_null();
}

typedef struct {
    json_t *object; // That the entries of a Hash are being added to.
    int depth, *values_left;
} Walk;

static json_t *to_json(mrb_state *mrb, mrb_value value, Walk walk);

static int add_entry(mrb_state *mrb, mrb_value key, mrb_value value, void *user) {
    const Walk *walk = user;
    json_t *name = to_json(mrb, key, *walk);
    char *written = json_is_string(name) ? rg_copy_text(json_string_value(name)) : json_dumps(name, JSON_ENCODE_ANY);
    json_object_set_new(walk->object, written, to_json(mrb, value, *walk));
    free(written);
    json_decref(name);
    return 0;
}

static json_t *to_json(mrb_state *mrb, mrb_value value, Walk walk) {
    if (walk.depth++ > MAX_DEPTH || *walk.values_left == 0) return json_null();
    --*walk.values_left;
    switch (mrb_type(value)) {
    case MRB_TT_FALSE: return mrb_nil_p(value) ? json_null() : json_false();
    case MRB_TT_TRUE: return json_true();
    case MRB_TT_INTEGER: return json_integer(mrb_integer(value));
    case MRB_TT_FLOAT: return number_to_json(mrb_float(value));
    case MRB_TT_STRING: return bytes_to_json(RSTRING_PTR(value), (size_t)RSTRING_LEN(value));
    case MRB_TT_SYMBOL: return symbol_to_json(mrb, mrb_symbol(value));
    case MRB_TT_ARRAY: {
        json_t *list = json_array();
        for (mrb_int i = 0; i < RARRAY_LEN(value); i++)
            json_array_append_new(list, to_json(mrb, mrb_ary_entry(value, i), walk));
        return list;
    }
    case MRB_TT_HASH:
        walk.object = json_object();
        mrb_hash_foreach(mrb, mrb_hash_ptr(value), add_entry, &walk);
        return walk.object;
    default: return engine_value_to_json(rg_rb_script(mrb), value);
    }
}

json_t *rg_rb_to_json(mrb_state *mrb, mrb_value value) {
    int values_left = MAX_VALUES;
    return to_json(mrb, value, (Walk){.values_left = &values_left});
}

json_t *rg_rb_to_setting(mrb_state *mrb, mrb_value value) {
    const float *color = rg_rb_inline_peek(value, rg_rb_script(mrb)->color);
    if (!color) return rg_rb_to_json(mrb, value);
    return numbers_to_json((double[]){fminf(color[0], 1), fminf(color[1], 1), fminf(color[2], 1)}, 3);
}
