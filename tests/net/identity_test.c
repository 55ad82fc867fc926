#include "net/identity.h"

#include <sys/stat.h>

#include "base/tree.h"
#include "support/test.h"

#define ZERO_KEY "0000000000000000000000000000000000000000000000000000000000000000"
// Ed25519's public key for a seed of zeroes.
#define ITS_KEY "3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29"

static const char *write_private(const char *text) {
    const char *path = scratch_write("typed.key", text);
    chmod(path, 0600);
    return path;
}

static void assert_holds(const char *path, const char *expected) {
    RgError err;
    char *text = rg_file_read_text(path, 4096, &err);
    assert_string_equal(text, expected);
    free(text);
}

TEST(the_first_version_of_the_known_servers_is_still_read) {
    RgError err;
    RgPublicKey known, other;
    const char *path = scratch_path("old servers");
    assert_true(rg_file_copy(RG_SOURCE_FOLDER "/tests/formats/known_servers/version_1.txt", path, false, &err));
    assert_true(rg_key_from_text(ITS_KEY, &known) && rg_key_from_text(ZERO_KEY, &other));
    assert_false(rg_known_servers_check(path, "forest.example:7777", &other, &err));
    assert_true(rg_known_servers_check(path, "forest.example:7777", &known, &err));
}

TEST(a_key_is_made_once_for_its_owner_alone) {
    const char *path = scratch_path("keys/player.key");
    RgIdentity first, again, other;
    RgError err;
    mode_t usual = umask(0);
    assert_true(rg_identity_open(path, &first, &err));
    umask(usual);
    struct stat status;
    stat(path, &status);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(rg_identity_open(path, &again, &err));
    assert_memory_equal(&first, &again, sizeof first);
    assert_true(rg_identity_open(scratch_path("keys/other.key"), &other, &err));
    assert_false(rg_key_equals(&first.key, &other.key));
    chmod(path, 0644);
    assert_false(rg_identity_open(path, &again, &err));
    assert_mentions(err.text, "chmod 600");
}

TEST(a_key_of_the_first_version_opens_however_it_was_saved) {
    RgIdentity identity;
    RgError err;
    char text[RG_KEY_TEXT_SIZE];
    const char *path = write_private("\xef\xbb\xbfRedgem key 1 \r\npublic  " ITS_KEY "\r\nsecret " ZERO_KEY);
    assert_true(rg_identity_open(path, &identity, &err));
    rg_key_to_text(&identity.key, text);
    assert_string_equal(text, ITS_KEY);
}

TEST(a_damaged_or_newer_key_is_refused_and_kept) {
    const char *cases[][2] = {{"", "is damaged"},
                              {"redgem key 1\npublic " ITS_KEY "\nsecret 00", "is damaged"},
                              {"redgem key 1\npublic " ITS_KEY "\nsecret " ITS_KEY, "is damaged"},
                              {"redgem key 2\n", "use a newer redgem"}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        RgIdentity identity;
        RgError err;
        const char *path = write_private(cases[i][0]);
        assert_false(rg_identity_open(path, &identity, &err));
        assert_mentions(err.text, cases[i][1]);
        assert_holds(path, cases[i][0]);
    }
}

TEST(a_server_is_remembered_on_first_use_and_another_key_is_refused) {
    const char *path = scratch_path("config/known_servers");
    RgPublicKey key = rg_identity_from_seed(0).key, zero = {0};
    RgError err;
    assert_true(rg_known_servers_check(path, "forest.example:7", &key, &err));
    assert_true(rg_known_servers_check(path, "forest.example:77", &zero, &err));
    assert_true(rg_known_servers_check(path, " Forest.Example:7 ", &key, &err));
    assert_false(rg_known_servers_check(path, "FOREST.example:7", &zero, &err));
    assert_mentions(err.text, "known_servers:2: the key of FOREST.example:7 has changed to " ZERO_KEY);
    assert_false(rg_known_servers_check(path, "a:1\nb:2", &key, &err));
    assert_holds(path, "redgem servers 1\nforest.example:7 " ITS_KEY "\nforest.example:77 " ZERO_KEY "\n");
}

TEST(a_damaged_or_newer_list_of_servers_trusts_nobody) {
    const char *cases[][2] = {{"redgem servers 1\n# mine\n\nb:1 abc\n", "list:4: is not an address and a key"},
                              {"hello", "is not a list of servers"},
                              {"redgem servers 2\n", "use a newer redgem"}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        RgError err;
        const char *path = scratch_write("list", cases[i][0]);
        assert_false(rg_known_servers_check(path, "b:1", &(RgPublicKey){0}, &err));
        assert_mentions(err.text, cases[i][1]);
        assert_holds(path, cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_version_of_the_known_servers_is_still_read),
        cmocka_unit_test(a_key_is_made_once_for_its_owner_alone),
        cmocka_unit_test(a_key_of_the_first_version_opens_however_it_was_saved),
        cmocka_unit_test(a_damaged_or_newer_key_is_refused_and_kept),
        cmocka_unit_test(a_server_is_remembered_on_first_use_and_another_key_is_refused),
        cmocka_unit_test(a_damaged_or_newer_list_of_servers_trusts_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
