// One behaviour: making it, calling its hooks, and removing it.

#include "script/vm.h"
#include "world/object.h"

enum { MOST_HOOK_PARAMETERS = 2 };

static const mrb_data_type behaviour_type = {"Behaviour", mrb_free};

const char *rg_hook_name(RgHook hook) {
    static const char *const names[RG_HOOK_COUNT] = {
        [RG_HOOK_FIXED_UPDATE] = "fixed_update",
        [RG_HOOK_UPDATE] = "update",
        [RG_HOOK_LATE_UPDATE] = "late_update",
        [RG_HOOK_PAUSED_UPDATE] = "paused_update",
        [RG_HOOK_START] = "start",
        [RG_HOOK_SETUP] = "setup",
        [RG_HOOK_TRIGGER_ENTER] = "on_trigger_enter",
        [RG_HOOK_TRIGGER_EXIT] = "on_trigger_exit",
        [RG_HOOK_COLLISION_ENTER] = "on_collision_enter",
        [RG_HOOK_COLLISION_EXIT] = "on_collision_exit",
        [RG_HOOK_JOINT_BREAK] = "on_joint_break",
        [RG_HOOK_REGION_LOAD] = "on_region_load",
        [RG_HOOK_REGION_UNLOAD] = "on_region_unload",
        [RG_HOOK_ARRIVE] = "on_arrive",
        [RG_HOOK_PATH_FAILED] = "on_path_failed",
        [RG_HOOK_JUMP_LINK] = "on_jump_link",
        [RG_HOOK_CLICK] = "on_click",
        [RG_HOOK_RIGHT_CLICK] = "on_right_click",
        [RG_HOOK_HOVER_ENTER] = "on_hover_enter",
        [RG_HOOK_HOVER_EXIT] = "on_hover_exit",
        [RG_HOOK_EDIT] = "on_edit",
        [RG_HOOK_DESTROY] = "on_destroy",
        [RG_HOOK_RELOAD] = "on_reload",
    };
    return names[hook];
}

RgBehaviour *rg_rb_peek_behaviour(mrb_value value) {
    return mrb_data_p(value) && DATA_TYPE(value) == &behaviour_type ? DATA_PTR(value) : NULL;
}

RgBehaviour *rg_rb_to_behaviour(mrb_state *mrb, mrb_value value) {
    RgBehaviour *behaviour = rg_rb_peek_behaviour(value);
    if (!behaviour)
        mrb_raisef(mrb, E_TYPE_ERROR, "this %Y is not on an object; make behaviours with add_component", value);
    return behaviour;
}

mrb_value rg_rb_ignore_hook(mrb_state *mrb, mrb_value self) {
    (void)mrb;
    (void)self;
    return mrb_nil_value();
}

int8_t rg_rb_count_parameters(mrb_state *mrb, mrb_value behaviour, RgHook hook) {
    struct RClass *class = mrb_class(mrb, behaviour);
    mrb_method_t method = mrb_method_search_vm(mrb, &class, rg_rb_script(mrb)->hook_names[hook]);
    if (MRB_METHOD_UNDEF_P(method) || MRB_METHOD_CFUNC(method) == rg_rb_ignore_hook) return -1;
    mrb_int arity = MRB_METHOD_CFUNC_P(method) ? 0 : mrb_proc_arity(MRB_METHOD_PROC(method));
    return (int8_t)(arity < 0 || arity > MOST_HOOK_PARAMETERS ? MOST_HOOK_PARAMETERS : arity);
}

static RgBehaviour **end_of_list(RgScript *script, RgObjectId id) {
    RgBehaviour **link = &rg_script_record(script, id)->behaviours;
    while (*link) link = &(*link)->next;
    return link;
}

// The object's Ruby side holds its behaviours, which is what keeps them from the collector.
static void put_on_object(mrb_state *mrb, RgBehaviour *behaviour) {
    behaviour->game_object = rg_rb_object(mrb, behaviour->object);
    behaviour->transform = rg_rb_part(mrb, behaviour->object, "Transform");
    mrb_iv_set(mrb, behaviour->self, mrb_intern_lit(mrb, "__game_object__"), behaviour->game_object);
    mrb_sym key = mrb_intern_lit(mrb, "__behaviours__");
    if (!mrb_iv_defined(mrb, behaviour->game_object, key))
        mrb_iv_set(mrb, behaviour->game_object, key, mrb_ary_new(mrb));
    mrb_ary_push(mrb, mrb_iv_get(mrb, behaviour->game_object, key), behaviour->self);
    *end_of_list(rg_rb_script(mrb), behaviour->object) = behaviour;
}

static mrb_value initialize(mrb_state *mrb, void *behaviour) {
    return mrb_funcall_argv(mrb, ((RgBehaviour *)behaviour)->self, mrb_intern_lit(mrb, "initialize"), 0, NULL);
}

void rg_script_initialize(RgScript *script, RgBehaviour *behaviour) {
    rg_script_call_for(script, behaviour, initialize, behaviour);
    if (behaviour->stopped) behaviour->unfinished = RG_OPENING_INITIALIZE;
}

