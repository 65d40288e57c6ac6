/* Each scheduler has its own share of an SM's warps and units. In a cycle it issues from one warp
 * that is ready; since every warp's registers stay in place, changing warps costs a GPU nothing. */
#include "gpu/timing/model.h"

/* About as many warps as the host's caches hold. */
enum { CACHED_WARPS = 256 };

static void set_up_scheduler(const Gpu *gpu, Scheduler *scheduler)
{
    scheduler->due = NEVER;
    ring_set_up(&scheduler->memory_queue, gpu->executor->heap, gpu->spec->memory_queue);
    if (gpu->spec->reorder_window)
        scheduler->window = window_new(gpu);
}

Sm *sm_new(Gpu *gpu, int index)
{
    const GpuSpec *spec = gpu->spec;
    Heap *heap = gpu->executor->heap;
    Sm *sm = heap_allocate(heap, sizeof *sm);
    sm->index = index;

    sm->schedulers = heap_allocate(heap, spec->schedulers * sizeof(Scheduler));
    sm->slots = heap_allocate(heap, spec->max_warps_per_sm * sizeof(Slot));
    for (int i = 0; i < spec->schedulers; i++)
        set_up_scheduler(gpu, &sm->schedulers[i]);
    port_set_up(&sm->port, &gpu->hierarchy);
    CacheSpec constants = {.bytes = spec->constant_cache.bytes, .ways = CONSTANT_WAYS};
    cache_set_up(&sm->constant_cache, heap, &constants, CONSTANT_LINE_BYTES);
    return sm;
}

static Candidate candidate_of(const Sm *sm, const Slot *slot)
{
    int gate = sm->schedulers[slot->scheduler].window ? GATE_WINDOW : (int)slot->next->unit;
    return (Candidate){slot->wait.until, (int)(slot - sm->slots), gate};
}

static void wake(Gpu *gpu, Sm *sm, Scheduler *scheduler, Cycle at)
{
    scheduler->due = MINIMUM(scheduler->due, at);
    gpu->sm_due[sm->index] = MINIMUM(gpu->sm_due[sm->index], at);
}

void scheduler_add(Gpu *gpu, Sm *sm, int slot_index, Wait first)
{
    Slot *slot = &sm->slots[slot_index];
    slot->scheduler = 0;
    for (int i = 1; i < gpu->spec->schedulers; i++)
        if (sm->schedulers[i].warps.count < sm->schedulers[slot->scheduler].warps.count)
            slot->scheduler = i;
    Scheduler *scheduler = &sm->schedulers[slot->scheduler];
    prepare_next(gpu, sm, slot, first);
    heap_push(gpu->executor->heap, &scheduler->warps, candidate_of(sm, slot));
    wake(gpu, sm, scheduler, slot->wait.until);
}

/* Lets the warps of a block go on from their barrier. */
static void release_barrier(Gpu *gpu, Sm *sm, const Resident *resident, Cycle at)
{
    for (int i = 0; i < gpu->spec->schedulers; i++) {
        array_each (candidate, &sm->schedulers[i].warps) {
            Slot *slot = &sm->slots[candidate->slot];
            if (candidate->ready != NEVER || slot->resident != resident)
                continue;
            prepare_next(gpu, sm, slot, (Wait){at, STALL_BARRIER, slot->wait.cause});
            *candidate = candidate_of(sm, slot);
            wake(gpu, sm, &sm->schedulers[i], candidate->ready);
        }
    }
}

Wait scheduler_gate(const Gpu *gpu, const Scheduler *scheduler, const Slot *slot)
{
    if (scheduler->window)
        return window_wait(scheduler);
    return (Wait){scheduler->opens[slot->next->unit], slot->next->busy_reason,
                  cost_index(gpu, slot->next)};
}

static Cycle can_issue_at(const Scheduler *scheduler, int place)
{
    const Candidate *candidate = &scheduler->warps.items[place];
    return MAXIMUM(candidate->ready, scheduler->opens[candidate->gate]);
}

