#include "render/shaders.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"

extern const RgEmbeddedFile rg_shader_files[];

// Copies a file with its includes. Each is guarded, so that including one twice is harmless.
static void expand(FILE *out, const char *file, const char *game) {
    static const char directive[] = "#include \"";
    const RgEmbeddedFile *found = rg_embedded_find(rg_shader_files, file);
    assert(found);
    int stem = (int)strcspn(file, ".");
    fprintf(out, "#ifndef RG_FILE_%.*s\n#define RG_FILE_%.*s\n", stem, file, stem, file);
    const char *rest = found->data;
    for (const char *at; (at = strstr(rest, directive));) {
        char name[64];
        fwrite(rest, 1, (size_t)(at - rest), out);
        at += strlen(directive);
        rest = at + strcspn(at, "\"") + 1;
        snprintf(name, sizeof name, "%.*s", (int)(rest - at - 1), at);
        if (strcmp(name, "game") == 0) fputs(game, out);
        else expand(out, name, game);
    }
    fprintf(out, "%s#endif\n", rest);
}

RgProgram rg_shader_compile(const char *file, RgProgramKind kind, const char *defines, const char *game, char **log) {
    char *source;
    size_t size;
    FILE *out = open_memstream(&source, &size);
    if (!out) rg_out_of_memory(1, BUFSIZ);
    fputs(defines, out);
    expand(out, file, game);
    fclose(out);
    RgProgram program = rg_program_create(source, kind, log);
    free(source);
    return program;
}

void rg_shader_give_up(const char *file, const char *log) {
    fprintf(stderr, "redgem: the graphics driver refused the engine's shader %s; update the driver.\n%s\n", file, log);
    _Exit(1);
}

RgProgram rg_shader(RgShaders *shaders, const char *file, RgProgramKind kind, const char *defines) {
    uint64_t key = rg_hash_text(rg_hash_text(0, file), defines), id;
    if (rg_map_get(&shaders->by_key, key, &id)) return (RgProgram){(uint32_t)id};
    char *log = NULL;
    RgProgram program = rg_shader_compile(file, kind, defines, "", &log);
    if (!program.id) rg_shader_give_up(file, log);
    rg_map_set(&shaders->by_key, key, program.id);
    RG_PUSH(shaders->programs, program);
    return program;
}

void rg_shader_cover(RgShaders *shaders, const char *file, const char *defines, RgPipeline pipeline) {
    pipeline.program = rg_shader(shaders, "screen.glsl", RG_PROGRAM_VERTEX, "");
    pipeline.fragment = rg_shader(shaders, file, RG_PROGRAM_FRAGMENT, defines);
    rg_gpu_use(shaders->gpu, &pipeline);
    rg_gpu_draw(shaders->gpu, &(RgDraw){.count = 3});
}

void rg_shaders_free(RgShaders *shaders) {
    RG_EACH (program, shaders->programs) rg_program_destroy(shaders->gpu, program);
    free(shaders->programs.items);
    rg_map_free(&shaders->by_key);
}
