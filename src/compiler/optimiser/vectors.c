/* Merges loads of neighbouring words of shared memory into one wider load, where the address is
 * known to be aligned. nvcc cannot do this for global memory, as it does not know how a pointer
 * that the host passed is aligned; that is what float4 is for. */
#include "compiler/optimiser/passes.h"

/* How many nodes ahead a neighbour is looked for. */
enum { REACH = 160, WIDEST_LOAD = 16 };

static bool is_mergeable(const Node *node)
{
    const Instruction *is = &node->is;
    return is->op == OP_LOAD && is->space == SPACE_SHARED && is->count == 1 && !is->is_volatile &&
           value_bytes(is->type) >= 4;
}

static bool is_sibling(const Node *a, const Node *b)
{
    return is_mergeable(b) && a->is.type == b->is.type &&
           operands_equal(a->is.operands[0], b->is.operands[0]) &&
           operands_equal(a->guard, b->guard) && a->is.guard_negated == b->is.guard_negated;
}

/* The later loads move up to `first`, so the search ends at the first thing that may write. */
static bool find_group(const Graph *graph, Node *first, int start, int count, Node **group)
{
    int bytes = value_bytes(first->is.type), found = 0, looked = 0;
    Node merged = *first;
    merged.is.offset = start;
    merged.is.count = count;
    memset(group, 0, count * sizeof *group);
    for (Node *node = first; node && looked < REACH && found < count; node = node->next, looked++) {
        int distance = node->is.offset - start;
        if (may_overwrite(graph, node, &merged))
            break;
        if (is_sibling(first, node) && distance >= 0 && distance < count * bytes &&
            distance % bytes == 0 && !group[distance / bytes]) {
            group[distance / bytes] = node;
            found++;
        }
    }
    return found == count;
}

static bool merge(Graph *graph, Node *first, int width)
{
    Operand base = first->is.operands[0];
    int count = width / value_bytes(first->is.type);
    uint64_t constant = is_register(base) ? 0 : base.bits;
    bool is_aligned = base.kind == OPERAND_SYMBOL || is_immediate(base) ||
                      !(known_maximum(graph, base, VALUE_U32) & (width - 1));
    int start = first->is.offset - (int)((constant + (uint64_t)first->is.offset) & (width - 1));
    Node *group[MAX_VECTOR];
    if (count < 2 || !is_aligned || !find_group(graph, first, start, count, group))
        return false;
    int results[MAX_VECTOR];
    for (int i = 0; i < count; i++) {
        results[i] = group[i]->is.results[0];
        graph->registers.items[results[i]].definition = first;
        if (group[i] != first)
            remove_node(graph, group[i]);
    }
    memcpy(first->is.results, results, count * sizeof *results);
    first->is.count = count;
    first->is.offset = start;
    return true;
}

void merge_accesses(Graph *graph)
{
    each_block (block, graph)
        for (Node *node = block->first; node; node = node->next)
            if (is_mergeable(node) && !merge(graph, node, WIDEST_LOAD))
                merge(graph, node, WIDEST_LOAD / 2);
}
