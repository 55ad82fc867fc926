// Threads that live as long as their owner, and the monitors that guard what they share.
#pragma once
#include "base/error.h"

typedef struct RgThread RgThread;
typedef struct RgMonitor RgMonitor; // A lock, with one condition to wait for.

// `job` is the rest of "the thread that ...". It has as much stack as the main thread, and takes no outside signals.
RgThread *rg_thread_start(void (*run)(void *user), void *user, const char *job, RgError *err);
void rg_thread_put_in_background(RgThread *thread); // Waking it then never takes a core from another.
void rg_thread_join(RgThread *thread);              // Waits for its end, and frees it. Ignores NULL.

RgMonitor *rg_monitor_create(void);
void rg_monitor_destroy(RgMonitor *monitor);
void rg_monitor_lock(RgMonitor *monitor);
bool rg_monitor_try_lock(RgMonitor *monitor);
void rg_monitor_unlock(RgMonitor *monitor);
// With the lock held, which they let go meanwhile. They may return with no cause.
void rg_monitor_wait(RgMonitor *monitor);
void rg_monitor_wait_for(RgMonitor *monitor, double seconds);
void rg_monitor_wake_all(RgMonitor *monitor);
