#include "game/network/bots.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/random.h"
#include "game/network/common.h"
#include "net/replication/guest.h"

enum { MOST_JOINING = 32, DATAGRAM_HEADERS = 40 };
// Seconds.
static const double longest_silence = 2, longest_join = 30, progress_period = 5, max_catch_up = 0.25;

typedef struct {
    RgGuest guest;
    RgInput input;
    RgRandom random;
    RgButton tapped;
    float heading, turn; // Radians; and for each step.
    uint32_t steps_left; // Until it changes its mind.
    double connected_at, heard_at;
    bool joined, gone;
    RgTraffic traffic_before; // As the last bot joined.
    uint64_t snapshots_before;
} Bot;

typedef struct {
    const RgGame *game;
    const RgBotOptions *options;
    RgReport *report;
    RgLink *link;
    Bot *bots;
    RgMap by_slot;
    uint32_t started, settled; // The second have joined or failed to.
    RgSnapshot scratch;
} Crowd;

static bool start_bot(Crowd *crowd, double now, RgError *err) {
    Bot *bot = &crowd->bots[crowd->started++];
    char name[RG_NAME_SIZE];
    int length = snprintf(name, sizeof name, "Bot %u", crowd->started);
    RgConnectOptions options = {rg_game_protocol(crowd->game), rg_identity_create(), crowd->options->address,
                                .hello = name, .hello_size = (size_t)length};
    *bot = (Bot){{crowd->link, rg_link_connect(crowd->link, &options, err)},
                 {.view_width = crowd->game->config.width, .view_height = crowd->game->config.height},
                 rg_random_start(rg_hash_number(crowd->options->seed, crowd->started)),
                 RG_NO_BUTTON,
                 .connected_at = now};
    bot->heading = (float)rg_random_between(&bot->random, 0, 2 * GLM_PI);
    rg_map_set_pointer(&crowd->by_slot, bot->guest.peer.slot, bot);
    return bot->guest.peer.generation;
}

static void give_up(Crowd *crowd, Bot *bot, const char *reason) {
    if (bot->gone) return;
    rg_report(crowd->report, RG_PROBLEM, (RgWhere){.file = crowd->options->address}, "a bot %s: %s",
              bot->joined ? "was dropped" : "cannot join", reason);
    crowd->settled += !bot->joined;
    bot->gone = true;
    rg_link_kick(crowd->link, bot->guest.peer, reason);
}

static bool take_packet(Crowd *crowd, Bot *bot, RgBlob packet, double now) {
    RgGuest *guest = &bot->guest;
    if (packet.size && packet.bytes[0] == RG_PACKET_LEVEL) return rg_guest_take_level(guest, packet);
    if (!packet.size || packet.bytes[0] != RG_PACKET_SNAPSHOT) return true;
    if (!rg_guest_take_snapshot(guest, packet, &crowd->scratch)) return false;
    if (!guest->snapshots) return true;
    crowd->settled += !bot->joined;
    bot->joined = true;
    bot->heard_at = now;
    for (uint32_t i = guest->snapshots % 16 ? 0 : guest->replicas.count; i--;)
        if (guest->replicas.items[i]->leaving) rg_guest_drop(guest, i);
    return true;
}

static void receive(Crowd *crowd, double now) {
    rg_link_update(crowd->link, now);
    for (RgLinkEvent event; rg_link_next_event(crowd->link, &event);) {
        Bot *bot = rg_map_get_pointer(&crowd->by_slot, event.peer.slot);
        if (!bot || bot->gone || bot->guest.peer.generation != event.peer.generation) continue;
        if (event.kind == RG_LINK_REFUSED || event.kind == RG_LINK_DROPPED) give_up(crowd, bot, event.reason);
        else if (event.kind == RG_LINK_MESSAGE && !take_packet(crowd, bot, (RgBlob){event.data, event.size}, now))
            give_up(crowd, bot, "the server sent a message that this game does not have");
    }
}

static RgButton first_button(const RgButtons *buttons) {
    for (RgButton button = 0; button < rg_button_count(); button++)
        if (rg_buttons_has(buttons, button)) return button;
    return RG_NO_BUTTON;
}

// It holds W nine parts in ten, steers by its camera and now and then A or D, and taps an action each second or so.
static void choose_input(const Crowd *crowd, Bot *bot) {
    const RgInputMap *map = &crowd->game->config.input_map;
    if (bot->tapped != RG_NO_BUTTON) rg_input_set_button(&bot->input, bot->tapped, false);
    bot->tapped = RG_NO_BUTTON;
    bot->heading += bot->turn;
    if (bot->steps_left--) return;
    bot->steps_left = 30 + rg_random_below(&bot->random, 90);
    bot->turn = rg_random_below(&bot->random, 2) ? (float)rg_random_between(&bot->random, -0.02, 0.02) : 0;
    uint32_t side = rg_random_below(&bot->random, 8);
    rg_input_set_button(&bot->input, rg_button_find("w"), rg_random_below(&bot->random, 10));
    rg_input_set_button(&bot->input, rg_button_find("a"), side == 0);
    rg_input_set_button(&bot->input, rg_button_find("d"), side == 1);
    bot->tapped = map->actions.count
                      ? first_button(&map->actions.items[rg_random_below(&bot->random, map->actions.count)].buttons)
                      : rg_button_find("space");
    if (bot->tapped != RG_NO_BUTTON) rg_input_set_button(&bot->input, bot->tapped, true);
}

