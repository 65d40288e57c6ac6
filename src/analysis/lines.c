/* The simulator counts for each instruction, and each instruction knows its line. */
#include "analysis/lines.h"

static int compare_lines(const void *first, const void *second)
{
    const LineCost *a = first, *b = second;
    return a->source == b->source ? a->line - b->line : strcmp(a->source->path, b->source->path);
}

void sort_lines(LineCosts *lines)
{
    if (lines->count)
        qsort(lines->items, (size_t)lines->count, sizeof(LineCost), compare_lines);
}

typedef struct {
    const Program *program;
    bool by_operation;
    LineCosts lines;
} Gathering;

static const char *access_text(const Program *program, const Instruction *instruction)
{
    return instruction->site == NONE ? "" : program->sites.items[instruction->site].text;
}

static bool belongs_to(const Gathering *gathering, const LineCost *line,
                       const Instruction *instruction)
{
    if (line->line != instruction->span.line || line->source != instruction->span.source)
        return false;
    return !gathering->by_operation ||
           (line->instruction->op == instruction->op &&
            string_equal(access_text(gathering->program, line->instruction),
                         access_text(gathering->program, instruction)));
}

static void add_to_line(void *context, const Instruction *instruction, const Counters *counters)
{
    Gathering *gathering = context;
    LineCosts *lines = &gathering->lines;
    Span span = instruction->span;
    if (!span.source)
        return;
    /* Instructions come in the order of the code, so their line is most likely the latest one. */
    int place = lines->count - 1;
    while (place >= 0 && !belongs_to(gathering, &lines->items[place], instruction))
        place--;
    if (place < 0)
        array_push(lines, (LineCost){.source = span.source,
                                     .line = span.line,
                                     .counters = *counters,
                                     .instruction = instruction});
    else
        counters_add(&lines->items[place].counters, counters);
}

static LineCosts gather(const Run *run, const Program *program, double scale, bool by_operation)
{
    Gathering gathering = {.program = program, .by_operation = by_operation};
    run_each_instruction(run, program, add_to_line, &gathering);
    if (scale != 1)
        array_each (line, &gathering.lines)
            counters_scale(&line->counters, scale);
    return gathering.lines;
}

LineCosts line_costs(const Run *run, const Program *program, double scale)
{
    LineCosts lines = gather(run, program, scale, false);
    sort_lines(&lines);
    return lines;
}

LineCosts operation_costs(const Run *run, const Program *program, double scale)
{
    return gather(run, program, scale, true);
}

double line_share(const LineCost *line, const Counters *all)
{
    const Counters *own = &line->counters;
    return share_of((double)(counters_warp_cycles(own) - own->stalls[STALL_FETCH]),
                    (double)(counters_warp_cycles(all) - all->stalls[STALL_FETCH]));
}

const LineCost *hottest_line(const LineCosts *lines, const Source *source, Metric metric)
{
    const LineCost *hottest = NULL;
    array_each (line, lines)
        if ((!source || line->source == source) &&
            (!hottest || metric(&line->counters) > metric(&hottest->counters)))
            hottest = line;
    return hottest;
}

static int64_t extra_passes(const Counters *counters)
{
    return counters->shared_bank_conflicts;
}

static int64_t extra_load_sectors(const Counters *counters)
{
    return counters->global_load_sectors - counters->global_load_ideal_sectors;
}

static int64_t extra_store_sectors(const Counters *counters)
{
    return counters->global_store_sectors - counters->global_store_ideal_sectors;
}

void find_hot_lines(const Activity *activities, int count, const Program *program,
                    const Source *source, HotLine found[WASTE_KIND_COUNT])
{
    static const Metric metrics[WASTE_KIND_COUNT] = {
        [WASTE_PASSES] = extra_passes,
        [WASTE_LOAD_SECTORS] = extra_load_sectors,
        [WASTE_STORE_SECTORS] = extra_store_sectors,
        [WASTE_DIVERGENCE] = divergent_branches,
    };
    memset(found, 0, WASTE_KIND_COUNT * sizeof *found);
    for (int activity = 0; activity < count; activity++) {
        if (!activities[activity].run)
            continue;
        LineCosts lines = line_costs(activities[activity].run, program, 1);
        for (WasteKind kind = 0; kind < WASTE_KIND_COUNT; kind++) {
            const LineCost *line = hottest_line(&lines, source, metrics[kind]);
            int64_t amount = line ? metrics[kind](&line->counters) : 0;
            if (line && amount > found[kind].amount)
                found[kind] = (HotLine){.activity = activity, .line = line->line, .amount = amount};
        }
        array_free(&lines);
    }
}