/* The place of the warp to issue from. If there is none, `due` is when there will be. */
static int choose(const Gpu *gpu, const Scheduler *scheduler, Cycle now, Cycle *due)
{
    int count = scheduler->warps.count, place = 0;
    bool is_greedy = gpu->spec->policy != POLICY_ROUND_ROBIN;
    bool prefers_last = is_greedy ? scheduler->last_state != LAST_HAS_ENDED
                                  : scheduler->last_state == LAST_IS_SWITCHING_IN;
    if (prefers_last && can_issue_at(scheduler, scheduler->last) <= now)
        return scheduler->last;
    if (gpu->spec->policy != POLICY_GREEDY_THEN_OLDEST)
        place = scheduler->last + (scheduler->last_state != LAST_HAS_ENDED);
    Cycle earliest = NEVER;
    for (int looked = 0; looked < count; looked++, place++) {
        place = place < count ? place : 0;
        Cycle at = can_issue_at(scheduler, place);
        if (at <= now)
            return place;
        earliest = MINIMUM(earliest, at);
    }
    *due = earliest;
    return NONE;
}

/* Where a warp's state must be saved first, as on a CPU, nothing issues meanwhile. */
static bool begin_switch(Gpu *gpu, Sm *sm, Scheduler *scheduler, int place, Cycle now)
{
    if (!gpu->spec->switch_cycles || scheduler->last_state != LAST_ISSUED ||
        place == scheduler->last)
        return false;
    Slot *slot = &sm->slots[scheduler->warps.items[place].slot];
    counters_at(gpu, slot->resident->grid->run, cost_index(gpu, slot->next))->warp_switches++;
    queue_join(&scheduler->issue, now, ticks_of(gpu->spec->switch_cycles));
    scheduler->last = place;
    scheduler->last_state = LAST_IS_SWITCHING_IN;
    return true;
}

static void issue_from(Gpu *gpu, Issue *issue, int place)
{
    Scheduler *scheduler = issue->scheduler;
    Slot *slot = issue->slot = &issue->sm->slots[scheduler->warps.items[place].slot];
    issue_instruction(gpu, issue);
    if (gpu->has_faulted)
        return;
    scheduler->last = place;
    scheduler->last_state = slot->next ? LAST_ISSUED : LAST_HAS_ENDED;
    if (slot->next) {
        scheduler->warps.items[place] = candidate_of(issue->sm, slot);
    } else {
        array_remove(&scheduler->warps, place);
        dispatch_end_warp(gpu, slot, issue->now);
    }
    if (issue->effect.released_barrier) {
        Cycle counted = MAXIMUM(issue->now, queue_opens(&issue->sm->barrier) - 1);
        release_barrier(gpu, issue->sm, slot->resident, counted + gpu->spec->barrier.latency);
    }
}

/* A scheduler that has found a ready warp in this cycle. */
typedef struct {
    Sm *sm;
    Scheduler *scheduler;
    const Slot *slot;
    int place;
} Turn;

static void rest_until(Scheduler *scheduler, Cycle now, Cycle due)
{
    if (scheduler->due <= now)
        scheduler->due = MAXIMUM(due, queue_opens(&scheduler->issue));
}

static int choose_or_rest(const Gpu *gpu, Scheduler *scheduler, Cycle now)
{
    Cycle due = 0;
    int place = queue_opens(&scheduler->issue) <= now ? choose(gpu, scheduler, now, &due) : NONE;
    if (place == NONE)
        rest_until(scheduler, now, due);
    return place;
}

static void note_due(Gpu *gpu, const Sm *sm)
{
    Cycle due = NEVER;
    for (int i = 0; i < gpu->spec->schedulers; i++)
        due = MINIMUM(due, sm->schedulers[i].due);
    gpu->sm_due[sm->index] = due;
}

