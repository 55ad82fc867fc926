// Players' state, kept by their keys. Requests are done in the order made, and none waits for the disk.
// One thread at a time.
#pragma once
#include "net/identity.h"

typedef struct RgStore RgStore;

enum { RG_STATE_LIMIT = 1048576 }; // Bytes for one player.

typedef struct {
    RgPublicKey key;  // All zeroes is no player's, so it can keep the world's own state.
    const char *name; // For whoever reads the database. May be NULL.
    const void *data;
    size_t size;
} RgPlayerState;

typedef enum {
    RG_STORE_SAVED,   // It is on the disk, and outlasts a kill or a power cut.
    RG_STORE_LOADED,  // `data` is the last state that was saved.
    RG_STORE_MISSING, // Nothing was ever saved for that key.
    RG_STORE_FAILED,  // Nothing was changed. After a failed load, do not save over what could not be read.
} RgStoreOutcome;

// What it points to lasts until the next rg_store_poll.
typedef struct {
    uint64_t ticket;
    RgStoreOutcome outcome;
    RgPublicKey key;     // Of a load, or the first of a save.
    const uint8_t *data; // A zero byte follows the last one.
    size_t size;
    const char *error; // With RG_STORE_FAILED.
} RgStoreResult;

// Makes the file if it is missing. One that is damaged, newer, not ours, or in use by another server is refused, and
// left as it is.
RgStore *rg_store_open_sqlite(const char *path, RgError *err);
RgStore *rg_store_open_memory(void); // Each result is ready at once.
void rg_store_close(RgStore *store); // Finishes the requests first. Ignores NULL.

// Each returns a ticket, counted from 1, and leads to one result. A save copies the states, and keeps all or none.
uint64_t rg_store_save(RgStore *store, const RgPlayerState *states, size_t count);
uint64_t rg_store_load(RgStore *store, const RgPublicKey *key);

bool rg_store_poll(RgStore *store, RgStoreResult *result); // False if none is ready.
void rg_store_wait(RgStore *store);                        // Until the result of every request is ready.
