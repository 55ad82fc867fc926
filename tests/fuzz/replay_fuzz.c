#include "fuzz.h"
#include "game/recording.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RgReplay replay = {0};
    if (rg_replay_read(&replay, fuzz_write("play.replay", data, size), &(RgError){0})) rg_replay_input(&replay, 1);
    rg_replay_free(&replay);
    return 0;
}
