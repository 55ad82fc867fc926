// Each NAME_fuzz.c feeds one parser, and is seeded by the files in tests/formats/NAME/. `./dev fuzz` runs them under
// libFuzzer. The tests run them briefly under driver.c, which needs no clang.
#pragma once
#include "game/sim.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// Changes one value of a JSON text, so that the damage gets past the syntax, or else some bytes.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// In a game's folder that is removed at the end. The path lasts until the next call.
const char *fuzz_write(const char *name, const void *data, size_t size);
void fuzz_write_text(const char *name, const char *text);
RgReport *fuzz_report(void); // Keeps and prints nothing.

// The simulation of that game, with its level loaded afresh if that can be done.
RgSim *fuzz_start(void);
void fuzz_finish(RgSim *sim); // Steps it a little.
