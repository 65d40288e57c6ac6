/* Sorts accesses into lines more roughly than the coalescer does, since it sees all of them. */
#include "gpu/sample/warming.h"

#include "gpu/timing/request.h"

enum { TRUST_PER_SKIP = 16, DISTRUST_PER_CHANGE = 16, MOST_SKIPS = 128 };

struct SliceLoad {
    Tick work;
    Tick piece_work; /* The part that came from `piece`, the last to write there. */
    uint32_t piece;
};

static const Cache *last_cache(const SharedUse *use)
{
    const Hierarchy *hierarchy = &use->gpu->hierarchy;
    return hierarchy_has_shared_cache(hierarchy) ? &hierarchy->caches[hierarchy->cache_count - 1]
                                                 : NULL;
}

void shared_use_set_up(SharedUse *use, Gpu *gpu, RecentLine *recent, int resident_warps)
{
    Heap *heap = gpu->executor->heap;
    use->gpu = gpu;
    use->recent = recent;
    const Cache *cache = last_cache(use);
    /* Without a shared cache, the channels of DRAM take the place of its slices. */
    use->slice_count = cache ? cache->slice_count : gpu->hierarchy.channel_count;
    if (cache)
        use->lines_per_warp =
            (uint32_t)(((uint64_t)cache->ways << cache->set_bits) / resident_warps);
    use->traffic = heap_allocate(heap, gpu->costs.list.count * sizeof *use->traffic);
    use->slices = heap_allocate(heap, use->slice_count * sizeof *use->slices);
}

void shared_use_release(SharedUse *use)
{
    Heap *heap = use->gpu->executor->heap;
    heap_release(heap, use->traffic, use->gpu->costs.list.count * sizeof *use->traffic);
    heap_release(heap, use->slices, use->slice_count * sizeof *use->slices);
}

/* From 0 to `count` - 1. A fixed interval between samples could fall in step with a loop. */
static int random_below(SharedUse *use, int count)
{
    use->random = use->random * HASH_MULTIPLIER + 1;
    return (int)((use->random >> 32) * (uint64_t)count >> 32);
}

void shared_use_begin_piece(SharedUse *use, Accessor accessor)
{
    CodeHabit *habit = accessor.habit;
    use->accessor = accessor;
    use->piece++;
    use->weight = accessor.is_recorded ? 1 : 1 + habit->skipped;
    use->touches_before = accessor.age->touches;
    use->has_changed = false;
    use->first_half = NULL;
    habit->skipped -= use->weight - 1;
    habit->writes = (Writes){0};
}

/* The longer a piece has changed nothing, the more of its runs are skipped. One that misses now
 * and then stays in debt, so that none of its misses is lost. */
void shared_use_end_piece(SharedUse *use)
{
    CodeHabit *habit = use->accessor.habit;
    habit->touches = use->accessor.age->touches - use->touches_before;
    int64_t lines = MAXIMUM(habit->touches, 1);
    habit->trust = use->has_changed
                       ? MINIMUM(habit->trust, 0) - lines * DISTRUST_PER_CHANGE
                       : MINIMUM(habit->trust + lines, (int64_t)MOST_SKIPS * TRUST_PER_SKIP);
    habit->to_skip = random_below(use, 1 + (int)(MAXIMUM(habit->trust, 0) / TRUST_PER_SKIP));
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
    use->has_changed = true;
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
    /* Warps share lines, and then only the first of them brings one in. */
    if (use->first_touches <= use->warps * use->lines_per_warp)
        return false;
    if (now.touches > last.touches)
        return MINIMUM(now.touches - last.touches, use->accessor.age->first_touches) >
               use->lines_per_warp;
    /* This touch would really have come first. */
    return last.was_miss && last.touches - now.touches > use->lines_per_warp;
}

/* What the last cache holds of a line that was touched of late. Most touches would change nothing
 * there, and this small table tells so far sooner than the cache's tags. */
struct RecentLine {
    uint64_t number;
    Stamp stamp;
    uint8_t valid, dirty;
    uint32_t request; /* The last to touch it. */
};

enum { RECENT_BITS = 12 };

RecentLine *recent_lines_new(Heap *heap)
{
    return heap_allocate(heap, sizeof(RecentLine) << RECENT_BITS);
}

