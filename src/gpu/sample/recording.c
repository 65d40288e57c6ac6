/* Each warp has a list of its steps, and a list of their accesses. */
#include "gpu/sample/recording.h"

typedef struct RecordedStep {
    LaneMask lanes, executed;
    int pc;
    uint8_t window, access_count;
    bool diverged;
    bool waits; /* For the block's other warps, before its next step. */
} RecordedStep;

/* Most accesses differ only in where they begin, so they share their pattern of offsets. */
typedef struct RecordedAccess {
    Address first;
    int pattern; /* Where it begins in the recording's `offsets`. */
    uint8_t mode, space, bytes;
} RecordedAccess;

typedef struct WarpRecording {
    ARRAY(RecordedStep) steps;
    ARRAY(RecordedAccess) accesses;
    int window; /* The latest that it has reached, or NONE. */
    bool is_inside;
    int64_t edge; /* The position at which it next enters or leaves a window. */
} WarpRecording;

/* The gaps grow geometrically, so no warp lives to see more. */
enum { MAX_WINDOWS = 96 };
enum { PATTERN_BITS = 6 };

struct Recording {
    Heap *heap;
    int warp_size, warp_count, first_pc;
    int64_t origin, window, instructions;
    bool has_gaps;
    struct {
        double recorded, all;
    } work[MAX_WINDOWS];
    ARRAY(Address) offsets;
    int recent_patterns[1 << PATTERN_BITS]; /* By their hashes. */
    WarpRecording warps[];
};

static size_t recording_bytes(int warp_count)
{
    return sizeof(Recording) + warp_count * sizeof(WarpRecording);
}

Recording *recording_new(Executor *executor, const ThreadBlock *block, int64_t origin,
                         int64_t window)
{
    Recording *recording = heap_allocate(executor->heap, recording_bytes(block->warp_count));
    recording->heap = executor->heap;
    recording->warp_size = executor->spec->warp_size;
    recording->warp_count = block->warp_count;
    recording->first_pc = block->launch->kernel->first_pc;
    recording->origin = origin;
    recording->window = window;
    for (int i = 0; i < block->warp_count; i++) {
        recording->warps[i].window = NONE;
        recording->warps[i].edge = origin;
    }
    return recording;
}

void recording_free(Recording *recording)
{
    if (!recording)
        return;
    Heap *heap = recording->heap;
    for (int i = 0; i < recording->warp_count; i++) {
        heap_release_array(heap, &recording->warps[i].steps);
        heap_release_array(heap, &recording->warps[i].accesses);
    }
    heap_release_array(heap, &recording->offsets);
    heap_release(heap, recording, recording_bytes(recording->warp_count));
}

/* The first window meets cold caches, so it stands only for itself: no gap follows it. */
bool recording_wants(Recording *recording, const Warp *warp, int64_t position)
{
    WarpRecording *own = &recording->warps[warp->index];
    while (position >= own->edge) {
        own->is_inside = !own->is_inside;
        own->window += own->is_inside;
        assert(own->window < MAX_WINDOWS);
        if (own->is_inside)
            own->edge += recording->window;
        else if (own->window > 0)
            own->edge += (own->edge - recording->origin) / 2;
    }
    return own->is_inside;
}

static int find_pattern(Recording *recording, const Address *offsets)
{
    uint64_t sum = 0, hash = 0;
    for (int lane = 0; lane < recording->warp_size; lane++)
        hash += sum += offsets[lane];
    int *recent = &recording->recent_patterns[hash * HASH_MULTIPLIER >> (64 - PATTERN_BITS)];
    if (recording->offsets.count == 0 || memcmp(&recording->offsets.items[*recent], offsets,
                                                recording->warp_size * sizeof *offsets) != 0) {
        *recent = recording->offsets.count;
        for (int lane = 0; lane < recording->warp_size; lane++)
            heap_push(recording->heap, &recording->offsets, offsets[lane]);
    }
    return *recent;
}

static void add_access(Recording *recording, WarpRecording *own, const WarpAccess *access,
                       LaneMask lanes)
{
    Address first = lanes ? access->addresses[first_lane(lanes)] : 0;
    Address offsets[MAX_LANES] = {0};
    for (int lane = 0; lane < recording->warp_size; lane++)
        offsets[lane] = lanes >> lane & 1 ? access->addresses[lane] - first : 0;
    heap_push(recording->heap, &own->accesses,
              (RecordedAccess){.first = first,
                               .pattern = find_pattern(recording, offsets),
                               .mode = (uint8_t)access->mode,
                               .space = (uint8_t)access->space,
                               .bytes = (uint8_t)access->bytes});
}

