/* One walk over the function that replaces each node by the simplest thing known to equal it: a
 * constant, something shorter (algebra.c), or an earlier node that computes the same.
 *
 * Definitions come before uses, so a node's operands are already as simple as they get. */
#include "compiler/passes/passes.h"

#include "isa/arithmetic.h"

/* A walk can miss what flows round a loop, so it is repeated, but not for ever. */
enum { MAX_WALKS = 8 };

typedef struct Simplifier {
    Graph *graph;
    Node **seen; /* A hash table of pure nodes. */
    int seen_count, capacity;
    bool *is_reached;
    bool folded_branch;
} Simplifier;

static bool commutes(const Instruction *is)
{
    return opcode_has(is->op, OPCODE_COMMUTES) ||
           (opcode_has(is->op, OPCODE_COMMUTES_IF_INTEGER) && !value_is_float(is->type));
}

/* Signed and unsigned multiplications, say, give the same bits. */
static ValueType type_that_matters(const Instruction *is)
{
    bool ignores_sign = opcode_has(is->op, OPCODE_IGNORES_SIGN);
    return ignores_sign && !value_is_float(is->type) ? unsigned_type(is->type) : is->type;
}

static uint64_t hash_operand(Operand operand)
{
    uint64_t hash = operand.bits + ((uint64_t)operand.index << 24) + ((uint64_t)operand.kind << 56);
    hash *= HASH_MULTIPLIER;
    return hash ^ hash >> 29;
}

static uint64_t hash_node(const Instruction *is)
{
    uint64_t sum = hash_operand(is->operands[0]) + hash_operand(is->operands[1]) +
                   3 * hash_operand(is->operands[2]) + 97 * (uint64_t)is->op;
    return sum * HASH_MULTIPLIER >> 32;
}

static bool compute_same(const Instruction *a, const Instruction *b)
{
    if (a->op != b->op || type_that_matters(a) != type_that_matters(b) || a->from != b->from ||
        a->variant != b->variant || a->is_exact != b->is_exact ||
        !operands_equal(a->operands[2], b->operands[2]))
        return false;
    for (int swapped = 0; swapped <= commutes(a); swapped++)
        if (operands_equal(a->operands[0], b->operands[swapped]) &&
            operands_equal(a->operands[1], b->operands[!swapped]))
            return true;
    return false;
}

static Node **find_entry(const Simplifier *simplifier, const Node *node)
{
    for (uint64_t i = hash_node(&node->is);; i++) {
        Node **entry = &simplifier->seen[i & (simplifier->capacity - 1)];
        if (!*entry || compute_same(&(*entry)->is, &node->is))
            return entry;
    }
}

static void grow_table(Simplifier *simplifier)
{
    Node **old = simplifier->seen;
    int old_capacity = simplifier->capacity;
    simplifier->capacity = MAXIMUM(64, 4 * old_capacity);
    simplifier->seen = arena_array(simplifier->graph->scratch, Node *, simplifier->capacity);
    for (int i = 0; i < old_capacity; i++)
        if (old[i])
            *find_entry(simplifier, old[i]) = old[i];
}

static Operand find_earlier(Simplifier *simplifier, Node *node)
{
    if (2 * simplifier->seen_count >= simplifier->capacity)
        grow_table(simplifier);
    Node **entry = find_entry(simplifier, node);
    if (*entry && dominates((*entry)->block, node->block)) {
        /* A signed sum promises not to overflow, so it cannot stand for an unsigned one. */
        if ((*entry)->is.type != node->is.type)
            (*entry)->is.type = unsigned_type(node->is.type);
        return result_of(*entry);
    }
    simplifier->seen_count += !*entry;
    *entry = node;
    return NO_OPERAND;
}

