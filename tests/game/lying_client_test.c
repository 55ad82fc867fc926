// Clients that speak the protocol by hand, and lie, to a server in this process. None may change the world.
#include "game/network/common.h"
#include "game/network/server.h"
#include "net/replication/guest.h"
#include "net/replication/values.h"
#include "support/test.h"
#include "world/object.h"
#include "world/transform.h"

typedef struct {
    RgGuest guest;
    RgControls controls;
    bool dropped, silent;
} Client;

typedef struct {
    Messages *messages;
    RgGame *game;
    RgMemoryNetwork *network;
    RgServer *server;
    RgSim *sim;
    Client honest, liar;
    RgSnapshot scratch;
    uint64_t joins;
    double now;
} Table;

static void step_client(Table *table, Client *client) {
    RgGuest *guest = &client->guest;
    if (!guest->link) return;
    rg_link_update(guest->link, table->now);
    for (RgLinkEvent event; rg_link_next_event(guest->link, &event);) {
        RgBlob packet = {event.data, event.size};
        client->dropped |= event.kind == RG_LINK_DROPPED;
        if (event.kind != RG_LINK_MESSAGE) continue;
        if (packet.bytes[0] == RG_PACKET_LEVEL) assert_true(rg_guest_take_level(guest, packet));
        if (packet.bytes[0] == RG_PACKET_SNAPSHOT) assert_true(rg_guest_take_snapshot(guest, packet, &table->scratch));
    }
    if (guest->level.player && !client->silent) rg_guest_step(guest, &client->controls);
    rg_link_flush(guest->link);
}

static void step(Table *table, int count) {
    for (int i = 0; i < count; i++) {
        table->now += RG_STEP_SECONDS;
        step_client(table, &table->honest);
        step_client(table, &table->liar);
        rg_server_step(table->server, table->now);
    }
}

static void leave(Client *client) {
    rg_link_close(client->guest.link);
    rg_guest_free(&client->guest);
    *client = (Client){0};
}

static void join(Table *table, Client *client) {
    leave(client);
    client->guest.link = rg_link_open(rg_memory_open(table->network));
    client->controls = (RgControls){{.view_width = 320, .view_height = 180}, .view_rotation.w = 1, .field_of_view = 1};
    RgConnectOptions options = {rg_game_protocol(table->game), rg_identity_from_seed(++table->joins)};
    client->guest.peer = rg_link_connect(client->guest.link, &options, &(RgError){0});
    for (int i = 0; i < 60 && !client->guest.head.own.id; i++) step(table, 1);
    assert_true(client->guest.head.own.id);
}

static int open_table(void **state) {
    Table *table = *state = RG_NEW(Table, 1);
    table->messages = new_messages();
    table->game = rg_game_open(RG_SOURCE_FOLDER "/tests/net/arena", &table->messages->report);
    table->network = rg_memory_network_create(NULL);
    RgServerSetup setup = {.transport = rg_memory_listen(table->network),
                           .store = rg_store_open_memory(),
                           .identity = rg_identity_from_seed(0)};
    table->server = rg_server_create(table->game, &setup, &table->messages->report, &(RgError){0});
    table->sim = rg_server_sim(table->server);
    join(table, &table->honest);
    join(table, &table->liar);
    step(table, 180); // The crate comes to rest.
    return 0;
}

static int close_table(void **state) {
    Table *table = *state;
    assert_false(table->honest.dropped);
    assert_string_equal(table->messages->text, "");
    leave(&table->honest);
    leave(&table->liar);
    rg_server_destroy(table->server);
    rg_memory_network_destroy(table->network);
    rg_game_close(table->game);
    free_messages(table->messages);
    free(table);
    return 0;
}

static RgObjectId object_of(const Table *table, const Client *client) {
    for (uint32_t slot = 0; slot < rg_world_slot_count(table->sim->world); slot++) {
        const RgObject *object = rg_world_slot(table->sim->world, slot);
        if (object && object->settings.networked &&
            rg_script_owner(table->sim->script, object->id) == client->guest.level.player)
            return object->id;
    }
    return (RgObjectId){0};
}

static bool hash_field(void *hash, uint16_t key, RgBlob value, bool private) {
    (void)private;
    *(uint64_t *)hash = rg_hash_number(*(uint64_t *)hash, key);
    for (size_t i = 0; i < value.size; i++) *(uint64_t *)hash = rg_hash_number(*(uint64_t *)hash, value.bytes[i]);
    return true;
}

// The place and the fields of each networked object, with the liar's own or without.
static uint64_t digest(const Table *table, bool with_liar) {
    uint64_t hash = 0;
    for (uint32_t slot = 0; slot < rg_world_slot_count(table->sim->world); slot++) {
        const RgObject *object = rg_world_slot(table->sim->world, slot);
        if (!object || !object->settings.networked) continue;
        if (!with_liar && rg_script_owner(table->sim->script, object->id) > 1) continue;
        RgGridPoint place = rg_grid_from_point(rg_transform_position(table->sim->world, object->id));
        hash_field(&hash, 0, (RgBlob){(const uint8_t *)&place, sizeof place}, false);
        rg_script_read_fields(table->sim->script, object->id, hash_field, &hash);
    }
    return hash;
}

