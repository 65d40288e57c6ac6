/* Each warp scheduler has its own share of an SM's warps and units. In a cycle it issues from
 * one warp that is ready. Every warp's registers stay in place, so changing warps costs a GPU
 * nothing, and the work of one warp hides the latency of another. */
#include "gpu/timing/scheduler.h"

#include "gpu/timing/issue.h"
#include "gpu/timing/recorder.h"

/* About as many warps as the host's caches hold. */
enum { CACHED_WARPS = 256 };

static Candidate candidate_of(const Sm *sm, const WarpSlot *slot)
{
    int gate = sm->schedulers[slot->scheduler].window ? GATE_WINDOW : (int)slot->next->unit;
    return (Candidate){.ready = slot->wait.until, .slot = (int)(slot - sm->slots), .gate = gate};
}

static void wake(Gpu *gpu, Sm *sm, WarpScheduler *scheduler, Cycle at)
{
    scheduler->due = MINIMUM(scheduler->due, at);
    gpu->sm_due[sm->index] = MINIMUM(gpu->sm_due[sm->index], at);
}

void scheduler_add(Gpu *gpu, Sm *sm, int slot_index, Wait first)
{
    WarpSlot *slot = &sm->slots[slot_index];
    slot->scheduler = 0;
    for (int i = 1; i < gpu->spec->schedulers; i++)
        if (sm->schedulers[i].warps.count < sm->schedulers[slot->scheduler].warps.count)
            slot->scheduler = i;
    WarpScheduler *scheduler = &sm->schedulers[slot->scheduler];
    prepare_next(gpu, sm, slot, first);
    heap_push(gpu->executor->heap, &scheduler->warps, candidate_of(sm, slot));
    wake(gpu, sm, scheduler, slot->wait.until);
}

void schedulers_drop(Sm *sm, const Resident *resident, int schedulers)
{
    for (WarpScheduler *scheduler = sm->schedulers; scheduler < sm->schedulers + schedulers;
         scheduler++) {
        int kept = 0;
        array_each (candidate, &scheduler->warps)
            if (sm->slots[candidate->slot].resident != resident)
                scheduler->warps.items[kept++] = *candidate;
        scheduler->warps.count = kept;
        scheduler->last = 0;
        scheduler->last_state = LAST_HAS_ENDED;
    }
}

/* Lets the warps of a block go on from their barrier. */
static void release_barrier(Gpu *gpu, Sm *sm, const Resident *resident, Cycle at)
{
    for (int i = 0; i < gpu->spec->schedulers; i++) {
        array_each (candidate, &sm->schedulers[i].warps) {
            WarpSlot *slot = &sm->slots[candidate->slot];
            if (candidate->ready != NEVER || slot->resident != resident)
                continue;
            prepare_next(gpu, sm, slot,
                         (Wait){.until = at, .reason = STALL_BARRIER, .cause = slot->wait.cause});
            *candidate = candidate_of(sm, slot);
            wake(gpu, sm, &sm->schedulers[i], candidate->ready);
        }
    }
}

static Cycle can_issue_at(const WarpScheduler *scheduler, int place)
{
    const Candidate *candidate = &scheduler->warps.items[place];
    return MAXIMUM(candidate->ready, scheduler->opens[candidate->gate]);
}

/* The place of the warp to issue from. If there is none, `due` is when there will be.
 *
 * A greedy policy stays with one warp until that stalls. Greedy-then-oldest (GTO; Rogers,
 * O'Connor and Aamodt, 2012) then takes the oldest that is ready. The other two policies search
 * on from the last warp, which loose round-robin does every time. */
static int choose(const Gpu *gpu, const WarpScheduler *scheduler, Cycle now, Cycle *due)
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
static bool begin_switch(Gpu *gpu, Sm *sm, WarpScheduler *scheduler, int place, Cycle now)
{
    if (!gpu->spec->switch_cycles || scheduler->last_state != LAST_ISSUED ||
        place == scheduler->last)
        return false;
    WarpSlot *slot = &sm->slots[scheduler->warps.items[place].slot];
    counters_at(gpu, slot->resident->grid->run, cost_index(gpu, slot->next))->warp_switches++;
    queue_join(&scheduler->issue, now, ticks_of(gpu->spec->switch_cycles));
    scheduler->last = place;
    scheduler->last_state = LAST_IS_SWITCHING_IN;
    return true;
}

