/* The load/store unit. It sorts a warp's lanes into passes (shared and constant memory) or sectors
 * (all that goes through the caches), books those, and counts them. */
#include "gpu/timing/load_store.h"

#include "gpu/timing/recorder.h"
#include "gpu/timing/request.h"
#include "memory/bounds.h"

/* Each warp's local memory has a region of its own, far above every allocation. */
#define LOCAL_MEMORY (UINT64_C(1) << 46)
enum { LOCAL_REGION_BITS = 26 };

/* An access holds a place in its scheduler's queue until the memory has taken all of it. */
static void hold_place(Issue *issue, Cycle until)
{
    WarpScheduler *scheduler = issue->scheduler;
    Cycle *opens = &scheduler->opens[issue->cost->unit];
    ring_take(&scheduler->memory_queue, until);
    *opens = MAXIMUM(*opens, ring_opens(&scheduler->memory_queue));
}

/* Returns the cycle of the first pass. */
static Cycle book_passes(Issue *issue, Queue *queue, const PassSpec *memory, int count, Tick each)
{
    Cycle begin = issue->now + cycles_of(queue_join(queue, issue->now, count * each));
    begin = MAXIMUM(begin, issue->start);
    Cycle further = MAXIMUM((count - 1) * memory->pass_latency, cycles_of((count - 1) * each));
    issue->result.until = begin + memory->latency + further;
    issue->result.reason = STALL_SHARED;
    hold_place(issue, queue_opens(queue));
    /* The memory lies half of its latency away. */
    return begin + (memory->latency - 1) / 2;
}

static void count_shared(Counters *counters, const Request *request, const Passes *passes)
{
    if (request->kind == ACCESS_ATOMIC) {
        counters->atomic_requests++;
        counters->atomic_passes += passes->count;
        counters->shared_atomic_requests++;
        counters->shared_atomic_wavefronts += passes->count;
        counters->shared_atomic_ideal_wavefronts += passes->ideal;
        return;
    }
    bool is_load = request->kind == ACCESS_LOAD;
    ++*(is_load ? &counters->shared_load_requests : &counters->shared_store_requests);
    *(is_load ? &counters->shared_load_wavefronts : &counters->shared_store_wavefronts) +=
        passes->count;
    counters->shared_bank_conflicts += passes->count - passes->ideal;
    counters->shared_lanes += lane_count(request->lanes);
}

static void book_shared(const Gpu *gpu, Issue *issue, const Request *request)
{
    const GpuSpec *spec = gpu->spec;
    Passes passes;
    shared_passes(spec, request, &passes);
    count_shared(issue->counters, request, &passes);
    Tick each = (Tick)spec->shared.pass_cycles * TICKS_PER_CYCLE;
    if (request->kind == ACCESS_ATOMIC)
        each = ticks_of(request->is_float ? spec->atomic.shared_float_cycles
                                          : spec->atomic.shared_cycles);
    Cycle first = book_passes(issue, &issue->sm->banks, &spec->shared, passes.count, each);
    if (issue->trace)
        record_passes(gpu, issue, &passes, first, (int)cycles_of(each));
}

/* The lines that the SM's constant cache lacks hold up the request, and all behind it. */
static void fetch_constants(const Gpu *gpu, Issue *issue, const Request *request)
{
    uint64_t last = 0;
    int misses = 0;
    each_lane (lane, request->lanes) {
        uint64_t number = request->addresses[lane] / CONSTANT_LINE_BYTES;
        if (number == last)
            continue;
        Line evicted;
        Line *line =
            cache_use(&issue->sm->constant_cache, gpu->executor->heap, last = number, &evicted);
        misses += !line->valid;
        line->valid = 1;
    }
    queue_join(&issue->sm->constant, issue->now,
               ticks_of(misses * gpu->spec->constant_cache.miss_cycles));
}

