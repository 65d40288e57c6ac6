/* A load stops at the first cache that has its sectors, and leaves them in each cache that it
 * missed. A store passes the write-through caches and stops at the first write-back one. It
 * reaches DRAM only when that cache evicts it. Every level, and the port between an SM and the
 * rest, is a queue. */
#include "gpu/timing/hierarchy.h"

static Tick time_for(double bytes, double bytes_per_cycle)
{
    return bytes_per_cycle > 0 ? ticks_of(bytes / bytes_per_cycle) : 0;
}

static void set_up_cache(Hierarchy *hierarchy, int level)
{
    const GpuSpec *spec = hierarchy->spec;
    const CacheSpec *cache = &spec->caches[level];
    Tick sector = time_for(spec->sector_bytes * MAXIMUM(cache->slices, 1), cache->bytes_per_cycle);
    hierarchy->times[level] = (struct LevelTimes){
        .line = ticks_of(cache->line_cycles),
        .sector = sector,
        .filled_sector = ticks_of(cache->fill_cycles),
        .written_sector = ticks_of(cache->write_cycles),
        .partial_sector = ticks_of(cache->partial_write_cycles),
    };
    assert(!cache->is_private || hierarchy->private_count == level);
    if (cache->is_private)
        hierarchy->private_count++;
    else
        cache_set_up(&hierarchy->caches[level], hierarchy->heap, cache, spec->line_bytes);
}

void hierarchy_set_up(Hierarchy *hierarchy, Heap *heap, const GpuSpec *spec)
{
    hierarchy->heap = heap;
    hierarchy->spec = spec;
    hierarchy->cache_count = gpu_spec_cache_count(spec);
    hierarchy->line_shift = __builtin_ctz((unsigned)spec->line_bytes);
    hierarchy->sector_shift = __builtin_ctz((unsigned)spec->sector_bytes);
    for (int level = 0; level < hierarchy->cache_count; level++)
        set_up_cache(hierarchy, level);

    hierarchy->channel_count = MAXIMUM(spec->dram.channels, 1);
    hierarchy->channels = heap_allocate(heap, hierarchy->channel_count * sizeof(Queue));
    double bytes = spec->sector_bytes * hierarchy->channel_count;
    struct LevelTimes *dram = &hierarchy->times[hierarchy->cache_count];
    dram->sector = time_for(bytes, spec->dram.bytes_per_cycle);
    dram->written_sector =
        time_for(bytes * (spec->dram.write_cost - 1), spec->dram.bytes_per_cycle);
    dram->line = ticks_of(spec->dram.line_cycles);

    int last_latency =
        hierarchy->cache_count ? level_latency(hierarchy, hierarchy->cache_count - 1) : 0;
    hierarchy->dram_spread = (spec->dram.latency - last_latency) * spec->dram.spread_percent / 100;

    hierarchy->port_read = time_for(spec->sector_bytes, spec->port.read_bytes_per_cycle);
    hierarchy->port_write = time_for(spec->sector_bytes, spec->port.write_bytes_per_cycle);
    hierarchy->port_packet = ticks_of(spec->port.packet_cycles);
}

void port_set_up(Port *port, const Hierarchy *hierarchy)
{
    const GpuSpec *spec = hierarchy->spec;
    for (int level = 0; level < hierarchy->private_count; level++)
        cache_set_up(&port->caches[level], hierarchy->heap, &spec->caches[level], spec->line_bytes);
    ring_set_up(&port->mshrs, hierarchy->heap, MAXIMUM(spec->misses_in_flight, 1));
    ring_set_up(&port->stores, hierarchy->heap, spec->stores_in_flight);
}

static Cache *cache_at(Hierarchy *hierarchy, Port *port, int level)
{
    return level < hierarchy->private_count ? &port->caches[level] : &hierarchy->caches[level];
}

static Queue *queue_at(Hierarchy *hierarchy, Port *port, int level, uint64_t line)
{
    if (level == hierarchy->cache_count)
        return &hierarchy->channels[scatter(line, hierarchy->channel_count)];
    return cache_slice(cache_at(hierarchy, port, level), line);
}

static Tick join_pool(Hierarchy *hierarchy, const Journey *journey, int level, Tick work)
{
    const Background *background = hierarchy->background;
    bool is_dram = level == hierarchy->cache_count;
    Queue *pool = is_dram ? hierarchy->channels : hierarchy->caches[level].slices;
    int parts = is_dram ? hierarchy->channel_count : hierarchy->caches[level].slice_count;
    bool writes = journey->kind == ACCESS_STORE || journey->kind == ACCESS_ATOMIC;
    double load = background->copies / parts;
    if (writes && level == hierarchy->cache_count - 1 && !journey->is_local)
        load = background->write_load;
    return queue_join(pool, journey->now, (Tick)((double)work * load + 0.5));
}

