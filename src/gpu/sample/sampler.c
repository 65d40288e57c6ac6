/* Counting every instruction would double the fast driver's work. So the sampler counts pieces of
 * straight code, and looks at the addresses in a piece only now and then. */
#include "gpu/sample/sampler.h"

#include "gpu/execute/meter.h"
#include "gpu/execute/state.h"
#include "gpu/sample/sample.h"

enum {
    /* One SM's blocks are recorded, for about a wave in each of this many parts of the grid. */
    STRETCHES = 4,
    /* Past this many waves, neighbouring blocks are counted together. */
    MAX_WAVES = 32,
    /* A piece is looked at closely about once in this many times. */
    PROBE_INTERVAL = 128,

    /* Timing is some 20 times slower than running. So a program may replay so many instructions,
     * and one more for each hundred that it runs. When that is spent, its windows are short. */
    ALLOWANCE = 3000000,
    RUN_PER_REPLAYED = 100,
    SHORTEST_WINDOW = 512,
    LONGEST_WINDOW = 65536,
    /* A launch has some 8 windows, and should leave most of the allowance to later ones. */
    WINDOWS_PER_ALLOWANCE = 20,
};

struct Estimator {
    Gpu *gpu;
    Replayer *replayer;
    int64_t allowance;
    uint32_t wave; /* The latest to have begun. */
    RecentLine *recent;
};

/* What is known of an instruction, and of the piece that begins with it. */
typedef struct SampleGauge {
    Demand own, piece;
    int piece_instructions; /* 0 when `piece` must be added up again. */
    int probes, until_probe;
    bool is_known;
    CodeHabit habit;
} SampleGauge;

typedef struct WarpWatch {
    int64_t position;  /* In instructions. A barrier moves all warps on to the furthest. */
    double length;     /* Likewise, in latencies. */
    int64_t stalls_at; /* The position up to which it runs on past its last page fault. */
    WarpAge age;
} WarpWatch;

typedef struct BlockWatch {
    SampledBlock block;
    uint32_t wave;
    bool is_chosen;
    uint32_t barriers;
    WarpWatch warps[];
} BlockWatch;

struct Sampler {
    Meter meter; /* First, so that its functions can find the rest. */
    Estimator *estimator;
    Executor *executor;
    const Costs *costs;
    Sample sample;
    uint64_t begun, wave_blocks, blocks_per_entry;
    SampleGauge *gauges; /* In the order of the costs. */
    uint64_t random;
    int64_t window;
    int64_t unusual_position; /* A block that gets further is recorded from there on. */

    /* Of the piece that is running. */
    BlockWatch *watch;
    Demand probed;
    bool is_recording, has_faulted;
};

Estimator *estimator_new(Gpu *gpu)
{
    Estimator *estimator = heap_allocate(gpu->executor->heap, sizeof *estimator);
    gpu_prepare_costs(gpu);
    estimator->gpu = gpu;
    estimator->replayer = replayer_new(gpu);
    estimator->recent = recent_lines_new(gpu->executor->heap);
    estimator->allowance = ALLOWANCE;
    return estimator;
}

/* Blocks are dealt out to the SMs in rows, one to each. */
static uint64_t row_count(const Sampler *sampler)
{
    return DIVIDE_UP(sampler->sample.block_count, (uint64_t)sampler->executor->spec->sms);
}

static bool is_in_stretch(const Sampler *sampler, uint64_t row)
{
    uint64_t rows = row_count(sampler), length = (uint64_t)sampler->sample.places;
    if (rows <= STRETCHES * length)
        return true;
    uint64_t part = rows / STRETCHES;
    return row / part < STRETCHES && row % part - (part - length) / 2 < length;
}

/* The first and last blocks are often unlike the others, so the SM is one in the middle. */
static bool is_chosen(const Sampler *sampler, uint64_t index)
{
    uint64_t sms = (uint64_t)sampler->executor->spec->sms, row = index / sms;
    uint64_t width = MINIMUM(sms, sampler->sample.block_count - row * sms);
    bool is_whole = (uint64_t)replayer_sms(sampler->estimator->replayer) == sms;
    return (is_whole || index % sms == width / 2) && is_in_stretch(sampler, row);
}

