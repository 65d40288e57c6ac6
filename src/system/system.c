/* The clock of the whole computer: a discrete-event simulation around the GPUs' cycles. It jumps
 * from one cycle in which an operation or a host thread is due to the next, and lets the GPUs run
 * freely in between. A cycle first serves all that is due, and then runs the GPUs.
 *
 * Work is cut into pieces at places that depend on the state alone, so the state at a cycle does
 * not depend on where a caller chose to stop. That is what lets history/ replay a run. */
#include "system/system.h"

#include "platform/allowance.h"
#include "platform/huge_pages.h"
#include "system/parts.h"
#include "system/streams/dispatch.h"
#include "system/streams/launch.h"
#include "system/streams/order.h"
#include "system/streams/schedule.h"

/* What each kind of work costs us, against one timed instruction. */
enum { FAST_PER_UNIT = 8, HOST_PER_UNIT = 32, BYTES_PER_UNIT = 1024 };

/* More would take minutes to fill, and a runaway program would hold up the whole computer. */
#define MAX_MEMORY_BYTES (UINT64_C(6) << 30)

size_t system_usable_memory(void)
{
    /* The rest is for the heap's waste, the compiled program, the reports and other processes. */
    return memory_allowance() / 8 * 5;
}

/* Builds all that is in the heap, as it is before the first cycle. */
static void boot(System *system)
{
    const SystemOptions *options = &system->options;
    system->heap = heap_new();
    heap_use_huge_pages(system->heap, advise_huge_pages);
    size_t limit = options->max_memory_bytes ? options->max_memory_bytes : system_usable_memory();
    heap_set_limit(system->heap, MINIMUM(limit, MAX_MEMORY_BYTES));
    system->hardware = hardware_new(system->heap, &system->options);
    system->streams = streams_new(system->hardware);
    if (system->schedule)
        schedule_attach(system->schedule, system->streams);
    system->libc = libc_new(system->hardware, &system->outside);
    system->runtime = runtime_new(system->streams);
    traps_bind(system);
    if (options->script)
        script_start(system);
    else
        host_start(system);
}

static void shut_down(System *system)
{
    free(system->bindings);
    heap_free(system->heap);
}

System *system_new(const SystemOptions *options)
{
    assert(!(options->exposes_races && options->sanitize));
    System *system = allocate(sizeof *system);
    system->options = *options;
    if (options->exposes_races) {
        system->schedule = schedule_new();
        system->outside.may_rewind = system->outside.may_forget = true;
    }
    boot(system);
    return system;
}

void system_free(System *system)
{
    if (!system)
        return;
    outside_free(&system->outside);
    schedule_free(system->schedule);
    shut_down(system);
    free(system);
}

void system_allow_replay(System *system)
{
    assert(!system->schedule);
    system->outside.may_rewind = true;
}

void system_before_output(System *system, void (*prepare)(void))
{
    system->outside.before_output = prepare;
}

int64_t system_work(const System *system)
{
    const WorkDone *work = &system->hardware->work;
    return hardware_timed_instructions(system->hardware) + work->fast_instructions / FAST_PER_UNIT +
           work->host_instructions / HOST_PER_UNIT + work->bytes_moved / BYTES_PER_UNIT +
           work->pieces;
}

/* Serves one thing that is due. Within a cycle the order is fixed: operations, by the order of
 * their calls, then the callback's thread, then the main one. */
static void serve_piece(System *system, StreamOperation *earliest)
{
    Hardware *hardware = system->hardware;
    Host *host = &hardware->host;
    hardware->is_mid_cycle = true;
    hardware->work.pieces++;
    if (earliest && earliest->due <= this_cycle(hardware)) {
        operation_serve(system->streams, earliest);
        if (earliest->kind == OPERATION_CALLBACK && earliest->phase == PHASE_MOVING)
            callback_start(system, earliest);
    } else if (thread_due(system->streams, &host->callback) <= this_cycle(hardware)) {
        host_serve(system, &host->callback);
    } else if (system->script) {
        script_serve(system);
    } else {
        host_serve(system, &host->main);
    }
    hardware_check_memory(hardware, host->call_span);
}

