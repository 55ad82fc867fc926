#include "base/file.h"
#include "fuzz.h"
#include "world/baked_light.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < sizeof(uint64_t)) return 0;
    uint8_t *file = memcpy(rg_alloc(size, 1), data, size);
    uint64_t checksum = rg_hash_bytes(0, file, size - sizeof checksum); // Or no damage would get past it.
    memcpy(file + size - sizeof checksum, &checksum, sizeof checksum);
    RgBakedLight *light = rg_baked_light_read(fuzz_write("scene.light", file, size), &(RgError){0});
    for (int step = -1; light && step <= 9; step++)
        if (rg_brick_at(light, glms_vec3_scale(rg_baked_light_extent(light), (float)step / 8)) >= light->bricks.count)
            abort();
    rg_baked_light_free(light);
    free(file);
    return 0;
}
