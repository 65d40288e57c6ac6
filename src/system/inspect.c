/* What the rest of warpstep may read of a system, from whichever part holds it. */
#include "system/parts.h"
#include "system/streams/managed.h"

Cycle system_completed_cycle(const System *system)
{
    return system->hardware->now;
}

bool system_is_mid_cycle(const System *system)
{
    return system->hardware->is_mid_cycle;
}

bool system_has_ended(const System *system)
{
    return system->hardware->has_ended;
}

Cycle system_now(const System *system)
{
    return MAXIMUM(system->hardware->now, 0);
}

int system_exit_status(const System *system)
{
    return system->hardware->exit_status;
}

const Fault *system_fault(const System *system)
{
    return system->hardware->fault.kind != FAULT_NONE ? &system->hardware->fault : NULL;
}

const char *system_output(const System *system, size_t *length)
{
    *length = MINIMUM(system->libc->output_length, system->outside.output.length);
    return text_string(&system->outside.output);
}

Cycle system_time_told_at(const System *system)
{
    return system->hardware->time_told_at;
}

size_t system_held_output(const System *system)
{
    return (size_t)system->libc->held_output.count;
}

const Sanitizer *system_sanitizer(const System *system)
{
    return system->hardware->sanitizer;
}

const Finding *system_exposed_race(const System *system)
{
    const Sanitizer *detector = system->streams->race_detector;
    return detector ? sanitizer_first_race(detector) : NULL;
}

const SystemOptions *system_options(const System *system)
{
    return &system->options;
}

Heap *system_heap(const System *system)
{
    return system->heap;
}

const Memory *system_memory(const System *system)
{
    return system->hardware->memory;
}

const Gpu *system_gpu(const System *system, int device)
{
    return system->hardware->devices[device].gpu;
}

const Executor *system_executor(const System *system, int device)
{
    return system->hardware->devices[device].executor;
}

Address system_buffer_address(const System *system, int buffer)
{
    return system->script->buffer_addresses[buffer];
}

int system_current_command(const System *system)
{
    return system->script->current_command;
}

int system_activity_count(const System *system)
{
    return system->streams->activities.count;
}

const Activity *system_activity(const System *system, int index)
{
    return system->streams->activities.items[index];
}

const Run *system_run(const System *system, int launch)
{
    return launch >= 0 && launch < system->streams->runs.count ? system->streams->runs.items[launch]
                                                               : NULL;
}

const Activity *system_failure(const System *system)
{
    return system->runtime->failures.count ? system->runtime->failures.items[0] : NULL;
}

RunProgress system_progress(const System *system)
{
    RunProgress progress = {.output_bytes = system->outside.output_written};
    array_each (item, &system->streams->front) {
        const StreamOperation *operation = *item;
        if (operation->kind != OPERATION_LAUNCH || operation->phase != PHASE_MOVING)
            continue;
        const Run *run = operation->activity.run;
        uint64_t done = run->retired_blocks;
        if (operation->launch.fast)
            done += fast_run_blocks_done(operation->launch.fast);
        progress.launch = &run->launch;
        progress.share = (double)done / (double)dim3_volume(run->launch.grid);
        break;
    }
    return progress;
}

Residency system_residency(const System *system, Address address)
{
    return managed_residency(system->streams, address);
}
