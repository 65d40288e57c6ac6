/* Loop unrolling: the body is repeated, with no tests between the copies.
 *
 *     fully    for (i = 0; i < 3; i++) f(i)   =>   f(0); f(1); f(2)
 *     partly   for (i = 0; i < n; i++) f(i)   =>   for (; i < n - 1; i += 2) { f(i); f(i + 1); }
 *                                                  for (; i < n; i++) f(i)
 *
 * Fewer branches are the smaller gain. A counter that becomes a constant lets arrays live in
 * registers. And the loads of several iterations come together in one block, where they can all be
 * issued before the first is waited for.
 *
 * Loops are analysed in SSA form but copied outside it, so all the plans are made first. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/escape.h"
#include "compiler/passes/analysis/induction.h"
#include "compiler/passes/analysis/trip_count.h"
#include "compiler/passes/control/control.h"

/* Sizes are in nodes. They are chosen so that the recorded kernels unroll about as nvcc's do. */
enum {
    MAX_FULL_SIZE = 640,
    MAX_FULL_SIZE_FOR_ARRAYS = 2000, /* Where it may free an array from local memory. */
    MAX_PARTIAL_SIZE = 160,
    MAX_PARTIAL_FACTOR = 32,
    MAX_HOST_SIZE = 48,
    UNKNOWN_TRIPS_FACTOR = 4, /* The usual number of copies in front of a remainder loop. */
    LONG_RUN_FACTOR = 16,     /* See suits_long_runs(). */
    MAX_LONG_RUN_BODY = 20,

    MAX_FACTOR_WITH_REMAINDER = 64,
    /* A counter that does not simply count is run for at most so many iterations. */
    MAX_TRIED_TRIPS = 256,
};

typedef struct UnrollPlan {
    Loop *loop;
    int copies;
    bool needs_remainder; /* The original loop stays, for the iterations that are left over. */
    LoopCounter counter;
} UnrollPlan;

typedef ARRAY(UnrollPlan) UnrollPlans;

static BasicBlock *exit_of(const Loop *loop)
{
    return loop->latch->successors[loop->latch->successors[0] == loop->header];
}

/* Lays `count` copies of the body in a row before the loop, with no test between them. Gives the
 * first; the last is in each block's `copy`, and still ends with its test. */
static BasicBlock *repeat_body(FlowGraph *graph, const Loop *loop, int count)
{
    assert(count > 0);
    BasicBlock *first = NULL, *previous_latch = NULL;
    for (int i = 0; i < count; i++) {
        copy_blocks(graph, loop->blocks.items, loop->blocks.count, loop->header);
        loop->header->copy->unroll = UNROLL_UNSPECIFIED;
        if (previous_latch)
            end_with_jump(graph, previous_latch, loop->header->copy);
        first = first ? first : loop->header->copy;
        previous_latch = loop->latch->copy;
    }
    return first;
}

/* True if the loop does arithmetic on the address of a slot that is small enough for registers. */
static bool indexes_slot(const FlowGraph *graph, const Loop *loop)
{
    array_each (block, &loop->blocks)
        each_node (node, *block)
            each_operand (operand, node)
                if (operand->kind == OPERAND_FRAME && node_is_pure(node) &&
                    graph->slots.items[operand->index].size <= MAX_PROMOTED_BYTES)
                    return true;
    return false;
}

static int full_size_limit(const FlowGraph *graph, const Loop *loop)
{
    if (loop->header->unroll != UNROLL_UNSPECIFIED)
        return graph->node_limit;
    if (!graph->is_device)
        return MAX_HOST_SIZE;
    return indexes_slot(graph, loop) ? MAX_FULL_SIZE_FOR_ARRAYS : MAX_FULL_SIZE;
}

