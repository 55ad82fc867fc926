// Every use of libsodium, but for making keys: the exchange, the proofs of identity, and sealed packets.
#pragma once
#include "net/link.h"

enum { RG_PROOF_SIZE = RG_KEY_SIZE + 64, RG_SEALED_HEADER_SIZE = 8, RG_REPLAY_WINDOW = 1024 };

typedef struct {
    uint8_t own_key[RG_KEY_SIZE], own_secret[RG_KEY_SIZE]; // For this session only.
    uint8_t transcript[32];                                // A hash of all that was said in the clear.
    uint8_t send_key[32], receive_key[32];
    uint64_t sent[2], expected[2];        // The next counters, by delivery.
    uint64_t seen[RG_REPLAY_WINDOW / 64]; // A ring of the unreliable counters below the expected one.
} RgCipher;

typedef enum { RG_OPENED, RG_FORGED, RG_SEEN_BEFORE } RgOpening;

void rg_crypto_start(void); // Any number of times.
uint32_t rg_crypto_random(void);
void rg_crypto_wipe(void *secret, size_t size);

void rg_cipher_begin(RgCipher *cipher);                               // Makes `own_key`.
void rg_cipher_note(RgCipher *cipher, const void *data, size_t size); // Adds to the transcript.
bool rg_cipher_agree(RgCipher *cipher, const uint8_t other_key[RG_KEY_SIZE], bool is_server);

// A proof is a public key and its signature of the transcript, which each proof then joins.
void rg_cipher_prove(RgCipher *cipher, const RgIdentity *identity, bool by_server, uint8_t proof[RG_PROOF_SIZE]);
bool rg_cipher_verify(RgCipher *cipher, const uint8_t proof[RG_PROOF_SIZE], bool by_server, RgPublicKey *key);

// A packet is RG_MESSAGE_OVERHEAD bytes longer than its message, and begins with `type`.
void rg_cipher_seal(RgCipher *cipher, uint8_t type, RgDelivery delivery, const void *message, size_t size,
                    uint8_t *packet);
RgOpening rg_cipher_open(RgCipher *cipher, RgDelivery delivery, const uint8_t *packet, size_t size, uint8_t *message);

static inline void rg_put_little(uint8_t *out, uint64_t value, int size) {
    for (int i = 0; i < size; i++) out[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t rg_get_little(const uint8_t *in, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value |= (uint64_t)in[i] << 8 * i;
    return value;
}
