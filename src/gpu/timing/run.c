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

/* Unpacks the tallies of one instruction, from `*tally` on, and moves past them. */
static Counters unpack(const Run *run, int *tally)
{
    int64_t words[COUNTER_WORDS] = {0};
    const Tally *tallies = run->tallies.items;
    for (int pc = tallies[*tally].pc; *tally < run->tallies.count && tallies[*tally].pc == pc;
         ++*tally)
        words[tallies[*tally].counter] = tallies[*tally].value;
    Counters counters;
    memcpy(&counters, words, sizeof counters);
    return counters;
}

void run_each_instruction(const Run *run, const Program *program, CounterVisitor *visit,
                          void *context)
{
    array_each (live, &run->live)
        if (*live)
            visit(context, &program->code.items[(*live)->pc], &(*live)->counters);
    for (int tally = 0; tally < run->tallies.count;) {
        const Instruction *instruction = &program->code.items[run->tallies.items[tally].pc];
        Counters counters = unpack(run, &tally);
        visit(context, instruction, &counters);
    }
}

static void add_to_total(void *total, const Instruction *instruction, const Counters *counters)
{
    (void)instruction;
    counters_add(total, counters);
}

Counters run_counters(const Run *run, const Program *program)
{
    Counters total = {0};
    run_each_instruction(run, program, add_to_total, &total);
    return total;
}

/* sums[i] is for line `first` + i. */
typedef struct {
    const Source *source;
    int first, count;
    Counters *sums;
} LineSums;

static void add_to_line(void *context, const Instruction *instruction, const Counters *counters)
{
    const LineSums *lines = context;
    int index = instruction->span.line - lines->first;
    if (instruction->span.source == lines->source && index >= 0 && index < lines->count)
        counters_add(&lines->sums[index], counters);
}

Counters run_line_counters(const Run *run, const Program *program, const Source *source, int line)
{
    Counters sum = {0};
    run_each_instruction(run, program, add_to_line, &(LineSums){source, line, 1, &sum});
    return sum;
}

void run_counters_by_line(const Run *run, const Program *program, const Source *source,
                          Counters *lines, int count)
{
    run_each_instruction(run, program, add_to_line, &(LineSums){source, 0, count, lines});
}
