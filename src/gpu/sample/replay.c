/* The copy is an ordinary timed GPU. Its instructions come from reruns, and its memory
 * hierarchy is told of the SMs that are left out: see Background in timing/hierarchy.h. */
#include "gpu/sample/replay.h"

/* With no more SMs than this, each has a large share of the caches, and they disturb each other. */
enum { FEW_SMS = 8 };
/* Between two replays: long enough for every queue to empty. */
enum { PAUSE_CYCLES = 1 << 24 };

struct Replayer {
    Feed feed; /* First, so that its functions can find the rest. */
    const GpuSpec *whole;
    GpuSpec spec;
    Executor executor; /* It executes nothing, but tells the GPU its program and its heap. */
    Background background;
    Gpu *gpu;

    const Replay *replay;
    Cycle last_issue, last_retirement;
    double skipped_cycles; /* That the gaps between windows would have taken. */
};

static ThreadBlock *start_block(Feed *feed, const Launch *launch, uint64_t index)
{
    return rerun_new(((Replayer *)feed)->replay->blocks[index], launch);
}

static void end_block(Feed *feed, ThreadBlock *block, Cycle now)
{
    ((Replayer *)feed)->last_retirement = now;
    rerun_free(block);
}

/* The cycles since the last issue count once for each instruction that this one stands for. */
static void execute(Feed *feed, Warp *warp, Effect *effect, Cycle now)
{
    Replayer *replayer = (Replayer *)feed;
    double weight = rerun_execute(warp, effect);
    replayer->skipped_cycles += (double)(now - replayer->last_issue) * (weight - 1);
    replayer->last_issue = now;
    replayer->background.traffic =
        &replayer->replay->use->traffic[replayer->gpu->costs.index_of_pc[effect->pc]];
}

static Cycle when_at_hand(void *context, Address address, int bytes, bool is_write, Cycle now)
{
    (void)address, (void)bytes;
    const Replayer *replayer = context;
    bool is_far = replayer->background.traffic->is_far;
    return now + (is_far ? replayer->replay->use->link_latency[is_write] : 0);
}

Replayer *replayer_new(const Gpu *gpu)
{
    Heap *heap = gpu->executor->heap;
    Replayer *replayer = heap_allocate(heap, sizeof *replayer);
    replayer->feed = (Feed){.start_block = start_block, .end_block = end_block, .execute = execute};
    replayer->whole = gpu->spec;
    memcpy(&replayer->spec, gpu->spec, sizeof replayer->spec);
    replayer->spec.sms = gpu->spec->sms > FEW_SMS ? 1 : gpu->spec->sms;
    replayer->executor.heap = heap;
    replayer->executor.program = gpu->executor->program;
    replayer->executor.spec = &replayer->spec;
    replayer->gpu = gpu_new(&replayer->executor);
    replayer->gpu->feed = &replayer->feed;
    replayer->gpu->hierarchy.background = &replayer->background;
    gpu_set_pager(replayer->gpu, when_at_hand, replayer);
    return replayer;
}

int replayer_sms(const Replayer *replayer)
{
    return replayer->spec.sms;
}

static SectorCost sector_cost(const Background *background, const SharedUse *use)
{
    double ticks = (double)MAXIMUM(background->sectors, 1) * TICKS_PER_CYCLE;
    return (SectorCost){.port = (double)background->port_time / ticks,
                        .cache = (double)background->cache_time / ticks / use->slice_count};
}

ReplayTimes replay_blocks(Replayer *replayer, const Replay *replay)
{
    Gpu *gpu = replayer->gpu;
    Cycle start = replayer->last_issue + PAUSE_CYCLES;
    replayer->replay = replay;
    replayer->last_issue = start;
    replayer->skipped_cycles = 0;
    replayer->background = (Background){.is_pooled = replayer->spec.sms < replayer->whole->sms,
                                        .copies = replay->copies,
                                        .write_load = replay->write_load};
    replayer->spec.dispatch.blocks_per_cycle =
        replayer->whole->dispatch.blocks_per_cycle / replay->copies;

    Run run = {.launch = *replay->launch};
    run.launch.grid = (Dim3){(uint32_t)replay->block_count, 1, 1};
    gpu_submit(gpu, &run, start);
    gpu_advance(gpu, NEVER, NULL, NULL);
    assert(run.end != NEVER && "a rerun cannot fault or wait for ever");

    run_release_counters(gpu->executor->heap, &run);
    gpu_empty_caches(gpu);
    replayer->last_issue = run.end;
    return (ReplayTimes){
        .cycles = (double)(replayer->last_retirement - start) + replayer->skipped_cycles,
        .drain = (double)(run.end - replayer->last_retirement),
        .sector = sector_cost(&replayer->background, replay->use),
    };
}
