// Places and rotations as whole numbers, which both ends agree on exactly.
#pragma once
#include "base/math.h"
#include "net/replication/bits.h"

enum { RG_GRID_PER_METER = 256, RG_GRID_REACH = 1000000000 }; // 3,900 km each way.

typedef struct {
    int32_t at[3];
} RgGridPoint;

// A heading alone takes 13 bits, and any other rotation 45.
typedef uint64_t RgPackedRotation;

RgGridPoint rg_grid_from_point(RgPoint point);
RgPoint rg_grid_to_point(RgGridPoint grid);
RgPackedRotation rg_rotation_pack(RgQuat rotation);
RgQuat rg_rotation_unpack(RgPackedRotation packed); // Any bits give a rotation.
void rg_put_rotation(RgWriter *writer, RgPackedRotation packed);
RgPackedRotation rg_get_rotation(RgReader *reader);

// In square meters.
static inline float rg_grid_distance2(RgGridPoint a, RgGridPoint b) {
    float x = (float)(a.at[0] - b.at[0]), y = (float)(a.at[1] - b.at[1]), z = (float)(a.at[2] - b.at[2]);
    return (x * x + y * y + z * z) * (1.0F / (RG_GRID_PER_METER * RG_GRID_PER_METER));
}

static inline int64_t rg_quantize(double value, double per_unit, int64_t farthest) {
    return (int64_t)fmin(fmax(round(value * per_unit), (double)-farthest), (double)farthest);
}