/* Queues work for a line at a level, and returns how long that waits. */
static Tick join_level(Hierarchy *hierarchy, Port *port, const Journey *journey, int level,
                       uint64_t line, Tick work)
{
    Background *background = hierarchy->background;
    int sliced = hierarchy->cache_count - hierarchy_has_shared_cache(hierarchy); /* Else DRAM. */
    if (background && level == sliced && journey->kind != ACCESS_ATOMIC)
        background->cache_time += work;
    if (background && background->is_pooled && level >= hierarchy->private_count)
        return join_pool(hierarchy, journey, level, work);
    return queue_join(queue_at(hierarchy, port, level, line), journey->now, work);
}

/* The longest wait, not the sum: see queue.h. */
static void delay(Journey *journey, Tick wait)
{
    journey->wait = MAXIMUM(journey->wait, wait);
}

static Tick read_time(const Hierarchy *hierarchy, int level, SectorMask sectors)
{
    const struct LevelTimes *times = &hierarchy->times[level];
    return MAXIMUM(times->line, sector_count(sectors) * times->sector);
}

static Tick write_time(const Hierarchy *hierarchy, int level, SectorMask sectors, SectorMask partly)
{
    const struct LevelTimes *times = &hierarchy->times[level];
    return read_time(hierarchy, level, sectors) + sector_count(sectors) * times->written_sector +
           sector_count(partly) * times->partial_sector;
}

/* Queues sectors at a level, and delays the journey until the last one's turn. */
static Stop *stop_at(Hierarchy *hierarchy, Port *port, Journey *journey, int level,
                     SectorMask asked, Tick work)
{
    Stop *stop = &journey->stops[level];

    Tick wait = join_level(hierarchy, port, journey, level, journey->line, work);
    *stop = (Stop){.asked = asked,
                   .wait = MAXIMUM(wait, journey->wait),
                   .sector_time = hierarchy->times[level].sector};
    delay(journey, wait + (sector_count(asked) - 1) * stop->sector_time);
    if (level == 0)
        journey->leaves = journey->now + cycles_of(journey->wait) + 1;
    return stop;
}

static void serve(Journey *journey, Stop *stop, SectorMask sectors, int latency, Cycle ready)
{
    stop->served = sectors;
    stop->ready = MAXIMUM(ready, journey->now + cycles_of(stop->wait) + latency);
    Cycle done = MAXIMUM(ready, journey->now + cycles_of(journey->wait) + latency);
    journey->done = MAXIMUM(journey->done, done);
}

/* DRAM takes only whole sectors, so one that was partly written must be read first. */
static Tick write_back_time(const Hierarchy *hierarchy, const Line *line)
{
    int level = hierarchy->cache_count;
    SectorMask partly = line->dirty & ~line->valid;
    return write_time(hierarchy, level, line->dirty, 0) +
           (partly ? read_time(hierarchy, level, partly) : 0);
}

static void write_to_dram(Hierarchy *hierarchy, Journey *journey, const Line *line)
{
    SectorMask partly = line->dirty & ~line->valid;
    Tick wait = join_level(hierarchy, NULL, journey, hierarchy->cache_count, line->number,
                           write_back_time(hierarchy, line));
    if (journey->kind == ACCESS_STORE)
        delay(journey, wait);
    journey->counters->dram_write_bytes += sector_count(line->dirty) << hierarchy->sector_shift;
    journey->counters->dram_read_bytes += sector_count(partly) << hierarchy->sector_shift;
}

static SectorMask whole_line(const Hierarchy *hierarchy)
{
    return (1U << (1 << (hierarchy->line_shift - hierarchy->sector_shift))) - 1;
}

/* DRAM reads whole bursts, which may hold sectors that nobody asked for. */
static SectorMask whole_bursts(const Hierarchy *hierarchy, SectorMask sectors)
{
    int width = hierarchy->spec->dram.read_bytes >> hierarchy->sector_shift;
    SectorMask bursts = 0;
    for (SectorMask burst = (1U << width) - 1; burst < 1U << MAX_LINE_SECTORS; burst <<= width)
        bursts |= sectors & burst ? burst : 0;
    return bursts;
}