/* A large GPU's warps far outgrow the host's caches, and each is touched once in many cycles. So
 * what comes next is fetched ahead, one link of the chain of pointers at each step. */
static void fetch_schedulers(const Gpu *gpu, int index)
{
    const Sm *next = index + 2 < gpu->sm_limit ? gpu->sms[index + 1] : NULL;
    const Sm *after = next ? gpu->sms[index + 2] : NULL;
    for (int i = 0; after && i < gpu->spec->schedulers; i++) {
        __builtin_prefetch(&after->schedulers[i]);
        __builtin_prefetch(&after->schedulers[i].opens[GATE_WINDOW]);
        const Scheduler *scheduler = &next->schedulers[i];
        for (int place = 0; place < scheduler->warps.count; place += 4)
            __builtin_prefetch(&scheduler->warps.items[place]);
    }
}

/* Nothing that issues makes another warp ready in the same cycle, so all can choose first. */
static int find_turns(Gpu *gpu, Cycle now, bool look, Turn *turns)
{
    int count = 0;
    for (int index = 0; index < gpu->sm_limit; index++) {
        Sm *sm = gpu->sms[index];
        if (gpu->sm_due[index] > now && !(look && sm))
            continue;
        if (gpu->resident_warps > CACHED_WARPS)
            fetch_schedulers(gpu, index);
        int before = count;
        for (int i = 0; i < gpu->spec->schedulers; i++) {
            Scheduler *scheduler = &sm->schedulers[i];
            int place = look || scheduler->due <= now ? choose_or_rest(gpu, scheduler, now) : NONE;
            if (place == NONE)
                continue;
            const Slot *slot = &sm->slots[scheduler->warps.items[place].slot];
            __builtin_prefetch(slot);
            __builtin_prefetch((const char *)(slot + 1) - 1);
            turns[count++] = (Turn){sm, scheduler, slot, place};
        }
        if (count == before)
            note_due(gpu, sm);
    }
    return count;
}

static void fetch_ahead(const Turn *turns, int left)
{
    enum { STEP = 3 };
    if (left > 3 * STEP) {
        const Slot *slot = turns[3 * STEP].slot;
        __builtin_prefetch(slot->warp);
        __builtin_prefetch(slot->resident);
        for (int i = 0; i < slot->next->register_count; i++)
            __builtin_prefetch(&slot->scoreboard.registers[slot->next->registers[i]]);
    }
    if (left > 2 * STEP)
        warp_prefetch_state(turns[2 * STEP].slot->warp);
    if (left > STEP)
        warp_prefetch_operands(turns[STEP].slot->warp);
}

static void take_turn(Gpu *gpu, Issue *issue, int place)
{
    do {
        if (!begin_switch(gpu, issue->sm, issue->scheduler, place, issue->now))
            issue_from(gpu, issue, place);
        place = gpu->has_faulted ? NONE : choose_or_rest(gpu, issue->scheduler, issue->now);
    } while (place != NONE);
}

void schedulers_cycle(Gpu *gpu, Cycle now, bool look, Trace *trace)
{
    Turn turns[MAX_SMS * MAX_SCHEDULERS];
    int count = find_turns(gpu, now, look, turns);
    bool is_crowded = gpu->resident_warps > CACHED_WARPS;
    Issue issue; /* Not zeroed: that would take as long as many an instruction. */
    issue.now = now;
    for (int i = 0; i < count; i++) {
        Sm *sm = issue.sm = turns[i].sm;
        issue.scheduler = turns[i].scheduler;
        issue.trace = trace && trace->sm == sm->index ? trace : NULL;
        issue.effect.wants_values = issue.trace != NULL;
        if (is_crowded)
            fetch_ahead(&turns[i], count - i);
        if (!gpu->has_faulted)
            take_turn(gpu, &issue, turns[i].place);
        if (i + 1 < count && turns[i + 1].sm == sm)
            continue;
        note_due(gpu, sm);
        if (issue.trace)
            record_states(gpu, trace, sm, now);
    }
}
