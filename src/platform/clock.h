/* The real computer's time, for pacing and for limits. The simulated machine never reads it. */
#pragma once

#include <stdint.h>

/* From an arbitrary start, and never going back. Cheap: it needs no system call. */
double wall_seconds(void);
/* What this process has spent in its own code. Unlike the wall clock, it does not run on while
 * the computer is busy with others. */
double cpu_seconds(void);
/* Since 1970, and so the same in every process. */
int64_t calendar_seconds(void);