static void put(Table *table, RgObjectId id, RgPoint place) {
    rg_transform_set_position(table->sim->world, id, place);
    step(table, 4);
}

// A newcomer who started where the honest player stands would push them aside.
static void make_room(Table *table) {
    put(table, object_of(table, &table->honest), rg_point(-20, 0, 30));
    step(table, 30);
}

static uint32_t address_of(const Table *table, const char *name) {
    uint32_t item = rg_object_get(table->sim->world, rg_world_find(table->sim->world, name))->item;
    RG_EACH (replica, table->honest.guest.replicas)
        if ((*replica)->origin.kind == RG_ORIGIN_AUTHORED && (*replica)->origin.item == item) return (*replica)->id;
    fail_msg("the client has no %s", name);
    return 0;
}

static void send_bytes(Client *client, RgDelivery delivery, const RgWriter *writer) {
    assert_true(rg_link_send(client->guest.link, client->guest.peer, delivery, writer->bytes, rg_writer_size(writer)));
}

static void write_request(RgWriter *writer, const Client *client, uint64_t address, const char *name,
                          RgWireValue value) {
    uint8_t bytes[128];
    RgWriter values = {bytes, sizeof bytes};
    rg_wire_put(&values, &(RgWireValue){RG_WIRE_LIST, 1});
    rg_wire_put(&values, &value);
    rg_message_encode(writer, &(RgMessage){client->guest.level.epoch, address, (uint32_t)rg_hash_text(0, name),
                                           rg_writer_blob(&values)});
}

static void request(Table *table, Client *client, uint64_t address, const char *name, RgWireValue value) {
    uint8_t bytes[256];
    RgWriter writer = {bytes, sizeof bytes};
    write_request(&writer, client, address, name, value);
    send_bytes(client, RG_RELIABLE, &writer);
    step(table, 4);
}

static void strike(Table *table, Client *sender, const Client *striker) {
    request(table, sender, striker->guest.head.own.id, "strike",
            (RgWireValue){RG_WIRE_OBJECT, address_of(table, "Dummy")});
}

static void send_inputs(Client *client, uint32_t first, uint32_t seen_step) {
    RgInputPacket packet = {client->guest.level.epoch, .first = first, .count = RG_INPUTS_A_PACKET};
    for (uint32_t i = 0; i < packet.count; i++) {
        packet.controls[i] = client->controls;
        packet.controls[i].seen_step = seen_step;
    }
    uint8_t bytes[RG_UNRELIABLE_LIMIT];
    RgWriter writer = {bytes, sizeof bytes};
    rg_input_packet_encode(&writer, &packet);
    send_bytes(client, RG_UNRELIABLE, &writer);
}

static void a_client_cannot_name_its_position(void **state) {
    Table *table = *state;
    Client *liar = &table->liar;
    uint64_t before = digest(table, true), others = digest(table, false);
    RgWireValue far = {RG_WIRE_VECTOR, .numbers = {90, 0, 90}};
    const char *methods[] = {"position=", "teleport", "hits=", "destroy", "instance_eval", "on_strike"};
    for (size_t i = 0; i < RG_COUNT(methods); i++) request(table, liar, liar->guest.head.own.id, methods[i], far);
    liar->controls.view_offset = rg_vec3(9000, 0, 9000);
    step(table, 30);
    assert_true(digest(table, true) == before);

    uint8_t bytes[128];
    RgWriter writer = {bytes, sizeof bytes};
    RgSnapshotHead head = liar->guest.head;
    head.own.position = rg_point(90, 0, 90);
    rg_snapshot_begin(&writer, &head);
    rg_snapshot_end(&writer);
    send_bytes(liar, RG_UNRELIABLE, &writer);
    step(table, 4);
    assert_true(liar->dropped);
    assert_true(digest(table, true) == others);
}

static void input_sent_too_fast_gives_no_speed(void **state) {
    Table *table = *state;
    Client *liar = &table->liar;
    liar->silent = true;
    rg_input_set_button(&liar->controls.input, rg_button_find("w"), true);
    for (uint32_t i = 0, number = liar->guest.input + 1; i < 120; i++) {
        for (int burst = 0; burst < 4; burst++, number += RG_INPUTS_A_PACKET) send_inputs(liar, number, 0);
        step(table, 1);
    }
    assert_false(liar->dropped);
    double travelled = -rg_transform_position(table->sim->world, object_of(table, liar)).z;
    assert_true(travelled > 9 && travelled <= 2 * 5 + 1e-3);
}

static void a_hit_from_afar_misses_whenever_the_client_claims_to_have_seen_it(void **state) {
    Table *table = *state;
    Client *liar = &table->liar;
    RgObjectId dummy = rg_world_find(table->sim->world, "Dummy");
    put(table, dummy, rg_point(5, 1, 1));
    step(table, 20);
    uint64_t before = digest(table, true);
    strike(table, liar, liar);
    assert_true(digest(table, true) != before); // From here it does land.

    uint32_t was_near = (uint32_t)table->sim->steps, number = liar->guest.input;
    put(table, dummy, rg_point(5, 1, 20));
    step(table, 40);
    before = digest(table, true);
    liar->silent = true;
    const uint32_t claims[] = {was_near, 0, UINT32_MAX};
    for (size_t i = 0; i < RG_COUNT(claims); i++) {
        send_inputs(liar, number += 100, claims[i]);
        step(table, 1);
        strike(table, liar, liar);
    }
    assert_true(digest(table, true) == before);
}

