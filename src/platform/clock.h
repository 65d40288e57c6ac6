/* The real computer's time, for pacing and for limits. The simulated machine never reads it. */
#pragma once

/* From an arbitrary start, and never going back. Cheap: it needs no system call. */
double wall_seconds(void);
