// Draco's mesh decoder, behind C.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RgDraco RgDraco;

typedef struct {
    uint32_t vertices, triangles;
} RgDracoSize;

// What the stream's header claims, which is what decoding will allocate for. False if it is not a Draco 2.2 mesh.
bool rg_draco_peek(const uint8_t *data, size_t size, RgDracoSize *out);
RgDraco *rg_draco_decode(const uint8_t *data, size_t size); // NULL if it is corrupt.
void rg_draco_free(RgDraco *draco);                         // Ignores NULL.

RgDracoSize rg_draco_size(const RgDraco *draco);
void rg_draco_copy_indices(const RgDraco *draco, uint32_t *out);
// Writes `width` numbers a vertex, with integers not normalised. False if there is no such attribute.
bool rg_draco_copy_attribute(const RgDraco *draco, uint32_t id, uint32_t width, float *out);

#ifdef __cplusplus
}
#endif