static void book_constant(const Gpu *gpu, Issue *issue, const Request *request)
{
    const PassSpec *memory = &gpu->spec->constant;
    Passes passes;
    constant_passes(request, &passes);
    if (issue->access->space == SPACE_CONSTANT) {
        issue->counters->constant_requests++;
        issue->counters->constant_passes += passes.count;
    }
    Cycle first = issue->now;
    if (issue->cost->unit == UNIT_LOAD_STORE && gpu->spec->constant_cache.bytes)
        fetch_constants(gpu, issue, request);
    if (issue->cost->unit == UNIT_LOAD_STORE)
        first = book_passes(issue, &issue->sm->constant, memory, passes.count,
                            ticks_of(memory->pass_cycles));
    if (issue->trace)
        record_passes(gpu, issue, &passes, first, memory->pass_cycles);
}

/* A shuffle crosses the same wires between lanes as a pass of shared memory does. */
void book_shuffle(Gpu *gpu, Issue *issue)
{
    const GpuSpec *spec = gpu->spec;
    PassSpec crossbar = {.latency = spec->shuffle_latency, .pass_latency = 1};
    book_passes(issue, &issue->sm->banks, &crossbar, issue->cost->result_count,
                ticks_of(spec->shared.pass_cycles));
}

/* Local memory interleaves the lanes' words, so lanes at the same offset are neighbours. */
static void place_local(const Gpu *gpu, const Issue *issue, Request *request, Address *placed)
{
    const GpuSpec *spec = gpu->spec;
    uint64_t warp = issue->sm->index * spec->max_warps_per_sm + (issue->slot - issue->sm->slots);
    Address region = LOCAL_MEMORY + (warp << LOCAL_REGION_BITS);
    uint32_t width = MAXIMUM(request->bytes, BANK_BYTES);
    each_lane (lane, request->lanes) {
        uint32_t offset = (uint32_t)request->addresses[lane], within = offset & (width - 1);
        placed[lane] =
            region + (uint64_t)(offset - within) * spec->warp_size + lane * width + within;
    }
    request->addresses = placed;
}

static void count_sectors(const Issue *issue, AccessKind kind, const Sectors *sectors, int ideal)
{
    Counters *counters = issue->counters;
    if (kind == ACCESS_ATOMIC) {
        counters->atomic_requests++;
        counters->global_atomic_requests++;
        counters->global_atomic_sectors += sectors->count;
        counters->global_atomic_ideal_sectors += ideal;
        counters->global_atomic_bytes += sectors->bytes;
    } else if (kind == ACCESS_TEXTURE) {
        counters->texture_requests++;
        counters->texture_sectors += sectors->count;
    } else if (issue->access->space == SPACE_LOCAL) {
        *(kind == ACCESS_LOAD ? &counters->local_load_sectors : &counters->local_store_sectors) +=
            sectors->count;
    } else if (kind == ACCESS_LOAD) {
        counters->global_load_requests++;
        counters->global_load_sectors += sectors->count;
        counters->global_load_ideal_sectors += ideal;
        counters->global_load_bytes += sectors->bytes;
    } else {
        counters->global_store_requests++;
        counters->global_store_sectors += sectors->count;
        counters->global_store_ideal_sectors += ideal;
        counters->global_store_bytes += sectors->bytes;
    }
}

static int line_count(const Gpu *gpu, const Sectors *sectors)
{
    int count = 1;
    for (int i = 1; i < sectors->count; i++)
        count += (sectors->list[i].address ^ sectors->list[i - 1].address) >>
                     gpu->hierarchy.line_shift !=
                 0;
    return count;
}

/* L1 looks up one line a cycle in each bank of its tags. Folding the upper bits in spreads regular
 * strides evenly over the banks, but scattered lines collide. */
static int tag_passes(const Gpu *gpu, const Sectors *sectors)
{
    uint8_t lines_in[MAX_LANES] = {0};
    uint64_t last = 0;
    int most = 0;
    for (int i = 0; i < sectors->count && gpu->spec->tag_banks; i++) {
        uint64_t line = sectors->list[i].address >> gpu->hierarchy.line_shift, folded = line;
        if (line == last)
            continue;
        for (int shift = 16; shift >= 2; shift /= 2)
            folded ^= folded >> shift;
        int count = ++lines_in[(uint32_t)folded % (uint32_t)gpu->spec->tag_banks];
        most = MAXIMUM(most, count);
        last = line;
    }
    return most;
}

