#include "net/store.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "support/test.h"

static RgPublicKey key_of(int player) {
    return (RgPublicKey){{(uint8_t)player, 1}};
}

static RgStore *open_store(const char *path) {
    RgError err;
    RgStore *store = path ? rg_store_open_sqlite(path, &err) : rg_store_open_memory();
    if (!store) fail_msg("%s", err.text);
    return store;
}

static RgStoreResult await(RgStore *store, uint64_t ticket) {
    RgStoreResult result = {0};
    rg_store_wait(store);
    while (result.ticket != ticket) assert_true(rg_store_poll(store, &result));
    return result;
}

static uint64_t save_text(RgStore *store, int player, const char *text) {
    return rg_store_save(store, &(RgPlayerState){key_of(player), "x'); DROP TABLE players; --", text, strlen(text)}, 1);
}

static RgStoreResult load(RgStore *store, int player) {
    RgPublicKey key = key_of(player);
    return await(store, rg_store_load(store, &key));
}

TEST(both_stores_answer_in_order_with_what_was_last_saved) {
    const char *paths[] = {NULL, scratch_path("new folder/players.db")};
    for (size_t i = 0; i < RG_COUNT(paths); i++) {
        RgStore *store = open_store(paths[i]);
        RgRandom random = rg_random_start(i);
        struct {
            RgStoreOutcome outcome;
            size_t size;
        } latest[8] = {0}, expected[300];
        const char bytes[] = "a\0'\"\xff;";
        for (size_t turn = 0; turn < RG_COUNT(expected); turn++) {
            uint32_t player = rg_random_below(&random, RG_COUNT(latest));
            RgPlayerState saved = {key_of((int)player), bytes + 2, bytes, rg_random_below(&random, sizeof bytes)};
            if (rg_random_below(&random, 3)) {
                assert_int_equal(rg_store_load(store, &saved.key), turn + 1);
                expected[turn] = latest[player];
                if (!latest[player].outcome) expected[turn].outcome = RG_STORE_MISSING;
            } else {
                rg_store_save(store, &saved, 1);
                latest[player].outcome = RG_STORE_LOADED;
                latest[player].size = saved.size;
                expected[turn].outcome = RG_STORE_SAVED;
                expected[turn].size = 0;
            }
        }
        rg_store_wait(store);
        RgStoreResult result;
        for (size_t turn = 0; turn < RG_COUNT(expected); turn++) {
            assert_true(rg_store_poll(store, &result));
            assert_int_equal(result.ticket, turn + 1);
            assert_int_equal(result.outcome, expected[turn].outcome);
            assert_int_equal(result.size, expected[turn].size);
            if (result.size) assert_memory_equal(result.data, bytes, result.size);
        }
        assert_false(rg_store_poll(store, &result));
        rg_store_close(store);
    }
}

TEST(closing_finishes_the_saves_and_a_save_over_the_limit_changes_nothing) {
    const char *path = scratch_path("restart.db");
    RgStore *store = open_store(path);
    save_text(store, 1, "level 3");
    char *huge = rg_alloc(RG_STATE_LIMIT + 1, 1);
    RgPlayerState states[] = {{key_of(1), NULL, "lost", 4}, {key_of(2), NULL, huge, RG_STATE_LIMIT + 1}};
    RgStoreResult failed = await(store, rg_store_save(store, states, 2));
    assert_non_null(failed.error);
    assert_mentions(failed.error, "the limit is 1048576");
    save_text(store, 3, "last");
    rg_store_close(store);
    store = open_store(path);
    assert_string_equal(load(store, 1).data, "level 3");
    assert_int_equal(load(store, 2).outcome, RG_STORE_MISSING);
    assert_string_equal(load(store, 3).data, "last");
    RgError err;
    assert_null(rg_store_open_sqlite(path, &err));
    assert_mentions(err.text, "in use by another server");
    rg_store_close(store);
    free(huge);
}

enum { CROWD = 20 };

