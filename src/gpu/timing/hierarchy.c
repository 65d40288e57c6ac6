/* A load stops at the first cache that has its sectors, and leaves them in each cache that it
 * missed. A store stops at the first cache that keeps writes, and reaches DRAM only when that cache
 * evicts it. Every level, and the port between an SM and the rest, is a queue. */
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
        .written_sector = MAXIMUM(sector, ticks_of(cache->write_cycles)),
        .partial_sector = ticks_of(cache->partial_write_cycles),
    };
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
    dram->written_sector = time_for(bytes * spec->dram.write_cost, spec->dram.bytes_per_cycle);

    hierarchy->port_read = time_for(spec->sector_bytes, spec->port.read_bytes_per_cycle);
    hierarchy->port_write = time_for(spec->sector_bytes, spec->port.write_bytes_per_cycle);
    hierarchy->port_packet = ticks_of(spec->port.packet_cycles);
    hierarchy->atomic_turn = ticks_of(spec->atomic.global_cycles);
    hierarchy->atomic_sector = ticks_of(spec->atomic.sector_cycles);
}

void port_set_up(Port *port, const Hierarchy *hierarchy)
{
    const GpuSpec *spec = hierarchy->spec;
    for (int level = 0; level < hierarchy->private_count; level++)
        cache_set_up(&port->caches[level], hierarchy->heap, &spec->caches[level], spec->line_bytes);
    port->misses.size = MAXIMUM(spec->misses_in_flight, 1);
    port->misses.held_until = heap_allocate(hierarchy->heap, port->misses.size * sizeof(Cycle));
}

static Cache *cache_at(Hierarchy *hierarchy, Port *port, int level)
{
    return level < hierarchy->private_count ? &port->caches[level] : &hierarchy->caches[level];
}

static Queue *queue_at(Hierarchy *hierarchy, Port *port, int level, uint64_t line)
{
    if (level == hierarchy->cache_count)
        return &hierarchy->channels[scatter(line, hierarchy->channel_count)];
    Cache *cache = cache_at(hierarchy, port, level);
    return &cache->slices[cache->slice_count > 1 ? scatter(line, cache->slice_count) : 0];
}

static void delay(Journey *journey, Tick wait)
{
    journey->wait = MAXIMUM(journey->wait, wait);
}

/* Queues `count` sectors at a level, and delays the journey until the last one's turn. */
static Stop *stop_at(Hierarchy *hierarchy, Port *port, Journey *journey, int level,
                     SectorMask asked, Tick work)
{
    Stop *stop = &journey->stops[level];
    work = MAXIMUM(work, hierarchy->times[level].line);
    Tick wait = queue_join(queue_at(hierarchy, port, level, journey->line), journey->now, work);
    *stop = (Stop){asked, 0, MAXIMUM(wait, journey->wait), hierarchy->times[level].sector, 0};
    delay(journey, wait + (sector_count(asked) - 1) * stop->sector_time);
    if (level == 0)
        journey->first_wait = journey->wait;
    journey->stop_count = level + 1;
    return stop;
}

static void serve(Journey *journey, Stop *stop, SectorMask sectors, int latency, Cycle ready)
{
    stop->served = sectors;
    stop->ready = MAXIMUM(ready, journey->now + cycles_of(stop->wait) + latency);
    Cycle done = MAXIMUM(ready, journey->now + cycles_of(journey->wait) + latency);
    journey->done = MAXIMUM(journey->done, done);
}

/* Finds or makes room for a line. What that evicts is written to the level behind, if dirty. */
static Line *use_line(Hierarchy *hierarchy, Port *port, Journey *journey, int level,
                      uint64_t number)
{
    Line evicted;
    Line *line = cache_use(cache_at(hierarchy, port, level), hierarchy->heap, number, &evicted);
    for (int next = level + 1; evicted.dirty; next++) {
        Line written = evicted;
        int count = sector_count(written.dirty);
        Tick wait = queue_join(queue_at(hierarchy, port, next, written.number), journey->now,
                               count * hierarchy->times[next].written_sector);
        if (journey->kind == ACCESS_STORE)
            delay(journey, wait);
        if (next == hierarchy->cache_count) {
            journey->counters->dram_write_bytes += count << hierarchy->sector_shift;
            break;
        }
        Line *copy =
            cache_use(cache_at(hierarchy, port, next), hierarchy->heap, written.number, &evicted);
        copy->valid |= written.dirty;
        copy->dirty |= written.dirty;
    }
    return line;
}