/* Gives DRAM what the replay owes it. What is not to miss was there all along. */
static void follow_background(Hierarchy *hierarchy, Journey *journey, Line *line)
{
    Traffic *traffic = hierarchy->background->traffic;
    SectorMask all = whole_line(hierarchy), missing = journey->sectors & ~line->valid;
    Line dirty = {.number = line->number, .valid = all, .dirty = all};
    double writing = (double)MAXIMUM(write_back_time(hierarchy, &dirty), 1);
    for (; traffic->owed_writes > writing / 2; traffic->owed_writes -= writing)
        write_to_dram(hierarchy, journey, &dirty);
    double reading =
        (double)read_time(hierarchy, hierarchy->cache_count, whole_bursts(hierarchy, missing));
    if (!missing)
        return;
    if (traffic->owed_reads > reading / 2) {
        traffic->owed_reads -= reading;
        return;
    }
    line->valid |= missing;
    traffic->owed_late += (double)traffic->late / (double)MAXIMUM(traffic->asked, 1);
    if (traffic->owed_late > 0.5) {
        traffic->owed_late--;
        line->arriving = missing;
        line->ready = journey->now + hierarchy->spec->dram.latency;
    }
}

/* Finds or makes room for the journey's line. What that evicts goes on down, if it is dirty. */
static Line *use_line(Hierarchy *hierarchy, Port *port, Journey *journey, int level)
{
    Line evicted;
    Cache *cache = cache_at(hierarchy, port, level);
    Line *line = cache_use(cache, hierarchy->heap, journey->line, &evicted);
    if (hierarchy->background && level == hierarchy->cache_count - 1 &&
        hierarchy_has_shared_cache(hierarchy) && !cache_set_is_full(cache, line))
        follow_background(hierarchy, journey, line);
    while (evicted.dirty && ++level < hierarchy->cache_count) {
        Line written = evicted;
        join_level(hierarchy, port, journey, level, written.number,
                   write_time(hierarchy, level, written.dirty, 0));
        Line *copy =
            cache_use(cache_at(hierarchy, port, level), hierarchy->heap, written.number, &evicted);
        copy->valid |= written.dirty;
        copy->dirty |= written.dirty;
    }
    if (evicted.dirty)
        write_to_dram(hierarchy, journey, &evicted);
    return line;
}

static void count_lookup(Counters *counters, int level, SectorMask hits, SectorMask misses)
{
    int64_t *hit_counts[] = {&counters->l1_hits, &counters->l2_hits, &counters->l3_hits};
    int64_t *miss_counts[] = {&counters->l1_misses, &counters->l2_misses, &counters->l3_misses};
    *hit_counts[level] += sector_count(hits);
    *miss_counts[level] += sector_count(misses);
}

static SectorMask read_dram(Hierarchy *hierarchy, Port *port, Journey *journey, SectorMask sectors)
{
    const DramSpec *dram = &hierarchy->spec->dram;
    int level = hierarchy->cache_count;
    SectorMask bursts = whole_bursts(hierarchy, sectors);
    Stop *stop =
        stop_at(hierarchy, port, journey, level, sectors, read_time(hierarchy, level, bursts));
    /* Some memory lies further from the SMs than other memory, but a line always equally far. */
    int distance = scatter(~journey->line, 2 * hierarchy->dram_spread + 1) - hierarchy->dram_spread;
    serve(journey, stop, sectors, dram->latency + distance, 0);
    journey->counters->dram_read_bytes += sector_count(bursts) << hierarchy->sector_shift;
    return bursts;
}

/* A load sends only its address. A store's address rides with its data, unless it must also say
 * which bytes are meant. */
static void cross_port(const Hierarchy *hierarchy, Port *port, Journey *journey, SectorMask sectors,
                       bool sends, bool receives)
{
    Tick outward = sends ? journey->turns * hierarchy->port_write : 0;
    if (!sends || journey->partly_used)
        outward += hierarchy->port_packet;
    Tick inward = receives ? sector_count(sectors) * hierarchy->port_read : 0;
    if (hierarchy->background)
        hierarchy->background->port_time += MAXIMUM(outward, inward);
    Tick wait = queue_join(&port->outward, journey->now, outward);
    journey->leaves = MAXIMUM(journey->leaves, journey->now + cycles_of(wait));
    delay(journey, wait);
    if (receives)
        delay(journey, queue_join(&port->inward, journey->now, inward));
}

