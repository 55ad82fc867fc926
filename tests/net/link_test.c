// Links between well-behaved ends.
#include "net/table.h"

TEST(both_ends_learn_the_other_key_and_the_hello_arrives) {
    Table *table = START(0);
    RgConnectOptions options = player_options(table, 1);
    options.hello = "Zoë";
    options.hello_size = strlen("Zoë");
    Party *client = add_client(table, options), *server = &table->server;
    assert_false(rg_link_send(client->link, client->peer, RG_RELIABLE, "early", 5));
    STEP_UNTIL(table, client->counts[RG_LINK_JOINED]);
    RgIdentity own = rg_identity_from_seed(1000000);
    assert_true(rg_key_equals(&server->key, &options.identity.key));
    assert_true(rg_key_equals(&client->key, &own.key));
    assert_string_equal(server->hello, "Zoë");
    assert_int_equal(rg_link_peer_count(server->link), 1);
    end_table(table);
}

TEST(messages_up_to_each_limit_arrive_whole_and_are_counted) {
    Table *table = START(0);
    Party *client = join(table, 1), *server = &table->server;
    uint8_t *bytes = rg_alloc(RG_SERVER_MESSAGE_LIMIT + 1, 1);
    for (size_t i = 0; i < RG_SERVER_MESSAGE_LIMIT; i++) bytes[i] = (uint8_t)rg_hash_number(1, i);
    struct {
        Party *from, *to;
        RgDelivery delivery;
        size_t limit;
    } cases[] = {{client, server, RG_UNRELIABLE, RG_UNRELIABLE_LIMIT},
                 {server, client, RG_UNRELIABLE, RG_UNRELIABLE_LIMIT},
                 {client, server, RG_RELIABLE, RG_CLIENT_MESSAGE_LIMIT},
                 {server, client, RG_RELIABLE, RG_SERVER_MESSAGE_LIMIT}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        Party *from = cases[i].from, *to = cases[i].to;
        assert_false(rg_link_send(from->link, from->peer, cases[i].delivery, bytes, cases[i].limit + 1));
        size_t sizes[] = {0, 1, cases[i].delivery == RG_RELIABLE ? 1380 : 2, cases[i].limit};
        for (size_t j = 0; j < RG_COUNT(sizes); j++) {
            uint64_t before = rg_link_peer_traffic(to->link, to->peer).bytes_received;
            to->heard.count = 0;
            assert_true(rg_link_send(from->link, from->peer, cases[i].delivery, bytes, sizes[j]));
            STEP_UNTIL(table, to->heard.count);
            assert_int_equal(to->heard.items[0].hash, rg_hash_bytes(0, bytes, sizes[j]));
            assert_int_equal(to->heard.items[0].delivery, cases[i].delivery);
            assert_int_equal(rg_link_peer_traffic(to->link, to->peer).bytes_received - before,
                             sizes[j] + RG_MESSAGE_OVERHEAD);
        }
    }
    assert_int_equal(rg_link_traffic(server->link).bytes_sent, rg_link_traffic(client->link).bytes_received);
    assert_int_equal(rg_link_traffic(server->link).messages_received, 8);
    assert_true(rg_link_round_trip(server->link, server->peer) < 0.6);
    free(bytes);
    end_table(table);
}

TEST(a_different_game_or_version_is_refused_with_the_reason) {
    struct {
        RgProtocol protocol;
        RgLinkCause cause;
        const char *reason;
    } cases[] = {{{"de\nsert", 7, 3}, RG_CAUSE_GAME, "a different game, \"forest\", and not \"de\\"},
                 {{"forest", 8, 3}, RG_CAUSE_GAME, "a different version of \"forest\""},
                 {{"forest", 7, 2}, RG_CAUSE_VERSION, "version 3 and the client has 2; update the client"},
                 {{"forest", 7, 4}, RG_CAUSE_VERSION, "update the server"}};
    Table *table = START(0);
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        RgConnectOptions options = player_options(table, 1);
        options.protocol = cases[i].protocol;
        Party *client = add_client(table, options);
        STEP_UNTIL(table, client->counts[RG_LINK_REFUSED]);
        assert_int_equal(client->cause, cases[i].cause);
        assert_mentions(client->reason, cases[i].reason);
        assert_string_equal(table->server.reason, client->reason);
    }
    assert_int_equal(table->server.counts[RG_LINK_JOINED], 0);
    end_table(table);
}

TEST(a_full_server_refuses_a_stranger_but_takes_a_player_back) {
    Table *table = START(.max_players = 1);
    Party *first = join(table, 1), *stranger = add_client(table, player_options(table, 2));
    RgPeer old = table->server.peer;
    STEP_UNTIL(table, stranger->counts[RG_LINK_REFUSED]);
    assert_int_equal(stranger->cause, RG_CAUSE_FULL);
    assert_mentions(stranger->reason, "full, with 1 of 1 players");
    join(table, 1);
    STEP_UNTIL(table, first->counts[RG_LINK_DROPPED]);
    assert_int_equal(first->cause, RG_CAUSE_REPLACED);
    assert_int_equal(rg_link_peer_count(table->server.link), 1);
    assert_false(rg_link_send(table->server.link, old, RG_RELIABLE, "x", 1));
    end_table(table);
}

