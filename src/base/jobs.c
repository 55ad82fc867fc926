#include "base/jobs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_HELPERS = 63 };

typedef struct {
    void (*job)(void *user, uint32_t index);
    void *user;
    uint32_t count;
    atomic_uint next;
} Work;

uint32_t rg_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

static void *take_jobs(void *shared) {
    Work *work = shared;
    for (uint32_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) work->job(work->user, index);
    return NULL;
}

void rg_parallel_for(uint32_t count, void (*job)(void *user, uint32_t index), void *user) {
    Work work = {.job = job, .user = user, .count = count};
    pthread_t helpers[MOST_HELPERS];
    uint32_t started = 0, cores = rg_core_count();
    while (started < MOST_HELPERS && started + 1 < cores && started + 1 < count &&
           pthread_create(&helpers[started], NULL, take_jobs, &work) == 0)
        started++;
    take_jobs(&work);
    while (started) pthread_join(helpers[--started], NULL);
}
