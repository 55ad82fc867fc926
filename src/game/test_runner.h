// Runs a game's Ruby tests, each in a simulation of its own.
#pragma once
#include <stdio.h>

#include "game/game.h"

typedef struct {
    const char *only;        // Run only the tests whose name or file contains this. May be NULL.
    const char *screenshots; // The folder for them. NULL is tests/screenshots in the game.
    const char *gpu;         // As --gpu. May be NULL.
    int width, height;       // 0 leaves them to the game.
    FILE *output;            // Takes a line for each test, and what scripts print.
    FILE *backtraces;        // May be NULL.
} RgTestOptions;

typedef struct {
    int passed, failed;
} RgTestTally;

// Why a test failed goes to `report`. A file that cannot be loaded counts as one failure.
RgTestTally rg_run_tests(const RgGame *game, const RgTestOptions *options, RgReport *report);
