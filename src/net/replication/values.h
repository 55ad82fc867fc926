// Scripts' values as they travel, in shared fields and in messages. Pure functions.
#pragma once
#include "net/replication/bits.h"

typedef enum {
    RG_WIRE_NIL,
    RG_WIRE_FALSE,
    RG_WIRE_TRUE,
    RG_WIRE_INTEGER,
    RG_WIRE_FLOAT,
    RG_WIRE_TEXT,
    RG_WIRE_VECTOR,
    RG_WIRE_ROTATION,
    RG_WIRE_COLOR,
    RG_WIRE_OBJECT, // `integer` is its address.
    RG_WIRE_PLAYER,
    RG_WIRE_LIST,   // `integer` values follow.
    RG_WIRE_TABLE,  // `integer` keys follow, each with its value.
    RG_WIRE_SYMBOL, // Only a server sends these, since a VM keeps each for ever.
    RG_WIRE_KIND_COUNT
} RgWireKind;

enum { RG_WIRE_DEPTH = 8, RG_MOST_REQUEST_VALUES = 16 };

typedef struct {
    RgWireKind kind;
    int64_t integer;
    double numbers[4]; // Finite.
    RgBlob text;
} RgWireValue;

void rg_wire_put(RgWriter *writer, const RgWireValue *value);
RgWireValue rg_wire_get(RgReader *reader);

// Whether the bytes are exactly one value.
bool rg_wire_is_value(RgBlob blob);
// Whether they are what a client may send: one short list of single values, with only clean text.
bool rg_wire_is_request(RgBlob blob);

// Copies as many whole letters as fit, less control characters, marks that turn text around, and bytes that are not
// UTF-8. Returns the length.
size_t rg_wire_clean_text(char *out, size_t size, RgBlob text);