static void count_lookup(Counters *counters, int level, SectorMask hits, SectorMask misses)
{
    int64_t *hit_counts[] = {&counters->l1_hits, &counters->l2_hits, &counters->l3_hits};
    int64_t *miss_counts[] = {&counters->l1_misses, &counters->l2_misses, &counters->l3_misses};
    *hit_counts[level] += sector_count(hits);
    *miss_counts[level] += sector_count(misses);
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

static SectorMask read_dram(Hierarchy *hierarchy, Port *port, Journey *journey, SectorMask sectors)
{
    const DramSpec *dram = &hierarchy->spec->dram;
    int level = hierarchy->cache_count;
    SectorMask bursts = whole_bursts(hierarchy, sectors);
    Stop *stop = stop_at(hierarchy, port, journey, level, sectors,
                         sector_count(bursts) * hierarchy->times[level].sector);
    int distance = scatter(~journey->line, 2 * dram->latency_spread + 1) - dram->latency_spread;
    serve(journey, stop, sectors, dram->latency + distance, 0);
    journey->counters->dram_read_bytes += sector_count(bursts) << hierarchy->sector_shift;
    return bursts;
}

static void cross_port(const Hierarchy *hierarchy, Port *port, Journey *journey, SectorMask sectors,
                       bool sends, bool receives)
{
    int count = sector_count(sectors);
    Tick outward = hierarchy->port_packet + (sends ? count * hierarchy->port_write : 0);
    delay(journey, queue_join(&port->outward, journey->now, outward));
    if (receives)
        delay(journey, queue_join(&port->inward, journey->now, count * hierarchy->port_read));
}

static void mark_arriving(Line *line, SectorMask sectors, const Journey *journey)
{
    if (line->ready <= journey->now)
        line->arriving = 0;
    line->arriving |= sectors & ~line->valid;
    line->valid |= sectors;
    line->ready = MAXIMUM(line->ready, journey->done);
}

/* Reads from level `first` on, where `extra` is work besides. Returns the line at that level. */
static Line *fetch(Hierarchy *hierarchy, Port *port, Journey *journey, int first, Tick extra)
{
    Line *lines[MAX_CACHES + 1] = {0};
    SectorMask missed[MAX_CACHES + 1], missing = journey->sectors;
    bool takes_place = false;
    int level = first;
    for (;; level++, extra = 0) {
        if (level == hierarchy->private_count)
            cross_port(hierarchy, port, journey, missing, journey->kind == ACCESS_ATOMIC, true);
        if (level == hierarchy->cache_count) {
            SectorMask bursts = read_dram(hierarchy, port, journey, missing);
            if (level > first)
                missed[level - 1] = bursts;
            break;
        }
        Stop *stop = stop_at(hierarchy, port, journey, level, missing,
                             sector_count(missing) * hierarchy->times[level].sector + extra);
        Line *line = lines[level] = use_line(hierarchy, port, journey, level, journey->line);
        SectorMask hits = missing & line->valid;
        if (hits)
            serve(journey, stop, hits, level_latency(hierarchy, level),
                  hits & line->arriving ? line->ready : 0);
        missed[level] = missing &= ~hits;
        count_lookup(journey->counters, level, hits, missing);
        if (!missing)
            break;
        if (level == 0 && hierarchy->spec->misses_in_flight) {
            delay(journey, (ring_opens(&port->misses) - journey->now) * TICKS_PER_CYCLE);
            takes_place = true;
        }
    }
    while (level-- > first)
        mark_arriving(lines[level], missed[level], journey);
    if (takes_place)
        ring_take(&port->misses, journey->done);
    return lines[first];
}

static bool keeps_writes(const Hierarchy *hierarchy, int level)
{
    return level == hierarchy->cache_count || !hierarchy->spec->caches[level].writes_through;
}

static void store(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    int count = sector_count(journey->sectors), partial = sector_count(journey->partly_used);
    for (int level = 0;; level++) {
        const struct LevelTimes *times = &hierarchy->times[level];
        if (level == hierarchy->private_count)
            cross_port(hierarchy, port, journey, journey->sectors, true, false);
        Stop *stop = stop_at(hierarchy, port, journey, level, journey->sectors,
                             count * times->written_sector + partial * times->partial_sector);
        if (level == hierarchy->cache_count) {
            journey->counters->dram_write_bytes += count << hierarchy->sector_shift;
        } else {
            Line *line = use_line(hierarchy, port, journey, level, journey->line);
            line->valid |= journey->sectors;
            line->dirty |= keeps_writes(hierarchy, level) ? journey->sectors : 0;
        }
        if (keeps_writes(hierarchy, level)) {
            /* Nothing comes back, so it is done after half of the round trip. */
            serve(journey, stop, journey->sectors, DIVIDE_UP(level_latency(hierarchy, level), 2),
                  0);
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
                sector_count(journey->sectors) * hierarchy->times[level].sector);
    return level;
}

void hierarchy_travel(Hierarchy *hierarchy, Port *port, Journey *journey)
{
    bool is_atomic = journey->kind == ACCESS_ATOMIC, is_store = journey->kind == ACCESS_STORE;
    journey->done = 0;
    /* A private cache that keeps writes, as a CPU's does, first fetches the line to own it. */
    if (is_store && !(hierarchy->private_count && keeps_writes(hierarchy, 0))) {
        store(hierarchy, port, journey);
        return;
    }
    int first = is_atomic || journey->skips_private ? pass_by(hierarchy, port, journey) : 0;
    Tick extra = 0;
    if (is_atomic)
        extra = journey->turns * hierarchy->atomic_turn +
                sector_count(journey->sectors) * hierarchy->atomic_sector;
    Line *line = fetch(hierarchy, port, journey, first, extra);
    if (is_atomic)
        journey->done += cycles_of((journey->turns - 1) * hierarchy->atomic_turn);
    if (line && (is_atomic || is_store))
        line->dirty |= journey->sectors;
}

void hierarchy_fill(Hierarchy *hierarchy, Address address, uint64_t size)
{
    if (hierarchy->cache_count == hierarchy->private_count || size == 0)
        return;
    Cache *cache = &hierarchy->caches[hierarchy->cache_count - 1];
    uint64_t capacity = (uint64_t)cache->ways << cache->set_bits;
    uint64_t first = address >> hierarchy->line_shift;
    uint64_t end = ((address + size - 1) >> hierarchy->line_shift) + 1;
    SectorMask all = (1U << (1 << (hierarchy->line_shift - hierarchy->sector_shift))) - 1;
    for (uint64_t number = end - MINIMUM(end - first, capacity); number < end; number++) {
        Line evicted;
        cache_use(cache, hierarchy->heap, number, &evicted)->valid = all;
    }
}
