// The engine's side of ruby/testing/test_client.rb. Each client has a VM of its own, so only plain data passes.
#include "script/lossless.h"
#include "script/testing.h"
#include "script/vm.h"

static const RgTestClients *clients_of(mrb_state *mrb) {
    const RgTestClients *clients = rg_rb_script(mrb)->test_host->clients;
    if (!clients) mrb_raise(mrb, E_RUNTIME_ERROR, "this test has no server; write test \"name\", server: true do");
    return clients;
}

static RgTestClient client_of(mrb_state *mrb, mrb_int number) {
    RgTestClient client;
    if (!clients_of(mrb)->look_up(clients_of(mrb)->user, (uint32_t)number, &client))
        mrb_raise(mrb, E_ARGUMENT_ERROR, "there is no such client; make one with join");
    return client;
}

static mrb_value join(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *name, *key;
    mrb_get_args(mrb, "zz", &name, &key);
    const RgTestClients *clients = clients_of(mrb);
    RgError err;
    RgWhere test = rg_rb_pause_test(mrb);
    uint32_t number = clients->join(clients->user, name, key, &err);
    rg_rb_resume_test(mrb, test, number, &err);
    return mrb_int_value(mrb, number);
}

static mrb_value set_network(mrb_state *mrb, mrb_value self) {
    mrb_value round_trip, jitter, loss, duplication;
    mrb_get_args(mrb, "oooo", &round_trip, &jitter, &loss, &duplication);
    RgNetworkConditions conditions = {
        rg_rb_to_number_in(mrb, round_trip, "round_trip", 0, 60) / 2, rg_rb_to_number_in(mrb, jitter, "jitter", 0, 60),
        rg_rb_to_number_in(mrb, loss, "loss", 0, 1), rg_rb_to_number_in(mrb, duplication, "duplication", 0, 1)};
    clients_of(mrb)->set_network(clients_of(mrb)->user, &conditions);
    return self;
}

static mrb_value status(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgTestClient client = client_of(mrb, mrb_as_int(mrb, mrb_get_arg1(mrb)));
    mrb_value parts[] = {mrb_int_value(mrb, client.player), mrb_bool_value(client.playing),
                         client.reason ? mrb_str_new_cstr(mrb, client.reason) : mrb_nil_value()};
    return mrb_ary_new_from_values(mrb, RG_COUNT(parts), parts);
}

static mrb_value stall(mrb_state *mrb, mrb_value self) {
    mrb_int number;
    mrb_bool stalled;
    mrb_get_args(mrb, "ib", &number, &stalled);
    *client_of(mrb, number).stalled = stalled;
    return self;
}

static mrb_value set_frame_rate(mrb_state *mrb, mrb_value self) {
    mrb_int number;
    mrb_value rate;
    mrb_get_args(mrb, "io", &number, &rate);
    *client_of(mrb, number).steps_a_frame = (uint32_t)lround(60 / rg_rb_to_number_in(mrb, rate, "frame_rate", 1, 60));
    return self;
}

static mrb_value leave(mrb_state *mrb, mrb_value self) {
    clients_of(mrb)->leave(clients_of(mrb)->user, (uint32_t)mrb_as_int(mrb, mrb_get_arg1(mrb)));
    return self;
}

typedef struct {
    json_t *question, *answer;
} Exchange;

static mrb_value answer(mrb_state *mrb, void *user) {
    Exchange *exchange = user;
    mrb_value desk = mrb_obj_value(mrb_class_get(mrb, "TestClient"));
    exchange->answer =
        rg_rb_to_lossless(mrb, mrb_funcall(mrb, desk, "__answer", 1, rg_rb_from_lossless(mrb, exchange->question)));
    return mrb_nil_value();
}

static mrb_value decode(mrb_state *mrb, void *document) {
    return rg_rb_from_lossless(mrb, document);
}

static mrb_value ask(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int number;
    mrb_value question;
    mrb_bool draws;
    mrb_get_args(mrb, "iob", &number, &question, &draws);
    RgScript *other = client_of(mrb, number).script;
    Exchange exchange = {rg_rb_to_lossless(mrb, question)};
    other->test_running = true;
    // Drawing may take longer than a script is allowed.
    RgWatchdog *watchdog = rg_rb_script(mrb)->watchdog;
    if (draws) rg_watchdog_disarm(watchdog);
    rg_script_call(other, (RgWhere){0}, answer, &exchange);
    if (draws) rg_watchdog_arm(watchdog, rg_watchdog_subject(watchdog));
    other->test_running = false;
    json_decref(exchange.question);
    if (!exchange.answer) mrb_raise(mrb, E_RUNTIME_ERROR, "the client's answer cannot leave its VM; ask for less");
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, decode, exchange.answer, &failed);
    json_decref(exchange.answer);
    if (failed) mrb_exc_raise(mrb, result);
    return result;
}

void rg_rb_define_test_clients(mrb_state *mrb, struct RClass *test) {
    static const RgMethod methods[] = {
        {"__join", join},   {"__set_network", set_network},       {"__status", status}, {"__stall", stall},
        {"__leave", leave}, {"__set_frame_rate", set_frame_rate}, {"__ask", ask},       {0},
    };
    rg_rb_add_methods(mrb, test, methods);
}
