/* Checks that everyone comes to a barrier, and everyone whom a mask names to a shuffle or a vote.
 *
 * A thread that has ended holds nobody up, so it only matters how it ended. One that returned is
 * fine. One that went on to work which comes after the meeting has skipped it. */
#include "sanitizer/checks.h"

#include <inttypes.h>

/* The last pc of the outermost loop around `pc`, or else `pc`. */
static int end_of_loops(const Program *program, const Function *function, int pc)
{
    int end = pc;
    for (int at = pc; at < function->end_pc; at++)
        if (program->code.items[at].op == OP_BRANCH && program->code.items[at].target <= pc)
            end = at;
    return end;
}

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
    const Call *call = waiting->call;
    int pc = waiting->pc - 1, work = thread->work_pc - 1;
    for (; call->routine->function != program_function_at(program, work); call = call->caller) {
        if (!call->caller) {
            work = thread->work_kernel_pc;
            break;
        }
        pc = call->call_pc;
    }
    const Function *function = call->routine->function;
    return work > end_of_loops(program, function, pc) && can_reach(program, function, pc, work);
}

/* One of these ended lanes that skipped the place where a path waits; else NONE. */
static int find_skipper(const Executor *executor, const Warp *warp, LaneMask ended,
                        const Path *waiting)
{
    const ThreadChecks *threads =
        warp->block->core->checks->threads + warp_thread(executor, warp, 0);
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
        &warp->block->core->checks->threads[warp_thread(executor, warp, lane)];
    const Instruction *code = executor->program->code.items;
    Span span = code[thread->work_pc - 1].span;
    return span_line(span_is_users(span) ? span : code[thread->work_kernel_pc].span);
}

/* Adds a finding whose message starts with the name of its thread. */
PRINTF_LIKE(5)
static void tell(Executor *executor, const Warp *warp, int lane, Finding finding,
                 const char *format, ...)
{
    Finding whole = finding_at(executor, warp, lane, finding.kind, finding.span);
    whole.other = finding.other;
    whole.is_note = finding.is_note;
    if (!finding_is_new(executor->sanitizer, &whole))
        return;
    Text message = {0};
    launch_name_thread(warp->block->launch, warp->block->index, warp_thread(executor, warp, lane),
                       &message);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    finding_add(executor->sanitizer, &whole, &message);
}

static void check_ended_threads(Executor *executor, const Warp *warp, const Path *waiting)
{
    WarpChecks *checks = &warp->block->core->checks->warps[warp->index];
    LaneMask ended = ~warp->alive & ~checks->judged;
    if (!ended)
        return;
    checks->judged |= ended;
    int lane = find_skipper(executor, warp, ended, waiting);
    Finding finding = {FINDING_BARRIER, lane == NONE, waiting_span(executor, waiting)};
    if (lane == NONE)
        tell(
            executor, warp, first_lane(ended), finding,
            " ends without reaching this __syncthreads(). That is allowed, since a thread that has "
            "ended counts as arrived, but it does none of the work that follows");
    else
        tell(executor, warp, lane, finding,
             " skips this __syncthreads() and carries on to line %d, while %d threads wait here. "
             "Every thread of a block must reach it: move it out of the branch or loop that only "
             "some of them take",
             work_line(executor, warp, lane), warp->block->core->arrived);
}

static void check_same_barrier(Executor *executor, const Warp *warp, const Path *first)
{
    array_each (path, &warp->paths) {
        if (path->pc == first->pc)
            continue;
        Span span = waiting_span(executor, path), other = waiting_span(executor, first);
        tell(executor, warp, first_lane(path->lanes),
             (Finding){FINDING_BARRIER, false, span, other},
             " waits at the __syncthreads() on line %d, while others of its block wait at another, "
             "on line %d. All must reach the same one: is a barrier inside a branch or loop that "
             "only some threads take?",
             span_line(span), span_line(other));
    }
}

void check_barrier(Executor *executor, Block *block)
{
    const Warp *waiter = block->warps;
    while (!waiter->alive)
        waiter++;
    for (int i = 0; i < block->warp_count; i++) {
        check_same_barrier(executor, &block->warps[i], &waiter->paths.items[0]);
        check_ended_threads(executor, &block->warps[i], &waiter->paths.items[0]);
    }
    order_barrier(executor, block);
}

static const char *meeting_name(const Meeting *meeting)
{
    return meeting->op == OP_SHUFFLE ? "shuffle" : meeting->op == OP_VOTE ? "vote" : "__syncwarp";
}

static int find_dissenter(const Meeting *meeting, LaneMask mask)
{
    each_lane (lane, mask & meeting->lanes)
        if ((meeting->masks[lane] ^ mask) & meeting->lanes)
            return (int)lane;
    return NONE;
}

/* Returns whether the lane's mask is sound. */
static bool check_mask(Executor *executor, const Warp *warp, const Meeting *meeting, int lane)
{
    LaneMask threads = UINT64_MAX >> (MAX_LANES - executor->spec->warp_size);
    LaneMask mask = meeting->masks[lane] & threads;
    const Path *path = meeting->paths[lane];
    Finding finding = {FINDING_BAD_MASK, false, waiting_span(executor, path)};
    int dissenter = find_dissenter(meeting, mask);
    int absent = mask & meeting->missing ? first_lane(mask & meeting->missing)
                                         : find_skipper(executor, warp, mask & ~warp->alive, path);
    if (!(mask >> lane & 1))
        tell(executor, warp, lane, finding,
             " takes part in this %s, but the mask 0x%08" PRIx64 " leaves out its own lane, %d. "
             "Only the lanes in the mask may call it: is an `if` around it missing?",
             meeting_name(meeting), mask, lane);
    else if (absent != NONE)
        tell(
            executor, warp, lane, finding,
            " waits in this %s for lane %d, which the mask 0x%08" PRIx64 " names but which goes "
            "another way. Move it out of the branch, or make the mask with __ballot_sync before it",
            meeting_name(meeting), absent, mask);
    else if (dissenter != NONE && meeting->masks[dissenter] >> dissenter & 1)
        tell(executor, warp, lane, finding,
             " gives this %s the mask 0x%08" PRIx64
             ", but lane %d, which that names, gives 0x%08" PRIx64
             ". All of them must give the same",
             meeting_name(meeting), mask, dissenter, meeting->masks[dissenter] & threads);
    else
        return true;
    return false;
}

void check_meeting(Executor *executor, Warp *warp, const Meeting *meeting)
{
    LaneMask sound = 0;
    each_lane (lane, meeting->lanes) {
        if (meeting->masks[lane] == sound && sound >> lane & 1)
            continue;
        if (!check_mask(executor, warp, meeting, lane))
            break;
        sound = meeting->masks[lane];
    }
    if (meeting->op == OP_WARP_BARRIER)
        order_warp_barrier(executor, warp, meeting);
    else if (meeting->op == OP_SHUFFLE)
        follow_shuffle(executor, warp, meeting);
}
