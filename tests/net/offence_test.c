// What a client that breaks the rules gets, and that the player beside it notices nothing.
#include <arpa/inet.h>
#include <unistd.h>

#include "base/random.h"
#include "net/table.h"
#include "net/udp/socket.h"

static RgSession *session_of(const Party *party) {
    RgSession *session = rg_session_find(party->link, party->peer);
    assert_non_null(session);
    return session;
}

static void send_raw(const Party *party, RgDelivery delivery, const void *packet, size_t size) {
    RgConnection *connection = session_of(party)->connection;
    connection->transport->calls->send(connection, delivery, packet, size);
}

static void assert_served(Table *table, Party *player) {
    table->server.heard.count = 0;
    send_number(player, RG_RELIABLE, 77);
    STEP_UNTIL(table, table->server.heard.count);
    assert_int_equal(table->server.heard.items[0].number, 77);
    assert_int_equal(player->counts[RG_LINK_DROPPED], 0);
}

static void expect_drop(Table *table, Party *offender, RgLinkCause cause) {
    uint32_t before = table->server.counts[RG_LINK_DROPPED];
    STEP_UNTIL(table, table->server.counts[RG_LINK_DROPPED] > before);
    assert_int_equal(table->server.cause, cause);
    if (table->network) STEP_UNTIL(table, offender->cause == cause);
    assert_int_equal(rg_link_peer_count(table->server.link), 1);
    assert_served(table, &table->clients[0]);
}

TEST(a_packet_with_any_byte_changed_is_never_delivered) {
    enum { SIZE = 4 + RG_MESSAGE_OVERHEAD };
    for (int at = 0; at < SIZE; at += *state ? 9 : 1) {
        Table *table = START(0);
        join(table, 1);
        Party *offender = join(table, 2);
        uint8_t packet[SIZE];
        rg_cipher_seal(&session_of(offender)->cipher, RG_PACKET_MESSAGE, at % 2, "word", 4, packet);
        assert_null(memmem(packet, SIZE, "word", 4));
        packet[at] ^= 1;
        send_raw(offender, at % 2, packet, SIZE);
        expect_drop(table, offender, RG_CAUSE_MALFORMED);
        assert_int_equal(table->server.counts[RG_LINK_MESSAGE], 1);
        end_table(table);
    }
}

TEST(a_replay_is_delivered_once_and_costs_the_connection) {
    Table *table = START(0);
    join(table, 1);
    uint8_t packet[4 + RG_MESSAGE_OVERHEAD];
    for (RgDelivery delivery = RG_RELIABLE; delivery <= RG_UNRELIABLE; delivery++) {
        Party *offender = join(table, 2);
        uint32_t before = table->server.counts[RG_LINK_MESSAGE];
        rg_cipher_seal(&session_of(offender)->cipher, RG_PACKET_MESSAGE, delivery, "gold", 4, packet);
        for (int i = 0; i < (delivery == RG_RELIABLE ? 2 : 200); i++)
            send_raw(offender, delivery, packet, sizeof packet);
        expect_drop(table, offender, RG_CAUSE_REPLAYED);
        assert_int_equal(table->server.counts[RG_LINK_MESSAGE] - before, 2); // With the other player's.
    }
    Party *again = join(table, 2); // The same player's next session has other keys.
    send_raw(again, RG_UNRELIABLE, packet, sizeof packet);
    expect_drop(table, again, RG_CAUSE_MALFORMED);
    end_table(table);
}

TEST(the_replay_window_agrees_with_a_plain_list) {
    enum { COUNT = 40000 };
    RgCipher sender = {0}, receiver = {0};
    RgRandom random = rg_random_start(3);
    bool *seen = RG_NEW(bool, COUNT);
    rg_crypto_start();
    for (int newest = 0; newest < COUNT - 4000;) {
        int reach = rg_random_below(&random, 400) ? 2 : 3000;
        int counter = abs(newest + (int)rg_random_below(&random, 1200 + reach) - 1200 + reach);
        if (counter >= COUNT) break;
        uint8_t packet[RG_MESSAGE_OVERHEAD], none[1];
        sender.sent[RG_UNRELIABLE] = (uint64_t)counter;
        rg_cipher_seal(&sender, RG_PACKET_MESSAGE, RG_UNRELIABLE, "", 0, packet);
        bool fresh = !seen[counter] && counter > newest - RG_REPLAY_WINDOW;
        assert_int_equal(rg_cipher_open(&receiver, RG_UNRELIABLE, packet, sizeof packet, none),
                         fresh ? RG_OPENED : RG_SEEN_BEFORE);
        seen[counter] = true;
        if (counter > newest) newest = counter;
    }
    free(seen);
}

