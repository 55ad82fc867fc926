// What `after` and `every` return. Its time runs only while its behaviour does.

#include "script/vm.h"

typedef struct {
    RgBehaviour *owner;
    mrb_value block;
    double remaining, interval; // Seconds.
    uint64_t made_in_step;
    bool repeats, finished;
} ScheduledCall;

static const mrb_data_type call_type = {"ScheduledCall", mrb_free};

// Seconds. Sixty steps must add up to one second despite rounding.
static const double tolerance = 1e-7;

static mrb_value schedule(mrb_state *mrb, mrb_value self, bool repeats) {
    RgScript *script = rg_rb_script(mrb);
    mrb_value delay, block;
    mrb_get_args(mrb, "o&!", &delay, &block);
    ScheduledCall call = {
        .owner = rg_rb_to_behaviour(mrb, self), .block = block, .made_in_step = script->step, .repeats = repeats};
    call.remaining = call.interval = rg_rb_to_number(mrb, delay);
    struct RData *data = mrb_data_object_alloc(mrb, mrb_class_get(mrb, "ScheduledCall"), NULL, &call_type);
    data->data = mrb_malloc(mrb, sizeof call);
    *(ScheduledCall *)data->data = call;
    mrb_value result = mrb_obj_value(data);
    mrb_iv_set(mrb, result, mrb_intern_lit(mrb, "__owner__"), self);
    mrb_iv_set(mrb, result, mrb_intern_lit(mrb, "__block__"), block);
    mrb_ary_push(mrb, script->scheduled, result);
    return result;
}

static mrb_value after(mrb_state *mrb, mrb_value self) {
    return schedule(mrb, self, false);
}

static mrb_value every(mrb_state *mrb, mrb_value self) {
    return schedule(mrb, self, true);
}

static ScheduledCall *call_of(mrb_state *mrb, mrb_value self) {
    return mrb_data_get_ptr(mrb, self, &call_type);
}

static bool is_over(const ScheduledCall *call) {
    return call->finished || rg_behaviour_is_over(call->owner);
}

static mrb_value cancel(mrb_state *mrb, mrb_value self) {
    call_of(mrb, self)->finished = true;
    return mrb_nil_value();
}

static mrb_value is_pending(mrb_state *mrb, mrb_value self) {
    const ScheduledCall *call = call_of(mrb, self);
    return mrb_bool_value(!is_over(call) && !call->owner->stopped);
}

static mrb_value run_block(mrb_state *mrb, void *call) {
    return mrb_yield_argv(mrb, ((ScheduledCall *)call)->block, 0, NULL);
}

static void advance(RgScript *script, ScheduledCall *call) {
    if (call->finished || call->made_in_step == script->step || !rg_script_is_running(script, call->owner)) return;
    call->remaining -= script->dt;
    if (call->remaining > tolerance) return;
    call->remaining += call->interval;
    call->finished = !call->repeats;
    rg_script_call_for(script, call->owner, run_block, call);
}

static void sweep(RgScript *script, bool advancing) {
    mrb_int kept = 0;
    for (mrb_int i = 0; i < RARRAY_LEN(script->scheduled); i++) {
        mrb_value value = mrb_ary_entry(script->scheduled, i);
        if (advancing) advance(script, DATA_PTR(value));
        if (is_over(DATA_PTR(value))) continue;
        if (kept != i) mrb_ary_set(script->mrb, script->scheduled, kept, value);
        kept++;
    }
    ARY_SET_LEN(RARRAY(script->scheduled), kept);
}

void rg_script_run_scheduled(RgScript *script) {
    sweep(script, true);
}

void rg_script_drop_finished_calls(RgScript *script) {
    sweep(script, false);
}

void rg_rb_define_scheduled_call(mrb_state *mrb) {
    static const RgMethod makers[] = {{"after", after}, {"every", every}, {0}};
    rg_rb_define_class(mrb, "ScheduledCall", MRB_TT_DATA,
                       (RgMethod[]){{"cancel", cancel}, {"pending?", is_pending}, {0}});
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->behaviour, makers);
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->scene_script_class, makers);
}