static bool is_finished(const System *system)
{
    return system->hardware->is_stopping ||
           (!system->hardware->host.main.is_running && system->streams->front.count == 0);
}

static Cycle device_next_cycle(const Device *device)
{
    return device->sticky_error ? NEVER : gpu_next_cycle(device->gpu);
}

/* Runs the GPUs towards `last`. Several busy ones go in step, since they may share memory. */
static void run_gpus(System *system, Cycle last, int64_t effort, Trace *trace)
{
    Hardware *hardware = system->hardware;
    Cycle next = NEVER;
    int busy = 0;
    int first = 0;
    for (int i = 0; i < system->options.machine->gpu_count; i++) {
        Cycle cycle = device_next_cycle(&hardware->devices[i]);
        if (cycle != NEVER && busy++ == 0)
            first = i;
        next = MINIMUM(next, cycle);
    }
    bool is_lively = kernels_may_be_woken(system->streams);
    /* Each may then run only as far as the next cycle in which any of them has work. */
    if (busy > 1)
        last = CLAMP(next, this_cycle(hardware), last);
    for (int i = 0; i < system->options.machine->gpu_count; i++) {
        /* The busy GPU goes first. It may stop early, and the idle ones then follow it to there. */
        int index = (first + i) % system->options.machine->gpu_count;
        Device *device = &hardware->devices[index];
        device->executor->may_be_woken = is_lively;
        if (!device->sticky_error)
            last = gpu_advance(device->gpu, last, busy == 1 && i == 0 ? &effort : NULL,
                               trace && trace->device == index ? trace : NULL);
    }
    hardware->now = last;
    hardware->is_mid_cycle = false;
    launches_collect(system->streams);
}

/* The journal and the count of bytes written keep the outside from seeing anything twice. */
static bool starts_again(System *system)
{
    const Outside *outside = &system->outside;
    if (!system->schedule)
        return false;
    ReplayLimit limit = !outside->may_rewind                                ? REPLAY_NEVER
                        : outside->output_written || outside->journal.count ? REPLAY_EXACTLY
                                                                            : REPLAY_FREELY;
    if (!schedule_review(system->streams, limit))
        return false;
    shut_down(system);
    boot(system);
    return true;
}

bool system_advance(System *system, Cycle last, int64_t effort, Trace *trace)
{
    Hardware *hardware = system->hardware;
    /* Keeps the sums below from overflowing. */
    const int64_t most_effort = INT64_C(1) << 50;
    int64_t enough = system_work(system) + CLAMP(effort, 1, most_effort);
    while (!hardware->has_ended && hardware->now < last) {
        /* Each round costs at least one unit, even if it simulates nothing that is counted. */
        int64_t left = enough-- - system_work(system);
        if (left <= 0)
            return false;
        StreamOperation *earliest = queue_earliest(system->streams);
        Cycle due = MINIMUM(host_due(system->streams), earliest ? earliest->due : NEVER);
        if (due <= this_cycle(hardware) && !hardware->is_stopping) {
            serve_piece(system, earliest);
            if (starts_again(system))
                return false;
            continue;
        }
        /* Stop short of a cycle in which something is due, which must be served first. */
        Cycle until = is_finished(system) ? this_cycle(hardware) : MINIMUM(last, due - 1);
        run_gpus(system, until, left, trace);
        if (starts_again(system))
            return false;
        hardware->has_ended = is_finished(system);
        /* A program that returns without waiting loses what its kernels printed, as in CUDA. After
         * a fault that output may explain it. */
        if (hardware->has_ended && (hardware->is_stopping || system->options.script))
            output_release_held(system->libc);
    }
    return true;
}