static bool resolve_operands(const Graph *graph, Node *node)
{
    bool changed = false;
    each_operand (operand, node) {
        while (is_register(*operand) &&
               register_of(graph, *operand)->replacement.kind != OPERAND_NONE) {
            *operand = register_of(graph, *operand)->replacement;
            changed = true;
        }
    }
    return changed;
}

static Operand fold_constants(const Graph *graph, Node *node)
{
    each_operand (operand, node)
        if (!is_immediate(*operand))
            return NO_OPERAND;
    const Operand *operands = node->is.operands;
    bool may_trap = !node_is_harmless(graph, node) && !operands[1].bits;
    if (may_trap)
        return NO_OPERAND;
    return immediate(
        instruction_result_type(&node->is),
        arithmetic_evaluate(&node->is, operands[0].bits, operands[1].bits, operands[2].bits));
}

static void put_constant_second(Instruction *is)
{
    Operand a = is->operands[0];
    if (!is_immediate(a) || is_immediate(is->operands[1]) ||
        !(commutes(is) || is->op == OP_COMPARE))
        return;
    is->operands[0] = is->operands[1];
    is->operands[1] = a;
    if (is->op == OP_COMPARE)
        is->comparison = mirrored_comparison(is->comparison);
}

static Operand simplify_pure(Simplifier *simplifier, Node *node)
{
    Graph *graph = simplifier->graph;
    put_constant_second(&node->is);
    Operand value = fold_constants(graph, node);
    if (value.kind == OPERAND_NONE)
        value = simplify_arithmetic(graph, node);
    if (value.kind == OPERAND_NONE && graph->optimise)
        value = find_earlier(simplifier, node);
    return value;
}

static bool is_live_edge(const Simplifier *simplifier, const Block *from, const Block *to)
{
    return (from->index >= to->index || simplifier->is_reached[from->index]) &&
           (from->successors[0] == to || from->successors[1] == to);
}

/* The one value that a phi can have, if there is only one. */
static Operand simplify_phi(const Simplifier *simplifier, const Node *phi)
{
    Operand only = NO_OPERAND;
    bool comes_from_above = false;
    array_each (input, &phi->inputs) {
        if (!is_live_edge(simplifier, input->from, phi->block) ||
            operands_equal(input->operand, result_of(phi)))
            continue;
        comes_from_above |= input->from->index < phi->block->index;
        if (only.kind != OPERAND_NONE && !operands_equal(only, input->operand))
            return NO_OPERAND;
        only = input->operand;
    }
    /* A loop with two entries can lose the upper one. Its value is then made further down, where
     * this walk has not been yet, so the phi must stay until the blocks are put in order again. */
    return comes_from_above ? only : NO_OPERAND;
}

static void simplify_branch(Simplifier *simplifier, Block *block)
{
    Graph *graph = simplifier->graph;
    Operand condition = block->last->is.operands[0];
    bool flipped = strip_condition(graph, &condition);
    Block *taken = block->successors[flipped], *otherwise = block->successors[!flipped];
    if (is_immediate(condition)) {
        end_with_jump(graph, block, condition.bits ? taken : otherwise);
        simplifier->folded_branch = true;
    } else {
        end_with_branch(graph, block, condition, taken, otherwise);
    }
}

static void simplify_call(const Graph *graph, Instruction *call)
{
    FunctionKind callable = graph->is_device ? FUNCTION_DEVICE : FUNCTION_HOST;
    uint64_t index = call->operands[0].bits - WINDOW_CODE;
    if (call->callee == NONE && is_immediate(call->operands[0]) &&
        index < (uint64_t)graph->program->functions.count &&
        graph->program->functions.items[index].kind == callable && graph->optimise) {
        call->callee = (int)index;
        call->operands[0] = NO_OPERAND;
    }
}

