// Takes saved scripts and data into a running VM, and lets the behaviours go on.
#include <string.h>

#include "asset/json.h"
#include "base/file_guard.h"
#include "base/text.h"
#include "base/tree.h"
#include "script/vm.h"
#include "world/object.h"

typedef struct {
    const char *path;
    char *real;
    bool ran;
    const json_t *data;
} SavedFile;

static bool is_empty(const char *path) {
    return rg_file_exists(path) && rg_file_size(path) == 0;
}

static mrb_value load_new_version(mrb_state *mrb, void *user) {
    SavedFile *file = user;
    mrb_value files = rg_rb_script(mrb)->loaded_files, key = mrb_str_new_cstr(mrb, file->real);
    struct RProc *program = rg_rb_compile_file(mrb, file->path);
    if (!mrb_hash_key_p(mrb, files, key)) return mrb_nil_value(); // It is loaded when something first needs it.
    // Writing a file starts by emptying it, and the rest may never have come.
    if (is_empty(file->path)) mrb_raise(mrb, mrb_class_get(mrb, "LoadError"), "is empty; save it again");
    file->ran = true;
    rg_rb_run_again(mrb, file->path, program);
    mrb_hash_set(mrb, files, key, mrb_obj_value(program));
    return mrb_nil_value();
}

// A file that raised halfway has already replaced some of its methods.
static mrb_value load_good_version(mrb_state *mrb, void *user) {
    const SavedFile *file = user;
    mrb_value program = mrb_hash_get(mrb, rg_rb_script(mrb)->loaded_files, mrb_str_new_cstr(mrb, file->real));
    if (mrb_proc_p(program)) rg_rb_run_again(mrb, file->path, mrb_proc_ptr(program));
    return mrb_nil_value();
}

RgReloadResult rg_script_reload_file(RgScript *script, const char *path) {
    SavedFile file = {path, rg_path_is_inside(script->host.game_folder, path) ? rg_path_real(path) : NULL};
    if (!file.real) return RG_RELOAD_UNUSED;
    rg_map_clear(&script->error_repeats);
    RgWhere where = {.file = path};
    bool ok = rg_script_call(script, where, load_new_version, &file);
    if (!ok && file.ran) rg_script_call(script, where, load_good_version, &file);
    free(file.real);
    return ok ? RG_RELOAD_DONE : RG_RELOAD_REFUSED;
}

// The scene script first, and then by slot.
static RgBehaviours list_behaviours(const RgScript *script) {
    RgBehaviours all = {0};
    if (script->scene_script) RG_PUSH(all, script->scene_script);
    RG_EACH (record, script->records)
        for (RgBehaviour *at = record->behaviours; at; at = at->next) RG_PUSH(all, at);
    return all;
}

static mrb_value replace_data(mrb_state *mrb, void *user) {
    const SavedFile *file = user;
    mrb_sym name = mrb_intern_lit(mrb, "Data");
    mrb_value data = mrb_iv_get(mrb, mrb_obj_value(mrb->object_class), name); // Nil until a script names it.
    if (mrb_respond_to(mrb, data, mrb_intern_lit(mrb, "__replace")))
        mrb_funcall(mrb, data, "__replace", 2, mrb_str_new_cstr(mrb, file->real), rg_rb_from_json(mrb, file->data));
    return mrb_nil_value();
}

RgReloadResult rg_script_reload_data(RgScript *script, const char *path) {
    SavedFile file = {path, rg_path_real(path)};
    if (!file.real) return RG_RELOAD_UNUSED;
    RgError err;
    json_t *data = rg_json_read(path, rg_world_report(script->host.world), &err);
    if (!data) rg_report_error(rg_world_report(script->host.world), RG_PROBLEM, &err);
    file.data = data;
    bool ok = data && rg_script_call(script, (RgWhere){.file = path}, replace_data, &file);
    json_decref(data);
    free(file.real);
    return ok ? RG_RELOAD_DONE : RG_RELOAD_REFUSED;
}

typedef struct {
    const RgBehaviour *behaviour;
    const char *name;
} News;

static mrb_value send_news(mrb_state *mrb, void *user) {
    const News *news = user;
    mrb_value name = mrb_symbol_value(mrb_intern_cstr(mrb, news->name));
    rg_rb_send_hook(mrb, news->behaviour, RG_HOOK_RELOAD, 1, &name);
    return mrb_nil_value();
}

void rg_script_tell_reload(RgScript *script, const char *name) {
    RgBehaviours all = list_behaviours(script);
    RG_EACH (at, all)
        if ((*at)->started && (*at)->parameters[RG_HOOK_RELOAD] >= 0 && rg_script_is_running(script, *at))
            rg_script_call_for(script, *at, send_news, &(News){*at, name});
    free(all.items);
    rg_script_settle(script);
}

// Files that raised when they were first loaded, perhaps over a file that has since been mended.
static mrb_value finish_files(mrb_state *mrb, void *user) {
    RgScript *script = user;
    mrb_value paths = mrb_hash_keys(mrb, script->loaded_files);
    for (mrb_int i = 0; i < RARRAY_LEN(paths); i++) {
        mrb_value path = mrb_ary_entry(paths, i);
        if (!mrb_proc_p(mrb_hash_get(mrb, script->loaded_files, path)))
            rg_script_reload_file(script, mrb_string_cstr(mrb, path));
    }
    return mrb_nil_value();
}