static void a_client_cannot_act_through_anothers_object(void **state) {
    Table *table = *state;
    put(table, rg_world_find(table->sim->world, "Dummy"), rg_point(0, 1, 1));
    put(table, object_of(table, &table->liar), rg_point(1, 0, 1));
    step(table, 30);
    uint64_t before = digest(table, true);
    strike(table, &table->liar, &table->honest);
    assert_true(digest(table, true) == before);
    strike(table, &table->honest, &table->honest);
    assert_true(digest(table, true) != before);
}

static void requests_past_their_rate_are_dropped(void **state) {
    Table *table = *state;
    Client *liar = &table->liar;
    put(table, rg_world_find(table->sim->world, "Dummy"), rg_point(5, 1, 1));
    step(table, 30);
    uint8_t bytes[256];
    RgWriter writer = {bytes, sizeof bytes};
    write_request(&writer, liar, liar->guest.head.own.id, "strike",
                  (RgWireValue){RG_WIRE_OBJECT, address_of(table, "Dummy")});
    for (int i = 0; i < 200; i++) send_bytes(liar, RG_RELIABLE, &writer);
    step(table, 8);
    int64_t most = 0;
    const RgReplica *own = rg_map_get_pointer(&liar->guest.by_id, liar->guest.head.own.id);
    RG_EACH (share, own->shares) {
        RgWireValue value = rg_wire_get(&(RgReader){share->value.items, share->value.count});
        if (share->key >= RG_FIRST_FIELD_KEY && value.integer > most) most = value.integer;
    }
    assert_int_equal(most, 20); // Ten a second, with two seconds saved up.
}

static void what_no_honest_client_sends_costs_the_connection(void **state) {
    Table *table = *state;
    const struct {
        const char *name;
        RgWireValue value;
    } lies[] = {
        {"strike", {RG_WIRE_INTEGER, 7}},
        {"buy", {RG_WIRE_INTEGER, 0}},
        {"say", {RG_WIRE_TEXT, .text = rg_blob_of_text("one\nlevel main")}},
        {"say", {RG_WIRE_TEXT, .text = rg_blob_of_text("\xff\xfe")}},
        {"say", {RG_WIRE_TEXT, .text = rg_blob_of_text("far more than the forty bytes that it may have")}},
        {"say", {RG_WIRE_SYMBOL, .text = rg_blob_of_text("forever")}},
        {"said", {RG_WIRE_TEXT, .text = rg_blob_of_text("an event")}},
    };
    make_room(table);
    uint64_t before = digest(table, false);
    for (size_t i = 0; i < RG_COUNT(lies); i++) {
        join(table, &table->liar);
        request(table, &table->liar, table->liar.guest.head.own.id, lies[i].name, lies[i].value);
        assert_true(table->liar.dropped);
    }
    assert_true(digest(table, false) == before);
}

static void random_bytes_cost_nobody_else_anything(void **state) {
    Table *table = *state;
    Client *liar = &table->liar;
    make_room(table);
    uint64_t before = digest(table, false), steps = table->sim->steps, updates = table->honest.guest.snapshots;
    RgRandom random = rg_random_start(1);
    int dropped = 0;
    for (int round = 0; round < 60; round++) {
        uint8_t bytes[RG_UNRELIABLE_LIMIT];
        RgWriter writer = {bytes, sizeof bytes};
        for (uint32_t size = rg_random_below(&random, sizeof bytes); size--;)
            rg_put(&writer, rg_random_bits(&random), 8);
        if (round % 3) bytes[0] = round % 2 ? RG_PACKET_INPUT : RG_PACKET_MESSAGE;
        send_bytes(liar, round % 2 ? RG_UNRELIABLE : RG_RELIABLE, &writer);
        step(table, 4);
        dropped += liar->dropped;
        join(table, liar);
    }
    assert_int_equal(dropped, 60);
    assert_true(digest(table, false) == before);
    assert_near((double)(table->honest.guest.snapshots - updates), (double)(table->sim->steps - steps) / 2, 1);
}

#define AT_A_TABLE(test) cmocka_unit_test_setup_teardown(test, open_table, close_table)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_A_TABLE(a_client_cannot_name_its_position),
        AT_A_TABLE(input_sent_too_fast_gives_no_speed),
        AT_A_TABLE(a_hit_from_afar_misses_whenever_the_client_claims_to_have_seen_it),
        AT_A_TABLE(a_client_cannot_act_through_anothers_object),
        AT_A_TABLE(requests_past_their_rate_are_dropped),
        AT_A_TABLE(what_no_honest_client_sends_costs_the_connection),
        AT_A_TABLE(random_bytes_cost_nobody_else_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