/* Nobody waits for a store, until so many are on their way that the SM can take no more. */
static void hold_stores(Port *port, Journey *journey)
{
    for (int turn = 0; turn < journey->turns; turn++) {
        journey->leaves = MAXIMUM(journey->leaves, ring_opens(&port->stores));
        ring_take(&port->stores, journey->now + cycles_of(journey->wait));
    }
}

/* The tags are updated at once, long before the data comes. A second load of the same sectors
 * then hits, but waits for `ready`: that is how MSHRs merge a secondary miss. */
static void mark_arriving(Line *line, SectorMask sectors, const Journey *journey)
{
    if (line->ready <= journey->now)
        line->arriving = 0;
    line->arriving |= sectors & ~line->valid;
    line->valid |= sectors;
    line->ready = MAXIMUM(line->ready, journey->done);
}

/* Reads from level `first` on, which it occupies for `least` or longer. Returns the line there. */
static Line *fetch(Hierarchy *hierarchy, Port *port, Journey *journey, int first, Tick least)
{
    Line *lines[MAX_CACHES + 1] = {0};
    SectorMask missed[MAX_CACHES + 1], missing = journey->sectors;
    bool takes_mshr = false;
    int level = first;
    for (;; level++, least = 0) {
        if (level == hierarchy->private_count)
            cross_port(hierarchy, port, journey, missing, journey->kind == ACCESS_ATOMIC, true);
        if (level == hierarchy->cache_count) {
            SectorMask bursts = read_dram(hierarchy, port, journey, missing);
            if (level > first)
                missed[level - 1] = bursts;
            break;
        }
        Stop *stop = stop_at(hierarchy, port, journey, level, missing,
                             MAXIMUM(read_time(hierarchy, level, missing), least));
        Line *line = lines[level] = use_line(hierarchy, port, journey, level);
        SectorMask hits = missing & line->valid;
        if (hits)
            serve(journey, stop, hits, level_latency(hierarchy, level),
                  hits & line->arriving ? line->ready : 0);
        missed[level] = missing &= ~hits;
        count_lookup(journey->counters, level, hits, missing);
        if (!missing)
            break;
        join_level(hierarchy, port, journey, level, journey->line,
                   sector_count(missing) * hierarchy->times[level].filled_sector);
        if (level == 0 && hierarchy->spec->misses_in_flight) {
            delay(journey, (ring_opens(&port->mshrs) - journey->now) * TICKS_PER_CYCLE);
            takes_mshr = true;
        }
    }
    while (level-- > first)
        mark_arriving(lines[level], missed[level], journey);
    if (takes_mshr)
        ring_take(&port->mshrs, journey->done);
    return lines[first];
}

/* Whether the level is write-back. DRAM keeps everything. */
static bool keeps_writes(const Hierarchy *hierarchy, int level)
{
    return level == hierarchy->cache_count || !hierarchy->spec->caches[level].writes_through;
}

/* The model does not track bytes, and takes a second store to complete a partly written sector. */
static void write_line(Line *line, const Journey *journey, bool keeps)
{
    line->valid |= journey->sectors & (keeps ? ~journey->partly_used | line->dirty : ~0U);
    line->dirty |= keeps ? journey->sectors : 0;
}

/* L1 can hold a part of a local sector only so long while it waits for the port. After that it
 * gives the sector up, and the next load has to ask L2 for it. */
static void give_up_partial(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    int patience = hierarchy->spec->merge_cycles;
    if (journey->is_local && journey->partly_used && patience && hierarchy->private_count &&
        queue_opens(&port->outward) > journey->now + patience)
        use_line(hierarchy, port, journey, 0)->valid &= ~journey->partly_used;
}

/* Allocates the line in each cache that it passes, without fetching it first. */
static void store(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    SectorMask sectors = journey->sectors;
    for (int level = 0;; level++) {
        if (level == hierarchy->private_count)
            cross_port(hierarchy, port, journey, sectors, true, false);
        Stop *stop = stop_at(hierarchy, port, journey, level, sectors,
                             write_time(hierarchy, level, sectors, journey->partly_used));
        if (level == hierarchy->cache_count)
            journey->counters->dram_write_bytes += sector_count(sectors) << hierarchy->sector_shift;
        else
            write_line(use_line(hierarchy, port, journey, level), journey,
                       keeps_writes(hierarchy, level));
        if (keeps_writes(hierarchy, level)) {
            /* Nothing comes back, so it is done after half of the round trip. */
            serve(journey, stop, sectors, DIVIDE_UP(level_latency(hierarchy, level), 2), 0);
            return;
        }
    }
}

