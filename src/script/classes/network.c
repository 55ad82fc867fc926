// NetworkEngine, on which ruby/on_demand/network.rb builds `Network`.
#include "base/text.h"
#include "net/replication/values.h"
#include "script/lossless.h"
#include "script/sharing/internal.h"
#include "world/object.h"
#include "world/transform.h"

// Raises unless this is a server with players from afar.
static const RgSharing *server_of(mrb_state *mrb) {
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    if (!sharing || !sharing->is_server)
        mrb_raise(mrb, E_RUNTIME_ERROR, "only a server can do that; ask Network.server? first");
    return sharing;
}

static RgObjectId object_or_none(mrb_state *mrb, mrb_value value) {
    return mrb_nil_p(value) ? (RgObjectId){0} : rg_rb_to_object(mrb, value);
}

static mrb_value role(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    return mrb_symbol_value(mrb_intern_cstr(mrb, !sharing ? "alone" : sharing->is_server ? "server" : "client"));
}

static mrb_value settings(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScript *script = rg_rb_script(mrb);
    return mrb_assoc_new(mrb, mrb_str_new_cstr(mrb, script->player_template),
                         mrb_bool_value(script->host.resumes_position));
}

static mrb_value local_player(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, rg_rb_script(mrb)->local_player);
}

static mrb_value acting_player(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, rg_rb_script(mrb)->acting_player);
}

static mrb_value predicted(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_object(mrb, rg_rb_script(mrb)->predicted);
}

static mrb_value note_declaration(mrb_state *mrb, mrb_value self) {
    rg_rb_script(mrb)->has_declarations = true;
    return self;
}

static mrb_value declare(mrb_state *mrb, mrb_value self) {
    mrb_value given, fields;
    mrb_int runs_on;
    mrb_get_args(mrb, "oiA", &given, &runs_on, &fields);
    RgBehaviour *behaviour = rg_rb_to_behaviour(mrb, given);
    mrb_iv_set(mrb, given, mrb_intern_lit(mrb, "__fields__"), fields);
    behaviour->fields = fields;
    behaviour->runs_on = (uint8_t)runs_on;
    return self;
}

static mrb_value hash(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, (uint32_t)rg_hash_text(0, rg_rb_to_text(mrb, mrb_get_arg1(mrb))));
}

static mrb_value clean(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *text;
    mrb_int size, most;
    mrb_get_args(mrb, "si", &text, &size, &most);
    char cleaned[RG_LONGEST_REQUEST];
    size_t room = most >= 0 && most < RG_LONGEST_REQUEST ? (size_t)most + 1 : sizeof cleaned;
    return mrb_str_new(mrb, cleaned,
                       (mrb_int)rg_wire_clean_text(cleaned, room, (RgBlob){(const uint8_t *)text, (size_t)size}));
}

static mrb_value owner(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, rg_script_owner(rg_rb_script(mrb), rg_rb_to_object(mrb, mrb_get_arg1(mrb))));
}

static mrb_value set_owner(mrb_state *mrb, mrb_value self) {
    mrb_value object;
    mrb_int player;
    mrb_get_args(mrb, "oi", &object, &player);
    rg_script_set_owner(rg_rb_script(mrb), rg_rb_to_object(mrb, object), (uint32_t)player);
    return self;
}

static mrb_value owned_by(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    mrb_int player = mrb_as_int(mrb, mrb_get_arg1(mrb));
    mrb_value list = mrb_ary_new(mrb);
    RG_EACH (record, script->records)
        if (record->owner == player && rg_script_is_alive(script, record->id))
            mrb_ary_push(mrb, list, rg_rb_object(mrb, record->id));
    return list;
}

static mrb_value is_networked(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_script_is_networked(rg_rb_script(mrb), rg_rb_to_object(mrb, mrb_get_arg1(mrb))));
}

// The running behaviours that have this method.
static mrb_value listeners(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    mrb_sym name;
    mrb_get_args(mrb, "n", &name);
    mrb_value list = mrb_ary_new(mrb);
    RG_EACH (record, script->records)
        for (const RgBehaviour *at = record->behaviours; at; at = at->next)
            if (at->started && !at->dormant && mrb_respond_to(mrb, at->self, name)) mrb_ary_push(mrb, list, at->self);
    return list;
}

typedef struct {
    RgBehaviour *behaviour;
    mrb_sym method;
    mrb_value arguments;
    uint32_t player;
} Telling;

static mrb_value send_telling(mrb_state *mrb, void *user) {
    const Telling *telling = user;
    if (telling->player && rg_rb_host(mrb)->sharing)
        rg_script_act_for(rg_rb_script(mrb), telling->player); // Until the call ends.
    return mrb_funcall_argv(mrb, telling->behaviour->self, telling->method, RARRAY_LEN(telling->arguments),
                            RARRAY_PTR(telling->arguments));
}

// Calls a hook, so that an error in it stops only its own behaviour.
static mrb_value tell(mrb_state *mrb, mrb_value self) {
    mrb_value behaviour;
    mrb_int player;
    Telling telling;
    mrb_get_args(mrb, "onAi", &behaviour, &telling.method, &telling.arguments, &player);
    telling.behaviour = rg_rb_to_behaviour(mrb, behaviour);
    telling.player = (uint32_t)player;
    RgScript *script = rg_rb_script(mrb);
    if (!telling.behaviour->enabled || telling.behaviour->stopped || telling.behaviour->removed) return self;
    if (player && !rg_script_is_running(script, telling.behaviour)) return self; // A closed shop sells nothing.
    rg_script_call_for(script, telling.behaviour, send_telling, &telling);
    // One player's request must not be able to stop a behaviour for everyone.
    if (player && script->host.sharing) telling.behaviour->stopped = false;
    return self;
}