// Behaviours that stay in a step's list keep their order in it.
static void follow_hooks(RgScript *script, const RgBehaviours *all) {
    RG_EACH (at, *all) {
        RgBehaviour *behaviour = *at;
        for (RgHook hook = 0; hook < RG_HOOK_COUNT; hook++) {
            int8_t now = rg_rb_count_parameters(script->mrb, behaviour->self, hook);
            if (hook < RG_STEP_HOOK_COUNT && behaviour->started && now >= 0 && behaviour->parameters[hook] < 0)
                RG_PUSH(script->stepped[hook], behaviour);
            behaviour->parameters[hook] = now;
        }
        rg_script_note_pointer_hooks(script, behaviour);
    }
    for (int hook = 0; hook < RG_STEP_HOOK_COUNT; hook++) {
        RgBehaviours *list = &script->stepped[hook];
        uint32_t kept = 0;
        RG_EACH (at, *list)
            if ((*at)->parameters[hook] >= 0) list->items[kept++] = *at;
        list->count = kept;
    }
}

static void resume(RgScript *script, RgBehaviour *behaviour) {
    RgOpening unfinished = behaviour->unfinished;
    behaviour->stopped = false;
    behaviour->unfinished = RG_OPENING_NONE;
    if (unfinished == RG_OPENING_INITIALIZE) rg_script_initialize(script, behaviour);
    bool needs_setup = unfinished == RG_OPENING_INITIALIZE || unfinished == RG_OPENING_SETUP;
    if (needs_setup && behaviour == script->scene_script && !behaviour->stopped)
        rg_script_run_hook(script, behaviour, RG_HOOK_SETUP);
    if (unfinished == RG_OPENING_START) rg_script_run_hook(script, behaviour, RG_HOOK_START);
}

// Returns the keys of `script_classes` that had no class, and forgets them so that they are looked for again.
static mrb_value take_missing_classes(mrb_state *mrb) {
    mrb_value classes = rg_rb_script(mrb)->script_classes, keys = mrb_hash_keys(mrb, classes),
              missing = mrb_hash_new(mrb);
    for (mrb_int i = 0; i < RARRAY_LEN(keys); i++) {
        mrb_value key = mrb_ary_entry(keys, i);
        if (!mrb_nil_p(mrb_hash_get(mrb, classes, key))) continue;
        mrb_hash_delete_key(mrb, classes, key);
        mrb_hash_set(mrb, missing, key, mrb_true_value());
    }
    return missing;
}

// Only those: a behaviour that a script took off its object stays off.
static void attach_missing_to(mrb_state *mrb, RgObjectId id, mrb_value missing) {
    RgScript *script = rg_rb_script(mrb);
    mrb_value list = mrb_str_new_cstr(mrb, rg_object_get(script->host.world, id)->settings.script);
    const char *rest = mrb_string_cstr(mrb, list);
    for (RgSpan item; rg_text_next_item(&rest, &item);) {
        mrb_value name = mrb_str_new(mrb, item.start, item.length);
        if (!rg_script_is_alive(script, id) ||
            !mrb_hash_key_p(mrb, missing, mrb_format(mrb, "%C %v", script->behaviour, name)))
            continue;
        struct RClass *class = rg_script_behaviour_class(script, id, mrb_string_cstr(mrb, name));
        if (class && rg_script_is_alive(script, id)) rg_script_attach_class(script, id, class);
    }
}

static mrb_value attach_missing(mrb_state *mrb, void *user) {
    RgScript *script = user;
    mrb_value missing = take_missing_classes(mrb);
    struct RClass *class =
        script->level_name[0] && !script->scene_script ? rg_script_scene_class(script, script->level_name) : NULL;
    if (class) rg_script_attach_class(script, (RgObjectId){0}, class);
    if (class && script->scene_script && !script->scene_script->stopped)
        rg_script_run_hook(script, script->scene_script, RG_HOOK_SETUP);
    int mark = mrb_gc_arena_save(mrb);
    for (uint32_t slot = 0; slot < script->records.count && !mrb_hash_empty_p(mrb, missing); slot++) {
        RgObjectId id = script->records.items[slot].id;
        if (script->records.items[slot].attached && rg_script_is_alive(script, id)) attach_missing_to(mrb, id, missing);
        mrb_gc_arena_restore(mrb, mark);
    }
    return mrb_nil_value();
}

void rg_script_resume(RgScript *script) {
    RgWhere where = {.file = script->host.game_folder};
    rg_map_clear(&script->error_repeats);
    rg_map_clear(&script->button_cache);
    script->button_sets.count = 0;
    rg_script_call(script, where, finish_files, script);
    RgBehaviours all = list_behaviours(script);
    follow_hooks(script, &all);
    rg_script_drop_finished_calls(script); // What a failed `start` scheduled, it is about to schedule again.
    RG_EACH (at, all)
        if ((*at)->stopped && !(*at)->removed) resume(script, *at);
    free(all.items);
    rg_script_call(script, where, attach_missing, script);
    rg_script_settle(script);
}

size_t rg_script_memory_used(RgScript *script) {
    mrb_full_gc(script->mrb);
    return script->memory.used;
}