static size_t watch_bytes(const ThreadBlock *block)
{
    return sizeof(BlockWatch) + block->warp_count * sizeof(WarpWatch);
}

static BlockWatch *begin_block(Sampler *sampler, ThreadBlock *block)
{
    BlockWatch *watch = heap_allocate(sampler->executor->heap, watch_bytes(block));
    watch->barriers = block->core->barriers;
    watch->block.index = sampler->begun++;
    if (watch->block.index % sampler->wave_blocks == 0)
        sampler->estimator->wave = sampler->estimator->wave % LAST_WAVE + 1;
    watch->wave = sampler->estimator->wave;
    watch->block.work.blocks = 1;
    watch->is_chosen = is_chosen(sampler, watch->block.index);
    if (watch->is_chosen)
        watch->block.recording = recording_new(sampler->executor, block, 0, sampler->window);
    return block->core->meter_data = watch;
}

static WarpWatch furthest_warp(const BlockWatch *watch, const ThreadBlock *block)
{
    WarpWatch furthest = {0};
    for (int i = 0; i < block->warp_count; i++) {
        furthest.position = MAXIMUM(furthest.position, watch->warps[i].position);
        furthest.length = MAXIMUM(furthest.length, watch->warps[i].length);
    }
    return furthest;
}

static void pass_barrier(BlockWatch *watch, const ThreadBlock *block)
{
    WarpWatch furthest = furthest_warp(watch, block);
    watch->barriers = block->core->barriers;
    for (int i = 0; i < block->warp_count; i++) {
        watch->warps[i].position = furthest.position;
        watch->warps[i].length = furthest.length;
        if (watch->block.recording)
            recording_pass_barrier(watch->block.recording, &block->warps[i], furthest.position);
    }
}

/* A block that was recorded only for its last few steps says little. */
static void keep_recording(Sampler *sampler, const BlockWatch *watch)
{
    Sample *sample = &sampler->sample;
    const SampledBlock *block = &watch->block;
    sampler->estimator->allowance -= recording_instructions(block->recording);
    if (watch->is_chosen) {
        heap_push(sampler->executor->heap, &sample->chosen, *block);
    } else if (block->work.length > sample->longest.work.length &&
               block->recorded_length > block->work.length / 4) {
        recording_free(sample->longest.recording);
        sample->longest = *block;
    } else {
        recording_free(block->recording);
    }
}

static void end_block(Sampler *sampler, BlockWatch *watch, const ThreadBlock *block)
{
    WarpWatch furthest = furthest_warp(watch, block);
    BlockWork *work = &watch->block.work;
    work->length = furthest.length;
    watch->block.recorded_length += furthest.length;
    if (watch->block.recording) {
        sampler->unusual_position = MAXIMUM(sampler->unusual_position, furthest.position * 3 / 2);
        keep_recording(sampler, watch);
    }
    BlockWork *entry = &sampler->sample.all.items[watch->block.index / sampler->blocks_per_entry];
    demand_add(&entry->demand, &work->demand);
    writes_add(&entry->writes, work->writes);
    entry->length += work->length;
    entry->fault_rounds = MAXIMUM(entry->fault_rounds, work->fault_rounds);
    entry->blocks++;
    heap_release(sampler->executor->heap, watch, watch_bytes(block));
}

static SampleGauge *known_gauge(const Sampler *sampler, int index)
{
    SampleGauge *gauge = &sampler->gauges[index];
    if (!gauge->is_known)
        gauge->own = demand_of_cost(sampler->executor->spec, &sampler->costs->list.items[index]);
    gauge->is_known = true;
    return gauge;
}

/* An instruction's demand is a moving average, so that it follows the data from block to block. */
static void probe_instruction(Meter *meter, const Warp *warp, const Effect *effect)
{
    Sampler *sampler = (Sampler *)meter;
    int index = sampler->costs->index_of_pc[effect->pc];
    const Cost *cost = &sampler->costs->list.items[index];
    SampleGauge *gauge = &sampler->gauges[index];
    if (sampler->is_recording)
        recording_add(sampler->watch->block.recording, warp, effect);
    if (cost->kind != COST_ACCESS) {
        demand_add(&sampler->probed, &known_gauge(sampler, index)->own);
        return;
    }
    Demand demand = demand_of_access(sampler->executor, cost, effect);
    demand_add(&sampler->probed, &demand);
    for (int kind = 0; kind < DEMAND_COUNT; kind++)
        gauge->own.of[kind] += (demand.of[kind] - gauge->own.of[kind]) / (gauge->is_known ? 4 : 1);
    gauge->is_known = true;
}

