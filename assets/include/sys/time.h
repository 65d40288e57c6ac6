#pragma once

#include <time.h>

typedef long suseconds_t;
struct timezone {
    int tz_minuteswest, tz_dsttime;
};

inline int gettimeofday(timeval *now, void *zone)
{
    timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    now->tv_sec = exact.tv_sec;
    now->tv_usec = exact.tv_nsec / 1000;
    return 0;
}

inline void timersub(const timeval *end, const timeval *start, timeval *result)
{
    long microseconds = end->tv_usec - start->tv_usec;
    result->tv_sec = end->tv_sec - start->tv_sec - (microseconds < 0);
    result->tv_usec = microseconds < 0 ? microseconds + 1000000 : microseconds;
}
