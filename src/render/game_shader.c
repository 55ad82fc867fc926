// A material's own vertex and surface functions, from the game's shaders/ folder.
#include <ctype.h>
#include <string.h>

#include "asset/game_file.h"
#include "asset/limits.h"
#include "base/file.h"
#include "base/text.h"
#include "render/surfaces.h"
#include "world/scene.h"

// The game's lines are numbered from here on, which tells them from the engine's in any driver's log.
enum { FIRST_GAME_LINE = 100000 };

// Keeps the line breaks. Some drivers refuse anything but ASCII, even in a comment.
static void blank_comments(char *text) {
    for (char *at = text; (at = strchr(at, '/'));) {
        const char *closing = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        size_t length = at[1] == '/' ? strcspn(at, "\n") : closing ? (size_t)(closing + 2 - at) : 0;
        for (size_t i = 0; i < length; i++) at[i] = at[i] == '\n' ? '\n' : ' ';
        at++;
    }
}

static bool defines_function(const char *source, const char *name) {
    for (const char *at = source; (at = strstr(at, "void")); at++) {
        const char *word = at + 4 + strspn(at + 4, " \t\n");
        if (strncmp(word, name, strlen(name)) != 0) continue;
        word += strlen(name);
        if (word[strspn(word, " \t\n")] == '(') return true;
    }
    return false;
}

static char *find_file(const RgSurfaces *surfaces, const RgGameShader *shader, RgWhere material, RgError *err) {
    return rg_game_file_find(surfaces->game_folder, "shaders", shader->name, (const char *const[]){".glsl", NULL},
                             material, err);
}

static void load(RgSurfaces *surfaces, RgGameShader *shader, RgWhere material) {
    RgError err;
    shader->path = find_file(surfaces, shader, material, &err);
    char *text = shader->path ? rg_file_read_text(shader->path, RG_MAX_SHADER_BYTES, &err) : NULL;
    if (!text) {
        rg_report_error(surfaces->report, RG_PROBLEM, &err);
        return;
    }
    blank_comments(text);
    shader->has_vertex = defines_function(text, "vertex");
    shader->has_surface = defines_function(text, "surface");
    if (shader->has_vertex || shader->has_surface)
        shader->source = rg_format("#line %d\n%s\n", FIRST_GAME_LINE + 1, text);
    else
        rg_report(
            surfaces->report, RG_PROBLEM, (RgWhere){.file = shader->path},
            "has neither \"void vertex(inout Vertex v)\" nor \"void surface(inout Surface s)\"; write one of them");
    for (const char *at = text; *at; at++) shader->line_count += *at == '\n' || !at[1];
    free(text);
}

RgGameShader *rg_game_shader_find(RgSurfaces *surfaces, const RgWorldMaterial *material) {
    RG_EACH (known, surfaces->game_shaders)
        if (strcmp((*known)->name, material->settings.shader) == 0) return (*known)->source ? *known : NULL;
    RgGameShader *shader = RG_NEW(RgGameShader, 1);
    shader->name = rg_copy_text(material->settings.shader);
    RG_PUSH(surfaces->game_shaders, shader);
    load(surfaces, shader, (RgWhere){.file = material->scene->model->path, .object = material->values.name});
    return shader->source ? shader : NULL;
}

// Surfaces know a shader by its address, so versions trade contents. `other` gets the one that was in use.
static void trade(RgSurfaces *surfaces, RgGameShader *shader, RgGameShader *other) {
    rg_surface_programs_drop(surfaces, shader);
    RgGameShader in_use = *shader;
    *shader = *other;
    *other = in_use;
    other->last_good = NULL;
}

static RgReloadResult reload(RgSurfaces *surfaces, RgGameShader *shader) {
    RgGameShader *other = RG_NEW(RgGameShader, 1), *older = shader->last_good;
    other->name = rg_copy_text(shader->name);
    load(surfaces, other, (RgWhere){0});
    if (!other->source) {
        rg_game_shader_free(other);
        return RG_RELOAD_REFUSED;
    }
    trade(surfaces, shader, other);
    bool was_good = other->source && other->has_compiled;
    shader->last_good = was_good ? other : older;
    rg_game_shader_free(was_good ? older : other);
    RG_EACH (surface, surfaces->surfaces) surface->revision = 0; // One whose shader was unusable has none.
    return RG_RELOAD_DONE;
}

