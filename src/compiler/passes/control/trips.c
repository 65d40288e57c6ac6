/* Works out how often a loop goes round, from the test at its bottom. */
#include "compiler/passes/passes.h"

#include "isa/arithmetic.h"

/* The most nodes and phis that the test may depend on, for its loop to be tried out. */
enum { MAX_TRACED = 16 };

bool find_counter(const Graph *graph, const Loop *loop, Counter *counter)
{
    const Block *latch = loop->latch;
    const Node *test = defined_by(graph, latch->last->is.operands[0], OP_COMPARE);
    if (!test || value_is_float(test->is.type))
        return false;
    for (int side = 0; side < 2; side++) {
        Operand next = test->is.operands[side], limit = test->is.operands[!side];
        Comparison comparison = test->is.comparison;
        if (side)
            comparison = mirrored_comparison(comparison);
        if (latch->successors[0] != loop->header)
            comparison = opposite_comparison(comparison);
        each_phi (phi, loop->header) {
            if (!operands_equal(phi_input(phi, latch)->operand, next) ||
                !is_invariant(graph, loop, limit))
                continue;
            *counter = (Counter){test->is.type,
                                 comparison,
                                 phi_input(phi, loop->preheader)->operand,
                                 induction_step(graph, loop, phi),
                                 next,
                                 limit};
            return counter->step.kind != OPERAND_NONE;
        }
    }
    return false;
}

int64_t counted_trips(const Graph *graph, const Counter *counter)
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
    Comparison comparison =
        step > 0 ? counter->comparison : mirrored_comparison(counter->comparison);
    int64_t distance = step > 0 ? limit - start : start - limit, stride = step > 0 ? step : -step;
    int64_t trips = 0;
    if (comparison == COMPARE_LT || (comparison == COMPARE_NE && distance % stride == 0))
        trips = DIVIDE_UP(distance, stride);
    else if (comparison == COMPARE_LE)
        trips = distance / stride + 1;
    return distance > 0 && start + trips * step >= low ? trips : 0;
}

/* The nodes that decide a loop's test, each after those that it reads. */
typedef struct Trial {
    const Graph *graph;
    const Loop *loop;
    const Node *nodes[MAX_TRACED];
    uint64_t values[MAX_TRACED];
    int count;
} Trial;

static int index_of(const Trial *trial, const Node *node)
{
    int index = trial->count - 1;
    while (index >= 0 && trial->nodes[index] != node)
        index--;
    return index;
}

static bool trace(Trial *trial, Operand operand, int depth)
{
    Node *node = definition_of(trial->graph, operand);
    if (is_immediate(operand) || (node && index_of(trial, node) != NONE))
        return true;
    if (!node || depth == MAX_TRACED)
        return false;
    if (node->is.op == OP_PHI) {
        if (node->block != trial->loop->header ||
            !is_immediate(phi_input(node, trial->loop->preheader)->operand))
            return false;
    } else {
        if (!node_is_pure(node))
            return false;
        each_operand (input, node)
            if (!trace(trial, *input, depth + 1))
                return false;
    }
    if (trial->count == MAX_TRACED)
        return false;
    trial->nodes[trial->count++] = node;
    return true;
}

static uint64_t value_of(const Trial *trial, Operand operand)
{
    return is_register(operand)
               ? trial->values[index_of(trial, definition_of(trial->graph, operand))]
               : operand.bits;
}

static void go_round(Trial *trial, const Block *from)
{
    uint64_t arriving[MAX_TRACED];
    for (int i = 0; i < trial->count; i++)
        if (trial->nodes[i]->is.op == OP_PHI)
            arriving[i] = value_of(trial, phi_input(trial->nodes[i], from)->operand);
    for (int i = 0; i < trial->count; i++) {
        const Instruction *is = &trial->nodes[i]->is;
        trial->values[i] = is->op == OP_PHI
                               ? arriving[i]
                               : arithmetic_evaluate(is, value_of(trial, is->operands[0]),
                                                     value_of(trial, is->operands[1]),
                                                     value_of(trial, is->operands[2]));
    }
}

int tried_trips(const Graph *graph, const Loop *loop, int most)
{
    Trial trial = {graph, loop};
    Operand condition = loop->latch->last->is.operands[0];
    if (!is_conditional(loop->latch) || !trace(&trial, condition, 0))
        return 0;
    for (int i = 0; i < trial.count; i++)
        if (trial.nodes[i]->is.op == OP_PHI &&
            !trace(&trial, phi_input(trial.nodes[i], loop->latch)->operand, 0))
            return 0;
    for (int trips = 1; trips <= most; trips++) {
        go_round(&trial, trips == 1 ? loop->preheader : loop->latch);
        if (loop->latch->successors[!value_of(&trial, condition)] != loop->header)
            return trips;
    }
    return 0;
}
