/* Looks for barrier divergence. Everyone must come to a barrier, and everyone whom a mask names
 * to a shuffle or a vote.
 *
 * A thread that has ended holds nobody up, so it only matters how it ended. One that returned is
 * fine. One that went on to work which comes after the barrier has skipped it. */
#include "sanitizer/synccheck.h"

#include "sanitizer/findings.h"
#include "sanitizer/state.h"

static void set_work(ThreadChecks *thread, int pc, int kernel_pc)
{
    thread->work_pc = pc + 1;
    thread->work_kernel_pc = kernel_pc;
}

void note_work(const WarpStep *step, const Effect *effect, LaneMask lanes)
{
    int pc = effect->pc, kernel_pc = pc;
    for (const WarpCall *call = step->call; call->caller; call = call->caller)
        kernel_pc = call->call_pc;
    ThreadChecks *threads =
        checks_of(step->warp->block)->threads + warp_thread(step->executor, step->warp, 0);
    /* This runs at nearly every access, so a whole warp is spared the search for its lanes. */
    if (lanes == UINT32_MAX)
        for (int lane = 0; lane < ROW_LANES; lane++)
            set_work(&threads[lane], pc, kernel_pc);
    else
        each_lane (lane, lanes)
            set_work(&threads[lane], pc, kernel_pc);
}

/* The last pc of the outermost loop around `pc`, or else `pc`. */
static int end_of_loops(const Program *program, const Function *function, int pc)
{
    int end = pc;
    for (int at = pc; at < function->end_pc; at++)
        if (program->code.items[at].op == OP_BRANCH && program->code.items[at].target <= pc)
            end = at;
    return end;
}

/* A depth-first search of the control-flow graph. */
static bool can_reach(const Program *program, const Function *function, int from, int to)
{
    bool *is_seen = allocate(function->end_pc - function->first_pc);
    ARRAY(int) pending = {0};
    array_push(&pending, from);
    while (pending.count > 0) {
        int pc = pending.items[--pending.count];
        for (; pc < function->end_pc && !is_seen[pc - function->first_pc]; pc++) {
            const Instruction *instruction = &program->code.items[pc];
            is_seen[pc - function->first_pc] = true;
            if (instruction->op == OP_BRANCH)
                array_push(&pending, instruction->target);
            if (opcode_has(instruction->op, OPCODE_ENDS_BLOCK) && instruction->guard == NONE)
                break;
        }
    }
    bool is_reached = is_seen[to - function->first_pc];
    array_free(&pending);
    free(is_seen);
    return is_reached;
}

/* Compares the two places in the innermost function that both are known to lie in. */
static bool comes_after(const Program *program, const Path *waiting, const ThreadChecks *thread)
{
    const WarpCall *call = waiting->call;
    int pc = waiting->pc - 1, work = thread->work_pc - 1;
    for (; call->decoded->function != program_function_at(program, work); call = call->caller) {
        if (!call->caller) {
            work = thread->work_kernel_pc;
            break;
        }
        pc = call->call_pc;
    }
    const Function *function = call->decoded->function;
    return work > end_of_loops(program, function, pc) && can_reach(program, function, pc, work);
}

/* One of these ended lanes that skipped the place where a path waits; else NONE. */
static int find_skipper(const Executor *executor, const Warp *warp, LaneMask ended,
                        const Path *waiting)
{
    const ThreadChecks *threads = checks_of(warp->block)->threads + warp_thread(executor, warp, 0);
    int innocent_pc = 0;
    each_lane (lane, ended) {
        if (threads[lane].work_pc == innocent_pc || threads[lane].work_pc == 0)
            continue;
        if (comes_after(executor->program, waiting, &threads[lane]))
            return (int)lane;
        innocent_pc = threads[lane].work_pc;
    }
    return NONE;
}

static Span waiting_span(const Executor *executor, const Path *path)
{
    return call_span(executor->program, path->call, awaited_op(path)->instruction);
}

static int work_line(const Executor *executor, const Warp *warp, int lane)
{
    const ThreadChecks *thread =
        &checks_of(warp->block)->threads[warp_thread(executor, warp, lane)];
    const Instruction *code = executor->program->code.items;
    Span span = code[thread->work_pc - 1].span;
    return span_line(span_is_users(span) ? span : code[thread->work_kernel_pc].span);
}

static void check_ended_threads(Executor *executor, const Warp *warp, const Path *waiting)
{
    WarpChecks *checks = &checks_of(warp->block)->warps[warp->index];
    LaneMask ended = ~warp->alive & ~checks->judged;
    if (!ended)
        return;
    checks->judged |= ended;
    int lane = find_skipper(executor, warp, ended, waiting);
    FindingKey key = {
        .kind = FINDING_BARRIER, .is_note = lane == NONE, .span = waiting_span(executor, waiting)};
    if (lane == NONE) {
        finding_add_at(executor, warp, first_lane(ended), &key, FOUND_EARLY_EXIT);
        return;
    }
    Finding *finding = finding_add_at(executor, warp, lane, &key, FOUND_SKIPPED_BARRIER);
    if (finding) {
        finding->skip.work_line = work_line(executor, warp, lane);
        finding->skip.waiting = warp->block->core->arrived;
    }
}