static void warm_line(SharedUse *use, Traffic *traffic, const Journey *journey, Stamp stamp,
                      RecentLine *recent)
{
    Hierarchy *hierarchy = &use->gpu->hierarchy;
    Line *line = hierarchy_warm_line(hierarchy, journey->line, traffic);
    bool is_recent = recent->number == journey->line;
    Stamp last = is_recent ? recent->stamp : unpack_stamp(line->ready);
    SectorMask valid = line->valid, dirty = line->dirty;
    if (use->accessor.habit->trust >= TRUST_PER_SKIP && valid) {
        /* The runs that were not shown have left no stamps, so this one tells nothing. */
    } else if ((!is_recent && line->ready >= 0) || last.wave != stamp.wave) {
        use->accessor.age->first_touches++;
        use->first_touches++;
    } else if (last.touches == stamp.touches) {
        stamp.was_miss = last.was_miss;
        traffic->late += last.was_miss ? sector_count(journey->sectors) : 0;
    } else if (would_be_evicted(use, last, stamp)) {
        hierarchy_warm_evict(hierarchy, line, traffic);
    }
    stamp.was_miss |= hierarchy_warm_access(hierarchy, line, journey, traffic);
    use->has_changed |= stamp.was_miss || line->valid != valid || line->dirty != dirty;
    line->ready = pack_stamp(stamp);
    *recent = (RecentLine){
        .number = journey->line, .stamp = stamp, .valid = line->valid, .dirty = line->dirty};
}

/* Warps that touch a line at the same age would all have waited for its one miss. Returns false if
 * this request has been there already: the coalescer would have joined the two. */
static inline bool touch_line(SharedUse *use, Traffic *traffic, Journey *journey, uint64_t number,
                              SectorMask sectors, SectorMask partly_used)
{
    RecentLine *recent = &use->recent[number * HASH_MULTIPLIER >> (64 - RECENT_BITS)];
    Stamp stamp = {.wave = use->accessor.wave, .touches = ++use->accessor.age->touches};
    SectorMask held = journey->kind == ACCESS_LOAD ? recent->valid : recent->valid & recent->dirty;
    int32_t apart = (int32_t)(stamp.touches - recent->stamp.touches);
    bool is_recent = recent->number == number && recent->stamp.wave == stamp.wave;
    bool is_new = !is_recent || recent->request != use->request;
    traffic->asked += (int64_t)use->weight * sector_count(is_new ? sectors : sectors & ~held);
    journey->line = number;
    journey->sectors = sectors;
    journey->partly_used = partly_used;
    if (is_recent && !(sectors & ~held) && (uint32_t)abs(apart) <= use->lines_per_warp) {
        recent->stamp.touches = stamp.touches;
        recent->stamp.was_miss &= apart == 0;
        if (recent->stamp.was_miss)
            traffic->late += sector_count(sectors);
    } else if (last_cache(use)) {
        warm_line(use, traffic, journey, stamp, recent);
    }
    recent->request = use->request;
    if (use->gpu->pager && is_new)
        ask_pager(use, traffic, journey);
    return is_new;
}

/* So high a power that a slice which is clearly the busiest has nearly all of the slices' sum. */
static double crowding(Tick work)
{
    double square = (double)work * (double)work;
    return square * square * square * square;
}

/* A piece's writes are picked together, so it is their sum at a slice that counts squared. */
static void add_variance(SharedUse *use, SliceLoad *slice, Tick work, int weight)
{
    Tick earlier = slice->piece == use->piece ? slice->piece_work : 0;
    slice->piece = use->piece;
    slice->piece_work = earlier + work;
    use->write_variance += (double)(2 * earlier + work) * (double)work * (weight - 1) / weight;
}

static void add_write(SharedUse *use, const Journey *journey, int weight)
{
    const Cache *cache = last_cache(use);
    use->written_lines += weight;
    Tick work = weight * hierarchy_write_time(&use->gpu->hierarchy, journey);
    if (!work)
        return;
    SliceLoad *slice = &use->slices[cache ? cache_slice(cache, journey->line) - cache->slices
                                          : scatter(journey->line, use->slice_count)];
    double before = crowding(slice->work);
    slice->work += work;
    add_variance(use, slice, work, weight);
    use->crowding += crowding(slice->work) - before;
    double crowded = (double)work * crowding(slice->work) / use->crowding;
    writes_add(&use->accessor.habit->writes,
               (Writes){.time = (double)work / use->weight, .crowded = crowded / use->weight});
}

