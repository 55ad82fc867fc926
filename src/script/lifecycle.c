// The order of things: when behaviours are attached, started, stepped and removed.
#include "base/text.h"
#include "script/vm.h"
#include "world/animation.h"
#include "world/object.h"

// A `start` or `on_destroy` may make more to start or destroy. After this many rounds the rest waits for later.
enum { MAX_ROUNDS = 64 };
enum { PREFETCH_DISTANCE = 2 };

typedef struct {
    RgObjectId id;
    struct RClass *class;
} Attachment;

static mrb_value attach_if_absent(mrb_state *mrb, void *user) {
    const Attachment *attachment = user;
    const RgBehaviour *other =
        attachment->id.generation ? rg_script_record(rg_rb_script(mrb), attachment->id)->behaviours : NULL;
    while (other && mrb_obj_class(mrb, other->self) != attachment->class) other = other->next;
    if (!other) rg_rb_add_behaviour(mrb, attachment->id, attachment->class);
    return mrb_nil_value();
}

void rg_script_attach_class(RgScript *script, RgObjectId id, struct RClass *class) {
    const RgObject *object = rg_object_get(script->host.world, id);
    RgWhere where = {.file = rg_script_class_file(script, class), .object = object ? object->name : NULL};
    rg_script_call(script, where, attach_if_absent, &(Attachment){id, class});
}

static void load_scripts_of(RgScript *script, RgObjectId id, bool and_attach) {
    const char *property = rg_object_get(script->host.world, id)->settings.script;
    if (!property[0]) return;
    char *list = rg_copy_text(property); // Ruby runs below, and may change the property.
    const char *rest = list;
    for (RgSpan item; rg_text_next_item(&rest, &item);) {
        char *name = rg_format("%.*s", item.length, item.start);
        struct RClass *class = rg_script_behaviour_class(script, id, name);
        if (class && and_attach && rg_script_is_alive(script, id)) rg_script_attach_class(script, id, class);
        free(name);
    }
    free(list);
}

static mrb_value attach_ui_element(mrb_state *mrb, void *id) {
    mrb_value class = mrb_const_get(mrb, mrb_obj_value(mrb->object_class), mrb_intern_lit(mrb, "UIElement"));
    mrb_check_type(mrb, class, MRB_TT_CLASS);
    return attach_if_absent(mrb, &(Attachment){*(RgObjectId *)id, mrb_class_ptr(class)});
}

void rg_script_attach(RgScript *script, RgObjectId id) {
    bool active = rg_object_get(script->host.world, id)->active;
    rg_script_record(script, id)->attached = active;
    const RgObject *object = rg_object_get(script->host.world, id);
    if (active && object->settings.ui) rg_script_call(script, rg_object_where(object), attach_ui_element, &id);
    load_scripts_of(script, id, active);
}

typedef struct {
    uint64_t order;
    RgObjectId id;
} Arrival;

static int compare_arrivals(const void *a, const void *b) {
    return RG_COMPARE(((const Arrival *)a)->order, ((const Arrival *)b)->order);
}

void rg_script_attach_new(RgScript *script) {
    RgWorld *world = script->host.world;
    RG_ARRAY(Arrival) arrivals = {0};
    RG_EACH (slot, *rg_world_changed_slots(world, RG_WATCHER_SCRIPT)) {
        const RgObject *object = rg_world_slot(world, *slot);
        if (!object) continue;
        RgObjectRecord *record = rg_script_record(script, object->id);
        record->props_stale = true;
        rg_script_cast_object(script, object->id);
        record = rg_script_record(script, object->id);
        script->pointer.wants_hover |= object->settings.hover_outline.x >= 0;
        if (!record->attached && (object->settings.script[0] || object->settings.ui))
            RG_PUSH(arrivals, (Arrival){object->order, object->id});
    }
    rg_world_clear_changes(world, RG_WATCHER_SCRIPT);
    RG_SORT(arrivals, compare_arrivals);
    RG_EACH (arrival, arrivals) rg_script_attach(script, arrival->id);
    free(arrivals.items);
}