/* Looks into the private caches on its way, but is not served by them. */
static int pass_by(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    int level = 0;
    for (; level < hierarchy->private_count && !keeps_writes(hierarchy, level); level++)
        stop_at(hierarchy, port, journey, level, journey->sectors,
                read_time(hierarchy, level, journey->sectors));
    return level;
}

static void owe_traffic(Background *background, const Journey *journey)
{
    Traffic *traffic = background->traffic;
    background->sectors += sector_count(journey->sectors);
    double share = sector_count(journey->sectors) / (double)MAXIMUM(traffic->asked, 1);
    traffic->owed_reads += share * (double)traffic->reading;
    traffic->owed_writes += share * (double)traffic->writing;
}

void hierarchy_travel(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    bool is_atomic = journey->kind == ACCESS_ATOMIC, is_store = journey->kind == ACCESS_STORE;
    journey->done = journey->leaves = 0;
    journey->first_lookup = 0;
    if (hierarchy->background)
        owe_traffic(hierarchy->background, journey);
    if (is_store && !(hierarchy->private_count && keeps_writes(hierarchy, 0))) {
        store(hierarchy, port, journey);
        give_up_partial(hierarchy, port, journey);
    } else {
        /* A private cache that keeps writes, as a CPU's does, first fetches the line to own it. */
        int first = is_atomic || journey->skips_private ? pass_by(hierarchy, port, journey) : 0;
        journey->first_lookup = first;
        Line *line = fetch(hierarchy, port, journey, first, journey->atomic_time);
        journey->done += cycles_of(journey->atomic_time);
        if (is_atomic)
            journey->counters->atomic_wait_cycles += cycles_of(journey->stops[first].wait);
        if (line && (is_atomic || is_store))
            line->dirty |= journey->sectors;
    }
    if (is_atomic || is_store)
        hold_stores(port, journey);
}

void hierarchy_fill(Hierarchy *hierarchy, Address address, uint64_t size)
{
    if (!hierarchy_has_shared_cache(hierarchy) || size == 0)
        return;
    Cache *cache = &hierarchy->caches[hierarchy->cache_count - 1];
    uint64_t capacity = (uint64_t)cache->ways << cache->set_bits;
    uint64_t first = address >> hierarchy->line_shift;
    uint64_t end = ((address + size - 1) >> hierarchy->line_shift) + 1;
    SectorMask all = whole_line(hierarchy);
    /* Of a range larger than the cache, only the end would stay. */
    for (uint64_t number = end - MINIMUM(end - first, capacity); number < end; number++) {
        Line evicted;
        cache_use(cache, hierarchy->heap, number, &evicted)->valid = all;
    }
}

void hierarchy_warm_evict(const Hierarchy *hierarchy, Line *line, Traffic *traffic)
{
    if (line->dirty)
        traffic->writing += write_back_time(hierarchy, line);
    line->valid = line->dirty = 0;
}

Line *hierarchy_warm_line(Hierarchy *hierarchy, uint64_t number, Traffic *traffic)
{
    Line evicted;
    Line *line = cache_use(&hierarchy->caches[hierarchy->cache_count - 1], hierarchy->heap, number,
                           &evicted);
    hierarchy_warm_evict(hierarchy, &evicted, traffic);
    return line;
}

bool hierarchy_warm_access(const Hierarchy *hierarchy, Line *line, const Journey *journey,
                           Traffic *traffic)
{
    int last = hierarchy->cache_count - 1;
    SectorMask missing = journey->sectors & ~line->valid;
    if (journey->kind == ACCESS_STORE &&
        !(hierarchy->private_count && keeps_writes(hierarchy, 0))) {
        write_line(line, journey, keeps_writes(hierarchy, last));
        return false;
    }
    if (missing) {
        SectorMask bursts = whole_bursts(hierarchy, missing);
        traffic->reading += read_time(hierarchy, last + 1, bursts);
        line->valid |= bursts;
    }
    if (journey->kind != ACCESS_LOAD && keeps_writes(hierarchy, last))
        line->dirty |= journey->sectors;
    return missing;
}

/* A private cache that keeps writes spares the shared ones. */
Tick hierarchy_write_time(const Hierarchy *hierarchy, const Journey *journey)
{
    int level = 0;
    while (!keeps_writes(hierarchy, level))
        level++;
    if (level < hierarchy->private_count)
        return 0;
    if (journey->kind == ACCESS_ATOMIC)
        return MAXIMUM(read_time(hierarchy, level, journey->sectors), journey->atomic_time);
    return write_time(hierarchy, level, journey->sectors, journey->partly_used);
}
