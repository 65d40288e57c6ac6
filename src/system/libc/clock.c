/* Clocks read simulated time, and dates are always in UTC, so that every run is the same. */
#include "system/libc/libc.h"

#include <math.h>
#include <time.h>

enum { CLOCK_COST = 150 }; /* Instructions. It also lets a loop that waits on the clock end. */
enum { MAX_DATE_BYTES = 1024 };

/* A struct tm in assets/include/time.h is these, in this order. */
#define DATE_FIELDS(X) \
    X(sec)             \
    X(min)             \
    X(hour)            \
    X(mday)            \
    X(mon)             \
    X(year)            \
    X(wday)            \
    X(yday)            \
    X(isdst)

typedef struct Date {
#define X(name) int32_t name;
    DATE_FIELDS(X)
#undef X
} Date;

void libc_read_clock(ServiceCall *call)
{
    libc_spend(call, CLOCK_COST);
    hardware_tell_time(call->hardware);
    libc_return(call, llround(service_microseconds(call) * 1e3));
}

void libc_read_seconds(ServiceCall *call)
{
    libc_spend(call, CLOCK_COST);
    libc_return(call, (int64_t)(service_microseconds(call) / 1e6));
}

void libc_sleep(ServiceCall *call)
{
    /* An hour is long enough for any purpose, and keeps the cycle count far from overflow. */
    double microseconds = (double)(int64_t)libc_argument(call, 0) / 1e3;
    service_spend(call, CLAMP(microseconds, 0, 3600e6));
}

void libc_gmtime(ServiceCall *call)
{
    int64_t seconds;
    struct tm real;
    if (!service_read(call, libc_argument(call, 0), &seconds, sizeof seconds) ||
        !gmtime_r(&(time_t){seconds}, &real))
        return;
#define X(name) real.tm_##name,
    Date date = { DATE_FIELDS(X) };
#undef X
    Address address = libc_own_memory(call, &call->libc->date_address, sizeof date);
    service_write(call, address, &date, sizeof date);
    libc_return(call, (int64_t)address);
}

/* This computer's strftime may index its tables with these, and need not check them. */
static bool is_real_date(const Date *date)
{
    return (unsigned)date->sec <= 61 && (unsigned)date->min < 60 && (unsigned)date->hour < 24 &&
           (unsigned)date->mday <= 31 && (unsigned)date->mon < 12 && (unsigned)date->wday < 7 &&
           (unsigned)date->yday <= 366 && date->year > -1900 && date->year < 8100;
}

void libc_strftime(ServiceCall *call)
{
    Text format = {0};
    Date date;
    if (service_read_string(call, libc_argument(call, 2), &format) &&
        service_read(call, libc_argument(call, 3), &date, sizeof date) && is_real_date(&date)) {
#define X(name) .tm_##name = date.name,
        struct tm real = { DATE_FIELDS(X).tm_zone = "UTC" };
#undef X
        char text[MAX_DATE_BYTES];
        size_t size = MINIMUM(libc_argument(call, 1), sizeof text);
        size_t length = strftime(text, size, text_string(&format), &real);
        if (length)
            service_write(call, libc_argument(call, 0), text, length + 1);
        libc_return(call, (int64_t)length);
    }
    text_free(&format);
}
