#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("scene.glb", data, size);
    fuzz_finish(fuzz_start());
    return 0;
}