/* A kernel reads its arguments for free, members of a struct too. */
static void read_parameters_directly(Graph *graph, Node *load)
{
    const Instruction *is = &load->is;
    uint64_t offset = is->operands[0].bits + is->offset - WINDOW_PARAMETER;
    int bytes = value_bytes(is->type);
    if (!is_immediate(is->operands[0]) || offset > INT32_MAX || offset % bytes ||
        (int64_t)offset + bytes * is->count > graph->function->parameter_bytes)
        return;
    for (int i = 0; i < is->count && is->results[i] != NONE; i++) {
        Operand value = {OPERAND_PARAMETER, (int)offset + i * bytes, 0};
        if (bytes < 4)
            value = insert_convert(graph, load, is->type, is->type, value);
        graph->registers.items[is->results[i]].replacement = value;
    }
    remove_node(graph, load);
}

static void replace(Graph *graph, Node *node, Operand value)
{
    Register *old = register_of(graph, result_of(node));
    old->replacement = value;
    if (is_register(value)) {
        Register *new = register_of(graph, value);
        /* A node that was made for this one stands in its place, and has no other user. */
        bool is_fresh = new->definition &&new->definition->position == 0;
        new->uses = is_fresh ? old->uses : new->uses + old->uses;
        if (!new->piece.size)
            new->piece = old->piece;
    }
    remove_node(graph, node);
}

/* Gives the next node to look at, which may be one that it has just made. */
static Node *simplify_node(Simplifier *simplifier, Node *node)
{
    Graph *graph = simplifier->graph;
    Node *previous = node->previous;
    node->position = 1;
    resolve_operands(graph, node);
    Operand value = NO_OPERAND;
    if (node->is.op == OP_PHI)
        value = simplify_phi(simplifier, node);
    else if (node_is_pure(node))
        value = simplify_pure(simplifier, node);
    if (value.kind != OPERAND_NONE) {
        replace(graph, node, value);
        return previous ? previous->next : node->block->first;
    }
    each_result (result, node)
        graph->registers.items[*result].zeros = result_zeros(graph, node);
    if (node->guard.kind != OPERAND_NONE)
        node->is.guard_negated ^= strip_condition(graph, &node->guard);
    if (node->is.op == OP_LOAD)
        read_parameters_directly(graph, node);
    else if (node->is.op == OP_CALL)
        simplify_call(graph, &node->is);
    return node->next;
}

static void simplify_block(Simplifier *simplifier, Block *block)
{
    bool is_reached = block == simplifier->graph->first;
    array_each (predecessor, &block->predecessors)
        is_reached |=
            is_live_edge(simplifier, *predecessor, block) && !dominates(block, *predecessor);
    simplifier->is_reached[block->index] = is_reached;
    if (!is_reached)
        return;
    for (Node *node = block->first; node;)
        node = simplify_node(simplifier, node);
    if (is_conditional(block))
        simplify_branch(simplifier, block);
}

/* The inputs that come round a loop were replaced after their phi had been passed. True if that
 * has left a phi with only one value. */
static bool resolve_phis(const Simplifier *simplifier)
{
    bool found_more = false;
    each_block (block, simplifier->graph) {
        if (!simplifier->is_reached[block->index])
            continue;
        each_phi (phi, block)
            if (resolve_operands(simplifier->graph, phi) || simplifier->folded_branch)
                found_more |= simplify_phi(simplifier, phi).kind != OPERAND_NONE;
    }
    return found_more;
}

/* True if another walk may find more. */
static bool walk(Graph *graph)
{
    Simplifier simplifier = {graph};
    simplifier.is_reached = arena_array(graph->scratch, bool, graph->blocks.count);
    each_block (block, graph)
        simplify_block(&simplifier, block);
    bool found_more = resolve_phis(&simplifier);
    if (simplifier.folded_branch)
        analyse_flow(graph);
    remove_dead_code(graph);
    return found_more;
}

void simplify(Graph *graph)
{
    enter_single_assignment(graph);
    for (int i = 0; i < MAX_WALKS; i++) {
        bool found_more = walk(graph);
        if (!tidy_branches(graph) && !found_more)
            break;
    }
}
