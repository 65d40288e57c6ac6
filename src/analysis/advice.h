/* The rules that give advice. Each looks for one kind of waste in a launch's counters, and guesses
 * the share of the launch's time that could be gained. */
#pragma once

#include "cli/profile/profile.h"

typedef struct Adviser {
    Profile *profile;
    const Measured *launch; /* NULL for advice on transfers. */
    const Counters *all;    /* The launch's. */
    LineCosts lines;
    LineCosts operations;
} Adviser;

/* `share` is of the launch's time; without a launch, it is in microseconds. Advice that repeats, in
 * its line or its words, is given once, for its worst case. */
void advise(const Adviser *adviser, double share, Span span, const char *lesson, const char *format,
            ...) PRINTF_LIKE(5);

/* Of all the cycles that the launch's warps spent. */
double time_share(const Adviser *adviser, int64_t warp_cycles);
/* The line where `measure` is greatest. */
Span worst_line(const Adviser *adviser, int64_t (*measure)(const Counters *));

static inline Span line_span(const LineCost *line)
{
    return (Span){line->source, line->line};
}

static inline int64_t memory_stalls(const Counters *counters)
{
    return counters->stalls[STALL_MEMORY] + counters->stalls[STALL_MEMORY_BUSY];
}

static inline int64_t shared_stalls(const Counters *counters)
{
    return counters->stalls[STALL_SHARED] + counters->stalls[STALL_SHARED_BUSY];
}

static inline int64_t barrier_stalls(const Counters *counters)
{
    return counters->stalls[STALL_BARRIER];
}

/* memory_advice.c and warp_advice.c */
void advise_on_memory(const Adviser *adviser);
void advise_on_warps(const Adviser *adviser);
