#include "net/replication/quantize.h"

enum { HEADING_BITS = 12, PART_BITS = 14, PART_MIDDLE = (1 << (PART_BITS - 1)) - 1 };

RgGridPoint rg_grid_from_point(RgPoint point) {
    return (RgGridPoint){{(int32_t)rg_quantize(point.x, RG_GRID_PER_METER, RG_GRID_REACH),
                          (int32_t)rg_quantize(point.y, RG_GRID_PER_METER, RG_GRID_REACH),
                          (int32_t)rg_quantize(point.z, RG_GRID_PER_METER, RG_GRID_REACH)}};
}

RgPoint rg_grid_to_point(RgGridPoint grid) {
    double meters = 1.0 / RG_GRID_PER_METER;
    return rg_point(grid.at[0] * meters, grid.at[1] * meters, grid.at[2] * meters);
}

// The lowest bit tells the two forms apart. The longer leaves out the largest part, which the other three imply.
RgPackedRotation rg_rotation_pack(RgQuat rotation) {
    if (fabsf(rotation.x) + fabsf(rotation.z) < 1e-4F) {
        long heading = lroundf(atan2f(rotation.y, rotation.w) / GLM_PIf * (1 << HEADING_BITS));
        return ((uint64_t)heading & ((1U << HEADING_BITS) - 1)) << 1;
    }
    int largest = 0;
    for (int i = 1; i < 4; i++)
        if (fabsf(rotation.raw[i]) > fabsf(rotation.raw[largest])) largest = i;
    double scale = copysign(M_SQRT2 * PART_MIDDLE, rotation.raw[largest]);
    RgPackedRotation packed = 1 | (uint64_t)largest << 1;
    for (int i = 0, shift = 3; i < 4; i++) {
        if (i == largest) continue;
        packed |= (uint64_t)(rg_quantize(rotation.raw[i], scale, PART_MIDDLE) + PART_MIDDLE) << shift;
        shift += PART_BITS;
    }
    return packed;
}

RgQuat rg_rotation_unpack(RgPackedRotation packed) {
    if (!(packed & 1)) {
        float half = (float)(packed >> 1) * GLM_PIf / (1 << HEADING_BITS);
        return rg_quat(0, sinf(half), 0, cosf(half));
    }
    RgQuat rotation = {0};
    int largest = (int)(packed >> 1 & 3);
    float left = 1;
    for (int i = 0, shift = 3; i < 4; i++) {
        if (i == largest) continue;
        rotation.raw[i] =
            (float)(((int)(packed >> shift & ((1U << PART_BITS) - 1)) - PART_MIDDLE) / (M_SQRT2 * PART_MIDDLE));
        left -= rotation.raw[i] * rotation.raw[i];
        shift += PART_BITS;
    }
    rotation.raw[largest] = sqrtf(fmaxf(left, 0));
    return glms_quat_normalize(rotation);
}

void rg_put_rotation(RgWriter *writer, RgPackedRotation packed) {
    rg_put(writer, packed, 1 + (packed & 1 ? 2 + 3 * PART_BITS : HEADING_BITS));
}

RgPackedRotation rg_get_rotation(RgReader *reader) {
    uint64_t whole = rg_get(reader, 1);
    return whole | rg_get(reader, whole ? 2 + 3 * PART_BITS : HEADING_BITS) << 1;
}
