#include "asset/gzip.h"

#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, SMALLEST_FILE = 18 };

bool rg_is_gzip(RgBytes file) {
    return file.size >= SMALLEST_FILE && file.data[0] == 0x1f && file.data[1] == 0x8b;
}

RgBytes rg_gzip_pack(RgBytes plain) {
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        rg_out_of_memory(plain.size, 1);
    stream.avail_out = (uInt)deflateBound(&stream, plain.size);
    uint8_t *packed = stream.next_out = rg_alloc(stream.avail_out + 1, 1);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return (RgBytes){packed, stream.total_out};
}

bool rg_gzip_unpack(RgBytes packed, RgWhere where, RgBytes *out, RgError *err) {
    const uint8_t *end = packed.data + packed.size - 4;
    uint32_t size = end[0] | end[1] << 8 | end[2] << 16 | (uint32_t)end[3] << 24;
    if (size > RG_MAX_GZIP_BYTES || packed.size > RG_MAX_GZIP_BYTES)
        return rg_fail(err, where, "is packed by gzip, and is cut off or holds over %d MB; copy it again, or unpack it",
                       RG_MAX_GZIP_BYTES >> 20);
    uint8_t *plain = rg_alloc(size + 1, 1);
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size, .next_out = plain, .avail_out = size};
    bool whole = inflateInit2(&stream, GZIP_WINDOW) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (whole) *out = (RgBytes){plain, stream.total_out};
    else free(plain);
    return whole || rg_fail(err, where, "is packed by gzip, and is damaged; export or copy it again");
}
