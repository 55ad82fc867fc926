// Ogg Vorbis files. stb_vorbis trusts its input, so every page's checksum is verified before it sees any.
#include <string.h>

#include "audio/formats.h"
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

// Offsets in a page's header.
enum { FLAGS = 5, FRAMES_SO_FAR = 6, STREAM = 14, NUMBER = 18, CHECKSUM = 22, SEGMENT_COUNT = 26, SEGMENTS = 27 };
enum { LAST_PAGE = 4 };

typedef struct {
    uint32_t of_byte[256];
} ChecksumTable;

static ChecksumTable checksum_table(void) {
    ChecksumTable table;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7U : 0);
        table.of_byte[byte] = sum;
    }
    return table;
}

// 0 unless a whole and unharmed page starts here.
static size_t page_size(const uint8_t *page, size_t left, const ChecksumTable *table) {
    if (left < SEGMENTS || memcmp(page, "OggS", 4) != 0) return 0;
    size_t size = (size_t)SEGMENTS + page[SEGMENT_COUNT];
    if (size > left) return 0;
    for (int i = 0; i < page[SEGMENT_COUNT]; i++) size += page[SEGMENTS + i];
    if (size > left) return 0;
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum << 8 ^ table->of_byte[sum >> 24 ^ (i >= CHECKSUM && i < CHECKSUM + 4 ? 0 : page[i])];
    return sum == rg_little_endian(page + CHECKSUM, 4) ? size : 0;
}

static bool check_pages(RgBytes file, uint64_t *frames, RgWhere where, RgError *err) {
    ChecksumTable table = checksum_table();
    for (size_t at = 0, number = 0;; number++) {
        const uint8_t *page = file.data + at;
        size_t size = page_size(page, file.size - at, &table);
        if (size && memcmp(page + STREAM, file.data + STREAM, 4) != 0)
            return rg_fail(err, where, "holds several streams, as a video does; export the sound alone");
        if (!size || rg_little_endian(page + NUMBER, 4) != number)
            return rg_fail(err, where, "is damaged or cut short at byte %zu; export it again", at);
        *frames = rg_little_endian(page + FRAMES_SO_FAR, 8);
        at += size;
        if (page[FLAGS] & LAST_PAGE) return true;
    }
}

bool rg_ogg_inspect(RgSoundClip *clip, RgWhere where, RgError *err) {
    uint64_t frames = 0;
    if (!check_pages(clip->ogg, &frames, where, err)) return false;
    stb_vorbis *decoder = stb_vorbis_open_memory(clip->ogg.data, (int)clip->ogg.size, NULL, NULL);
    if (!decoder) return rg_fail(err, where, "is an Ogg file but not Vorbis (Opus, perhaps); export it as Ogg Vorbis");
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    stb_vorbis_close(decoder);
    return rg_sound_clip_set_shape(clip, (uint64_t)info.channels, info.sample_rate, frames, where, err);
}
