#include "script/watchdog.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/process.h"
#include "base/thread.h"

// It counts time on the processor, so a process that is suspended, or waits on a busy machine, is not taken for stuck.
enum { PATIENCE_SECONDS = 5, LOOKS_PER_SECOND = 10 };

struct RgWatchdog {
    RgThread *thread;
    RgMonitor *monitor;
    bool stopping;
    uint64_t calls;
    _Atomic uint64_t running_call; // 0 while there is none.
    const char *_Atomic file, *_Atomic object;
};

static bool wait_for_stop(RgWatchdog *watchdog) {
    rg_monitor_lock(watchdog->monitor);
    if (!watchdog->stopping) rg_monitor_wait_for(watchdog->monitor, 1.0 / LOOKS_PER_SECOND);
    bool stopping = watchdog->stopping;
    rg_monitor_unlock(watchdog->monitor);
    return stopping;
}

static void watch(void *user) {
    RgWatchdog *watchdog = user;
    uint64_t seen = 0;
    clock_t before = clock();
    for (double seconds = 0; seconds < PATIENCE_SECONDS;) {
        if (wait_for_stop(watchdog)) return;
        uint64_t running = watchdog->running_call;
        clock_t now = clock(); // Of all threads, so it may outrun real time.
        double spent = fmin((double)(now - before) / CLOCKS_PER_SEC, 1.0 / LOOKS_PER_SECOND);
        seconds = running && running == seen ? seconds + spent : 0;
        before = now;
        seen = running;
    }
    RgError err;
    rg_fail(&err, (RgWhere){.file = watchdog->file, .object = watchdog->object},
            "has spent %d s in one call, so it seems to be in an endless loop; make the loop end, or spread the work "
            "over several steps",
            PATIENCE_SECONDS);
    rg_process_abandon(&err);
}

RgWatchdog *rg_watchdog_start(RgError *err) {
    RgWatchdog *watchdog = RG_NEW(RgWatchdog, 1);
    watchdog->monitor = rg_monitor_create();
    watchdog->thread = rg_thread_start(watch, watchdog, "watches scripts", err);
    if (watchdog->thread) return watchdog;
    rg_watchdog_stop(watchdog);
    return NULL;
}

void rg_watchdog_stop(RgWatchdog *watchdog) {
    if (!watchdog) return;
    rg_monitor_lock(watchdog->monitor);
    watchdog->stopping = true;
    rg_monitor_wake_all(watchdog->monitor);
    rg_monitor_unlock(watchdog->monitor);
    rg_thread_join(watchdog->thread);
    rg_monitor_destroy(watchdog->monitor);
    free(watchdog);
}

void rg_watchdog_arm(RgWatchdog *watchdog, RgWhere where) {
    atomic_store_explicit(&watchdog->file, where.file, memory_order_relaxed);
    atomic_store_explicit(&watchdog->object, where.object, memory_order_relaxed);
    atomic_store_explicit(&watchdog->running_call, ++watchdog->calls, memory_order_release);
}

void rg_watchdog_disarm(RgWatchdog *watchdog) {
    atomic_store_explicit(&watchdog->running_call, 0, memory_order_release);
}

RgWhere rg_watchdog_subject(const RgWatchdog *watchdog) {
    return (RgWhere){.file = watchdog->file, .object = watchdog->object};
}