TEST(one_address_has_a_limit_and_loopback_has_none) {
    Table *table = START(.max_per_address = 2);
    for (int player = 1; player <= 3; player++) join(table, player);
    Party *late = add_client(table, player_options(table, 4));
    STEP_UNTIL(table, table->server.link->sessions.count == 4);
    RG_EACH (session, table->server.link->sessions) session->connection->host = 1; // As if all were behind one router.
    STEP_UNTIL(table, late->counts[RG_LINK_REFUSED]);
    assert_mentions(late->reason, "takes 2 players from one address");
    end_table(table);
}

TEST(a_kick_follows_the_last_message_and_both_ends_get_the_reason) {
    Table *table = START(0);
    Party *client = join(table, 1), *server = &table->server;
    send_number(server, RG_RELIABLE, 42);
    rg_link_kick(server->link, server->peer, "100% \x1b[2J rude");
    STEP_UNTIL(table, client->counts[RG_LINK_DROPPED]);
    assert_int_equal(client->heard.count, 1);
    assert_int_equal(client->cause, RG_CAUSE_KICKED);
    assert_mentions(client->reason, "100% \\");
    assert_null(strchr(client->reason, 0x1b));
    assert_string_equal(server->reason, client->reason);
    assert_int_equal(server->counts[RG_LINK_DROPPED], 1);
    end_table(table);
}

TEST(closing_tells_the_other_end) {
    Table *table = START(0);
    Party *first = join(table, 1), *second = join(table, 2);
    leave(first);
    STEP_UNTIL(table, table->server.counts[RG_LINK_DROPPED]);
    assert_int_equal(table->server.cause, RG_CAUSE_LEFT);
    leave(&table->server);
    STEP_UNTIL(table, second->counts[RG_LINK_DROPPED]);
    assert_string_equal(second->reason, "the server has stopped");
    end_table(table);
}

TEST(a_changed_server_key_is_refused_before_the_player_says_who_they_are) {
    Table *table = START(0);
    RgConnectOptions options = player_options(table, 1);
    options.known_servers = scratch_path(*state ? "udp_servers" : "servers");
    Party *first = add_client(table, options);
    STEP_UNTIL(table, first->counts[RG_LINK_JOINED]);
    table->server.link->options.identity = rg_identity_create();
    Party *second = add_client(table, options);
    STEP_UNTIL(table, second->counts[RG_LINK_REFUSED] && table->server.counts[RG_LINK_REFUSED]);
    assert_int_equal(second->cause, RG_CAUSE_SERVER_KEY);
    assert_mentions(second->reason, "servers:2: the key of 127.0.0.1:");
    assert_mentions(second->reason, "remove this line");
    assert_null(strstr(table->server.reason, options.known_servers));
    assert_int_equal(first->counts[RG_LINK_DROPPED], 0);
    end_table(table);
}

// Returns a hash of when everything arrived.
static uint64_t play_on_a_bad_network(uint64_t seed) {
    enum { COUNT = 1500 };
    Table *table = start_table(false, (RgNetworkConditions){0.05, 0.05, 0.2, 0.5, seed}, (RgServerOptions){0});
    Party *client = join(table, 1), *server = &table->server;
    double start_s = table->now_s;
    for (uint32_t i = 0; i < COUNT; i++) {
        send_number(client, RG_RELIABLE, i);
        send_number(client, RG_UNRELIABLE, i);
        step(table);
    }
    for (int i = 0; i < 300; i++) step(table);
    uint32_t reliable = 0, unreliable = 0, overtaken = 0, newest = 0;
    uint64_t hash = 0;
    bool seen[COUNT] = {0};
    RG_EACH (heard, server->heard) {
        double took_s = heard->time_s - start_s - heard->number / 60.0;
        hash = rg_hash_bytes(hash, &took_s, sizeof took_s);
        assert_true(took_s > 0.0499);
        if (heard->delivery == RG_RELIABLE) {
            assert_int_equal(heard->number, reliable++);
            continue;
        }
        assert_true(took_s < 0.1 + 1.01 / 60);
        assert_false(seen[heard->number]);
        seen[heard->number] = true;
        unreliable++;
        if (heard->number < newest) overtaken++;
        else newest = heard->number;
    }
    assert_int_equal(reliable, COUNT);
    assert_near(unreliable, 0.8 * COUNT, 60);
    assert_true(overtaken > 50);
    assert_int_equal(server->counts[RG_LINK_DROPPED], 0);
    assert_near(rg_link_round_trip(client->link, client->peer), 0.15, 0.02);
    end_table(table);
    return hash;
}

TEST(delay_loss_copies_and_reordering_are_seeded_and_are_no_offence) {
    uint64_t first = play_on_a_bad_network(1);
    assert_int_equal(play_on_a_bad_network(1), first);
    assert_int_not_equal(play_on_a_bad_network(2), first);
}

