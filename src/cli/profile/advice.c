/* The changes most worth trying. Each rule looks for one kind of waste, and guesses the time to be
 * gained from the share of the launch that the wasteful line, or wait, accounts for. */
#include "cli/profile/profile.h"

#include <math.h>

enum { MAX_ADVICE = 5 };

/* Less than this share of a launch, or of all launches, is not worth a student's effort. */
#define LEAST_GAIN_OF_LAUNCH 0.08
#define LEAST_GAIN_OF_RUN 0.01

typedef struct {
    Profile *profile;
    const Measured *launch; /* NULL for advice on transfers. */
    const LineCosts *lines;
} Adviser;

/* `share` is of the launch's time; without a launch, it is in microseconds. Advice that
 * repeats, in its line or its words, is given once, for its worst case. */
PRINTF_LIKE(5)
static void advise(const Adviser *adviser, double share, Span span, const char *lesson,
                   const char *format, ...)
{
    Profile *profile = adviser->profile;
    if (share < LEAST_GAIN_OF_LAUNCH)
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    Advice advice = {adviser->launch ? share * adviser->launch->total_microseconds : share, span,
                     lesson, arena_string(&profile->arena, text_string(&text))};
    text_free(&text);
    array_each (other, &profile->advice) {
        bool is_same_line = other->span.source == span.source && other->span.line == span.line;
        if (string_equal(other->lesson, lesson) &&
            (is_same_line || string_equal(other->text, advice.text))) {
            if (advice.gain_microseconds > other->gain_microseconds)
                *other = advice;
            return;
        }
    }
    arena_push(&profile->arena, &profile->advice, advice);
}

static double time_share(const Adviser *adviser, int64_t warp_cycles)
{
    return share_of((double)warp_cycles, (double)counters_warp_cycles(&adviser->launch->counters));
}

static Span span_of(const LineCost *line)
{
    return (Span){line->source, line->line};
}

/* A busy memory also holds up the lines around the one that keeps it busy. So the gain is the
 * line's share of that memory's work which is waste, times the share of time spent on it. */
static void advise_on_sectors(const Adviser *adviser, const LineCost *line)
{
    const Counters *all = &adviser->launch->counters, *own = &line->counters;
    double sectors = (double)global_sectors(own), ideal = (double)ideal_global_sectors(own);
    double requests = (double)(own->global_load_requests + own->global_store_requests);
    double waiting =
        time_share(adviser, all->stalls[STALL_MEMORY] + all->stalls[STALL_MEMORY_BUSY]);
    if (sectors >= 1.2 * ideal && requests > 0)
        advise(adviser, waiting * share_of(sectors - ideal, (double)global_sectors(all)),
               span_of(line), "coalescing",
               "A request touches %.3g sectors where %.3g would do. Let neighbouring threads "
               "%s neighbouring elements, or reorder them in shared memory.",
               sectors / requests, ideal / requests,
               own->global_store_sectors > own->global_load_sectors ? "write" : "read");
}

static void advise_on_passes(const Adviser *adviser, const LineCost *line)
{
    const Counters *all = &adviser->launch->counters, *own = &line->counters;
    double waiting =
        time_share(adviser, all->stalls[STALL_SHARED] + all->stalls[STALL_SHARED_BUSY] +
                                all->stalls[STALL_BARRIER]);
    double passes = (double)(shared_wavefronts(all) + all->constant_passes);
    double requests = (double)(own->shared_load_requests + own->shared_store_requests);
    advise(adviser, waiting * share_of((double)own->shared_bank_conflicts, passes), span_of(line),
           "bank-conflicts",
           "Bank conflicts split a request into %.3g wavefronts where %.3g would do. Pad the "
           "array's rows by one element, or let neighbouring threads use neighbouring words.",
           share_of((double)shared_wavefronts(own), requests),
           share_of((double)(shared_wavefronts(own) - own->shared_bank_conflicts), requests));
    advise(adviser,
           waiting * share_of((double)(own->constant_passes - own->constant_requests), passes),
           span_of(line), "constant-memory",
           "A warp reads %.3g addresses of constant memory at once, and they are served one by "
           "one. Keep this table in shared or global memory.",
           share_of((double)own->constant_passes, (double)own->constant_requests));
}

/* The line where `measure` is greatest. */
static const LineCost *worst_line(const Adviser *adviser, int64_t (*measure)(const Counters *))
{
    const LineCost *worst = adviser->lines->items;
    array_each (line, adviser->lines)
        if (measure(&line->counters) > measure(&worst->counters))
            worst = line;
    return worst;
}

#define MEASURE(name, value)               \
    static int64_t name(const Counters *c) \
    {                                      \
        return value;                      \
    }
MEASURE(divergences, c->divergent_branches)
MEASURE(local_sectors, c->local_load_sectors + c->local_store_sectors)
MEASURE(atomic_passes, c->atomic_passes)
MEASURE(barrier_stalls, c->stalls[STALL_BARRIER])
MEASURE(unit_stalls, c->stalls[STALL_UNIT_BUSY])
MEASURE(dependency_stalls, c->stalls[STALL_DEPENDENCY])
MEASURE(memory_stalls, c->stalls[STALL_MEMORY] + c->stalls[STALL_MEMORY_BUSY])

