/* Writes the trace. It only reads the model, so recording changes nothing.
 *
 * A warp's states are written ahead, as far as they are known, and written again whenever its SM
 * does something. So the trace is right at any cycle, however many idle ones were skipped. */
#include "gpu/timing/recorder.h"

/* Pushes to one of the trace's arrays, and counts that against its budget. */
#define RECORD(trace, array, ...)                 \
    do {                                          \
        array_push(array, __VA_ARGS__);           \
        (trace)->bytes += sizeof *(array)->items; \
    } while (0)

/* How far back the issue that a warp waits for is looked for. */
enum { MAX_CAUSE_DISTANCE = 1024 };

static WarpRecord *warp_in(const Trace *trace, const Sm *sm, const WarpSlot *slot)
{
    return &trace->warps.items[trace->slot_warps.items[slot - sm->slots]];
}

static int find_cause(const Gpu *gpu, const Trace *trace, const WarpRecord *warp, int cost)
{
    int pc = gpu->costs.list.items[cost].pc;
    for (int back = 1; back <= MINIMUM(warp->issues.count, MAX_CAUSE_DISTANCE); back++) {
        int issue = warp->issues.items[warp->issues.count - back];
        if (trace->issues.items[issue].pc == pc)
            return issue;
    }
    return NONE;
}

static bool is_same_state(const StateRecord *a, const StateRecord *b)
{
    return a->state == b->state && a->reason == b->reason && a->cause == b->cause &&
           a->next_pc == b->next_pc;
}

static void add_state(Trace *trace, WarpRecord *warp, StateRecord state)
{
    if (warp->states.count == 0 || !is_same_state(array_last(&warp->states), &state))
        RECORD(trace, &warp->states, state);
}

static void forget_states(Trace *trace, WarpRecord *warp, Cycle from)
{
    while (warp->states.count && array_last(&warp->states)->from >= from) {
        warp->states.count--;
        trace->bytes -= sizeof(StateRecord);
    }
}

/* Writes what the warp will do from `from` on, if it is never chosen: the same waits that
 * issue.c charges. */
static void foresee_states(const Gpu *gpu, Trace *trace, const Sm *sm, const WarpSlot *slot,
                           Cycle from)
{
    WarpRecord *warp = warp_in(trace, sm, slot);
    if (!slot->next) {
        if (warp->end == NEVER)
            add_state(trace, warp,
                      (StateRecord){
                          .from = from, .state = STATE_COMPLETED, .cause = NONE, .next_pc = NONE});
        warp->end = MINIMUM(warp->end, from);
        return;
    }
    int pc = slot->next->pc;
    const WarpScheduler *scheduler = &sm->schedulers[slot->scheduler];
    Wait waits[] = {slot->wait, scheduler_gate(gpu, scheduler, slot)};
    forget_states(trace, warp, from);
    for (int i = 0; i < COUNT_OF(waits); i++) {
        if (waits[i].until <= from)
            continue;
        bool has_cause = i == 0 ? waits[i].reason != STALL_FETCH : scheduler->window != NULL;
        int cause = has_cause ? find_cause(gpu, trace, warp, waits[i].cause) : NONE;
        add_state(trace, warp,
                  (StateRecord){.from = from,
                                .state = STATE_STALLED,
                                .reason = waits[i].reason,
                                .cause = cause,
                                .next_pc = pc});
        from = waits[i].until;
    }
    if (from != NEVER)
        add_state(trace, warp,
                  (StateRecord){.from = from, .state = STATE_READY, .cause = NONE, .next_pc = pc});
}

void record_states(const Gpu *gpu, Trace *trace, const Sm *sm, Cycle now)
{
    if (!trace->issues.count || array_last(&trace->issues)->cycle != now)
        return; /* Only an issue changes what was foreseen. */
    for (int i = 0; i < gpu->spec->max_warps_per_sm; i++)
        if (sm->slots[i].warp)
            foresee_states(gpu, trace, sm, &sm->slots[i], now + 1);
}

