#include "net/crypto.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES, LABEL_SIZE = 16 };
_Static_assert(RG_MESSAGE_OVERHEAD == RG_SEALED_HEADER_SIZE + crypto_aead_chacha20poly1305_ietf_ABYTES, "");
_Static_assert(RG_PROOF_SIZE == crypto_sign_PUBLICKEYBYTES + crypto_sign_BYTES, "");

void rg_crypto_start(void) {
    if (sodium_init() < 0) abort(); // Only if its own lock fails.
}

uint32_t rg_crypto_random(void) {
    rg_crypto_start();
    return randombytes_random();
}

void rg_crypto_wipe(void *secret, size_t size) {
    sodium_memzero(secret, size);
}

void rg_cipher_begin(RgCipher *cipher) {
    rg_crypto_start();
    crypto_kx_keypair(cipher->own_key, cipher->own_secret);
}

void rg_cipher_note(RgCipher *cipher, const void *data, size_t size) {
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof cipher->transcript);
    crypto_generichash_update(&hash, cipher->transcript, sizeof cipher->transcript);
    crypto_generichash_update(&hash, data, size);
    crypto_generichash_final(&hash, cipher->transcript, sizeof cipher->transcript);
}

bool rg_cipher_agree(RgCipher *cipher, const uint8_t other_key[RG_KEY_SIZE], bool is_server) {
    int status = (is_server ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
        cipher->receive_key, cipher->send_key, cipher->own_key, cipher->own_secret, other_key);
    sodium_memzero(cipher->own_secret, sizeof cipher->own_secret);
    return status == 0;
}

typedef struct {
    char label[LABEL_SIZE]; // Keeps a server's signature from passing for a player's.
    uint8_t transcript[32];
} Statement;

static Statement state_key(RgCipher *cipher, const uint8_t key[RG_KEY_SIZE], bool by_server) {
    Statement statement = by_server ? (Statement){"redgem server 1"} : (Statement){"redgem player 1"};
    rg_cipher_note(cipher, key, RG_KEY_SIZE);
    memcpy(statement.transcript, cipher->transcript, sizeof statement.transcript);
    return statement;
}

void rg_cipher_prove(RgCipher *cipher, const RgIdentity *identity, bool by_server, uint8_t proof[RG_PROOF_SIZE]) {
    Statement statement = state_key(cipher, identity->key.bytes, by_server);
    memcpy(proof, identity->key.bytes, RG_KEY_SIZE);
    crypto_sign_detached(proof + RG_KEY_SIZE, NULL, (const uint8_t *)&statement, sizeof statement, identity->secret);
}

bool rg_cipher_verify(RgCipher *cipher, const uint8_t proof[RG_PROOF_SIZE], bool by_server, RgPublicKey *key) {
    Statement statement = state_key(cipher, proof, by_server);
    if (crypto_sign_verify_detached(proof + RG_KEY_SIZE, (const uint8_t *)&statement, sizeof statement, proof) != 0)
        return false;
    memcpy(key->bytes, proof, RG_KEY_SIZE);
    return true;
}

static void make_nonce(uint8_t nonce[NONCE_SIZE], RgDelivery delivery, uint64_t counter) {
    rg_put_little(nonce, delivery, 4);
    rg_put_little(nonce + 4, counter, 8);
}

void rg_cipher_seal(RgCipher *cipher, uint8_t type, RgDelivery delivery, const void *message, size_t size,
                    uint8_t *packet) {
    uint8_t nonce[NONCE_SIZE];
    uint64_t counter = cipher->sent[delivery]++; // Its 56 bits last 2,000 years at a million messages a second.
    make_nonce(nonce, delivery, counter);
    packet[0] = type;
    rg_put_little(packet + 1, counter, RG_SEALED_HEADER_SIZE - 1);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + RG_SEALED_HEADER_SIZE, NULL, message, size, packet,
                                              RG_SEALED_HEADER_SIZE, NULL, nonce, cipher->send_key);
}

// Marks the counter as seen, and says whether it was new.
static bool enter_window(RgCipher *cipher, uint64_t counter) {
    uint64_t *expected = &cipher->expected[RG_UNRELIABLE];
    if (counter + RG_REPLAY_WINDOW < *expected) return false;
    if (counter >= *expected + RG_REPLAY_WINDOW) *expected = counter + 1 - RG_REPLAY_WINDOW;
    for (; *expected <= counter; ++*expected)
        cipher->seen[*expected % RG_REPLAY_WINDOW / 64] &= ~((uint64_t)1 << *expected % 64);
    uint64_t *word = &cipher->seen[counter % RG_REPLAY_WINDOW / 64], bit = (uint64_t)1 << counter % 64;
    bool fresh = !(*word & bit);
    *word |= bit;
    return fresh;
}

RgOpening rg_cipher_open(RgCipher *cipher, RgDelivery delivery, const uint8_t *packet, size_t size, uint8_t *message) {
    if (size < RG_MESSAGE_OVERHEAD) return RG_FORGED;
    uint8_t nonce[NONCE_SIZE];
    uint64_t counter = rg_get_little(packet + 1, RG_SEALED_HEADER_SIZE - 1);
    make_nonce(nonce, delivery, counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message, NULL, NULL, packet + RG_SEALED_HEADER_SIZE,
                                                  size - RG_SEALED_HEADER_SIZE, packet, RG_SEALED_HEADER_SIZE, nonce,
                                                  cipher->receive_key) != 0)
        return RG_FORGED;
    if (delivery == RG_UNRELIABLE) return enter_window(cipher, counter) ? RG_OPENED : RG_SEEN_BEFORE;
    if (counter != cipher->expected[RG_RELIABLE])
        return counter < cipher->expected[RG_RELIABLE] ? RG_SEEN_BEFORE : RG_FORGED;
    cipher->expected[RG_RELIABLE]++;
    return RG_OPENED;
}
