/* Each scheduler has its own share of an SM's warps and units. In a cycle it issues from one warp
 * that is ready; since every warp's registers stay in place, changing warps costs a GPU nothing. */
#include "gpu/timing/model.h"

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

void scheduler_release(Gpu *gpu, Sm *sm, const Resident *resident, Cycle at)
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
    bool is_greedy = gpu->spec->policy == POLICY_GREEDY_THEN_OLDEST;
    bool prefers_last = is_greedy ? scheduler->last_state != LAST_HAS_ENDED
                                  : scheduler->last_state == LAST_IS_SWITCHING_IN;
    if (prefers_last && can_issue_at(scheduler, scheduler->last) <= now)
        return scheduler->last;
    if (!is_greedy)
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
        scheduler_release(gpu, issue->sm, slot->resident, counted + gpu->spec->barrier.latency);
    }
}

static void scheduler_cycle(Gpu *gpu, Issue *issue)
{
    Scheduler *scheduler = issue->scheduler;
    Cycle now = issue->now, due = 0;
    while (queue_opens(&scheduler->issue) <= now && !gpu->has_faulted) {
        int place = choose(gpu, scheduler, now, &due);
        if (place == NONE)
            break;
        if (!begin_switch(gpu, issue->sm, scheduler, place, now))
            issue_from(gpu, issue, place);
    }
    if (scheduler->due <= now)
        scheduler->due = MAXIMUM(due, queue_opens(&scheduler->issue));
}

void sm_cycle(Gpu *gpu, Sm *sm, Cycle now, bool look, Trace *trace)
{
    Issue issue; /* Not zeroed: that would take as long as many an instruction. */
    issue.sm = sm;
    issue.now = now;
    issue.trace = trace && trace->sm == sm->index ? trace : NULL;
    issue.effect.wants_values = issue.trace != NULL;
    for (int i = 0; i < gpu->spec->schedulers; i++) {
        issue.scheduler = &sm->schedulers[i];
        if (look || issue.scheduler->due <= now)
            scheduler_cycle(gpu, &issue);
    }
    Cycle due = NEVER;
    for (int i = 0; i < gpu->spec->schedulers; i++)
        due = MINIMUM(due, sm->schedulers[i].due);
    gpu->sm_due[sm->index] = due;
    if (issue.trace)
        record_states(gpu, trace, sm, now);
}