TEST(a_short_outage_is_survived_and_a_long_one_ends_both_ends) {
    Table *table = START(0);
    Party *client = join(table, 1);
    rg_memory_network_set(table->network, &(RgNetworkConditions){.loss = 1});
    send_number(client, RG_RELIABLE, 5);
    for (int i = 0; i < 180; i++) step(table);
    assert_int_equal(table->server.heard.count, 0);
    rg_memory_network_set(table->network, NULL);
    STEP_UNTIL(table, table->server.heard.count);
    table->now_s += 3600; // The machine slept.
    for (int i = 0; i < 1200; i++) step(table);
    rg_memory_network_set(table->network, &(RgNetworkConditions){.loss = 1});
    double start_s = table->now_s;
    STEP_UNTIL(table, client->counts[RG_LINK_DROPPED] && table->server.counts[RG_LINK_DROPPED]);
    assert_near(table->now_s - start_s, 30, 0.6);
    assert_int_equal(client->cause, RG_CAUSE_TIMEOUT);
    end_table(table);
}

TEST(a_server_that_never_answers_is_given_up) {
    Table *table = START(0);
    table->server.frozen = true;
    Party *client = add_client(table, player_options(table, 1));
    for (int second = 0; second < 12; second++) hear_events(client, second);
    assert_int_equal(client->counts[RG_LINK_REFUSED], 1);
    assert_mentions(client->reason, "does not answer; check the address");
    table->server.frozen = false;
    end_table(table);
}

TEST(a_host_plays_in_memory_while_others_come_over_udp) {
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){0});
    join(table, 1);
    table->network = rg_memory_network_create(NULL);
    rg_link_listen(table->server.link, rg_memory_listen(table->network));
    join(table, 2);
    assert_int_equal(rg_link_peer_count(table->server.link), 2);
    end_table(table);
}

TEST(one_link_holds_a_thousand_clients) {
    enum { COUNT = 1000 };
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){.max_players = COUNT});
    Party *bots = add_client(table, player_options(table, 0));
    RgError err;
    for (uint64_t bot = 1; bot < COUNT; bot++) {
        RgConnectOptions options = player_options(table, bot);
        assert_int_equal(rg_link_connect(bots->link, &options, &err).slot, bot);
        if (bot % 50 == 0) STEP_UNTIL(table, bots->counts[RG_LINK_JOINED] > bot);
    }
    STEP_UNTIL(table, bots->counts[RG_LINK_JOINED] == COUNT);
    RG_EACH (session, bots->link->sessions) rg_link_send(bots->link, session->peer, RG_RELIABLE, "up", 2);
    RG_EACH (session, table->server.link->sessions)
        rg_link_send(table->server.link, session->peer, RG_RELIABLE, "down", 4);
    STEP_UNTIL(table, bots->heard.count == COUNT && table->server.heard.count == COUNT);
    end_table(table);
}

TEST(bad_addresses_and_a_port_in_use_are_explained) {
    RgError err;
    RgTransport *listener = rg_udp_listen(NULL, 0, 1, &err);
    assert_null(rg_udp_listen(NULL, rg_transport_port(listener), 1, &err));
    assert_mentions(err.text, "choose another port");
    assert_null(rg_udp_listen(NULL, 0, RG_PLAYER_LIMIT + 1, &err));
    rg_transport_close(listener);
    RgLink *link = rg_link_open(rg_udp_open(&err));
    const char *addresses[] = {NULL, "", "127.0.0.1", "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:7x"};
    for (size_t i = 0; i < RG_COUNT(addresses); i++) {
        assert_int_equal(rg_link_connect(link, &(RgConnectOptions){.address = addresses[i]}, &err).generation, 0);
        assert_mentions(err.text, "HOST:PORT");
    }
    assert_int_equal(rg_link_connect(link, &(RgConnectOptions){.hello_size = RG_HELLO_LIMIT + 1}, &err).generation, 0);
    assert_mentions(err.text, "the limit is 512");
    rg_link_close(link);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(both_ends_learn_the_other_key_and_the_hello_arrives),
        ON_BOTH(messages_up_to_each_limit_arrive_whole_and_are_counted),
        ON_BOTH(a_different_game_or_version_is_refused_with_the_reason),
        ON_BOTH(a_full_server_refuses_a_stranger_but_takes_a_player_back),
        ON_BOTH(one_address_has_a_limit_and_loopback_has_none),
        ON_BOTH(a_kick_follows_the_last_message_and_both_ends_get_the_reason),
        ON_BOTH(closing_tells_the_other_end),
        ON_BOTH(a_changed_server_key_is_refused_before_the_player_says_who_they_are),
        ON_BOTH(a_server_that_never_answers_is_given_up),
        cmocka_unit_test(delay_loss_copies_and_reordering_are_seeded_and_are_no_offence),
        cmocka_unit_test(a_short_outage_is_survived_and_a_long_one_ends_both_ends),
        cmocka_unit_test(a_host_plays_in_memory_while_others_come_over_udp),
        cmocka_unit_test(one_link_holds_a_thousand_clients),
        cmocka_unit_test(bad_addresses_and_a_port_in_use_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
