// The queue of requests in front of a backend.
#include <string.h>

#include "base/thread.h"
#include "net/store/backend.h"

enum { WAITING_LIMIT = 256 << 20 }; // Bytes, should the disk stall.

typedef struct Request {
    struct Request *next;
    uint64_t ticket;
    bool loads;
    RgPublicKey key;
    RG_ARRAY(RgPlayerState) states; // With their own names and data.
    size_t weight;
    RgBytes loaded;
    char *error;
} Request;

typedef struct {
    Request *first, *last;
} Requests;

struct RgStore {
    RgStoreBackend *backend;
    uint64_t last_ticket;
    Request *polled;
    RgThread *thread;   // NULL if whoever asks does the work.
    RgMonitor *monitor; // Of what follows. It is never held while the backend works.
    Requests waiting, done;
    size_t waiting_size;
    uint64_t last_done;
    bool closing;
};

RgBytes rg_store_copy(const void *data, size_t size) {
    RgBytes copy = {rg_alloc(size + 1, 1), size};
    if (size) memcpy(copy.data, data, size);
    return copy;
}

static void append(Requests *list, Requests more) {
    *(list->last ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

static void free_request(Request *request) {
    if (!request) return;
    RG_EACH (state, request->states) {
        free((char *)state->name);
        free((void *)state->data);
    }
    free(request->states.items);
    free(request->loaded.data);
    free(request->error);
    free(request);
}

// Does the requests from `first` up to `end` as one transaction.
static bool transact(RgStoreBackend *backend, Request *first, const Request *end, RgError *err) {
    if (!backend->begin(backend, err)) return false;
    bool ok = true;
    for (Request *request = first; ok && request != end; request = request->next) {
        free(request->loaded.data);
        request->loaded = (RgBytes){0};
        if (request->loads) ok = backend->read(backend, &request->key, &request->loaded, err);
        RG_EACH (state, request->states) ok = ok && backend->write(backend, state, err);
    }
    if (ok && backend->commit(backend, err)) return true;
    backend->roll_back(backend);
    return false;
}

// Together they wait for the disk only once. If that fails, each is tried alone, so that it gets its own answer.
static void perform(RgStoreBackend *backend, Request *first) {
    RgError err;
    if (first->next && transact(backend, first, NULL, &err)) return;
    for (Request *request = first; request; request = request->next)
        if (!request->error && !transact(backend, request, request->next, &err))
            request->error = rg_copy_text(err.text);
}

// With the lock held.
static void perform_waiting(RgStore *store) {
    Requests batch = store->waiting;
    size_t size = store->waiting_size;
    store->waiting = (Requests){0};
    rg_monitor_unlock(store->monitor);
    perform(store->backend, batch.first);
    rg_monitor_lock(store->monitor);
    append(&store->done, batch);
    store->waiting_size -= size;
    store->last_done = batch.last->ticket;
    rg_monitor_wake_all(store->monitor);
}

static void work(void *user) {
    RgStore *store = user;
    rg_monitor_lock(store->monitor);
    while (store->waiting.first || !store->closing) {
        if (store->waiting.first) perform_waiting(store);
        else rg_monitor_wait(store->monitor);
    }
    rg_monitor_unlock(store->monitor);
}

RgStore *rg_store_start(RgStoreBackend *backend, bool threaded, RgError *err) {
    RgStore *store = RG_NEW(RgStore, 1);
    *store = (RgStore){.backend = backend, .monitor = rg_monitor_create()};
    if (threaded) store->thread = rg_thread_start(work, store, "saves players", err);
    if (store->thread || !threaded) return store;
    rg_store_close(store);
    return NULL;
}

void rg_store_close(RgStore *store) {
    if (!store) return;
    rg_monitor_lock(store->monitor);
    store->closing = true;
    rg_monitor_wake_all(store->monitor);
    rg_monitor_unlock(store->monitor);
    rg_thread_join(store->thread);
    for (RgStoreResult result; rg_store_poll(store, &result);) {
    }
    store->backend->close(store->backend);
    rg_monitor_destroy(store->monitor);
    free(store);
}

static uint64_t submit(RgStore *store, Request *request) {
    request->ticket = ++store->last_ticket;
    rg_monitor_lock(store->monitor);
    append(&store->waiting, (Requests){request, request});
    store->waiting_size += request->weight;
    if (store->thread) rg_monitor_wake_all(store->monitor);
    else perform_waiting(store);
    rg_monitor_unlock(store->monitor);
    return store->last_ticket;
}

uint64_t rg_store_save(RgStore *store, const RgPlayerState *states, size_t count) {
    Request *request = RG_NEW(Request, 1);
    if (count) request->key = states->key;
    rg_monitor_lock(store->monitor);
    if (store->waiting_size > WAITING_LIMIT)
        request->error =
            rg_copy_text("earlier saves are still waiting for the disk; save less often, or check the disk");
    rg_monitor_unlock(store->monitor);
    for (size_t i = 0; i < count && !request->error; i++)
        if (states[i].size > RG_STATE_LIMIT)
            request->error = rg_format("a player's state has %zu bytes and the limit is %d; keep less", states[i].size,
                                       RG_STATE_LIMIT);
    for (size_t i = 0; i < count && !request->error; i++) {
        RgPlayerState copy = states[i];
        copy.name = copy.name ? rg_copy_text(copy.name) : NULL;
        copy.data = rg_store_copy(copy.data, copy.size).data;
        request->weight += sizeof copy + copy.size;
        RG_PUSH(request->states, copy);
    }
    return submit(store, request);
}

uint64_t rg_store_load(RgStore *store, const RgPublicKey *key) {
    Request *request = RG_NEW(Request, 1);
    *request = (Request){.loads = true, .key = *key};
    return submit(store, request);
}

bool rg_store_poll(RgStore *store, RgStoreResult *result) {
    free_request(store->polled);
    rg_monitor_lock(store->monitor);
    Request *request = store->polled = store->done.first;
    if (request) store->done = request->next ? (Requests){request->next, store->done.last} : (Requests){0};
    rg_monitor_unlock(store->monitor);
    if (!request) return false;
    *result = (RgStoreResult){.ticket = request->ticket, .key = request->key, .error = request->error};
    if (request->error) result->outcome = RG_STORE_FAILED;
    else if (!request->loads) result->outcome = RG_STORE_SAVED;
    else result->outcome = request->loaded.data ? RG_STORE_LOADED : RG_STORE_MISSING;
    if (result->outcome == RG_STORE_LOADED) {
        result->data = request->loaded.data;
        result->size = request->loaded.size;
    }
    return true;
}

void rg_store_wait(RgStore *store) {
    rg_monitor_lock(store->monitor);
    while (store->last_done < store->last_ticket) rg_monitor_wait(store->monitor);
    rg_monitor_unlock(store->monitor);
}
