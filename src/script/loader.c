// Finds, compiles and runs Ruby files.
#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "script/endless_def.h"
#include "script/vm.h"

enum { MAX_SCRIPT_BYTES = 16 << 20, MAX_FOLDER_DEPTH = 8 };

static mrb_noreturn void raise_syntax_error(mrb_state *mrb, const char *file, int line, const char *message) {
    mrb_value error = mrb_exc_new_str(mrb, E_SYNTAX_ERROR, mrb_str_new_cstr(mrb, message));
    mrb_value place = mrb_format(mrb, "%s:%d", file ? file : "engine.rb", line);
    mrb_funcall(mrb, error, "set_backtrace", 1, mrb_ary_new_from_values(mrb, 1, &place));
    mrb_exc_raise(mrb, error);
}

static int line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) line += *text == '\n';
    return line;
}

struct RProc *rg_rb_compile(mrb_state *mrb, const char *source, size_t size, const char *file) {
    mrbc_context *context = mrbc_context_new(mrb);
    context->capture_errors = true;
    if (file) mrbc_filename(mrb, context, file);
    char *mended = rg_bracket_endless_defs(mrb, source, size);
    struct mrb_parser_state *parser =
        mended ? mrb_parse_string(mrb, mended, context) : mrb_parse_nstring(mrb, source, size, context);
    free(mended);
    struct RProc *program = parser && !parser->nerr ? mrb_generate_code(mrb, parser) : NULL;

    char message[256] = "cannot be compiled; simplify it";
    int line = 0;
    if (parser && parser->nerr && parser->error_buffer[0].message) {
        // Code that is pasted from a web page has them. Ruby takes one for a letter, and often fails far below it.
        const char *space = memmem(source, size, "\xc2\xa0", 2), *found = parser->error_buffer[0].message;
        if (space)
            snprintf(message, sizeof message, "%s; line %d has a no-break space, so retype its spaces", found,
                     line_at(source, space));
        else snprintf(message, sizeof message, "%s", found);
        line = parser->error_buffer[0].lineno;
    }
    if (parser) mrb_parser_free(parser);
    mrbc_context_free(mrb, context);
    mrb->exc = NULL;
    if (!program) raise_syntax_error(mrb, file, line, message);
    return program;
}

void rg_rb_run(mrb_state *mrb, struct RProc *program) {
    // At the top level, whatever method asked for it.
    program->upper = NULL;
    MRB_PROC_SET_TARGET_CLASS(program, mrb->object_class);
    mrb_yield_with_class(mrb, mrb_obj_value(program), 0, NULL, mrb_top_self(mrb), mrb->object_class);
}

// Ruby takes any bytes in a string, which the UI would then show as boxes.
static void warn_unless_utf8(RgReport *report, const char *text, const char *path) {
    for (const char *at = text, *next = text; *at; at = next) {
        if (rg_text_next_code_point(&next) != 0xfffd || strncmp(at, "\xef\xbf\xbd", 3) == 0) continue;
        rg_report(report, RG_WARNING, (RgWhere){.file = path, .line = line_at(text, at)},
                  "is in another encoding; save the file as UTF-8");
        return;
    }
}

struct RProc *rg_rb_compile_file(mrb_state *mrb, const char *path) {
    RgError err;
    char *text = rg_file_read_text(path, MAX_SCRIPT_BYTES, &err);
    if (!text) mrb_raise(mrb, mrb_class_get(mrb, "LoadError"), err.text);
    warn_unless_utf8(rg_world_report(rg_rb_host(mrb)->world), text, path);
    mrb_value source = rg_rb_take_text(mrb, text);
    return rg_rb_compile(mrb, RSTRING_PTR(source), (size_t)RSTRING_LEN(source), path);
}

bool rg_rb_load_file(mrb_state *mrb, const char *path) {
    RgScript *script = rg_rb_script(mrb);
    char *real = rg_path_is_inside(script->host.game_folder, path) ? rg_path_real(path) : NULL;
    if (!real) mrb_raisef(mrb, mrb_class_get(mrb, "LoadError"), "%s is outside the game; move it into scripts/", path);
    mrb_value key = rg_rb_take_text(mrb, real);
    if (mrb_hash_key_p(mrb, script->loaded_files, key)) return false;
    struct RProc *program = rg_rb_compile_file(mrb, path);
    mrb_hash_set(mrb, script->loaded_files, key, mrb_true_value()); // Before it runs: two files may require each other.
    rg_rb_run(mrb, program);
    mrb_hash_set(mrb, script->loaded_files, key, mrb_obj_value(program));
    return true;
}

static void list_scripts(const char *folder, int depth, RgTexts *paths) {
    RgTexts names = rg_folder_list(folder);
    RG_EACH (name, names) {
        char *path = rg_path_join(folder, *name);
        if (rg_text_ends_with(path, ".rb") && rg_file_exists(path)) RG_PUSH(*paths, rg_copy_text(path));
        else if (depth < MAX_FOLDER_DEPTH && rg_folder_exists(path)) list_scripts(path, depth + 1, paths);
        free(path);
    }
    rg_texts_free(&names);
}

mrb_value rg_rb_script_paths(mrb_state *mrb, const char *folder_name) {
    RgTexts paths = {0};
    char *folder = rg_path_find(rg_rb_host(mrb)->game_folder, folder_name);
    if (folder) list_scripts(folder, 0, &paths);
    free(folder);
    return rg_rb_take_texts(mrb, &paths);
}

static const char *next_letter(const char *text) {
    while (*text == '_' || *text == '-' || *text == ' ') text++;
    return strcasecmp(text, ".rb") == 0 ? "" : text;
}

bool rg_script_names_match(const char *a, const char *b) {
    for (;; a++, b++) {
        a = next_letter(a);
        b = next_letter(b);
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b)) return false;
        if (!*a) return true;
    }
}

mrb_value rg_rb_find_script(mrb_state *mrb, const char *name) {
    const char *ending = rg_text_ends_with(name, ".rb") ? "" : ".rb";
    const char *relative = mrb_string_cstr(mrb, mrb_format(mrb, "scripts/%s%s", name, ending));
    char *path = rg_path_find(rg_rb_host(mrb)->game_folder, relative);
    if (!path) path = rg_path_find(rg_rb_host(mrb)->game_folder, relative + strlen("scripts/"));
    if (path) return rg_rb_take_text(mrb, path);
    mrb_value paths = rg_rb_script_paths(mrb, "scripts");
    for (mrb_int i = 0; i < RARRAY_LEN(paths); i++)
        if (rg_script_names_match(name, rg_path_name(mrb_string_cstr(mrb, mrb_ary_entry(paths, i)))))
            return mrb_ary_entry(paths, i);
    return mrb_nil_value();
}

static mrb_value compile_only(mrb_state *mrb, void *path) {
    return mrb_obj_value(rg_rb_compile_file(mrb, path));
}

static mrb_value compile_folder(mrb_state *mrb, void *folder_name) {
    mrb_value paths = rg_rb_script_paths(mrb, folder_name);
    for (mrb_int i = 0; i < RARRAY_LEN(paths); i++) {
        const char *path = mrb_string_cstr(mrb, mrb_ary_entry(paths, i));
        rg_script_call(rg_rb_script(mrb), (RgWhere){.file = path}, compile_only, (void *)path);
    }
    return mrb_nil_value();
}

void rg_script_check_files(RgScript *script) {
    rg_script_call(script, (RgWhere){.file = script->host.game_folder}, compile_folder, "scripts");
    rg_script_call(script, (RgWhere){.file = script->host.game_folder}, compile_folder, "tests");
}
