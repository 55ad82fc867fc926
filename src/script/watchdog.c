#include "script/watchdog.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// It counts its own looks and not the clock, so a process that was suspended is not taken for one that is stuck.
enum { PATIENCE_SECONDS = 5, LOOKS_PER_SECOND = 10, NANOSECONDS = 1000000000 };

struct RgWatchdog {
    pthread_t thread;
    sem_t stop;
    uint64_t calls;
    _Atomic uint64_t running_call; // 0 while there is none.
    const char *_Atomic file, *_Atomic object;
};

static bool wait_for_stop(RgWatchdog *watchdog) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += NANOSECONDS / LOOKS_PER_SECOND;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    return sem_clockwait(&watchdog->stop, CLOCK_MONOTONIC, &until) == 0;
}

static void *watch(void *user) {
    RgWatchdog *watchdog = user;
    uint64_t seen = 0;
    for (int looks = 0; looks < PATIENCE_SECONDS * LOOKS_PER_SECOND;) {
        if (wait_for_stop(watchdog)) return NULL;
        uint64_t running = watchdog->running_call;
        looks = running && running == seen ? looks + 1 : 0;
        seen = running;
    }
    RgError err;
    rg_fail(&err, (RgWhere){.file = watchdog->file, .object = watchdog->object},
            "has spent %d s in one call, so it seems to be in an endless loop; make the loop end, or spread the work "
            "over several steps",
            PATIENCE_SECONDS);
    dprintf(STDERR_FILENO, "error: %s\n", err.text);
    _exit(1);
}

RgWatchdog *rg_watchdog_start(RgError *err) {
    RgWatchdog *watchdog = RG_NEW(RgWatchdog, 1);
    sem_init(&watchdog->stop, 0, 0);
    sigset_t all, before; // The thread inherits the mask, which leaves signals to the threads that expect them.
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int problem = pthread_create(&watchdog->thread, NULL, watch, watchdog);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!problem) return watchdog;
    rg_fail(err, (RgWhere){0}, "cannot start a thread: %s; close other programs", strerror(problem));
    free(watchdog);
    return NULL;
}

void rg_watchdog_stop(RgWatchdog *watchdog) {
    if (!watchdog) return;
    sem_post(&watchdog->stop);
    pthread_join(watchdog->thread, NULL);
    sem_destroy(&watchdog->stop);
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
