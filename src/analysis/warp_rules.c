/* Advice on how a launch keeps the SMs busy: its lanes, its grid, and what its warps wait for. */
#include "analysis/rules.h"

#include <math.h>

static int64_t unit_stalls(const Counters *counters)
{
    return counters->stalls[STALL_UNIT_BUSY];
}

static int64_t dependency_stalls(const Counters *counters)
{
    return counters->stalls[STALL_DEPENDENCY];
}

static void advise_on_lanes(const Adviser *adviser)
{
    const Counters *all = adviser->all;
    const Launch *launch = &adviser->launch->run->launch;
    int size = adviser->profile->spec->warp_size, threads = (int)dim3_volume(launch->block);
    double lanes = active_lanes(all);
    int64_t warps = DIVIDE_UP(threads, size);
    double filled = (double)threads / (double)warps;
    /* Idle lanes cost nothing while the warp waits for memory anyway. */
    if (all->divergent_branches)
        advise(adviser, (1 - lanes / filled) * (1 - time_share(adviser, memory_stalls(all))),
               hottest_span(adviser, divergent_branches), "divergence",
               "The lanes of a warp part ways here, and an instruction has %.3g of %d active on "
               "average. Arrange the work so that whole warps take the same side.",
               lanes, size);
    /* A lone block usually has the size of its data, which the student cannot choose. */
    if (dim3_volume(launch->grid) > 1)
        advise(adviser, 1 - filled / size, launch->span, "threads",
               "A block of %d threads leaves lanes of its last warp empty. Use a multiple of %d.",
               threads, size);
}

static void advise_on_grid(const Adviser *adviser)
{
    const GpuSpec *spec = adviser->profile->spec;
    const Run *run = adviser->launch->run;
    double blocks = (double)dim3_volume(run->launch.grid),
           waves = waves_of(adviser->profile->spec, run);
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
    static const char *const sentences[LIMIT_COUNT] = {
        [LIMIT_THREADS] =
            MESSAGE("An SM holds only %.0f%% of the warps that could hide its waits, because "
                    "whole blocks fill it badly. Try a block size that divides its threads."),
        [LIMIT_BLOCKS] =
            MESSAGE("An SM holds only %.0f%% of the warps that could hide its waits, because "
                    "the blocks are small. Try 128 or 256 threads a block."),
        [LIMIT_REGISTERS] =
            MESSAGE("An SM holds only %.0f%% of the warps that could hide its waits, "
                    "because each thread takes many registers. Try `__launch_bounds__`."),
        [LIMIT_SHARED] = MESSAGE(
            "An SM holds only %.0f%% of the warps that could hide its waits, because each block "
            "takes much shared memory. Use less, or share it among more threads."),
    };
    const Run *run = adviser->launch->run;
    const Counters *all = adviser->all;
    double occupancy = theoretical_occupancy(adviser->profile->spec, &run->occupancy);
    double latency = time_share(adviser, all->stalls[STALL_MEMORY] + all->stalls[STALL_DEPENDENCY] +
                                             all->stalls[STALL_FETCH]);
    /* With a single wave, every block is already on an SM, and room for more would stay empty. */
    if (occupancy <= 0.6 && waves_of(adviser->profile->spec, run) > 1)
        advise(adviser, latency * (1 - occupancy), run->launch.span, "occupancy-limits",
               sentences[run->occupancy.limited_by], 100 * occupancy);
}

/* In a tree of sums, ever fewer threads have anything to do from one barrier to the next. */
static void advise_on_barriers(const Adviser *adviser)
{
    const Counters *all = adviser->all;
    double waiting = time_share(adviser, barrier_stalls(all));
    double accesses = share_of((double)all->shared_lanes,
                               (double)all->barriers * adviser->profile->spec->warp_size);
    if (accesses > 0 && accesses < 1)
        advise(adviser, (waiting + time_share(adviser, shared_stalls(all))) / 2,
               hottest_span(adviser, barrier_stalls), "reduction",
               "Most threads have nothing to do from one barrier to the next. Let each warp "
               "combine its values with shuffles, and each thread start with several.");
    else if (waiting > 0.3)
        advise(adviser, waiting / 3, hottest_span(adviser, barrier_stalls), "barriers",
               "Warps spend %.0f%% of their time at barriers. Do more between two of them, or "
               "let a warp exchange values with shuffles.",
               100 * waiting);
}

/* The compiler has already replaced those by a constant. */
static void advise_on_division(const Adviser *adviser, const LineCost *operation)
{
    const Instruction *instruction = operation->instruction;
    const GpuSpec *spec = adviser->profile->spec;
    const Run *run = adviser->launch->run;
    if ((instruction->op != OP_DIVIDE && instruction->op != OP_REMAINDER) ||
        value_is_float(instruction->type))
        return;
    int length =
        spec->sequences[SEQUENCE_INT_DIVIDE].instructions * value_registers(instruction->type);
    double slots = (double)run->cycles * run->sms_used * spec->schedulers * spec->issue_width;
    advise(adviser, share_of((double)operation->counters.instructions * (length - 1), slots),
           line_span(operation), "sm",
           "An integer `%c` by a variable takes about %d instructions. Use %s for a power of two, "
           "or make the divisor a constant.",
           instruction->op == OP_DIVIDE ? '/' : '%', length,
           instruction->op == OP_DIVIDE ? "`>>`" : "`&`");
}

static void advise_on_arithmetic(const Adviser *adviser)
{
    double unit = time_share(adviser, unit_stalls(adviser->all));
    double chain = time_share(adviser, dependency_stalls(adviser->all));
    array_each (operation, &adviser->operations)
        advise_on_division(adviser, operation);
    if (unit > 0.5)
        advise(adviser, unit / 3, hottest_span(adviser, unit_stalls), "sm",
               "Warps spend %.0f%% of their time waiting for one kind of unit. Avoid doubles "
               "(write `0.5f`), divisions and special functions where you can.",
               100 * unit);
    if (chain > 0.5)
        advise(adviser, chain / 2, hottest_span(adviser, dependency_stalls), "scheduling",
               "Warps spend %.0f%% of their time waiting for their own last result. Give each "
               "thread several independent sums, or each SM more warps.",
               100 * chain);
}

void advise_on_warps(const Adviser *adviser)
{
    advise_on_lanes(adviser);
    advise_on_grid(adviser);
    advise_on_occupancy(adviser);
    advise_on_barriers(adviser);
    advise_on_arithmetic(adviser);
}