static void record_block(const Gpu *gpu, Trace *trace, const Resident *resident, Cycle from)
{
    const ThreadBlock *block = resident->block;
    int launch = block->launch->id, size = gpu->spec->warp_size;
    RECORD(trace, &trace->blocks,
           (BlockRecord){.launch = launch,
                         .index = block->index,
                         .sm = resident->sm,
                         .start = resident->start,
                         .end = NEVER});
    if (resident->sm != trace->sm)
        return;
    const Sm *sm = gpu->sms[resident->sm];
    int threads = (int)dim3_volume(block->launch->block);
    for (int i = 0; i < block->warp_count; i++) {
        const WarpSlot *slot = &sm->slots[resident->slots[i]];
        trace->slot_warps.items[resident->slots[i]] = trace->warps.count;
        RECORD(trace, &trace->warps,
               (WarpRecord){.launch = launch,
                            .block = block->index,
                            .index = i,
                            .scheduler = slot->scheduler,
                            .lanes = low_bits(MINIMUM(threads - i * size, size)),
                            .start = resident->start,
                            .end = NEVER});
        foresee_states(gpu, trace, sm, slot, from);
    }
}

void record_block_start(const Gpu *gpu, Trace *trace, const Resident *resident)
{
    record_block(gpu, trace, resident, resident->start);
}

void record_block_end(Trace *trace, const Resident *resident, Cycle now)
{
    BlockRecord *record = array_last(&trace->blocks);
    while (record->index != resident->block->index || record->launch != resident->block->launch->id)
        record--;
    record->end = now;
}

/* A trace that starts in mid-run first takes note of all that is resident. */
static void begin(const Gpu *gpu, Trace *trace)
{
    trace->has_begun = true;
    trace->next_cycle = trace->from;
    for (int slot = 0; slot < gpu->spec->max_warps_per_sm; slot++)
        array_push(&trace->slot_warps, NONE);
    for (int index = 0; index < gpu->sm_limit; index++) {
        const Sm *sm = gpu->sms[index];
        for (int i = 0; sm && i < gpu->spec->max_warps_per_sm; i++)
            if (sm->slots[i].warp && sm->slots[i].warp->index == 0)
                record_block(gpu, trace, sm->slots[i].resident, trace->from);
    }
}

Trace *record_until(const Gpu *gpu, Trace *trace, Cycle now)
{
    if (!trace || trace->device != gpu->executor->device || now < trace->from)
        return NULL;
    if (!trace->has_begun)
        begin(gpu, trace);
    if (now < trace->next_cycle || now >= trace->until)
        return NULL;
    if (trace->budget && trace->bytes > trace->budget && now > trace->from) {
        trace->until = now;
        return NULL;
    }
    return trace;
}

void record_issue(const Issue *issue, LaneMask alive)
{
    Trace *trace = issue->trace;
    const Effect *effect = &issue->effect;
    WarpRecord *warp = warp_in(trace, issue->sm, issue->slot);
    int index = trace->issues.count;

    RECORD(trace, &trace->issues,
           (IssueRecord){
               .cycle = issue->now,
               .done = issue->result.until,
               .warp = (int)(warp - trace->warps.items),
               .pc = effect->pc,
               .alive = alive,
               .lanes = effect->lanes,
               .executed = effect->executed,
               .diverged = effect->diverged,
               .mispredicted = issue->mispredicted,
               .unit = issue->cost->unit,
               .access = effect->access_count ? trace->accesses.count - effect->access_count : NONE,
               .access_count = effect->access_count,
           });
    RECORD(trace, &warp->issues, index);
    forget_states(trace, warp, issue->now);
    RECORD(trace, &warp->states,
           (StateRecord){
               .from = issue->now, .state = STATE_SELECTED, .cause = NONE, .next_pc = effect->pc});
}

static int record_overwritten(const Gpu *gpu, const Issue *issue)
{
    Trace *trace = issue->trace;
    int first = trace->overwritten.count;
    if (issue->access->mode == MODE_READ)
        return NONE;
    for (int lane = 0; lane < gpu->spec->warp_size; lane++)
        for (int i = 0; i < issue->access->bytes; i++)
            RECORD(trace, &trace->overwritten,
                   issue->effect.executed >> lane & 1 ? issue->effect.overwritten[lane][i] : 0);
    return first;
}

/* The lanes of an atomic share out the time for which it holds their line. */
static void time_turns(const Issue *issue, AccessRecord *access, const SectorRecord *sector,
                       LaneRecord *lanes)
{
    Cycle first = sector->handled[sector->first_lookup];
    int turns = 1;
    each_lane (lane, sector->lanes)
        turns = MAXIMUM(turns, lanes[lane].pass + 1);
    each_lane (lane, sector->lanes)
        lanes[lane].served =
            (int)(first - issue->now) + lanes[lane].pass * sector->atomic_cycles / turns;
    if (turns == access->passes) {
        access->first_pass = first;
        access->pass_interval = MAXIMUM(sector->atomic_cycles / turns, 1);
    }
}

