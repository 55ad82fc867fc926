// This process, and others that it starts.
#pragma once
#include "base/error.h"

long rg_process_id(void);
double rg_process_peak_memory_mb(void);
bool rg_process_errors_go_to_terminal(void);
// Prints the error and exits with 1 at once. It takes no lock, so it works while another thread is stuck.
__attribute__((noreturn)) void rg_process_abandon(const RgError *err);

// From then on Ctrl+C and SIGTERM only ask. Call it before a library has started threads.
void rg_process_hold_stop_requests(void);
bool rg_process_take_stop_request(void);

typedef enum { RG_CHILD_SUCCEEDED, RG_CHILD_FAILED, RG_CHILD_CRASHED } RgChildEnd;

// Starts words[0] from the PATH, with no shell, input or output, and its errors in the file `log`. `words` ends with
// NULL. Returns 0, or the reason as an errno.
int rg_child_start(const char *const *words, const char *log, long *child);
RgChildEnd rg_child_wait(long child);
