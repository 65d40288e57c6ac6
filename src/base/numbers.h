/* How numbers are written for people: on the screen, in reports and in the lessons' prose. */
#pragma once

#include "base/short_string.h"

typedef enum {
    QUANTITY_PLAIN,
    QUANTITY_BYTES,        /* B, KiB, MiB, ...: each is 1,024 of the last. */
    QUANTITY_MICROSECONDS, /* ns, µs, ms, s */
} Quantity;

typedef enum {
    /* Three significant digits, to fit a narrow column: "2.25", "12500", "1.2M", "500 ns". */
    PRECISION_COMPACT,
    /* As a sentence has it: "0.25", "7.8", "1,200,000". A time starts at microseconds, "0.5 µs",
     * so that the times in a sentence can be compared without converting them. */
    PRECISION_PROSE,
} Precision;

/* In the largest unit of which there is at least one. */
ShortString format_quantity(double value, Quantity quantity, Precision precision);

/* The same, with PRECISION_COMPACT. */
ShortString format_number(double number);
ShortString format_bytes(uint64_t bytes);
ShortString format_time(double microseconds);
/* "25.6 GB/s", "400 MB/s". A rate counts in powers of ten, as data sheets do. */
ShortString format_rate(double gb_per_s);

/* Exact, with commas between the thousands: "12,345" and "12,345.60". */
ShortString format_count(int64_t count);
ShortString format_decimal(double number, int decimals);

/* In whole percent; 0 where there is no whole. */
int percent_of(double part, double whole);
