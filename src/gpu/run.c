/* A launch's counters, kept for each instruction. Most are zero, so once the launch has ended only
 * the others are kept: a program may launch thousands of times. */
#include "gpu/run.h"

typedef struct PackedCounter {
    int pc;
    int counter; /* Which of the words in Counters. */
    int64_t value;
} PackedCounter;

enum { COUNTER_WORDS = sizeof(Counters) / sizeof(int64_t) };

Counters *run_start_counting(Heap *heap, Run *run, int index, int pc)
{
    assert(index < run->live.count && !run->live.items[index]);
    LiveCounters *live = run->live.items[index] = heap_allocate(heap, sizeof *live);
    live->pc = pc;
    return &live->counters;
}

/* Writes the counters that are not zero to `packed`, unless that is NULL, and returns their number.
 */
static int pack(const Run *run, PackedCounter *packed)
{
    int count = 0;
    array_each (live, &run->live) {
        if (!*live)
            continue;
        int64_t words[COUNTER_WORDS];
        memcpy(words, &(*live)->counters, sizeof words);
        for (int counter = 0; counter < COUNTER_WORDS; counter++) {
            if (words[counter] && packed)
                packed[count] = (PackedCounter){(*live)->pc, counter, words[counter]};
            count += words[counter] != 0;
        }
    }
    return count;
}

void run_pack_counters(Heap *heap, Run *run)
{
    run->packed.count = run->packed.capacity = pack(run, NULL);
    run->packed.items = heap_allocate(heap, run->packed.count * sizeof(PackedCounter));
    pack(run, run->packed.items);
    array_each (live, &run->live)
        heap_release(heap, *live, sizeof **live);
    heap_release_array(heap, &run->live);
}

void run_release_counters(Heap *heap, Run *run)
{
    heap_release_array(heap, &run->packed);
}

Run *run_copy(const Run *run, Arena *arena)
{
    Run *copy = arena_copy(arena, run, sizeof *run);
    int count = run->packed.count + pack(run, NULL);
    copy->packed.items = arena_array(arena, PackedCounter, count);
    copy->packed.count = copy->packed.capacity = count;
    if (run->packed.count)
        memcpy(copy->packed.items, run->packed.items, count * sizeof(PackedCounter));
    pack(run, copy->packed.items);
    memset(&copy->live, 0, sizeof copy->live);
    if (run->launch.arguments && run->launch.kernel->parameter_bytes)
        copy->launch.arguments =
            arena_copy(arena, run->launch.arguments, run->launch.kernel->parameter_bytes);
    return copy;
}

/* Unpacks the counters of one instruction, from `*index` on, and moves past them. */
static Counters unpack(const Run *run, int *index)
{
    int64_t words[COUNTER_WORDS] = {0};
    const PackedCounter *packed = run->packed.items;
    for (int pc = packed[*index].pc; *index < run->packed.count && packed[*index].pc == pc;
         ++*index)
        words[packed[*index].counter] = packed[*index].value;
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
    for (int index = 0; index < run->packed.count;) {
        const Instruction *instruction = &program->code.items[run->packed.items[index].pc];
        Counters counters = unpack(run, &index);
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
