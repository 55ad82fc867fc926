#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write_text("scene.json", "{\"root\": \"a\", \"objects\": {\"a\": {}}}");
    fuzz_write_text("scripts/main_scene.rb",
                    "class MainScene < SceneScript\ndef setup = SaveFiles.__read_slot(:main).inspect\nend");
    fuzz_write("main.save", data, size);
    fuzz_finish(fuzz_start());
    return 0;
}
