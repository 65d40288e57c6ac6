/* Issuing one instruction: it is executed, takes up its unit, and marks its results on the
 * scoreboard. Then the warp's next instruction is looked at, to learn how long that must wait. */
#include "gpu/timing/issue.h"

#include "gpu/timing/load_store.h"
#include "gpu/timing/recorder.h"

static Wait longer(Wait a, Wait b)
{
    return b.until > a.until ? b : a;
}

/* Out of order, a result gets a fresh register (renaming) and so never waits for the old value.
 * A result from another unit takes longer to be forwarded. */
static Wait operand_wait(const Gpu *gpu, const WarpSlot *slot, bool is_in_order)
{
    const Cost *cost = slot->next;
    Wait wait = scoreboard_wait(&slot->scoreboard, cost, is_in_order ? 0 : cost->result_count);
    if (wait.reason == STALL_DEPENDENCY && gpu->costs.list.items[wait.cause].unit != cost->unit)
        wait.until += cost->crossing_latency;
    return wait;
}

/* The first warp to reach new code waits for it to come from memory. The SM fetches ahead, so
 * this shows only where code runs faster than it can be fetched, or jumps far forward. */
static Wait fetch_wait(const Gpu *gpu, Sm *sm, const WarpSlot *slot)
{
    const Function *kernel = slot->resident->grid->run->launch.kernel;
    int pc = slot->next->pc;
    if (pc > sm->fetched_pc && pc < kernel->end_pc && sm->fetched_pc >= kernel->first_pc) {
        queue_join(&sm->fetch, slot->since - 1, ticks_of(gpu->spec->dispatch.fetch_cycles));
        sm->fetched_pc = pc;
    }
    Cycle until = pc == sm->fetched_pc ? queue_opens(&sm->fetch) : 0;
    return (Wait){.until = until, .reason = STALL_FETCH, .cause = cost_index(gpu, slot->next)};
}

void prepare_next(const Gpu *gpu, Sm *sm, WarpSlot *slot, Wait least)
{
    int pc = slot->warp->paths.items[0].pc;
    slot->next = &gpu->costs.list.items[gpu->costs.index_of_pc[pc]];
    slot->wait = least;
    if (!gpu->spec->reorder_window)
        slot->wait = longer(slot->wait, slot->next->ends_thread && slot->next->register_count == 0
                                            ? slot->drain
                                            : operand_wait(gpu, slot, true));
    if (pc >= sm->fetched_pc)
        slot->wait = longer(slot->wait, fetch_wait(gpu, sm, slot));
}

/* Stall attribution. Shares out the cycles since the warp last issued: first it waited for
 * itself, then for its gate, and then only to be chosen. */
static void charge_waits(const Gpu *gpu, const Issue *issue, Run *run)
{
    const WarpSlot *slot = issue->slot;
    Cycle from = slot->since;
    if (from >= issue->now)
        return;
    Wait waits[] = {slot->wait, scheduler_gate(gpu, issue->scheduler, slot)};
    for (int i = 0; i < COUNT_OF(waits); i++) {
        if (waits[i].until > from) {
            counters_at(gpu, run, waits[i].cause)->stalls[waits[i].reason] += waits[i].until - from;
            from = waits[i].until;
        }
    }
    issue->counters->ready_cycles += issue->now - from;
}

static bool is_endless(const Gpu *gpu, const Issue *issue, const Run *run)
{
    return issue->now - run->start > gpu->max_launch_cycles ||
           gpu->instructions >= gpu->max_instructions;
}

static bool execute(Gpu *gpu, Issue *issue, const Run *run)
{
    Executor *executor = gpu->executor;
    if (gpu->feed) {
        gpu->feed->execute(gpu->feed, issue->slot->warp, &issue->effect, issue->now);
        return true;
    }
    executor->now = issue->now;
    if (is_endless(gpu, issue, run))
        warp_raise_endless(executor, issue->slot->warp);
    else if (warp_execute(executor, issue->slot->warp, &issue->effect))
        return true;
    gpu->has_faulted = true;
    return false;
}

static void count_instruction(Gpu *gpu, const Issue *issue)
{
    const Effect *effect = &issue->effect;
    int lanes = lane_count(effect->lanes);
    gpu->instructions++;
    issue->counters->instructions++;
    issue->counters->lane_instructions += lanes;
    /* A branch is work for the lanes that do not take it too. */
    if (effect->executed != effect->lanes) {
        Opcode op = gpu->executor->program->code.items[issue->cost->pc].op;
        int off = lanes - lane_count(effect->executed);
        issue->counters->predicated_off += op == OP_BRANCH || op == OP_RETURN ? 0 : off;
        lanes -= off;
    }
    issue->counters->flops += issue->cost->flops * lanes;
}

/* An operand that the last instruction also read is still at hand, unless that was another warp's.
 * Reading may fall one cycle behind before it holds up the scheduler. */
