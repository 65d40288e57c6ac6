/* A ratio estimator. The fluid model of waves.h knows every block, but only roughly. The timing
 * model knows only the chosen ones, but exactly. So both time the chosen blocks, and the ratio of
 * their answers corrects the fluid model for all blocks of that kind. */
#include "gpu/sample/extrapolate.h"

#include "gpu/sample/sample.h"
#include "gpu/sample/waves.h"

#include <math.h>

/* Blocks are of one kind unless one is this many times as long as the other. */
static const double OTHER_KIND = 2;

/* A block's length, and the cycles that it took with the GPU to itself. */
typedef struct LoneTime {
    double length, cycles;
    SectorCost sector;
} LoneTime;

/* What turns a block's work into cycles. */
typedef struct Calibration {
    const GpuSpec *spec;
    int block_warps;
    LoneTime typical, longest;
    SectorCost sector;  /* In a crowd. */
    double dram_cycles; /* For each sector. */
    /* At the busiest slice, for each tick of Writes.crowded and of Writes.time. */
    double slice_cycles, usual_slice_cycles;
    double slice_certainty;
    double correction, corrected_length;
} Calibration;

static int compare_lengths(const void *a, const void *b)
{
    const SampledBlock *first = a, *second = b;
    if (first->work.length != second->work.length)
        return first->work.length < second->work.length ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static int compare_indices(const void *a, const void *b)
{
    return ((const SampledBlock *)a)->index < ((const SampledBlock *)b)->index ? -1 : 1;
}

static double start_up_cycles(const GpuSpec *spec)
{
    return spec->dispatch.latency + spec->dispatch.warm_up;
}

static LoneTime lone_time(const GpuSpec *spec, const SampledBlock *block, ReplayTimes times)
{
    return (LoneTime){.length = block->work.length,
                      .sector = times.sector,
                      .cycles = fmax(times.cycles - start_up_cycles(spec), 1) * block->work.length /
                                block->recorded_length};
}

/* What these writes cost the busiest slice. Where several slices are about as busy, chance decides
 * which leads. So a block's own figure counts only if it is far from the mean. */
static double busiest_slice_cycles(const Calibration *calibration, Writes writes)
{
    enum { FAR = 4 };
    double own = writes.crowded * calibration->slice_cycles;
    double usual = writes.time * calibration->usual_slice_cycles;
    own = usual + calibration->slice_certainty * (own - usual);
    return own > FAR * usual || usual > FAR * own ? own : usual;
}

/* The share of these writes that the busiest slice gets, or that any does if they are spread. */
static double write_load(const Calibration *calibration, const SharedUse *use, Writes writes)
{
    double busiest = busiest_slice_cycles(calibration, writes) * TICKS_PER_CYCLE;
    return CLAMP(busiest / fmax(writes.time, 1), 1.0 / use->slice_count, 1);
}

static LoneTime replay_alone(const Calibration *calibration, Replayer *replayer,
                             const Sample *sample, const SampledBlock *block)
{
    const SharedUse *use = &sample->use;
    Replay replay = {
        .launch = sample->launch,
        .blocks = &block->recording,
        .block_count = 1,
        .use = use,
        .copies = 1,
        .write_load = write_load(calibration, use, block->work.writes),
    };
    return lone_time(use->gpu->spec, block, replay_blocks(replayer, &replay));
}

/* On the line through the two blocks that were timed alone, and in proportion outside them. */
static double lone_cycles(const Calibration *calibration, double length)
{
    LoneTime low = calibration->typical, high = calibration->longest;
    if (length <= low.length)
        return low.cycles * length / low.length;
    if (length >= high.length)
        return high.cycles * length / high.length;
    return low.cycles +
           (high.cycles - low.cycles) * (length - low.length) / (high.length - low.length);
}

static BlockNeeds needs_of(const Calibration *calibration, const BlockWork *work)
{
    const DispatchSpec *dispatch = &calibration->spec->dispatch;
    double length = work->length / work->blocks, sectors = work->demand.of[DEMAND_SECTORS];
    bool is_like_crowd = length <= calibration->corrected_length;
    SectorCost sector = is_like_crowd ? calibration->sector : calibration->longest.sector;
    double shared = fmax(sectors * fmax(sector.cache, calibration->dram_cycles),
                         busiest_slice_cycles(calibration, work->writes));
    double starting =
        fmax(calibration->block_warps * dispatch->warp_interval, dispatch->sm_interval);
    double sm = fmax(fmax(demand_bottleneck(&work->demand), sectors * sector.port),
                     work->blocks * starting);
    double alone = fmax(work->blocks * lone_cycles(calibration, length), sm) +
                   work->blocks * dispatch->latency;
    double factor = is_like_crowd ? calibration->correction : 1;
    return (BlockNeeds){.alone = factor * alone, .sm = factor * sm, .shared = factor * shared};
}

/* The blocks to replay together. One that is far longer than the rest stays out if it has gaps:
 * its windows would meet other neighbours than it really had. */
static int gather_crowd(Sample *sample, double typical_length, const SampledBlock **crowd)
{
    int count = 0;
    qsort(sample->chosen.items, sample->chosen.count, sizeof(SampledBlock), compare_indices);
    array_each (block, &sample->chosen)
        if (block->work.length <= OTHER_KIND * typical_length ||
            !recording_has_gaps(block->recording))
            crowd[count++] = block;
    return count;
}

static ReplayTimes replay_crowd(const Calibration *calibration, Replayer *replayer,
                                const Sample *sample, const SampledBlock *const *crowd, int count,
                                double copies)
{
    Heap *heap = sample->use.gpu->executor->heap;
    Recording **recordings = heap_allocate(heap, count * sizeof(Recording *));
    Writes writes = {0};
    for (int i = 0; i < count; i++) {
        recordings[i] = crowd[i]->recording;
        writes_add(&writes, crowd[i]->work.writes);
    }
    Replay replay = {
        .launch = sample->launch,
        .blocks = recordings,
        .block_count = count,
        .use = &sample->use,
        .copies = copies,
        .write_load = copies * write_load(calibration, &sample->use, writes),
    };
    ReplayTimes times = replay_blocks(replayer, &replay);
    heap_release(heap, recordings, count * sizeof(Recording *));
    return times;
}

/* The block scheduler starts only so many blocks in a cycle. */
static double fluid_cycles(const Sample *sample, const BlockNeeds *needs, int count, int sms,
                           double blocks)
{
    const Gpu *gpu = sample->use.gpu;
    double dispatching = (blocks - 1) / gpu->spec->dispatch.blocks_per_cycle;
    return fmax(waves_cycles(gpu->executor->heap, needs, count, sms, sample->places), dispatching);
}

/* Replays the chosen blocks together, and returns how long their stores took to drain. */
static double correct(Calibration *calibration, Replayer *replayer, Sample *sample)
{
    const GpuSpec *spec = calibration->spec;
    Heap *heap = sample->use.gpu->executor->heap;
    int most = sample->chosen.count, sms = replayer_sms(replayer);
    const SampledBlock **crowd = heap_allocate(heap, most * sizeof(SampledBlock *));
    BlockNeeds *needs = heap_allocate(heap, most * sizeof *needs);
    int count = gather_crowd(sample, calibration->typical.length, crowd);
    double blocks = (double)sample->block_count;
    double copies = sms == spec->sms ? 1 : blocks / ceil(blocks / spec->sms);

    ReplayTimes times = replay_crowd(calibration, replayer, sample, crowd, count, copies);
    if (!calibration->typical.cycles)
        calibration->typical = lone_time(spec, crowd[0], times);
    if (!calibration->longest.cycles)
        calibration->longest = calibration->typical;
    calibration->sector = times.sector;
    for (int i = 0; i < count; i++)
        calibration->corrected_length =
            fmax(calibration->corrected_length, OTHER_KIND * crowd[i]->work.length);
    for (int i = 0; i < count; i++) {
        needs[i] = needs_of(calibration, &crowd[i]->work);
        needs[i].shared *= copies;
    }
    calibration->correction = fmax(times.cycles - spec->dispatch.warm_up, 1) /
                              fluid_cycles(sample, needs, count, sms, (count - 1) * copies + 1);
    heap_release(heap, needs, most * sizeof *needs);
    heap_release(heap, crowd, most * sizeof(SampledBlock *));
    return times.drain;
}

/* A single chosen block is not timed twice: correct() fills in what is left at 0 here. */
static void time_alone(Calibration *calibration, Replayer *replayer, Sample *sample)
{
    qsort(sample->chosen.items, sample->chosen.count, sizeof(SampledBlock), compare_lengths);
    const SampledBlock *typical = &sample->chosen.items[sample->chosen.count / 2];
    const SampledBlock *longest = array_last(&sample->chosen);
    if (sample->longest.work.length > longest->work.length)
        longest = &sample->longest;
    calibration->typical.length = typical->work.length;
    if (sample->chosen.count > 1)
        calibration->typical = replay_alone(calibration, replayer, sample, typical);
    if (longest->work.length > sqrt(OTHER_KIND) * typical->work.length)
        calibration->longest = replay_alone(calibration, replayer, sample, longest);
}

/* The blocks of a wave wait for their pages together. */
static int64_t count_fault_rounds(const Sample *sample)
{
    int wave = MAXIMUM(sample->places * sample->use.gpu->spec->sms / sample->all.items->blocks, 1);
    int64_t rounds = 0;
    for (int first = 0; first < sample->all.count; first += wave) {
        int most = 0;
        for (int i = first; i < MINIMUM(first + wave, sample->all.count); i++)
            most = MAXIMUM(most, sample->all.items[i].fault_rounds);
        rounds += most;
    }
    return rounds;
}

LaunchEstimate extrapolate(Replayer *replayer, Sample *sample)
{
    const SharedUse *use = &sample->use;
    const GpuSpec *spec = use->gpu->spec;
    Heap *heap = use->gpu->executor->heap;
    assert(sample->chosen.count > 0);
    double sectors = 1;
    Writes writes = {.time = 1, .crowded = 1};
    array_each (work, &sample->all) {
        sectors += work->demand.of[DEMAND_SECTORS];
        writes_add(&writes, work->writes);
    }
    BusiestSlice slice = shared_use_of_busiest_slice(use);
    Calibration calibration = {
        .spec = spec,
        .block_warps = (int)DIVIDE_UP(dim3_volume(sample->launch->block), spec->warp_size),
        .dram_cycles = shared_use_of_dram(use) / sectors,
        .slice_cycles = slice.cycles / writes.crowded,
        .usual_slice_cycles = slice.cycles / writes.time,
        .slice_certainty = slice.certainty,
        .correction = 1,
    };
    time_alone(&calibration, replayer, sample);
    double drain = correct(&calibration, replayer, sample);

    int count = sample->all.count;
    BlockNeeds *needs = heap_allocate(heap, count * sizeof *needs);
    double sm_cycles = 0, shared_cycles = 0, blocks = (double)sample->block_count;
    for (int i = 0; i < count; i++) {
        needs[i] = needs_of(&calibration, &sample->all.items[i]);
        sm_cycles += needs[i].sm / spec->sms;
        shared_cycles += needs[i].shared;
    }
    double cycles = fluid_cycles(sample, needs, count, spec->sms, blocks);
    heap_release(heap, needs, count * sizeof *needs);
    double fixed = spec->dispatch.warm_up + drain;
    return (LaunchEstimate){
        .cycles = fmax(cycles + fixed, start_up_cycles(spec) + slice.cycles),
        .fixed = fixed,
        .busy = fmin(fmax(sm_cycles, shared_cycles), cycles),
        .room = fmin(blocks / (sample->places * spec->sms), 1),
        .link_until = use->link_until,
        .page_faults = use->page_faults,
        .fault_rounds = count_fault_rounds(sample),
    };
}