TEST(an_oversized_message_costs_the_connection) {
    Table *table = START(0);
    join(table, 1);
    size_t sizes[] = {RG_UNRELIABLE_LIMIT + 1, RG_CLIENT_MESSAGE_LIMIT + 1, RG_SERVER_MESSAGE_LIMIT};
    uint8_t *zeroes = rg_alloc(RG_SERVER_MESSAGE_LIMIT, 1);
    for (size_t i = 0; i < RG_COUNT(sizes); i++) {
        Party *offender = join(table, 2);
        rg_session_send(offender->link, session_of(offender), RG_PACKET_MESSAGE, i ? RG_RELIABLE : RG_UNRELIABLE,
                        zeroes, sizes[i]);
        expect_drop(table, offender, RG_CAUSE_MALFORMED);
    }
    assert_int_equal(table->server.counts[RG_LINK_MESSAGE], RG_COUNT(sizes));
    free(zeroes);
    end_table(table);
}

TEST(a_flood_of_messages_or_of_bytes_costs_the_connection) {
    Table *table = START(.messages_per_second = 20, .bytes_per_second = 2000);
    join(table, 1);
    uint8_t zeroes[1000] = {0};
    for (size_t size = 0; size <= sizeof zeroes; size += sizeof zeroes) {
        Party *offender = join(table, 2);
        for (int i = 0; i < (size ? 60 : 400); i++)
            rg_link_send(offender->link, offender->peer, RG_UNRELIABLE, zeroes, size);
        expect_drop(table, offender, RG_CAUSE_FLOODING);
    }
    end_table(table);
}

TEST(what_piles_up_while_the_server_stalls_is_not_a_flood) {
    Table *table = START(.messages_per_second = 61);
    Party *player = join(table, 1);
    for (int i = 0; i < 1200; i++) {
        table->server.frozen = i > 100 && i < 600;
        send_number(player, RG_UNRELIABLE, 1);
        step(table);
    }
    assert_served(table, player);
    end_table(table);
}

TEST(neither_end_can_claim_a_key_without_its_secret) {
    Table *table = START(0);
    Party *player = join(table, 1);
    RgConnectOptions options = player_options(table, 2);
    options.identity.key = rg_identity_from_seed(1).key;
    Party *impostor = add_client(table, options);
    STEP_UNTIL(table, impostor->cause == RG_CAUSE_MALFORMED);
    assert_served(table, player);
    table->server.link->options.identity.key = rg_identity_create().key;
    Party *wary = add_client(table, player_options(table, 3));
    STEP_UNTIL(table, wary->cause == RG_CAUSE_MALFORMED);
    assert_int_equal(table->server.counts[RG_LINK_JOINED], 1);
    end_table(table);
}

TEST(random_packets_at_any_point_of_joining_reach_nobody) {
    Table *table = START(0);
    Party *player = join(table, 1);
    RgRandom random = rg_random_start(4);
    for (int turn = 0; turn < 300; turn++) {
        Party *offender = add_client(table, player_options(table, 2));
        for (uint32_t i = 1 + rg_random_below(&random, 5); i > 0; i--) step(table);
        uint8_t body[200];
        for (size_t i = 0; i < sizeof body; i++) body[i] = (uint8_t)rg_random_bits(&random);
        size_t size = rg_random_below(&random, sizeof body);
        body[0] %= RG_PACKET_CLOSE + 2;
        // Half are sealed with the right key, so that they reach the code behind that check.
        if (turn % 2 || body[0] == RG_PACKET_MESSAGE) send_raw(offender, RG_RELIABLE, body, size);
        else rg_session_send(offender->link, session_of(offender), body[0], rg_random_below(&random, 2), body, size);
        STEP_UNTIL(table, offender->cause);
        leave(offender);
        *offender = (Party){0};
        table->client_count--;
    }
    assert_int_equal(table->server.counts[RG_LINK_MESSAGE], 0);
    assert_true(table->server.link->sessions.count <= 3);
    assert_served(table, player);
    end_table(table);
}