// Saves each round's number for every player at once, and writes those that are acknowledged to the pipe.
static void save_until_killed(const char *path, uint32_t round, int acknowledgements) {
    alarm(30);
    RgError err;
    RgStore *store = rg_store_open_sqlite(path, &err);
    if (!store) _exit(1);
    for (uint32_t first = round, waiting = 0;;) {
        for (; waiting < 4; waiting++, round++) {
            uint32_t state[500] = {round};
            RgPlayerState states[CROWD];
            for (int i = 0; i < CROWD; i++) states[i] = (RgPlayerState){key_of(i), NULL, state, sizeof state};
            rg_store_save(store, states, CROWD);
        }
        for (RgStoreResult result; rg_store_poll(store, &result); waiting--) {
            uint32_t saved = first + (uint32_t)result.ticket - 1;
            if (result.outcome != RG_STORE_SAVED || write(acknowledgements, &saved, sizeof saved) < 0) _exit(1);
        }
        usleep(100);
    }
}

TEST(after_a_kill_every_acknowledged_save_is_there_and_none_is_half_done) {
    const char *path = scratch_path("killed.db");
    for (uint32_t turn = 0, kept = 0; turn < 6; turn++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0) save_until_killed(path, kept + 1, ends[1]);
        assert_true(child > 0);
        close(ends[1]);
        uint32_t acknowledged = 0;
        for (uint32_t i = 0; i <= turn * 7; i++) assert_int_equal(read(ends[0], &acknowledged, 4), 4);
        usleep(turn * 370);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &acknowledged, 4) == 4) {
        }
        close(ends[0]);
        RgStore *store = open_store(path);
        memcpy(&kept, load(store, 0).data, sizeof kept);
        assert_true(kept >= acknowledged);
        for (int player = 1; player < CROWD; player++)
            assert_memory_equal(load(store, player).data, &kept, sizeof kept);
        rg_store_close(store);
    }
}

TEST(a_save_that_does_not_fit_the_disk_fails_alone) {
    RgStore *store = open_store(scratch_path("full.db"));
    save_text(store, 1, "before");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, usual.rlim_max});
    char *large = rg_alloc(500000, 1);
    uint64_t failing = rg_store_save(store, &(RgPlayerState){key_of(1), NULL, large, 500000}, 1);
    uint64_t small = save_text(store, 2, "after");
    rg_store_wait(store);
    setrlimit(RLIMIT_FSIZE, &usual);
    RgStoreResult failed = await(store, failing);
    assert_non_null(failed.error);
    assert_mentions(failed.error, "free space");
    assert_int_equal(await(store, small).outcome, RG_STORE_SAVED);
    assert_string_equal(load(store, 1).data, "before");
    rg_store_close(store);
    free(large);
}

TEST(a_damaged_newer_or_foreign_database_is_refused_and_left_as_it_is) {
    const char *path = scratch_path("good.db");
    RgStore *store = open_store(path);
    for (int player = 0; player < 200; player++) save_text(store, player, "some state");
    rg_store_close(store);
    RgError err;
    RgBytes good, after;
    assert_true(rg_file_read(path, 1 << 20, &good, &err));
    // SQLite's header holds the user's version at 60 and the application's id at 68.
    struct {
        size_t size, at, length;
        const char *reason;
    } cases[] = {{1, 0, 0, "is damaged"},
                 {good.size / 2, 0, 0, "is damaged"},
                 {good.size, 0, 16, "is damaged"},
                 {good.size, good.size - 4096, 64, "is damaged"},
                 {good.size, 63, 1, "has version 9 and this redgem reads up to 1"},
                 {good.size, 68, 4, "another program's"}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        uint8_t *bad = memcpy(rg_alloc(good.size, 1), good.data, good.size);
        memset(bad + cases[i].at, 9, cases[i].length);
        assert_true(rg_file_write(path, bad, cases[i].size, &err));
        assert_null(rg_store_open_sqlite(path, &err));
        assert_mentions(err.text, path);
        assert_mentions(err.text, cases[i].reason);
        assert_true(rg_file_read(path, 1 << 20, &after, &err));
        assert_int_equal(after.size, cases[i].size);
        assert_memory_equal(after.data, bad, after.size);
        free(after.data);
        free(bad);
    }
    free(good.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_stores_answer_in_order_with_what_was_last_saved),
        cmocka_unit_test(closing_finishes_the_saves_and_a_save_over_the_limit_changes_nothing),
        cmocka_unit_test(after_a_kill_every_acknowledged_save_is_there_and_none_is_half_done),
        cmocka_unit_test(a_save_that_does_not_fit_the_disk_fails_alone),
        cmocka_unit_test(a_damaged_newer_or_foreign_database_is_refused_and_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
