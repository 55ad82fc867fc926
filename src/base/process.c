#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

long rg_process_id(void) {
    return getpid();
}

// getrusage alone would also count the memory of whichever program started this one.
double rg_process_peak_memory_mb(void) {
    static const char label[] = "VmHWM:";
    struct rusage usage;
    double kilobytes = getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss : 0;
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0) kilobytes = strtod(line + strlen(label), NULL);
    if (status) fclose(status);
    return kilobytes / 1024;
}

bool rg_process_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

void rg_process_abandon(const RgError *err) {
    dprintf(STDERR_FILENO, "error: %s\n", err->text);
    _exit(1);
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void rg_process_hold_stop_requests(void) {
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

bool rg_process_take_stop_request(void) {
    sigset_t signals = stop_signals();
    return sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0;
}

int rg_child_start(const char *const *words, const char *log, long *child) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log, O_WRONLY | O_CREAT, 0600);
    // It would otherwise inherit the holding of stop requests.
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process = 0;
    int failure = posix_spawnp(&process, words[0], &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    *child = process;
    return failure;
}

RgChildEnd rg_child_wait(long child) {
    int status = 0;
    while (waitpid((pid_t)child, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0 ? RG_CHILD_SUCCEEDED : WIFSIGNALED(status) ? RG_CHILD_CRASHED : RG_CHILD_FAILED;
}