static void advise_on_lanes(const Adviser *adviser)
{
    const Counters *all = &adviser->launch->counters;
    const Launch *launch = &adviser->launch->run->launch;
    int size = adviser->profile->spec->warp_size, threads = (int)dim3_volume(launch->block);
    double lanes = share_of((double)all->lane_instructions, (double)all->instructions);
    int64_t warps = DIVIDE_UP(threads, size);
    double filled = (double)threads / (double)warps;
    if (all->divergent_branches)
        advise(adviser, (1 - lanes / filled) * (1 - time_share(adviser, memory_stalls(all))),
               span_of(worst_line(adviser, divergences)), "divergence",
               "The lanes of a warp part ways here, and an instruction has %.3g of %d active on "
               "average. Arrange the work so that whole warps take the same side.",
               lanes, size);
    if (dim3_volume(launch->grid) > 1)
        advise(adviser, 1 - filled / size, launch->span, "threads",
               "A block of %d threads leaves lanes of its last warp empty. Use a multiple of %d.",
               threads, size);
}

static void advise_on_memory(const Adviser *adviser)
{
    const Counters *all = &adviser->launch->counters;
    const Function *kernel = adviser->launch->run->launch.kernel;
    double waiting = time_share(adviser, memory_stalls(all));
    double local = (double)local_sectors(all), global = (double)global_sectors(all);
    advise(adviser, waiting * share_of(local, local + global),
           span_of(worst_line(adviser, local_sectors)), "local-memory",
           kernel->spilled_bytes
               ? "Registers ran out, and %d bytes a thread spill to local memory. Allow more "
                 "registers, or keep fewer values alive at once."
               : "%d bytes a thread live in local memory, not in registers. Index small arrays "
                 "by constants, or move them to shared memory.",
           kernel->spilled_bytes ? kernel->spilled_bytes : kernel->local_bytes);

    const LineCost *atomic = worst_line(adviser, atomic_passes);
    if (atomic->counters.atomic_requests)
        advise(adviser,
               0.8 * time_share(adviser, atomic->counters.stalls[STALL_MEMORY_BUSY]) +
                   waiting * share_of((double)(all->atomic_passes - all->atomic_requests),
                                      (double)all->atomic_passes + global),
               span_of(atomic), "barriers",
               "Atomics queue for the same addresses. Combine values within a warp or block "
               "first, and let one thread add the result.");

    if (all->l1_hits > 3 * all->l1_misses && global < 1.2 * (double)ideal_global_sectors(all) &&
        global > local)
        advise(adviser, waiting / 3, span_of(worst_line(adviser, memory_stalls)), "matmul",
               "Each value is loaded about %.0f times by an SM. Keep it in a register, or load a "
               "tile into shared memory once for the block.",
               share_of((double)all->global_load_sectors, (double)MAXIMUM(all->l1_misses, 1)));
}

static void advise_on_grid(const Adviser *adviser)
{
    const GpuSpec *spec = adviser->profile->spec;
    const Run *run = adviser->launch->run;
    double blocks = (double)dim3_volume(run->launch.grid), waves = waves_of(adviser->profile, run);
    /* A short launch is mostly the fixed cost of starting, which more SMs do not share. */
    double spreadable =
        1 - share_of(2.0 * (spec->dispatch.warm_up + spec->dram.latency), (double)run->cycles);
    if (blocks < spec->sms)
        advise(adviser, spreadable * (1 - blocks / spec->sms), run->launch.span, "sm",
               "The grid uses only %.0f of the %d SMs. Cut the work into more blocks.", blocks,
               spec->sms);
    else if (waves > 1)
        advise(adviser, spreadable * (1 - waves / ceil(waves)) / 2, run->launch.span, "sm",
               "The grid is %.2f waves, so the last one leaves much of the GPU idle. Use whole "
               "waves of %d blocks, or many more of them.",
               waves, run->occupancy.blocks_per_sm * spec->sms);
}

static void advise_on_occupancy(const Adviser *adviser)
{
    static const char *const remedies[LIMIT_COUNT] = {
        [LIMIT_THREADS] = "whole blocks fill it badly. Try a block size that divides its threads",
        [LIMIT_BLOCKS] = "the blocks are small. Try 128 or 256 threads a block",
        [LIMIT_REGISTERS] = "each thread takes many registers. Try `__launch_bounds__`",
        [LIMIT_SHARED] =
            "each block takes much shared memory. Use less, or share it among more threads",
    };
    const Run *run = adviser->launch->run;
    const Counters *all = &adviser->launch->counters;
    double occupancy = theoretical_occupancy(adviser->profile, run);
    double latency = time_share(adviser, all->stalls[STALL_MEMORY] + all->stalls[STALL_DEPENDENCY] +
                                             all->stalls[STALL_FETCH]);
    if (occupancy <= 0.6 && waves_of(adviser->profile, run) > 1)
        advise(adviser, latency * (1 - occupancy), run->launch.span, "occupancy-limits",
               "An SM holds only %.0f%% of the warps that could hide its waits, because %s.",
               100 * occupancy, remedies[run->occupancy.limited_by]);
}

