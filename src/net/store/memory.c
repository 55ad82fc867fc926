// Players' state that lasts as long as the process.
#include "net/store/backend.h"

typedef struct {
    RgPublicKey key;
    RgBytes state;
} Entry;

typedef struct {
    RgStoreBackend base;
    RG_ARRAY(Entry) entries;
} Memory;

static Entry *find(Memory *memory, const RgPublicKey *key) {
    RG_EACH (entry, memory->entries)
        if (rg_key_equals(&entry->key, key)) return entry;
    return NULL;
}

static bool write_state(RgStoreBackend *backend, const RgPlayerState *state, RgError *err) {
    (void)err;
    Memory *memory = (Memory *)backend;
    Entry written = {state->key, rg_store_copy(state->data, state->size)}, *entry = find(memory, &state->key);
    if (entry) {
        free(entry->state.data);
        *entry = written;
    } else {
        RG_PUSH(memory->entries, written);
    }
    return true;
}

static bool read_state(RgStoreBackend *backend, const RgPublicKey *key, RgBytes *out, RgError *err) {
    (void)err;
    const Entry *entry = find((Memory *)backend, key);
    if (entry) *out = rg_store_copy(entry->state.data, entry->state.size);
    return true;
}

static bool succeed(RgStoreBackend *backend, RgError *err) {
    (void)backend, (void)err;
    return true;
}

static void close_memory(RgStoreBackend *backend) {
    Memory *memory = (Memory *)backend;
    RG_EACH (entry, memory->entries) free(entry->state.data);
    free(memory->entries.items);
    free(memory);
}

RgStore *rg_store_open_memory(void) {
    Memory *memory = RG_NEW(Memory, 1);
    // Nothing here can fail, so nothing is ever rolled back.
    memory->base = (RgStoreBackend){succeed, write_state, read_state, succeed, NULL, close_memory};
    return rg_store_start(&memory->base, false, NULL);
}
