// Spreads loading work over the processor's cores. It starts threads, so it is not for the work of a frame.
#pragma once
#include <stdint.h>

uint32_t rg_core_count(void); // That this process may use.

// Calls `job` once for each index below `count`, in no set order, and returns when all are done.
void rg_parallel_for(uint32_t count, void (*job)(void *user, uint32_t index), void *user);
