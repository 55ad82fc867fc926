#include "gpu/internal.h"

enum { LOG_BYTES = 8192 };

static bool attach(GLuint program, GLenum stage, const char *define, const char *source, char *log) {
    GLuint shader = glCreateShader(stage);
    const char *parts[] = {"#version 450 core\n", define, source};
    glShaderSource(shader, RG_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint ok;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    if (ok) glAttachShader(program, shader);
    else glGetShaderInfoLog(shader, LOG_BYTES, NULL, log);
    glDeleteShader(shader);
    return ok;
}

RgProgram rg_program_create(const char *source, RgProgramKind kind, char **log) {
    char text[LOG_BYTES] = "";
    GLuint program = glCreateProgram();
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, kind == RG_PROGRAM_VERTEX || kind == RG_PROGRAM_FRAGMENT);
    GLint ok = kind != RG_PROGRAM_COMPUTE || attach(program, GL_COMPUTE_SHADER, "#define COMPUTE\n", source, text);
    if (kind == RG_PROGRAM_WHOLE || kind == RG_PROGRAM_VERTEX)
        ok = attach(program, GL_VERTEX_SHADER, "#define VERTEX\n", source, text);
    if (ok && (kind == RG_PROGRAM_WHOLE || kind == RG_PROGRAM_FRAGMENT))
        ok = attach(program, GL_FRAGMENT_SHADER, "#define FRAGMENT\n", source, text);
    if (ok) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &ok);
        if (ok) return (RgProgram){program};
        glGetProgramInfoLog(program, LOG_BYTES, NULL, text);
    }
    glDeleteProgram(program);
    *log = rg_copy_text(text);
    return (RgProgram){0};
}

void rg_program_destroy(RgGpu *gpu, RgProgram *program) {
    rg_gpu_use(gpu, &(RgPipeline){0}); // Its name may be given out again.
    glDeleteProgram(program->id);
    program->id = 0;
}

int rg_program_uniform_count(RgProgram program) {
    GLint count = 0;
    glGetProgramiv(program.id, GL_ACTIVE_UNIFORMS, &count);
    return count;
}

bool rg_program_uniform(RgProgram program, int index, RgUniform *out) {
    static const GLenum types[][4] = {{GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
                                      {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
                                      {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}};
    GLint length;
    GLenum type;
    *out = (RgUniform){0};
    glGetActiveUniform(program.id, (GLuint)index, sizeof out->name, NULL, &length, &type, out->name);
    out->location = glGetUniformLocation(program.id, out->name);
    for (int kind = 0; kind < 3 && out->location >= 0 && length == 1; kind++) {
        for (int width = 1; width <= 4; width++) {
            if (types[kind][width - 1] != type) continue;
            out->width = width;
            out->whole = kind > 0;
            glGetUniformfv(program.id, out->location, out->initial);
            return true;
        }
    }
    return false;
}

void rg_program_set(RgProgram program, const RgUniform *uniform, const float value[4]) {
    const PFNGLPROGRAMUNIFORM1FVPROC set_floats[] = {glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                                     glProgramUniform4fv};
    const PFNGLPROGRAMUNIFORM1IVPROC set_integers[] = {glProgramUniform1iv, glProgramUniform2iv, glProgramUniform3iv,
                                                       glProgramUniform4iv};
    GLint integers[4];
    for (int i = 0; i < 4; i++) integers[i] = value[i] > -1e9F && value[i] < 1e9F ? (GLint)value[i] : 0;
    if (uniform->whole) set_integers[uniform->width - 1](program.id, uniform->location, 1, integers);
    else set_floats[uniform->width - 1](program.id, uniform->location, 1, value);
}
