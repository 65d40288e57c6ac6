/* The rules that give advice. Each looks for one kind of waste in a launch's counters, and guesses
 * the share of the launch's time that could be gained. By Amdahl's law that is at most the share of
 * time spent on the wasteful part, so most guesses are that share times the part of it that is
 * waste. */
#pragma once

#include "analysis/profile.h"

typedef struct Adviser {
    Profile *profile;
    const LaunchProfile *launch; /* NULL for advice on transfers. */
    const Counters *all;         /* The launch's. */
    LineCosts lines;
    LineCosts operations;
} Adviser;

/* `share` is of the launch's time; without a launch, it is in microseconds. Advice that repeats, in
 * its line or its words, is given once, for its worst case. `format` is a Message's. */
void advise(const Adviser *adviser, double share, Span span, const char *lesson, const char *format,
            ...) PRINTF_LIKE(5);

/* Of all the cycles that the launch's warps spent. */
double time_share(const Adviser *adviser, int64_t warp_cycles);

/* The line where `metric` is greatest. */
Span hottest_span(const Adviser *adviser, Metric metric);

/* Each set of rules is in the file of its name. */
void advise_on_memory(const Adviser *adviser);
void advise_on_warps(const Adviser *adviser);
void advise_on_transfers(Profile *profile, double kernel_microseconds);