/* The block is retired in the next cycle. The launch must also outlast the warp's last stores. */
static void end_warp(Gpu *gpu, WarpSlot *slot, Cycle now)
{
    Resident *resident = slot->resident;
    Grid *grid = resident->grid;
    Cycle drained = scoreboard_unpack(&slot->scoreboard, slot->scoreboard.latest).until;
    grid->drained = MAXIMUM(grid->drained, drained);
    grid->run->warp_cycles += now + 1 - resident->start - gpu->spec->dispatch.latency;
    assert(resident->running_warps > 0);
    if (--resident->running_warps == 0) {
        heap_push(gpu->executor->heap, &gpu->ended, resident);
        gpu->dispatch_due = MINIMUM(gpu->dispatch_due, now + 1);
    }
}

static void issue_from(Gpu *gpu, Issue *issue, int place)
{
    WarpScheduler *scheduler = issue->scheduler;
    WarpSlot *slot = issue->slot = &issue->sm->slots[scheduler->warps.items[place].slot];
    issue_instruction(gpu, issue);
    if (gpu->has_faulted)
        return;
    scheduler->last = place;
    scheduler->last_state = slot->next ? LAST_ISSUED : LAST_HAS_ENDED;
    if (slot->next) {
        scheduler->warps.items[place] = candidate_of(issue->sm, slot);
    } else {
        array_remove(&scheduler->warps, place);
        end_warp(gpu, slot, issue->now);
    }
    if (issue->effect.released_barrier) {
        Cycle counted = MAXIMUM(issue->now, queue_opens(&issue->sm->barrier) - 1);
        release_barrier(gpu, issue->sm, slot->resident, counted + gpu->spec->barrier.latency);
    }
}

/* A scheduler that has found a ready warp in this cycle. */
typedef struct {
    Sm *sm;
    WarpScheduler *scheduler;
    const WarpSlot *slot;
    int place;
} IssueTurn;

static void rest_until(WarpScheduler *scheduler, Cycle now, Cycle due)
{
    if (scheduler->due <= now)
        scheduler->due = MAXIMUM(due, queue_opens(&scheduler->issue));
}

static int choose_or_rest(const Gpu *gpu, WarpScheduler *scheduler, Cycle now)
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
        const WarpScheduler *scheduler = &next->schedulers[i];
        for (int place = 0; place < scheduler->warps.count; place += 4)
            __builtin_prefetch(&scheduler->warps.items[place]);
    }
}

/* Nothing that issues makes another warp ready in the same cycle, so all can choose first. */
static int find_turns(Gpu *gpu, Cycle now, bool look, IssueTurn *turns)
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
            WarpScheduler *scheduler = &sm->schedulers[i];
            int place = look || scheduler->due <= now ? choose_or_rest(gpu, scheduler, now) : NONE;
            if (place == NONE)
                continue;
            const WarpSlot *slot = &sm->slots[scheduler->warps.items[place].slot];
            __builtin_prefetch(slot);
            __builtin_prefetch((const char *)(slot + 1) - 1);
            turns[count++] =
                (IssueTurn){.sm = sm, .scheduler = scheduler, .slot = slot, .place = place};
        }
        if (count == before)
            note_due(gpu, sm);
    }
    return count;
}

/* For the host's caches, like fetch_schedulers(): nothing here is simulated. */
static void fetch_ahead(const IssueTurn *turns, int left)
{
    enum { STEP = 3 };
    if (left > 3 * STEP) {
        const WarpSlot *slot = turns[3 * STEP].slot;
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

/* A superscalar core issues several instructions in a cycle. */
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
    IssueTurn turns[MAX_SMS * MAX_SCHEDULERS];
    int count = find_turns(gpu, now, look, turns);
    bool is_crowded = gpu->resident_warps > CACHED_WARPS && !gpu->feed;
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
