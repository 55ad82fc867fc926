#include "script/lossless.h"

#include "script/vm.h"

enum { MAX_DEPTH = 100, MAX_VALUES = 4000000 };

typedef struct {
    mrb_state *mrb;
    mrb_value refused; // Undefined while all is well.
} Encoder;

typedef struct {
    int depth;
    mrb_int values;
    bool too_much;
} Tally;

typedef struct {
    Encoder *encoder;
    json_t *into;
} Entries;

static json_t *encode(Encoder *encoder, mrb_value value);
static void count_value(mrb_state *mrb, mrb_value value, Tally *tally);

static int count_pair(mrb_state *mrb, mrb_value key, mrb_value value, void *user) {
    Tally *tally = user;
    if (!mrb_symbol_p(key)) count_value(mrb, key, tally);
    count_value(mrb, value, tally);
    return tally->too_much;
}

// Encoded, a value takes many times its memory, so all are counted first.
static void count_value(mrb_state *mrb, mrb_value value, Tally *tally) {
    if (mrb_string_p(value)) { // One that is not UTF-8 becomes a list of bytes.
        json_t *text = json_stringn(RSTRING_PTR(value), (size_t)RSTRING_LEN(value));
        tally->values += text ? 0 : RSTRING_LEN(value);
        json_decref(text);
    }
    tally->too_much = tally->too_much || tally->depth == MAX_DEPTH || ++tally->values > MAX_VALUES;
    if (tally->too_much) return;
    tally->depth++;
    if (mrb_hash_p(value)) mrb_hash_foreach(mrb, mrb_hash_ptr(value), count_pair, tally);
    for (mrb_int i = 0; mrb_array_p(value) && i < RARRAY_LEN(value) && !tally->too_much; i++)
        count_value(mrb, mrb_ary_entry(value, i), tally);
    tally->depth--;
}

static json_t *tagged(const char *tag, json_t *contents) {
    return json_pack("{s:o}", tag, contents);
}

