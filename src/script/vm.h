// The state behind RgScript, and what the files of this folder share. Most bindings need only binding.h.
#pragma once

#include "base/random.h"
#include "script/binding.h"
#include "script/inline_value.h"
#include "script/sharing.h"
#include "script/watchdog.h"
#include "world/nearby.h"
#include "world/pick.h"

typedef enum {
    RG_HOOK_FIXED_UPDATE,
    RG_HOOK_UPDATE,
    RG_HOOK_LATE_UPDATE,
    RG_HOOK_PAUSED_UPDATE,
    RG_HOOK_START,
    RG_HOOK_SETUP,
    RG_HOOK_TRIGGER_ENTER,
    RG_HOOK_TRIGGER_EXIT,
    RG_HOOK_COLLISION_ENTER,
    RG_HOOK_COLLISION_EXIT,
    RG_HOOK_JOINT_BREAK,
    RG_HOOK_REGION_LOAD,
    RG_HOOK_REGION_UNLOAD,
    RG_HOOK_ARRIVE,
    RG_HOOK_PATH_FAILED,
    RG_HOOK_JUMP_LINK,
    RG_HOOK_CLICK,
    RG_HOOK_RIGHT_CLICK,
    RG_HOOK_HOVER_ENTER,
    RG_HOOK_HOVER_EXIT,
    RG_HOOK_EDIT,
    RG_HOOK_DESTROY,
    RG_HOOK_RELOAD,
    RG_HOOK_COUNT,
    RG_STEP_HOOK_COUNT = RG_HOOK_PAUSED_UPDATE + 1
} RgHook;

// The calls with which a behaviour's life opens.
typedef enum { RG_OPENING_NONE, RG_OPENING_INITIALIZE, RG_OPENING_SETUP, RG_OPENING_START } RgOpening;

// The C side of a Behaviour or a SceneScript. Its Ruby object owns it, and keeps the other values here alive.
typedef struct RgBehaviour {
    mrb_value self, game_object, transform;
    RgObjectId object;                // None for a SceneScript.
    const char *file;                 // For messages. May be NULL.
    struct RgBehaviour *next;         // On the same object.
    int8_t parameters[RG_HOOK_COUNT]; // How many each hook takes; -1 if it is not defined.
    bool enabled, started;
    bool stopped;       // By an error, until a reload.
    uint8_t unfinished; // The RgOpening that stopped it, which a reload runs again.
    bool removed;
    bool dormant;     // It runs at the other end of the network, and gets no hooks here.
    bool shelved;     // Dormant, and so taken off the list of the unstarted.
    uint8_t runs_on;  // An RgRunsOn.
    uint32_t player;  // Whose input it reads, or 0.
    mrb_value fields; // That it shares. See sharing/fields.c.
} RgBehaviour;

typedef RG_ARRAY(RgBehaviour *) RgBehaviours;

// Whether what it scheduled can never be wanted again.
static inline bool rg_behaviour_is_over(const RgBehaviour *behaviour) {
    return behaviour->removed || behaviour->unfinished;
}

// An object that is in contact with another, and has a hook for the end of it.
typedef struct {
    RgObjectId listener;
    RgHook exit_hook;
} RgTouch;

// What scripts know of the object in one slot of the world.
typedef struct {
    RgObjectId id;
    mrb_value game_object, props; // Each nil until it is asked for.
    RgBehaviour *behaviours;
    RG_ARRAY(RgTouch) touches;
    uint32_t owner;   // A player, or 0.
    bool attached;    // Its `script` property has been acted on.
    bool doomed;      // It goes at the end of the step.
    bool props_stale; // The engine's own may have changed since `props` took them.
} RgObjectRecord;

typedef struct {
    size_t used, limit;  // Bytes.
    uintptr_t stack_top; // Where the outermost call into Ruby began.
    bool ran_out_of_stack;
} RgScriptMemory;

typedef struct {
    bool wants_hover, wants_clicks; // Something in this level has had a use for them.
    RgObjectId hovered;
    bool outlined; // It has `outline` from here, and had `outline_before`.
    RgVec3 outline, outline_before;
} RgPointerState;

struct RgScript {
    mrb_state *mrb;
    RgScriptHost host;
    RgScriptRequests requests;
    RgScriptMemory memory;
    RgWatchdog *watchdog;
    int call_depth;
    uint32_t error_count;
    RgMap error_repeats; // How often each error has been met.

    RgRandom random;
    uint64_t step;
    double dt;                   // Seconds of game time in this step.
    double clock, clock_at_load; // Game time in whole steps, which add up exactly.
    const char *level_name;
    RgMap templates;    // From a name to the slot that Scene.spawn last found it in, for this level.
    RgMap button_cache; // From a name to an index in `button_sets`.
    RG_ARRAY(RgButtons) button_sets;

