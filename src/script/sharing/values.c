// Ruby values to and from the form in net/replication/values.h.
#include "net/replication/values.h"

#include "script/sharing/internal.h"

typedef struct {
    mrb_state *mrb;
    RgWriter *writer;
    int depth;
    const char *fault;
} Encoder;

static void encode(Encoder *encoder, mrb_value value);

static int encode_pair(mrb_state *mrb, mrb_value key, mrb_value value, void *encoder) {
    (void)mrb;
    encode(encoder, key);
    encode(encoder, value);
    return 0;
}

static RgWireValue describe_object(RgScript *script, RgObjectId id) {
    const RgSharing *sharing = script->host.sharing;
    uint64_t address = (uint64_t)id.generation << 32 | id.slot; // Alone, a message goes no further than this world.
    bool known = rg_script_is_alive(script, id) && (!sharing || sharing->address_of(sharing->user, id, &address));
    return known ? (RgWireValue){RG_WIRE_OBJECT, (int64_t)address} : (RgWireValue){RG_WIRE_NIL};
}

static RgWireValue describe_engine_value(Encoder *encoder, mrb_value value) {
    mrb_state *mrb = encoder->mrb;
    RgScript *script = rg_rb_script(mrb);
    const RgPoint *point = rg_rb_inline_peek(value, script->vector3);
    if (point) return (RgWireValue){RG_WIRE_VECTOR, .numbers = {point->x, point->y, point->z}};
    const float *rotation = rg_rb_inline_peek(value, script->quaternion);
    const float *four = rotation ? rotation : rg_rb_inline_peek(value, script->color);
    if (four)
        return (RgWireValue){rotation ? RG_WIRE_ROTATION : RG_WIRE_COLOR,
                             .numbers = {four[0], four[1], four[2], four[3]}};
    if (mrb_obj_class(mrb, value) == script->game_object) return describe_object(script, rg_rb_peek_object(value));
    mrb_value player = mrb_object_p(value) ? mrb_iv_get(mrb, value, mrb_intern_lit(mrb, "@__player")) : mrb_nil_value();
    if (mrb_integer_p(player)) return (RgWireValue){RG_WIRE_PLAYER, mrb_integer(player)};
    encoder->fault = "is not plain data; use numbers, strings, symbols, vectors, rotations, colors, game objects, "
                     "players, arrays and hashes";
    return (RgWireValue){0};
}

static RgWireValue describe(Encoder *encoder, mrb_value value) {
    switch (mrb_type(value)) {
    case MRB_TT_FALSE: return (RgWireValue){mrb_nil_p(value) ? RG_WIRE_NIL : RG_WIRE_FALSE};
    case MRB_TT_TRUE: return (RgWireValue){RG_WIRE_TRUE};
    case MRB_TT_INTEGER: return (RgWireValue){RG_WIRE_INTEGER, mrb_integer(value)};
    case MRB_TT_FLOAT: return (RgWireValue){RG_WIRE_FLOAT, .numbers = {mrb_float(value)}};
    case MRB_TT_STRING:
        return (RgWireValue){RG_WIRE_TEXT, .text = {(uint8_t *)RSTRING_PTR(value), (size_t)RSTRING_LEN(value)}};
    case MRB_TT_SYMBOL:
        return (RgWireValue){RG_WIRE_SYMBOL,
                             .text = rg_blob_of_text(mrb_sym_name_len(encoder->mrb, mrb_symbol(value), NULL))};
    case MRB_TT_ARRAY: return (RgWireValue){RG_WIRE_LIST, RARRAY_LEN(value)};
    case MRB_TT_HASH: return (RgWireValue){RG_WIRE_TABLE, mrb_hash_size(encoder->mrb, value)};
    default: return describe_engine_value(encoder, value);
    }
}