static void start(RgScript *script, RgBehaviour *behaviour) {
    behaviour->started = true;
    rg_script_note_pointer_hooks(script, behaviour);
    for (int hook = 0; hook < RG_STEP_HOOK_COUNT; hook++)
        if (behaviour->parameters[hook] >= 0) RG_PUSH(script->stepped[hook], behaviour);
    rg_script_run_hook(script, behaviour, RG_HOOK_START);
}

static void drop_finished(RgBehaviours *list, bool also_started) {
    uint32_t kept = 0;
    RG_EACH (behaviour, *list) {
        if (also_started && (*behaviour)->dormant && !(*behaviour)->started) (*behaviour)->shelved = true;
        else if (!(*behaviour)->removed && !(also_started && (*behaviour)->started)) list->items[kept++] = *behaviour;
    }
    list->count = kept;
}

static void start_new(RgScript *script) {
    uint32_t next = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        rg_script_attach_new(script);
        uint32_t end = script->unstarted.count;
        if (next == end) break;
        for (; next < end; next++)
            if (!script->unstarted.items[next]->dormant && rg_script_is_running(script, script->unstarted.items[next]))
                start(script, script->unstarted.items[next]);
    }
    drop_finished(&script->unstarted, true);
}

void rg_script_doom(RgScript *script, RgObjectId id) {
    for (RgObjectId at = id; at.generation; at = rg_object_next_under(script->host.world, id, at)) {
        RgObjectRecord *record = rg_script_record(script, at);
        if (!record->doomed) RG_PUSH(script->doomed, at);
        record->doomed = true;
    }
}

static void remove_behaviours_of(RgScript *script, RgObjectId id) {
    for (RgBehaviour *at = rg_script_record(script, id)->behaviours; at; at = at->next)
        rg_script_remove_behaviour(script, at);
}

static void release_retired(RgScript *script) {
    if (!RARRAY_LEN(script->retired)) return;
    drop_finished(&script->unstarted, true);
    for (int hook = 0; hook < RG_STEP_HOOK_COUNT; hook++) drop_finished(&script->stepped[hook], false);
    mrb_ary_clear(script->mrb, script->retired);
}

static void remove_doomed(RgScript *script) {
    // Every hook runs before any object goes, so that each can still look at the others.
    uint32_t next = 0;
    for (int round = 0; next < script->doomed.count; round++) {
        for (uint32_t end = script->doomed.count; next < end; next++) {
            RgObjectId id = script->doomed.items[next];
            if (round < MAX_ROUNDS) rg_script_end_contacts(script, id);
            else
                for (RgBehaviour *at = rg_script_record(script, id)->behaviours; at; at = at->next) at->stopped = true;
            remove_behaviours_of(script, id);
        }
    }
    RG_EACH (id, script->doomed) rg_script_forget(script, *id);
    RG_EACH (id, script->doomed) rg_object_destroy(script->host.world, *id);
    script->doomed.count = 0;
    release_retired(script);
}

void rg_script_settle(RgScript *script) {
    start_new(script);
    remove_doomed(script);
    if (!script->level_starting) return;
    script->level_starting = false;
    rg_script_reach(script, RG_LEVEL_STARTED);
}

void rg_script_set_up_level(RgScript *script, const char *name) {
    script->level_name = name;
    script->clock_at_load = script->clock;
    script->requests.paused = false;
    script->requests.time_scale = 1;
    rg_map_clear(&script->templates);
    script->pointer = (RgPointerState){0};
    rg_script_reach(script, RG_LEVEL_PLACED);
    struct RClass *class = rg_script_scene_class(script, name);
    if (class) rg_script_attach_class(script, (RgObjectId){0}, class);
    rg_script_attach_new(script);
    rg_script_reach(script, RG_LEVEL_ATTACHED);
    if (script->scene_script && !script->scene_script->stopped && !script->scene_script->dormant)
        rg_script_run_hook(script, script->scene_script, RG_HOOK_SETUP);
    rg_script_reach(script, RG_LEVEL_SET_UP);
    script->level_starting = true;
}

