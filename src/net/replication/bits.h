// Packets as streams of bits, lowest first. Running out of room or of data sets a flag that stays, so that a caller
// checks once, at the end.
#pragma once
#include <string.h>

#include "base/memory.h"

enum { RG_WORDS_FIT = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ }; // Eight bytes can be taken as one number.

typedef struct {
    uint8_t *bytes;
    size_t capacity; // Bytes.
    size_t bits;     // Written so far. Setting it back takes back what followed.
    bool overflowed;
} RgWriter;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t bits;
    bool failed; // Everything then reads as 0.
} RgReader;

static inline uint64_t rg_low_bits(unsigned count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static inline size_t rg_writer_size(const RgWriter *writer) {
    return (writer->bits + 7) / 8;
}

static inline void rg_put(RgWriter *writer, uint64_t value, unsigned count) {
    writer->overflowed |= writer->bits + count > writer->capacity * 8;
    if (RG_WORDS_FIT && !writer->overflowed && count <= 56 && writer->bits / 8 + 8 <= writer->capacity) {
        unsigned used = writer->bits % 8;
        uint64_t kept = used ? writer->bytes[writer->bits / 8] & ((1U << used) - 1) : 0;
        uint64_t word = kept | (value & rg_low_bits(count)) << used;
        memcpy(writer->bytes + writer->bits / 8, &word, sizeof word);
        writer->bits += count;
        return;
    }
    while (count && !writer->overflowed) {
        unsigned used = writer->bits % 8, taken = count < 8 - used ? count : 8 - used;
        uint8_t *byte = &writer->bytes[writer->bits / 8];
        *byte = (uint8_t)((used ? *byte & ((1U << used) - 1) : 0) | (value & rg_low_bits(taken)) << used);
        value >>= taken;
        count -= taken;
        writer->bits += taken;
    }
}

static inline uint64_t rg_get(RgReader *reader, unsigned count) {
    reader->failed |= reader->bits + count > reader->size * 8;
    uint64_t value = 0;
    if (count == 1 && !reader->failed) {
        size_t at = reader->bits++;
        return reader->bytes[at / 8] >> at % 8 & 1;
    }
    if (RG_WORDS_FIT && !reader->failed && count <= 56 && reader->bits / 8 + 8 <= reader->size) {
        memcpy(&value, reader->bytes + reader->bits / 8, sizeof value);
        value = value >> reader->bits % 8 & rg_low_bits(count);
        reader->bits += count;
        return value;
    }
    for (unsigned done = 0; done < count && !reader->failed;) {
        unsigned used = reader->bits % 8, taken = count - done < 8 - used ? count - done : 8 - used;
        value |= (uint64_t)(reader->bytes[reader->bits / 8] >> used & rg_low_bits(taken)) << done;
        done += taken;
        reader->bits += taken;
    }
    return value;
}

static inline bool rg_put_flag(RgWriter *writer, bool flag) {
    rg_put(writer, flag, 1);
    return flag;
}

// An exponential Golomb code: below 2^order a number takes order + 1 bits, and each doubling adds two. Below 2^60.
static inline void rg_put_number(RgWriter *writer, uint64_t number, unsigned order) {
    number += (uint64_t)1 << order;
    unsigned width = 63 - (unsigned)__builtin_clzll(number);
    rg_put(writer, (uint64_t)1 << (width - order), width - order + 1);
    rg_put(writer, number, width);
}

// Fails if it is above `most`.
static inline uint64_t rg_get_number(RgReader *reader, unsigned order, uint64_t most) {
    unsigned width = order;
    while (!rg_get(reader, 1) && !reader->failed) reader->failed = ++width > 60;
    uint64_t number = reader->failed ? 0 : ((uint64_t)1 << width | rg_get(reader, width)) - ((uint64_t)1 << order);
    reader->failed |= number > most;
    return reader->failed ? 0 : number;
}

static inline void rg_put_signed(RgWriter *writer, int64_t number, unsigned order) {
    rg_put_number(writer, number < 0 ? (uint64_t)-number * 2 - 1 : (uint64_t)number * 2, order);
}

static inline int64_t rg_get_signed(RgReader *reader, unsigned order, uint64_t farthest) {
    uint64_t folded = rg_get_number(reader, order, farthest * 2);
    return folded & 1 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2);
}

// Borrowed from a packet or from whoever fills one.
typedef struct {
    const uint8_t *bytes;
    size_t size;
} RgBlob;

// Its size, and then from the next whole byte on its bytes.
static inline void rg_put_blob(RgWriter *writer, RgBlob blob) {
    rg_put_number(writer, blob.size, 2);
    rg_put(writer, 0, (8 - writer->bits % 8) % 8);
    writer->overflowed |= writer->bits / 8 + blob.size > writer->capacity;
    if (writer->overflowed || !blob.size) return;
    memcpy(writer->bytes + writer->bits / 8, blob.bytes, blob.size);
    writer->bits += blob.size * 8;
}

static inline RgBlob rg_get_blob(RgReader *reader, size_t most) {
    size_t size = rg_get_number(reader, 2, most), start = (reader->bits + 7) / 8;
    reader->failed |= start + size > reader->size;
    if (reader->failed) return (RgBlob){0};
    reader->bits = (start + size) * 8;
    return (RgBlob){reader->bytes + start, size};
}

static inline RgBlob rg_blob_of_text(const char *text) {
    return (RgBlob){(const uint8_t *)text, text ? strlen(text) : 0};
}

static inline RgBlob rg_writer_blob(const RgWriter *writer) {
    return (RgBlob){writer->bytes, rg_writer_size(writer)};
}

static inline bool rg_blob_equals(RgBlob a, RgBlob b) {
    return a.size == b.size && (!a.size || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline void rg_put_float(RgWriter *writer, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    rg_put(writer, bits, 32);
}

static inline void rg_put_double(RgWriter *writer, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    rg_put(writer, bits, 64);
}

// These two fail unless the number is finite.
static inline float rg_get_float(RgReader *reader) {
    uint32_t bits = (uint32_t)rg_get(reader, 32);
    float number;
    memcpy(&number, &bits, sizeof number);
    reader->failed |= !__builtin_isfinite(number);
    return reader->failed ? 0 : number;
}

static inline double rg_get_double(RgReader *reader) {
    uint64_t bits = rg_get(reader, 64);
    double number;
    memcpy(&number, &bits, sizeof number);
    reader->failed |= !__builtin_isfinite(number);
    return reader->failed ? 0 : number;
}

// Whether all was well and nothing is left over.
static inline bool rg_reader_is_done(const RgReader *reader) {
    return !reader->failed && (reader->bits + 7) / 8 == reader->size;
}
