// As a level, and then as what a running level is reloaded into.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("scene.json", data, size);
    RgSim *sim = fuzz_start();
    fuzz_write_text("scene.json",
                    "{\"root\": \"street\", \"objects\": {\"street\": {\"children\": [{\"name\": \"Left\"}]}}}");
    rg_sim_reload_scenes(sim, NULL);
    rg_sim_reload_scenes(sim, fuzz_write("scene.json", data, size));
    fuzz_finish(sim);
    return 0;
}