/* How often the body must be copied to do away with the loop, or 0 where that should not be. */
static int full_copies(const FlowGraph *graph, const Loop *loop, int room)
{
    int pragma = loop->header->unroll;
    int most = MINIMUM(full_size_limit(graph, loop), room) / MAXIMUM(loop_size(loop), 1);
    if (pragma > 0)
        most = MINIMUM(most, pragma);
    LoopCounter counter;
    int64_t trips = find_counter(graph, loop, &counter) ? computed_trip_count(graph, &counter) : 0;
    if (!trips)
        trips = simulated_trip_count(graph, loop, MINIMUM(most, MAX_TRIED_TRIPS));
    return trips <= most && exit_of(loop) && !loop_contains(loop, exit_of(loop)) ? (int)trips : 0;
}

void unroll_fully(FlowGraph *graph)
{
    UnrollPlans plans = {0};
    int room = graph->node_limit - graph->node_count;
    /* A loop around one that is unrolled waits for the next round, when its size is known. */
    bool *must_wait = arena_array(graph->scratch, bool, graph->blocks.count);
    array_each (each, &graph->loops) {
        Loop *loop = *each;
        int copies = must_wait[loop->header->index] ? 0 : full_copies(graph, loop, room);
        if (!copies)
            continue;
        arena_push(graph->scratch, &plans, (UnrollPlan){.loop = loop, .copies = copies});
        room -= copies * loop_size(loop);
        for (const Loop *outer = loop->parent; outer; outer = outer->parent)
            must_wait[outer->header->index] = true;
    }
    if (!plans.count)
        return;
    destruct_ssa(graph);
    array_each (plan, &plans) {
        const Loop *loop = plan->loop;
        redirect(loop->preheader, loop->header, repeat_body(graph, loop, plan->copies));
        end_with_jump(graph, loop->latch->copy, exit_of(loop));
    }
    analyse_cfg(graph);
}

/* Lanes with different counts would reach a barrier or shuffle in different copies of it. */
static bool lanes_cooperate(const Loop *loop)
{
    array_each (block, &loop->blocks)
        each_node (node, *block)
            if (opcode_has(node->instruction.op, OPCODE_COLLECTIVE | OPCODE_CALLS) ||
                (node->instruction.op == OP_MOVE && !node_is_pure(node)))
                return true;
    return false;
}

/* True unless the address takes more to work out than stepping a pointer or a signed index. */
static bool is_stepped(const FlowGraph *graph, const Loop *loop, Operand address)
{
    const IrNode *element = defined_by(graph, address, OP_MULTIPLY_ADD_WIDE);
    if (element && element->instruction.type == VALUE_S32)
        address = element->instruction.operands[0];
    return is_invariant(graph, loop, address) || defined_by(graph, address, OP_PHI);
}

/* Where a loop is short and its addresses simple, ptxas puts a longer unrolling in front of the
 * usual one. We follow it for loops that only read, since only their loads can then overlap. */
static bool suits_long_runs(const FlowGraph *graph, const UnrollPlan *plan)
{
    const Loop *loop = plan->loop;
    each_node (node, loop->header)
        if ((node != loop->header->last && node_has_side_effect(node)) ||
            (node->instruction.op == OP_LOAD && is_immediate(plan->counter.start) &&
             !is_stepped(graph, loop, node->instruction.operands[0])))
            return false;
    return graph->is_device && loop->header->unroll == UNROLL_UNSPECIFIED &&
           loop_size(loop) <= MAX_LONG_RUN_BODY;
}

