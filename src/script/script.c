// Makes and ends the VM.
#include <string.h>

#include "base/embedded.h"
#include "script/vm.h"

extern const RgEmbeddedFile rg_ruby_files[];

// The parts of mruby's library that scripts get. Left out are files, processes and sockets; the wall clock, unseeded
// random numbers and the object space, which differ from run to run; and printing, which the engine supplies.
// clang-format off
#define FOR_EACH_GEM(DO) \
    DO(compar_ext) DO(enum_ext) DO(string_ext) DO(numeric_ext) DO(array_ext) DO(hash_ext) DO(range_ext) DO(proc_ext) \
    DO(symbol_ext) DO(object_ext) DO(fiber) DO(enumerator) DO(enum_lazy) DO(toplevel_ext) DO(kernel_ext) \
    DO(class_ext) DO(pack) DO(sprintf) DO(struct) DO(math) DO(rational) DO(complex) DO(metaprog) DO(method) DO(eval)
// clang-format on
#define DECLARE_GEM(name) void GENERATED_TMP_mrb_mruby_##name##_gem_init(mrb_state *mrb);
#define LIST_GEM(name) GENERATED_TMP_mrb_mruby_##name##_gem_init,
FOR_EACH_GEM(DECLARE_GEM)

typedef void Definer(mrb_state *mrb);
static Definer *const gems[] = {FOR_EACH_GEM(LIST_GEM)};

static Definer *const classes[] = {
    // These come first, because others add methods to them.
    rg_rb_define_game_object, rg_rb_define_behaviour,  rg_rb_define_scene,

    rg_rb_define_character,   rg_rb_define_color,      rg_rb_define_debug,
    rg_rb_define_environment, rg_rb_define_files,      rg_rb_define_input,
    rg_rb_define_json,        rg_rb_define_kernel,     rg_rb_define_lens,
    rg_rb_define_light,       rg_rb_define_material,   rg_rb_define_particles,
    rg_rb_define_physics,     rg_rb_define_properties, rg_rb_define_quaternion,
    rg_rb_define_random,      rg_rb_define_rigidbody,  rg_rb_define_scheduled_call,
    rg_rb_define_sound,       rg_rb_define_time,       rg_rb_define_transform,
    rg_rb_define_ui,          rg_rb_define_vector3,    rg_rb_define_animator,
    rg_rb_define_shape_keys,  rg_rb_define_tween,      rg_rb_define_joint,
    rg_rb_define_vehicle,     rg_rb_define_water,      rg_rb_define_terrain,
    rg_rb_define_scatter,     rg_rb_define_navigation, rg_rb_define_nav_agent,
    rg_rb_define_pointer,     rg_rb_define_region,     rg_rb_define_network,
};

// Values. mruby 3.1 keeps pointers into its stack across some calls that can move it, so it starts roomy.
enum { INITIAL_STACK = 16384 };

static void define_all(mrb_state *mrb, Definer *const *definers, size_t count) {
    int mark = mrb_gc_arena_save(mrb);
    for (size_t i = 0; i < count; i++) {
        definers[i](mrb);
        mrb_gc_arena_restore(mrb, mark);
    }
}

void rg_rb_load_embedded(mrb_state *mrb, const char *folder) {
    size_t length = strlen(folder);
    for (const RgEmbeddedFile *file = rg_ruby_files; file->name; file++) {
        if (strncmp(file->name, folder, length) != 0 || strchr(file->name + length, '/')) continue;
        // With no file name, an error inside the engine's Ruby is put down to the game's line that called it.
        rg_rb_run(mrb, rg_rb_compile(mrb, file->data, (size_t)(file->end - file->data), NULL));
    }
}

void rg_rb_load_on_demand(mrb_state *mrb, const char *constant) {
    static const char folder[] = "on_demand/";
    for (const RgEmbeddedFile *file = rg_ruby_files; file->name; file++)
        if (strncmp(file->name, folder, strlen(folder)) == 0 &&
            rg_script_names_match(file->name + strlen(folder), constant))
            rg_rb_run(mrb, rg_rb_compile(mrb, file->data, (size_t)(file->end - file->data), NULL));
}

static mrb_value keep(mrb_state *mrb, mrb_value container) {
    mrb_gc_register(mrb, container);
    return container;
}

static mrb_value build_api(mrb_state *mrb, void *user) {
    RgScript *script = user;
    define_all(mrb, gems, RG_COUNT(gems));
    mrb_stack_extend(mrb, INITIAL_STACK);
    script->game_objects = keep(mrb, mrb_ary_new(mrb));
    script->retired = keep(mrb, mrb_ary_new(mrb));
    script->scheduled = keep(mrb, mrb_ary_new(mrb));
    script->loaded_files = keep(mrb, mrb_hash_new(mrb));
    script->script_classes = keep(mrb, mrb_hash_new(mrb));
    for (RgHook hook = 0; hook < RG_HOOK_COUNT; hook++)
        script->hook_names[hook] = mrb_intern_cstr(mrb, rg_hook_name(hook));
    define_all(mrb, classes, RG_COUNT(classes));
    rg_rb_load_embedded(mrb, "");
    return mrb_nil_value();
}

RgScript *rg_script_create(const RgScriptHost *host, RgError *err) {
    RgWatchdog *watchdog = rg_watchdog_start(err);
    if (!watchdog) return NULL;
    RgScript *script = RG_NEW(RgScript, 1);
    *script = (RgScript){.host = *host,
                         .watchdog = watchdog,
                         .memory.limit = (size_t)RG_SCRIPT_MEMORY_MB << 20,
                         .random = rg_random_start(host->seed),
                         .requests.time_scale = 1,
                         .dt = RG_STEP_SECONDS,
                         .player_template = host->player_template ? rg_copy_text(host->player_template) : NULL,
                         .level_name = ""};
    rg_world_watch(host->world, RG_WATCHER_SCRIPT, RG_CHANGE_LIFE | RG_CHANGE_LOOK | RG_CHANGE_BODY);
    script->mrb = mrb_open_core(rg_script_allocate, &script->memory);
    if (script->mrb) {
        script->mrb->ud = script;
        if (rg_script_call(script, (RgWhere){0}, build_api, script)) return script;
    }
    rg_fail(err, (RgWhere){0}, "cannot start Ruby; redgem needs mruby 3.1");
    rg_script_destroy(script);
    return NULL;
}

void rg_script_destroy(RgScript *script) {
    if (!script) return;
    rg_watchdog_stop(script->watchdog);
    if (script->mrb) mrb_close(script->mrb);
    RG_EACH (record, script->records) free(record->touches.items);
    for (int hook = 0; hook < RG_STEP_HOOK_COUNT; hook++) free(script->stepped[hook].items);
    rg_nearby_destroy(script->nearby);
    free(script->player_template);
    free(script->records.items);
    free(script->doomed.items);
    free(script->scratch_ids.items);
    free(script->unstarted.items);
    free(script->button_sets.items);
    rg_map_free(&script->button_cache);
    rg_map_free(&script->templates);
    rg_map_free(&script->error_repeats);
    free(script);
}

RgScriptRequests *rg_script_requests(RgScript *script) {
    return &script->requests;
}

uint32_t rg_script_error_count(const RgScript *script) {
    return script->error_count;
}
