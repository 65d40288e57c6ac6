/* Reads the monotonic clock. */
#include "platform/clock.h"

#include <time.h>

double wall_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