TEST(another_version_of_the_link_is_told_so_and_a_stalled_client_is_let_go) {
    Table *table = START(0);
    Party *newer = add_client(table, player_options(table, 1)), *stalled = add_client(table, player_options(table, 2));
    send_raw(newer, RG_RELIABLE, "\1redgem\2\0", 9);
    step(table);
    stalled->frozen = true;
    assert_int_equal(newer->cause, RG_CAUSE_VERSION);
    assert_mentions(newer->reason, "link version 1 and the client has 2; update the server");
    STEP_UNTIL(table, table->server.cause == RG_CAUSE_TIMEOUT);
    assert_true(table->now_s < 10.1);
    end_table(table);
}

static void send_datagram(const Table *table, int socket, const void *data, size_t size) {
    uint16_t port = rg_transport_port(table->server.link->transports.items[0]);
    struct sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(sendto(socket, data, size, 0, (struct sockaddr *)&server, sizeof server), size);
}

// ENet's header for the party's connection, and then the commands.
static size_t address_commands(const Party *party, uint8_t *datagram, const void *commands, size_t size) {
    const ENetPeer *peer = ((RgUdpConnection *)session_of(party)->connection)->peer;
    uint16_t id = htons(peer->outgoingPeerID | peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    memcpy(datagram, &id, 2);
    memcpy(datagram + 2, &peer->connectID, RG_TAG_SIZE);
    memcpy(datagram + 2 + RG_TAG_SIZE, commands, size);
    return 2 + RG_TAG_SIZE + size;
}

static int socket_of(const Party *party) {
    return ((RgUdp *)party->link->transports.items[0])->sockets.items[0].host->socket;
}

TEST(stray_datagrams_and_abandoned_requests_keep_nobody_out) {
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){.max_players = 2});
    Party *player = join(table, 1);
    int stray = socket(AF_INET, SOCK_DGRAM, 0);
    RgRandom random = rg_random_start(5);
    uint8_t datagram[5000] = {0};
    for (uint32_t turn = 0; turn < 1500; turn++) {
        for (int i = 0; i < 64; i++) datagram[i] = (uint8_t)rg_random_bits(&random);
        if (turn % 2) datagram[0] = datagram[1] = 0; // The player's number, and at times from their own port.
        send_datagram(table, turn % 3 ? stray : socket_of(player), datagram,
                      rg_random_below(&random, turn % 50 ? 64 : sizeof datagram));
        ENetProtocolConnect request = {{ENET_PROTOCOL_COMMAND_CONNECT}, .channelCount = htonl(2), .connectID = turn};
        memcpy(datagram, "\x0f\xff\0\0\0", 6);
        memcpy(datagram + 6, &request, sizeof request);
        send_datagram(table, stray, datagram, 6 + sizeof request);
        if (turn % 50 == 0) step(table);
    }
    send_datagram(table, stray, datagram, address_commands(player, datagram, "\x04\xff\0\0\0\0\0", 8));
    step(table);
    const ENetHost *host = ((RgUdp *)table->server.link->transports.items[0])->sockets.items[0].host;
    for (size_t i = 0; i < host->peerCount; i++)
        assert_int_not_equal(host->peers[i].state, ENET_PEER_STATE_DISCONNECTED);
    assert_served(table, player);
    assert_served(table, join(table, 2));
    close(stray);
    end_table(table);
}

