// Compiled GLSL.
#pragma once
#include "gpu/gpu.h"

typedef struct {
    uint32_t id; // 0 is none.
} RgProgram;

// The last two are halves that a pipeline joins, so that each can serve with several of the other.
typedef enum { RG_PROGRAM_WHOLE, RG_PROGRAM_COMPUTE, RG_PROGRAM_VERTEX, RG_PROGRAM_FRAGMENT } RgProgramKind;

// One source holds every stage, and each is compiled with its name defined: VERTEX, FRAGMENT or COMPUTE.
// On failure it returns none and sets `*log`, which the caller frees, to the compiler's own words.
RgProgram rg_program_create(const char *source, RgProgramKind kind, char **log);
void rg_program_destroy(RgGpu *gpu, RgProgram *program);

// A float, int or bool uniform, or a vector of them, that is outside any block.
typedef struct {
    char name[64];
    int location, width;
    bool whole;       // Int or bool.
    float initial[4]; // As the source sets it, or 0.
} RgUniform;

int rg_program_uniform_count(RgProgram program);
// Call it before any is set. Returns false for a uniform of another kind.
bool rg_program_uniform(RgProgram program, int index, RgUniform *out);
void rg_program_set(RgProgram program, const RgUniform *uniform, const float value[4]);
