// Enters Ruby, and reports what it raises.
#include <string.h>

#include "base/text.h"
#include "script/vm.h"

enum { MAX_BACKTRACE_LINES = 16, MAX_NAMED_REPEATS = 4 };

typedef struct {
    RgWhere where;
    mrb_value exception;
} Failure;

// The lines of the backtrace that are in the game's files, innermost first: "scripts/coin.rb:12:in update".
static mrb_value game_frames(mrb_state *mrb, mrb_value all) {
    mrb_value frames = mrb_ary_new(mrb);
    for (mrb_int i = 0; mrb_array_p(all) && i < RARRAY_LEN(all); i++) {
        mrb_value frame = mrb_ary_entry(all, i);
        if (mrb_string_p(frame) && strcasestr(mrb_string_cstr(mrb, frame), ".rb:")) mrb_ary_push(mrb, frames, frame);
    }
    return frames;
}

static RgWhere place_of_frame(mrb_state *mrb, mrb_value frame, RgWhere where) {
    const char *text = mrb_string_cstr(mrb, frame), *colon = strcasestr(text, ".rb:") + strlen(".rb");
    where.file = mrb_string_cstr(mrb, mrb_str_new(mrb, text, colon - text));
    where.line = (int)strtol(colon + 1, NULL, 10);
    return where;
}

RgWhere rg_rb_caller(mrb_state *mrb) {
    mrb_value frames = game_frames(mrb, mrb_get_backtrace(mrb));
    return RARRAY_LEN(frames) ? place_of_frame(mrb, mrb_ary_entry(frames, 0), (RgWhere){0}) : (RgWhere){0};
}

static bool same_line(mrb_state *mrb, mrb_value a, mrb_value b) {
    RgWhere first = place_of_frame(mrb, a, (RgWhere){0}), second = place_of_frame(mrb, b, (RgWhere){0});
    return first.line == second.line && strcmp(first.file, second.file) == 0;
}

// The engine's methods borrow their caller's line, so of several frames on one line only the last is the game's.
static void print_backtrace(mrb_state *mrb, FILE *out, mrb_value frames) {
    mrb_int count = RARRAY_LEN(frames), at = 0;
    for (int lines = 0; at < count && lines < MAX_BACKTRACE_LINES; lines++) {
        mrb_int first = at++;
        while (at < count && same_line(mrb, mrb_ary_entry(frames, first), mrb_ary_entry(frames, at))) at++;
        mrb_value frame = mrb_ary_entry(frames, at - 1);
        long times = 0;
        for (mrb_int i = first; i < at; i++) times += mrb_str_equal(mrb, frame, mrb_ary_entry(frames, i));
        char text[1024];
        rg_text_escape(text, sizeof text, mrb_string_cstr(mrb, frame));
        char *internal = strstr(text, ":in __");
        if (internal) *internal = '\0';
        if (times > 2) fprintf(out, "    from %s (%ld times)\n", text, times);
        else fprintf(out, "    from %s\n", text);
    }
    if (at < count) fprintf(out, "    and %ld more\n", (long)(count - at));
}

static const char *describe(mrb_state *mrb, mrb_value exception) {
    mrb_value message = mrb_obj_as_string(mrb, mrb_funcall(mrb, exception, "message", 0));
    if (mrb_ptr(exception) == mrb->nomem_err && rg_rb_script(mrb)->memory.ran_out_of_stack)
        exception = mrb_obj_value(mrb->stack_err);
    if (mrb_ptr(exception) == mrb->stack_err)
        message = mrb_str_new_lit(mrb, "stack level too deep; look for endless recursion");
    if (mrb_ptr(exception) == mrb->nomem_err)
        message = mrb_format(mrb, "out of memory; scripts may use %d MB in all", RG_SCRIPT_MEMORY_MB);
    return RSTRING_PTR(mrb_format(mrb, "%v (%T)", message, exception));
}

static mrb_value report_failure(mrb_state *mrb, void *user) {
    const Failure *failure = user;
    RgScript *script = rg_rb_script(mrb);
    RgReport *report = rg_world_report(script->host.world);
    mrb_value frames = game_frames(mrb, mrb_exc_backtrace(mrb, failure->exception));
    RgWhere where = RARRAY_LEN(frames) ? place_of_frame(mrb, mrb_ary_entry(frames, 0), failure->where) : failure->where;
    const char *message = describe(mrb, failure->exception);

    // One slip in a script that a thousand objects share should not bury the rest of the log.
    uint64_t key = rg_hash_text(rg_hash_text((uint64_t)where.line, where.file ? where.file : ""), message), repeats = 0;
    rg_map_get(&script->error_repeats, key, &repeats);
    rg_map_set(&script->error_repeats, key, repeats + 1);
    if (repeats == 0) {
        rg_report(report, RG_PROBLEM, where, "%s", message);
        if (script->host.backtraces) print_backtrace(mrb, script->host.backtraces, frames);
    } else if (where.object && repeats <= MAX_NAMED_REPEATS) {
        rg_report(report, RG_NOTE, where, "met the same error%s",
                  repeats == MAX_NAMED_REPEATS ? "; further objects will not be listed" : "");
    }
    return mrb_nil_value();
}

static void handle_failure(RgScript *script, Failure *failure) {
    mrb_state *mrb = script->mrb;
    script->error_count++;
    if (mrb_ptr(failure->exception) == mrb->nomem_err) rg_script_release_reserve(&script->memory);
    mrb_bool failed_again = true;
    if (mrb_exception_p(failure->exception)) mrb_protect_error(mrb, report_failure, failure, &failed_again);
    if (failed_again)
        rg_report(
            rg_world_report(script->host.world), RG_PROBLEM, failure->where,
            "raised an error that cannot be shown; look at its class's `message`, and at how much memory is used");
    script->memory.ran_out_of_stack = false;
    // The VM raises this one object each time, and would keep the first backtrace for ever.
    mrb_iv_remove(mrb, mrb_obj_value(mrb->stack_err), mrb_intern_lit(mrb, "backtrace"));
}

bool rg_script_call(RgScript *script, RgWhere where, mrb_protect_error_func *body, void *user) {
    mrb_state *mrb = script->mrb;
    int mark = mrb_gc_arena_save(mrb);
    // Only the outermost call is timed, or an endless loop that spawns things would keep resetting the count.
    if (script->call_depth++ == 0) {
        rg_watchdog_arm(script->watchdog, where);
        script->memory.stack_top = (uintptr_t)__builtin_frame_address(0);
    }
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, body, user, &failed);
    if (failed) handle_failure(script, &(Failure){where, result});
    if (--script->call_depth == 0) rg_watchdog_disarm(script->watchdog);
    mrb_gc_arena_restore(mrb, mark);
    return !failed;
}