/* Where L1 and shared memory are one, a global access goes through the same banks, and a load can
 * have the same conflicts. Returns when its last pass begins. */
static Cycle pass_banks(const Gpu *gpu, const Issue *issue, const Request *request,
                        const Sectors *sectors)
{
    const GpuSpec *spec = gpu->spec;
    int row_bytes = spec->banks * BANK_BYTES;
    Address span =
        sectors->list[sectors->count - 1].address + spec->sector_bytes - sectors->list[0].address;
    Passes passes;
    passes.count = 0;
    if (request->kind == ACCESS_TEXTURE)
        passes.count = line_count(gpu, sectors);
    else if (request->kind == ACCESS_LOAD && !request->is_volatile && span > (Address)row_bytes &&
             span != (Address)sectors->bytes)
        shared_passes(spec, request, &passes);
    else
        while (passes.count * row_bytes < sectors->bytes)
            passes.count++;
    if (request->kind == ACCESS_LOAD && passes.count < sectors->count &&
        span > (Address)row_bytes) {
        int lookups = tag_passes(gpu, sectors);
        passes.count = MAXIMUM(passes.count, lookups);
    }
    Tick work = (Tick)passes.count * spec->shared.pass_cycles * TICKS_PER_CYCLE;
    queue_join(&issue->sm->banks, issue->now, MAXIMUM(work, ticks_of(spec->request_cycles)));
    return queue_opens(&issue->sm->banks) - 1;
}

/* When a line's journey can begin: managed memory may have to migrate first. */
static Cycle departure(const Gpu *gpu, const Issue *issue, AccessKind kind, const Sector *first,
                       int count)
{
    if (!gpu->pager || issue->access->space == SPACE_LOCAL)
        return issue->start;
    Cycle present = gpu->pager(gpu->pager_context, first->address, count * gpu->spec->sector_bytes,
                               kind == ACCESS_STORE || kind == ACCESS_ATOMIC, issue->now);
    return MAXIMUM(issue->start, present);
}

static void book_lines(Gpu *gpu, Issue *issue, const Request *request, const Sectors *sectors,
                       const Passes *turns)
{
    Journey journey;
    journey.kind = request->kind;
    journey.skips_private = request->is_volatile;
    journey.is_local = issue->access->space == SPACE_LOCAL;
    journey.atomic_time = 0;
    journey.now = issue->now;
    journey.counters = issue->counters;
    if (gpu->spec->caches[0].holds_shared) {
        Cycle last_pass = pass_banks(gpu, issue, request, sectors);
        issue->start = MAXIMUM(issue->start, last_pass);
    }
    Cycle leaves = 0, done = 0;
    const Sector *end = sectors->list + sectors->count;
    for (const Sector *first = sectors->list; first < end;) {
        int count = plan_line(&gpu->hierarchy, request, turns, first, end, &journey);
        journey.wait =
            (departure(gpu, issue, journey.kind, first, count) - issue->now) * TICKS_PER_CYCLE;
        hierarchy_travel(&gpu->hierarchy, &issue->sm->port, &journey);
        leaves = MAXIMUM(leaves, journey.leaves);
        done = MAXIMUM(done, journey.done);
        if (issue->trace)
            record_sectors(gpu, issue, &journey, first, count);
        first += count;
    }
    hold_place(issue, leaves);
    if (leaves > issue->slot->drain.until)
        issue->slot->drain =
            (Wait){.until = leaves, .reason = STALL_MEMORY_BUSY, .cause = issue->result.cause};
    /* The texture unit filters what the cache gives it. */
    issue->result.until = done + (journey.kind == ACCESS_TEXTURE ? issue->cost->latency : 0);
    issue->result.reason = STALL_MEMORY;
}