// Returns the values as they arrive, if they stay in this process.
static mrb_value send_message(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value object, values;
    mrb_int name, player;
    mrb_bool is_request;
    mrb_get_args(mrb, "oiAib", &object, &name, &values, &player, &is_request);
    RgObjectId id = object_or_none(mrb, object);
    uint8_t bytes[RG_LONGEST_EVENT];
    RgWriter writer = {bytes, is_request ? RG_LONGEST_REQUEST : sizeof bytes};
    const char *fault = rg_rb_to_wire(mrb, &writer, values);
    RgMessage message = {.name = (uint32_t)name, .values = rg_writer_blob(&writer)};
    if (!fault && is_request && !rg_wire_is_request(message.values))
        fault = "holds a number beyond 1e12; send a smaller one";
    if (fault) mrb_raisef(mrb, E_ARGUMENT_ERROR, "the message %s", fault);
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    if (!sharing) return rg_rb_from_wire(mrb, message.values, &(bool){false});
    if (id.generation && !sharing->address_of(sharing->user, id, &message.address))
        mrb_raisef(mrb, E_RUNTIME_ERROR,
                   "%!v was made by a script and is not networked, so it has no other end; set networked = true on it",
                   object);
    sharing->send(sharing->user, (uint32_t)player, message);
    return mrb_nil_value();
}

static mrb_value statistics(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    uint32_t player = (uint32_t)mrb_as_int(mrb, mrb_get_arg1(mrb));
    return sharing ? rg_rb_take_json(mrb, sharing->statistics(sharing->user, player)) : mrb_hash_new(mrb);
}

static mrb_value seen_position(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value object;
    mrb_int player;
    mrb_get_args(mrb, "io", &player, &object);
    const RgSharing *server = server_of(mrb);
    return rg_rb_point(mrb, server->seen_position(server->user, (uint32_t)player, rg_rb_to_object(mrb, object)));
}

static mrb_value near(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    mrb_value point, range, list = mrb_ary_new(mrb);
    mrb_get_args(mrb, "oo", &point, &range);
    const RgSharing *server = server_of(mrb);
    script->scratch_ids.count = 0;
    server->list_near(server->user, rg_rb_to_point(mrb, point), (float)rg_rb_to_number(mrb, range),
                      &script->scratch_ids);
    RG_EACH (id, script->scratch_ids)
        if (rg_script_is_alive(script, *id)) mrb_ary_push(mrb, list, rg_rb_object(mrb, *id));
    return list;
}

static mrb_value set_object(mrb_state *mrb, mrb_value self) {
    mrb_value object;
    mrb_int player;
    mrb_get_args(mrb, "io", &player, &object);
    const RgSharing *server = server_of(mrb);
    server->set_object(server->user, (uint32_t)player, object_or_none(mrb, object));
    return self;
}

static mrb_value encode_state(mrb_state *mrb, mrb_value self) {
    (void)self;
    json_t *encoded = rg_rb_to_lossless(mrb, mrb_get_arg1(mrb));
    char *text = json_dumps(encoded, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(encoded);
    return rg_rb_take_text(mrb, text);
}

// Takes a key, a name and a state for each player, in one list.
static mrb_value save(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value texts;
    mrb_get_args(mrb, "A", &texts);
    const RgSharing *server = server_of(mrb);
    size_t count = (size_t)RARRAY_LEN(texts) / 3;
    RgSavedPlayer *players = mrb_alloca(mrb, (count + 1) * sizeof *players);
    for (size_t i = 0; i < count; i++) {
        const char *parts[3];
        for (size_t part = 0; part < 3; part++)
            parts[part] = mrb_string_cstr(mrb, mrb_ary_entry(texts, (mrb_int)(3 * i + part)));
        players[i] = (RgSavedPlayer){parts[0], parts[1], parts[2]};
    }
    return mrb_int_value(mrb, (mrb_int)server->save(server->user, players, count));
}

static mrb_value kick(mrb_state *mrb, mrb_value self) {
    const char *reason;
    mrb_int player;
    mrb_get_args(mrb, "iz", &player, &reason);
    const RgSharing *server = server_of(mrb);
    server->kick(server->user, (uint32_t)player, reason);
    return self;
}

void rg_rb_define_network(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"role", role},
        {"settings", settings},
        {"local_player", local_player},
        {"acting_player", acting_player},
        {"predicted", predicted},
        {"note_declaration", note_declaration},
        {"declare", declare},
        {"hash_of", hash},
        {"clean", clean},
        {"owner", owner},
        {"set_owner", set_owner},
        {"owned_by", owned_by},
        {"networked?", is_networked},
        {"listeners", listeners},
        {"tell", tell},
        {"send_message", send_message},
        {"statistics", statistics},
        {"seen_position", seen_position},
        {"near", near},
        {"set_object", set_object},
        {"encode_state", encode_state},
        {"save", save},
        {"kick", kick},
        {0},
    };
    rg_rb_define_module(mrb, "NetworkEngine", functions);
}
