/* A launch's counters by source line, and the search for hot lines: those where a metric is
 * greatest. The profiler's advice and the player's list of places to visit both come from it. */
#pragma once

#include "analysis/metrics.h"
#include "system/system.h"

typedef struct LineCost {
    const Source *source;
    int line;
    Counters counters;
    const Instruction *instruction; /* The first of those counted. */
} LineCost;

typedef ARRAY(LineCost) LineCosts;

/* The lines that ran, in order within each file, with their counters multiplied by `scale`. The
 * caller frees the array. */
LineCosts line_costs(const Run *run, const Program *program, double scale);
/* Likewise, but in the order of the code, and with each line split by opcode and by access as
 * written: `a[i] = b[j]` may have one good access and one bad one. */
LineCosts operation_costs(const Run *run, const Program *program, double scale);
void sort_lines(LineCosts *lines);

static inline Span line_span(const LineCost *line)
{
    return (Span){.source = line->source, .line = line->line};
}

/* A line's part of the time that `all` warps spent. Their start is left out, being no line's fault.
 */
double line_share(const LineCost *line, const Counters *all);

/* The first line where `metric` is greatest, among those of `source` unless that is NULL. NULL if
 * there is no such line. */
const LineCost *hottest_line(const LineCosts *lines, const Source *source, Metric metric);

/* Work that a better kernel would not do. */
typedef enum {
    WASTE_PASSES, /* Of shared memory, through bank conflicts. */
    WASTE_LOAD_SECTORS,
    WASTE_STORE_SECTORS,
    WASTE_DIVERGENCE, /* Branches that split a warp. */
    WASTE_KIND_COUNT
} WasteKind;

typedef struct HotLine {
    int activity; /* The index of its launch. */
    int line;
    int64_t amount; /* 0 if no line has this kind of waste. */
} HotLine;

/* For each kind of waste, the line of `source` that has the most of it in any one launch. */
void find_hot_lines(const Activity *activities, int count, const Program *program,
                    const Source *source, HotLine found[WASTE_KIND_COUNT]);
