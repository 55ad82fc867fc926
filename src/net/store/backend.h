// What a kind of storage must do. To add one, give these to rg_store_start.
#pragma once
#include "base/file.h"
#include "net/store.h"

typedef struct RgStoreBackend RgStoreBackend;

// Reads and writes come between `begin` and then `commit` or `roll_back`. So does `roll_back` after a failed commit.
struct RgStoreBackend {
    bool (*begin)(RgStoreBackend *backend, RgError *err);
    bool (*write)(RgStoreBackend *backend, const RgPlayerState *state, RgError *err);
    bool (*read)(RgStoreBackend *backend, const RgPublicKey *key, RgBytes *out, RgError *err); // No data if missing.
    bool (*commit)(RgStoreBackend *backend, RgError *err); // Returns once the writes are durable.
    void (*roll_back)(RgStoreBackend *backend);
    void (*close)(RgStoreBackend *backend);
};

// A backend that waits for a disk or a network gets a thread of its own. Closes it on failure.
RgStore *rg_store_start(RgStoreBackend *backend, bool threaded, RgError *err);
RgBytes rg_store_copy(const void *data, size_t size);
