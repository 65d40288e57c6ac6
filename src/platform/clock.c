/* Reads POSIX's three clocks. */
#include "platform/clock.h"

#include <sys/resource.h>
#include <time.h>

double wall_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6;
}

int64_t calendar_seconds(void)
{
    return time(NULL);
}