static void encode(Encoder *encoder, mrb_value value) {
    if (encoder->fault || encoder->writer->overflowed) return;
    RgWireValue described = describe(encoder, value);
    for (int i = 0; i < 4; i++)
        if (!isfinite(described.numbers[i])) encoder->fault = "holds NaN or infinity; use finite numbers";
    rg_wire_put(encoder->writer, &described);
    if ((described.kind != RG_WIRE_LIST && described.kind != RG_WIRE_TABLE) || !described.integer) return;
    if (encoder->depth++ == RG_WIRE_DEPTH) encoder->fault = "nests over 8 deep; flatten it";
    if (described.kind == RG_WIRE_TABLE) mrb_hash_foreach(encoder->mrb, mrb_hash_ptr(value), encode_pair, encoder);
    else
        for (mrb_int i = 0; i < RARRAY_LEN(value); i++) encode(encoder, mrb_ary_entry(value, i));
    encoder->depth--;
}

const char *rg_rb_to_wire(mrb_state *mrb, RgWriter *writer, mrb_value value) {
    Encoder encoder = {mrb, writer};
    encode(&encoder, value);
    return encoder.fault ? encoder.fault : writer->overflowed ? "is too large; share less, or in several events" : NULL;
}

static mrb_value decode_object(mrb_state *mrb, uint64_t address, bool *incomplete) {
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    RgObjectId id = sharing ? sharing->object_at(sharing->user, address)
                            : (RgObjectId){(uint32_t)address, (uint32_t)(address >> 32)};
    bool here = rg_script_is_alive(rg_rb_script(mrb), id);
    *incomplete |= !here;
    return here ? rg_rb_object(mrb, id) : mrb_nil_value();
}

static mrb_value decode(mrb_state *mrb, RgReader *reader, bool *incomplete) {
    RgWireValue value = rg_wire_get(reader);
    const double *n = value.numbers;
    mrb_value result = mrb_nil_value();
    switch (value.kind) {
    case RG_WIRE_FALSE:
    case RG_WIRE_TRUE: return mrb_bool_value(value.kind == RG_WIRE_TRUE);
    case RG_WIRE_INTEGER: return mrb_int_value(mrb, value.integer);
    case RG_WIRE_FLOAT: return mrb_float_value(mrb, n[0]);
    case RG_WIRE_TEXT: return mrb_str_new(mrb, (const char *)value.text.bytes, (mrb_int)value.text.size);
    case RG_WIRE_SYMBOL: return mrb_symbol_value(mrb_intern(mrb, (const char *)value.text.bytes, value.text.size));
    case RG_WIRE_VECTOR: return rg_rb_point(mrb, rg_point(n[0], n[1], n[2]));
    case RG_WIRE_ROTATION: return rg_rb_quat(mrb, rg_quat(n[0], n[1], n[2], n[3]));
    case RG_WIRE_COLOR: return rg_rb_color(mrb, (RgVec4){{n[0], n[1], n[2], n[3]}});
    case RG_WIRE_OBJECT: return decode_object(mrb, (uint64_t)value.integer, incomplete);
    case RG_WIRE_PLAYER:
        result = mrb_funcall(mrb, rg_rb_network(mrb), "__find", 1, mrb_int_value(mrb, value.integer));
        *incomplete |= mrb_nil_p(result);
        return result;
    case RG_WIRE_LIST:
        result = mrb_ary_new(mrb);
        for (int64_t i = 0; i < value.integer; i++) mrb_ary_push(mrb, result, decode(mrb, reader, incomplete));
        return result;
    case RG_WIRE_TABLE:
        result = mrb_hash_new(mrb);
        for (int64_t i = 0; i < value.integer; i++) {
            mrb_value key = decode(mrb, reader, incomplete);
            mrb_hash_set(mrb, result, key, decode(mrb, reader, incomplete));
        }
        return result;
    default: return result;
    }
}

mrb_value rg_rb_from_wire(mrb_state *mrb, RgBlob blob, bool *incomplete) {
    return decode(mrb, &(RgReader){blob.bytes, blob.size}, incomplete);
}