void rg_script_begin_level(RgScript *script, const char *name) {
    rg_script_set_up_level(script, name);
    rg_script_settle(script);
}

static void doom_everything(RgScript *script) {
    RgObjectIds all = {0};
    rg_world_list(script->host.world, &all);
    RG_EACH (id, all)
        if (rg_script_is_alive(script, *id)) rg_script_doom(script, *id);
    free(all.items);
}

void rg_script_end_level(RgScript *script) {
    rg_script_reach(script, RG_LEVEL_ENDING);
    if (script->scene_script) rg_script_remove_behaviour(script, script->scene_script);
    script->scene_script = NULL;
    // The second pass takes what the hooks of the first spawned. None of that has started, so it runs no hook.
    for (int pass = 0; pass < 2; pass++) {
        doom_everything(script);
        remove_doomed(script);
    }
    script->requests.level = NULL; // An `on_destroy` that reloads the level, as a player's may, is too late.
}

// With thousands of behaviours, each one's memory has left the cache since the last step.
static void prefetch(const RgScript *script, const RgBehaviours *list, uint32_t next) {
    if (next + 2 * PREFETCH_DISTANCE >= list->count) return;
    const RgBehaviour *later = list->items[next + 2 * PREFETCH_DISTANCE];
    __builtin_prefetch(later);
    __builtin_prefetch(&later->dormant);
    const RgBehaviour *soon = list->items[next + PREFETCH_DISTANCE];
    __builtin_prefetch(mrb_ptr(soon->self));
    __builtin_prefetch(mrb_ptr(soon->transform));
    const RgObject *object = rg_object_get(script->host.world, soon->object);
    if (!object) return;
    __builtin_prefetch(&object->name);
    __builtin_prefetch(&object->active);
}

static void run_step_hook(RgScript *script, RgHook hook) {
    const RgBehaviours *list = &script->stepped[hook]; // It only changes between phases.
    for (uint32_t i = 0; i < list->count; i++) {
        prefetch(script, list, i);
        if (!list->items[i]->dormant && rg_script_is_running(script, list->items[i]))
            rg_script_run_hook(script, list->items[i], hook);
    }
    start_new(script);
}

void rg_script_before_physics(RgScript *script, double seconds) {
    script->step++;
    script->dt = seconds;
    script->clock += seconds / RG_STEP_SECONDS;
    rg_script_tell_animation_events(script);
    rg_script_run_tweens(script);
    start_new(script);
    rg_script_tell_pointer(script);
    run_step_hook(script, RG_HOOK_FIXED_UPDATE);
    rg_script_reach(script, RG_BEFORE_PHYSICS);
}

void rg_script_after_physics(RgScript *script, const RgContacts *contacts) {
    rg_script_reach(script, RG_AFTER_PHYSICS);
    rg_script_tell_contacts(script, contacts);
    rg_script_tell_agents(script);
    rg_script_run_scheduled(script);
    start_new(script);
    run_step_hook(script, RG_HOOK_UPDATE);
    rg_physics_sync(script->host.physics); // So that a camera sees riders where their platforms just took them.
    rg_animation_aim_bones(script->host.world, script->dt);
    run_step_hook(script, RG_HOOK_LATE_UPDATE);
    remove_doomed(script);
}

void rg_script_step_paused(RgScript *script) {
    script->dt = RG_STEP_SECONDS;
    rg_script_run_tweens(script);
    start_new(script);
    run_step_hook(script, RG_HOOK_PAUSED_UPDATE);
    remove_doomed(script);
}

void rg_script_check_level(RgScript *script, const char *name) {
    script->level_name = name;
    rg_script_scene_class(script, name);
    RgObjectIds all = {0};
    rg_world_list(script->host.world, &all);
    RG_EACH (id, all) load_scripts_of(script, *id, false);
    free(all.items);
}