/* Global, local and texture memory: all that goes through the caches. */
static void book_sectors(Gpu *gpu, Issue *issue, Request *request)
{
    Address placed[MAX_LANES];
    Sectors sectors;
    Passes passes, *turns = NULL;
    if (issue->access->space == SPACE_LOCAL)
        place_local(gpu, issue, request, placed);
    coalesce(gpu->spec, request, &sectors);
    int ideal = (sectors.bytes + gpu->spec->sector_bytes - 1) >> gpu->hierarchy.sector_shift;
    count_sectors(issue, request->kind, &sectors, ideal);
    if (request->kind == ACCESS_ATOMIC) {
        atomic_passes(request, turns = &passes);
        issue->counters->atomic_passes += passes.count;
        issue->counters->global_atomic_passes += passes.count;
    }
    book_lines(gpu, issue, request, &sectors, turns);
    if (issue->trace)
        record_access(gpu, issue, sectors.count, ideal, turns);
}

static void book_request(Gpu *gpu, Issue *issue, const Instruction *instruction)
{
    const WarpAccess *access = issue->access;
    Request request = request_of(gpu->spec, instruction, access, issue->effect.executed);
    if (access->space == SPACE_SHARED)
        book_shared(gpu, issue, &request);
    else if (access->space == SPACE_CONSTANT || access->space == SPACE_PARAMETER)
        book_constant(gpu, issue, &request);
    else
        book_sectors(gpu, issue, &request);
    if (request.kind == ACCESS_STORE && issue->scheduler->window)
        issue->result.until = MAXIMUM(issue->now + 1, issue->scheduler->opens[UNIT_LOAD_STORE]);
}

static LaneMask lanes_in(Space space, const WarpAccess *access, LaneMask lanes)
{
    LaneMask found = 0;
    each_lane (lane, lanes)
        found |= (LaneMask)(space_of(access->addresses[lane]) == space) << lane;
    return found;
}

/* The lanes of a generic access may point into different memories, and each memory serves its own.
 * The trace has room for one request, and gets that of the first lane. */
static void book_each_memory(Gpu *gpu, Issue *issue, const Instruction *instruction)
{
    const WarpAccess *whole = issue->access;
    LaneMask executed = issue->effect.executed;
    Trace *trace = issue->trace;
    Wait longest = {0};
    WarpAccess part = *whole;
    issue->access = &part;
    for (LaneMask left = executed; left; left &= ~issue->effect.executed) {
        part.space = space_of(whole->addresses[first_lane(left)]);
        issue->effect.executed = lanes_in(part.space, whole, left);
        book_request(gpu, issue, instruction);
        longest = issue->result.until > longest.until ? issue->result : longest;
        issue->trace = NULL;
    }
    issue->access = whole;
    issue->effect.executed = executed;
    issue->trace = trace;
    issue->result = longest;
}

static bool spans_memories(const Issue *issue, const Instruction *instruction)
{
    const WarpAccess *access = issue->access;
    LaneMask lanes = issue->effect.executed;
    ptrdiff_t index = access - issue->effect.accesses;
    return instruction->accesses[index].space == SPACE_GENERIC &&
           !opcode_has(instruction->op, OPCODE_SAMPLES) &&
           lanes_in(access->space, access, lanes) != lanes;
}

void book_access(Gpu *gpu, Issue *issue)
{
    const Effect *effect = &issue->effect;
    const Instruction *instruction = &gpu->executor->program->code.items[effect->pc];
    /* With its lanes all off, it still takes a turn. */
    if (!effect->executed) {
        if (instruction->space == SPACE_SHARED)
            book_passes(issue, &issue->sm->banks, &gpu->spec->shared, 1,
                        ticks_of(gpu->spec->shared.pass_cycles));
        return;
    }
    /* Last first: a copy reads, and its write starts when the data has come. */
    for (issue->access = &effect->accesses[effect->access_count - 1];; issue->access--) {
        if (spans_memories(issue, instruction))
            book_each_memory(gpu, issue, instruction);
        else
            book_request(gpu, issue, instruction);
        if (issue->access == effect->accesses)
            return;
        issue->start = issue->result.until;
    }
}