TEST(commands_that_would_make_enet_spend_cost_the_connection) {
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){.messages_per_second = 1});
    join(table, 1);
    Party *offender = join(table, 2);
    uint8_t datagram[1400];
    ENetProtocolSendFragment piece = {
        {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT}, .fragmentCount = htonl(1 << 20), .totalLength = htonl(10000)};
    send_datagram(table, socket_of(offender), datagram, address_commands(offender, datagram, &piece, sizeof piece));
    expect_drop(table, offender, RG_CAUSE_MALFORMED);
    offender = join(table, 2);
    ENetProtocolPing pings[300];
    for (size_t i = 0; i < RG_COUNT(pings); i++) pings[i] = (ENetProtocolPing){{ENET_PROTOCOL_COMMAND_PING, 0xff}};
    for (int i = 0; i < 30; i++)
        send_datagram(table, socket_of(offender), datagram, address_commands(offender, datagram, pings, sizeof pings));
    expect_drop(table, offender, RG_CAUSE_FLOODING);
    end_table(table);
}

// The screen is called directly, since a test has only loopback addresses to send from.
TEST(one_remote_address_gets_few_connections_and_few_attempts) {
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){.max_per_address = 2});
    RgUdp *udp = (RgUdp *)table->server.link->transports.items[0];
    ENetHost host = *udp->sockets.items[0].host;
    ENetPeer peers[40] = {{.data = host.peers[0].data}};
    uint8_t datagram[6 + sizeof(ENetProtocolConnect)] = {0x0f, 0xff};
    memcpy(datagram + 6, &(ENetProtocolConnect){{ENET_PROTOCOL_COMMAND_CONNECT}, .channelCount = htonl(2)},
           sizeof(ENetProtocolConnect));
    host.peers = peers;
    host.peerCount = RG_COUNT(peers);
    host.receivedData = datagram;
    host.receivedDataLength = sizeof datagram;
    struct {
        uint32_t host;
        bool stays;
        int let_in;
    } cases[] = {{0xc0000201, true, 10}, {0xc0000202, false, 32}, {0x7f000001, false, 100}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        memset(udp->knocks, 0, RG_KNOCK_SLOTS * sizeof *udp->knocks);
        host.receivedAddress = (ENetAddress){htonl(cases[i].host), 1};
        int let_in = 0;
        for (int attempt = 0; attempt < 100; attempt++) {
            if (rg_udp_screen(&host, NULL)) continue;
            let_in++;
            if (cases[i].stays)
                peers[let_in] = (ENetPeer){.state = ENET_PEER_STATE_CONNECTED, .address = host.receivedAddress};
        }
        assert_in_range(let_in, cases[i].let_in - !cases[i].stays, cases[i].let_in);
    }
    end_table(table);
}

TEST(a_client_that_stops_reading_cannot_fill_the_server) {
    Table *table = start_table(true, (RgNetworkConditions){0}, (RgServerOptions){0});
    Party *player = join(table, 1);
    join(table, 2)->frozen = true;
    uint8_t *zeroes = rg_alloc(100000, 1);
    int sent = 0;
    while (sent < 100 && rg_link_send(table->server.link, table->server.peer, RG_RELIABLE, zeroes, 100000)) sent++;
    assert_in_range(sent, 40, 43);
    assert_served(table, player);
    assert_mentions(table->server.reason, "could not keep up");
    free(zeroes);
    end_table(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_packet_with_any_byte_changed_is_never_delivered),
        ON_BOTH(a_replay_is_delivered_once_and_costs_the_connection),
        cmocka_unit_test(the_replay_window_agrees_with_a_plain_list),
        ON_BOTH(an_oversized_message_costs_the_connection),
        ON_BOTH(a_flood_of_messages_or_of_bytes_costs_the_connection),
        cmocka_unit_test(what_piles_up_while_the_server_stalls_is_not_a_flood),
        ON_BOTH(neither_end_can_claim_a_key_without_its_secret),
        cmocka_unit_test(random_packets_at_any_point_of_joining_reach_nobody),
        cmocka_unit_test(another_version_of_the_link_is_told_so_and_a_stalled_client_is_let_go),
        cmocka_unit_test(stray_datagrams_and_abandoned_requests_keep_nobody_out),
        cmocka_unit_test(commands_that_would_make_enet_spend_cost_the_connection),
        cmocka_unit_test(one_remote_address_gets_few_connections_and_few_attempts),
        cmocka_unit_test(a_client_that_stops_reading_cannot_fill_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
