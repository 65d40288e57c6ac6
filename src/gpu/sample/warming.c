/* Sorts accesses into lines more roughly than the coalescer does, since it sees all of them. */
#include "gpu/sample/warming.h"

#include "gpu/timing/request.h"

static const Cache *last_cache(const SharedUse *use)
{
    const Hierarchy *hierarchy = &use->gpu->hierarchy;
    return hierarchy_has_shared_cache(hierarchy) ? &hierarchy->caches[hierarchy->cache_count - 1]
                                                 : NULL;
}

void shared_use_set_up(SharedUse *use, Gpu *gpu, int resident_warps)
{
    Heap *heap = gpu->executor->heap;
    use->gpu = gpu;
    const Cache *cache = last_cache(use);
    use->slice_count = cache ? cache->slice_count : 1;
    if (cache)
        use->lines_per_warp =
            (uint32_t)(((uint64_t)cache->ways << cache->set_bits) / resident_warps);
    use->traffic = heap_allocate(heap, gpu->costs.list.count * sizeof *use->traffic);
    use->slice_writes = heap_allocate(heap, use->slice_count * sizeof *use->slice_writes);
}

void shared_use_release(SharedUse *use)
{
    Heap *heap = use->gpu->executor->heap;
    heap_release(heap, use->traffic, use->gpu->costs.list.count * sizeof *use->traffic);
    heap_release(heap, use->slice_writes, use->slice_count * sizeof *use->slice_writes);
}

/* Books the link, or the page's migration, as the timed driver would. */
static void ask_pager(SharedUse *use, Traffic *traffic, const Journey *journey)
{
    const Gpu *gpu = use->gpu;
    Address address = journey->line << gpu->hierarchy.line_shift;
    bool is_write = journey->kind != ACCESS_LOAD;
    Cycle now = gpu->executor->now;
    Cycle ready =
        gpu->pager(gpu->pager_context, address,
                   sector_count(journey->sectors) * gpu->spec->sector_bytes, is_write, now);
    if (ready == now)
        return;
    if (address >= FIRST_MANAGED) {
        use->page_faults += ready > use->paged_until;
        use->paged_until = MAXIMUM(use->paged_until, ready);
        return;
    }
    traffic->is_far = true;
    use->link_until = MAXIMUM(use->link_until, ready);
    if (!use->link_latency[is_write])
        use->link_latency[is_write] = ready - now;
}

/* When a line was last touched. It is kept in the line's `ready` as a negative number, which the
 * timed driver takes for a cycle long past. */
typedef struct Stamp {
    uint32_t wave, touches;
    bool was_miss;
} Stamp;

enum { WAVE_BITS = 29 };

static Cycle pack_stamp(Stamp stamp)
{
    return ~(((Cycle)stamp.wave << 32 | stamp.touches) << 1 | stamp.was_miss);
}

static Stamp unpack_stamp(Cycle ready)
{
    return (Stamp){.wave = (uint32_t)(~ready >> 33),
                   .touches = (uint32_t)(~ready >> 1),
                   .was_miss = ~ready & 1};
}

/* The fast driver runs one warp after another, but a wave's warps really run side by side. So
 * between two touches of a line, every other warp would have brought in as much as this one. */
static bool would_be_evicted(const SharedUse *use, Stamp last, Stamp now)
{
    if (now.touches > last.touches)
        return MINIMUM(now.touches - last.touches, use->accessor.age->first_touches) >
               use->lines_per_warp;
    /* This touch would really have come first, so the mean warp has to speak for this one. */
    return last.was_miss && last.touches - now.touches > use->lines_per_warp &&
           use->first_touches > use->warps * use->lines_per_warp;
}

/* Warps that touch a line at the same age would all have waited for its one miss. */
static void warm_line(SharedUse *use, Traffic *traffic, const Journey *journey)
{
    Hierarchy *hierarchy = &use->gpu->hierarchy;
    WarpAge *age = use->accessor.age;
    Line *line = hierarchy_warm_line(hierarchy, journey->line, traffic);
    Stamp last = unpack_stamp(line->ready);
    Stamp stamp = {.wave = (uint32_t)(use->accessor.wave & low_bits(WAVE_BITS)),
                   .touches = ++age->touches};
    use->warps += stamp.touches == 1;
    if (line->ready >= 0 || last.wave != stamp.wave) {
        age->first_touches++;
        use->first_touches++;
    } else if (last.touches == stamp.touches) {
        stamp.was_miss = last.was_miss;
        traffic->late += last.was_miss ? sector_count(journey->sectors) : 0;
    } else if (would_be_evicted(use, last, stamp)) {
        hierarchy_warm_evict(hierarchy, line, traffic);
    }
    stamp.was_miss |= hierarchy_warm_access(hierarchy, line, journey, traffic);
    line->ready = pack_stamp(stamp);
}