void recording_add(Recording *recording, const Warp *warp, const Effect *effect)
{
    WarpRecording *own = &recording->warps[warp->index];
    assert(own->is_inside);
    recording->instructions++;
    heap_push(recording->heap, &own->steps,
              (RecordedStep){.lanes = effect->lanes,
                             .executed = effect->executed,
                             .pc = effect->pc,
                             .window = (uint8_t)own->window,
                             .access_count = (uint8_t)effect->access_count,
                             .diverged = effect->diverged});
    for (int i = 0; i < effect->access_count; i++)
        add_access(recording, own, &effect->accesses[i], effect->executed);
}

void recording_weigh(Recording *recording, const Warp *warp, double work)
{
    const WarpRecording *own = &recording->warps[warp->index];
    recording->has_gaps |= !own->is_inside;
    if (own->window == NONE)
        return;
    recording->work[own->window].all += work;
    recording->work[own->window].recorded += own->is_inside ? work : 0;
}

void recording_pass_barrier(Recording *recording, const Warp *warp, int64_t position)
{
    WarpRecording *own = &recording->warps[warp->index];
    if (recording_wants(recording, warp, position) && own->steps.count)
        array_last(&own->steps)->waits = true;
}

int64_t recording_instructions(const Recording *recording)
{
    return recording->instructions;
}

bool recording_has_gaps(const Recording *recording)
{
    return recording->has_gaps;
}

typedef struct WarpRerun {
    Path path;
    int step, access; /* How far it has read each list. */
} WarpRerun;

typedef struct Rerun {
    ThreadBlock block; /* First, so that a warp's block leads here. */
    const Recording *recording;
    int running_warps;
    WarpRerun warps[];
} Rerun;

static size_t rerun_bytes(int warp_count)
{
    return sizeof(Rerun) + warp_count * sizeof(WarpRerun);
}

ThreadBlock *rerun_new(const Recording *recording, const Launch *launch)
{
    int count = recording->warp_count;
    Rerun *rerun = heap_allocate(recording->heap, rerun_bytes(count));
    rerun->recording = recording;
    rerun->running_warps = rerun->block.warp_count = count;
    rerun->block.launch = launch;
    rerun->block.warps = heap_allocate(recording->heap, count * sizeof(Warp));
    for (int i = 0; i < count; i++) {
        const WarpRecording *recorded = &recording->warps[i];
        Warp *warp = &rerun->block.warps[i];
        warp->block = &rerun->block;
        warp->index = i;
        warp->paths.items = &rerun->warps[i].path;
        warp->paths.count = 1;
        warp->paths.items->pc =
            recorded->steps.count ? recorded->steps.items[0].pc : recording->first_pc;
    }
    return &rerun->block;
}

void rerun_free(ThreadBlock *block)
{
    Heap *heap = ((Rerun *)block)->recording->heap;
    heap_release(heap, block->warps, block->warp_count * sizeof(Warp));
    heap_release(heap, block, rerun_bytes(block->warp_count));
}

static void play_access(const Recording *recording, const RecordedAccess *recorded,
                        WarpAccess *access)
{
    const Address *offsets = &recording->offsets.items[recorded->pattern];
    access->mode = recorded->mode;
    access->space = recorded->space;
    access->bytes = recorded->bytes;
    for (int lane = 0; lane < recording->warp_size; lane++)
        access->addresses[lane] = recorded->first + offsets[lane];
}

/* The last warp to wait or end lets those that wait go on. */
static void stop_warp(Rerun *rerun, Effect *effect)
{
    if (--rerun->running_warps > 0)
        return;
    for (int i = 0; i < rerun->block.warp_count; i++) {
        rerun->running_warps += rerun->warps[i].path.state == PATH_AT_BARRIER;
        rerun->warps[i].path.state = PATH_RUNS;
    }
    effect->released_barrier = rerun->running_warps > 0;
}

double rerun_execute(Warp *warp, Effect *effect)
{
    Rerun *rerun = (Rerun *)warp->block;
    const Recording *recording = rerun->recording;
    const WarpRecording *recorded = &recording->warps[warp->index];
    WarpRerun *own = &rerun->warps[warp->index];
    /* A warp that ended before the first window issues one instruction, for no lanes. */
    RecordedStep step = recorded->steps.count ? recorded->steps.items[own->step++]
                                              : (RecordedStep){.pc = recording->first_pc};
    effect->pc = step.pc;
    effect->lanes = step.lanes;
    effect->executed = step.executed;
    effect->diverged = step.diverged;
    effect->released_barrier = false;
    effect->access_count = step.access_count;
    for (int i = 0; i < step.access_count; i++)
        play_access(recording, &recorded->accesses.items[own->access++], &effect->accesses[i]);

    if (own->step == recorded->steps.count) {
        warp->paths.count = 0;
        stop_warp(rerun, effect);
    } else {
        own->path.pc = recorded->steps.items[own->step].pc;
        own->path.state = step.waits ? PATH_AT_BARRIER : PATH_RUNS;
        if (step.waits)
            stop_warp(rerun, effect);
    }
    double seen = recording->work[step.window].recorded;
    return seen > 0 ? recording->work[step.window].all / seen : 1;
}
