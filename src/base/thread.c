#include "base/thread.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"

enum { STACK_BYTES = 8 << 20 };

struct RgThread {
    pthread_t native;
    void (*run)(void *user);
    void *user;
};

struct RgMonitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *run_thread(void *shared) {
    const RgThread *thread = shared;
    thread->run(thread->user);
    return NULL;
}

RgThread *rg_thread_start(void (*run)(void *user), void *user, const char *job, RgError *err) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    RgThread *thread = RG_NEW(RgThread, 1);
    *thread = (RgThread){.run = run, .user = user};
    sigset_t outside, before; // The thread inherits the mask.
    sigfillset(&outside);
    for (size_t i = 0; i < RG_COUNT(faults); i++) sigdelset(&outside, faults[i]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &outside, &before);
    int problem = pthread_create(&thread->native, &attributes, run_thread, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (!problem) return thread;
    rg_fail(err, (RgWhere){0}, "cannot start the thread that %s: %s; close other programs", job, strerror(problem));
    free(thread);
    return NULL;
}

void rg_thread_put_in_background(RgThread *thread) {
    pthread_setschedparam(thread->native, SCHED_BATCH, &(struct sched_param){0});
}

void rg_thread_join(RgThread *thread) {
    if (thread) pthread_join(thread->native, NULL);
    free(thread);
}

RgMonitor *rg_monitor_create(void) {
    RgMonitor *monitor = RG_NEW(RgMonitor, 1);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    return monitor;
}

void rg_monitor_destroy(RgMonitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void rg_monitor_lock(RgMonitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

bool rg_monitor_try_lock(RgMonitor *monitor) {
    return pthread_mutex_trylock(&monitor->lock) == 0;
}

void rg_monitor_unlock(RgMonitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void rg_monitor_wait(RgMonitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void rg_monitor_wait_for(RgMonitor *monitor, double seconds) {
    double end = rg_clock_seconds() + seconds;
    time_t whole = (time_t)end;
    pthread_cond_timedwait(&monitor->changed, &monitor->lock,
                           &(struct timespec){whole, (long)((end - (double)whole) * 1e9)});
}

void rg_monitor_wake_all(RgMonitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}
