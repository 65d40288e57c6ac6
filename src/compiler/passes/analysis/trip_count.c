/* Works out a loop's trip count from the test at its bottom. `for (i = 0; i < 10; i += 4)` has a
 * closed form: 10 / 4, rounded up. `for (s = 128; s > 0; s /= 2)` has none here, so the few
 * instructions that decide its test are simply run. */
#include "compiler/passes/analysis/trip_count.h"

#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/induction.h"
#include "compiler/passes/analysis/patterns.h"
#include "isa/arithmetic.h"

/* The most nodes and phis that the test may depend on, for its loop to be tried out. */
enum { MAX_TRACED = 16 };

int64_t computed_trip_count(const FlowGraph *graph, const LoopCounter *counter)
{
    Operand first = counter->start, last = counter->limit;
    drop_common_base(graph, counter->type, &first, &last);
    if (!is_immediate(first) || !is_immediate(counter->step) || !is_immediate(last))
        return 0;
    int64_t start = signed_value(counter->type, first.bits);
    int64_t step = signed_value(counter->type, counter->step.bits);
    int64_t limit = signed_value(counter->type, last.bits);
    /* Far from any overflow, signed and unsigned counters behave alike. */
    int64_t high = INT32_MAX / 2, low = value_is_signed(counter->type) ? -high : 0;
    if (start < low || start > high || limit < low || limit > high || step < -high || step > high ||
        !step)
        return 0;
    /* A loop that counts down is mirrored into one that counts up. */
    Comparison comparison =
        step > 0 ? counter->comparison : mirrored_comparison(counter->comparison);
    int64_t distance = step > 0 ? limit - start : start - limit, stride = step > 0 ? step : -step;
    int64_t trips = 0;
    if (comparison == COMPARE_LT || (comparison == COMPARE_NE && distance % stride == 0))
        trips = DIVIDE_UP(distance, stride);
    else if (comparison == COMPARE_LE)
        trips = distance / stride + 1;
    /* An unsigned counter that steps below zero would wrap, and go on. */
    return distance > 0 && start + trips * step >= low ? trips : 0;
}

/* The backward slice of a loop's test: the nodes that decide it, each after those that it reads. */
typedef struct LoopSlice {
    const FlowGraph *graph;
    const Loop *loop;
    const IrNode *nodes[MAX_TRACED];
    uint64_t values[MAX_TRACED];
    int count;
} LoopSlice;

static int index_of(const LoopSlice *slice, const IrNode *node)
{
    int index = slice->count - 1;
    while (index >= 0 && slice->nodes[index] != node)
        index--;
    return index;
}

/* Adds what `operand` depends on to the slice. False unless all of that comes from constants. */
static bool trace(LoopSlice *slice, Operand operand, int depth)
{
    IrNode *node = definition_of(slice->graph, operand);
    if (is_immediate(operand) || (node && index_of(slice, node) != NONE))
        return true;
    if (!node || depth == MAX_TRACED)
        return false;
    if (node->instruction.op == OP_PHI) {
        if (node->block != slice->loop->header ||
            !is_immediate(phi_input(node, slice->loop->preheader)->operand))
            return false;
    } else {
        if (!node_is_pure(node))
            return false;
        each_operand (input, node)
            if (!trace(slice, *input, depth + 1))
                return false;
    }
    if (slice->count == MAX_TRACED)
        return false;
    slice->nodes[slice->count++] = node;
    return true;
}

static uint64_t value_of(const LoopSlice *slice, Operand operand)
{
    return is_register(operand)
               ? slice->values[index_of(slice, definition_of(slice->graph, operand))]
               : operand.bits;
}

static void go_round(LoopSlice *slice, const BasicBlock *from)
{
    /* Phis all read their inputs at once, before any of them changes. */
    uint64_t arriving[MAX_TRACED];
    for (int i = 0; i < slice->count; i++)
        if (slice->nodes[i]->instruction.op == OP_PHI)
            arriving[i] = value_of(slice, phi_input(slice->nodes[i], from)->operand);
    for (int i = 0; i < slice->count; i++) {
        const Instruction *instruction = &slice->nodes[i]->instruction;
        slice->values[i] = instruction->op == OP_PHI
                               ? arriving[i]
                               : graph_evaluate(slice->graph, instruction,
                                                value_of(slice, instruction->operands[0]),
                                                value_of(slice, instruction->operands[1]),
                                                value_of(slice, instruction->operands[2]));
    }
}

int simulated_trip_count(const FlowGraph *graph, const Loop *loop, int most)
{
    LoopSlice slice = {.graph = graph, .loop = loop};
    Operand condition = loop->latch->last->instruction.operands[0];
    if (!is_conditional(loop->latch) || !trace(&slice, condition, 0))
        return 0;
    /* The slice grows while this runs, until it has all that the phis are fed with. */
    for (int i = 0; i < slice.count; i++)
        if (slice.nodes[i]->instruction.op == OP_PHI &&
            !trace(&slice, phi_input(slice.nodes[i], loop->latch)->operand, 0))
            return 0;
    for (int trips = 1; trips <= most; trips++) {
        go_round(&slice, trips == 1 ? loop->preheader : loop->latch);
        if (loop->latch->successors[!value_of(&slice, condition)] != loop->header)
            return trips;
    }
    return 0;
}
