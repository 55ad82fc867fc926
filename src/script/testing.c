// The engine's side of ruby/testing/, which only a VM that runs tests has.
#include "script/testing.h"

#include "script/vm.h"

typedef struct {
    RgWhere where;
    size_t index;
} TestCall;

static const RgTestHost *test_host(mrb_state *mrb) {
    return rg_rb_script(mrb)->test_host;
}

RgWhere rg_rb_pause_test(mrb_state *mrb) {
    RgScript *script = rg_rb_script(mrb);
    if (script->call_depth != 1 || !script->test_running)
        mrb_raise(mrb, E_RUNTIME_ERROR, "only a test's own block can step, load a scene or take a screenshot");
    script->test_running = false;
    script->call_depth = 0;
    RgWhere test = rg_watchdog_subject(script->watchdog);
    rg_watchdog_disarm(script->watchdog);
    return test;
}

mrb_value rg_rb_resume_test(mrb_state *mrb, RgWhere test, bool ok, const RgError *err) {
    RgScript *script = rg_rb_script(mrb);
    script->test_running = true;
    script->call_depth = 1;
    rg_watchdog_arm(script->watchdog, test);
    if (!ok) mrb_raise(mrb, E_RUNTIME_ERROR, err->text);
    return mrb_nil_value();
}

static mrb_value step(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    RgWhere test = rg_rb_pause_test(mrb);
    return rg_rb_resume_test(mrb, test, test_host(mrb)->step(test_host(mrb)->user, &err), &err);
}

static mrb_value load_requested_level(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    RgWhere test = rg_rb_pause_test(mrb);
    return rg_rb_resume_test(mrb, test, test_host(mrb)->load_requested_level(test_host(mrb)->user, &err), &err);
}

static mrb_value screenshot(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    RgError err;
    RgWhere test = rg_rb_pause_test(mrb);
    return rg_rb_resume_test(mrb, test, test_host(mrb)->screenshot(test_host(mrb)->user, name, &err), &err);
}

// An action is held through the first of its buttons, and released through all of them.
static mrb_value set_button(mrb_state *mrb, mrb_value self) {
    mrb_value name;
    mrb_bool down;
    mrb_get_args(mrb, "ob", &name, &down);
    RgButtons buttons;
    RgError err;
    if (!rg_input_map_buttons(rg_rb_host(mrb)->input_map, rg_rb_to_text(mrb, name), &buttons, (RgWhere){0}, &err))
        rg_rb_raise(mrb, &err);
    for (RgButton button = 0; button < rg_button_count(); button++) {
        if (!rg_buttons_has(&buttons, button)) continue;
        rg_input_set_button(test_host(mrb)->next_input, button, down);
        if (down) break;
    }
    return self;
}

// A game's own axis is set through the first stick, trigger or mouse axis that it reads.
static mrb_value set_axis(mrb_state *mrb, mrb_value self) {
    mrb_value name, value;
    mrb_get_args(mrb, "oo", &name, &value);
    RgNamedAxis named;
    RgError err;
    if (!rg_input_map_axis(rg_rb_host(mrb)->input_map, rg_rb_to_text(mrb, name), &named, (RgWhere){0}, &err))
        rg_rb_raise(mrb, &err);
    for (RgAxis axis = 0; axis < RG_AXIS_COUNT; axis++) {
        if (named.weights[axis] == 0) continue;
        rg_input_set_axis(test_host(mrb)->next_input, axis, (float)rg_rb_to_number(mrb, value) / named.weights[axis]);
        return self;
    }
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "the axis %!v has only buttons; hold one of them", name);
}

static mrb_value set_pointer(mrb_state *mrb, mrb_value self) {
    RgVec3 pixel = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    test_host(mrb)->next_input->pointer_x = pixel.x;
    test_host(mrb)->next_input->pointer_y = pixel.y;
    return self;
}

static mrb_value type(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_str_new_cstr(mrb, rg_input_type(test_host(mrb)->next_input, rg_rb_to_text(mrb, mrb_get_arg1(mrb))));
}

static mrb_value has_quit(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_rb_script(mrb)->requests.quit);
}

static mrb_value load_tests(mrb_state *mrb, void *user) {
    static const RgMethod methods[] = {
        {"__step", step},
        {"__load_requested_level", load_requested_level},
        {"screenshot", screenshot},
        {"__set_button", set_button},
        {"set_axis", set_axis},
        {"__set_pointer", set_pointer},
        {"quit?", has_quit},
        {"__type", type},
        {0},
    };
    const TestCall *call = user;
    struct RClass *test = mrb_define_class(mrb, "GameTest", mrb->object_class);
    rg_rb_add_methods(mrb, test, methods);
    rg_rb_define_test_clients(mrb, test);
    rg_rb_load_embedded(mrb, "testing/");
    if (call->where.file) rg_rb_load_file(mrb, call->where.file);
    return mrb_nil_value();
}

static mrb_value list_tests(mrb_state *mrb, void *list) {
    *(json_t **)list = rg_rb_to_json(mrb, mrb_funcall(mrb, mrb_obj_value(mrb_class_get(mrb, "GameTest")), "__list", 0));
    return mrb_nil_value();
}

json_t *rg_script_load_tests(RgScript *script, const RgTestHost *host, const char *path) {
    script->test_host = host;
    TestCall call = {.where.file = path};
    json_t *list = NULL;
    if (rg_script_call(script, call.where, load_tests, &call)) rg_script_call(script, call.where, list_tests, &list);
    return list;
}

static mrb_value run_test(mrb_state *mrb, void *user) {
    mrb_value index = mrb_int_value(mrb, (mrb_int)((const TestCall *)user)->index);
    return mrb_funcall(mrb, mrb_obj_value(mrb_class_get(mrb, "GameTest")), "__run", 1, index);
}

void rg_script_run_test(RgScript *script, RgWhere where, size_t index) {
    script->test_running = true;
    rg_script_call(script, where, run_test, &(TestCall){where, index});
    script->test_running = false;
}