static void check_same_barrier(Executor *executor, const Warp *warp, const Path *first)
{
    array_each (path, &warp->paths) {
        if (path->pc == first->pc)
            continue;
        FindingKey key = {.kind = FINDING_BARRIER,
                          .span = waiting_span(executor, path),
                          .other = waiting_span(executor, first)};
        finding_add_at(executor, warp, first_lane(path->lanes), &key, FOUND_TWO_BARRIERS);
    }
}

/* Every thread is compared with the first one that waits. */
void check_barrier(Executor *executor, ThreadBlock *block)
{
    assert(block->core->arrived > 0);
    const Warp *waiter = block->warps;
    while (!waiter->alive)
        waiter++;
    for (int i = 0; i < block->warp_count; i++) {
        check_same_barrier(executor, &block->warps[i], &waiter->paths.items[0]);
        check_ended_threads(executor, &block->warps[i], &waiter->paths.items[0]);
    }
    for (int i = 0; i < block->warp_count * executor->spec->warp_size; i++)
        checks_of(block)->threads[i].work_pc = 0;
}

/* A lane that the mask names, but whose own mask names other lanes; else NONE. */
static int find_dissenter(const Collective *collective, LaneMask mask)
{
    each_lane (lane, mask & collective->lanes)
        if ((collective->masks[lane] ^ mask) & collective->lanes)
            return (int)lane;
    return NONE;
}

/* Without its mask, __shfl_down_sync(value, step, 32) still compiles. The value is then taken for
 * the mask, and the width for the distance. */
static bool lacks_mask(const Executor *executor, const Warp *warp, const Collective *collective,
                       int lane)
{
    if (collective->op != OP_SHUFFLE)
        return false;
    const Path *path = collective->paths[lane];
    const Op *op = awaited_op(path);
    const Instruction *shuffle = op->instruction;
    const Operand *mask = &shuffle->operands[0];
    if (lane_get(warp, path->call, op->operands[2], lane, 1) == (uint64_t)executor->spec->warp_size)
        return true;
    const Instruction *first =
        &executor->program->code.items[path->call->decoded->function->first_pc];
    for (const Instruction *maker = shuffle; mask->kind == OPERAND_REGISTER && maker-- > first;)
        if (maker->results[0] == mask->index)
            return maker->op == OP_CONVERT && value_is_float(maker->from);
    return false;
}

/* Returns whether the lane's mask is sound. */
static bool check_mask(Executor *executor, const Warp *warp, const Collective *collective, int lane)
{
    LaneMask threads = UINT64_MAX >> (MAX_LANES - executor->spec->warp_size);
    LaneMask mask = collective->masks[lane] & threads;
    const Path *path = collective->paths[lane];
    int dissenter = find_dissenter(collective, mask);
    int absent = mask & collective->missing
                     ? first_lane(mask & collective->missing)
                     : find_skipper(executor, warp, mask & ~warp->alive, path);
    bool is_left_out = !(mask >> lane & 1);
    /* A lane that leaves itself out is reported in its own turn. */
    bool has_dissenter = dissenter != NONE && collective->masks[dissenter] >> dissenter & 1;
    if (!is_left_out && absent == NONE && !has_dissenter)
        return true;
    FindingKey key = {.kind = FINDING_BAD_MASK, .span = waiting_span(executor, path)};
    FindingReason reason = lacks_mask(executor, warp, collective, lane) ? FOUND_MASK_LEFT_OUT
                           : is_left_out                                ? FOUND_MASK_OMITS_CALLER
                           : absent != NONE                             ? FOUND_MASK_NAMES_ABSENT
                                                                        : FOUND_MASKS_DIFFER;
    Finding *finding = finding_add_at(executor, warp, lane, &key, reason);
    if (finding) {
        finding->mask.op = collective->op;
        finding->mask.mask = mask;
        finding->mask.lane = is_left_out ? lane : absent != NONE ? absent : dissenter;
        finding->mask.other_mask = has_dissenter ? collective->masks[dissenter] & threads : 0;
    }
    return false;
}

/* Nearly always all lanes give one mask, which is then checked only once. */
void check_masks(Executor *executor, const Warp *warp, const Collective *collective)
{
    LaneMask sound = 0;
    each_lane (lane, collective->lanes) {
        if (collective->masks[lane] == sound && sound >> lane & 1)
            continue;
        if (!check_mask(executor, warp, collective, lane))
            break;
        sound = collective->masks[lane];
    }
}