    RG_ARRAY(RgObjectRecord) records; // By slot.
    RgObjectIds doomed;
    RgObjectIds scratch_ids; // For one method at a time, so that a raise leaks nothing.
    RgNearby *nearby;        // NULL until it is asked for.
    RgPointerState pointer;
    RgBehaviour *scene_script;
    RgBehaviours unstarted, stepped[RG_STEP_HOOK_COUNT];

    // Ruby containers that keep their contents from the collector.
    mrb_value game_objects;   // Array by slot.
    mrb_value retired;        // Array of removed behaviours that the lists above may still point to.
    mrb_value scheduled;      // Array of ScheduledCall.
    mrb_value tweens;         // Array of Tween.
    mrb_value loaded_files;   // Hash from real path to the program that last ran to its end, or to true.
    mrb_value script_classes; // Hash from a `script` property's item to its class, or to nil if it has none.

    mrb_sym hook_names[RG_HOOK_COUNT];
    struct RClass *vector3, *quaternion, *color, *game_object, *behaviour, *scene_script_class, *ui;
    RgWidgetId open_widget; // Whose block is running, and so takes new widgets as its children. Or 0.
    char *player_template;  // The host's, copied since game.json can be reloaded. NULL has no player join.
    uint32_t local_player, acting_player;
    RgObjectId predicted;
    const RgInput *own_input; // `host.input` is that of the acting player.
    RgInput no_input;
    bool has_declarations, level_starting;
    const struct RgTestHost *test_host; // NULL outside a test.
    bool test_running;                  // Its own code, as against the hooks of a step that it asked for.
};

static inline RgScript *rg_rb_script(mrb_state *mrb) {
    return mrb->ud;
}

// script.c
// Runs the files of one folder of ruby/, in the order of their names. "" is the top.
void rg_rb_load_embedded(mrb_state *mrb, const char *folder);
// Runs the file of ruby/on_demand/ that defines this constant, if there is one.
void rg_rb_load_on_demand(mrb_state *mrb, const char *constant);

// memory.c
enum { RG_SCRIPT_MEMORY_MB = 512 };
void *rg_script_allocate(mrb_state *mrb, void *block, size_t size, void *memory);
// Once a script has used it all, gives the others a little to go on with.
void rg_script_release_reserve(RgScriptMemory *memory);

// call.c
// The one way into Ruby from outside a method. Reports what `body` raises, and then returns false.
// `where` names the script and the object, as far as they are known.
bool rg_script_call(RgScript *script, RgWhere where, mrb_protect_error_func *body, void *user);

// convert.c
// As rg_rb_to_json, with a Color held to 1: a setting would read larger numbers as shares of 255.
json_t *rg_rb_to_setting(mrb_state *mrb, mrb_value value);

// loader.c
struct RProc *rg_rb_compile(mrb_state *mrb, const char *source, size_t size, const char *file);
struct RProc *rg_rb_compile_file(mrb_state *mrb, const char *path);
void rg_rb_run(mrb_state *mrb, struct RProc *program);
// `path` must lie in the game. Returns false if it was loaded before.
bool rg_rb_load_file(mrb_state *mrb, const char *path);
// The path of the script that `name` means, or nil. Forgives letter case, a missing ".rb" and a class's name.
mrb_value rg_rb_find_script(mrb_state *mrb, const char *name);
mrb_value rg_rb_script_paths(mrb_state *mrb, const char *folder_name); // Of the .rb files under it.
bool rg_script_names_match(const char *a, const char *b);              // As "camera_follow.rb" and "CameraFollow" do.

// redefine.c
// Runs a new version of the file at `path`. Methods that it no longer defines go. Globals, and the variables of classes
// and modules, keep their values.
void rg_rb_run_again(mrb_state *mrb, const char *path, struct RProc *program);

// script_classes.c. Each reports what is wrong, and then returns NULL.
struct RClass *rg_script_behaviour_class(RgScript *script, RgObjectId id, const char *name);
struct RClass *rg_script_scene_class(RgScript *script, const char *level_name); // A level need not have one.
const char *rg_script_class_file(RgScript *script, struct RClass *class);       // May be NULL.

// objects.c
RgObjectRecord *rg_script_record(RgScript *script, RgObjectId id); // Moves when another is asked for.
void rg_script_forget(RgScript *script, RgObjectId id);            // Just before the world destroys it.
RgObjectId rg_rb_peek_object(mrb_value value);                     // It may be stale, or none.
bool rg_script_is_alive(RgScript *script, RgObjectId id);          // It exists and is not doomed.