static void time_lanes(const Issue *issue, AccessRecord *access)
{
    LaneRecord *lanes = &issue->trace->lanes.items[access->first_lane];
    for (int i = 0; i < access->sector_count; i++) {
        const SectorRecord *sector = &issue->trace->sectors.items[access->first_sector + i];
        if (access->passes)
            time_turns(issue, access, sector, lanes);
        else
            each_lane (lane, sector->lanes)
                lanes[lane].served = MAXIMUM(lanes[lane].served, (int)(sector->done - issue->now));
    }
}

void record_access(const Gpu *gpu, const Issue *issue, int sector_count, int ideal_sectors,
                   const Passes *passes)
{
    Trace *trace = issue->trace;
    const Effect *effect = &issue->effect;
    int first_overwritten = record_overwritten(gpu, issue);
    RECORD(trace, &trace->accesses,
           (AccessRecord){
               .issue = trace->issues.count,
               .mode = issue->access->mode,
               .space = issue->access->space,
               .bytes = issue->access->bytes,
               .first_lane = trace->lanes.count,
               .first_overwritten = first_overwritten,
               .passes = passes ? passes->count : 0,
               .ideal_passes = passes ? passes->ideal : 0,
               .first_sector = trace->sectors.count - sector_count,
               .sector_count = sector_count,
               .ideal_sectors = ideal_sectors,
           });
    for (int lane = 0; lane < gpu->spec->warp_size; lane++) {
        LaneRecord record = {0};
        if (effect->executed >> lane & 1)
            record = (LaneRecord){.address = issue->access->addresses[lane],
                                  .value = issue->access->values[lane],
                                  .pass = passes ? passes->of_lane[lane] : 0};
        RECORD(trace, &trace->lanes, record);
    }
    time_lanes(issue, array_last(&trace->accesses));
}

void record_passes(const Gpu *gpu, const Issue *issue, const Passes *passes, Cycle first,
                   int interval)
{
    record_access(gpu, issue, 0, 0, passes);
    AccessRecord *access = array_last(&issue->trace->accesses);
    access->first_pass = first;
    access->pass_interval = interval;
    each_lane (lane, issue->effect.executed)
        issue->trace->lanes.items[access->first_lane + lane].served =
            (int)(first - issue->now) + passes->of_lane[lane] * MAXIMUM(interval, 1);
}

/* The model books a line's sectors together; this spells out each one's turn. */
static void spell_out(const Gpu *gpu, const Journey *journey, SectorMask bit, SectorRecord *record)
{
    Tick wait = 0, behind = 0;
    int level = 0;
    for (;; level++) {
        const Stop *stop = &journey->stops[level];
        Cycle there = journey->now + level_distance(&gpu->hierarchy, level);
        record->arrives[level] = there + cycles_of(wait);
        behind = sector_count(stop->asked & (bit - 1)) * stop->sector_time;
        wait = CLAMP(stop->wait + behind, wait, journey->wait);
        record->handled[level] = there + cycles_of(wait);
        if (stop->served & bit)
            break;
    }
    const Stop *last = &journey->stops[level];
    record->served_by = level;
    record->done = MINIMUM(last->ready + cycles_of(wait) - cycles_of(last->wait), journey->done);
    if (journey->kind == ACCESS_ATOMIC)
        record->done = journey->done;
    for (Cycle earliest = record->handled[level]; level >= 0; level--)
        earliest = record->leaves[level] =
            MAXIMUM(earliest, record->done - level_distance(&gpu->hierarchy, level));
}

void record_sectors(const Gpu *gpu, const Issue *issue, const Journey *journey,
                    const Sector *sectors, int count)
{
    SectorMask left = journey->sectors;
    for (int i = 0; i < count; i++, left &= left - 1) {
        SectorRecord record = {.address = sectors[i].address,
                               .used_bytes = sectors[i].used_bytes,
                               .lanes = sectors[i].lanes,
                               .first_lookup = journey->first_lookup,
                               .atomic_cycles = (int)cycles_of(journey->atomic_time)};
        spell_out(gpu, journey, left & -left, &record);
        RECORD(issue->trace, &issue->trace->sectors, record);
    }
}