static void step_bot(Crowd *crowd, Bot *bot, double now) {
    if (!bot->joined && now > bot->connected_at + longest_join) give_up(crowd, bot, "the server sent no update");
    if (bot->gone || !bot->guest.level.player) return;
    choose_input(crowd, bot);
    RgQuat view = rg_quat(0, sinf(bot->heading / 2), 0, cosf(bot->heading / 2));
    RgControls controls = {rg_input_take(&bot->input), view, glms_quat_rotatev(view, rg_vec3(0, 2, 5)), 1};
    rg_guest_step(&bot->guest, &controls);
}

static void begin_measuring(Crowd *crowd) {
    for (Bot *bot = crowd->bots; bot < crowd->bots + crowd->started; bot++) {
        bot->traffic_before = rg_link_peer_traffic(crowd->link, bot->guest.peer);
        bot->snapshots_before = bot->guest.snapshots;
    }
}

static RgBotResults measure(const Crowd *crowd, double seconds, double now) {
    RgBotResults results = {.seconds = seconds};
    for (const Bot *bot = crowd->bots; bot < crowd->bots + crowd->started; bot++) {
        results.joined += bot->joined;
        if (!bot->joined || bot->gone || now - bot->heard_at > longest_silence || seconds <= 0) continue;
        RgTraffic traffic = rg_link_peer_traffic(crowd->link, bot->guest.peer), before = bot->traffic_before;
        double updates = (double)(bot->guest.snapshots - bot->snapshots_before) / seconds;
        double in = (double)(traffic.bytes_received - before.bytes_received) / seconds + updates * DATAGRAM_HEADERS;
        uint64_t out =
            traffic.bytes_sent - before.bytes_sent + (traffic.messages_sent - before.messages_sent) * DATAGRAM_HEADERS;
        results.fewest_updates_a_second = results.lasted++ ? fmin(results.fewest_updates_a_second, updates) : updates;
        results.most_bytes_in_a_second = fmax(results.most_bytes_in_a_second, in);
        double share = 1.0 / results.lasted;
        results.updates_a_second += (updates - results.updates_a_second) * share;
        results.bytes_in_a_second += (in - results.bytes_in_a_second) * share;
        results.bytes_out_a_second += ((double)out / seconds - results.bytes_out_a_second) * share;
        results.objects += (bot->guest.replicas.count - results.objects) * share;
        results.round_trip += (rg_link_round_trip(crowd->link, bot->guest.peer) - results.round_trip) * share;
    }
    return results;
}

static bool play(Crowd *crowd, RgBotResults *results, RgError *err) {
    const RgBotOptions *options = crowd->options;
    double now = rg_clock_seconds(), due = now, next_word = now + progress_period, all_in_at = INFINITY;
    for (; now < all_in_at + options->seconds && !rg_process_take_stop_request(); now = rg_clock_seconds()) {
        receive(crowd, now);
        while (crowd->started < options->count && crowd->started - crowd->settled < MOST_JOINING)
            if (!start_bot(crowd, now, err)) return false;
        for (uint32_t i = 0; i < crowd->started; i++) step_bot(crowd, &crowd->bots[i], now);
        rg_link_flush(crowd->link);
        if (crowd->settled == options->count && isinf(all_in_at)) {
            all_in_at = now;
            begin_measuring(crowd);
        }
        if (crowd->settled == options->count && !rg_link_peer_count(crowd->link)) break;
        if (now > next_word) {
            next_word += progress_period;
            fprintf(options->progress, "%u of %u bots are playing\n", rg_link_peer_count(crowd->link), options->count);
        }
        due = fmax(due + RG_STEP_SECONDS, rg_clock_seconds() - max_catch_up);
        rg_clock_sleep(fmax(due - rg_clock_seconds(), 0));
    }
    receive(crowd, now);
    *results = measure(crowd, fmax(now - all_in_at, 0), now);
    return true;
}

bool rg_run_bots(const RgGame *game, const RgBotOptions *options, RgBotResults *results, RgReport *report,
                 RgError *err) {
    rg_process_hold_stop_requests();
    RgTransport *transport = rg_game_can_be_shared(game, err) ? rg_udp_open(err) : NULL;
    if (!transport) return false;
    Crowd *crowd = RG_NEW(Crowd, 1);
    *crowd = (Crowd){game, options, report, rg_link_open(transport), RG_NEW(Bot, options->count)};
    bool ok = play(crowd, results, err);
    rg_link_close(crowd->link);
    for (uint32_t i = 0; i < crowd->started; i++) rg_guest_free(&crowd->bots[i].guest);
    rg_map_free(&crowd->by_slot);
    free(crowd->bots);
    free(crowd);
    return ok;
}