// behaviours.c
const char *rg_hook_name(RgHook hook);
RgBehaviour *rg_rb_peek_behaviour(mrb_value value); // NULL if it is not one that the engine made.
RgBehaviour *rg_rb_to_behaviour(mrb_state *mrb, mrb_value value);
mrb_value rg_rb_ignore_hook(mrb_state *mrb, mrb_value self); // What a hook is until a script defines it.
// Makes one and runs its `initialize`. It starts once the running hooks are done. `id` may be no object.
RgBehaviour *rg_rb_add_behaviour(mrb_state *mrb, RgObjectId id, struct RClass *class);
void rg_script_initialize(RgScript *script, RgBehaviour *behaviour);
int8_t rg_rb_count_parameters(mrb_state *mrb, mrb_value behaviour, RgHook hook); // -1 if it is not defined.
void rg_script_remove_behaviour(RgScript *script, RgBehaviour *behaviour);       // After its `on_destroy`.
bool rg_script_is_running(RgScript *script, const RgBehaviour *behaviour);
// As rg_script_call, stopping the behaviour on an error.
void rg_script_call_for(RgScript *script, RgBehaviour *behaviour, mrb_protect_error_func *body, void *user);
void rg_rb_send_hook(mrb_state *mrb, const RgBehaviour *behaviour, RgHook hook, int count, const mrb_value *arguments);
void rg_script_run_hook(RgScript *script, RgBehaviour *behaviour, RgHook hook); // If it defines it.

// lifecycle.c
void rg_script_attach(RgScript *script, RgObjectId id); // The behaviours that its `script` lists and it lacks.
void rg_script_attach_class(RgScript *script, RgObjectId id, struct RClass *class); // Unless it has one of it.
void rg_script_attach_new(RgScript *script);          // To every object that has become active.
void rg_script_doom(RgScript *script, RgObjectId id); // With its descendants.

// animation_events.c
void rg_script_tell_animation_events(RgScript *script);
RgBehaviour *rg_rb_block_owner(mrb_value block); // The behaviour in whose method it was written, or NULL.

// contacts.c
void rg_script_tell_contacts(RgScript *script, const RgContacts *contacts);
// Ends its contacts while it still exists, so that the exit hooks of others can look at it.
void rg_script_end_contacts(RgScript *script, RgObjectId id);

// testing.c. While the engine works for a test, the test is not being timed, and each hook is timed on its own.
RgWhere rg_rb_pause_test(mrb_state *mrb);
mrb_value rg_rb_resume_test(mrb_state *mrb, RgWhere test, bool ok, const RgError *err); // Raises unless `ok`.
void rg_rb_define_test_clients(mrb_state *mrb, struct RClass *test);

// sharing/
typedef struct {
    uint32_t player;
    const RgInput *input;
} RgActor;

void rg_script_reach(RgScript *script, RgMoment moment);
void rg_script_prepare_behaviour(RgScript *script, RgBehaviour *behaviour); // Before its `initialize`.
void rg_script_cast(RgScript *script, RgBehaviour *behaviour);              // Decides whether it runs here.
void rg_script_cast_object(RgScript *script, RgObjectId id);
bool rg_script_is_networked(const RgScript *script, RgObjectId id); // It or an ancestor.
RgActor rg_script_act_for(RgScript *script, uint32_t player);       // Returns who acted until now.
void rg_script_stop_acting(RgScript *script, RgActor before);

// classes/
void rg_script_run_scheduled(RgScript *script);
void rg_script_drop_finished_calls(RgScript *script);
void rg_script_tell_agents(RgScript *script);
void rg_script_tell_pointer(RgScript *script);
void rg_script_note_pointer_hooks(RgScript *script, const RgBehaviour *behaviour);
RgPoint rg_rb_to_place(mrb_state *mrb, mrb_value value);           // A point, or where an object is.
mrb_value rg_rb_points(mrb_state *mrb, const RgNavPoints *points); // Nil for NULL.
void rg_script_run_tweens(RgScript *script);
mrb_value rg_rb_props(mrb_state *mrb, RgObjectId id);
void rg_rb_copy_props(mrb_state *mrb, RgObjectId from, RgObjectId to);
mrb_value rg_rb_setting(mrb_state *mrb, const RgProp *row, const void *settings);
RgPoint rg_rb_array_parts(mrb_state *mrb, mrb_value value); // Raises unless it is an Array of three numbers.
RgVec3 rg_rb_degrees_argument(mrb_state *mrb);              // One Vector3, or three numbers.
bool rg_rb_try_color(mrb_state *mrb, mrb_value value, RgVec4 *linear);

// As rg_rb_to_point, but they need not be finite.
static inline RgPoint rg_rb_vector_parts(mrb_state *mrb, mrb_value value) {
    const RgPoint *point = rg_rb_inline_peek(value, rg_rb_script(mrb)->vector3);
    return point ? *point : rg_rb_array_parts(mrb, value);
}