static void read_operands(const Issue *issue)
{
    WarpScheduler *scheduler = issue->scheduler;
    bool reuses = issue->cost->shares_operand && scheduler->last_state == LAST_ISSUED &&
                  issue->slot == &issue->sm->slots[scheduler->warps.items[scheduler->last].slot];
    queue_join(&scheduler->reads, issue->now, reuses ? TICKS_PER_CYCLE : issue->cost->read_time);
    scheduler->issue.free_at =
        MAXIMUM(scheduler->issue.free_at, scheduler->reads.free_at - TICKS_PER_CYCLE);
}

/* A unit is pipelined: it is taken for `unit_time`, which is mostly less than the latency. */
static void take_unit(const Gpu *gpu, Issue *issue)
{
    WarpScheduler *scheduler = issue->scheduler;
    const Cost *cost = issue->cost;
    queue_join(&scheduler->issue, issue->now, cost->issue_time);
    read_operands(issue);
    Tick wait = queue_join(&scheduler->units[cost->unit], issue->now, cost->unit_time);
    scheduler->opens[cost->unit] = queue_opens(&scheduler->units[cost->unit]);
    issue->start = issue->now + cycles_of(wait);
    if (scheduler->window) {
        Cycle operands = operand_wait(gpu, issue->slot, false).until;
        issue->start = MAXIMUM(issue->start, operands);
    }
}

/* A GPU does not guess: the warp waits until it is known where its lanes go on. A CPU runs on down
 * the likelier side, and all is held up only if that was wrong. Returns when the warp can go on. */
static Cycle resolve_branch(const Gpu *gpu, Issue *issue)
{
    const GpuSpec *spec = gpu->spec;
    const Instruction *instruction = &gpu->executor->program->code.items[issue->cost->pc];
    const Effect *effect = &issue->effect;
    bool is_branch = instruction->op == OP_BRANCH;
    issue->counters->branches += is_branch;
    issue->counters->jumps += is_branch && instruction->guard == NONE;
    issue->counters->divergent_branches += is_branch && effect->diverged;
    if (!spec->branch.misprediction_latency) {
        const Warp *warp = issue->slot->warp;
        bool jumps = warp->paths.count && warp->paths.items[0].pc != effect->pc + 1;
        bool changes_lanes = effect->diverged || (jumps && !is_branch);
        return issue->result.until + (jumps ? spec->branch.taken_latency : 0) +
               (changes_lanes ? spec->branch.divergence_latency : 0);
    }
    if (is_branch && instruction->guard != NONE &&
        !predict_branch(gpu->executor->heap, &issue->sm->predictor, effect->pc,
                        effect->executed == effect->lanes)) {
        issue->counters->mispredicted_branches++;
        issue->mispredicted = true;
        Cycle restart = issue->result.until + spec->branch.misprediction_latency;
        queue_join(&issue->scheduler->issue, issue->now, (restart - issue->now) * TICKS_PER_CYCLE);
        return restart;
    }
    return issue->now;
}

/* Returns the wait that the warp's next instruction has, whatever its operands. */
static Wait book(Gpu *gpu, Issue *issue)
{
    const Cost *cost = issue->cost;
    Wait least = {.until = issue->now, .reason = STALL_BRANCH, .cause = cost_index(gpu, cost)};
    issue->result = (Wait){
        .until = issue->start + cost->latency, .reason = cost->result_reason, .cause = least.cause};
    issue->mispredicted = false;
    switch (cost->kind) {
    case COST_PLAIN: break;
    case COST_ACCESS: book_access(gpu, issue); break;
    case COST_SHUFFLE: book_shuffle(gpu, issue); break;
    case COST_BRANCH: least.until = resolve_branch(gpu, issue); break;
    case COST_BARRIER:
        issue->counters->barriers++;
        queue_join(&issue->sm->barrier, issue->now, ticks_of(gpu->spec->barrier.warp_cycles));
        break;
    }
    return least;
}

/* The instruction takes effect first, since its time depends on its addresses and its lanes. */
void issue_instruction(Gpu *gpu, Issue *issue)
{
    WarpSlot *slot = issue->slot;
    Run *run = slot->resident->grid->run;
    const Cost *cost = issue->cost = slot->next;
    LaneMask alive = slot->warp->alive;
    issue->counters = counters_at(gpu, run, cost_index(gpu, cost));
    if (!execute(gpu, issue, run))
        return;
    charge_waits(gpu, issue, run);
    count_instruction(gpu, issue);
    take_unit(gpu, issue);
    Wait least = book(gpu, issue);
    scoreboard_write(&slot->scoreboard, cost, issue->result);
    ReorderBuffer *window = issue->scheduler->window;
    if (window) {
        window_enter(window, issue->result);
        issue->scheduler->opens[GATE_WINDOW] = window_wait(window).until;
    }
    if (issue->trace)
        record_issue(issue, alive);

    slot->since = issue->now + 1;
    WarpProgress progress = warp_progress(slot->warp);
    if (progress == WARP_ENDED)
        slot->next = NULL;
    else if (progress == WARP_AT_BARRIER ||
             (cost->kind == COST_BARRIER && issue->effect.released_barrier))
        prepare_next(gpu, issue->sm, slot,
                     (Wait){.until = NEVER, .reason = STALL_BARRIER, .cause = least.cause});
    else
        prepare_next(gpu, issue->sm, slot, least);
}
