#include "net/replication/values.h"

#include "base/text.h"

enum { KIND_BITS = 4 };

static int number_count(RgWireKind kind) {
    return kind == RG_WIRE_FLOAT                               ? 1
           : kind == RG_WIRE_VECTOR                            ? 3
           : kind == RG_WIRE_ROTATION || kind == RG_WIRE_COLOR ? 4
                                                               : 0;
}

static bool has_integer(RgWireKind kind) {
    return kind == RG_WIRE_INTEGER || (kind >= RG_WIRE_OBJECT && kind <= RG_WIRE_TABLE);
}

void rg_wire_put(RgWriter *writer, const RgWireValue *value) {
    rg_put(writer, value->kind, KIND_BITS);
    if (value->kind == RG_WIRE_TEXT || value->kind == RG_WIRE_SYMBOL) rg_put_blob(writer, value->text);
    if (has_integer(value->kind)) {
        if (rg_put_flag(writer, value->integer < -INT32_MAX || value->integer > INT32_MAX))
            rg_put(writer, (uint64_t)value->integer, 64);
        else rg_put_signed(writer, value->integer, 4);
    }
    for (int i = 0; i < number_count(value->kind); i++) {
        double number = value->numbers[i];
        if (rg_put_flag(writer, __builtin_fabs(number) > 1e30 || (float)number != number))
            rg_put_double(writer, number);
        else rg_put_float(writer, (float)number);
    }
}

RgWireValue rg_wire_get(RgReader *reader) {
    RgWireValue value = {.kind = (RgWireKind)rg_get(reader, KIND_BITS)};
    reader->failed |= value.kind >= RG_WIRE_KIND_COUNT;
    if (value.kind == RG_WIRE_TEXT || value.kind == RG_WIRE_SYMBOL) value.text = rg_get_blob(reader, reader->size);
    if (has_integer(value.kind))
        value.integer = rg_get(reader, 1) ? (int64_t)rg_get(reader, 64) : rg_get_signed(reader, 4, INT32_MAX);
    for (int i = 0; i < number_count(value.kind); i++)
        value.numbers[i] = rg_get(reader, 1) ? rg_get_double(reader) : rg_get_float(reader);
    if (value.kind == RG_WIRE_LIST || value.kind == RG_WIRE_TABLE)
        reader->failed |= (uint64_t)value.integer > reader->size * 2; // Each takes half a byte or more.
    return reader->failed ? (RgWireValue){0} : value;
}

static void skip_value(RgReader *reader, int depth) {
    RgWireValue value = rg_wire_get(reader);
    int64_t inner = value.kind == RG_WIRE_LIST ? value.integer : value.kind == RG_WIRE_TABLE ? 2 * value.integer : 0;
    reader->failed |= inner && depth == RG_WIRE_DEPTH;
    for (int64_t i = 0; i < inner && !reader->failed; i++) skip_value(reader, depth + 1);
}

bool rg_wire_is_value(RgBlob blob) {
    RgReader reader = {blob.bytes, blob.size};
    skip_value(&reader, 0);
    return rg_reader_is_done(&reader);
}

// How many bytes the first letter takes, and whether it is one to show.
static size_t first_letter(RgBlob text, bool *clean) {
    char letter[5] = {0};
    memcpy(letter, text.bytes, text.size < 4 ? text.size : 4);
    const char *next = letter;
    uint32_t code = rg_text_next_code_point(&next);
    *clean = code >= 0x20 && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
             !(code >= 0x2066 && code <= 0x2069) && code != 0xfffd;
    return next == letter ? 1 : (size_t)(next - letter);
}

size_t rg_wire_clean_text(char *out, size_t size, RgBlob text) {
    size_t used = 0;
    while (text.size) {
        bool clean;
        size_t length = first_letter(text, &clean);
        if (clean && used + length >= size) break;
        if (clean) memcpy(out + used, text.bytes, length);
        used += clean ? length : 0;
        text = (RgBlob){text.bytes + length, text.size - length};
    }
    out[used] = '\0';
    return used;
}

static bool is_clean(RgBlob text) {
    bool clean = true;
    while (text.size && clean) {
        size_t length = first_letter(text, &clean);
        text = (RgBlob){text.bytes + length, text.size - length};
    }
    return clean;
}

bool rg_wire_is_request(RgBlob blob) {
    RgReader reader = {blob.bytes, blob.size};
    RgWireValue list = rg_wire_get(&reader);
    if (list.kind != RG_WIRE_LIST || list.integer > RG_MOST_REQUEST_VALUES) return false;
    for (int64_t i = 0; i < list.integer; i++) {
        RgWireValue value = rg_wire_get(&reader);
        if (value.kind >= RG_WIRE_LIST || !is_clean(value.text)) return false;
        double squares = 0;
        for (int part = 0; part < 4; part++) squares += value.numbers[part] * value.numbers[part];
        // The engine refuses a rotation of no length, and what overflows a float; that would stop the handler.
        if (squares > 1e24 || (value.kind == RG_WIRE_ROTATION && __builtin_fabs(squares - 1) > 0.01)) return false;
    }
    return rg_reader_is_done(&reader);
}