static void advise_on_stalls(const Adviser *adviser)
{
    const Counters *all = &adviser->launch->counters;
    double barrier = time_share(adviser, barrier_stalls(all));
    double unit = time_share(adviser, unit_stalls(all));
    double chain = time_share(adviser, dependency_stalls(all));
    if (barrier > 0.3)
        advise(adviser, barrier / 3, span_of(worst_line(adviser, barrier_stalls)), "barriers",
               "Warps spend %.0f%% of their time at barriers. Do more between two of them, or "
               "let a warp exchange values with shuffles.",
               100 * barrier);
    if (unit > 0.5)
        advise(adviser, unit / 3, span_of(worst_line(adviser, unit_stalls)), "sm",
               "Warps spend %.0f%% of their time waiting for one kind of unit. Avoid doubles "
               "(write `0.5f`), divisions and special functions where you can.",
               100 * unit);
    if (chain > 0.5)
        advise(adviser, chain / 2, span_of(worst_line(adviser, dependency_stalls)), "scheduling",
               "Warps spend %.0f%% of their time waiting for their own last result. Give each "
               "thread several independent sums, or each SM more warps.",
               100 * chain);
}

static void advise_on_launch(Profile *profile, const Measured *launch)
{
    LineCosts lines = measure_lines(profile, launch->run);
    Adviser adviser = {profile, launch, &lines};
    array_each (line, &lines) {
        advise_on_sectors(&adviser, line);
        advise_on_passes(&adviser, line);
    }
    if (lines.count) {
        advise_on_lanes(&adviser);
        advise_on_memory(&adviser);
        advise_on_grid(&adviser);
        advise_on_occupancy(&adviser);
        advise_on_stalls(&adviser);
    }
    array_free(&lines);
}

/* Some transfers, and the place of the longest. */
typedef struct {
    int count;
    double microseconds, longest;
    Span span;
} Total;

static void add_to_total(Total *total, const Activity *activity, double microseconds)
{
    total->count++;
    total->microseconds += microseconds;
    if (microseconds > total->longest) {
        total->longest = microseconds;
        total->span = activity->span;
    }
}

static void advise_on_transfers(Profile *profile, double kernel_microseconds)
{
    enum { MANY_COPIES = 32, SMALL_COPY = 64 << 10, LARGE_COPY = 256 << 10 };
    Total all = {0}, pageable = {0}, small = {0}, faults = {0};
    bool uses_streams = false;
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        if (!activity_is_transfer(activity) || activity->direction == DIRECTION_ON_DEVICE)
            continue;
        double microseconds = activity_microseconds(profile, activity);
        uses_streams |= activity->stream > 0;
        add_to_total(&all, activity, microseconds);
        if (activity->faults)
            add_to_total(&faults, activity, microseconds);
        else if (activity->bytes < SMALL_COPY)
            add_to_total(&small, activity, microseconds);
        else if (activity->is_staged && activity->bytes >= LARGE_COPY)
            add_to_total(&pageable, activity, microseconds);
    }
    Adviser adviser = {profile};
    advise(&adviser, pageable.microseconds / 2, pageable.span, "pcie",
           "Copies of pageable memory pass through a staging buffer first. Allocate the host's "
           "arrays with `cudaMallocHost`.");
    if (small.count >= MANY_COPIES)
        advise(&adviser, small.microseconds, small.span, "pcie",
               "%d small copies each pay the full cost of setting up. Gather them into a few "
               "large ones, or keep the data on the GPU.",
               small.count);
    advise(&adviser, faults.microseconds / 2, faults.span, "unified-memory",
           "Managed memory moves a few pages at a time, on page faults. Move it ahead of its use "
           "with `cudaMemPrefetchAsync`.");
    double overlap = fmin(all.microseconds, kernel_microseconds);
    if (!uses_streams && !faults.count && all.longest > 100 &&
        overlap > 0.25 * (all.microseconds + kernel_microseconds))
        advise(&adviser, overlap / 2, all.span, "streams",
               "Copies and kernels take turns. Cut the work into parts on several streams, so "
               "that one part is copied while another is computed.");
}

static int compare_advice(const void *first, const void *second)
{
    const Advice *a = first, *b = second;
    if (a->gain_microseconds == b->gain_microseconds)
        return a->span.line - b->span.line;
    return a->gain_microseconds < b->gain_microseconds ? 1 : -1;
}

void profile_advise(Profile *profile)
{
    double kernels = 0;
    array_each (launch, &profile->launches) {
        advise_on_launch(profile, launch);
        kernels += launch->total_microseconds;
    }
    advise_on_transfers(profile, kernels);
    if (profile->advice.count)
        qsort(profile->advice.items, (size_t)profile->advice.count, sizeof(Advice), compare_advice);
    int count = 0;
    while (count < MINIMUM(profile->advice.count, MAX_ADVICE) &&
           profile->advice.items[count].gain_microseconds >= LEAST_GAIN_OF_RUN * kernels)
        count++;
    profile->advice.count = count;
}