/* How many writes this one stands for at the slices. Once a launch has made many, it is enough to
 * count some of them, picked at random. The others get 0. */
static int weigh_write(SharedUse *use)
{
    enum { LINES_PER_WEIGHT = 1 << 18, MAX_WEIGHT = 16 };
    if (use->accessor.is_recorded || use->weight > 1)
        return use->weight;
    int weight = (int)MINIMUM(1 + use->written_lines / LINES_PER_WEIGHT, MAX_WEIGHT);
    return random_below(use, weight) ? 0 : weight;
}

/* Atomics on one address take turns, so they need the real coalescer. */
static void add_atomics(SharedUse *use, const Instruction *instruction, const Address *addresses,
                        int count, int bytes, int weight)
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
        add_write(use, &journey, weight);
    }
}

/* A warp of 64 lanes shows its two halves one after the other. */
static void begin_request(SharedUse *use, const Instruction *instruction)
{
    bool is_second_half = use->first_half == instruction;
    use->request += !is_second_half;
    use->first_half =
        use->gpu->spec->warp_size == MAX_LANES && !is_second_half ? instruction : NULL;
}

void shared_use_add(SharedUse *use, const Instruction *instruction, AccessMode mode,
                    const Address *addresses, int count, int bytes)
{
    const Gpu *gpu = use->gpu;
    int pc = (int)(instruction - gpu->executor->program->code.items);
    Traffic *traffic = &use->traffic[gpu->costs.index_of_pc[pc]];
    int weight = mode & MODE_WRITE ? weigh_write(use) : 0;
    if (weight && mode == MODE_UPDATE)
        add_atomics(use, instruction, addresses, count, bytes, weight);
    use->warps += use->accessor.age->touches == 0;
    begin_request(use, instruction);

    int sector_shift = gpu->hierarchy.sector_shift, line_shift = gpu->hierarchy.line_shift;
    Address within_line = low_bits(line_shift);
    SectorMask may_be_part = bytes < gpu->spec->sector_bytes ? ~0U : 0;
    Journey journey;
    journey.kind = mode == MODE_UPDATE  ? ACCESS_ATOMIC
                   : mode == MODE_WRITE ? ACCESS_STORE
                                        : ACCESS_LOAD;
    for (int i = 0; i < count;) {
        /* A sector is taken to be written in part unless a second lane names it. */
        uint64_t line = addresses[i] >> line_shift;
        SectorMask once = 0, twice = 0;
        for (; i < count && addresses[i] >> line_shift == line; i++) {
            SectorMask sectors = 1U << ((addresses[i] & within_line) >> sector_shift);
            twice |= once & sectors;
            once |= sectors;
        }
        bool is_new = touch_line(use, traffic, &journey, line, once, once & ~twice & may_be_part);
        if (is_new && weight && mode == MODE_WRITE)
            add_write(use, &journey, weight);
    }
}

double shared_use_of_dram(const SharedUse *use)
{
    Tick work = 0;
    for (int i = 0; i < use->gpu->costs.list.count; i++)
        work += use->traffic[i].reading + use->traffic[i].writing;
    return (double)work / TICKS_PER_CYCLE / use->gpu->hierarchy.channel_count;
}

/* In a sample, some slice leads by chance alone. So its lead over the mean shrinks by the part of
 * the slices' variance that sampling explains. */
BusiestSlice shared_use_of_busiest_slice(const SharedUse *use)
{
    double most = 0, sum = 0, squares = 0;
    for (int slice = 0; slice < use->slice_count; slice++) {
        double work = (double)use->slices[slice].work;
        most = MAXIMUM(most, work);
        sum += work;
        squares += work * work;
    }
    double mean = sum / use->slice_count, variance = squares - sum * mean;
    double real =
        variance > use->write_variance ? 1 - use->write_variance / variance : !use->write_variance;
    return (BusiestSlice){.cycles = (mean + real * (most - mean)) / TICKS_PER_CYCLE,
                          .certainty = real};
}
