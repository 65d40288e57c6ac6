/* The time of blocks that were not timed. The best guide is the same launch's earlier waves, then
 * an earlier launch like it, and last the fast driver's own count of instructions and bytes. */
#include "system/state.h"

#include <math.h>

/* A loop that passes its counter makes every launch different; only recent ones are compared. */
enum { MAX_SAMPLES = 64 };

static uint64_t key_of(const Launch *launch)
{
    uint64_t key = hash_bytes(HASH_SEED, &launch->grid, sizeof launch->grid);
    key = hash_bytes(key, &launch->block, sizeof launch->block);
    key = hash_bytes(key, &launch->dynamic_shared_bytes, sizeof launch->dynamic_shared_bytes);
    return hash_bytes(key, launch->arguments, (size_t)launch->kernel->parameter_bytes);
}

static Sample *find_sample(const System *system, const Launch *launch)
{
    uint64_t key = key_of(launch);
    array_each (sample, &system->state->samples)
        if (sample->kernel == launch->kernel && sample->key == key)
            return sample;
    return NULL;
}

bool launch_is_worth_timing(const System *system, const Launch *launch)
{
    const SystemOptions *options = &system->options;
    const State *state = system->state;
    if (!options->timed || !options->timed_instructions)
        return options->timed;
    const Sample *sample = find_sample(system, launch);
    int64_t timed =
        system_instructions(system) - state->host_instructions - state->fast_instructions;
    return timed < options->timed_instructions &&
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

void estimate_learn(System *system, const Run *run)
{
    State *state = system->state;
    if (!system->options.timed_instructions)
        return;
    if (!find_sample(system, &run->launch)) {
        if (state->samples.count == MAX_SAMPLES)
            array_remove(&state->samples, 0);
        heap_push(system->heap, &state->samples,
                  (Sample){run->launch.kernel, key_of(&run->launch)});
    }
    Sample *sample = find_sample(system, &run->launch);
    int64_t instructions = run_counters(run, system->options.program).instructions;
    uint64_t blocks = dim3_volume(run->launch.grid);
    double cycles = (double)run->cycles +
                    cycles_of_blocks(&system->machine->gpu, run, blocks - run->timed_blocks);
    sample->instructions += instructions;
    sample->cycles_per_instruction =
        cycles * (double)run->timed_blocks / (double)blocks / (double)MAXIMUM(instructions, 1);
}

Cycle estimate_cycles(const System *system, const Run *run, const FastRun *fast)
{
    if (run->timed_blocks)
        return llround(cycles_of_blocks(&system->machine->gpu, run, fast_run_blocks_done(fast)));
    const Sample *sample = find_sample(system, &run->launch);
    if (!sample)
        return fast_run_estimate(fast);
    return llround(sample->cycles_per_instruction * (double)fast_run_instructions(fast));
}