/* The intervals vary, since a fixed one could fall in step with a loop. */
static void plan_probe(Sampler *sampler, SampleGauge *gauge)
{
    gauge->probes = MINIMUM(gauge->probes + 1, PROBE_INTERVAL);
    gauge->piece_instructions = 0;
    sampler->random = sampler->random * HASH_MULTIPLIER + 1;
    gauge->until_probe = (int)((sampler->random >> 32) * (uint64_t)(2 * gauge->probes) >> 32);
}

static const Demand *demand_of_piece(const Sampler *sampler, int index, int instructions)
{
    SampleGauge *gauge = &sampler->gauges[index];
    if (gauge->piece_instructions != instructions) {
        gauge->piece_instructions = instructions;
        gauge->piece = (Demand){0};
        for (int i = 0; i < instructions; i++)
            demand_add(&gauge->piece, &known_gauge(sampler, index + i)->own);
    }
    return &gauge->piece;
}

static bool should_record(Sampler *sampler, BlockWatch *watch, const Warp *warp)
{
    const WarpWatch *own = &watch->warps[warp->index];
    SampledBlock *block = &watch->block;
    if (!block->recording && own->position > sampler->unusual_position) {
        block->recording =
            recording_new(sampler->executor, warp->block, own->position, sampler->window);
        block->recorded_length = -own->length;
        /* Other blocks may be under way beside it, and just as long. */
        sampler->unusual_position = own->position * 4;
    }
    return block->recording && recording_wants(block->recording, warp, own->position);
}

static void touch(Meter *meter, const Op *op, const Address *addresses, int count, int bytes)
{
    Sampler *sampler = (Sampler *)meter;
    SharedUse *use = &sampler->sample.use;
    int64_t page_faults = use->page_faults;
    shared_use_add(use, op->instruction, op->mode, addresses, count, bytes);
    sampler->has_faulted |= use->page_faults != page_faults;
}

static void choose_to_warm(Sampler *sampler, CodeHabit *habit, WarpAge *age)
{
    SharedUse *use = &sampler->sample.use;
    const BlockWatch *watch = sampler->watch;
    bool is_recorded = watch->block.recording;
    sampler->meter.touch = !is_recorded && shared_use_skips_piece(use, habit, age) ? NULL : touch;
    if (sampler->meter.touch)
        shared_use_begin_piece(
            use, (Accessor){
                     .wave = watch->wave, .age = age, .habit = habit, .is_recorded = is_recorded});
}

/* An out-of-order core runs on past a fault, so those in one window are answered together. */
static void count_fault(const Sampler *sampler, WarpWatch *own)
{
    if (own->position < own->stalls_at)
        return;
    sampler->watch->block.work.fault_rounds++;
    own->stalls_at = own->position + sampler->executor->spec->reorder_window;
}

static bool run_piece(Meter *meter, Warp *warp, Turn *turn)
{
    Sampler *sampler = (Sampler *)meter;
    Executor *executor = sampler->executor;
    ThreadBlock *block = warp->block;
    BlockWatch *watch = sampler->watch =
        block->core->meter_data ? block->core->meter_data : begin_block(sampler, block);
    int index = sampler->costs->index_of_pc[warp->paths.items[0].pc];
    int64_t before = executor->instructions;
    const Demand *demand = &sampler->probed;
    CodeHabit *habit = &sampler->gauges[index].habit;
    choose_to_warm(sampler, habit, &watch->warps[warp->index].age);
    sampler->has_faulted = false;
    sampler->is_recording = should_record(sampler, watch, warp);
    if (sampler->is_recording || sampler->gauges[index].until_probe-- == 0) {
        plan_probe(sampler, &sampler->gauges[index]);
        sampler->probed = (Demand){0};
        if (!warp_step_piece(executor, warp, turn))
            return false;
    } else {
        if (!warp_run_piece(executor, warp, turn))
            return false;
        demand = demand_of_piece(sampler, index, (int)(executor->instructions - before));
    }
    if (meter->touch)
        shared_use_end_piece(&sampler->sample.use);
    writes_add(&watch->block.work.writes, habit->writes);
    demand_add(&watch->block.work.demand, demand);
    if (sampler->has_faulted)
        count_fault(sampler, &watch->warps[warp->index]);
    watch->warps[warp->index].position += executor->instructions - before;
    watch->warps[warp->index].length += demand->of[DEMAND_LATENCY];
    if (watch->block.recording)
        recording_weigh(watch->block.recording, warp, demand->of[DEMAND_LATENCY]);
    if (watch->barriers != block->core->barriers)
        pass_barrier(watch, block);
    if (block->core->unparked_warps == 0)
        end_block(sampler, watch, block);
    return true;
}

