/* A sampler (gpu/sample/) tells how long a launch would take on an idle GPU. What is left to do
 * here is to place it: after its own timed part, its page faults, and other streams' launches. */
#include "system/streams/estimate.h"

#include "gpu/sample/dependence.h"
#include "gpu/sample/sampler.h"

#include <math.h>

/* A launch on the fast driver, which holds a share of the places for blocks until `end`. */
typedef struct Booking {
    Cycle end;
    double room;
} Booking;

typedef struct Bookings {
    Estimator *estimator;    /* NULL unless times are shown. */
    ARRAY(Booking) launches; /* By their ends. */
    double busy_until;       /* When the GPU's busiest part has done all their work. */
} Bookings;

static bool may_time_contention(const Streams *streams)
{
    int64_t most = streams->hardware->options->contended_instructions;
    return !most || hardware_timed_instructions(streams->hardware) < most;
}

bool launch_is_worth_timing(const Streams *streams, const Launch *launch)
{
    const SystemOptions *options = streams->hardware->options;
    if (options->timed || !options->shows_time)
        return options->timed;
    TimeDependence dependence = kernel_time_dependence(options->program, launch->kernel);
    return dependence == READS_CLOCK || (dependence == CONTENDS && may_time_contention(streams));
}

TimingVerdict timing_verdict(const Streams *streams, const Run *run, int64_t issued)
{
    const SystemOptions *options = streams->hardware->options;
    if (options->timed && !options->sample_instructions)
        return TIMING_NEVER_ENDS;
    if (options->timed ? issued < options->sample_instructions
                       : may_time_contention(streams) || run->start == NEVER)
        return TIMING_GOES_ON;
    switch (kernel_time_dependence(options->program, run->launch.kernel)) {
    case IGNORES_TIME: return TIMING_ENDS_WAVE;
    case CONTENDS: return options->timed ? TIMING_NEVER_ENDS : TIMING_ENDS_NOW;
    default: return TIMING_NEVER_ENDS;
    }
}

static Bookings *bookings_of(Streams *streams, const StreamOperation *operation)
{
    Bookings **bookings = &streams->devices[operation->activity.device].bookings;
    if (!*bookings)
        *bookings = heap_allocate(streams->heap, sizeof **bookings);
    return *bookings;
}

void estimate_begin(Streams *streams, StreamOperation *operation)
{
    Run *run = operation->activity.run;
    Bookings *bookings = bookings_of(streams, operation);
    run->untimed_from = this_cycle(streams->hardware);
    if (!streams->hardware->options->shows_time)
        return;
    operation->activity.is_lower_bound =
        kernel_time_dependence(streams->hardware->options->program, run->launch.kernel) == CONTENDS;
    if (!bookings->estimator)
        bookings->estimator =
            estimator_new(streams->hardware->devices[operation->activity.device].gpu);
    run->sampler = sampler_new(bookings->estimator, &run->launch,
                               dim3_volume(run->launch.grid) - run->timed_blocks);
    fast_run_set_meter(operation->launch.fast, sampler_meter(run->sampler));
}

/* The clock cannot go back, so with a sampler it keeps to the least that the work could take. */
Cycle estimate_progress(const Streams *streams, const StreamOperation *operation)
{
    const GpuSpec *spec = &streams->machine->gpu;
    const Run *run = operation->activity.run;
    const FastRun *fast = operation->launch.fast;
    if (!run->sampler)
        return run->untimed_from + fast_run_estimate(fast);
    return run->untimed_from + fast_run_instructions(fast) /
                                   ((int64_t)spec->sms * spec->schedulers * spec->issue_width);
}

static LaunchEstimate rough_estimate(const Streams *streams, const StreamOperation *operation)
{
    double cycles = (double)fast_run_estimate(operation->launch.fast);
    double blocks = (double)dim3_volume(operation->activity.run->launch.grid);
    return (LaunchEstimate){.cycles = cycles,
                            .busy = cycles * fmin(blocks / streams->machine->gpu.sms, 1)};
}

/* After timed blocks the GPU is warm. If one of them held it long after the others had ended, the
 * rest would have run meanwhile. */
