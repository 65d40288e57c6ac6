/* Sampled simulation: only some blocks are timed, and the time of the others is extrapolated. The
 * best guide is the same launch's earlier waves, then an earlier launch like it, and last the fast
 * driver's own count of instructions and bytes. */
#include "system/streams/estimate.h"

#include <math.h>

/* A loop that passes its counter makes every launch different; only recent ones are compared. */
enum { MAX_SAMPLES = 64 };

/* What timing has shown of launches with one kernel, shape and set of arguments. */
typedef struct LaunchSample {
    const Function *kernel;
    uint64_t key;
    int64_t instructions;
    double cycles_per_instruction;
} LaunchSample;

/* Launches with equal arguments are taken to do equal work. */
static uint64_t key_of(const Launch *launch)
{
    uint64_t key = hash_bytes(HASH_SEED, &launch->grid, sizeof launch->grid);
    key = hash_bytes(key, &launch->block, sizeof launch->block);
    key = hash_bytes(key, &launch->dynamic_shared_bytes, sizeof launch->dynamic_shared_bytes);
    return hash_bytes(key, launch->arguments, (size_t)launch->kernel->parameter_bytes);
}

static LaunchSample *find_sample(const Streams *streams, const Launch *launch)
{
    uint64_t key = key_of(launch);
    array_each (sample, &streams->samples)
        if (sample->kernel == launch->kernel && sample->key == key)
            return sample;
    return NULL;
}

bool launch_is_worth_timing(const Streams *streams, const Launch *launch)
{
    const SystemOptions *options = streams->hardware->options;
    if (!options->timed || !options->timed_instructions)
        return options->timed;
    const LaunchSample *sample = find_sample(streams, launch);
    return hardware_timed_instructions(streams->hardware) < options->timed_instructions &&
           (!sample || sample->instructions < options->sample_instructions);
}

/* What a launch spends once, however many waves it has: starting up, and draining its stores. */
static double fixed_cycles(const GpuSpec *spec, const Run *run)
{
    return fmin(spec->dispatch.warm_up + spec->dram.latency, (double)run->cycles / 2);
}

static double cycles_of_blocks(const GpuSpec *spec, const Run *run, uint64_t blocks)
{
    return ((double)run->cycles - fixed_cycles(spec, run)) * (double)blocks /
           (double)run->timed_blocks;
}

void estimate_learn(Streams *streams, const Run *run)
{
    if (!streams->hardware->options->timed_instructions)
        return;
    if (!find_sample(streams, &run->launch)) {
        if (streams->samples.count == MAX_SAMPLES)
            array_remove(&streams->samples, 0);
        heap_push(streams->heap, &streams->samples,
                  (LaunchSample){.kernel = run->launch.kernel, .key = key_of(&run->launch)});
    }
    LaunchSample *sample = find_sample(streams, &run->launch);
    int64_t instructions = run_counters(run, streams->hardware->options->program).instructions;
    uint64_t blocks = dim3_volume(run->launch.grid);
    double cycles = (double)run->cycles +
                    cycles_of_blocks(&streams->machine->gpu, run, blocks - run->timed_blocks);
    sample->instructions += instructions;
    sample->cycles_per_instruction =
        cycles * (double)run->timed_blocks / (double)blocks / (double)MAXIMUM(instructions, 1);
}

Cycle estimate_cycles(const Streams *streams, const Run *run, const FastRun *fast)
{
    if (run->timed_blocks)
        return llround(cycles_of_blocks(&streams->machine->gpu, run, fast_run_blocks_done(fast)));
    const LaunchSample *sample = find_sample(streams, &run->launch);
    if (!sample)
        return fast_run_estimate(fast);
    return llround(sample->cycles_per_instruction * (double)fast_run_instructions(fast));
}
