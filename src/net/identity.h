// Who is at each end of a link. A player, or a server, is a key pair. The files are described in docs/protocol.md.
#pragma once
#include "base/error.h"

enum { RG_KEY_SIZE = 32, RG_KEY_TEXT_SIZE = 2 * RG_KEY_SIZE + 1 };

typedef struct {
    uint8_t bytes[RG_KEY_SIZE];
} RgPublicKey;

typedef struct {
    RgPublicKey key;
    uint8_t secret[2 * RG_KEY_SIZE];
} RgIdentity;

RgIdentity rg_identity_create(void);
RgIdentity rg_identity_from_seed(uint64_t seed); // Anyone can make the same one, so it is for tests only.
// Reads the file, or first makes it, for its owner alone. A damaged or newer file is refused and left as it is.
bool rg_identity_open(const char *path, RgIdentity *out, RgError *err);

bool rg_key_equals(const RgPublicKey *a, const RgPublicKey *b);
void rg_key_to_text(const RgPublicKey *key, char text[RG_KEY_TEXT_SIZE]); // Hexadecimal.
bool rg_key_from_text(const char *text, RgPublicKey *key);

// Remembers the key in the file at `path` if `address` is new to it. Fails, with the remedy, if it had another key.
bool rg_known_servers_check(const char *path, const char *address, const RgPublicKey *key, RgError *err);
