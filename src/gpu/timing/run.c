/* A launch's counters, kept for each instruction. Most are zero, so once the launch has ended only
 * the others are kept: a program may launch thousands of times. */
#include "gpu/timing/model.h"

typedef struct Tally {
    int pc;
    int counter; /* Which of the words in Counters. */
    int64_t value;
} Tally;

enum { COUNTER_WORDS = sizeof(Counters) / sizeof(int64_t) };

Counters *run_start_counting(const Gpu *gpu, Run *run, int cost)
{
    LiveCounters *live = run->live.items[cost] = heap_allocate(gpu->executor->heap, sizeof *live);
    live->pc = gpu->costs.list.items[cost].pc;
    return &live->counters;
}

/* Writes the tallies to `tallies`, unless that is NULL, and returns their number. */
static int list_tallies(const Run *run, Tally *tallies)
{
    int count = 0;
    array_each (live, &run->live) {
        if (!*live)
            continue;
        int64_t words[COUNTER_WORDS];
        memcpy(words, &(*live)->counters, sizeof words);
        for (int counter = 0; counter < COUNTER_WORDS; counter++) {
            if (words[counter] && tallies)
                tallies[count] = (Tally){(*live)->pc, counter, words[counter]};
            count += words[counter] != 0;
        }
    }
    return count;
}

void run_pack_counters(Heap *heap, Run *run)
{
    run->tallies.count = run->tallies.capacity = list_tallies(run, NULL);
    run->tallies.items = heap_allocate(heap, run->tallies.count * sizeof(Tally));
    list_tallies(run, run->tallies.items);
    array_each (live, &run->live)
        heap_release(heap, *live, sizeof **live);
    heap_release_array(heap, &run->live);
}

Run *run_copy(const Run *run, Arena *arena)
{
    Run *copy = arena_copy(arena, run, sizeof *run);
    int count = run->tallies.count + list_tallies(run, NULL);
    copy->tallies.items = arena_array(arena, Tally, count);
    copy->tallies.count = copy->tallies.capacity = count;
    if (run->tallies.count)
        memcpy(copy->tallies.items, run->tallies.items, count * sizeof(Tally));
    list_tallies(run, copy->tallies.items);
    memset(&copy->live, 0, sizeof copy->live);
    if (run->launch.arguments && run->launch.kernel->parameter_bytes)
        copy->launch.arguments =
            arena_copy(arena, run->launch.arguments, run->launch.kernel->parameter_bytes);
    return copy;
}

/* Which instructions to sum up, and where. */
typedef struct {
    const Program *program;
    const Source *source; /* If given, sums[i] is for line first + i; else for pc first + i. */
    int first, count;     /* A count of 0 takes all into one sum. */
    Counters *sums;
} Selection;

static Counters *sum_for(const Selection *selection, int pc)
{
    if (selection->count == 0)
        return selection->sums;
    int index = pc - selection->first;
    if (selection->source) {
        Span span = selection->program->code.items[pc].span;
        index = span.source == selection->source ? span.line - selection->first : NONE;
    }
    return index >= 0 && index < selection->count ? &selection->sums[index] : NULL;
}

static void add_up(const Run *run, Selection selection)
{
    array_each (live, &run->live) {
        Counters *sum = *live ? sum_for(&selection, (*live)->pc) : NULL;
        if (sum)
            counters_add(sum, &(*live)->counters);
    }
    array_each (tally, &run->tallies) {
        char *sum = (char *)sum_for(&selection, tally->pc);
        if (sum)
            *(int64_t *)(sum + tally->counter * sizeof(int64_t)) += tally->value;
    }
}

Counters run_counters(const Run *run, const Program *program)
{
    Counters sum = {0};
    add_up(run, (Selection){program, .sums = &sum});
    return sum;
}

Counters run_line_counters(const Run *run, const Program *program, const Source *source, int line)
{
    Counters sum = {0};
    if (source)
        add_up(run, (Selection){program, source, line, 1, &sum});
    return sum;
}

Counters run_pc_counters(const Run *run, int pc)
{
    Counters sum = {0};
    add_up(run, (Selection){NULL, NULL, pc, 1, &sum});
    return sum;
}

void run_counters_by_line(const Run *run, const Program *program, const Source *source,
                          Counters *lines, int count)
{
    if (source && count > 0)
        add_up(run, (Selection){program, source, 0, count, lines});
}
