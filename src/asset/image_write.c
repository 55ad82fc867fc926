#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

#include "asset/image.h"
#include "base/file.h"

typedef struct {
    const char *path;
    RgError *err;
    bool written;
} PngTarget;

// stb hands over the whole file in one call.
static void write_encoded(void *user, void *data, int size) {
    PngTarget *target = user;
    target->written = rg_file_write(target->path, data, (size_t)size, target->err);
}

bool rg_image_write_png(const RgImage *image, const char *path, RgError *err) {
    size_t count = (size_t)image->width * image->height;
    uint8_t *opaque = rg_alloc(count, 3);
    for (size_t i = 0; i < count; i++) memcpy(opaque + i * 3, image->pixels + i * 4, 3);
    PngTarget target = {.path = path, .err = err};
    if (!stbi_write_png_to_func(write_encoded, &target, image->width, image->height, 3, opaque, 0))
        rg_fail(err, (RgWhere){.file = path}, "the picture is too large to encode; choose a smaller size");
    free(opaque);
    return target.written;
}

bool rg_image_write_pfm(const RgLinearImage *image, const char *path, RgError *err) {
    char header[64];
    // A negative scale means little-endian floats.
    size_t header_size = (size_t)snprintf(header, sizeof header, "PF\n%d %d\n-1.0\n", image->width, image->height);
    size_t row_floats = (size_t)image->width * 3, row_size = row_floats * sizeof(float), rows = (size_t)image->height;
    uint8_t *file = memcpy(rg_alloc(header_size + row_size * rows, 1), header, header_size);
    for (size_t y = 0; y < rows; y++) // PFM's rows run from the bottom.
        memcpy(file + header_size + y * row_size, image->pixels + (rows - 1 - y) * row_floats, row_size);
    bool ok = rg_file_write(path, file, header_size + row_size * rows, err);
    free(file);
    return ok;
}