RgBehaviour *rg_rb_add_behaviour(mrb_state *mrb, RgObjectId id, struct RClass *class) {
    RgScript *script = rg_rb_script(mrb);
    struct RData *data = mrb_data_object_alloc(mrb, class, NULL, &behaviour_type);
    RgBehaviour *behaviour = data->data = mrb_malloc(mrb, sizeof *behaviour);
    *behaviour = (RgBehaviour){.self = mrb_obj_value(data),
                               .game_object = mrb_nil_value(),
                               .transform = mrb_nil_value(),
                               .fields = mrb_nil_value(),
                               .object = id,
                               .file = rg_script_class_file(script, class),
                               .enabled = true};
    for (RgHook hook = 0; hook < RG_HOOK_COUNT; hook++)
        behaviour->parameters[hook] = rg_rb_count_parameters(mrb, behaviour->self, hook);
    if (id.generation) {
        put_on_object(mrb, behaviour);
    } else {
        mrb_gc_register(mrb, behaviour->self);
        script->scene_script = behaviour;
    }
    RG_PUSH(script->unstarted, behaviour);
    rg_script_prepare_behaviour(script, behaviour);
    rg_script_initialize(script, behaviour);
    return behaviour;
}

static void take_off_object(mrb_state *mrb, const RgBehaviour *behaviour) {
    RgBehaviour **link = &rg_script_record(rg_rb_script(mrb), behaviour->object)->behaviours;
    while (*link != behaviour) link = &(*link)->next;
    *link = behaviour->next; // Its own `next` stays, for a walk of the list that has reached it.
    mrb_value list = mrb_iv_get(mrb, behaviour->game_object, mrb_intern_lit(mrb, "__behaviours__"));
    mrb_int kept = 0;
    for (mrb_int i = 0; i < RARRAY_LEN(list); i++)
        if (!mrb_obj_eq(mrb, mrb_ary_entry(list, i), behaviour->self))
            mrb_ary_set(mrb, list, kept++, mrb_ary_entry(list, i));
    mrb_ary_resize(mrb, list, kept);
}

static mrb_value retire(mrb_state *mrb, void *user) {
    RgBehaviour *behaviour = user;
    mrb_ary_push(mrb, rg_rb_script(mrb)->retired, behaviour->self);
    if (behaviour->object.generation) take_off_object(mrb, behaviour);
    else mrb_gc_unregister(mrb, behaviour->self);
    return mrb_nil_value();
}

void rg_script_remove_behaviour(RgScript *script, RgBehaviour *behaviour) {
    if (behaviour->removed) return;
    behaviour->removed = true;
    if (behaviour->started && !behaviour->stopped) rg_script_run_hook(script, behaviour, RG_HOOK_DESTROY);
    rg_script_call_for(script, behaviour, retire, behaviour);
}

bool rg_script_is_running(RgScript *script, const RgBehaviour *behaviour) {
    if (!behaviour->enabled || behaviour->stopped || behaviour->removed) return false;
    if (!behaviour->object.generation) return true;
    const RgObject *object = rg_object_get(script->host.world, behaviour->object);
    return object && object->active && !script->records.items[behaviour->object.slot].doomed;
}

void rg_script_call_for(RgScript *script, RgBehaviour *behaviour, mrb_protect_error_func *body, void *user) {
    const RgObject *object = rg_object_get(script->host.world, behaviour->object);
    RgWhere where = {.file = behaviour->file, .object = object ? object->name : NULL};
    RgActor before = script->host.sharing ? rg_script_act_for(script, behaviour->player) : (RgActor){0};
    RgObjectId *told = script->host.running, outer = told ? *told : (RgObjectId){0};
    if (told) *told = behaviour->object;
    if (!rg_script_call(script, where, body, user)) behaviour->stopped = true;
    if (told) *told = outer;
    if (before.input) rg_script_stop_acting(script, before);
}

void rg_rb_send_hook(mrb_state *mrb, const RgBehaviour *behaviour, RgHook hook, int count, const mrb_value *arguments) {
    if (behaviour->parameters[hook] < count) count = (uint8_t)behaviour->parameters[hook];
    mrb_funcall_argv(mrb, behaviour->self, rg_rb_script(mrb)->hook_names[hook], count, arguments);
}

typedef struct {
    const RgBehaviour *behaviour;
    RgHook hook;
} HookCall;

static mrb_value send_plain_hook(mrb_state *mrb, void *user) {
    const HookCall *call = user;
    mrb_value seconds = mrb_float_value(mrb, rg_rb_script(mrb)->dt);
    rg_rb_send_hook(mrb, call->behaviour, call->hook, call->hook < RG_STEP_HOOK_COUNT, &seconds);
    return mrb_nil_value();
}

void rg_script_run_hook(RgScript *script, RgBehaviour *behaviour, RgHook hook) {
    if (behaviour->parameters[hook] < 0) return;
    rg_script_call_for(script, behaviour, send_plain_hook, &(HookCall){behaviour, hook});
    if (behaviour->stopped && hook == RG_HOOK_SETUP) behaviour->unfinished = RG_OPENING_SETUP;
    if (behaviour->stopped && hook == RG_HOOK_START) behaviour->unfinished = RG_OPENING_START;
}