static double after_timed_part(const Streams *streams, const Run *run, const LaunchEstimate *rest)
{
    const GpuSpec *spec = &streams->machine->gpu;
    double cycles = rest->cycles - rest->fixed;
    double blocks = (double)run->timed_blocks;
    /* The fast driver meets no contention, so the blocks that have ended are the better guide. */
    if (!streams->hardware->options->timed)
        return fmax(cycles, blocks ? (double)(run->untimed_from - run->start) *
                                         ((double)dim3_volume(run->launch.grid) / blocks - 1)
                                   : 0);
    double block_cycles = (double)run->block_cycles / blocks;
    double waves = blocks / (run->occupancy.blocks_per_sm * spec->sms);
    return cycles - CLAMP((double)run->cycles - (waves + 1) * block_cycles, 0, cycles);
}

/* Where only a few warps are at work, few faults come at once, and the batches are not full. */
static double extra_fault_cycles(const Streams *streams, const LaunchEstimate *estimate)
{
    const Machine *machine = streams->machine;
    int64_t batches = DIVIDE_UP(estimate->page_faults, machine->managed.batch_pages);
    return (double)MAXIMUM(estimate->fault_rounds - batches, 0) *
           (double)machine_cycles(machine, machine->managed.fault_us);
}

/* A launch can make do with the places that are free, in more waves, or wait for more. */
static double end_among_places(const Bookings *bookings, double start, double cycles, double room)
{
    double free = 1, end = INFINITY, from = start;
    array_each (other, &bookings->launches)
        free -= other->room;
    for (int i = 0;; i++) {
        double waves = room < 1 ? ceil(room / free - 1e-9) : 1 / free;
        if (free > 1e-9)
            end = fmin(end, from + cycles * fmax(waves, 1));
        if (i == bookings->launches.count)
            return end;
        free += bookings->launches.items[i].room;
        from = (double)bookings->launches.items[i].end;
    }
}

/* Launches in different streams run side by side as far as the GPU's places and units go round. */
static Cycle book(Streams *streams, Bookings *bookings, Cycle start, const LaunchEstimate *estimate)
{
    while (bookings->launches.count && bookings->launches.items[0].end <= start)
        array_remove(&bookings->launches, 0);
    bookings->busy_until = fmax(bookings->busy_until, (double)start) + estimate->busy;
    double shared_evenly = (double)start + estimate->cycles * (bookings->launches.count + 1);
    Cycle end =
        llround(fmax(end_among_places(bookings, (double)start, estimate->cycles, estimate->room),
                     fmin(bookings->busy_until, shared_evenly)));
    heap_push(streams->heap, &bookings->launches, (Booking){.end = end, .room = estimate->room});
    for (Booking *later = array_last(&bookings->launches);
         later > bookings->launches.items && later[-1].end > later->end; later--) {
        Booking earlier = *later;
        *later = later[-1];
        later[-1] = earlier;
    }
    return end;
}

Cycle estimate_end(Streams *streams, StreamOperation *operation)
{
    Run *run = operation->activity.run;
    LaunchEstimate estimate =
        run->sampler ? sampler_finish(run->sampler, fast_run_instructions(operation->launch.fast))
                     : rough_estimate(streams, operation);
    run->sampler = NULL;
    /* Like a timed launch's, its `cycles` leave out the way to the SM. */
    if (run->untimed_from == run->start && estimate.fixed)
        run->cycles -= streams->machine->gpu.dispatch.latency;
    else if (run->untimed_from > run->start)
        estimate.cycles = fmax(after_timed_part(streams, run, &estimate), 0);
    estimate.busy = fmin(estimate.busy, estimate.cycles);
    Cycle start = MAXIMUM(run->untimed_from, operation->launch.paged_until) +
                  llround(extra_fault_cycles(streams, &estimate));
    Cycle end = book(streams, bookings_of(streams, operation), start, &estimate);
    end = MAXIMUM(MAXIMUM(end, estimate.link_until), this_cycle(streams->hardware));
    run->cycles += end - run->untimed_from;
    return end;
}