static UnrollPlan plan_partly(const FlowGraph *graph, Loop *loop, int room)
{
    UnrollPlan plan = {.loop = loop, .copies = 1};
    int pragma = loop->header->unroll, size = MAXIMUM(loop_size(loop), 1);
    if ((pragma <= 0 && loop->blocks.count > 1) || loop->has_inner_loop ||
        !find_counter(graph, loop, &plan.counter))
        return plan;
    int limit = graph->is_device ? MAX_PARTIAL_SIZE : MAX_HOST_SIZE;
    int most =
        MINIMUM(pragma > 0 ? pragma : MINIMUM(limit / size, MAX_PARTIAL_FACTOR), room / size);
    int64_t trips = computed_trip_count(graph, &plan.counter);
    /* A number of copies that divides the trip count needs no remainder loop. */
    int divisor = MAXIMUM(most, 1);
    while (trips && trips % divisor)
        divisor--;
    int wanted = pragma > 0 ? most : MINIMUM(most, UNKNOWN_TRIPS_FACTOR);
    /* nvcc leaves a grid-stride loop, whose step is not a constant, as it is. */
    bool is_worth_remainder = wanted == UNKNOWN_TRIPS_FACTOR && is_immediate(plan.counter.step);
    plan.needs_remainder = (!trips || divisor < wanted) && (pragma > 0 || is_worth_remainder) &&
                           approaches_limit(&plan.counter) && !lanes_cooperate(loop);
    if (plan.needs_remainder)
        plan.copies = !trips && room / size > LONG_RUN_FACTOR && suits_long_runs(graph, &plan)
                          ? LONG_RUN_FACTOR
                          : MINIMUM(wanted, MAX_FACTOR_WITH_REMAINDER);
    else if (trips)
        plan.copies = divisor;
    return plan;
}

/* The unrolled loop runs while the counter is short of `near_limit`, and the original finishes
 * off. It is skipped altogether if working that limit out would overflow. */
static void add_remainder(FlowGraph *graph, const UnrollPlan *plan, BasicBlock *first)
{
    const Loop *loop = plan->loop;
    const LoopCounter *counter = &plan->counter;
    ValueType type = counter->type, wrapping = unsigned_type(type);
    IrNode *entry = loop->preheader->last;
    Operand span = insert_binary(graph, entry, OP_MULTIPLY, wrapping, counter->step,
                                 immediate(type, plan->copies - 1));
    Operand near_limit = insert_binary(graph, entry, OP_SUBTRACT, wrapping, counter->limit, span);
    Operand enters =
        insert_compare(graph, entry, counter->comparison, type, counter->start, near_limit);
    Operand fits = insert_compare(graph, entry, counts_up(counter) ? COMPARE_LT : COMPARE_GT, type,
                                  near_limit, counter->limit);
    enters = insert_binary(graph, entry, OP_AND, VALUE_U32, enters, fits);
    if (!is_immediate(counter->step))
        enters = insert_binary(graph, entry, OP_AND, VALUE_U32, enters,
                               insert_compare(graph, entry, COMPARE_LT, wrapping, counter->step,
                                              immediate(type, MAX_STEP)));
    end_with_branch(graph, loop->preheader, enters, first, loop->header);

    /* After the unrolled loop, the original test decides whether any iterations are left. */
    BasicBlock *latch = loop->latch->copy, *test = split_block(graph, latch->last);
    redirect(test, loop->header->copy, loop->header);
    end_with_branch(
        graph, latch,
        insert_compare(graph, latch->last, counter->comparison, type, counter->next, near_limit),
        first, test);
}

void unroll_partly(FlowGraph *graph)
{
    UnrollPlans plans = {0};
    int room = graph->node_limit - graph->node_count;
    array_each (loop, &graph->loops) {
        UnrollPlan plan = plan_partly(graph, *loop, room);
        if (plan.copies > 1) {
            arena_push(graph->scratch, &plans, plan);
            room -= plan.copies * loop_size(*loop);
        }
    }
    if (!plans.count)
        return;
    destruct_ssa(graph);
    array_each (plan, &plans) {
        const Loop *loop = plan->loop;
        BasicBlock *first = repeat_body(graph, loop, plan->copies);
        /* The next round may unroll what a long run leaves over, but nothing else. */
        bool is_long_run =
            plan->needs_remainder && loop->header->unroll <= 0 && plan->copies == LONG_RUN_FACTOR;
        loop->header->unroll = is_long_run ? UNKNOWN_TRIPS_FACTOR : 1;
        first->unroll = 1;
        if (plan->needs_remainder) {
            add_remainder(graph, plan, first);
        } else {
            redirect(loop->preheader, loop->header, first);
            redirect(loop->latch->copy, loop->header->copy, first);
        }
    }
    analyse_cfg(graph);
}