static json_t *encode_float(double number) {
    if (isfinite(number)) return json_real(number);
    return tagged("$float", json_string(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf"));
}

static json_t *encode_bytes(const char *bytes, mrb_int size) {
    json_t *text = json_stringn(bytes, (size_t)size);
    if (text) return text;
    json_t *list = json_array();
    for (mrb_int i = 0; i < size; i++) json_array_append_new(list, json_integer((uint8_t)bytes[i]));
    return tagged("$bytes", list);
}

static json_t *encode_numbers(const char *tag, const double *numbers, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) json_array_append_new(list, encode_float(numbers[i]));
    return tagged(tag, list);
}

static json_t *encode_engine_value(Encoder *encoder, mrb_value value) {
    const RgScript *script = rg_rb_script(encoder->mrb);
    const RgPoint *point = rg_rb_inline_peek(value, script->vector3);
    if (point) return encode_numbers("$vector3", (double[]){point->x, point->y, point->z}, 3);
    const float *rotation = rg_rb_inline_peek(value, script->quaternion);
    const float *four = rotation ? rotation : rg_rb_inline_peek(value, script->color);
    if (four)
        return encode_numbers(rotation ? "$quaternion" : "$color", (double[]){four[0], four[1], four[2], four[3]}, 4);
    encoder->refused = value;
    return json_null();
}

// Stops at the first key that is not a plain symbol.
static int add_named_entry(mrb_state *mrb, mrb_value key, mrb_value value, void *user) {
    const Entries *entries = user;
    (void)value;
    mrb_int size = 0;
    const char *name = mrb_symbol_p(key) ? mrb_sym_name_len(mrb, mrb_symbol(key), &size) : NULL;
    if (!name || (size && name[0] == '$') || memchr(name, 0, (size_t)size)) return 1;
    return json_object_setn_new(entries->into, name, (size_t)size, json_null()) != 0;
}

static int add_pair(mrb_state *mrb, mrb_value key, mrb_value value, void *user) {
    const Entries *entries = user;
    if (json_is_array(entries->into)) {
        json_array_append_new(entries->into,
                              json_pack("[o,o]", encode(entries->encoder, key), encode(entries->encoder, value)));
        return 0;
    }
    json_t *encoded = encode(entries->encoder, value); // First, as it may reuse the buffer of a short symbol's name.
    mrb_int size = 0;
    const char *name = mrb_sym_name_len(mrb, mrb_symbol(key), &size);
    json_object_setn_new(entries->into, name, (size_t)size, encoded);
    return 0;
}

static json_t *encode_hash(Encoder *encoder, mrb_value hash) {
    Entries entries = {encoder, json_object()};
    mrb_hash_foreach(encoder->mrb, mrb_hash_ptr(hash), add_named_entry, &entries);
    bool named = json_object_size(entries.into) == (size_t)mrb_hash_size(encoder->mrb, hash);
    if (!named) {
        json_decref(entries.into);
        entries.into = json_array();
    }
    mrb_hash_foreach(encoder->mrb, mrb_hash_ptr(hash), add_pair, &entries);
    return named ? entries.into : tagged("$hash", entries.into);
}

static json_t *encode(Encoder *encoder, mrb_value value) {
    switch (mrb_type(value)) {
    case MRB_TT_FALSE: return mrb_nil_p(value) ? json_null() : json_false();
    case MRB_TT_TRUE: return json_true();
    case MRB_TT_INTEGER: return json_integer(mrb_integer(value));
    case MRB_TT_FLOAT: return encode_float(mrb_float(value));
    case MRB_TT_STRING: return encode_bytes(RSTRING_PTR(value), RSTRING_LEN(value));
    case MRB_TT_SYMBOL: {
        mrb_int size = 0;
        const char *name = mrb_sym_name_len(encoder->mrb, mrb_symbol(value), &size);
        return tagged("$symbol", encode_bytes(name, size));
    }
    case MRB_TT_ARRAY: {
        json_t *list = json_array();
        for (mrb_int i = 0; i < RARRAY_LEN(value); i++)
            json_array_append_new(list, encode(encoder, mrb_ary_entry(value, i)));
        return list;
    }
    case MRB_TT_HASH: return encode_hash(encoder, value);
    default: return encode_engine_value(encoder, value);
    }
}

json_t *rg_rb_to_lossless(mrb_state *mrb, mrb_value value) {
    Tally tally = {0};
    count_value(mrb, value, &tally);
    if (tally.too_much)
        mrb_raisef(mrb, E_ARGUMENT_ERROR,
                   "the data is over %d deep or has over %d values; look for a part that holds itself", MAX_DEPTH,
                   MAX_VALUES);
    Encoder encoder = {mrb, .refused = mrb_undef_value()};
    json_t *encoded = encode(&encoder, value);
    if (mrb_undef_p(encoder.refused)) return encoded;
    json_decref(encoded);
    mrb_raisef(mrb, E_TYPE_ERROR,
               "a %T cannot be saved; save numbers, strings, symbols, vectors, rotations, colors, arrays and hashes",
               encoder.refused);
}

static mrb_value decode_tagged(mrb_state *mrb, const char *tag, const json_t *contents) {
    if (strcmp(tag, "$float") == 0 && json_is_string(contents))
        return mrb_float_value(mrb, strtod(json_string_value(contents), NULL));
    mrb_value parts = rg_rb_from_lossless(mrb, contents);
    if (strcmp(tag, "$symbol") == 0) return mrb_funcall(mrb, parts, "to_sym", 0);
    if (strcmp(tag, "$hash") == 0) return mrb_funcall(mrb, parts, "to_h", 0);
    if (strcmp(tag, "$bytes") == 0) return mrb_funcall(mrb, parts, "pack", 1, mrb_str_new_lit(mrb, "C*"));
    // From the file's own numbers, which have two more bits than Ruby's.
    double n[4];
    for (size_t i = 0; i < RG_COUNT(n); i++) {
        const json_t *item = json_array_get(contents, i);
        n[i] = !item || json_is_number(item) ? json_number_value(item) : mrb_as_float(mrb, mrb_ary_entry(parts, i));
    }
    size_t count = json_array_size(contents);
    if (strcmp(tag, "$vector3") == 0 && count == 3) return rg_rb_point(mrb, rg_point(n[0], n[1], n[2]));
    if (strcmp(tag, "$quaternion") == 0 && count == 4) return rg_rb_quat(mrb, rg_quat(n[0], n[1], n[2], n[3]));
    if (strcmp(tag, "$color") == 0 && count == 4) return rg_rb_color(mrb, (RgVec4){{n[0], n[1], n[2], n[3]}});
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "\"%s\" is not a kind of saved value, or has the wrong parts", tag);
}

mrb_value rg_rb_from_lossless(mrb_state *mrb, const json_t *value) {
    if (!json_is_array(value) && !json_is_object(value)) return rg_rb_from_json(mrb, value);
    mrb_value result = json_is_array(value) ? mrb_ary_new(mrb) : mrb_hash_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    size_t index;
    const char *key;
    json_t *item;
    json_array_foreach (value, index, item) {
        mrb_ary_push(mrb, result, rg_rb_from_lossless(mrb, item));
        mrb_gc_arena_restore(mrb, mark);
    }
    json_object_foreach ((json_t *)value, key, item) {
        if (key[0] == '$') return decode_tagged(mrb, key, item);
        mrb_hash_set(mrb, result, mrb_symbol_value(mrb_intern_cstr(mrb, key)), rg_rb_from_lossless(mrb, item));
        mrb_gc_arena_restore(mrb, mark);
    }
    return result;
}
