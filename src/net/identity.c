#include "net/identity.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/file_guard.h"
#include "base/text.h"
#include "net/crypto.h"

enum { KEY_FILE_VERSION = 1, KNOWN_SERVERS_VERSION = 1, KEY_FILE_LIMIT = 4096, KNOWN_SERVERS_LIMIT = 4 << 20 };

static RgIdentity grow_from(const uint8_t seed[crypto_sign_SEEDBYTES]) {
    RgIdentity identity;
    rg_crypto_start();
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

RgIdentity rg_identity_create(void) {
    RgIdentity identity;
    rg_crypto_start();
    crypto_sign_keypair(identity.key.bytes, identity.secret);
    return identity;
}

RgIdentity rg_identity_from_seed(uint64_t seed) {
    uint8_t bytes[crypto_sign_SEEDBYTES] = {0};
    rg_put_little(bytes, seed, sizeof seed);
    return grow_from(bytes);
}

bool rg_key_equals(const RgPublicKey *a, const RgPublicKey *b) {
    return memcmp(a->bytes, b->bytes, RG_KEY_SIZE) == 0;
}

void rg_key_to_text(const RgPublicKey *key, char text[RG_KEY_TEXT_SIZE]) {
    sodium_bin2hex(text, RG_KEY_TEXT_SIZE, key->bytes, RG_KEY_SIZE);
}

static bool read_hex(RgSpan text, uint8_t bytes[RG_KEY_SIZE]) {
    return text.length == 2 * RG_KEY_SIZE &&
           sodium_hex2bin(bytes, RG_KEY_SIZE, text.start, (size_t)text.length, NULL, NULL, NULL) == 0;
}

bool rg_key_from_text(const char *text, RgPublicKey *key) {
    return read_hex(rg_text_trim(text), key->bytes);
}

static RgSpan next_word(const char **rest) {
    const char *start = *rest + strspn(*rest, " \t\n");
    *rest = start + strcspn(start, " \t\n");
    return (RgSpan){start, (int)(*rest - start)};
}

// Reads "redgem KIND VERSION". Gives 0 if the text begins otherwise.
static long read_version(const char **rest, const char *kind) {
    if (!rg_span_matches(next_word(rest), "redgem") || !rg_span_matches(next_word(rest), kind)) return 0;
    RgSpan number = next_word(rest);
    char *end;
    long version = strtol(number.start, &end, 10);
    return end == *rest && version > 0 ? version : 0;
}

static bool create_key_file(const char *path, RgError *err) {
    RgIdentity identity = rg_identity_create();
    uint8_t seed[crypto_sign_SEEDBYTES];
    char key[RG_KEY_TEXT_SIZE], secret[RG_KEY_TEXT_SIZE], text[256];
    crypto_sign_ed25519_sk_to_seed(seed, identity.secret);
    sodium_bin2hex(secret, sizeof secret, seed, sizeof seed);
    rg_key_to_text(&identity.key, key);
    int size = snprintf(text, sizeof text, "redgem key %d\npublic %s\nsecret %s\n", KEY_FILE_VERSION, key, secret);
    return rg_file_create_private(path, text, (size_t)size, err);
}

static bool read_key_file(const char *text, RgWhere where, RgIdentity *out, RgError *err) {
    long version = read_version(&text, "key");
    if (version > KEY_FILE_VERSION)
        return rg_fail(err, where, "has version %ld and this redgem reads up to %d; use a newer redgem", version,
                       KEY_FILE_VERSION);
    RgPublicKey key;
    uint8_t seed[crypto_sign_SEEDBYTES];
    bool whole = version && rg_span_matches(next_word(&text), "public") && read_hex(next_word(&text), key.bytes) &&
                 rg_span_matches(next_word(&text), "secret") && read_hex(next_word(&text), seed);
    if (whole) *out = grow_from(seed);
    return (whole && rg_key_equals(&key, &out->key)) ||
           rg_fail(err, where, "is damaged, or is not a key; restore it, or move it away to become someone new");
}

bool rg_identity_open(const char *path, RgIdentity *out, RgError *err) {
    RgWhere where = {.file = path};
    if (!rg_file_exists(path) && !create_key_file(path, err)) return false;
    char *text = rg_file_read_text(path, KEY_FILE_LIMIT, err);
    if (!text) return false;
    bool ok = read_key_file(text, where, out, err);
    sodium_memzero(text, strlen(text));
    free(text);
    return ok && (rg_file_is_private(path) ||
                  rg_fail(err, where, "is a secret key that other users can reach; run chmod 600 on it"));
}

// Sets `where->line` to the address's line, or to 0 if it has none.
static bool find_known_key(char *text, RgSpan address, RgWhere *where, RgPublicKey *key, RgError *err) {
    const char *rest = text;
    long version = read_version(&rest, "servers");
    if (version > KNOWN_SERVERS_VERSION)
        return rg_fail(err, *where, "has version %ld and this redgem reads up to %d; use a newer redgem", version,
                       KNOWN_SERVERS_VERSION);
    if (!version) return rg_fail(err, *where, "is not a list of servers; restore it, or move it away to begin anew");
    bool begun = false;
    for (char *line; (line = strsep(&text, "\n"));) {
        where->line++;
        rest = line;
        RgSpan name = next_word(&rest);
        if (!name.length || name.start[0] == '#') continue;
        if (begun && !rg_key_from_text(rest, key))
            return rg_fail(err, *where, "is not an address and a key of 64 digits; mend or remove this line");
        if (begun && name.length == address.length && !strncasecmp(name.start, address.start, (size_t)name.length))
            return true;
        begun = true;
    }
    where->line = 0;
    return true;
}

static bool check_listed(const char *path, const char *text, RgSpan address, const RgPublicKey *key, RgError *err) {
    RgWhere where = {.file = path};
    RgPublicKey known = {0};
    char *lines = rg_copy_text(text), offered[RG_KEY_TEXT_SIZE];
    bool ok = find_known_key(lines, address, &where, &known, err);
    free(lines);
    if (!ok) return false;
    rg_key_to_text(key, offered);
    if (where.line)
        return rg_key_equals(&known, key) ||
               rg_fail(err, where,
                       "the key of %.*s has changed to %s, so this may be an impostor; if its operator confirms that "
                       "key, remove this line and join again",
                       address.length, address.start, offered);
    char *longer = rg_format("%s%s%.*s %s\n", text, rg_text_ends_with(text, "\n") ? "" : "\n", address.length,
                             address.start, offered);
    ok = rg_file_write(path, longer, strlen(longer), err);
    free(longer);
    return ok;
}

bool rg_known_servers_check(const char *path, const char *address, const RgPublicKey *key, RgError *err) {
    RgSpan name = rg_text_trim(address);
    bool plain = name.length > 0 && name.start[0] != '#';
    for (int i = 0; i < name.length; i++) plain = plain && isgraph((unsigned char)name.start[i]);
    if (!plain) return rg_fail(err, (RgWhere){.object = address}, "is not an address; write it as HOST:PORT");

    int lock = rg_file_lock(path, true, err); // Without it, a list in a read-only folder can still be read.
    char *text = rg_file_size(path) ? rg_file_read_text(path, KNOWN_SERVERS_LIMIT, err)
                                    : rg_format("redgem servers %d\n", KNOWN_SERVERS_VERSION);
    bool ok = text && check_listed(path, text, name, key, err);
    free(text);
    rg_file_unlock(lock);
    return ok;
}
