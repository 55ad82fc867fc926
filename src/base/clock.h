// Real time, for pacing and measuring. The simulation never reads it.
#pragma once

double rg_clock_seconds(void); // Since some fixed moment; never goes back.
void rg_clock_sleep(double seconds);
double rg_clock_thread_seconds(void); // That this thread has spent on a processor.
