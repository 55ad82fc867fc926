// The engine's calls into ruby/on_demand/network.rb.
#include "script/lossless.h"
#include "script/sharing/internal.h"

// Each argument that is given follows the one before.
typedef struct {
    const char *method;
    bool has_number;
    uint64_t number;
    const char *texts[2];
    const json_t *state;
    bool answer;
} Call;

mrb_value rg_rb_network(mrb_state *mrb) {
    mrb_value top = mrb_obj_value(mrb->object_class);
    mrb_sym name = mrb_intern_lit(mrb, "Network");
    if (!mrb_const_defined_at(mrb, top, name)) rg_rb_load_on_demand(mrb, "Network");
    return mrb_const_get(mrb, top, name);
}

static mrb_value send_call(mrb_state *mrb, void *user) {
    Call *call = user;
    mrb_value arguments[4];
    mrb_int count = 0;
    if (call->has_number) arguments[count++] = mrb_int_value(mrb, (mrb_int)call->number);
    for (int i = 0; i < 2; i++)
        if (call->texts[i]) arguments[count++] = mrb_str_new_cstr(mrb, call->texts[i]);
    if (call->state) arguments[count++] = rg_rb_from_lossless(mrb, call->state);
    call->answer =
        mrb_test(mrb_funcall_argv(mrb, rg_rb_network(mrb), mrb_intern_cstr(mrb, call->method), count, arguments));
    return mrb_nil_value();
}

static bool call_network(RgScript *script, Call call) {
    return rg_script_call(script, (RgWhere){0}, send_call, &call) && call.answer;
}

bool rg_script_add_player(RgScript *script, uint32_t player, const char *name, const char *key, const char *saved) {
    json_t *state = saved ? json_loads(saved, JSON_ALLOW_NUL, NULL) : NULL;
    bool ok = (state || !saved) && call_network(script, (Call){"__add", true, player, {name, key}, state});
    json_decref(state);
    return ok;
}

void rg_script_seat_player(RgScript *script, uint32_t player) {
    call_network(script, (Call){"__seat", true, player});
    call_network(script, (Call){"__greet_scene", true, player});
    rg_script_settle(script);
    call_network(script, (Call){"__greet_behaviours", true, player});
}

void rg_script_unseat_players(RgScript *script) {
    call_network(script, (Call){"__unseat_all"});
}

bool rg_script_remove_player(RgScript *script, uint32_t player) {
    bool ok = call_network(script, (Call){"__remove", true, player});
    rg_script_settle(script);
    return ok;
}

void rg_script_save_player(RgScript *script, uint32_t player) {
    call_network(script, (Call){"__save_if_changed", true, player});
}

void rg_script_tell_saved(RgScript *script, uint64_t ticket, bool saved) {
    call_network(script, (Call){saved ? "__saved" : "__not_saved", true, ticket});
}

bool rg_script_tell_disconnect(RgScript *script, const char *reason) {
    return call_network(script, (Call){"__disconnected", .texts = {reason}});
}

void rg_script_leave_out_player(RgScript *script) {
    free(script->player_template);
    script->player_template = NULL;
}

// Alone, the one player joins each level as it begins.
void rg_script_reach(RgScript *script, RgMoment moment) {
    static const char *const methods[RG_AFTER_PHYSICS + 1] = {[RG_LEVEL_ATTACHED] = "__seat",
                                                              [RG_LEVEL_SET_UP] = "__greet_scene",
                                                              [RG_LEVEL_STARTED] = "__greet_behaviours",
                                                              [RG_LEVEL_ENDING] = "__unseat"};
    const RgSharing *sharing = script->host.sharing;
    if (sharing) sharing->reach(sharing->user, moment);
    else if (script->player_template && methods[moment]) call_network(script, (Call){methods[moment], true, 1});
}

typedef struct {
    uint32_t sender;
    RgObjectId target;
    const RgMessage *message;
    bool refused;
} Delivery;

static mrb_value deliver(mrb_state *mrb, void *user) {
    Delivery *delivery = user;
    mrb_value arguments[] = {mrb_int_value(mrb, delivery->sender), rg_rb_object(mrb, delivery->target),
                             mrb_int_value(mrb, delivery->message->name),
                             rg_rb_from_wire(mrb, delivery->message->values, &(bool){false})};
    delivery->refused = !mrb_array_p(arguments[3]) ||
                        !mrb_test(mrb_funcall_argv(mrb, rg_rb_network(mrb), mrb_intern_lit(mrb, "__receive"),
                                                   RG_COUNT(arguments), arguments));
    return mrb_nil_value();
}

bool rg_script_deliver(RgScript *script, uint32_t sender, RgObjectId target, const RgMessage *message) {
    Delivery delivery = {sender, target, message};
    rg_script_call(script, (RgWhere){0}, deliver, &delivery);
    return !delivery.refused;
}

static mrb_value prepare(mrb_state *mrb, void *behaviour) {
    return mrb_funcall(mrb, rg_rb_network(mrb), "__prepare", 1, ((RgBehaviour *)behaviour)->self);
}

void rg_script_prepare_behaviour(RgScript *script, RgBehaviour *behaviour) {
    if (script->has_declarations) rg_script_call_for(script, behaviour, prepare, behaviour);
    rg_script_cast(script, behaviour);
}