static int64_t window_for(const Sampler *sampler, int block_warps)
{
    int64_t rows =
        (int64_t)MINIMUM(row_count(sampler), (uint64_t)STRETCHES * sampler->sample.places);
    int64_t blocks = MINIMUM(rows * replayer_sms(sampler->estimator->replayer),
                             (int64_t)sampler->sample.block_count);
    int64_t window = sampler->estimator->allowance / (blocks * block_warps * WINDOWS_PER_ALLOWANCE);
    /* A few warps need longer to fill their caches. */
    int64_t shortest = MAXIMUM(SHORTEST_WINDOW, 8 * SHORTEST_WINDOW / (blocks * block_warps));
    return CLAMP(window, shortest, LONGEST_WINDOW);
}

Sampler *sampler_new(Estimator *estimator, const Launch *launch, uint64_t block_count)
{
    Gpu *gpu = estimator->gpu;
    Heap *heap = gpu->executor->heap;
    const Function *kernel = launch->kernel;
    Occupancy occupancy =
        occupancy_of(gpu->spec, (int)dim3_volume(launch->block), kernel->thread_registers,
                     kernel->shared_bytes + launch->dynamic_shared_bytes);
    Sampler *sampler = heap_allocate(heap, sizeof *sampler);
    sampler->meter = (Meter){.run_piece = run_piece, .step = probe_instruction};
    sampler->estimator = estimator;
    sampler->executor = gpu->executor;
    sampler->costs = &gpu->costs;
    sampler->gauges = heap_allocate(heap, gpu->costs.list.count * sizeof(SampleGauge));
    sampler->unusual_position = SHORTEST_WINDOW / 2;

    Sample *sample = &sampler->sample;
    sample->launch = launch;
    sample->block_count = block_count;
    sample->places = occupancy.blocks_per_sm;
    sampler->wave_blocks = MINIMUM((uint64_t)sample->places * gpu->spec->sms, block_count);
    shared_use_set_up(&sample->use, gpu, estimator->recent,
                      (int)sampler->wave_blocks * occupancy.block_warps);
    sampler->blocks_per_entry = DIVIDE_UP(block_count, MAX_WAVES * sampler->wave_blocks);
    sample->all.count = sample->all.capacity =
        (int)DIVIDE_UP(sample->block_count, sampler->blocks_per_entry);
    sample->all.items = heap_allocate(heap, sample->all.count * sizeof(BlockWork));
    sampler->window = window_for(sampler, occupancy.block_warps);
    return sampler;
}

Meter *sampler_meter(Sampler *sampler)
{
    return &sampler->meter;
}

LaunchEstimate sampler_finish(Sampler *sampler, int64_t instructions)
{
    Heap *heap = sampler->executor->heap;
    Estimator *estimator = sampler->estimator;
    Sample *sample = &sampler->sample;
    LaunchEstimate estimate = extrapolate(estimator->replayer, sample);
    estimator->allowance =
        CLAMP(estimator->allowance + instructions / RUN_PER_REPLAYED, 0, ALLOWANCE);

    array_each (block, &sample->chosen)
        recording_free(block->recording);
    recording_free(sample->longest.recording);
    heap_release_array(heap, &sample->chosen);
    heap_release_array(heap, &sample->all);
    shared_use_release(&sample->use);
    heap_release(heap, sampler->gauges, sampler->costs->list.count * sizeof(SampleGauge));
    heap_release(heap, sampler, sizeof *sampler);
    return estimate;
}
