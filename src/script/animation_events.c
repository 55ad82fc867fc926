// Runs the blocks that wait for a moment in a clip.
#include "script/vm.h"
#include "world/animation.h"

RgBehaviour *rg_rb_block_owner(mrb_value block) {
    if (!mrb_proc_p(block) || !MRB_PROC_ENV_P(mrb_proc_ptr(block))) return NULL;
    const struct REnv *scope = MRB_PROC_ENV(mrb_proc_ptr(block));
    return scope->stack && MRB_ENV_LEN(scope) ? rg_rb_peek_behaviour(scope->stack[0]) : NULL;
}

static mrb_value run_block(mrb_state *mrb, void *block) {
    return mrb_yield_argv(mrb, *(mrb_value *)block, 0, NULL);
}

static mrb_value tell(mrb_state *mrb, void *user) {
    const RgAnimationEvent *event = user;
    RgScript *script = rg_rb_script(mrb);
    mrb_value animator = rg_rb_part(mrb, event->root, "Animator");
    mrb_value block = mrb_funcall(mrb, animator, "__take_cue", 1, mrb_int_value(mrb, event->cue));
    if (!mrb_proc_p(block)) return mrb_nil_value();
    RgBehaviour *owner = rg_rb_block_owner(block);
    if (!owner) return run_block(mrb, &block);
    if (rg_script_is_running(script, owner)) rg_script_call_for(script, owner, run_block, &block);
    else if (rg_behaviour_is_over(owner)) mrb_funcall(mrb, animator, "__cancel_cue", 1, mrb_int_value(mrb, event->cue));
    return mrb_nil_value();
}

void rg_script_tell_animation_events(RgScript *script) {
    RG_EACH (event, *rg_animation_events(script->host.world))
        if (rg_script_is_alive(script, event->root)) rg_script_call(script, (RgWhere){0}, tell, event);
}