RgReloadResult rg_game_shaders_reload(RgSurfaces *surfaces, const char *path) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    RG_EACH (shader, surfaces->game_shaders) {
        RgError err;
        char *meant = find_file(surfaces, *shader, (RgWhere){0}, &err);
        if (meant && rg_file_is_same(meant, path)) result = rg_reload_join(result, reload(surfaces, *shader));
        free(meant);
    }
    return result;
}

void rg_game_shader_refuse(RgSurfaces *surfaces, RgGameShader *shader, const char *log) {
    const char *words = strcasestr(log, "error");
    if (!words) words = log;
    const char *start = words;
    while (start > log && start[-1] != '\n') start--;
    long line = 0;
    for (char *at = (char *)start; *at && *at != '\n' && line <= FIRST_GAME_LINE;) {
        if (isdigit((unsigned char)*at)) line = strtol(at, &at, 10);
        else at++;
    }
    // A missing brace is noticed only in the engine's code that follows the game's.
    line = line <= FIRST_GAME_LINE ? 0 : (long)fmin((double)(line - FIRST_GAME_LINE), shader->line_count);
    rg_report(surfaces->report, RG_PROBLEM, (RgWhere){.file = shader->path, .line = (int)line},
              "%.*s; the %s is drawn until that is mended", (int)strcspn(words, "\n"), words,
              shader->last_good ? "last good version" : "standard material");
    free(shader->source);
    shader->source = NULL;
    RgGameShader *last_good = shader->last_good;
    if (last_good) trade(surfaces, shader, last_good);
    rg_game_shader_free(last_good);
}

static bool read_uniform(const RgUniform *uniform, const json_t *value, float out[4]) {
    double number;
    bool flag;
    RgVec3 color;
    if (uniform->width == 1) {
        if (rg_value_to_number(value, &number)) out[0] = (float)number;
        else if (rg_value_to_flag(value, &flag)) out[0] = flag;
        else return false;
        return true;
    }
    if (uniform->width >= 3 && json_is_string(value) && rg_value_to_color(value, &color)) {
        memcpy(out, glms_vec4(color, 1).raw, sizeof(RgVec4));
        return true;
    }
    size_t count = json_array_size(value);
    if (count != (size_t)uniform->width && (count < 3 || count > 4 || uniform->width < 3)) return false;
    out[3] = 1;
    for (size_t i = 0; i < count; i++) {
        if (!rg_value_to_number(json_array_get(value, i), &number)) return false;
        out[i] = (float)number;
    }
    return true;
}

static const json_t *find_prop(json_t *props, const char *name) {
    const char *key;
    json_t *value = json_object_get(props, name);
    if (value) return value;
    json_object_foreach (props, key, value)
        if (rg_text_matches(key, name)) return value;
    return NULL;
}

void rg_game_shader_set_uniforms(RgSurfaces *surfaces, const RgSurfaceProgram *program,
                                 const RgWorldMaterial *material) {
    RG_EACH (uniform, program->uniforms) {
        float read[4] = {0};
        const json_t *value = find_prop(material->props, uniform->name);
        bool usable = value && read_uniform(uniform, value, read);
        if (value && !usable)
            rg_report(surfaces->report, RG_PROBLEM,
                      (RgWhere){.file = material->scene->model->path, .object = material->values.name},
                      "%s does not suit the uniform of that name in %s; set it to %d number%s", uniform->name,
                      material->settings.shader, uniform->width,
                      uniform->width == 1   ? ""
                      : uniform->width == 2 ? "s"
                                            : "s or a color");
        rg_program_set(program->program, uniform, usable ? read : uniform->initial);
    }
}

void rg_game_shader_free(RgGameShader *shader) {
    if (!shader) return;
    rg_game_shader_free(shader->last_good);
    free(shader->name);
    free(shader->path);
    free(shader->source);
    free(shader);
}
