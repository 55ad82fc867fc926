// The programs made from shaders/, each compiled when first asked for.
#pragma once
#include "base/array.h"
#include "gpu/draw.h"

typedef struct {
    RgGpu *gpu;
    RgMap by_key;
    RG_ARRAY(RgProgram) programs;
} RgShaders;

// `defines` is GLSL, such as "#define FOG 1\n". The engine's own shaders must compile: it exits if one does not.
RgProgram rg_shader(RgShaders *shaders, const char *file, RgProgramKind kind, const char *defines);
// Covers the target with a fragment shader that includes screen.glsl.
void rg_shader_cover(RgShaders *shaders, const char *file, const char *defines, RgPipeline pipeline);
// For a caller that keeps the program itself. `game` is what `#include "game"` stands for.
RgProgram rg_shader_compile(const char *file, RgProgramKind kind, const char *defines, const char *game, char **log);
void rg_shaders_free(RgShaders *shaders);
_Noreturn void rg_shader_give_up(const char *file, const char *log);