/* So high a power that a slice which is clearly the busiest has nearly all of the slices' sum. */
static double crowding(Tick work)
{
    double square = (double)work * (double)work;
    return square * square * square * square;
}

static void add_write(SharedUse *use, const Journey *journey)
{
    const Cache *cache = last_cache(use);
    Tick work = hierarchy_write_time(&use->gpu->hierarchy, journey);
    if (!work)
        return;
    Tick *slice = &use->slice_writes[cache ? cache_slice(cache, journey->line) - cache->slices : 0];
    double before = crowding(*slice);
    *slice += work;
    use->crowding += crowding(*slice) - before;
    double crowded = (double)work * crowding(*slice) / use->crowding;
    use->crowded_writes += crowded;
    use->accessor.writes->time += (double)work;
    use->accessor.writes->crowded += crowded;
}

static void add_line(SharedUse *use, Traffic *traffic, const Journey *journey)
{
    traffic->asked += sector_count(journey->sectors);
    if (use->gpu->pager)
        ask_pager(use, traffic, journey);
    if (last_cache(use))
        warm_line(use, traffic, journey);
    if (journey->kind != ACCESS_LOAD)
        add_write(use, journey);
}

/* Atomics on one address take turns, so they need the real coalescer. */
static void add_atomics(SharedUse *use, Traffic *traffic, const Instruction *instruction,
                        const Address *addresses, int count, int bytes)
{
    const Gpu *gpu = use->gpu;
    WarpAccess access;
    access.mode = MODE_UPDATE;
    access.space = SPACE_GLOBAL;
    access.bytes = bytes;
    memcpy(access.addresses, addresses, count * sizeof *addresses);
    Request request = request_of(gpu->spec, instruction, &access, low_bits(count));
    Sectors sectors;
    Passes turns;
    Journey journey;
    journey.kind = ACCESS_ATOMIC;
    coalesce(gpu->spec, &request, &sectors);
    atomic_passes(&request, &turns);
    for (const Sector *first = sectors.list, *end = first + sectors.count; first < end;) {
        first += plan_line(&gpu->hierarchy, &request, &turns, first, end, &journey);
        add_line(use, traffic, &journey);
    }
}

/* A sector is taken to be written in part until a second lane names it. */
static inline void add_sector(SharedUse *use, Traffic *traffic, Journey *journey, uint64_t sector,
                              bool is_part)
{
    const Hierarchy *hierarchy = &use->gpu->hierarchy;
    int sector_bits = hierarchy->line_shift - hierarchy->sector_shift;
    SectorMask bit = 1U << (sector & low_bits(sector_bits));
    if (sector >> sector_bits != journey->line) {
        if (journey->sectors)
            add_line(use, traffic, journey);
        journey->line = sector >> sector_bits;
        journey->sectors = journey->partly_used = 0;
    }
    journey->partly_used = (journey->partly_used & ~bit) | (is_part ? bit & ~journey->sectors : 0);
    journey->sectors |= bit;
}

void shared_use_add(SharedUse *use, const Instruction *instruction, AccessMode mode,
                    const Address *addresses, int count, int bytes)
{
    const Gpu *gpu = use->gpu;
    int pc = (int)(instruction - gpu->executor->program->code.items);
    Traffic *traffic = &use->traffic[gpu->costs.index_of_pc[pc]];
    if (mode == MODE_UPDATE) {
        add_atomics(use, traffic, instruction, addresses, count, bytes);
        return;
    }
    int shift = gpu->hierarchy.sector_shift;
    bool is_part = bytes < gpu->spec->sector_bytes;
    Journey journey;
    journey.kind = mode == MODE_WRITE ? ACCESS_STORE : ACCESS_LOAD;
    journey.line = journey.sectors = journey.partly_used = 0;
    for (int i = 0; i < count; i++)
        for (uint64_t sector = addresses[i] >> shift; sector <= (addresses[i] + bytes - 1) >> shift;
             sector++)
            add_sector(use, traffic, &journey, sector, is_part);
    add_line(use, traffic, &journey);
}

double shared_use_of_dram(const SharedUse *use)
{
    Tick work = 0;
    for (int i = 0; i < use->gpu->costs.list.count; i++)
        work += use->traffic[i].reading + use->traffic[i].writing;
    return (double)work / TICKS_PER_CYCLE / use->gpu->hierarchy.channel_count;
}

double shared_use_of_busiest_slice(const SharedUse *use)
{
    Tick most = 0;
    for (int slice = 0; slice < use->slice_count; slice++)
        most = MAXIMUM(most, use->slice_writes[slice]);
    return (double)most / TICKS_PER_CYCLE;
}
