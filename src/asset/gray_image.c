#include "asset/gray_image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>

#include "base/file.h"

// Places in a PNG file's first chunk.
enum { HEADER_START = 12, BIT_DEPTH = 24, COLOR_TYPE = 25, HEADER_CHECKSUM = 29 };

bool rg_gray_image_decode(const RgImageSource *source, int max_side, RgGrayImage *out, RgError *err) {
    *out = (RgGrayImage){0};
    if (!rg_image_check(source, max_side, err)) return false;
    if (source->data[0] == 0x89 && stbi_is_16_bit_from_memory(source->data, (int)source->size)) {
        out->pixels = stbi_load_16_from_memory(source->data, (int)source->size, &out->width, &out->height, NULL, 1);
        return out->pixels ||
               rg_fail(err, (RgWhere){.file = source->name}, "the picture is cut off or corrupt; save it again");
    }
    RgImage image;
    if (!rg_image_decode(source, max_side, &image, err)) return false;
    size_t count = (size_t)image.width * (size_t)image.height;
    *out = (RgGrayImage){image.width, image.height, RG_NEW(uint16_t, count), .coarse = true};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *color = image.pixels + 4 * i;
        out->pixels[i] = (uint16_t)((color[0] * 77 + color[1] * 150 + color[2] * 29) * 257 >> 8); // stb's weights.
    }
    free(image.pixels);
    return true;
}

typedef struct {
    const char *path;
    RgError *err;
    bool written;
} PngTarget;

static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? 0xedb88320U : 0);
    }
    return ~sum;
}

// stb writes only 8 bits a channel. Two such channels are filtered and packed exactly as one of 16 bits is, so only the
// header has to change.
static void write_as_one_channel(void *user, void *data, int size) {
    PngTarget *target = user;
    uint8_t *file = data;
    file[BIT_DEPTH] = 16;
    file[COLOR_TYPE] = 0;
    uint32_t sum = checksum(file + HEADER_START, HEADER_CHECKSUM - HEADER_START);
    for (int i = 0; i < 4; i++) file[HEADER_CHECKSUM + i] = (uint8_t)(sum >> (24 - 8 * i));
    target->written = rg_file_write(target->path, file, (size_t)size, target->err);
}

bool rg_gray_image_write_png(const RgGrayImage *image, const char *path, RgError *err) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *bytes = rg_alloc(count, 2);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = (uint8_t)(image->pixels[i] >> 8);
        bytes[2 * i + 1] = (uint8_t)image->pixels[i];
    }
    PngTarget target = {.path = path, .err = err};
    if (!stbi_write_png_to_func(write_as_one_channel, &target, image->width, image->height, 2, bytes, 0))
        rg_fail(err, (RgWhere){.file = path}, "the picture is too large to encode; choose a smaller size");
    free(bytes);
    return target.written;
}
