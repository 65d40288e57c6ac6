/* Every clock reads simulated time, which starts at midnight UTC on 1 January 2025. */
#pragma once

#include <stddef.h>

typedef long time_t, clock_t;
typedef int clockid_t;

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
struct timeval {
    time_t tv_sec;
    long tv_usec;
};
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define TIME_UTC 1
#define __START_SECONDS 1735689600L

long __nanoseconds() __trap__("read_clock"); /* Since the program started. */
long __seconds() __trap__("read_seconds");   /* Too coarse to time anything: it seeds rand(). */
void __sleep(long nanoseconds) __trap__("sleep");

/* On the GPU, the clocks count the cycles of the thread's SM. */
extern const long long __cycles __special__("clock");
__device_inline__ long long clock64() { return __cycles; }
__device_inline__ clock_t clock() { return __cycles; }

inline clock_t clock() { return __nanoseconds() / 1000; }

inline time_t time(time_t *also)
{
    time_t now = __START_SECONDS + __seconds();
    return also ? *also = now : now;
}

inline int clock_gettime(clockid_t which, timespec *now)
{
    long nanoseconds = __nanoseconds();
    now->tv_sec = nanoseconds / 1000000000 + (which == CLOCK_REALTIME ? __START_SECONDS : 0);
    now->tv_nsec = nanoseconds % 1000000000;
    return 0;
}

inline int timespec_get(timespec *now, int base)
{
    clock_gettime(CLOCK_REALTIME, now);
    return base;
}

inline int clock_getres(clockid_t which, timespec *tick)
{
    *tick = {0, 1};
    return 0;
}

inline int nanosleep(const timespec *span, timespec *left)
{
    __sleep(span->tv_sec * 1000000000 + span->tv_nsec);
    return 0;
}

inline double difftime(time_t end, time_t start) { return end - start; }

tm *gmtime(const time_t *when) __trap__;
tm *localtime(const time_t *when) __trap__("gmtime");
size_t strftime(char *to, size_t size, const char *format, const tm *date) __trap__;

inline char *asctime(const tm *date)
{
    static char text[64];
    strftime(text, sizeof text, "%a %b %e %H:%M:%S %Y\n", date);
    return text;
}

inline char *ctime(const time_t *when) { return asctime(localtime(when)); }
