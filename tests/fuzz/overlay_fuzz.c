#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write_text("scene.gltf",
                    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 3, 4]}], \"nodes\": ["
                    "{\"name\": \"Bridge\", \"children\": [1, 2]}, {\"name\": \"Plank\"},"
                    "{\"name\": \"Plank\"}, {\"name\": \"Sign\"}, {\"name\": \"Old Tree\"}]}");
    fuzz_write_text("scene.json", "{}");
    RgSim *sim = fuzz_start();
    rg_sim_reload_scenes(sim, fuzz_write("scene.json", data, size));
    fuzz_finish(sim);
    return 0;
}
